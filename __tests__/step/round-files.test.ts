// What rounds leave in the work tree, with real git and Node's own runner.
import {execSync} from 'node:child_process'
import {existsSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction, runCli, startAction} from '../support/bundle.ts'
import {nodeSuite} from '../support/caught-suite.ts'
import {folder, repository} from '../support/folders.ts'

const HEAD = `const fs = require('node:fs'), attempt = process.env.FLAKEGATE_ATTEMPT\n`
const RUN = 'node --test a.test.js'

function project(plan, files = {}) {
  const dir = repository({'a.test.js': HEAD + nodeSuite(plan), '.gitignore': '*.ignored\n', ...files})
  const read = name => (existsSync(join(dir, name)) ? readFileSync(join(dir, name), 'utf8') : undefined)
  const env = {TRACE: join(folder(), 'trace')}
  return {
    dir,
    env,
    read,
    status: () => execSync('git status --porcelain', {cwd: dir, encoding: 'utf8'}),
    action: inputs => runAction(dir, {run: RUN, ...inputs}, {env}),
    async byHand(...flags) {
      const run = await runCli(dir, ['run', '--json', '--store', 'none', ...flags, '--', ...RUN.split(' ')], {
        ...env,
        CI: ''
      })
      return JSON.parse(run.stdout)
    }
  }
}

const NEEDS_FOLDER = {
  exports: "fs.writeFileSync('out/orders.ignored', ''); fs.rmSync('out/orders.ignored')",
  archives: "fs.mkdirSync('out', {recursive: true})"
}
const REGENERATES = {
  current:
    "if (fs.readFileSync('kinds.txt', 'utf8') !== 'new') { fs.writeFileSync('kinds.txt', 'new'); throw new Error('out of date') }",
  other: 'pass'
}

describe('in CI, a confirmation', () => {
  it('does not find a folder that the first run made', async () => {
    const suite = project(NEEDS_FOLDER)
    const {result} = await suite.action()
    expect(result.tests).toMatchObject([
      {name: 'exports', verdict: 'failed', notes: [expect.stringContaining('did to out')]}
    ])
    expect(existsSync(join(suite.dir, 'out'))).toBe(true)
  })

  it.each([RUN, `true; ${RUN} | cat`])('finds a tracked file as it was, under `%s`', async run => {
    const suite = project(REGENERATES, {'kinds.txt': 'old'})
    expect((await suite.action({run})).outputs).toMatchObject({verdict: 'fail', failed: '1'})
    expect(suite.read('kinds.txt')).toBe('new')
  })

  it.each([1, 2])(
    "takes no test that another's file breaks for one that cannot run twice: %i retries",
    async retries => {
      const suite = project({
        switches: "if (attempt === '1') throw new Error('once'); fs.writeFileSync('currency', 'USD')",
        pays: "if (fs.existsSync('currency')) throw new Error('wrong currency')"
      })
      expect((await suite.action({retries})).outputs.verdict).toBe('fail')
      expect(suite.status()).toBe('')
    }
  )

  it('finds a tracked file that the first run deleted', async () => {
    const suite = project(
      {clean: "if (fs.existsSync('lock')) { fs.rmSync('lock'); throw new Error('locked') }", other: 'pass'},
      {lock: 'x'}
    )
    expect((await suite.action()).outputs.failed).toBe('1')
    expect(suite.status()).toBe(' D lock\n')
  })

  it("finds the step's own edits and files, and a suite may edit them on every run", async () => {
    const edits = `for (const name of ['image.yaml', 'made.txt']) {
      require('node:assert').equal(fs.readFileSync(name, 'utf8'), 'set up'); fs.writeFileSync(name, 'run ' + attempt) }`
    const suite = project({deploys: edits, shaky: 'flake'}, {'image.yaml': 'committed'})
    const {result} = await suite.action({run: `printf 'set up' | tee image.yaml >made.txt; ${RUN}`})
    expect(result).toMatchObject({verdict: 'pass', completeness: 'verified', counts: {flaky: 1}})
    expect([suite.read('image.yaml'), suite.read('made.txt')]).toEqual(['run 3', 'run 3'])
  })

  it('leaves its own files if it is clean, beside what only the failure wrote', async () => {
    const shaky =
      "fs.writeFileSync('only-' + attempt, ''); fs.writeFileSync('sum.ignored', attempt); if (first) throw new Error('unlucky')"
    const suite = project({shaky, other: 'pass'})
    expect((await suite.action()).result).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect([suite.read('sum.ignored'), suite.status()]).toEqual(['3', '?? only-1\n?? only-3\n'])
  })

  it.each(['SIGINT', 'SIGKILL'])('loses no file to %s', async signal => {
    const shaky = `if (first) { fs.writeFileSync('shot.png', 'failure'); fs.writeFileSync('kinds.txt', 'new'); throw new Error('unlucky') }`
    const suite = project({shaky, other: 'pass'}, {'kinds.txt': 'old'})
    const wait = '[ $FLAKEGATE_ATTEMPT = 2 ] || { echo waiting now; while echo .; do sleep 0.2; done; }'
    const action = await startAction(suite.dir, {run: RUN, 'before-rerun': wait}, {env: suite.env})
    await action.printed('waiting now')
    expect([suite.read('shot.png'), suite.read('kinds.txt')]).toEqual([undefined, 'old'])
    action.child.kill(signal)
    await (await action.done).post()
    expect([suite.read('shot.png'), suite.read('kinds.txt')]).toEqual(['failure', 'new'])
  })
})

describe('in CI, a narrow rerun', () => {
  const WRITES = `for (const name of ['results.ignored', 'results.txt', 'new-' + attempt]) fs.writeFileSync(name, attempt)
    if (first) throw new Error('unlucky')
    fs.writeFileSync('tracked.txt', 'changed'); fs.mkdirSync('deep/er', {recursive: true})`

  it("leaves nothing, and the first run's files are as they were", async () => {
    const suite = project({shaky: WRITES, other: 'pass'}, {'tracked.txt': 'committed'})
    expect((await suite.action({confirm: 'never'})).outputs.flaky).toBe('1')
    expect([suite.read('results.ignored'), suite.read('results.txt'), suite.status()]).toEqual([
      '1',
      '1',
      '?? new-1\n?? results.txt\n'
    ])
    expect(existsSync(join(suite.dir, 'deep'))).toBe(false)
  })

  it('does not undo what before-rerun wrote', async () => {
    const suite = project({shaky: 'flake', other: 'pass'})
    await suite.action({'before-rerun': 'echo $FLAKEGATE_ATTEMPT > kubeconfig', confirm: 'never'})
    expect(suite.read('kubeconfig')).toBe('2\n')
  })

  it.runIf(process.platform === 'linux')('leaves alone a log that another process has open', async () => {
    const suite = project({
      shaky: "fs.appendFileSync('all.log', attempt); if (first) throw new Error('unlucky')",
      other: 'pass'
    })
    const {result} = await suite.action({run: `${RUN} | sh -c 'exec 3>>all.log; cat'`})
    expect([result.completeness, suite.read('all.log')]).toEqual(['verified', '123'])
  })
})

describe('where a file may be someone else’s', () => {
  it('touches nothing outside CI, and says what it assumed', async () => {
    const suite = project(REGENERATES, {'kinds.txt': 'old'})
    writeFileSync(join(suite.dir, 'draft.txt'), 'mine')
    expect(await suite.byHand()).toMatchObject({
      verdict: 'pass',
      assumed: [{code: 'files-left', files: {names: ['kinds.txt']}}]
    })
    expect([suite.read('kinds.txt'), suite.read('draft.txt')]).toEqual(['new', 'mine'])
  })

  it('names a file that a narrow rerun overwrote', async () => {
    const suite = project({
      shaky: "fs.writeFileSync('sum.ignored', attempt); if (first) throw new Error('unlucky')",
      other: 'pass'
    })
    expect((await suite.byHand('--confirm', 'never')).advice).toContainEqual(
      expect.objectContaining({text: expect.stringContaining('sum.ignored')})
    )
  })

  it.runIf(process.platform === 'linux')('touches nothing while the script runs something else', async () => {
    const waits = `fs.writeFileSync(process.env.TRACE + '.' + attempt, ''); fs.writeFileSync('kinds.txt', 'new')
      if (first) throw new Error('unlucky')
      while (!fs.existsSync('built')) await new Promise(done => setTimeout(done, 20))`
    const suite = project({shaky: waits, other: 'pass'}, {'kinds.txt': 'old'})
    const builds = 'until [ -e "$TRACE.2" ]; do sleep 0.05; done; echo app > built'
    const {result} = await suite.action({run: `(${builds}) & ${RUN}; wait`})
    expect([result.verdict, result.assumed[0].code, suite.read('built')]).toEqual(['pass', 'files-left', 'app\n'])
  })
})

it.each([RUN, `true && ${RUN}`])('takes no line of a log that was put back for a new one: %s', async run => {
  const logs = text => `fs.appendFileSync('shop.ignored', '${text}\\n')`
  const prices = `${logs('asked')}; if (attempt === '1') { ${logs('ERROR cache is cold')}; throw new Error('no price') }`
  const {result, log} = await project({prices, other: 'pass'}).action({run, logs: 'shop.ignored'})
  expect(result.tests[0].leads, log).toMatchObject([
    {
      text: expect.stringContaining('has this error in attempt 1, but not in attempts 2 and 3'),
      quote: 'ERROR cache is cold'
    }
  ])
})

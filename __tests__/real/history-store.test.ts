import {execFileSync} from 'node:child_process'
import {existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {afterEach, beforeEach, describe, expect, test} from 'vitest'
import {MOST_COMMITS} from '../../src/history/branch/snapshot.ts'
import {factsOf} from '../../src/history/facts.ts'
import {openStore, refuseDefaultBranch} from '../../src/history/store.ts'
import {TOKEN} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {git, startGitServer} from '../support/git-server.ts'
import {memoryLog} from '../support/log.ts'
import {historyIn, recordingOf as run, times, written} from '../support/recordings.ts'

const BRANCH = 'flakegate-history'
const flake = more => [run({flaky: ['a'], ...more})]
const good = () => written(undefined, flake())
const UNUSABLE = [
  ['cut short', () => good().slice(0, 200), /damaged.*start afresh/],
  ['empty', () => '', /damaged \(the file is empty\)/],
  ['of another shape', () => '{"version": 2, "tests": {}}', /damaged \(unexpected content at \/runs\)/],
  ['newer', () => '{"version": 4}', /version 4.*Upgrade Flakegate/]
]

function open(location, access = {}) {
  const log = memoryLog()
  return {
    log,
    ...openStore(location, {root: folder(), env: {PATH: process.env.PATH}, log, scratch: folder(), ...access})
  }
}

describe('on a branch', () => {
  let server = null
  beforeEach(async () => {
    server = await startGitServer()
  })
  afterEach(() => server.close())
  const store = (access, branch = BRANCH) =>
    open({kind: 'branch', branch}, {remote: {url: server.url, token: TOKEN}, ...access})
  const flakes = async () => (await server.history()).testHistory('pkg::a').flakes
  const onBranch = () => historyIn(server.show('flakes.json')).testHistory('pkg::a').flakes
  const green = count => times(count, () => run({passed: ['a']}))
  const commits = () => Number(server.git('rev-list', '--count', BRANCH))
  const lengthen = count => server.commit(BRANCH, {'flakes.json': good()}, count)

  test('the first write makes an orphan branch, with a README that ranks the tests', async () => {
    const {read, write, log} = store()
    expect((await read()).testHistories()).toEqual([])
    await write([run({flaky: ['a', {name: '`x` | @you <b>', seconds: 90}]})])
    const history = await read()
    expect(history.testHistories()).toHaveLength(2)
    expect(server.git('ls-tree', '--name-only', BRANCH)).toBe('README.md\nflakes.json')
    expect(commits()).toBe(1)
    expect(server.show('README.md')).toMatch(
      /\| ``pkg::`x` \\\| @you <b>`` \| flaky \| 1m 30s \| 1 \| 0 \| 1 \|.*\n\| `pkg::a`/
    )
    expect((await store().read()).testHistories()).toEqual(history.testHistories())
    expect(log.warnings).toEqual([])
  })

  test.each([
    ['making the branch', () => {}, 2],
    ['dropping old commits', () => lengthen(MOST_COMMITS), 3]
  ])('a writer that is overtaken while %s leaves its run beside the branch', async (_, prepare, expected) => {
    prepare()
    server.beforePush = async () => {
      server.beforePush = undefined
      await store().write(flake())
    }
    await store().write(flake())
    expect([await flakes(), commits()]).toEqual([expected, 1])
  })

  test('a store of version 2 opens whole, with the run that waits beside it, and a write keeps both', async () => {
    const fixture = name => readFileSync(new URL(`../history/fixtures/${name}.txt`, import.meta.url), 'utf8')
    server.commit(BRANCH, {'flakes.json': fixture('version-2')})
    server.commit('waiting', {'runs.json': fixture('version-2-waiting'), 'ids.json': '["pkg::a","pkg::c"]'})
    server.git('update-ref', `refs/flakegate/${BRANCH}/runs/1-0`, 'waiting')
    const counts = history => history.testHistories().map(({id, flakes, failures}) => `${id} ${flakes} ${failures}`)
    const all = ['pkg::a 2 0', 'pkg::b 0 2', 'pkg::c 1 0']
    expect(counts(await store().read()).sort()).toEqual(all)
    await store().write([run({passed: ['a'], pr: 1})])
    expect(server.beside('runs')).toEqual([])
    expect(JSON.parse(server.show('flakes.json')).version).toBe(3)
    expect(counts(historyIn(server.show('flakes.json'))).sort()).toEqual(all)
  })

  test('later runs wait beside the branch, count at once, and are folded in together', async () => {
    for (let count = 0; count < 3; count++) await store().write(flake())
    expect([await flakes(), onBranch(), commits(), server.beside('runs').length]).toEqual([3, 1, 1, 2])
    await store().write(green(14))
    expect([onBranch(), commits(), server.beside()]).toEqual([3, 2, [expect.stringMatching(/^folded/)]])
    expect((await server.history()).testHistory('pkg::a').runs).toBe(17)
  })

  test('the fold warns of jobs that share a label, once one has failed a test', async () => {
    await store().write(flake())
    for (const verdict of ['failed', 'passed']) await store().write([run({[verdict]: ['a'], id: 9, commit: 'c'})])
    const {write, log} = store()
    await write(green(14))
    expect(log.warnings).toEqual([expect.stringContaining('Several jobs of one run have the label "test"')])
  })

  test('a run that arrives during a fold is kept', async () => {
    await store().write(flake())
    server.beforePush = async () => {
      if (server.beside('claims').length === 0) return
      server.beforePush = undefined
      await store().write(flake())
    }
    await store().write(green(16))
    expect([await flakes(), onBranch(), commits(), server.beside('runs').length]).toEqual([2, 1, 2, 1])
  })

  test('a writer whose claim another has made first leaves its runs, without a word', async () => {
    await store().write(flake())
    server.beforePush = () => {
      const tip = server.git('rev-parse', BRANCH)
      server.git('update-ref', `refs/flakegate/${BRANCH}/claims/${tip}-1`, 'main')
    }
    const {write, log} = store()
    await write([...flake(), ...green(16)])
    expect([await flakes(), onBranch(), log.warnings]).toEqual([2, 1, []])
  })

  test('a fold that is refused loses no run, and gives one warning', async () => {
    await store().write(flake())
    server.beforePush = () => {
      if (server.beside('claims').length > 0) server.mode = 'protected'
    }
    const {write, log} = store()
    expect(await write([...flake(), ...green(16)])).toBe(true)
    expect([await flakes(), log.warnings]).toEqual([2, [expect.stringMatching(/is recorded, but .* Exempt/)]])
  })

  test('a large store is spread over small files, and a green job fetches none of it', async () => {
    await store().write([run({flaky: ['a', ...times(2500, index => `test ${index}`)]})])
    const sizes = server.git('ls-tree', '-r', '--format=%(objectsize)', BRANCH).split('\n').map(Number)
    expect([sizes.length > 3, Math.max(...sizes) < 1e6]).toEqual([true, true])
    server.bytes = 0
    const {write, isCheap} = store()
    expect([await isCheap(), await write(green(20))]).toEqual([false, true])
    expect(server.bytes).toBeLessThan(5000)
    expect((await server.history()).testHistories()).toHaveLength(2501)
    await store().write([run({passed: ['later']})])
    const baseline = await store().readBaseline()
    const past = factsOf(baseline, run({pr: 1}).result.run)
    const counts = ['a', 'later', 'new'].map(name => past.baseline({id: `pkg::${name}`})?.runs)
    expect([past.hasBaseline, counts, baseline.testHistories()]).toEqual([true, [21, 1, undefined], []])
    server.mode = 'read-only'
    expect([await store().isCheap(), await store({}, 'other').isCheap()]).toEqual([false, true])

    server.commit(BRANCH, {'parts/tests-02.json': null})
    const {read, log} = store()
    expect([await read(), log.warnings]).toEqual([undefined, [expect.stringContaining('tests-02.json is missing')]])
  })

  test.each([
    ['refs beside the branch', ['receive.hideRefs', 'refs/flakegate'], 3],
    ['atomic pushes', ['receive.advertiseAtomic', 'false'], 1]
  ])('a remote that refuses %s loses nothing', async (_, setting, folded) => {
    server.git('config', ...setting)
    const writers = times(3, () => store())
    await Promise.all(writers.map(({write}) => write(flake())))
    expect([await flakes(), writers.flatMap(({log}) => log.warnings)]).toEqual([3, []])
    expect(onBranch()).toBeGreaterThanOrEqual(folded)
  })

  test('a waiting ref that holds no runs costs nothing', async () => {
    await store().write(flake())
    server.git('update-ref', `refs/flakegate/${BRANCH}/runs/1-junk`, 'main')
    expect(await flakes()).toBe(1)
    await store().write(green(16))
    expect(server.beside('runs')).toEqual([])
  })

  test("a user's files stay, also when old commits are dropped", async () => {
    server.commit(BRANCH, {'web/vercel.json': '{}'})
    await store().write(flake())
    server.commit(BRANCH, {'.ci-opt-out': ''}, MOST_COMMITS)
    await store().write(flake())
    expect([onBranch(), commits()]).toEqual([2, 1])
    expect(server.git('ls-tree', '-r', '--name-only', BRANCH)).toBe(
      '.ci-opt-out\nREADME.md\nflakes.json\nweb/vercel.json'
    )
  })

  test('a store of version 1 is migrated by the first write', async () => {
    server.commit(BRANCH, {
      'flakes.json': readFileSync(new URL('../history/fixtures/version-1.txt', import.meta.url), 'utf8')
    })
    expect(await flakes()).toBe(2)
    await store().write(flake({key: 'not in the fixture'}))
    expect([JSON.parse(server.show('flakes.json')).version, onBranch()]).toEqual([3, 3])
  })

  test('a write whose reply is lost, or that is made again, counts once', async () => {
    const {write, log} = store()
    const recordings = flake()
    server.mode = 'lose-reply'
    expect(await write(recordings)).toBe(true)
    await store().write(recordings)
    expect([await flakes(), log.warnings]).toEqual([1, []])
  })

  test('where force pushes are forbidden, the result is still recorded', async () => {
    lengthen(MOST_COMMITS)
    server.git('config', 'receive.denyNonFastForwards', 'true')
    const {write, log} = store()
    await write(flake())
    expect([await flakes(), commits()]).toEqual([2, MOST_COMMITS + 1])
    expect(log.warnings).toEqual([expect.stringContaining('Allow force pushes')])
  })

  test.each([
    ['read-only', true, 'contents: write'],
    ['protected', true, `Exempt ${BRANCH} from branch protection`],
    ['refuse', false, 'contents: write'],
    ['down', false, 'can be reached'],
    ['hang', false, 'ran out of time']
  ])('a server that is %s gives one warning with the fix', async (mode, readable, fix) => {
    server.commit(BRANCH, {'flakes.json': good()})
    server.mode = mode
    const {read, write, log} = store(mode === 'hang' ? {timeoutMs: 300} : {})
    expect((await read()) !== undefined).toBe(readable)
    expect(await write(flake())).toBe(false)
    expect(log.warnings).toEqual([expect.stringContaining(fix)])
    expect(await flakes()).toBe(1)
  })

  test('a server that was down for the read still gets the write', async () => {
    const {read, write} = store()
    server.mode = 'down'
    await read()
    server.mode = 'up'
    await write(flake())
    expect(await flakes()).toBe(1)
  })

  test.each(UNUSABLE)('a store that is %s is left alone', async (_, content, warning) => {
    server.commit(BRANCH, {'flakes.json': content()})
    const {read, write, log} = store()
    expect([await read(), await write(flake()), server.pushes]).toEqual([undefined, false, 0])
    expect(log.warnings).toEqual([expect.stringMatching(warning)])
  })

  test('removing a damaged file starts afresh', async () => {
    await store().write(flake())
    server.commit(BRANCH, {'flakes.json': null})
    await store().write(flake())
    expect([await flakes(), commits()]).toEqual([1, 3])
  })

  test.each([
    ['code', {'flakes.json': good(), 'src/main.go': ''}, 'other content (src/main.go)'],
    ['docs', {'README.md': '# Docs'}, 'other content (README.md)'],
    ['trunk', {'flakes.json': good()}, 'the default branch']
  ])('the branch %s is never written', async (branch, files, why) => {
    server.commit(branch, files)
    if (branch === 'trunk') server.git('symbolic-ref', 'HEAD', 'refs/heads/trunk')
    const {write, log} = store({}, branch)
    expect([await write(flake()), server.pushes]).toEqual([false, 0])
    expect(log.warnings).toEqual([expect.stringContaining(why)])
  })

  test('the token is in no argument, file or message', async () => {
    const real = execFileSync('sh', ['-c', 'command -v git'], {encoding: 'utf8'}).trim()
    const bin = folder({git: `#!/bin/sh\necho "$@" >> "$(dirname "$0")/calls"\nexec "${real}" "$@"\n`})
    const scratch = folder()
    const env = {
      PATH: `${bin}${delimiter}${process.env.PATH}`,
      GIT_TRACE_CURL: join(scratch, 'trace'),
      GIT_TRACE_REDACT: '0'
    }
    const {write, log} = store({env, scratch})
    await write(flake())
    server.mode = 'read-only'
    await write(flake())
    const files = readdirSync(scratch, {recursive: true})
      .map(name => join(scratch, name))
      .filter(path => statSync(path).isFile())
    const seen = [
      ...[join(bin, 'calls'), ...files].map(path => readFileSync(path, 'utf8')),
      ...log.warnings,
      ...server.requests
    ].join('\n')
    expect(seen).toContain('push --porcelain')
    for (const secret of [TOKEN, btoa(`x-access-token:${TOKEN}`)]) expect(seen).not.toContain(secret)
  })

  test("through origin, it uses the checkout's credentials and changes nothing in it", async () => {
    const root = server.clone()
    const hooks = folder({'pre-push': '#!/bin/sh\nexit 1\n', 'reference-transaction': '#!/bin/sh\nexit 1\n'})
    const HOME = folder({
      '.gitconfig': `[core]\nhooksPath=${hooks}\nautocrlf=true\n[commit]\ngpgSign=true\n[push]\ngpgSign=true\n`
    })
    const state = () => readdirSync(root, {recursive: true}).map(name => [name, statSync(join(root, name)).mtimeMs])
    const before = state()
    const {write, log} = store({
      root,
      remote: undefined,
      env: {PATH: process.env.PATH, HOME, GIT_DIR: join(root, '.git')}
    })
    await write(flake())
    expect([log.warnings, await flakes(), state()]).toEqual([[], 1, before])
  })

  test('origin may be a relative path to an empty repository', async () => {
    const base = folder()
    git(base, 'init', '--bare', 'remote.git')
    git(base, 'init', 'work')
    git(join(base, 'work'), 'remote', 'add', 'origin', '../remote.git')
    await store({root: join(base, 'work'), remote: undefined}).write(flake())
    expect(git(join(base, 'remote.git'), 'show', `${BRANCH}:flakes.json`)).toContain('pkg::a')
  })

  test("a password in origin's address stays out of the warning", async () => {
    const root = server.clone()
    git(root, 'remote', 'set-url', 'origin', server.url.replace('//', '//me:hunter2@'))
    server.mode = 'refuse'
    const {read, log} = store({root, remote: undefined})
    await read()
    expect(log.warnings).toEqual([expect.stringContaining('your git credentials')])
    expect(log.warnings[0]).not.toContain('hunter2')
  })

  test.each([
    ['origin', {remote: undefined}, 'remote named origin'],
    ['git', {env: {PATH: folder()}}, 'Install git']
  ])('without %s, it says so', async (_, access, fix) => {
    const {read, log} = store(access)
    expect(await read()).toBeUndefined()
    expect(log.warnings).toEqual([expect.stringContaining(fix)])
  })
})

describe('in a file', () => {
  const store = path => open({kind: 'file', path})
  const flakes = path => historyIn(readFileSync(path, 'utf8')).testHistory('pkg::a').flakes

  test('twenty writers lose nothing, and leave only the store', async () => {
    const dir = join(folder(), 'new')
    const path = join(dir, 'flakes.json')
    expect((await store(path).read()).testHistories()).toEqual([])
    expect(existsSync(dir)).toBe(false)
    const shared = flake()
    await Promise.all(times(20, () => store(path).write([...flake(), ...shared])))
    expect([flakes(path), readdirSync(dir)]).toEqual([21, ['flakes.json']])
  })

  test("a dead writer's lock and draft are cleared", async () => {
    const dir = folder({'flakes.json': good(), 'flakes.json.4242.tmp': '{"vers'})
    mkdirSync(join(dir, 'flakes.json.lock'))
    utimesSync(join(dir, 'flakes.json.lock'), 1000, 1000)
    await store(join(dir, 'flakes.json')).write(flake())
    expect([flakes(join(dir, 'flakes.json')), readdirSync(dir)]).toEqual([2, ['flakes.json']])
  })

  test.each([
    ['as written', text => text],
    ['on one line', text => `${JSON.stringify(JSON.parse(text))}\n`],
    ['indented', text => JSON.stringify(JSON.parse(text), null, 2)],
    ['with CRLF and a byte-order mark', text => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['of version 1', () => readFileSync(new URL('../history/fixtures/version-1.txt', import.meta.url), 'utf8')]
  ])('a store reads the same %s', async (_, layOut) => {
    const text = layOut(written(undefined, [run({flaky: times(300, index => `é ${index}`)})]))
    const history = await store(join(folder({'f.json': text}), 'f.json')).read()
    expect(history.content).toEqual(historyIn(text).content)
  })

  test('a link to the store stays a link', async () => {
    const dir = folder({'real.json': good()})
    symlinkSync('real.json', join(dir, 'link.json'))
    await store(join(dir, 'link.json')).write(flake())
    expect(flakes(join(dir, 'real.json'))).toBe(2)
  })

  test("in a developer's own file, a flake on any branch is known", async () => {
    const {read, write} = store(join(folder(), 'f.json'))
    await write(flake({id: undefined, branch: 'topic', onDefaultBranch: false}))
    expect((await read()).testHistory('pkg::a').state).toBe('flaky')
  })

  test.each(UNUSABLE)('a store that is %s is left alone', async (_, content, warning) => {
    const text = content()
    const path = join(folder({'flakes.json': text}), 'flakes.json')
    const {read, write, log} = store(path)
    expect([await read(), await write(flake()), readFileSync(path, 'utf8')]).toEqual([undefined, false, text])
    expect(log.warnings).toEqual([expect.stringMatching(warning)])
  })

  test('a path that cannot be written gives one warning', async () => {
    const {write, log} = store(join(folder({file: ''}), 'file', 'flakes.json'))
    expect(await write(flake())).toBe(false)
    expect(log.warnings).toEqual([expect.stringContaining('Check the "store" setting')])
  })
})

test('the default branch is refused as a store', () => {
  expect(() => refuseDefaultBranch({kind: 'branch', branch: 'main'}, 'main')).toThrow('branch of its own')
  expect(() => refuseDefaultBranch({kind: 'branch', branch: BRANCH}, 'main')).not.toThrow()
})

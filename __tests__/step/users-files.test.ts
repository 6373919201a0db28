// Work trees as users have them: no file is lost, no leftover excuses a failure, and a good run passes.
import {execSync, spawn} from 'node:child_process'
import {once} from 'node:events'
import {existsSync, readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it, onTestFinished} from 'vitest'
import {runAction, runCli, startAction} from '../support/bundle.ts'
import {nodeSuite} from '../support/caught-suite.ts'
import {folder, repository} from '../support/folders.ts'

const HEAD = `const fs = require('node:fs'), attempt = process.env.FLAKEGATE_ATTEMPT
const sh = line => require('node:child_process').execSync(line, {stdio: 'pipe'})\n`
const RUN = 'node --test a.test.js'
const COMMIT = 'git add -A && git -c user.name=T -c user.email=t@example.com commit -qm more'
const FIRST = '[ $FLAKEGATE_ATTEMPT = 1 ]'
const RETRY = '[ $FLAKEGATE_ATTEMPT = 2 ]'
const onLinux = it.runIf(process.platform === 'linux')
const AS_USER = {wrapper: process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []}

/** The suite is one test that runs `line` in a shell, beside one that passes. `setUp` is an earlier step. */
function project(line, {files = {}, setUp = 'true'} = {}) {
  const suite = HEAD + nodeSuite({subject: `sh(${JSON.stringify(line)})`, other: 'pass'})
  const dir = repository({'a.test.js': suite, '.gitignore': '*.ignored\n', ...files})
  const sh = command => execSync(command, {cwd: dir, encoding: 'utf8', stdio: 'pipe'})
  sh(setUp)
  const env = {TRACE: join(folder(), 'trace')}
  const read = name => (existsSync(join(dir, name)) ? readFileSync(join(dir, name), 'utf8') : undefined)
  return {dir, env, sh, read, action: (inputs, options) => runAction(dir, {run: RUN, ...inputs}, {env, ...options})}
}

const failsUntil = (check, leave) => `${check} || { ${leave}; false; }`
const VERIFIED = {verdict: 'pass', completeness: 'verified', counts: {flaky: 1}}
const golden = path => failsUntil(`grep -q new ${path}`, `echo new > ${path}`)

describe('a failure that repairs the tree for its retry blocks', () => {
  const library = `mkdir lib && cd lib && git init -q && echo old > golden && ${COMMIT} && cd ..`
  it.each([
    ['a mode', failsUntil('test -x tool', 'chmod +x tool'), {files: {tool: ''}}, 'test -x tool'],
    ['a new name', failsUntil('test -e b', 'mv a b'), {files: {a: ''}}, 'test -e b -a ! -e a'],
    ['a renamed folder', failsUntil('test -e b/x', 'mv a b'), {files: {'a/x': ''}}, 'test -e b/x -a ! -e a/x'],
    [
      'a folder of ignored files',
      failsUntil('test -d out', 'mkdir -m 700 out; echo x > out/a.ignored'),
      {},
      'grep x out/a.ignored && ls -ld out | grep ^drwx------'
    ],
    ['a clone', failsUntil('test -d dep', 'git init -q dep'), {}, 'test -f dep/.git/HEAD'],
    ['a removed empty folder', failsUntil('test ! -d lock', 'rmdir lock'), {setUp: 'mkdir lock'}, 'test ! -e lock'],
    ['a folder for a file', failsUntil('test -d a', 'rm a; mkdir a; touch a/x'), {setUp: 'touch a'}, 'test -f a/x'],
    ['a submodule', golden('lib/golden'), {setUp: `${library} && ${COMMIT}`}, 'grep new lib/golden'],
    ['a nested checkout', golden('lib/golden'), {setUp: library}, 'grep new lib/golden'],
    ['a checkout below the workspace', golden('lib/golden'), {setUp: `rm -rf .git; ${library}`}, 'grep new lib/golden'],
    ['a tracked module', golden('node_modules/a'), {files: {'node_modules/a': 'old'}}, 'grep new node_modules/a'],
    ['an odd name', golden('\'./-é "x"\n*\''), {files: {'-é "x"\n*': 'old'}}, 'grep new ./-*'],
    ['a staged file', golden('a'), {files: {a: 'new'}, setUp: 'echo old > a; git add a'}, 'git show :a | grep old']
  ])('through %s', async (_, line, tree, afterwards) => {
    const suite = project(line, tree)
    const {outputs, warnings} = await suite.action({retries: 1})
    expect([outputs.verdict, outputs.failed, warnings]).toEqual(['fail', '1', []])
    suite.sh(afterwards)
  })

  onLinux('through a file that another process is reading', async () => {
    const suite = project(golden('golden'), {files: {golden: 'old'}})
    await background(suite.dir, 'exec 3<golden')
    expect((await suite.action({retries: 1})).outputs.failed).toBe('1')
  })
})

describe('a flake passes', () => {
  it.each([
    ['makes an empty folder anew', 'rmdir out && mkdir out', 'mkdir out'],
    ['writes beside ignored files', 'test -e bin/a.ignored && touch bin/log', 'mkdir bin; touch bin/a.ignored'],
    [
      'fills an ignored folder in an untracked one',
      `if ${FIRST}; then mkdir gen/cache.ignored; touch gen/cache.ignored/a; fi; test -e gen/cache.ignored/a`,
      'mkdir gen; touch gen/a'
    ]
  ])('in a suite that %s', async (_, line, setUp) => {
    expect((await project(`${line} && ! ${FIRST}`, {setUp}).action()).result).toMatchObject(VERIFIED)
  })

  it('and what its clean confirmation used up stays gone', async () => {
    const suite = project(`! ${FIRST} && rm tracked made`, {files: {tracked: ''}, setUp: 'touch made'})
    expect((await suite.action()).result).toMatchObject(VERIFIED)
    expect(suite.sh('git status --porcelain')).toBe(' D tracked\n')
  })

  onLinux('with read-only files and folders, and without the rights of root', async () => {
    const fills = `${RETRY} || { mkdir mod && echo $FLAKEGATE_ATTEMPT > mod/a && chmod -R a-w mod; }`
    const suite = project(`${fills} && rm -f sum && echo $FLAKEGATE_ATTEMPT > sum && chmod a-w sum && ! ${FIRST}`)
    onTestFinished(() => suite.sh('chmod -R u+w .'))
    const {result, warnings} = await suite.action({}, AS_USER)
    expect(result).toMatchObject(VERIFIED)
    expect([suite.read('mod/a'), suite.read('sum'), warnings]).toEqual(['3\n', '3\n', []])
  })
})

describe('undoing a retry', () => {
  const inRetry = line => `! ${FIRST} && { ${line}; }`

  it('brings back an ignored file that it renamed', async () => {
    const suite = project(inRetry('mv data.ignored done.ignored'), {setUp: 'echo mine > data.ignored'})
    await suite.action({confirm: 'never'})
    expect([suite.read('data.ignored'), suite.read('done.ignored')]).toEqual(['mine\n', undefined])
  })

  it("brings back an earlier step's files", async () => {
    const suite = project(inRetry('echo retry > a; rm b'), {files: {a: ''}, setUp: 'echo mine | tee a b'})
    await suite.action({confirm: 'never'})
    expect([suite.read('a'), suite.read('b')]).toEqual(['mine\n', 'mine\n'])
  })

  it('writes through no link that it made', async () => {
    const line = `if ${FIRST}; then mkdir out; echo first | tee out/a b; false; else rm -r out; ln -s data out; ln -f data/b b; fi`
    const suite = project(line, {files: {'data/a': 'mine', 'data/b': 'mine'}})
    await suite.action({confirm: 'never'})
    expect(['data/a', 'data/b', 'out/a', 'b'].map(suite.read)).toEqual(['mine', 'mine', 'first\n', 'first\n'])
  })

  // An archive, or one tick of the clock, gives files the same time.
  const TWINS = 'mkdir in.ignored; cd in.ignored; echo a > a; echo b > b; touch -r a b; cd ..'
  const MINE = 'mkdir in.ignored; echo a > in.ignored/a'
  it.runIf(process.platform === 'linux').each([
    [
      'moves a folder of files of one size and time',
      TWINS,
      'mv in.ignored out',
      {'in.ignored/a': 'a', 'in.ignored/b': 'b'}
    ],
    ['renames such files', TWINS, 'mv in.ignored/a x; mv in.ignored/b y', {x: 'a', y: 'b'}],
    [
      'renames one and removes the other',
      TWINS,
      'mv in.ignored/a a; rm in.ignored/b',
      {'in.ignored/a': 'a', 'in.ignored/b': undefined}
    ],
    ['moves a file over a tracked one', MINE, 'mv in.ignored/a tracked', {'in.ignored/a': 'a', tracked: 'old'}],
    ['moves a file and adds to it', MINE, 'mv in.ignored/a x; echo b >> x', {x: 'a\nb'}],
    ['fetches a file from elsewhere', 'mkdir node_modules; echo a > node_modules/a', 'mv node_modules/a x', {x: 'a'}],
    [
      'leaves a link for a folder',
      MINE,
      'mv in.ignored out; ln -s out in.ignored',
      {'in.ignored/a': 'a', 'out/a': undefined}
    ],
    ['leaves a file for a folder', MINE, 'mv in.ignored out; touch in.ignored', {'in.ignored/a': 'a'}],
    [
      'writes to a read-only hard link',
      'echo a > a; ln a .git/b; chmod a-w a',
      'chmod u+w a; echo retry > a; chmod a-w a',
      {a: 'a', '.git/b': 'a'}
    ],
    [
      'empties a read-only folder',
      `${MINE}; mv in.ignored in; mkdir ro.ignored; mv in ro.ignored; chmod a-w ro.ignored`,
      'chmod u+w ro.ignored; mv ro.ignored/in out; chmod a-w ro.ignored',
      {'ro.ignored/in/a': 'a'}
    ]
  ])('loses nothing if it %s', async (_, setUp, line, expected) => {
    const suite = project(inRetry(line), {files: {tracked: 'old'}, setUp})
    onTestFinished(() => suite.sh('chmod -R u+w .'))
    const {outputs, warnings} = await suite.action({confirm: 'never'}, AS_USER)
    const found = Object.fromEntries(Object.keys(expected).map(name => [name, suite.read(name)?.trim()]))
    expect([outputs.flaky, found, warnings]).toEqual(['1', expected, []])
  })

  it('hides from the confirmation a file that it had to leave', async () => {
    const line = failsUntil('test -e x', `! ${FIRST} && ${RETRY} && mv node_modules/a x && exit`)
    const suite = project(line, {setUp: 'mkdir node_modules; echo a > node_modules/a'})
    expect([(await suite.action({retries: 1})).outputs.verdict, suite.read('x')]).toEqual(['fail', 'a\n'])
  })

  it('keeps a file that it cannot put back, and says where', async () => {
    const suite = project(inRetry('rm a; git init -q a'), {setUp: 'echo mine > a'})
    const args = ['run', '--store', 'none', '--confirm', 'never', '--', ...RUN.split(' ')]
    const {log} = await runCli(suite.dir, args, {...suite.env, CI: 'true'})
    const [, kept] = /\/a could not be put back .* Copy it from (\S+)\./.exec(log)
    expect(readFileSync(kept, 'utf8')).toBe('mine\n')
  })

  it('leaves a tracked file there if its filter fails', async () => {
    const setUp =
      'git config filter.big.clean cat; git config filter.big.smudge false; git config filter.big.required true'
    const suite = project(inRetry('echo retry > a'), {files: {a: 'pointer', '.gitattributes': 'a filter=big'}, setUp})
    await suite.action({confirm: 'never'})
    expect(suite.read('a')).toBe('retry\n')
  })

  onLinux("leaves alone the folder of an earlier step's database", async () => {
    const suite = project(`touch db.ignored/segment-$FLAKEGATE_ATTEMPT; ! ${FIRST}`, {setUp: 'mkdir db.ignored'})
    await background(suite.dir, 'exec 3<>db.ignored/main')
    await suite.action({confirm: 'never'})
    expect(suite.read('db.ignored/segment-2')).toBe('')
  })

  onLinux('leaves alone what a task in a session of its own builds', async () => {
    const suite = project(inRetry('touch $TRACE.2; until [ -e app.ignored ]; do sleep 0.05; done'))
    const builds = `setsid sh -c 'until [ -e "$TRACE.2" ]; do sleep 0.05; done; echo app > app.ignored'`
    await suite.action({run: `${builds} & ${RUN}; wait`, confirm: 'never'})
    expect(suite.read('app.ignored')).toBe('app\n')
  })
})

describe('reports that nobody names', () => {
  const byHand = (suite, ...flags) =>
    runCli(suite.dir, ['run', '--json', '--store', 'none', ...flags, '--', ...RUN.split(' ')], {...suite.env, CI: ''})

  it("are the first run's after a retry, outside CI too", async () => {
    const suite = project(`printf 'SF:%s\\n' $FLAKEGATE_ATTEMPT > lcov.info; ! ${FIRST}`)
    await byHand(suite, '--confirm', 'never')
    expect(suite.read('lcov.info')).toBe('SF:1\n')
  })

  it("are a clean confirmation's alone, where each run gives them a new name", async () => {
    const line = `mkdir -p out.ignored; echo '<testsuite />' > out.ignored/$FLAKEGATE_ATTEMPT.xml; ! ${FIRST}`
    const suite = project(line)
    await suite.action()
    expect(readdirSync(join(suite.dir, 'out.ignored'))).toEqual(['3.xml'])
  })

  it("and tools' own folders are nothing to assume about", async () => {
    const caches = "mkdir -p out .hidden; echo '<testsuite />' > out/a.xml; echo '*' > .hidden/.gitignore"
    expect(JSON.parse((await byHand(project(`${caches}; ! ${FIRST}`))).stdout)).toMatchObject(VERIFIED)
  })
})

it('after a kill, the post step brings back an empty folder and a link', async () => {
  const suite = project(`! ${FIRST} || { mkdir -m 700 empty; ln -s empty latest; false; }`)
  const wait = `${RETRY} || { echo waiting now; while echo .; do sleep 0.2; done; }`
  const action = await startAction(suite.dir, {run: RUN, 'before-rerun': wait}, {env: suite.env})
  await action.printed('waiting now')
  action.child.kill('SIGKILL')
  await (await action.done).post()
  expect(suite.sh('ls -ld latest/')).toMatch(/^drwx------/)
})

/** A process of an earlier step, which runs until the test ends. */
async function background(cwd, line) {
  const child = spawn('sh', ['-c', `${line}; echo ready; read end`], {cwd})
  onTestFinished(() => void child.stdin.end())
  await once(child.stdout, 'data')
}

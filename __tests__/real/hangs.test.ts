// Planted hangs in real runners. Each hangs only the first time, at the line that ends in `STUCK`.
import {appendFileSync, readFileSync, symlinkSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction, startAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {ginkgoSuite, goPackage, goWorkspace, ordered, spec} from '../support/go-workspace.ts'
import {jsWorkspace, RUNNERS} from '../support/js-suites.ts'
import {slowClock} from '../support/slow-clock.ts'
import {method, QUICK_JVM, testClass} from './java-sources.ts'
import {gate} from './scenarios.ts'

/** Far longer than any test here takes on a loaded machine, unless it hangs. */
const LIMIT = '4s'
const pytestEnv = {
  PATH: `${tool('pytest', 'bin')}${delimiter}${process.env.PATH}`,
  PYTEST_ADDOPTS: '-p no:randomly',
  PYTHONDONTWRITEBYTECODE: '1'
}

/** Every hang is a flake, whose message is its marked line. Each of `others` has run. */
async function expectOvercome({workspace, env}, run, {hangs, others, inputs = {}}) {
  const seen = await gate({workspace, env, inputs: {run, 'hang-timeout': LIMIT, confirm: 'never', ...inputs}})
  const {result, log, ran} = seen
  expect(result, log).toMatchObject({verdict: 'pass', counts: {failed: 0, skipped: 0}})
  const failures = result.tests.map(({name, attempts}) => ({name, ...attempts[0]}))
  const stuck = failures.filter(({message}) => message.startsWith('Stuck'))
  expect(stuck.map(({name}) => name).sort(), log).toEqual(hangs.toSorted())
  for (const {message, detail} of stuck) {
    const [, file, line, source] = /^Stuck at (\S+):(\d+): (.*STUCK)$/.exec(message) ?? []
    expect(source, `${message}\n${log}`).toBeDefined()
    expect(readFileSync(join(workspace, file), 'utf8').split('\n')[line - 1].trim()).toBe(source)
    expect(detail).toMatch(/hang-timeout stopped it\.\n\nThe test's /)
    expect(detail).not.toMatch(/runtime\.goexit|node_modules|site-packages|java\.lang\.reflect/)
  }
  for (const key of others) expect(ran[key], `${key}\n${log}`).toBe(1)
  return {...seen, failures}
}

const GO_USES = ['net', 'sync', 'time']
const GO_HANGS = `
func deadlock(key string) {
	if !does(key, "flake") { return }
	var a, b sync.Mutex
	a.Lock()
	held := make(chan bool)
	go func() { b.Lock(); held <- true; a.Lock() }()
	<-held
	b.Lock() // STUCK
}
func neverClosed(key string) {
	if !does(key, "flake") { return }
	for range make(chan int) { // STUCK
	}
}
func readWithoutTimeOut(key string) {
	if !does(key, "flake") { return }
	server, _ := net.Listen("tcp", "127.0.0.1:0")
	defer server.Close()
	connection, _ := net.Dial("tcp", server.Addr().String())
	connection.Read(make([]byte, 1)) // STUCK
}
func waitForPod(key string) {
	for pending := does(key, "flake"); pending; {
		time.Sleep(time.Second) // STUCK
	}
}`

describe('a hang in Go', () => {
  const files = {
    ...goPackage(
      'a',
      `${GO_HANGS}
func TestBefore(t *testing.T) { step(t, "before", "pass") }
func TestFlake(t *testing.T) { step(t, "flake", "flake") }
func TestDeadlock(t *testing.T) { deadlock("deadlock") }
func TestAfter(t *testing.T) { step(t, "after", "pass") }`,
      GO_USES
    ),
    ...goPackage(
      'b',
      `${GO_HANGS}
func TestChannel(t *testing.T) { t.Parallel(); neverClosed("channel") }
func TestRead(t *testing.T) { t.Parallel(); t.Run("reply", func(t *testing.T) { readWithoutTimeOut("read") }) }`,
      GO_USES
    )
  }

  it('is stopped at its line, and costs no other test its run or its failure', async () => {
    const {failures, outputs} = await expectOvercome(goWorkspace(files), 'go test -parallel 1 ./...', {
      hangs: ['TestDeadlock', 'TestChannel', 'TestRead/reply'],
      others: ['before', 'after']
    })
    expect(failures.find(({name}) => name === 'TestFlake').message).toBe('flake went wrong')
    expect(failures.find(({name}) => name === 'TestDeadlock').detail).toMatch(
      /The test's goroutine \[sync\.Mutex\.Lock\]\n {4}in sync\.\(\*Mutex\)\.Lock, and \d+ deeper\n {4}at a\.deadlock \(a\/cases_test\.go:\d+\)\n {4}at a\.TestDeadlock .*\n\ngoroutine \[sync\.Mutex\.Lock\]/
    )
    expect(readFileSync(join(outputs['evidence-dir'], 'attempt-1/stacks.txt'), 'utf8')).toContain('runtime.goexit')
  })

  it('blocks inside a script if it comes back, with one signature, and the script gets an ordinary failure', async () => {
    const source = `${GO_HANGS}
func TestPod(t *testing.T) { waitForPod(time.Now().String()) }
func TestAfter(t *testing.T) { step(t, "after", "pass") }`
    const inputs = {run: 'gotestsum ./a || echo "got $?"', 'hang-timeout': '2s', retries: 1}
    const {result, log, ran} = await gate({...goWorkspace(goPackage('a', source, GO_USES)), inputs})
    expect(result, log).toMatchObject({verdict: 'fail', problems: [], counts: {failed: 1, passed: 1}})
    const [first, second] = result.tests[0].attempts
    expect(first.message).toMatch(/^Stuck at a\/cases_test\.go:\d+: time\.Sleep/)
    expect(second.signature).toBe(first.signature)
    expect(ran.after).toBe(1)
    expect(log).toContain('got 1')
  })
})

describe('a hang in Ginkgo', () => {
  const it_ = (name, call) => `It("${name}", Label("slow"), func() { By("waiting"); ${call}("${name}") })`
  const suite = (...nodes) => ginkgoSuite('e2e', nodes, {source: GO_HANGS, uses: GO_USES})
  const tearDown = 'AfterSuite(func() { does("tear-down", "pass") })'

  it.each([
    ['ginkgo -r', 'waitForPod'],
    ['true && ginkgo --procs 2 e2e', 'readWithoutTimeOut'],
    ['go test ./...', 'deadlock'],
    ['gotestsum -- ./...', 'neverClosed'],
    ['gotestsum --format testname -- ./e2e -ginkgo.v', 'waitForPod']
  ])('under `%s` is interrupted, so that the suite cleans up', async (run, call) => {
    const unit = goPackage('unit', 'func TestUnit(t *testing.T) { step(t, "unit", "pass") }')
    const files = suite(tearDown, ordered('cart', spec('first'), it_('waits', call), spec('later')))
    const {ran} = await expectOvercome(goWorkspace({...files, ...unit}), run, {
      hangs: ['[It] cart waits [slow]'],
      others: ['later']
    })
    expect(ran['tear-down']).toBeGreaterThan(1)
  })

  it('is found in BeforeSuite too', async () => {
    const files = suite('BeforeSuite(func() { neverClosed("set-up") })', spec('steady'))
    await expectOvercome(goWorkspace(files), 'ginkgo e2e', {hangs: ['[BeforeSuite]'], others: ['steady']})
  })
})

const PYTHON = `import asyncio, os, pathlib, socket, subprocess, threading, time, pytest
def first(key):
    log = pathlib.Path(os.environ["RUN_LOG"])
    before = log.exists() and key in log.read_text().split("\\n")
    with log.open("a") as file: file.write(key + "\\n")
    return not before
`

describe('a hang in pytest', () => {
  it('is stopped at its line, in a test, a fixture or a task, and fixtures are torn down', async () => {
    const workspace = folder({
      'test_a.py': `${PYTHON}
@pytest.fixture
def pod():
    if first("pod"):
        subprocess.run(["sleep", "300"])  # STUCK
@pytest.fixture
def cluster():
    yield
    first("tear-down")
def test_before(): first("before")
def test_deadlock(cluster):
    lock = threading.Lock()
    lock.acquire()
    if first("deadlock"):
        lock.acquire()  # STUCK
def test_pod(pod): pass
def test_event():
    async def wait():
        await asyncio.Event().wait()  # STUCK
    if first("event"): asyncio.run(wait())
def test_after(): first("after")
`
    })
    const hangs = ['test_deadlock', 'test_pod', 'test_event']
    const {ran} = await expectOvercome({workspace, env: pytestEnv}, 'true && pytest', {
      hangs,
      others: ['before', 'after']
    })
    expect(ran['tear-down']).toBe(2)
  })

  it("is found in one of xdist's workers", async () => {
    const workspace = folder({
      'test_a.py': `${PYTHON}
def test_read():
    ours, theirs = socket.socketpair()
    if first("read"):
        ours.recv(1)  # STUCK
def test_steady(): first("steady")
`
    })
    await expectOvercome({workspace, env: pytestEnv}, 'pytest -n2', {hangs: ['test_read'], others: ['steady']})
  })
})

describe('a hang in Node', () => {
  const READ = `const net = require('node:net'), {once} = require('node:events')
    const server = net.createServer().listen(0, '127.0.0.1')
    await once(server, 'listening')
    await once(net.connect(server.address().port, '127.0.0.1'), 'data') // STUCK`
  const inFirstRun = (runner, body) => `
    if (seen('waits')) return
    step('waits')()
    ${runner === 'vitest' ? '' : 'await new Promise(done => setTimeout(done, 200))'}
    ${body}
  `
  const hanging = (runner, body) => `
describe('cart', () => {
  it('before', step('before'))
  it('flake', step('flake', 'flake'))
  it('waits', async () => { ${inFirstRun(runner, body)} }${runner === 'jest' ? ', 600000' : ''})
  it('after', step('after'))
})`

  it.each([
    ['node', 'waits', READ, ''],
    ['jest', 'cart waits', READ, ''],
    ['mocha', 'cart waits', 'await new Promise(() => setInterval(() => {}, 1000)) // STUCK', ' --timeout 0'],
    ['vitest', 'cart > waits', 'for (;;); // STUCK', ''],
    ['mocha', 'cart waits', "require('node:child_process').execSync('sleep 300') // STUCK", ' --timeout 0']
  ])('is stopped at its line under %s', async (runner, name, body, flags) => {
    const workspace = jsWorkspace(runner, {'a.test.js': hanging(runner, body)})
    const space = {workspace, env: {NODE_OPTIONS: '--inspect-port=0'}}
    const {failures, ran} = await expectOvercome(space, RUNNERS[runner].run + flags, {hangs: [name], others: []})
    expect(failures.find(one => one.name.endsWith('flake')).message).toContain('flake went wrong')
    expect(ran.after).toBeGreaterThan(0)
  })

  const newest = tool('js-runners', 'node_modules')
  it.each([
    ['in threads', newest, '--pool=threads'],
    ['in a vm', newest, '--pool=vmForks'],
    ['in a worker that has run another file', newest, '--no-isolate --no-file-parallelism'],
    ['in version 3', tool('js-oldest', 'vitest3', 'node_modules'), '--no-isolate --no-file-parallelism'],
    ['in version 2', tool('js-oldest', 'oldest', 'node_modules'), '']
  ])(
    'is blamed on the test that blocks its thread, and not on the one before, under Vitest %s',
    async (_, modules, flags) => {
      // Vitest starts with the largest file.
      const first = `it('elsewhere', step('elsewhere')) // ${'.'.repeat(1000)}`
      const workspace = jsWorkspace(
        'vitest',
        {'a.test.js': hanging('vitest', 'for (;;);'), 'b.test.js': first},
        modules
      )
      const inputs = {run: `${RUNNERS.vitest.run} ${flags}`, 'hang-timeout': LIMIT, confirm: 'never'}
      const {result, log} = await gate({workspace, inputs})
      expect(result, log).toMatchObject({verdict: 'pass', counts: {total: 5, flaky: 2}})
      expect(Object.fromEntries(result.tests.map(({name, attempts}) => [name, attempts[0].message]))).toEqual({
        'cart > flake': expect.stringContaining('flake went wrong'),
        'cart > waits': expect.stringMatching(/^Stuck/)
      })
    }
  )
})

describe('a hang in Java', () => {
  it('is found within its class under Maven', async () => {
    const waits = `@Test void bWaits() throws Exception {
      if (ran("waits")) return;
      new java.util.concurrent.CountDownLatch(1).await(); // STUCK
    }`
    const workspace = folder({
      'pom.xml': readFileSync(tool('maven', 'junit5', 'pom.xml'), 'utf8').replace(
        '</parent>',
        '<relativePath/></parent>'
      ),
      ...testClass('ATest', [method('before', 'pass')]),
      ...testClass('BTest', [waits, method('cAfter', 'pass')])
    })
    const env = {MAVEN_OPTS: `${QUICK_JVM} -Dmaven.repo.local=${tool('maven', 'repository')}`}
    const run = 'mvn -B -o -Dsurefire.runOrder=alphabetical test'
    await expectOvercome({workspace, env}, run, {hangs: ['bWaits'], others: ['before', 'cAfter']})
  })
})

describe('a suite that is only slow', () => {
  it('loses no test, though its parents and its suite take longer than the limit', async () => {
    const nap = 'time.Sleep(1500 * time.Millisecond)'
    const steps = `for _, name := range []string{"a", "b", "c", "d"} { t.Run(name, func(t *testing.T) { t.Parallel(); ${nap} }) }`
    const space = goWorkspace({
      ...goPackage('unit', `func TestSteps(t *testing.T) { ${steps} }`, ['time']),
      ...ginkgoSuite(
        'e2e',
        ['a', 'b', 'c', 'd'].map(name => `It("${name}", func() { ${nap} })`),
        {uses: ['time']}
      )
    })
    const {result, log} = await gate({...space, inputs: {run: 'GOMAXPROCS=1 go test ./...', 'hang-timeout': LIMIT}})
    expect(result.counts, log).toMatchObject({total: 9, passed: 9})
  })
})

describe('hang-timeout: auto', () => {
  // The test moves Flakegate's clock on by so many times 61 seconds, and goes on once Flakegate has spoken of it.
  const source = `${PYTHON}
def wait(key):
    if os.environ.get("WAITS") != key or not first(key): return
    print("began", flush=True)
    while not os.path.exists("go-on"):
        time.sleep(1)  # STUCK
def test_known(): wait("known")
if os.environ.get("WAITS") == "new":
    def test_new(): wait("new")
`
  it('acts only with ten timed runs, on a test that history knows, and at three times the longest', async () => {
    const workspace = folder({'test_a.py': source})
    const store = join(workspace, 'flakes.json')
    const inputs = {run: 'pytest -s', store: 'file:flakes.json', confirm: 'never'}
    await runAction(workspace, inputs, {env: pytestEnv})
    const recorded = JSON.parse(readFileSync(store, 'utf8'))
    expect(recorded.jobs[0].timed).toEqual({runs: 1, longestMinutes: 1})

    const waiting = async (WAITS, timed, minutes, goesOn) => {
      const space = folder({
        'test_a.py': source,
        'flakes.json': JSON.stringify({...recorded, jobs: [{...recorded.jobs[0], timed}]})
      })
      const clock = slowClock({...pytestEnv, WAITS, RUN_LOG: join(folder(), 'log'), GITHUB_RUN_ID: '2'})
      const {printed, done} = await startAction(space, inputs, clock)
      await printed('began')
      // The clock moves on only once the test's start has been heard of.
      const told = printed('has been running for').then(() => true)
      while (!(await Promise.race([told, new Promise(resolve => setTimeout(resolve, 700, false))]))) {
        appendFileSync(clock.env.SLOW, '.'.repeat(minutes))
      }
      if (goesOn) appendFileSync(join(space, 'go-on'), '')
      const run = await done
      expect(run.log.match(/has been running for/g)).toHaveLength(1)
      return {...run, timed: JSON.parse(readFileSync(join(space, 'flakes.json'), 'utf8')).jobs[0].timed}
    }
    const few = await waiting('known', {runs: 9, longestMinutes: 1}, 60, true)
    expect(few.log).toContain('It will not be stopped, since history has not timed 10 runs')
    expect(few.result.counts.passed).toBe(1)
    expect(few.timed.longestMinutes).toBeGreaterThan(60)
    const added = await waiting('new', {runs: 10, longestMinutes: 1}, 60, true)
    expect(added.log).toContain('it has never run on the default branch')
    expect(added.result.counts.passed).toBe(2)
    const slow = await waiting('known', {runs: 10, longestMinutes: 19}, 11, true)
    expect(slow.log).toContain('hang-timeout will stop it at 57m 0s.')
    expect(slow.result.counts.passed).toBe(1)
    const hung = await waiting('known', {runs: 10, longestMinutes: 1}, 11, false)
    expect(
      hung.result.tests[0].attempts.map(({message}) => message),
      hung.log
    ).toEqual([expect.stringMatching(/STUCK$/), ''])
    expect(hung.timed).toEqual({runs: 11, longestMinutes: 1})
  })
})

describe('a runner that has reported a failed run and does not exit', () => {
  const leaks = `it('serves', () => {
    if (!seen('serves')) require('node:net').createServer().listen(0, '127.0.0.1')
    step('serves', 'flake')()
  })`
  const python = `${PYTHON}
def test_serves():
    if first("serves"):
        threading.Thread(target=threading.Event().wait).start()
        assert False, "serves went wrong"
`
  it.concurrent.each(['jest', 'mocha', 'node', 'pytest'])('is ended, and its results stand: %s', async runner => {
    const workspace = runner === 'pytest' ? folder({'test_a.py': python}) : jsWorkspace(runner, {'a.test.js': leaks})
    const inputs = {run: RUNNERS[runner]?.run ?? 'pytest', confirm: 'never'}
    const {result, log} = await gate({workspace, env: pytestEnv, inputs})
    expect(result, log).toMatchObject({verdict: 'pass', counts: {total: 1, flaky: 1}})
    expect(result.tests[0].attempts[0].message).toContain('serves went wrong')
    expect(log).toMatch(/Flakegate ends .* and does not exit/)
  })
})

it.each(['ginkgo', './ginkgo-v2.37'])('ends what a failed spec has left, which keeps %s from exiting', async cli => {
  const serves = `It("serves", func() {
    server := exec.Command("sleep", "600")
    server.Stderr = os.Stderr
    server.Start()
    step("serves", "flake")
    server.Process.Kill()
  })`
  const space = goWorkspace(ginkgoSuite('e2e', [serves], {uses: ['os', 'os/exec']}))
  symlinkSync(tool('go', 'v2', 'bin', 'ginkgo'), join(space.workspace, 'ginkgo-v2.37'))
  const {result, log} = await gate({...space, inputs: {run: `${cli} e2e`, confirm: 'never'}})
  expect(result, log).toMatchObject({verdict: 'pass', counts: {total: 1, flaky: 1}})
})

describe('a cancel', () => {
  const cancelled = async ({workspace, env}, run, sign) => {
    const RUN_LOG = join(folder({log: ''}), 'log')
    const {child, done} = await startAction(workspace, {run, store: 'file:flakes.json'}, {env: {...env, RUN_LOG}})
    await expect.poll(() => readFileSync(RUN_LOG, 'utf8'), {timeout: 180_000}).toContain(sign)
    child.kill('SIGINT')
    const seen = await done
    await seen.post()
    return seen
  }

  it('names the stuck line and counts the passes, and the post step records only what had been judged', async () => {
    const workspace = folder({
      'test_a.py': `${PYTHON}def test_flake(): assert not first("flake")\n`,
      'test_b.py': `${PYTHON}def test_steady(): pass\ndef test_unjudged(): assert False\ndef test_waits(): first("waits"); time.sleep(300)\n`
    })
    const {result, summary, log} = await cancelled(
      {workspace, env: pytestEnv},
      'pytest test_a.py\npytest test_b.py',
      'waits'
    )
    expect(result.counts, log).toMatchObject({total: 3, passed: 1, flaky: 1, failed: 1})
    expect(result.problems).toMatchObject([{kind: 'cancelled', running: ['test_waits']}])
    expect(summary).toMatch(/Stuck at .*test.?_b\.py:\d+/)
    const {tests} = JSON.parse(readFileSync(join(workspace, 'flakes.json'), 'utf8'))
    expect(tests).toMatchObject([{id: 'test_a::test_flake', flakes: 1, failures: 0}])
  })

  it('names the command of a script that runs no test', async () => {
    const run = 'true; node -e "fs.writeFileSync(process.env.RUN_LOG, \'waits\'); setInterval(() => {}, 1000)"'
    const {result} = await cancelled({workspace: folder(), env: {}}, run, 'waits')
    expect(result.problems).toMatchObject([
      {kind: 'cancelled', message: expect.stringMatching(/It was running "\S*node -e/)}
    ])
  })
})

import {execFileSync, spawnSync} from 'node:child_process'
import {existsSync, readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {beforeAll, describe, expect, test} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {compile, container, ginkgoSuite, goPackage, goWorkspace, ordered} from '../support/go-workspace.ts'

// In every suite, the test `victim` fails once all the tests in $POLLUTERS have run in its process.
const numbered = count => Array.from({length: count}, (_, index) => `t${String(index + 1).padStart(2, '0')}`)
const GO_STATE = `
var seen = map[string]bool{}

func polluted(key string) bool {
	seen[key] = true
	does(key, "pass")
	for _, name := range strings.Fields(os.Getenv("POLLUTERS")) {
		if !seen[name] {
			return false
		}
	}
	return strings.HasSuffix(key, "victim") && (os.Getenv("POLLUTERS") != "" || os.Getenv("FLAKEGATE_ATTEMPT") == os.Getenv("FAIL_AT"))
}`

/** Runs the CLI with a wrapper around `program`, which notes each start of it. */
function driving({workspace, env}, program) {
  const real = execFileSync('sh', ['-c', `command -v ${program}`], {env, encoding: 'utf8'}).trim()
  const bin = folder({[program]: `#!/bin/sh\necho "$1" >> "$STARTS"\nexec '${real}' "$@"\n`})
  return async (args, more = {}) => {
    const logs = folder()
    const full = {...env, PATH: bin + delimiter + env.PATH, RUN_LOG: join(logs, 'ran'), STARTS: join(logs, 'starts')}
    Object.assign(full, {FAIL_AT: 'never'}, more)
    const run = await runCli(workspace, [args[0], '--json', ...args.slice(1)], full)
    const lines = path => (existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : [])
    return {
      ...run,
      result: run.stdout && JSON.parse(run.stdout),
      ran: lines(full.RUN_LOG),
      starts: lines(full.STARTS),
      shell: command =>
        spawnSync('sh', ['-c', command], {cwd: workspace, env: {...process.env, ...full}, encoding: 'utf8'})
    }
  }
}

/** The polluter is found in at most 10 starts, and the command that is offered fails in the same way. */
function expectFound(run, polluters, starts = run.starts) {
  expect(run.result, run.log).toMatchObject({polluters, outcome: 'found', orderHeld: true})
  expect(run.code).toBe(0)
  if (polluters.length === 1) expect(starts.length).toBeLessThanOrEqual(10)
  if (run.result.command) expect(run.shell(run.result.command).stdout).toContain('it was polluted')
}

describe('Ginkgo', () => {
  const it = (key, labels = '') => `It("${key}", ${labels}func() { if polluted("${key}") { Fail("it was polluted") } })`
  const ginkgo = (...flags) => ['--', 'ginkgo', ...flags, './e2e.test']
  let cli: ReturnType<typeof driving>
  beforeAll(() => {
    const nodes = [
      container('cart', ...numbered(40).map(key => it(key, 'Label("cart"), ')), it('victim', 'Label("cart"), ')),
      container(
        'chain',
        ordered('setup', ...['a', 'b', 'c', 'd'].map(key => it(key))),
        ordered('own', it('e'), it('f'), it('last-victim'))
      )
    ]
    const space = goWorkspace(ginkgoSuite('e2e', nodes, {source: GO_STATE, uses: ['os', 'strings']}))
    compile(space, './e2e')
    cli = driving(space, 'ginkgo')
  })

  test.each(['t01', 't15', 't40'])('finds %s among 40 specs, in a parallel suite', async polluter => {
    const command = ginkgo('--procs', '2', '--label-filter=cart')
    const run = await cli(['bisect', '--test', '[FAIL] cart [It] victim [cart]', ...command], {POLLUTERS: polluter})
    expectFound(run, [`Shop::cart ${polluter} [cart]`])
    expect(run.ran).not.toContain('a')
  })

  test('keeps the seed of a shuffled suite, and finds two that are needed together', async () => {
    const flags = ['--randomize-all', '--seed=3', '--label-filter=cart']
    const {shell} = await cli(['bisect', '--test=nothing', ...ginkgo()])
    const listing = shell(`ginkgo --no-color --dry-run -v ${flags.join(' ')} ./e2e.test`).stdout
    const order = [...listing.matchAll(/^cart (\w+) /gm)].map(([, key]) => key)
    const pair = [order[0], order[order.indexOf('victim') - 1]]
    const run = await cli(['bisect', '--test=cart victim', ...ginkgo(...flags)], {POLLUTERS: pair.join(' ')})
    expectFound(
      run,
      pair.map(key => `Shop::cart ${key} [cart]`)
    )
    expect(run.result.seed).toBe('3')
  })

  test.each([
    ['b', 'Shop::chain setup b'],
    ['e', 'Shop::chain own e']
  ])('looks inside Ordered containers, behind a script: %s', async (polluter, id) => {
    const script = ['--runner=ginkgo', '--run', `ginkgo "$@" --label-filter='!cart' ./e2e.test`]
    expectFound(await cli(['bisect', '--test=last-victim', ...script], {POLLUTERS: polluter}), [id])
  })

  test('stresses one spec from its source, and runs no other', async () => {
    const run = await cli(['stress', '--test=victim', '--count=2', '--', 'ginkgo', '--seed=5', './e2e'], {FAIL_AT: '2'})
    expect(run.result, run.log).toMatchObject({runs: 2, failures: [{runs: [2], seed: '5'}]})
    expect([run.code, run.ran]).toEqual([1, ['victim', 'victim']])
    expect(readFileSync(join(run.result.evidenceDir, 'result.json'), 'utf8')).toContain('ginkgo --seed=5 ')
  })

  test('refuses an unknown name before any spec runs', async () => {
    const run = await cli(['stress', '--test=cart victum', ...ginkgo()])
    expect(run.stderr).toContain('The nearest names:\n  cart victim [cart]')
    expect([run.code, run.ran]).toEqual([2, []])
  })
})

describe('go test', () => {
  const body = key => `(t *testing.T) { if polluted("${key}") { t.Error("it was polluted") } }`
  const tests = keys => keys.map(key => `func Test_${key}${body(key)}`).join('\n')
  const parent = (name, keys) =>
    `func ${name}(t *testing.T) {\n${keys.map(key => `t.Run("${key}", func${body(key)})`).join('\n')}\n}`
  const named = (run, dir, name) => `${run.result.test?.classname.replace(/\w+$/, dir)}::${name}`
  let cli: ReturnType<typeof driving>
  beforeAll(() => {
    const nested = [parent('TestSetup', ['a', 'b', 'c']), parent('TestOwn', ['e', 'f', 'last victim'])]
    const source = (dir, code) => goPackage(dir, `${code}\n${GO_STATE}`, ['os', 'strings'])
    const files = {
      ...source('cart', tests([...numbered(40), 'victim'])),
      ...source('chain', nested.join('\n')),
      ...source('wide', `func Test_victim${body('victim').replace('{', '{ t.Parallel();')}\n${tests(numbered(3))}`)
    }
    cli = driving(goWorkspace(files), 'go')
  })

  test('finds one among 40 tests', async () => {
    const run = await cli(['bisect', '--test=Test_victim', '--', 'go', 'test', './cart'], {POLLUTERS: 't01'})
    expectFound(
      run,
      [named(run, 'cart', 'Test_t01')],
      run.starts.filter(verb => verb === 'test')
    )
  })

  test.each([
    ['b', 'TestSetup/b'],
    ['e', 'TestOwn/e']
  ])('looks among subtests: %s', async (polluter, name) => {
    const args = ['bisect', '--test', '--- FAIL: TestOwn/last_victim (0.00s)', '--', 'go', 'test', './chain']
    const run = await cli(args, {POLLUTERS: polluter})
    expectFound(
      run,
      [named(run, 'chain', name)],
      run.starts.filter(verb => verb === 'test')
    )
  })

  test('suspects the tests below a parallel one, which run before it', async () => {
    const run = await cli(['bisect', '--test=Test_victim', '--', 'go', 'test', './wide'], {POLLUTERS: 't03'})
    expectFound(
      run,
      [named(run, 'wide', 'Test_t03')],
      run.starts.filter(verb => verb === 'test')
    )
  })

  test('says that the test fails alone, and among the others too', async () => {
    const run = await cli(['bisect', '--test=Test_victim', '--', 'go', 'test', './cart'], {POLLUTERS: 'victim'})
    expect(run.result, run.log).toMatchObject({polluters: [], needs: [], outcome: 'fails-alone', runs: 2})
    expect(run.code).toBe(1)
  })

  test('stresses one test among several packages, past the cache, with the seed that was given', async () => {
    const args = ['stress', '--test=Test_victim', '--count=3', '--', 'go', 'test', '-shuffle=9', './cart', './chain']
    const run = await cli(args, {FAIL_AT: '3'})
    expect(run.result, run.log).toMatchObject({runs: 3, failures: [{runs: [3], seed: '9'}]})
    expect(run.ran).toEqual(['victim', 'victim', 'victim'])
  })
})

describe('pytest', () => {
  const STATE = `import os
seen = set()
def step(key):
    seen.add(key)
    with open(os.environ["RUN_LOG"], "a") as log:
        log.write(key + "\\n")
    needed = os.environ.get("POLLUTERS", "").split()
    due = needed or os.environ.get("FLAKEGATE_ATTEMPT") == os.environ["FAIL_AT"]
    assert not (key == "victim" and due and seen.issuperset(needed)), "it was " + "polluted"
`
  const module = keys => `from state import step\n${keys.map(key => `def test_${key}(): step("${key}")\n`).join('')}`
  const suite = (more = {}) => {
    const keys = numbered(40)
    const files = {'test_a.py': module(keys.slice(0, 20)), 'test_b.py': module([...keys.slice(20), 'victim'])}
    const workspace = folder({'state.py': STATE, 'pytest.ini': '[pytest]\naddopts = -p no:randomly', ...files, ...more})
    return driving({workspace, env: {PATH: tool('pytest', 'bin') + delimiter + process.env.PATH}}, 'pytest')
  }

  test('finds one among 40 tests, with xdist in the configuration', async () => {
    const cli = suite({'pytest.ini': '[pytest]\naddopts = -n 2 -p no:randomly'})
    const run = await cli(['bisect', '--test=test_b.py::test_victim', '--', 'pytest', '-q'], {POLLUTERS: 't15'})
    expectFound(run, ['test_a::test_t15'])
  })

  test("keeps pytest-randomly's seed", async () => {
    const cli = suite({'pytest.ini': '[pytest]'})
    const command = ['pytest', '--randomly-seed=4']
    const {shell, code} = await cli(['bisect', '--test=nothing', '--', ...command])
    const [, file, key] = /^(\w+)\.py::test_(\w+)/.exec(shell(`${command.join(' ')} --collect-only -q`).stdout)
    const run = await cli(['bisect', '--test=test_victim', '--', ...command], {POLLUTERS: key})
    expectFound(run, [`${file}::test_${key}`])
    expect([code, run.result.seed]).toEqual([2, '4'])
  })

  test('says that the failure does not reproduce', async () => {
    const run = await suite()(['bisect', '--test=test_victim', '--', 'pytest'])
    expect(run.result, run.log).toMatchObject({polluters: [], outcome: 'not-reproduced', runs: 5})
    expect(run.code).toBe(1)
  })

  test('puts the order back where a plug-in changes it', async () => {
    const hook =
      'def pytest_collection_modifyitems(config, items):\n    if not config.option.collectonly: items.reverse()\n'
    const run = await suite({'conftest.py': hook})(['bisect', '--test=test_victim', '--', 'pytest'], {POLLUTERS: 't07'})
    expect(run.result, run.log).toMatchObject({polluters: ['test_a::test_t07'], outcome: 'found', orderHeld: true})
  })

  test('says so when the order does not hold', async () => {
    const hook = 'def pytest_runtestloop(session):\n    session.items.reverse()\n'
    const run = await suite({'conftest.py': hook})(['bisect', '--test=test_victim', '--', 'pytest'], {POLLUTERS: 't07'})
    expect(run.result, run.log).toMatchObject({polluters: [], outcome: 'inconclusive', orderHeld: false})
    expect(run.stderr).toContain('The order did not hold')
  })

  test('names the test that ended the run, whether it seeks a failure or a pass', async () => {
    const source = `import os\ndef test_crashes(): os._exit(3)\ndef test_victim(): assert not os.environ.get("ALONE")`
    const cli = suite({'test_crash.py': source})
    const args = ['bisect', '--test=test_victim', '--', 'pytest', 'test_crash.py']
    const message = expect.stringContaining('cut off by the failure of "test_crashes"')
    expect((await cli(args)).result).toMatchObject({outcome: 'inconclusive', message})
    expect((await cli(args, {ALONE: 'fails'})).result).toMatchObject({outcome: 'fails-alone', message})
  })

  test('draws seeds where the command has none, and says how to give one', async () => {
    const run = await suite({'pytest.ini': '[pytest]'})(['bisect', '--test=test_victim', '--orders=2', '--', 'pytest'])
    expect(run.result, run.log).toMatchObject({
      outcome: 'not-reproduced',
      seed: expect.stringMatching(/^\d+$/),
      message: expect.stringContaining('(--randomly-seed=N) or give it as --seed, or raise --orders')
    })
    expect(run.starts).toHaveLength(run.result.runs)
  })

  test('blames no test for state on disk, until a script clears it', async () => {
    const source = `import os\ndef test_a(): pass\ndef test_writes(): open("lock", "w").close()\ndef test_c(): pass\ndef test_d(): pass
def test_victim(): assert not os.path.exists("lock"), "it was polluted"`
    const cli = suite({'test_disk.py': source})
    const args = ['--test=test_victim', '--', 'pytest', 'test_disk.py']
    const lasting = await cli(['bisect', ...args])
    expect(lasting.result, lasting.log).toMatchObject({
      polluters: [],
      message: expect.stringContaining('--before-rerun')
    })
    expectFound(await cli(['bisect', '--before-rerun', 'rm -f lock', ...args]), ['test_disk::test_writes'])
  })

  test('stresses one test, and runs no other', async () => {
    const args = [
      'stress',
      '--test',
      'FAILED test_b.py::test_victim - AssertionError',
      '--until-failure',
      '--',
      'pytest'
    ]
    const run = await suite()(args, {FAIL_AT: '2'})
    expect(run.result, run.log).toMatchObject({runs: 2, ended: 'failure'})
    expect(run.ran).toEqual(['victim', 'victim'])
  })
})

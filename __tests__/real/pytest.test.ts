import {execFileSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runningWhenCancelled} from '../support/cancel.ts'
import {folder, tool} from '../support/folders.ts'
import {gate, scenarios} from './scenarios.ts'

const env = {
  PATH: `${tool('pytest', 'bin')}${delimiter}${process.env.PATH}`,
  PYTEST_ADDOPTS: '-p no:randomly',
  PYTHONDONTWRITEBYTECODE: '1'
}

const PRELUDE = `import os, pathlib, time, pytest
def seen(key):
    path = os.environ["RUN_LOG"]
    return os.path.exists(path) and key in pathlib.Path(path).read_text().split("\\n")
def ran(key):
    before = seen(key)
    with open(os.environ["RUN_LOG"], "a") as log: log.write(key + "\\n")
    return before
`
const passes = key => `def test_${key}(): ran("${key}")\n`
const flakes = key => `def test_${key}(): assert ran("${key}")\n`
const fails = key => `def test_${key}(): ran("${key}"); assert False\n`
const module = (...parts) => PRELUDE + parts.join('')

function project(flags, more) {
  return ({tests, failFast, loadError}) => {
    const source = tests.map(({key, does, name}) => {
      const check = {pass: 'ran(key)', flake: 'assert ran(key)'}[does] ?? 'ran(key); assert False'
      const id = `pytest.param("${key}", id=${JSON.stringify(name)})`
      return {check, id, key, gone: does === 'vanish' ? ` if not seen("${key}") else None` : ''}
    })
    const body = `CHECKS = {${source.map(({key, check}) => `"${key}": "${check}"`)}}
@pytest.mark.parametrize("key", [each for each in [${source.map(({id, gone}) => id + gone)}] if each])
def test_it(key): exec(CHECKS[key])
`
    const files = {'tests/v1.2/test_a.py': module(body), ...(loadError && {'tests/test_z.py': 'import nowhere'})}
    const run = `python -m pytest ${flags} ${failFast ? '-x' : ''} --continue-on-collection-errors tests`
    return {workspace: folder(files), inputs: {run}, env: {...env, ...more}}
  }
}

const names = {oddName: 'a::b [c] (é|日本) "q" \'s\' $x/.*\n@y', similarName: 'a::b [c] (é|日本) "q" \'s\' $x/.*\n@y]z'}
describe('pytest', () => scenarios({project: project(''), ...names}))
const oldest = {PYTHONPATH: tool('pytest-extras', 'oldest'), PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1'}
describe('the oldest pytest', () => scenarios({project: project('', oldest), ...names}))
describe('pytest with xdist', () => scenarios({project: project('-n 1'), ...names}))

async function run(files, inputs, more = {}) {
  const workspace = folder(files)
  const result = await gate({workspace, inputs: {confirm: 'never', ...inputs}, env: {...env, ...more}})
  return {...result, read: name => readFileSync(join(workspace, name), 'utf8'), workspace}
}

const extra = name => ({PYTHONPATH: tool('pytest-extras', name)})
const FLAKE = {'test_a.py': module(passes('steady'), flakes('flaky'))}
const oneFlake = result => {
  expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1'})
  expect(result.result.assumptions.filter(text => !text.includes('Set `confirm: always`'))).toEqual([])
}

describe("a shared fixture's tear-down", () => {
  const leak = scope => `LEFT = []
@pytest.fixture(scope="${scope}", autouse=True)
def check():
    yield
    assert not LEFT, "leaked"
def test_leaks(): ran("leaks"); LEFT.append(1)
`
  const files = scope => ({'test_a.py': module(passes('other')), 'test_b.py': module(leak(scope), passes('last'))})

  it.each([
    ['module', 'pytest', 1],
    ['session', 'pytest', 2],
    ['session', 'pytest -n 1', 2],
    ['session', 'python -I -m pytest', 2]
  ])('is retried with all of its %s, under %s', async (scope, command, other) => {
    const result = await run(files(scope), {run: command, retries: 1})
    expect(result.result.tests, result.log).toMatchObject([{name: 'test_last', verdict: 'failed'}])
    expect(result.ran).toEqual({other, leaks: 2, last: 2})
  })

  it('does not pass by falling on another test', async () => {
    const reverse =
      'import os\ndef pytest_collection_modifyitems(items):\n    if os.environ["FLAKEGATE_ATTEMPT"] != "1": items.reverse()\n'
    const result = await run({...files('session'), 'conftest.py': reverse}, {run: 'pytest', retries: 1})
    // The test that it fell on is not excused by its earlier pass.
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '2', flaky: '0'})
  })

  it("is not suspected where the fixture is the test's own", async () => {
    const own = '@pytest.fixture\ndef own(tmp_path):\n    yield\n    assert ran("own")\ndef test_last(own): pass\n'
    const result = await run({'test_a.py': module(passes('steady'), own)}, {run: 'pytest'})
    oneFlake(result)
    expect(result.ran).toEqual({steady: 1, own: 2})
  })
})

describe("the user's command", () => {
  it.each([
    ['on the command line', 'pytest -W error --junitxml out/r.xml .', {}],
    ['in addopts', 'pytest', {'pytest.ini': '[pytest]\naddopts = --junit-xml=out/r.xml --junit-prefix=ci'}],
    ['where the plug-in cannot load', 'python -I -m pytest -q . --junitxml=out/r.xml', {}]
  ])('keeps a report asked for %s', async (_, command, files) => {
    const result = await run({...FLAKE, ...files}, {run: command, reports: 'out/*.xml'})
    oneFlake(result)
    expect(result.outputs.total).toBe('2')
    expect(result.ran).toEqual({steady: 1, flaky: 2})
    expect(result.read('out/r.xml')).toMatch(/test_steady.*test_flaky.*<failure/s)
  })

  it('keeps its filter when a run is finished, and takes no name for the start of another', async () => {
    const files = {'test_a.py': module(flakes('a'), passes('ab'), fails('unwanted'))}
    const result = await run(files, {run: 'pytest --stepwise -k "not unwanted"'}, {PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1'})
    oneFlake(result)
    expect(result.ran).toEqual({a: 2, ab: 1})
  })

  it('keeps the seed, and gives a command that reproduces the failure', async () => {
    const draws = 'import random\ndef test_draw(): assert ran(str(random.random()))\n'
    const result = await run({'test_a.py': module(draws)}, {run: 'pytest'}, {PYTEST_ADDOPTS: ''})
    oneFlake(result)
    expect(result.result.tests[0].reproduce).toMatch(
      /^env PYTHONHASHSEED=\d+ pytest --randomly-seed=\d+ test_a.py::test_draw$/
    )
  })

  it('keeps in that command the flags that set the tests up, and no others', async () => {
    const files = {'test_a.py': module('def test_once(): assert ran("once")\n')}
    const result = await run(files, {run: 'pytest -q -p no:cacheprovider -n2 -W error --reruns 0 -k once test_a.py'})
    expect(result.result.tests[0].reproduce).toMatch(/ pytest -p no:cacheprovider -W error test_a.py::test_once$/)
  })

  it.each([
    ['group', {steady: 2, flaky: 2, other: 1}],
    ['all', {steady: 2, flaky: 2, other: 2}]
  ])('reruns with scope %s', async (scope, ran) => {
    const result = await run({...FLAKE, 'test_b.py': module(passes('other'))}, {run: 'pytest', 'rerun-scope': scope})
    oneFlake(result)
    expect(result.ran).toEqual(ran)
  })
})

describe('a confirmation', () => {
  const confirmed = (files, command, more, inputs) => run(files, {run: command, confirm: 'always', ...inputs}, more)
  const blocks = result => expect(result.outputs.verdict, result.log).toBe('fail')

  it('blocks on too many warnings behind a flake', async () => {
    const warns = 'import warnings\ndef test_old(): warnings.warn("old", DeprecationWarning)\n'
    const result = await confirmed({...FLAKE, 'test_b.py': warns}, 'pytest --max-warnings=0', {}, {retries: 1})
    expect(result.kinds, result.log).toEqual(['unexplained-exit'])
  })

  it('blocks on an unused snapshot behind a flake', async () => {
    const files = {
      ...FLAKE,
      'test_b.py': 'def test_b(snapshot): assert "hi" == snapshot\n',
      '__snapshots__/test_b.ambr':
        "# serializer version: 1\n# name: test_b\n  'hi'\n# ---\n# name: test_gone\n  'old'\n# ---\n"
    }
    const result = await confirmed(files, 'pytest', extra('syrupy'), {retries: 1})
    expect(result.kinds, result.log).toEqual(['unexplained-exit'])
  })

  it("repeats the first run's order, whatever shuffled it", async () => {
    const files = {
      'conftest.py':
        'import os\ndef pytest_collection_modifyitems(items):\n    if os.environ["FLAKEGATE_ATTEMPT"] == "1": items.reverse()\n',
      'test_a.py': 'LEFT = []\ndef test_victim(): assert not LEFT\ndef test_polluter(): LEFT.append(1)\n'
    }
    blocks(await confirmed(files, 'pytest', {}, {retries: 1}))
  })

  it('leaves out a quarantined test, and keeps coverage on without its threshold', async () => {
    const files = {'test_a.py': module(fails('broken'), flakes('flaky')), 'lib.py': 'def a():\n    return 1\n'}
    files['test_a.py'] = files['test_a.py'].replace('ran("broken");', 'ran("broken"); import lib; lib.a();')
    const command = 'pytest --junitxml=r.xml --cov=. --cov-report=json --cov-config=rc'
    const rc = '[report]\ninclude = lib.py\nfail_under = 100\n'
    const result = await confirmed({...files, rc}, command, {}, {quarantine: 'test_broken'})
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.ran).toEqual({broken: 1, flaky: 3})
    expect(result.read('r.xml')).not.toContain('<failure')
    expect(JSON.parse(result.read('coverage.json')).totals.percent_covered).toBe(0)
  })

  it('blocks a test that fails whenever coverage is measured, beside a quarantined one', async () => {
    const files = {'test_a.py': module('import sys\ndef test_untraced(): assert not sys.gettrace()\n', fails('old'))}
    const inputs = {quarantine: 'test_old', retries: 1}
    const result = await confirmed(files, 'pytest --cov=.', {COVERAGE_CORE: 'ctrace'}, inputs)
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1', quarantined: '1'})
  })

  it('runs the tests of the first run, though a plug-in now skips those that have passed', async () => {
    const remembers = `def pytest_collection_modifyitems(items): items[:] = [item for item in items if not seen(item.name)]
def pytest_runtest_logreport(report):
    if report.when == "call" and report.passed: ran(report.head_line)
`
    const source = 'LEFT = []\ndef test_polluter(): LEFT.append(1)\ndef test_victim(): assert not LEFT\n'
    const result = await confirmed({'conftest.py': module(remembers), 'test_a.py': source}, 'pytest', {}, {retries: 1})
    expect(result.result.tests, result.log).toMatchObject([{name: 'test_victim', verdict: 'failed'}])
    expect(result.ran).toEqual({test_polluter: 2, test_victim: 1})
  })

  it('runs no more than --lf chose in the first run', async () => {
    const files = {...FLAKE, '.pytest_cache/v/cache/lastfailed': '{"test_a.py::test_flaky": true}'}
    const result = await confirmed(files, 'pytest --lf')
    oneFlake(result)
    expect(result.ran).toEqual({flaky: 3})
  })

  it('checks the coverage threshold that a failure kept from being checked, and leaves no report of that', async () => {
    const files = {...FLAKE, 'lib.py': 'unused = 1\n'}
    const command = 'pytest --cov=. --cov-fail-under=100 --no-cov-on-fail --cov-report=json'
    const result = await confirmed(files, command, {}, {retries: 1})
    expect(result.kinds, result.log).toEqual(['unexplained-exit'])
    expect(() => result.read('coverage.json')).toThrow(/ENOENT/)
  })
})

describe('what counts as a flake', () => {
  it('is not a row of a set, whose number another row could take', async () => {
    const rows = `ROWS = {("x" * n, n) for n in range(40)} | {("pear", 5)}
@pytest.mark.parametrize("row", ROWS)
def test_length(row): assert len(row[0]) == row[1]
`
    const result = await run({'test_a.py': module(rows)}, {run: 'pytest'}, {PYTHONHASHSEED: ''})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1'})
    expect(result.result.tests[0].reproduce).toMatch(/^env PYTHONHASHSEED=\d+ pytest /)
  })

  const unlucky =
    '    ran(f"{hash(\'pear\')}")\n    assert pathlib.Path(os.environ["RUN_LOG"]).read_text().split()[0] != f"{hash(\'pear\')}"\n'
  it.each([
    ['a test', `def test_a():\n${unlucky}`],
    ['a parameter', `@pytest.mark.parametrize("tags", [{"a", "b", "c"}])\ndef test_a(tags):\n${unlucky}`]
  ])('is %s that fails under one hash seed, which `reproduce` names', async (_, source) => {
    const result = await run({'test_a.py': module(source)}, {run: 'pytest', confirm: 'auto'}, {PYTHONHASHSEED: ''})
    oneFlake(result)
    const PYTHONHASHSEED = /PYTHONHASHSEED=(\d+)/.exec(result.result.tests[0].reproduce)[1]
    const hash = execFileSync('python', ['-c', 'print(hash("pear"))'], {env: {...env, PYTHONHASHSEED}})
    expect(Object.keys(result.ran)[0]).toBe(hash.toString().trim())
  })

  it("is a failure that the script's own --lf passes", async () => {
    const files = {'test_a.py': 'import os\ndef test_a(): assert os.path.exists("service-up")\n'}
    const result = await run(files, {run: 'pytest -q || { touch service-up; pytest -q --lf; }', confirm: 'auto'})
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1', failed: '0'})
  })

  const strict = '@pytest.mark.xfail(strict=True)\ndef test_bug(): assert not ran("bug")\n'
  const skipsOne = `def test_each(subtests):
    with subtests.test("a"): pytest.skip("no licence")
    with subtests.test("b"): assert ran("b")
`
  const onOneWorker = 'def test_each(worker_id): assert worker_id != "gw0" or ran("gw0")\n'

  it.each([
    ['a strict xfail that passes once', strict, 'pytest'],
    ['the same, from JUnit', strict, 'python -I -m pytest'],
    ["the same, on pytest-rerunfailures' attempt", strict, 'pytest --reruns 1'],
    ['a subtest beside one that is skipped', skipsOne, 'pytest'],
    ['a test that every worker runs', onOneWorker, 'pytest --dist each --tx 2*popen'],
    ["a pass on pytest-retry's attempt", flakes('flaky'), 'pytest -p no:rerunfailures --retries 2', 'retry']
  ])('is %s', async (_, source, command, plugin) => {
    oneFlake(await run({'test_a.py': module(source, passes('other'))}, {run: command}, plugin && extra(plugin)))
  })

  it('is not a failure that calls pytest.xfail() in the retry', async () => {
    const source = 'def test_a():\n    if ran("a"): pytest.xfail("later")\n    assert False\n'
    const result = await run({'test_a.py': module(source, passes('other'))}, {run: 'pytest'})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1'})
  })

  it('is not the second of two runs of one test', async () => {
    const result = await run(FLAKE, {run: 'pytest --keep-duplicates test_a.py test_a.py', retries: 0})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1', total: '4'})
  })

  it('is a test that needs the one it depends on', async () => {
    const source = `@pytest.mark.dependency()\n${passes('a')}@pytest.mark.dependency(depends=["test_a"])\n${flakes('b')}`
    oneFlake(await run({'test_a.py': module(source)}, {run: 'pytest'}))
  })
})

it("gives each test the id that pytest's JUnit gives, and adds nothing to its output", async () => {
  const files = {
    'tests/test_a.py': module(
      'class TestA:\n    @pytest.mark.parametrize("x", ["é", "a.b::c"])\n    def test_x(self, x): assert 0\n'
    ),
    'tests/test_b.py': 'import pytest\npytest.importorskip("nowhere")\n'
  }
  const direct = await run(files, {run: 'pytest --junit-prefix=ci --junitxml=r.xml', retries: 0})
  const read = await gate({workspace: direct.workspace, inputs: {reports: 'r.xml'}, env})
  const shown = ({result}) => result.tests.map(({id, file, line, attempts}) => [id, file, line, attempts[0].message])
  expect(shown(direct)).toHaveLength(2)
  expect(shown(direct)).toEqual(shown(read))
  expect(direct.result.counts).toEqual(read.result.counts)
  expect(direct.log).not.toMatch(/^plugins: .*flakegate/m)
})

describe('coverage', () => {
  const covered = {
    'lib.py': 'def a():\n    return 1\ndef b():\n    return 2\n',
    'test_a.py': module('import lib\ndef test_steady(): lib.a(); lib.b()\n', flakes('flaky'))
  }
  const total = ({workspace}) =>
    execFileSync(tool('pytest', 'bin', 'coverage'), ['report', '--format=total', 'lib.py'], {cwd: workspace}).toString()

  it.each([
    'pytest --cov=lib --cov-fail-under=100',
    'coverage run --data-file=.coverage -m pytest',
    'coverage run -m pytest "$@"\ncoverage report --fail-under=100 lib.py',
    'pytest "$@" --cov=lib --cov-fail-under=100\ncoverage report --fail-under=100'
  ])('is neither tripped nor overwritten by a rerun of %s', async command => {
    const result = await run(covered, {run: command, runner: 'pytest', confirm: 'always'})
    oneFlake(result)
    expect(result.result.completeness).toBe('verified')
    expect(total(result)).toBe('100\n')
  })

  it.each(['pytest', 'python -I -m pytest'])('blocks when a flake hides a missed threshold in %s', async pytest => {
    const files = {...covered, 'lib.py': `${covered['lib.py']}def c():\n    return 3\n`}
    const result = await run(files, {run: `${pytest} --cov=. --cov-fail-under=100`})
    expect(result.kinds, result.log).toEqual(['unexplained-exit'])
    expect(result.result.problems[0].message).toMatch(/threshold/)
  })

  it('lets a whole run decide a threshold that a flake has missed', async () => {
    const files = {
      ...covered,
      'test_a.py': module('import lib\ndef test_flaky(): assert ran("flaky"); lib.a(); lib.b()\n')
    }
    const result = await run(files, {run: 'pytest --cov=lib --cov-fail-under=100', confirm: 'auto'})
    oneFlake(result)
    expect(total(result)).toBe('100\n')
  })

  it('says when the threshold was never checked', async () => {
    const result = await run(covered, {run: 'pytest --cov=lib --cov-fail-under=100 --no-cov-on-fail'})
    expect(result.result.assumptions.join(), result.log).toMatch(/--no-cov-on-fail/)
  })
})

describe('a run that goes wrong', () => {
  const hangs = '@pytest.mark.timeout(1, method="thread")\ndef test_x():\n    if not ran("x"): time.sleep(600)\n'
  const exits = 'def test_x():\n    if not ran("x"): os._exit(0)\n'

  it.each([
    ['a time-out that ends the process', hangs, 'pytest'],
    ['os._exit(0)', exits, 'pytest'],
    ['a worker that dies', exits, 'pytest -n 1 --max-worker-restart=0']
  ])('counts %s against its test, and runs the rest', async (_, source, command) => {
    const result = await run({'test_a.py': module(passes('before'), source, passes('after'))}, {run: command})
    oneFlake(result)
    expect(result.ran).toEqual({before: 1, x: 2, after: 1})
  })

  it('names the test that was running when it was cancelled', async () => {
    const waits = 'def test_waits(): print("now " + "waiting", flush=True); time.sleep(600)\n'
    const workspace = folder({'test_a.py': module(passes('a'), waits)})
    expect(await runningWhenCancelled({workspace, inputs: {run: 'pytest -s'}, env}, 'now waiting')).toEqual([
      'test_waits'
    ])
  })

  it('blocks on pytest.exit with code 0', async () => {
    const source = 'def test_x(): pytest.exit("enough", 0)\n'
    const result = await run({'test_a.py': module(passes('a'), source, fails('hidden'))}, {run: 'pytest'})
    expect(result.kinds, result.log).toContain('incomplete-run')
  })

  it.each(['test_b.py', 'conftest.py'])('blocks when %s does not load, and so no test runs', async file => {
    const result = await run({...FLAKE, [file]: 'def ('}, {run: 'pytest'})
    expect(result.kinds, result.log).toContain('build-error')
  })

  it('retries the victims of a fixture, a failed teardown and failed subtests', async () => {
    const source = `@pytest.fixture(scope="module")
def server(): assert ran("server")
def test_a(server): pass
def test_b(server): pass
@pytest.fixture
def messy():
    yield
    assert ran("teardown")
def test_c(messy): pass
def test_d(subtests):
    before = ran("d")
    for n in range(2):
        with subtests.test(n=n): assert before
`
    const result = await run({'test_a.py': module(source)}, {run: 'pytest', 'max-failures': 3})
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '4', total: '4'})
  })

  it("counts pytest-rerunfailures' own retry as a flake, with its message", async () => {
    const result = await run(FLAKE, {run: 'pytest --reruns 2'})
    oneFlake(result)
    expect(result.ran).toEqual({steady: 1, flaky: 2})
    expect(result.result.tests[0].attempts.map(({message}) => message)).toEqual([expect.stringMatching(/assert/), ''])
  })

  it('runs a test that was skipped because the one it depends on flaked', async () => {
    const source = `@pytest.mark.dependency()\n${flakes('a')}@pytest.mark.dependency(depends=["test_a"])\n${fails('b')}`
    const result = await run({'test_a.py': module(source)}, {run: 'pytest'})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
  })
})

describe('behind a script', () => {
  const files = {'api/tests/v1.2/test_a.py': module(passes('a'), flakes('flaky'), passes('ab'))}

  it('finishes -x and reruns exactly, in another folder', async () => {
    const result = await run(files, {run: 'cd api\npytest "$@" -x tests\ntouch ../end', runner: 'pytest'})
    oneFlake(result)
    expect(result.ran).toEqual({a: 1, flaky: 2, ab: 1})
    expect(result.read('end')).toBe('')
  })

  it('runs everything again where the script shuts the plug-in out', async () => {
    const hidden = {'test_a.py': module(flakes('a'), fails('ab'))}
    const result = await run(hidden, {run: 'true\nPYTHONPATH=. pytest -x "$@"', runner: 'pytest'})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
  })

  it('selects by node id without the plug-in', async () => {
    const result = await run(files, {run: 'true\nPYTHONPATH=. pytest "$@"', runner: 'pytest'})
    oneFlake(result)
    expect(result.ran).toEqual({a: 1, flaky: 2, ab: 1})
  })

  it('blocks when a flake kept a second pytest from starting', async () => {
    const two = {'test_a.py': module(flakes('flaky')), 'test_b.py': module(fails('broken'))}
    const result = await run(two, {run: 'pytest "$@" test_a.py\npytest "$@" test_b.py', runner: 'pytest'})
    expect(result.kinds, result.log).toContain('incomplete-run')
  })

  it.each([
    ['only the second lacks', 'pytest'],
    ['both lack', 'PYTHONPATH=. pytest']
  ])('blocks when a flake kept a second pytest from starting, and %s the plug-in', async (_, first) => {
    const strict = 'def test_strict(): assert not os.environ.get("STRICT")\n'
    const script = `${first} "$@"\nSTRICT=1 PYTHONPATH=. pytest "$@" --junitxml=strict.xml`
    const result = await run(
      {'test_a.py': module(flakes('flaky'), strict)},
      {run: script, runner: 'pytest', confirm: 'auto'}
    )
    expect(result.outputs.verdict, result.log).toBe('fail')
  })

  it('sees both runs of a script that starts pytest twice', async () => {
    const two = {'test_a.py': module(fails('broken')), 'test_b.py': module(flakes('flaky'))}
    const script = 'pytest "$@" test_a.py || failed=1\npytest "$@" test_b.py\nexit ${failed:-0}'
    const result = await run(two, {run: script, runner: 'pytest'})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
  })

  it("finishes an earlier step's -x from its report alone", async () => {
    const workspace = folder(files)
    const earlier = {cwd: workspace, env: {...env, RUN_LOG: join(workspace, 'earlier.log')}}
    expect(() => execFileSync('pytest', ['-x', '--junitxml=r.xml'], earlier)).toThrow()
    const result = await gate({
      workspace,
      env,
      inputs: {reports: 'r.xml', rerun: 'pytest "$@"', 'test-outcome': 'failure'}
    })
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1', total: '3'})
    expect(result.ran).toEqual({flaky: 2, ab: 1})
  })
})

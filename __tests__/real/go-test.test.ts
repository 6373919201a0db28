import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {goPackage, goWorkspace} from '../support/go-workspace.ts'
import {gate, scenarios} from './scenarios.ts'

const names = (run, verdict) => run.result.tests.filter(test => test.verdict === verdict).map(test => test.name)
const test = (name, does = 'pass', key = name) => `func Test${name}(t *testing.T) { step(t, "${key}", "${does}") }\n`
const subtest = (key, does = 'pass', name = key) =>
  `t.Run(${JSON.stringify(name)}, func(t *testing.T) { step(t, "${key}", "${does}") })`

async function judge(files, inputs) {
  const space = goWorkspace(files)
  return {
    ...(await gate({...space, inputs: {confirm: 'never', ...inputs}})),
    read: name => readFileSync(join(space.workspace, name), 'utf8')
  }
}

/** Only a subtest can have an odd name, or not be there. */
function declare({key, does, name}) {
  if (does === 'vanish') return `func Test_${key}(t *testing.T) { if ran("${key}") == 0 { ${subtest(key, does)} } }\n`
  if (name === key) return test(`_${key}`, does, key)
  return `func Test${key === 'odd' ? 'Ünï' : 'Ünï2'}(t *testing.T) { ${subtest(key, does, name)} }\n`
}

describe.each([
  ['go test', 'go test'],
  ['gotestsum', 'gotestsum --format testname --']
])('%s', (_, command) => {
  scenarios({
    oddName: 'a.b (c) "d" \'e\' $f /g\\ [h]|*\nмир',
    similarName: 'aXb (c) "d" \'e\' $f /g\\ [h]|*\nмир',
    project: ({tests, failFast, loadError}) => ({
      ...goWorkspace({
        ...goPackage('a', tests.map(declare).join('')),
        ...(loadError && goPackage('b', 'var _ = undeclared'))
      }),
      inputs: {run: `${command} ${failFast ? '-failfast ' : ''}./...`}
    })
  })
})

describe('go test', () => {
  const run = 'go test ./...'

  it("prints text, keeps the user's filters and coverage, and reruns only the package that failed", async () => {
    const family = `func TestCart(t *testing.T) { ${subtest('chosen', 'flake')}; ${subtest('unchosen', 'fail')} }\n`
    const files = {
      ...goPackage('a', family + test('CartTwo', 'fail') + test('Other', 'fail')),
      'a/shop.go': 'package tests\nfunc Price() int { return 1 }\n',
      ...goPackage('b', test('Cart', 'pass', 'namesake'))
    }
    const seen = await judge(files, {run: 'go test -shuffle on -coverprofile c.out ./... -run Cart/^chosen -skip Two'})
    expect(seen.ran, seen.log).toEqual({chosen: 2, namesake: 1})
    expect(seen.result.tests).toMatchObject([
      {id: 'example.com/shop/a::TestCart/chosen', verdict: 'flaky', file: 'a/cases_test.go'}
    ])
    expect(seen.result.tests[0].reproduce).toMatch(
      /^go test -count=1 -shuffle=\d+ '-run=\^TestCart\$\/\^chosen' -skip=Two example.com\/shop\/a$/
    )
    expect(seen.log).toContain('--- FAIL: TestCart/chosen')
    expect(seen.log).not.toContain('"Action"')
    expect(seen.read('c.out')).toContain('shop.go')
  })

  it('shows a parent that only logged as no failure, and one with an error of its own as one', async () => {
    const source = `func TestLogs(t *testing.T) {\n t.Log("starting")\n ${subtest('one', 'fail')}\n ${subtest('two')}\n}
      \nfunc TestErrs(t *testing.T) {\n t.Error("own")\n ${subtest('three', 'fail')}\n}`
    const seen = await judge(goPackage('a', source), {run, quarantine: 'TestLogs/one\nTestErrs/three', retries: 1})
    expect(names(seen, 'quarantined'), seen.log).toEqual(['TestLogs/one', 'TestErrs/three'])
    expect(names(seen, 'failed')).toEqual(['TestErrs'])
    expect(seen.ran).toEqual({one: 1, two: 1, three: 1})
  })

  it('finds that a parent fails without a word, behind a quarantined subtest', async () => {
    const source = `func TestMute(t *testing.T) { ${subtest('broken', 'fail')}; ${subtest('last')}; t.Fail() }`
    const seen = await judge(goPackage('a', source), {run, quarantine: 'TestMute/broken', retries: 0})
    expect(names(seen, 'failed'), seen.log).toEqual(['TestMute'])
  })

  it('runs the subtests that a parent gave up after a quarantined one', async () => {
    const source = `func TestSteps(t *testing.T) { if !${subtest('broken', 'fail')} { return }; ${subtest('hidden', 'fail')} }`
    const seen = await judge(goPackage('a', source), {run, quarantine: 'TestSteps/broken', retries: 0})
    expect(names(seen, 'failed'), seen.log).toEqual(['TestSteps/hidden'])
  })

  it.each([
    ['a panic', 'panic("boom")', run],
    ['a panic in a goroutine', 'go panic("boom"); select {}', run],
    ['os.Exit', 'os.Exit(1)', run],
    ['an exit with 0', 'syscall.Exit(0)', run],
    ['a time-out', 'time.Sleep(time.Hour)', 'go test -timeout 3s ./...']
  ])('blames %s on its subtest, and runs all that it cut off', async (_, crash, run) => {
    const source = `var _, _, _ = os.Exit, syscall.Exit, time.Sleep\n${test('Before')}
      \nfunc TestPaused(t *testing.T) { t.Parallel(); step(t, "paused", "pass") }
      \nfunc TestCrash(t *testing.T) {
        t.Run("dies", func(t *testing.T) { if does("dies", "flake") { ${crash} } })
        ${subtest('sibling')}
      }\n${test('After')}`
    const seen = await judge(goPackage('a', source, ['os', 'syscall', 'time']), {run})
    expect(seen.result.tests, seen.log).toMatchObject([{name: 'TestCrash/dies', verdict: 'flaky'}])
    expect(seen.outputs).toMatchObject({verdict: 'pass', skipped: '0'})
    expect(seen.ran).toEqual({Before: 1, paused: 1, dies: 2, sibling: 1, After: 1})
  })

  it('runs the packages that -failfast kept from starting', async () => {
    const files = {
      ...goPackage('a', test('Same') + test('Flaky', 'flake')),
      ...goPackage('b', test('Same', 'fail', 'hidden'))
    }
    for (const inputs of [
      {run: 'go test -failfast -p 1 ./...'},
      {run: 'true && go test "$@" -failfast -p 1 ./...', runner: 'go'}
    ]) {
      const seen = await judge(files, {...inputs, retries: 1})
      expect(
        seen.result.tests.map(({id, verdict}) => `${verdict} ${id}`),
        seen.log
      ).toEqual(['flaky example.com/shop/a::TestFlaky', 'failed example.com/shop/b::TestSame'])
    }
  })

  it('does not take a namesake in the _test package for a pass', async () => {
    const outside = 'package tests_test\nimport "testing"\nfunc TestSame(t *testing.T) {}\n'
    const seen = await judge({...goPackage('a', test('Same', 'fail')), 'a/x_test.go': outside}, {run, retries: 1})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'fail', failed: '1', flaky: '0'})
  })

  it('takes a failure among -count repeats for a flake', async () => {
    const seen = await judge(goPackage('a', test('Flaky', 'flake')), {run: 'go test -count 2 ./...'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', total: '1'})
  })

  it('never retries a data race', async () => {
    const racy = `func TestRace(t *testing.T) {
      if does("race", "flake") { n, done := 0, make(chan bool); go func() { n++; done <- true }(); n++; <-done }
    }`
    const seen = await judge(goPackage('a', racy), {run: 'go test -race ./...'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'fail', failed: '1'})
    expect(seen.ran).toEqual({race: 1})
  })

  it("never retries a race whose warning stands in another test's output", async () => {
    const source = `var go1, go2 = make(chan bool), make(chan bool)
      \nfunc TestRace(t *testing.T) {
        t.Parallel()
        if !does("race", "flake") { return }
        go1 <- true; <-go1
        n, done := 0, make(chan bool); go func() { n++; done <- true }(); n++; <-done
        close(go2)
      }
      \nfunc TestTalks(t *testing.T) { t.Parallel(); <-go1; t.Log("mine"); go1 <- true; <-go2 }`
    const seen = await judge(goPackage('a', source), {run: 'go test -race -parallel 2 ./...'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'fail', flaky: '0'})
    expect(seen.ran).toEqual({race: 1})
  })

  it('runs the whole package with rerun-scope: group', async () => {
    const files = {...goPackage('a', test('Steady') + test('Flaky', 'flake')), ...goPackage('b', test('Elsewhere'))}
    const seen = await judge(files, {run, 'rerun-scope': 'group'})
    expect(seen.ran, seen.log).toEqual({Steady: 2, Flaky: 2, Elsewhere: 1})
  })
})

describe('TestMain', () => {
  it('that turns -failfast on hides no test behind a quarantined one', async () => {
    const main = 'func TestMain(m *testing.M) { flag.Set("test.failfast", "true"); m.Run() }'
    const files = goPackage('a', test('Broken', 'fail') + test('Hidden', 'fail') + main, ['flag'])
    const seen = await judge(files, {run: 'go test ./...', quarantine: 'TestBroken', retries: 0})
    expect([names(seen, 'failed'), seen.kinds], seen.log).toEqual([['TestHidden'], []])
  })

  const run = 'go test ./...'
  const main = body => `func TestMain(m *testing.M) {\n${body}\n}\n`

  it('is a flaky hook if it fails and then passes', async () => {
    const source = main('if does("main", "flake") { os.Exit(1) }\nos.Exit(m.Run())') + test('Steady')
    const seen = await judge(goPackage('a', source, ['os']), {run})
    expect(seen.outputs.verdict, seen.log).toBe('pass')
    expect(names(seen, 'flaky')).toEqual(['TestMain'])
    expect(seen.ran).toEqual({main: 2, Steady: 1})
  })

  it.each([
    ['a flake', ''],
    ['a quarantined failure', 'TestFlaky']
  ])('still blocks over what another test left, behind %s', async (_, quarantine) => {
    const check = main('code := m.Run()\nif code == 0 && leaked { code = 1 }\nos.Exit(code)')
    const source = `var leaked bool\n${check}func TestLeaks(t *testing.T) { leaked = true }\n${test('Flaky', 'flake')}`
    const seen = await judge(goPackage('a', source, ['os']), {run, quarantine, retries: 1})
    expect(seen.outputs.verdict, seen.log).toBe('fail')
    expect(names(seen, 'failed')).toEqual(['TestMain'])
  })

  it('is not blamed for a panic while the package loads', async () => {
    const source = `func init() { if does("init", "flake") { panic("boom") } }\n${test('Steady')}`
    const seen = await judge(goPackage('a', source), {run})
    expect(seen.kinds, seen.log).toEqual(['build-error'])
  })
})

describe('behind a script', () => {
  const files = goPackage('a', test('Steady') + test('Flaky', 'flake') + test('Later'))

  it.each([
    ['go', 'go test "$@" -failfast -coverprofile c.out ./...'],
    ['gotestsum', 'gotestsum -- "$@" -failfast -coverprofile c.out ./...'],
    ['gotestsum', 'gotestsum "$@" --format dots -- -failfast -coverprofile c.out ./...']
  ])('%s finishes and retries through %s', async (runner, line) => {
    const seen = await judge(files, {runner, run: `${line}\necho closing >> "$RUN_LOG"`})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
    // Without a confirmation, nothing else is left to assume.
    expect(seen.result.assumptions).toEqual([expect.stringContaining('passed only without the other tests')])
    expect(seen.ran).toMatchObject({Steady: 1, Flaky: 2, Later: 1})
    expect(seen.ran.closing).toBeGreaterThan(0)
  })

  it("finds a broken subtest that the script's -failfast hid behind a flaky one", async () => {
    const steps = [subtest('flaky', 'flake'), subtest('hidden', 'fail'), subtest('last')]
    const inputs = {run: 'true && go test -failfast "$@" ./...', runner: 'go', retries: 1}
    const seen = await judge(goPackage('a', `func TestSteps(t *testing.T) { ${steps.join('; ')} }`), inputs)
    expect([names(seen, 'failed'), seen.ran.last], seen.log).toEqual([['TestSteps/hidden'], 1])
  })

  it('blocks where skipping a quarantined test also skips a namesake that -failfast cut off', async () => {
    const twins = {...goPackage('a', test('Same', 'fail')), ...goPackage('b', test('Same', 'fail', 'hidden'))}
    const inputs = {
      run: 'true && go test "$@" -failfast -p 1 ./...',
      runner: 'go',
      quarantine: 'example.com/shop/a::TestSame'
    }
    const seen = await judge(twins, inputs)
    expect(seen.kinds, seen.log).toEqual(['incomplete-run'])
  })

  it('finishes a second command that a flake kept from starting', async () => {
    const inputs = {run: 'go test "$@" ./a\ngo test "$@" ./b', runner: 'go', retries: 1}
    const seen = await judge({...files, ...goPackage('b', test('Steady', 'fail', 'hidden'))}, inputs)
    expect(seen.result.tests, seen.log).toContainEqual(
      expect.objectContaining({id: 'example.com/shop/b::TestSteady', verdict: 'failed'})
    )
  })

  it.each([
    ['go', 'go test'],
    ['gotestsum', 'gotestsum --']
  ])('blocks where a flake ends a loop over %s', async (runner, command) => {
    const seen = await judge(files, {runner, run: `for database in one two; do\n${command} "$@" ./...\ndone`})
    expect(seen.kinds, seen.log).toContain('incomplete-run')
  })

  it("keeps a failure that only another command's report shows", async () => {
    const source = 'func TestMode(t *testing.T) { if testing.Short() { t.Error("wrong") } }'
    const run = 'env -u GOTESTSUM_JSONFILE gotestsum --junitfile r.xml -- -short ./... || true\ngo test "$@" ./...'
    const seen = await judge(goPackage('a', source), {run, runner: 'go', reports: 'r.xml', retries: 0})
    expect(names(seen, 'failed'), seen.log).toEqual(['TestMode'])
  })

  it("reruns what gotestsum's report from another command names", async () => {
    const run = 'true && gotestsum --junitfile r.xml -- -failfast ./...'
    const seen = await judge(files, {run, rerun: 'go test "$@" ./...', reports: 'r.xml'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', total: '3'})
    expect(seen.ran).toEqual({Steady: 1, Flaky: 2, Later: 1})
  })
})

describe('gotestsum', () => {
  const files = goPackage('a', test('Flaky', 'flake') + test('Steady'))

  it("leaves the user's files as the first run wrote them, with their short names", async () => {
    const short = '--junitfile-testcase-classname short --junitfile-testsuite-name short'
    const seen = await judge(files, {run: `gotestsum --junitfile r.xml ${short} --jsonfile e.json`, reports: 'r.xml'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', total: '2'})
    expect(seen.read('r.xml')).toContain('Flaky went wrong')
    expect(seen.read('e.json')).toContain('TestSteady')
  })

  it('counts --rerun-fails as the retry', async () => {
    const seen = await judge(files, {run: 'gotestsum --rerun-fails --packages ./...'})
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1', total: '2'})
    expect(seen.ran).toEqual({Flaky: 2, Steady: 1})
  })

  it('finishes a run that --max-fails stopped', async () => {
    const waits =
      'func TestWaits(t *testing.T) { if does("waits", "pass"); os.Getenv("FLAKEGATE_ATTEMPT") == "1" { time.Sleep(time.Minute) } }\n'
    const source = `${test('Flaky', 'flake')}${waits}${test('Hidden', 'fail')}`
    const seen = await judge(goPackage('a', source, ['os', 'time']), {run: 'gotestsum --max-fails 1', retries: 1})
    expect(names(seen, 'flaky'), seen.log).toEqual(['TestFlaky'])
    expect(names(seen, 'failed')).toEqual(['TestHidden'])
  })
})

// The verdict on a script whose runners are caught. Real projects' shapes are in real/scripts.test.ts.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runCli} from '../support/bundle.ts'
import {nodeSuite, runStep} from '../support/caught-suite.ts'
import {folder} from '../support/folders.ts'

const note = word => `echo ${word} >> "$TRACE"`
const kinds = run => run.result.problems.map(({kind}) => kind)
const JUNIT = 'node --test --test-reporter=junit --test-reporter-destination=r.xml'

it('reruns in place, between set-up and tear-down, with the folder and variables of the script', async () => {
  const flake = 'if (first || process.env.CLUSTER !== "up") throw new Error("unlucky")'
  const run = await runStep(
    {'e2e/a.test.js': nodeSuite({steady: 'pass', shaky: flake})},
    {
      run: `${note('up')}; export CLUSTER=up; (cd e2e && node --test a.test.js | tee ../out); ${note('down')}`,
      capture: note('capture-$CLUSTER'),
      'before-rerun': note('reset-$CLUSTER')
    }
  )
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '2', flaky: '1'})
  expect(run.trace()).toEqual(['up', 'steady', 'shaky', 'capture-up', 'reset-up', 'shaky', 'down'])
  expect(run.result).toMatchObject({
    invocations: [{runner: 'node', command: 'node --test a.test.js', folder: 'e2e', verdict: 'pass'}],
    tests: [
      {
        invocation: 1,
        reproduce: expect.stringMatching(/^flakegate stress --test \S+shaky .*--run '.*cd e2e && node --test/s)
      }
    ]
  })
  expect(run.result.tests[0].attempts.map(({attempt, invocation}) => [attempt, invocation])).toEqual([
    [1, 1],
    [2, 1]
  ])
  expect(run.summary).toContain('1. `node --test a.test.js` in `e2e` (2 tests: 1 passed, 1 flaky)')
  expect(run.read('out').match(/tests \d/g)).toEqual(['tests 2'])
  expect(run.read('out')).not.toMatch(/Attempt|Flakegate/)
  expect(run.log).not.toContain('stop-commands')
})

it('blocks a failure that the script swallows, and keeps namesakes in other folders apart', async () => {
  const run = await runStep(
    {'a/x.test.js': nodeSuite({same: 'fail'}), 'b/x.test.js': nodeSuite({same: 'flake'})},
    {run: `for d in a b; do (cd $d && node --test x.test.js || ${note('exit-$?')}) & done; wait`, retries: 1}
  )
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', total: '2', failed: '1', flaky: '1'})
  expect(run.trace().filter(line => line !== 'same')).toEqual(['exit-1'])
  expect(new Set(run.result.tests.map(({id}) => id)).size).toBe(2)
})

it('blocks when the script fails after an excused failure, and says why', async () => {
  const run = await runStep(
    {'a.test.js': nodeSuite({a: 'flake'})},
    {run: `${JUNIT} a.test.js; if grep -q failure r.xml; then exit 3; fi`}
  )
  expect([run.code, kinds(run)], run.log).toEqual([1, ['unexplained-exit']])
  expect(run.result.problems[0].message).toMatch(/exited with code 3, though every failed test was excused/)
})

it('counts max-failures over the whole step', async () => {
  const run = await runStep(
    {'a.test.js': nodeSuite({a: 'flake'}), 'b.test.js': nodeSuite({b: 'flake'})},
    {run: 'node --test a.test.js; node --test b.test.js', 'max-failures': 1}
  )
  expect([kinds(run), run.trace()], run.log).toEqual([['too-many-failures'], ['a', 'a', 'b']])
})

it('waits for a runner that the script left running', async () => {
  const slow = 'await new Promise(done => setTimeout(done, 1500)); throw new Error("late")'
  const run = await runStep(
    {'a.test.js': nodeSuite({a: slow})},
    {run: 'node --test a.test.js >/dev/null 2>&1 & until [ -s "$TRACE" ]; do sleep 0.05; done', retries: 0}
  )
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', failed: '1'})
})

it('leaves alone a runner that a test starts, and one that the script turns catching off for', async () => {
  const starts = `const env = {PATH: process.env.PATH, TRACE: process.env.TRACE}
    require('node:assert').equal(require('node:child_process').spawnSync('node', ['--test', 'bad.js'], {env}).status, 1)`
  const run = await runStep(
    {'a.test.js': nodeSuite({outer: starts}), 'bad.js': nodeSuite({inner: 'fail'})},
    {run: 'node --test a.test.js; ! FLAKEGATE_INTERCEPT=off node --test bad.js'}
  )
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '1'})
  expect(run.trace()).toEqual(['outer', 'inner', 'inner'])
})

it('catches a runner by its path behind $FLAKEGATE_EXEC, in the CLI too', async () => {
  const cwd = folder({'a.test.js': nodeSuite({a: 'flake'})})
  const script = `$FLAKEGATE_EXEC ${process.execPath} --test a.test.js && $FLAKEGATE_EXEC sh -c 'exit 0'`
  const flags = ['--json', '--store', 'none', '--confirm', 'never']
  const run = await runCli(cwd, ['run', ...flags, '--', 'sh', '-c', script], {TRACE: '/dev/null'})
  expect(JSON.parse(run.stdout), run.log).toMatchObject({verdict: 'pass', completeness: 'assumed', counts: {flaky: 1}})
  expect(run.stderr).toMatch(/"sh -c 'exit 0'" was not caught/)
})

it.each([
  ['sets its own arguments', 'set -- --test a.test.js\nnode "$@"', {}],
  [
    'has a function that takes arguments, under a custom shell',
    'say() { "$@"; }\nsay node --test a.test.js',
    {shell: 'bash -e {0}'}
  ]
])('needs no `reports` for a script that %s', async (_, script, inputs) => {
  const run = await runStep({'a.test.js': nodeSuite({a: 'flake'})}, {run: script, ...inputs})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
})

it('runs a substitution once, also where it makes the command one that runs no test', async () => {
  const run = await runStep({}, {run: `pytest $(${note('expanded')}; echo --version)`})
  expect(run.trace(), run.log).toEqual(['expanded'])
})

describe('with reports', () => {
  const files = {'a.test.js': nodeSuite({steady: 'pass', shaky: 'flake'}), 'other.js': nodeSuite({other: 'fail'})}

  it('counts each test once, and only those that the reports hold', async () => {
    const more = `echo '<testsuite name="s"><testcase classname="s" name="lint"/></testsuite>' > s.xml`
    const script = `${note('up')}; node --test other.js || true; ${JUNIT} a.test.js; ${more}`
    const run = await runStep(files, {run: script, reports: '*.xml', retries: 1})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '3', flaky: '1', passed: '2'})
    expect(run.trace()).toEqual(['up', 'other', 'other', 'steady', 'shaky', 'shaky'])
    expect(run.result.invocations.map(({counted}) => counted)).toEqual([false, undefined])
    expect(run.result.assumptions).toContainEqual(expect.stringMatching(/^Invocation 1 \(node\) failed, but/))
  })

  it.each([
    ['auto', 'pass', ['steady', 'shaky', 'shaky', 'steady', 'shaky', 'publish']],
    ['never', 'fail', ['steady', 'shaky', 'shaky', 'publish']]
  ])("runs a script once that checks the runner's report, with confirm: %s", async (confirm, verdict, trace) => {
    const script = `${JUNIT} a.test.js; ${note('publish')}; ! grep -q '<failure' r.xml`
    const run = await runStep(files, {run: script, reports: 'r.xml', confirm})
    expect(run.outputs, run.log).toMatchObject({verdict, total: '2', flaky: '1'})
    expect(run.trace()).toEqual(trace)
  })

  it("runs all of a script again that fails over a report which it makes of the runner's output", async () => {
    const run = await runStep(files, {
      run: `${note('up')}; out=$(node --test --test-reporter=junit a.test.js); echo "$out" > r.xml; ! grep -q '<failure' r.xml`,
      reports: 'r.xml'
    })
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '2', flaky: '1'})
    expect(run.trace()).toEqual(['up', 'steady', 'shaky', 'shaky', 'up', 'steady', 'shaky'])
  })

  it('does not let a quarantined failure explain a closing check that fails', async () => {
    const run = await runStep(
      {'a.test.js': nodeSuite({steady: 'pass', broken: 'fail'})},
      {run: `${JUNIT} a.test.js; exit 1`, reports: 'r.xml', quarantine: 'broken', retries: 0}
    )
    expect([run.outputs.verdict, kinds(run)], run.log).toEqual(['fail', ['unexplained-exit']])
  })

  it('blocks a real failure without running the script again', async () => {
    const run = await runStep(files, {run: `${note('up')}; ${JUNIT} other.js || true`, reports: 'r.xml', retries: 1})
    expect([run.outputs.failed, kinds(run), run.trace()], run.log).toEqual(['1', [], ['up', 'other', 'other']])
  })
})

describe('where nothing is caught', () => {
  it('goes by the exit code, and names the fresh reports', async () => {
    const run = await runStep({'old.xml': '<testsuite/>'}, {run: "mkdir out; echo '<testsuite/>' > out/new.xml"})
    expect(run.result, run.log).toMatchObject({verdict: 'pass', completeness: 'assumed', invocations: []})
    expect(run.warnings).toEqual([expect.stringMatching(/\$FLAKEGATE_EXEC.*wrote JUnit to out\/new\.xml\.$/)])
  })

  it('keeps the evidence of a failure, also with intercept off', async () => {
    const run = await runStep(
      {'a.test.js': nodeSuite({a: 'flake'})},
      {run: '$FLAKEGATE_EXEC node --test a.test.js; true', intercept: false, capture: note('capture')}
    )
    expect([run.code, kinds(run), run.trace()], run.log).toEqual([1, ['unexplained-exit'], ['a', 'capture']])
    expect(readFileSync(join(run.outputs['evidence-dir'], 'attempt-1/console.log'), 'utf8')).toContain('unlucky')
  })
})

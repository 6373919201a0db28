import {execFileSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {describe, expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {obeyed, toySuite} from '../support/toy-suite.ts'

async function gate(plan, inputs = {}, files = {}) {
  const suite = toySuite(plan, files)
  const run = await runAction(suite.workspace, {...suite.inputs, ...inputs})
  return {...run, suite, ran: suite.ran(), kinds: run.result?.problems.map(problem => problem.kind)}
}

const report = cases => `<testsuite name="s">${cases}</testsuite>`
const passing = report('<testcase classname="c" name="a"/>')

describe('a run', () => {
  it('passes a flake, retries only it, confirms, and sets every output', async () => {
    const run = await gate({steady: 'P', flaky: 'FP', off: 'S'})
    expect(run.code, run.log).toBe(0)
    expect(run.ran).toEqual({steady: 2, flaky: 3, off: 2})
    expect(run.outputs).toMatchObject({
      verdict: 'pass',
      total: '3',
      passed: '1',
      skipped: '1',
      flaky: '1',
      quarantined: '0',
      failed: '0'
    })
    expect(run.result.tests).toMatchObject([
      {
        id: 'toy::flaky',
        verdict: 'flaky',
        attempts: [
          {status: 'failed', seconds: 0.5, message: 'flaky went wrong'},
          {status: 'passed', seconds: 0.5, message: ''}
        ]
      }
    ])
    expect(run.result.tests[0].passedAlone).toBeFalsy()
    expect(run.summary).toMatch(/^## Passed: 1 test is flaky, and nothing else failed\.\n/)
    expect(run.log).toContain('Attempt 2: rerunning 1 failed test: flaky')
    expect(readFileSync(run.outputs['junit-file'], 'utf8')).toContain('<flakyFailure')
    expect(run.suite.read('report.xml')).toMatch(/steady/)
    expect(run.suite.read('report.xml')).not.toContain('flaky went wrong')
  })

  it('blocks a real failure, and annotates its line', async () => {
    const run = await gate({broken: 'F', flaky: 'FP'})
    expect(run.code).toBe(1)
    expect(run.ran).toEqual({broken: 3, flaky: 2})
    expect(run.outputs).toMatchObject({verdict: 'fail', failed: '1', flaky: '1'})
    expect(obeyed(run.stdout)).toContainEqual(
      expect.stringMatching(/^::error title=Failed%3A broken,file=toy\.js,line=7::/)
    )
  })

  it.each([
    ['skipped', 'FS'],
    ['absent', 'F-']
  ])('takes a test that is %s in the rerun for no pass, and stops trying', async (_, outcomes) => {
    const run = await gate({gone: outcomes})
    expect(run.outputs).toMatchObject({verdict: 'fail', failed: '1'})
    expect(run.ran).toEqual({gone: 2})
    expect(run.summary).toContain('The rerun did not run it')
  })

  it('never reruns with retries: 0', async () => {
    const run = await gate({flaky: 'FP'}, {retries: 0})
    expect([run.code, run.ran]).toEqual([1, {flaky: 1}])
  })

  it.each(['2', '50%'])('blocks at once past max-failures: %s', async limit => {
    const run = await gate({a: 'FP', b: 'FP', c: 'FP', d: 'P'}, {'max-failures': limit})
    expect(run.kinds).toEqual(['too-many-failures'])
    expect(run.ran).toEqual({a: 1, b: 1, c: 1, d: 1})
  })

  it('does not count quarantined failures towards max-failures, or rerun them', async () => {
    const run = await gate(
      {a: 'F', b: 'F', c: 'FP'},
      {'max-failures': 1, confirm: 'never', quarantine: 'a\n\nb\n', run: 'node toy.cjs', rerun: 'node toy.cjs "$@"'}
    )
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', quarantined: '2', flaky: '1'})
    expect(run.ran).toEqual({a: 1, b: 1, c: 2})
  })

  it('classifies but blocks with on-flaky: fail', async () => {
    const run = await gate({flaky: 'FP'}, {'on-flaky': 'fail'})
    expect([run.code, run.outputs.flaky, run.outputs.failed]).toEqual([1, '1', '0'])
    expect(run.summary).toMatch(/^## Blocked: 1 test is flaky, which on-flaky does not allow\./)
  })

  it('reports the verdict without failing the step when enforce is false', async () => {
    const run = await gate({broken: 'F'}, {enforce: 'False', retries: 0})
    expect([run.code, run.outputs.verdict]).toEqual([0, 'fail'])
    expect(obeyed(run.stdout).filter(line => line.startsWith('::error'))).toEqual([])
  })

  it('blocks a run without tests, unless allow-empty', async () => {
    expect((await gate({off: 'S'})).kinds).toEqual(['no-tests'])
    expect((await gate({}, {'allow-empty': 'True'})).code).toBe(0)
    expect((await gate({}, {'allow-empty': true, run: 'true'})).kinds).toEqual(['no-report'])
  })

  it.each([
    ['group', {a: 2, b: 2}],
    ['all', {a: 2, b: 2}],
    ['test', {a: 2, b: 1}]
  ])('reruns by rerun-scope: %s', async (scope, ran) => {
    expect((await gate({a: 'FP', b: 'P'}, {'rerun-scope': scope, confirm: 'never'})).ran).toEqual(ran)
  })
})

describe('exit codes and fresh reports', () => {
  it.each([
    ['a failing command after green tests', {a: 'P'}, 'node toy.cjs && false', ['unexplained-exit']],
    ['a kill after a failure', {a: 'FP'}, 'node toy.cjs || kill -9 $$', ['unexplained-exit']],
    ['a missing program after a failure', {a: 'FP'}, 'node toy.cjs || no-such-program', ['unexplained-exit']],
    ['a rerun that passes but exits with 3', {a: 'FP'}, 'node toy.cjs "$@" || exit 1; exit 3', ['unexplained-exit']],
    ['a rerun that writes no report', {a: 'FP'}, 'test $FLAKEGATE_ATTEMPT = 2 || node toy.cjs', ['no-report']]
  ])('blocks %s', async (_, plan, script, kinds) => {
    const run = await gate(plan, {run: script})
    expect([run.code, run.kinds], run.log).toEqual([1, kinds])
  })

  it('checks a zero exit against the reports', async () => {
    const run = await gate({a: 'F'}, {run: 'node toy.cjs || true'})
    expect(run.outputs).toMatchObject({verdict: 'fail', failed: '1'})
  })

  it('blocks on a stale report, alone or beside a fresh one', async () => {
    const alone = await gate({}, {run: 'true'}, {'report.xml': passing})
    expect(alone.result.problems).toMatchObject([{kind: 'no-report', message: expect.stringContaining('stale')}])
    const beside = await gate({a: 'P'}, {reports: '*.xml'}, {'old.xml': passing})
    expect(beside.result.problems[0].message).toContain('old.xml')
  })

  it('leaves XML that is no report where it is', async () => {
    const run = await gate({a: 'FP'}, {reports: '*.xml', 'before-rerun': 'test -f pom.xml'}, {'pom.xml': '<project/>'})
    expect([run.code, run.suite.read('pom.xml')], run.log).toEqual([0, '<project/>'])
  })

  it.each([
    ['setUpClass', ['incomplete-run']],
    ['tearDownClass', []]
  ])("does not let quarantine excuse the tests behind an unknown runner's %s", async (hook, kinds) => {
    const cases = `<testcase classname="c" name="a"/><testcase classname="d" name="${hook}"><error/></testcase>`
    const {result} = await runAction(folder({'report.xml': report(cases)}), {reports: 'report.xml', quarantine: hook})
    expect([result.counts.quarantined, result.problems.map(({kind}) => kind)]).toEqual([1, kinds])
  })

  it('does not take a passing twin for a retry', async () => {
    const twins = report('<testcase classname="c" name="a"><failure/></testcase><testcase classname="c" name="a"/>')
    const workspace = folder({'report.xml': twins, 'one.txt': passing})
    const run = await runAction(workspace, {reports: 'report.xml', rerun: 'cp one.txt report.xml'})
    expect(run.outputs).toMatchObject({verdict: 'fail', total: '2', failed: '1', flaky: '0'})
  })
})

describe('what follows the tests in a script', () => {
  const script = 'node toy.cjs "$@"\ntouch reached\ntest ! -f dirty'

  it.each([
    ['a flake', {a: 'FP', b: 'P'}, {}],
    ['a quarantined failure', {a: 'F', b: 'P'}, {quarantine: 'a'}]
  ])('runs behind %s, and can block', async (_, plan, inputs) => {
    const clean = await gate(plan, {...inputs, run: script})
    expect([clean.code, clean.suite.has('reached')]).toEqual([0, true])
    expect((await gate(plan, {...inputs, run: script}, {dirty: ''})).kinds).toEqual(['unexplained-exit'])
  })

  it('is verified by rerunning the whole of `run`', async () => {
    const run = await gate({a: 'FPP', b: 'PFP'}, {run: 'node toy.cjs && touch reached'})
    expect([run.code, run.result.completeness, run.suite.has('reached')]).toEqual([0, 'verified', true])
    expect(run.summary).toMatch(/To rerun only what failed, put .*FLAKEGATE_EXEC.* before the runner/)
  })

  it('is reached by the confirmation with a separate rerun, and is an assumption without one', async () => {
    const inputs = {run: 'node toy.cjs && touch reached', rerun: 'node toy.cjs "$@"'}
    const confirmed = await gate({a: 'FP'}, inputs)
    expect([confirmed.code, confirmed.suite.has('reached')]).toEqual([0, true])
    const run = await gate({a: 'FP'}, {...inputs, confirm: 'never'})
    expect([run.code, run.result.completeness]).toEqual([0, 'assumed'])
    expect(run.summary).toContain('whatever follows the failing command')
  })
})

describe('after an earlier step', () => {
  function after(plan, inputs) {
    const suite = toySuite(plan)
    execFileSync('bash', ['-c', 'node toy.cjs || true'], {cwd: suite.workspace})
    return runAction(suite.workspace, {reports: 'report.xml', ...inputs}).then(run => ({...run, suite}))
  }

  it('reruns through the script, which gets the attempt and the tests', async () => {
    const rerun = 'cp "$FLAKEGATE_TESTS" "tests-$FLAKEGATE_ATTEMPT.json"; node toy.cjs "$@"'
    const run = await after({a: 'FP', b: 'P'}, {'test-outcome': 'failure', rerun})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(JSON.parse(run.suite.read('tests-2.json'))).toEqual([
      {id: 'toy::a', suite: 'toy', classname: 'toy', name: 'a', file: 'toy.js'}
    ])
  })

  it.each([
    ['success', 'pass', 'verified'],
    ['', 'pass', 'assumed'],
    ['failure', 'fail', 'verified'],
    ['cancelled', 'fail', 'verified'],
    ['skipped', 'fail', 'verified']
  ])('with green reports and the outcome "%s" gives %s, %s', async (outcome, verdict, completeness) => {
    expect((await after({a: 'P'}, {'test-outcome': outcome})).result).toMatchObject({verdict, completeness})
  })
})

describe('between attempts', () => {
  it('captures evidence, then runs before-rerun, then reruns', async () => {
    const run = await gate(
      {a: 'FFP'},
      {
        run: 'echo "run $FLAKEGATE_ATTEMPT" >> order; node toy.cjs "$@"',
        capture: 'echo "capture $FLAKEGATE_ATTEMPT" >> order',
        'before-rerun': 'echo "before $FLAKEGATE_ATTEMPT" >> order'
      }
    )
    expect(run.suite.read('order').trim().split('\n')).toEqual([
      'run 1',
      'capture 1',
      'before 2',
      'run 2',
      'capture 2',
      'before 3',
      'run 3',
      'before 4',
      'run 4'
    ])
  })

  it('blocks when before-rerun fails, and only warns when capture does', async () => {
    const blocked = await gate({a: 'FP'}, {'before-rerun': 'exit 4'})
    expect([blocked.kinds, blocked.ran]).toEqual([['before-rerun-failed'], {a: 1}])
    const warned = await gate({a: 'FP'}, {capture: 'exit 4'})
    expect([warned.code, warned.warnings.length]).toEqual([0, 1])
  })
})

describe('wrong inputs', () => {
  it('are all named before any test runs, with no stack trace', async () => {
    const run = await gate({a: 'P'}, {retries: 'two', 'on-flaky': 'maybe'})
    expect([run.code, run.ran, run.outputs.verdict]).toEqual([1, {}, 'fail'])
    expect(run.log).toContain('retries: "two" is not allowed. Give a whole number from 0 to 100.')
    expect(run.log).toContain('on-flaky: "maybe" is not allowed. Give one of pass, known, existing, fail.')
    expect(run.log).not.toMatch(/\n\s+at /)
  })

  it('include a command that no report can be had from', async () => {
    const run = await gate({a: 'P'}, {reports: ''})
    expect([run.code, run.ran]).toEqual([1, {}])
    expect(run.log).toContain('reports is missing')
  })
})

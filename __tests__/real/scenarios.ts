// The one table of scenarios that every runner must pass, against the real program.
import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'

/** Runs the action on `{workspace, inputs, env}`. `ran` counts the lines that tests appended to `$RUN_LOG`. */
export async function gate({workspace, inputs, env, wrapper}) {
  const log = join(folder(), 'ran.log')
  const run = await runAction(workspace, inputs, {env: {...env, RUN_LOG: log}, wrapper})
  const ran = {}
  for (const key of existsSync(log) ? readFileSync(log, 'utf8').split('\n').filter(Boolean) : []) {
    ran[key] = (ran[key] ?? 0) + 1
  }
  expect(run.result, run.log).toBeDefined()
  expect(run.code, run.log).toBe(run.result.verdict === 'pass' ? 0 : 1)
  return {...run, ran, kinds: run.result.problems.map(problem => problem.kind)}
}

const test = (key, does, name = key) => ({key, does, name})

/**
 * `project({tests, failFast, loadError})` builds a suite for one runner and gives `{workspace, inputs, env}`.
 * The tests run in the order given. Each appends its `key` and a newline to `$RUN_LOG`, then does one of:
 * `pass`; `fail`; `flake` (fail if its key was not in the log yet); `vanish` (fail, and in later runs not be there).
 * `oddName` is as strange as the runner allows, and `similarName` is what a careless selector for it would also match.
 */
export function scenarios({project, oddName, similarName}) {
  const gateWith = async (scenario, inputs) => {
    const suite = await project(scenario)
    return gate({...suite, inputs: {...suite.inputs, ...inputs}})
  }
  const withFlake = {tests: [test('steady', 'pass'), test('flaky', 'flake')]}

  it('passes a flake, retries nothing else, and confirms it once', async () => {
    const run = await gateWith(withFlake, {confirm: 'always'})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1', failed: '0'})
    expect(run.result.completeness, run.log).toBe('verified')
    expect(run.ran).toEqual({steady: 2, flaky: 3})
  })

  it('blocks a failure that passes its retry and comes back in the confirmation', async () => {
    const forget = '[ "$FLAKEGATE_ATTEMPT" = 2 ] || : > "$RUN_LOG"'
    const run = await gateWith(withFlake, {confirm: 'always', retries: 1, 'before-rerun': forget})
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '0', failed: '1'})
    expect(run.result.tests[0].notes[0]).toContain('passes alone and fails in the suite')
  })

  it('blocks a real failure after its retries', async () => {
    const run = await gate(await project({tests: [test('steady', 'pass'), test('broken', 'fail')]}))
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '0', failed: '1'})
    expect(run.kinds).toEqual([])
    expect(run.ran).toEqual({steady: 1, broken: 3})
  })

  it('reruns an odd name without its near namesake', async () => {
    const run = await gateWith(
      {tests: [test('twin', 'pass', similarName), test('odd', 'flake', oddName)]},
      {confirm: 'never'}
    )
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(run.ran).toEqual({twin: 1, odd: 2})
  })

  it('finds a broken test that fail-fast hid behind a flake, under a make that ignores errors', async () => {
    const suite = await project({tests: [test('flaky', 'flake'), test('hidden', 'fail')], failFast: true})
    const makefile = join(folder({Makefile: `check:\n\t-${suite.inputs.run.replaceAll('$', '$$$$')}\n`}), 'Makefile')
    const run = await gate({...suite, inputs: {...suite.inputs, run: `make -f ${makefile}`}})
    expect(run.result.invocations, run.log).toHaveLength(1)
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
    expect(run.result.tests.find(({verdict}) => verdict === 'failed').name).toMatch(/hidden/i)
  })

  it('finishes a fail-fast run behind a quarantined failure', async () => {
    const scenario = {tests: [test('broken', 'fail'), test('later', 'pass')], failFast: true}
    const run = await gateWith(scenario, {...quarantine('*roken*'), retries: 0})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', quarantined: '1', failed: '0'})
    expect(run.ran.later).toBe(1)
  })

  it('blocks on a load error beside a flake', async () => {
    const run = await gate(await project({tests: [test('flaky', 'flake')], loadError: true}))
    expect(run.outputs.verdict, run.log).toBe('fail')
    expect(run.kinds).toContain('build-error')
  })

  it('does not take a selector that misses for a pass', async () => {
    const run = await gate(await project({tests: [test('steady', 'pass'), test('gone', 'vanish')]}))
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '0', failed: '1'})
    expect(run.ran.gone).toBe(1)
  })
}

function quarantine(pattern) {
  return {'quarantine-file': join(folder({'list.json': JSON.stringify([{pattern}])}), 'list.json')}
}

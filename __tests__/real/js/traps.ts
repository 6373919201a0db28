// What every JavaScript runner must do, beyond the table that all runners share.
import {execSync} from 'node:child_process'
import {readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it, vi} from 'vitest'
import {startAction} from '../../support/bundle.ts'
import {folder, tool} from '../../support/folders.ts'
import {gateOf, jsWorkspace, ODD, RUNNERS, SIMILAR} from '../../support/js-suites.ts'

export const PAIR = `it('steady', step('steady')); it('flaky', step('flaky', 'flake'))`
export const LOWERS_COVERAGE = `it('steady', () => { one() }); it('flaky', () => { step('flaky', 'flake')(); two() })`
export const CONFIRMED = {confirm: 'auto', retries: 1}
export const read = (run, file) => readFileSync(join(run.workspace, file), 'utf8')
export const said = run => run.result.problems.map(problem => problem.message).join('\n')

export function expectFlake(run, ran, more = {}) {
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1', failed: '0', ...more})
  expect(run.ran, run.log).toEqual(ran)
}

export function expectProblem(run, kind, text) {
  expect(run.outputs.verdict, run.log).toBe('fail')
  expect(run.kinds, run.log).toEqual([kind])
  expect(said(run)).toMatch(text)
}

/** Whether a plug-in has written that this test began. A runner may tell it later than the test itself could signal. */
function hasBegun(temp, title) {
  const files = readdirSync(temp, {recursive: true}).filter(name => /launch-.*\.jsonl$/.test(name))
  const events = files.flatMap(name => readFileSync(join(temp, name), 'utf8').split('\n').slice(0, -1).map(JSON.parse))
  const {key} = events.find(({test}) => test?.titles.includes(title)) ?? {}
  return events.some(event => event.event === 'began' && event.key === key)
}

/**
 * `junit` makes the runner's command write junit.xml; `filter` selects tests whose name holds `chosen`.
 * `strict` has the files and flags for a reporter that fails the run. `patient` lifts a test's time limit.
 */
export function traps(runner, {junit, filter, strict, patient = '', hookIsTest = false, ...options}) {
  const gate = gateOf(runner, options)
  const {run: command} = RUNNERS[runner]

  it("keeps to the user's filter and report, spares a namesake, and says how to reproduce", async () => {
    const run = await gate(
      {
        'a.test.js': `it('chosen one', step('a1', 'flake')); it('chosen two', step('a2')); it('other', step('other'))`,
        'aa.test.js': `it('chosen one', step('b1')); it('chosen two', step('b2', 'flake'))`
      },
      {run: junit(`${command} ${filter}`), reports: 'junit.xml'}
    )
    expectFlake(run, {a1: 2, a2: 1, b1: 1, b2: 2}, {flaky: '2', passed: '2'})
    expect(read(run, 'junit.xml')).toMatch(/a1 went wrong/)
    expect(run.result.tests[0].file).toMatch(/^a+\.test\.js$/)

    const log = join(folder({log: 'a1\n'}), 'log')
    const {reproduce} = run.result.tests.find(test => test.file === 'a.test.js')
    execSync(reproduce, {
      cwd: run.workspace,
      env: {PATH: process.env.PATH, ...options.env, RUN_LOG: log},
      stdio: 'pipe'
    })
    expect(readFileSync(log, 'utf8').match(/^a\d|other/gm)).toEqual(['a1', 'a1'])
  })

  it('runs the tests behind a flaky hook', async () => {
    const run = await gate({
      'a.test.js': `describe('db', () => { beforeAll(step('hook', 'flake')); it('one', step('one')) })`,
      'b.test.js': `it('elsewhere', step('elsewhere'))`
    })
    expectFlake(run, {hook: 2, one: run.ran.one, elsewhere: 1})
    expect(run.ran.one).toBeGreaterThan(0)
    expect(run.result.tests[0].name).toMatch(hookIsTest ? /one/ : /db/)
  })

  it('blocks on a failing afterAll beside a flake', async () => {
    const run = await gate(
      {'a.test.js': `describe('db', () => { afterAll(step('hook', 'fail')); it('flaky', step('flaky', 'flake')) })`},
      {retries: 1}
    )
    expect(run.outputs, run.log).toMatchObject({verdict: 'fail', failed: '1'})
    expect(run.kinds).toEqual([])
  })

  it('selects through "$@" after an earlier step, from its JUnit alone', async () => {
    const tests = `it(${JSON.stringify(SIMILAR)}, step('twin')); it(${JSON.stringify(ODD)}, step('odd', 'flake'))`
    const first = runner === 'node' ? `it('twin', step('twin')); it('odd (1)', step('odd', 'flake'))` : undefined
    const run = await gate(
      {'a.test.js': first ?? `describe('suite', () => { ${tests} })`},
      {run: `true; ${junit(command)}`, reports: 'junit.xml', rerun: `${command} "$@"`}
    )
    expectFlake(run, {twin: 1, odd: 2}, {total: '2'})
  })

  it('selects through "$@" in `run`, and reaches the end of the script', async () => {
    const run = await gate({'a.test.js': PAIR}, {run: `${command} "$@"\necho end >> "$RUN_LOG"`, runner})
    expectFlake(run, {steady: 1, flaky: 2, end: 1})
    expect(run.result.completeness).toBe('assumed')
  })

  it('sees through npm test, and reruns the whole file for rerun-scope: group', async () => {
    const manifest = JSON.stringify({scripts: {test: command.replace('node_modules/.bin/', '')}})
    const files = {'package.json': manifest, 'a.test.js': PAIR, 'b.test.js': `it('elsewhere', step('elsewhere'))`}
    expectFlake(await gate(files, {run: 'npm test', 'rerun-scope': 'group'}), {steady: 2, flaky: 2, elsewhere: 1})
  })

  it("confirms without a quarantined test, within the user's filter, and leaves that run's report", async () => {
    const tests = `it('chosen one', step('flaky', 'flake')); it('chosen two', step('steady'))
      it('chosen broken', step('broken', 'fail')); it('other', step('other'))`
    const run = await gate(
      {'a.test.js': tests},
      {run: junit(`${command} ${filter}`), confirm: 'auto', quarantine: 'chosen broken', retries: 1}
    )
    expectFlake(run, {flaky: 3, steady: 2, broken: run.ran.broken}, {quarantined: '1'})
    expect(run.ran.broken).toBeLessThan(3)
    expect(run.result.completeness, run.log).toBe('verified')
    expect(read(run, 'junit.xml')).toMatch(/chosen two/)
    expect(read(run, 'junit.xml')).not.toMatch(/went wrong/)
  })

  it('confirms through "$@", without a quarantined test', async () => {
    const run = await gate(
      {'a.test.js': `${PAIR}; it('broken', step('broken', 'fail'))`},
      {run: `true; ${command} "$@"`, runner, quarantine: 'broken', ...CONFIRMED}
    )
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1', quarantined: '1'})
    expect(run.result.completeness, run.log).toBe('verified')
  })

  it('is not seen by a spy on the file system', async () => {
    const spies = `const disk = require('node:fs'), write = disk.writeFileSync; let calls = 0
      it('spies', () => { disk.writeFileSync = (...args) => { calls++; return write(...args) } })
      it('counts', () => { disk.writeFileSync = write; if (calls) throw new Error('a file was written') })`
    const run = await gate({'a.test.js': spies})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', total: '2', flaky: '0'})
  })

  it('names the test that is running when the run is cancelled', async () => {
    const waits = '() => new Promise(() => setInterval(() => {}, 1000))'
    const workspace = jsWorkspace(runner, {'a.test.js': `it('ends', () => {}); it('waits for ever', ${waits})`})
    const temp = folder()
    const action = await startAction(
      workspace,
      {run: `${command} ${patient}`},
      {env: {...options.env, RUNNER_TEMP: temp}}
    )
    await vi.waitFor(() => expect(hasBegun(temp, 'waits for ever')).toBe(true), {timeout: 300_000, interval: 200})
    action.child.kill('SIGINT')
    const {result, log} = await action.done
    expect(result.problems, log).toMatchObject([
      {kind: 'cancelled', running: [expect.stringContaining('waits for ever')]}
    ])
  })

  it("blocks when a reporter of the user's fails every run", async () => {
    const run = await gate({'a.test.js': PAIR, ...strict.files}, {flags: strict.flags, ...CONFIRMED})
    expectProblem(run, 'unexplained-exit', /never passed as a whole/)
  })

  if (runner === 'node') return
  it('blocks on a committed .only, though its test is only flaky', async () => {
    const files = {'a.test.js': `\nit.only('flaky', step('flaky', 'flake'))\nit('left out', step('left', 'fail'))`}
    expectProblem(await gate(files, {env: {CI: ''}}), 'incomplete-run', /a\.test\.js has a focused test/)
  })
}

/** An older version must finish, retry and confirm as the newest does. `set` is a folder of .tools/js-oldest. */
export function worksOnOlder(runner, set = 'oldest') {
  it(`works on the version in ${set}/`, async () => {
    const gate = gateOf(runner, {modules: tool('js-oldest', set, 'node_modules')})
    const files = {
      'a.test.js': `describe('cart', () => { it('flaky', step('flaky', 'flake')); it('steady', step('steady')) })`
    }
    const run = await gate(files, {flags: RUNNERS[runner].bail, ...CONFIRMED})
    expectFlake(run, {flaky: 3, steady: 2})
    expect(run.result.completeness).toBe('verified')
    expect(run.result.tests[0].id).toMatch(/cart.+flaky/)
    expect(run.log).not.toContain('::warning')
  })
}

import {join} from 'node:path'
import {expect, it} from 'vitest'
import {folder} from '../../support/folders.ts'
import {gateOf, tableOf} from '../../support/js-suites.ts'
import {scenarios} from '../scenarios.ts'
import {CONFIRMED, expectFlake, expectProblem, PAIR, read, traps, worksOnOlder} from './traps.ts'

const gate = gateOf('mocha')
const MOCHA_11 = 'node node_modules/mocha11/bin/mocha.js *.test.js'
// mocha-junit-reporter requires `mocha`, and crashes on version 12.
const JUNIT_REPORTER = {
  'junit.cjs': `const from = {paths: [require.resolve('mocha-junit-reporter')]}
    require.cache[require.resolve('mocha', from)] = {exports: require('mocha11'), loaded: true}
    module.exports = require('mocha-junit-reporter')`
}

const strict = {
  files: {
    'strict.cjs': `module.exports = function (runner) { runner.on('end', () => process.on('exit', () => process.exit(1))) }`
  },
  flags: '-R ./strict.cjs'
}

scenarios(tableOf('mocha'))
traps('mocha', {
  junit: command => `${command} -R xunit -O output=junit.xml`,
  filter: '--fgrep chosen',
  strict,
  patient: '--timeout 0'
})
worksOnOlder('mocha')

const hooked = {
  'a.test.js': `describe('db', () => { beforeEach(step('hook', 'flake')); it('one', step('one')); it('two', step('two', 'fail')) })`,
  'b.test.js': `it('elsewhere', step('elsewhere'))`
}

it.each([
  ['in parallel mode', {flags: '--parallel --jobs 2'}],
  [
    'from mocha-junit-reporter alone',
    {
      run: `true; ${MOCHA_11} -R ./junit.cjs`,
      reports: 'test-results.xml',
      rerun: 'node_modules/.bin/mocha "$@" *.test.js'
    }
  ]
])('finds a broken test behind a flaky hook %s', async (_, inputs) => {
  const run = await gate({...hooked, ...JUNIT_REPORTER}, inputs)
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1', passed: '2'})
  expect(run.ran).toMatchObject({one: 1, elsewhere: 1})
  expect(run.kinds).toEqual([])
})

it('blocks when a quarantined hook keeps tests from running', async () => {
  const files = {'a.test.js': `describe('db', () => { beforeAll(step('hook', 'fail')); it('one', step('one')) })`}
  const run = await gate(files, {quarantine: 'db "before all" hook for "one"', retries: 0})
  expectProblem(run, 'incomplete-run', /"db one".* never ran, because a hook failed/)
})

it('does not pass a failing hook by leaving out the quarantined test that it belongs to', async () => {
  const db = `describe('db', () => { afterAll(step('hook', 'fail')); it('broken', step('broken', 'fail')) })`
  const run = await gate({'a.test.js': `${db}; it('steady', step('steady'))`}, {quarantine: 'db broken', retries: 1})
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', failed: '1', flaky: '0'})
})

it('fails the test that exits with 0, and runs those after it', async () => {
  const run = await gate({'a.test.js': `it('exits', () => process.exit(0)); it('later', step('later'))`}, {retries: 0})
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', failed: '1', passed: '1'})
  expect(run.result.tests[0].attempts[0].message).toMatch(/process exited/)
})

it.each(['', '--parallel --jobs 2'])('counts --retries as a flake %s', async flags => {
  const run = await gate({'a.test.js': `${PAIR}; it('pending')`}, {flags: `--retries 1 ${flags}`})
  expectFlake(run, {steady: 1, flaky: 2}, {total: '3', skipped: '1'})
})

it.each([124, 127, 137])('takes exit code %i for its count of quarantined failures', async count => {
  const files = {'a.test.js': `for (let n = 0; n < ${count}; n++) it('broken ' + n, () => { throw new Error('no') })`}
  const list = join(folder({'list.json': JSON.stringify([{pattern: 'broken *'}])}), 'list.json')
  const run = await gate(files, {'quarantine-file': list, retries: 0})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', quarantined: `${count}`})
})

it('blocks on exit code 124 beside fewer failures', async () => {
  const files = {
    'a.test.js': `it('broken', step('broken', 'fail')); after(() => process.on('exit', () => process.reallyExit(124)))`
  }
  const run = await gate(files, {quarantine: 'broken', retries: 0})
  expect([run.outputs.verdict, run.kinds], run.log).toEqual(['fail', ['unexplained-exit']])
})

it('takes a dry run for no run', async () => {
  expectProblem(await gate({'a.test.js': PAIR}, {flags: '--dry-run'}), 'no-tests', /--dry-run/)
})

it('reruns on Mocha 11, with files and reporter from .mocharc', async () => {
  const rc = JSON.stringify({spec: '*.test.js', bail: true, reporter: 'json', 'reporter-option': 'output=out.json'})
  const run = await gate({'a.test.js': `${PAIR}; it('later', step('later'))`, '.mocharc.json': rc}, {run: MOCHA_11})
  expectFlake(run, {steady: 1, flaky: 2, later: 1})
  expect(JSON.parse(read(run, 'out.json')).stats).toMatchObject({passes: 1, failures: 1})
})

it('gives the install line for a missing reporter', async () => {
  const run = await gate({'a.test.js': PAIR}, {flags: '-R absent-junit'})
  expectProblem(run, 'build-error', 'npm install --save-dev absent-junit')
})

it('retries a root hook from a file without tests', async () => {
  const run = await gate({'0.test.js': `beforeAll(step('hook', 'flake'))`, 'a.test.js': `it('one', step('one'))`})
  expectFlake(run, {hook: 2, one: 1})
})

it("does not take another runner's failure for a copy of its own", async () => {
  const other = '<testsuite name="api"><testcase classname="api" name="flaky too"><failure/></testcase></testsuite>'
  const script = `echo '${other}' > other.xml; node_modules/.bin/mocha "$@" a.test.js`
  const run = await gate({'a.test.js': PAIR}, {run: script, runner: 'mocha', reports: 'other.xml', retries: 1})
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
})

it('blocks on a global teardown that another test always fails, beside a flake', async () => {
  const files = {
    'a.test.js': `${PAIR}; it('leaks', () => { globalThis.leaked = true })`,
    'hooks.cjs': `exports.mochaGlobalTeardown = () => { if (globalThis.leaked) throw new Error('still open') }`
  }
  const run = await gate(files, {flags: '--require ./hooks.cjs', ...CONFIRMED})
  expectProblem(run, 'unexplained-exit', /never passed as a whole/)
})

it('confirms in parallel mode, without a quarantined test', async () => {
  const files = {
    'a.test.js': `${PAIR}; it('where', () => step(process.env.MOCHA_WORKER_ID ? 'worker' : 'main')())`,
    'b.test.js': `describe('db', () => { it('broken', step('broken', 'fail')); it('other', step('other')) })`
  }
  const run = await gate(files, {flags: '--parallel --jobs 2', quarantine: 'db broken', ...CONFIRMED})
  expect(run.ran, run.log).toMatchObject({flaky: 3, worker: 2, other: 2})
  expect(run.result.completeness, run.log).toBe('verified')
})

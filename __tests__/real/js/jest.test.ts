import {expect, it} from 'vitest'
import {gateOf, tableOf} from '../../support/js-suites.ts'
import {scenarios} from '../scenarios.ts'
import {CONFIRMED, expectFlake, expectProblem, LOWERS_COVERAGE, PAIR, read, traps, worksOnOlder} from './traps.ts'

const gate = gateOf('jest')
const junit = command => `${command} --reporters=default --reporters=jest-junit`
const config = settings => ({'jest.config.json': JSON.stringify(settings)})
const covered = {
  'lib.js': 'exports.one = () => 1\nexports.two = () => 2\n',
  'a.test.js': `const {one, two} = require('./lib.js')
    it('steady', () => { one(); if (process.env.BOTH) two() }); it('flaky', step('flaky', 'flake'))`,
  ...config({
    collectCoverageFrom: ['lib.js'],
    coverageReporters: ['json-summary'],
    coverageThreshold: {global: {functions: 100}}
  })
}

scenarios(tableOf('jest'))
const strict = {
  files: {
    'strict.js': `module.exports = class { getLastError() { return new Error('too slow') } }`,
    ...config({reporters: ['default', './strict.js']})
  }
}
traps('jest', {junit, filter: '-t chosen', strict, patient: '--testTimeout=600000', hookIsTest: true})
worksOnOlder('jest')

it('blocks on a missed coverage threshold beside a flake', async () => {
  expectProblem(await gate(covered, {flags: '--coverage'}), 'unexplained-exit', /functions/)
})

it('lets a whole run decide a threshold that a flake made it miss', async () => {
  const tests = `const {one, two} = require('./lib.js'); ${LOWERS_COVERAGE}`
  expectFlake(await gate({...covered, 'a.test.js': tests}, {flags: '--coverage', ...CONFIRMED}), {flaky: 3})
  expectProblem(await gate(covered, {flags: '--coverage', ...CONFIRMED}), 'unexplained-exit', /functions/)
})

it("leaves the confirmation's coverage data and --json", async () => {
  const run = await gate(covered, {flags: '--coverage --json --outputFile out.json', env: {BOTH: '1'}, ...CONFIRMED})
  expectFlake(run, {flaky: 3})
  expect(JSON.parse(read(run, 'coverage/coverage-summary.json')).total.functions.pct).toBe(100)
  expect(JSON.parse(read(run, 'out.json'))).toMatchObject({numPassedTests: 2, numFailedTests: 0})
})

it("wins over a script's own --bail, -t and --coverage", async () => {
  const files = {...covered, 'b.test.js': `it('later', step('later'))`}
  const run = await gate(files, {flags: `"$@" --bail -t '.' --coverage`, runner: 'jest', env: {BOTH: '1'}})
  expectFlake(run, {flaky: 2, later: 1})
  expect(JSON.parse(read(run, 'coverage/coverage-summary.json')).total.functions.pct).toBe(100)
})

it("takes the names of the user's templates, and keeps the seed", async () => {
  const reporters = ['default', ['jest-junit', {classNameTemplate: '{filepath}', titleTemplate: '{title}'}]]
  const files = {'a.test.js': `describe('cart', () => { ${PAIR}; it.todo('later') })`, ...config({reporters})}
  const run = await gate(files, {flags: '--randomize', reports: 'junit.xml'})
  expectFlake(run, {steady: 1, flaky: 2}, {total: '3', skipped: '1'})
  expect(run.result.tests[0].id).toBe('a.test.js::flaky')
  const seeds = [...run.log.matchAll(/Seed:\S* +(-?\d+)/g)].map(([, seed]) => seed)
  expect(seeds).toEqual([seeds[0], seeds[0]])
})

it("keeps the user's results processor out of a retry", async () => {
  const processor = `module.exports = results => { require('./steps.cjs').step('processed')(); return results }`
  const files = {'a.test.js': PAIR, 'processor.js': processor, ...config({testResultsProcessor: './processor.js'})}
  expectFlake(await gate(files), {steady: 1, flaky: 2, processed: 1})
})

it('counts jest.retryTimes as a flake', async () => {
  expectFlake(await gate({'a.test.js': `jest.retryTimes(1); ${PAIR}`}), {steady: 1, flaky: 2})
})

const earlier = flags => ({
  run: junit(`true; node_modules/.bin/jest -i ${flags}`),
  reports: 'junit.xml',
  rerun: 'node_modules/.bin/jest -i "$@"'
})

it('finds the load error that jest-junit leaves out', async () => {
  expectProblem(await gate({'a.test.js': PAIR, 'b.test.js': 'not JavaScript ('}, earlier('')), 'build-error', /b\.test/)
})

it('does not overlook a namesake in a file that --bail never reached', async () => {
  const run = await gate({'a.test.js': PAIR, 'b.test.js': `it('steady', step('hidden', 'fail'))`}, earlier('--bail'))
  expect(run.outputs.verdict, run.log).toBe('fail')
  expect(run.log).toMatch(/b\.test\.js never ran|hidden went wrong/)
})

it('blocks when a test exits with 0', async () => {
  const run = await gate({'a.test.js': `it('exits', () => process.exit(0))`})
  expectProblem(run, 'no-report', /left no report/)
})

it('gives the install line for a missing reporter', async () => {
  const run = await gate({'a.test.js': PAIR}, {flags: '--reporters=@absent/junit'})
  expectProblem(run, 'build-error', 'npm install --save-dev @absent/junit')
  expect(run.ran).toEqual({})
})

const twice = {'a.test.js': `it('broken', step('broken', 'fail'))`, 'b.test.js': PAIR}

it('keeps the results of each Jest that a script starts', async () => {
  const run = 'for f in a b; do node_modules/.bin/jest -i "$@" $f.test || code=1; done; exit ${code:-0}'
  const {outputs, log} = await gate(twice, {run, runner: 'jest', retries: 0})
  expect(outputs, log).toMatchObject({verdict: 'fail', failed: '2', passed: '1'})
})

it('blocks when a flake kept a script from starting Jest again', async () => {
  const run = 'for f in b a; do node_modules/.bin/jest -i "$@" $f.test; done'
  expectProblem(await gate(twice, {run, runner: 'jest'}), 'incomplete-run', /more than once/)
})

it('blocks on a log after the tests are done, beside a flake', async () => {
  const late = `it('forgets to await', () => { require('node:timers').setTimeout(() => console.log('late'), 400) })`
  const run = await gate({'a.test.js': PAIR, 'late.test.js': late}, CONFIRMED)
  expectProblem(run, 'unexplained-exit', /never passed as a whole/)
})

it("confirms in the first run's order, though Jest would start with the file that failed", async () => {
  const files = {
    'a.test.js': `it('pollutes', () => fs.writeFileSync('dirt', '')); const fs = require('node:fs') // ${'larger '.repeat(50)}`,
    'b.test.js': `it('victim', () => { expect(require('node:fs').existsSync('dirt')).toBe(false) })`
  }
  const run = await gate(files, {...CONFIRMED, 'before-rerun': 'rm -f dirt'})
  expect(run.result.tests, run.log).toMatchObject([{name: ' victim', verdict: 'failed'}])
})

it('prints the coverage table, and nothing of its own', async () => {
  const run = await gate({'a.test.js': `it('one', () => {})`}, {flags: '--coverage'})
  expect(run.log).toContain('All files')
  expect(run.log).not.toContain('Test results written')
})

import {delimiter, join} from 'node:path'
import {expect, it} from 'vitest'
import {runAction} from '../../support/bundle.ts'
import {folder, tool} from '../../support/folders.ts'
import {gateOf, jsWorkspace, tableOf} from '../../support/js-suites.ts'
import {slowClock} from '../../support/slow-clock.ts'
import {scenarios} from '../scenarios.ts'
import {CONFIRMED, expectFlake, expectProblem, LOWERS_COVERAGE, PAIR, read, traps, worksOnOlder} from './traps.ts'

const gate = gateOf('vitest')
const junit = command => `${command} --reporter=junit --outputFile=junit.xml`
const config = test => ({'vitest.config.mjs': `export default {test: ${JSON.stringify(test)}}`})
const covered = {
  'lib.js': 'export const one = () => 1\nexport const two = () => 2\n',
  'a.test.js': `import {one, two} from './lib.js'
    it('steady', () => one()); it('flaky', step('flaky', 'flake')); if (process.env.BOTH) it('later', () => two())`,
  ...config({coverage: {include: ['lib.js'], reporter: ['json-summary'], thresholds: {functions: 100}}})
}

scenarios(tableOf('vitest'))
const strict = {
  files: {
    'strict.mjs': 'export default class { onTestRunEnd() { process.exitCode = 1 } }',
    ...config({reporters: ['default', './strict.mjs']})
  }
}
traps('vitest', {junit, filter: '-t chosen', strict, patient: '--testTimeout=0'})
worksOnOlder('vitest')
worksOnOlder('vitest', 'vitest3')

it.each([
  ['js-oldest', 'vitest3'],
  ['js-runners', '.']
])('loads its plug-in though every dependency is inlined, in %s', async (...set) => {
  const files = {'a.test.js': PAIR, ...config({server: {deps: {inline: true}}})}
  expectFlake(await gateOf('vitest', {modules: tool(...set, 'node_modules')})(files), {steady: 1, flaky: 2})
})

it('loads its plug-ins where Node imports the tests itself', async () => {
  const files = {
    'package.json': '{"type": "module"}',
    'a.test.js': PAIR,
    ...config({experimental: {viteModuleRunner: false}})
  }
  const env = {PATH: `${tool('node24', 'env', 'bin')}${delimiter}${process.env.PATH}`}
  expectFlake(await gate(files, {env}), {steady: 1, flaky: 2})
})

it('finds a missed coverage threshold, which Vitest does not check after a failure', async () => {
  expectProblem(await gate(covered, {flags: '--coverage'}), 'unexplained-exit', /functions \(50%\)/)
})

it('lets a whole run decide a threshold that a flake made it miss', async () => {
  const tests = `import {one, two} from './lib.js'; ${LOWERS_COVERAGE}`
  const run = await gate({...covered, 'a.test.js': tests}, {flags: '--coverage', ...CONFIRMED})
  expectFlake(run, {flaky: 3})
  expect(JSON.parse(read(run, 'coverage/coverage-summary.json')).total.functions.pct).toBe(100)
})

it.each([
  ['a flake', 'flake', {}, {flaky: '1'}],
  ['a quarantined failure', 'fail', {quarantine: 'pays'}, {quarantined: '1'}]
])("lets a slow script merge its shards' blobs after %s", async (_, does, inputs, counts) => {
  const workspace = jsWorkspace('vitest', {
    'a.test.js': `it('pays', step('pays', '${does}')); it('adds', () => {})`,
    'b.test.js': `it('lists', () => {})`,
    'setup.mjs': `import fs from 'node:fs'; export default () => fs.appendFileSync(process.env.SLOW, '.')`,
    ...config({globalSetup: './setup.mjs'})
  })
  const run = ['--shard=1/2 --reporter=blob', '--shard=2/2 --reporter=blob', '--merge-reports']
    .map(flags => `node_modules/.bin/vitest run ${flags}`)
    .join('\n')
  const {outputs, log} = await runAction(
    workspace,
    {run, retries: 1, ...inputs},
    slowClock({RUN_LOG: join(folder(), 'log')})
  )
  expect(outputs, log).toMatchObject({verdict: 'pass', total: '3', ...counts})
})

it('leaves the coverage data alone, even behind a script that asks for it', async () => {
  const run = await gate(covered, {flags: '"$@" --coverage --bail=1', runner: 'vitest', env: {BOTH: '1'}})
  expectFlake(run, {flaky: 2})
  expect(JSON.parse(read(run, 'coverage/coverage-summary.json')).total.functions.pct).toBe(100)
})

it('blocks on an unhandled error beside a flake', async () => {
  const late = `it('leaks', async () => { Promise.reject(new Error('stray')); await new Promise(setImmediate) })`
  expectProblem(await gate({'a.test.js': `${late}; ${PAIR}`}), 'unexplained-exit', /stray/)
})

it('keeps the reporters of the configuration, and the seed', async () => {
  const run = await gate({
    'a.test.js': `${PAIR}; it('skips itself', context => context.skip()); it.todo('later')`,
    ...config({reporters: ['default', ['json', {outputFile: 'out.json'}]], sequence: {shuffle: true}})
  })
  expectFlake(run, {steady: 1, flaky: 2}, {skipped: '2'})
  expect(JSON.parse(read(run, 'out.json'))).toMatchObject({numPassedTests: 1, numFailedTests: 1})
  const seeds = [...run.log.matchAll(/Running tests with seed "(\d+)"/g)].map(([, seed]) => seed)
  expect(seeds).toEqual([seeds[0], seeds[0]])
})

it("counts Vitest's own retry as a flake", async () => {
  const run = await gate({'a.test.js': PAIR}, {flags: '--retry=1'})
  expectFlake(run, {steady: 1, flaky: 2})
  expect(run.result.tests[0].attempts[0].message).toMatch(/flaky went wrong/)
})

const bailing = {
  'a.test.js': `it('flaky', step('flaky', 'flake')); it('next', step('next')); it.skip('never', step('never')) // first, as the larger`,
  'b.test.js': `it('later', step('later', 'fail'))`
}

it('finishes the files that --bail never reached', async () => {
  const run = await gate(bailing, {flags: '--bail=1 --no-file-parallelism', retries: 0})
  expect(run.ran, run.log).toEqual({flaky: 1, next: 1, later: 1})
  expect(run.outputs).toMatchObject({passed: '1', failed: '2', skipped: '1'})
})

it('does not believe the passes that JUnit shows after --bail', async () => {
  const first = junit('true; node_modules/.bin/vitest run --bail=1 --no-file-parallelism')
  const run = await gate(bailing, {
    run: first,
    reports: 'junit.xml',
    rerun: 'node_modules/.bin/vitest "$@"',
    retries: 0
  })
  expect(run.ran, run.log).toEqual({flaky: 1, next: 1, later: 1})
  expect(run.outputs).toMatchObject({passed: '1', failed: '2'})
  expect(run.kinds).toEqual([])
})

it('takes a test that stays skipped behind a flaky hook for one that wants to be, from JUnit alone', async () => {
  const tests = `beforeAll(step('hook', 'flake')); it('one', step('one')); it.skip('never', step('never'))`
  const run = await gate(
    {'a.test.js': `describe('db', () => { ${tests} })`},
    {run: junit('true; node_modules/.bin/vitest run'), reports: 'junit.xml', rerun: 'node_modules/.bin/vitest "$@"'}
  )
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1', skipped: '1'})
})

it('stays within its shard', async () => {
  const files = Object.fromEntries(['a', 'b', 'c'].map(key => [`${key}.test.js`, `it('x', step('${key}', 'flake'))`]))
  const run = await gate(files, {flags: '--shard=3/3'})
  expectFlake(run, {[Object.keys(run.ran)[0]]: 2})
})

it('gives the install line for a missing reporter', async () => {
  const run = await gate({'a.test.js': PAIR, ...config({reporters: ['absent-reporter']})})
  expectProblem(run, 'build-error', 'npm install --save-dev absent-reporter')
  expect(run.ran).toEqual({})
})

it('tells apart the projects that have one file name', async () => {
  const test = (key, does) => `it('works', step('${key}', '${does}'))`
  const files = {'one/a.test.js': test('one', 'flake'), 'two/a.test.js': test('two', 'pass')}
  const steps = {
    'one/steps.cjs': `module.exports = require('../steps.cjs')`,
    'two/steps.cjs': `module.exports = require('../steps.cjs')`
  }
  const run = await gate({...files, ...steps, ...config({projects: ['one', 'two']})})
  expectFlake(run, {one: 2, two: 1})
  expect(run.result.tests[0].file).toBe('one/a.test.js')
})

it('takes no retried expected failure for a flake', async () => {
  const run = await gate({'a.test.js': `it.fails('known bug', step('known', 'fail'))`}, {flags: '--retry=2'})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '0', passed: '1'})
})

it('blocks on a global teardown that another file always fails, beside a flake', async () => {
  const setup = `import fs from 'node:fs'
    export const setup = () => fs.rmSync('left', {force: true})
    export const teardown = () => { if (fs.existsSync('left')) process.exitCode = 1 }`
  const leaks = `import fs from 'node:fs'; it('leaks', () => fs.writeFileSync('left', ''))`
  const files = {'a.test.js': PAIR, 'b.test.js': leaks, 'setup.mjs': setup, ...config({globalSetup: './setup.mjs'})}
  expectProblem(await gate(files, CONFIRMED), 'unexplained-exit', /never passed as a whole/)
})

it("confirms in the first run's order, though Vitest would start with the file that failed", async () => {
  const files = {
    'a.test.js': `import fs from 'node:fs'; it('pollutes', () => fs.writeFileSync('dirt', '')) // ${'larger '.repeat(50)}`,
    'b.test.js': `import fs from 'node:fs'; it('victim', ({expect}) => { expect(fs.existsSync('dirt')).toBe(false) })`
  }
  const run = await gate(files, {flags: '--no-file-parallelism', ...CONFIRMED, 'before-rerun': 'rm -f dirt'})
  expect(run.result.tests, run.log).toMatchObject([{name: 'victim', verdict: 'failed'}])
})

it('confirms without a quarantined test with coverage on, and its threshold off', async () => {
  const broken = `import {two} from './lib.js'; it('broken', () => { two(); throw new Error('no') })`
  const run = await gate({...covered, 'b.test.js': broken}, {flags: '--coverage', quarantine: 'broken', ...CONFIRMED})
  expectFlake(run, {flaky: 3}, {quarantined: '1'})
  expect(run.result.completeness, run.log).toBe('verified')
  expect(run.log.match(/Coverage enabled/g)).toHaveLength(2)
  expect(run.log).not.toMatch(/does not meet/)
  expect(JSON.parse(read(run, 'coverage/coverage-summary.json')).total.functions.pct).toBe(50)
})

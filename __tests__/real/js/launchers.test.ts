import {delimiter} from 'node:path'
import {expect, it} from 'vitest'
import {tool} from '../../support/folders.ts'
import {gateOf, ODD} from '../../support/js-suites.ts'
import {CONFIRMED, expectFlake, expectProblem, LOWERS_COVERAGE, PAIR, read} from './traps.ts'

const env = {PATH: `${process.env.PATH}${delimiter}${tool('js-runners', 'node_modules', '.bin')}`}
const mocha = gateOf('mocha', {env})
const node = gateOf('node', {env})
const scripts = scripts => ({'package.json': JSON.stringify({name: 'demo', scripts})})
const note = key => `echo ${key} >> "$RUN_LOG"`

it.each([
  'npx --no-install mocha a.test.js',
  'npm exec mocha -- a.test.js',
  'npm run outer -- a.test.js',
  'pnpm exec mocha a.test.js',
  'pnpm unit a.test.js',
  'yarn -s unit a.test.js',
  'yarn mocha a.test.js'
])('sees through %s', async run => {
  const files = {'a.test.js': PAIR, ...scripts({outer: 'npm run unit', unit: 'mocha'})}
  expectFlake(await mocha(files, {run}), {steady: 1, flaky: 2})
})

it("keeps a script's variables, and a selector's backslashes from cross-env", async () => {
  const test = `it(${JSON.stringify(ODD)}, step([process.env.A, process.env.B, process.env.C, process.env.npm_package_name].join(), 'flake'))`
  const run = await node(
    {'a.test.js': test, ...scripts({test: 'B=b cross-env C=c=d node --test a.test.js'})},
    {run: 'A=a npm t'}
  )
  expectFlake(run, {'a,b,c=d,demo': 2})
})

it('runs pretest once, and posttest once the tests have passed', async () => {
  const files = {'a.test.js': PAIR, ...scripts({pretest: note('pre'), test: 'node --test', posttest: note('post')})}
  expectFlake(await node(files, {run: 'npm test'}), {pre: 1, steady: 1, flaky: 2, post: 1})
})

it('runs pretest again for a confirmation, and posttest only after it', async () => {
  const built = `it('is built', () => require('./built.js'))`
  const pretest = `${note('pre')} && echo > built.js`
  const files = {'a.test.js': `${PAIR}; ${built}`, ...scripts({pretest, test: 'node --test', posttest: note('post')})}
  const run = await node(files, {run: 'npm test', 'before-rerun': 'rm -f built.js', ...CONFIRMED})
  expectFlake(run, {pre: 2, steady: 2, flaky: 3, post: 1})
  expect(run.result.completeness, run.log).toBe('verified')
})

it('does not run posttest for a flake that comes back in the confirmation', async () => {
  const polluted = `it('pollutes', () => { globalThis.dirty = true }); it('victim', () => { if (globalThis.dirty) throw new Error('dirty') })`
  const files = {'a.test.js': polluted, ...scripts({test: 'node --test', posttest: note('post')})}
  const run = await node(files, {run: 'npm test', ...CONFIRMED})
  expect([run.outputs.verdict, run.ran], run.log).toEqual(['fail', {}])
})

it('runs a substitution in a package script once', async () => {
  const test = `mocha $(${note('found')}; echo a.test.js)`
  expectFlake(await mocha({'a.test.js': PAIR, ...scripts({test})}, {run: 'npm test'}), {found: 1, steady: 1, flaky: 2})
})

it('runs a substitution once where the script only then starts a runner', async () => {
  const files = {'a.test.js': PAIR, ...scripts({test: `sh -c "$(${note('found')}; echo mocha a.test.js)"`})}
  expectFlake(await mocha(files, {run: 'npm test'}), {found: 1, steady: 1, flaky: 2})
})

it("takes a script's second try of the same tests for a retry, but not a run under other conditions", async () => {
  const retried = await mocha(
    {'a.test.js': PAIR},
    {run: 'mocha a.test.js || mocha -R dot -g flaky a.test.js', retries: 0}
  )
  expect(retried.outputs, retried.log).toMatchObject({verdict: 'pass', flaky: '1'})
  const other = await mocha({'a.test.js': PAIR}, {run: 'mocha a.test.js || mocha --ui bdd a.test.js', retries: 0})
  expect(other.outputs, other.log).toMatchObject({verdict: 'fail', failed: '1'})
})

it('lets posttest block behind a quarantined failure', async () => {
  const files = {
    'a.test.js': `it('broken', step('broken', 'fail'))`,
    ...scripts({test: 'node --test', posttest: 'exit 3'})
  }
  const run = await node(files, {run: 'npm test', quarantine: 'broken'})
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', quarantined: '1'})
  expect(run.kinds).toContain('unexplained-exit')
})

const covered = {
  'lib.js': 'exports.one = () => 1\nexports.two = () => 2\n',
  'a.test.js': `const {one, two} = require('./lib.js')
    it('flaky', step('flaky', 'flake')); it('steady', () => { one(); if (process.env.BOTH) two() })`
}

it.each(['c8', 'nyc'])('neither trips nor loses the coverage of %s', async program => {
  const run = `npx ${program} --include lib.js -r json-summary --check-coverage --functions 100 mocha --bail a.test.js`
  const passed = await mocha(covered, {run, env: {BOTH: '1'}, ...CONFIRMED})
  expectFlake(passed, {flaky: 3})
  expect(JSON.parse(read(passed, 'coverage/coverage-summary.json')).total.functions.pct).toBe(100)
  expectProblem(await mocha(covered, {run}), 'unexplained-exit', /functions \(50%\)/)
})

it.each(['c8', 'nyc'])('lets a whole run decide a threshold of %s that a flake made it miss', async program => {
  const test = `${program} --include lib.js --check-coverage --functions 100 mocha a.test.js`
  const files = {
    ...covered,
    'a.test.js': `const {one, two} = require('./lib.js'); ${LOWERS_COVERAGE}`,
    ...scripts({test})
  }
  expectFlake(await mocha(files, {run: 'npm test', ...CONFIRMED}), {flaky: 3})
})

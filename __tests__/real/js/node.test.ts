import {execSync} from 'node:child_process'
import {delimiter} from 'node:path'
import {describe, expect, it} from 'vitest'
import {tool} from '../../support/folders.ts'
import {gateOf, tableOf} from '../../support/js-suites.ts'
import {scenarios} from '../scenarios.ts'
import {CONFIRMED, expectFlake, expectProblem, LOWERS_COVERAGE, PAIR, traps} from './traps.ts'

const junit = command => `${command} --test-reporter=junit --test-reporter-destination=junit.xml`
const strict = {
  files: {
    'strict.cjs': 'module.exports = async function* (events) { for await (const _ of events); process.exitCode = 1 }'
  },
  flags: '--test-reporter ./strict.cjs'
}
const node24 = {PATH: `${tool('node24', 'env', 'bin')}${delimiter}${process.env.PATH}`}

describe.each([
  [`Node ${process.versions.node}`, {}],
  ['Node 24', node24]
])('%s', (_, env) => {
  const gate = gateOf('node', {env})
  scenarios(tableOf('node', {env}))
  traps('node', {junit, filter: '--test-name-pattern chosen', strict, env})

  it('reruns a subtest through its parent, and counts one flake', async () => {
    const parent = `it('parent', async t => { await t.test('child', step('child', 'flake')); await t.test('b', step('b')) })`
    const run = await gate({'a.test.js': `describe('suite', () => { ${parent}; it('steady', step('steady')) })`})
    expectFlake(run, {child: 2, b: 2, steady: 1}, {total: '3'})
    expect(run.result.tests[0].id).toBe('test::suite > parent > child')
  })

  it("retries a parent's own failure", async () => {
    const run = await gate({
      'a.test.js': `it('parent', async t => { await t.test('b', step('b')); step('own', 'flake')() })`
    })
    expectFlake(run, {own: 2, b: 2})
  })

  it('blocks on an error after a test has ended', async () => {
    const run = await gate({'a.test.js': `${PAIR}; it('leaks', () => { setTimeout(step('late', 'fail'), 20) })`})
    expectProblem(run, 'unexplained-exit', /late went wrong/)
  })

  it('does not take an exit with 0 for the end of a file', async () => {
    // After a turn of the event loop, the tests that Node announced have been written out.
    const exits = `it('exits', () => new Promise(() => setImmediate(() => setImmediate(() => process.exit(0)))))`
    const run = await gate({'a.test.js': `${PAIR}; ${exits}; it('later', step('later', 'fail'))`}, {retries: 1})
    expect(run.outputs.verdict, run.log).toBe('fail')
    expect(run.kinds).toEqual(['incomplete-run'])
  })

  it('blocks where a test exits with 0 before Node has reported any', async () => {
    const exits = `it('exits', () => process.exit(0)); it('later', step('later', 'fail'))`
    expectProblem(await gate({'a.test.js': exits}), 'incomplete-run', /a\.test\.js called process\.exit/)
  })

  it('blocks where an awaited test exits with 0 after a flake, but not where the closing hook does', async () => {
    const turns = 'await new Promise(done => setImmediate(() => setImmediate(done)))'
    const run = await gate({
      'a.test.js': `it('flaky', step('flaky', 'flake')).then(async () => { ${turns}; it('exits', () => process.exit(0)) })`,
      'b.test.js': `it('steady', step('steady')); afterAll(async () => { ${turns}; process.exit(0) })`
    })
    expect(run.result.problems, run.log).toMatchObject([{code: 'node-exited-early', file: 'a.test.js'}])
  })

  it("lets a file opt out, or be forced to end, and keeps the user's NODE_OPTIONS", async () => {
    const files = {
      'a.test.js': 'process.exit(0)',
      'b.test.js': `it('options', () => require('node:assert').equal(process.env.NODE_OPTIONS, '--no-warnings'))`
    }
    const run = await gate(files, {flags: '--test-force-exit', env: {NODE_OPTIONS: '--no-warnings'}})
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', passed: '2'})
  })

  it('reruns a test that a shared module declares, and passes over a failing todo', async () => {
    const run = await gate({
      'shared.cjs': `module.exports = (...args) => require('node:test').it(...args)`,
      'a.test.js': `require('./shared.cjs')('flaky', step('flaky', 'flake')); it.todo('later', step('todo', 'fail'))`
    })
    expectFlake(run, {flaky: 2, todo: 1}, {skipped: '1'})
  })

  it('keeps a lone reporter, and files with brackets', async () => {
    const run = await gate({'[id].test.js': PAIR}, {flags: '--test-reporter tap'})
    expectFlake(run, {steady: 1, flaky: 2})
    expect(run.log).toContain('not ok 2 - flaky')
  })
})

it('blocks on a missed coverage threshold beside a flake', async () => {
  const files = {'lib.js': 'exports.unused = () => 1', 'a.test.js': `require('./lib.js'); ${PAIR}`}
  const run = await gateOf('node', {env: node24})(files, {
    flags: '--experimental-test-coverage --test-coverage-functions=100'
  })
  expectProblem(run, 'unexplained-exit', /coverage does not meet/)
})

it('lets a whole run decide a threshold that a flake made it miss', async () => {
  const files = {
    'lib.js': 'exports.one = () => 1\nexports.two = () => 2\n',
    'a.test.js': `const {one, two} = require('./lib.js'); ${LOWERS_COVERAGE}`
  }
  const flags = '--experimental-test-coverage --test-coverage-include=lib.js --test-coverage-functions=100'
  expectFlake(await gateOf('node', {env: node24})(files, {flags, ...CONFIRMED}), {flaky: 3})
})

it('keeps the seed of a random order', async () => {
  const run = await gateOf('node', {env: node24})({'a.test.js': PAIR}, {flags: '--test-randomize'})
  const seeds = [...run.log.matchAll(/order seed: (\d+)/g)].map(([, seed]) => seed)
  expect(seeds, run.log).toEqual([seeds[0], seeds[0]])
})

it('blocks on a test that sets the exit code, beside a flake', async () => {
  const files = {'a.test.js': `${PAIR}; it('runs the CLI', () => { process.exitCode = 1 })`}
  expectProblem(await gateOf('node', {env: node24})(files, CONFIRMED), 'unexplained-exit', /a\.test\.js/)
})

it('retries a flake in a file that awaits its suites, which Node fails under a filter', async () => {
  const source = `import {describe, it} from 'node:test'
    import steps from './steps.cjs'
    await describe('A', async () => {})
    await describe('B', async () => { await it('one', () => {}); await it('two', () => {}) })
    await describe('C', async () => { await it('three', steps.step('flaky', 'flake')) })`
  const run = await gateOf('node', {env: node24})({'a.test.mjs': source})
  expectFlake(run, {flaky: 3})
})

it.each([{}, node24])('prints in the format that Node would', async env => {
  const run = await gateOf('node', {env})({'a.test.js': `it('steady', () => {})`})
  const bare = execSync('node --test', {cwd: run.workspace, env: {PATH: process.env.PATH, ...env}, encoding: 'utf8'})
  expect(run.log).toContain(/^(ok 1 -|✔) steady/m.exec(bare)[0])
})

it('blocks on a file that fails after its retried test has passed', async () => {
  const source = `it('flaky', () => { process.exitCode = 1; step('flaky', 'flake')() })`
  const run = await gateOf('node')({'a.test.js': source})
  expect(run.outputs.verdict, run.log).toBe('fail')
  expect(run.result.problems[0].message).toMatch(/a\.test\.js failed outside any test/)
})

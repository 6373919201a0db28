import {expect, it} from 'vitest'
import {gateOf, tableOf} from '../../support/js-suites.ts'
import {scenarios} from '../scenarios.ts'
import {CONFIRMED, expectFlake, expectProblem, PAIR, read, traps, worksOnOlder} from './traps.ts'

const gate = gateOf('playwright')
const junit = command => `PLAYWRIGHT_JUNIT_OUTPUT_FILE=junit.xml ${command} --reporter=junit`
const config = settings => ({'playwright.config.js': `module.exports = ${JSON.stringify(settings)}`})
const serial = (second, third = 'pass') => ({
  'a.test.js': `describe.serial('order', () => {
      it('first', step('first')); it('second', step('second', '${second}')); it('third', step('third', '${third}'))
    })
    it('alone', step('alone'))`
})

scenarios(tableOf('playwright'))
const strict = {
  files: {'strict.js': `module.exports = class { onEnd() { return {status: 'failed'} } }`},
  flags: '--reporter=./strict.js'
}
traps('playwright', {junit, filter: '-g chosen', strict, patient: '--timeout=0', hookIsTest: true})
worksOnOlder('playwright')

it('reruns a serial group whole, and finds what it hid', async () => {
  const run = await gate(serial('flake', 'fail'), {retries: 1})
  expect(run.outputs, run.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1'})
  expect(run.ran).toEqual({first: 3, second: 3, third: 2, alone: 1})
})

it('retries a failed afterAll with the tests that it checks', async () => {
  const source = `let left
    afterAll('no leaks', () => { if (left) throw new Error('leaked') })
    it('leaks', () => { left = true })
    it('last', step('last'))`
  const run = await gate({'a.test.js': source}, {retries: 1})
  expect(run.result.tests, run.log).toMatchObject([{name: 'last', verdict: 'failed'}])
})

it('does not pass a test on the snapshot that its own failure wrote', async () => {
  const source = `it('looks', () => it.expect('anything').toMatchSnapshot('page.txt')); it('flaky', step('flaky', 'flake'))`
  const run = await gate({'a.test.js': source})
  expect(run.result.tests, run.log).toMatchObject([
    {
      name: 'looks',
      verdict: 'failed',
      notes: [expect.stringContaining('snapshot')]
    },
    {name: 'flaky', verdict: 'flaky'}
  ])
})

it('runs the followers of a quarantined test without it', async () => {
  const run = await gate(serial('fail'), {quarantine: 'order › second', retries: 0})
  expect(run.outputs, run.log).toMatchObject({verdict: 'pass', quarantined: '1'})
  expect(run.ran).toEqual({first: 2, second: 1, third: 1, alone: 1})
})

it('finishes a serial group from JUnit alone', async () => {
  const command = 'node_modules/.bin/playwright test'
  const run = await gate(serial('flake'), {
    run: `true; ${junit(command)}`,
    reports: 'junit.xml',
    rerun: `${command} "$@"`
  })
  expectFlake(run, {first: 2, second: 2, third: 1, alone: 2})
})

it("reruns in one project, through tags, and leaves the confirmation's reports beside the failure's files", async () => {
  const run = await gate(
    {
      'a.test.js': `describe('cart', {tag: '@slow'}, () => it('pays', {tag: '@a'}, ({}, info) => {
      if (!seen('one')) require('node:fs').writeFileSync(info.outputPath('trace.txt'), 'of the failure')
      step(info.project.name, info.project.name === 'one' ? 'flake' : 'pass')()
    }))`,
      ...config({
        projects: [{name: 'one'}, {name: 'one more'}],
        reporter: [['json', {outputFile: 'out.json'}], ['html'], ['blob']]
      })
    },
    CONFIRMED
  )
  expectFlake(run, {one: 3, 'one more': 2})
  expect(read(run, 'test-results/a-cart-pays-one/trace.txt')).toBe('of the failure')
  expect(run.result.tests[0].id).toBe('a.test.js::cart › pays [one]')
  expect(read(run, 'test-results/.last-run.json')).toMatch(/"passed"/)
  expect(JSON.parse(read(run, 'out.json')).stats).toMatchObject({expected: 2, unexpected: 0})
})

it('runs the projects behind a flaky set-up project', async () => {
  const projects = [
    {name: 'setup', testMatch: 'setup.test.js'},
    {name: 'main', testMatch: 'a.test.js', dependencies: ['setup']}
  ]
  const files = {'setup.test.js': `it('logs in', step('setup', 'flake'))`, 'a.test.js': `it('buys', step('buys'))`}
  expectFlake(await gate({...files, ...config({projects})}, {flags: '--project main'}), {setup: 2, buys: 1})
})

it('counts --retries as a flake, and an expected failure as a pass', async () => {
  const files = {'a.test.js': `${PAIR}; it.fail('known', step('known', 'fail')); it('skips', () => it.skip())`}
  expectFlake(await gate(files, {flags: '--retries=1'}), {steady: 1, flaky: 2, known: 1}, {passed: '2', skipped: '1'})
})

it('blocks on an error in the global teardown beside a flake', async () => {
  const down = {'down.js': `module.exports = () => { throw new Error('no teardown') }`}
  const run = await gate({'a.test.js': PAIR, ...down, ...config({globalTeardown: './down.js'})})
  expectProblem(run, 'unexplained-exit', /no teardown/)
})

it('gives the install line for a missing reporter', async () => {
  const run = await gate({'a.test.js': PAIR}, {flags: '--reporter=absent-reporter'})
  expectProblem(run, 'build-error', 'npm install --save-dev absent-reporter')
})

it("blocks on a worker fixture's teardown, which Playwright lays on a flake", async () => {
  const source = `const db = async ({}, use) => { const open = []; await use(open); if (open.length) throw new Error('leak') }
    const test = it.extend({db: [db, {scope: 'worker'}]})
    test('leaks', ({db}) => { db.push(1) })
    test('flaky', ({db}) => step('flaky', 'flake')())`
  expectProblem(await gate({'a.test.js': source}, CONFIRMED), 'unexplained-exit', /leak/)
})

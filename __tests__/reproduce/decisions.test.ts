import {describe, expect, test} from 'vitest'
import {joinCommands} from '../../src/reproduce/bisect-result.ts'
import {ambiguous, testsNamed, unknown} from '../../src/reproduce/names.ts'
import {outcomeOf} from '../../src/reproduce/outcome.ts'
import {Tally} from '../../src/reproduce/stress-tally.ts'
import {renderStress} from '../../src/reproduce/stress-text.ts'
import {deviationOf, suspectsOf} from '../../src/reproduce/suspects.ts'

const ran = (name, {status = 'passed', at, seconds = 0, group = 'shop', ...more} = {}) => ({
  ...{id: `${group}::${name.replace('[It] ', '')}`, suite: group, classname: group, name, group},
  containers: name.includes('/') ? [name.split('/')[0]] : [],
  attempts: [{status, seconds, message: '', startedAt: at}],
  ...more
})
const names = tests => tests.map(({name}) => name)

describe('names', () => {
  const tests = [
    'TestCart',
    'TestCart/adds_one',
    'TestCarts',
    '[It] cart pays [slow]',
    '[It] guest pays',
    'test_x[1]'
  ].map(name => ran(name))

  test.each([
    ['TestCart', ['TestCart']],
    ['shop::TestCart/adds_one', ['TestCart/adds_one']],
    ['TestCart/adds one', ['TestCart/adds_one']],
    ['[FAIL] cart [It] pays [slow]', ['[It] cart pays [slow]']],
    ['cart pays', ['[It] cart pays [slow]']],
    ['pays', ['[It] cart pays [slow]', '[It] guest pays']],
    ['TestCar', []],
    ['ays', []]
  ])('%s', (name, found) => expect(names(testsNamed(name, tests))).toEqual(found))

  test('offers the nearest, whatever was left out', () => {
    expect(unknown('test_x', names(tests)).message).toContain('nearest names:\n  test_x[1]')
    expect(unknown('payz', ['big cart pays [slow]', 'ships']).message).toMatch(
      /nearest names:\n {2}big cart pays \[slow\]$/
    )
  })

  test('tells where tests of one id are', () => {
    expect(ambiguous('a', [ran('a'), {...ran('a'), group: 'other'}]).message).toContain('shop::a (in other)')
  })
})

describe('what a run says', () => {
  const victim = ran('a')
  const of = (cases, problems = []) => outcomeOf({cases, problems}, victim, text => text).kind

  test("a failure that the runner's own retry hid is a failure", () => {
    expect(of([{...victim, attempts: [...ran('a', {status: 'failed'}).attempts, ...victim.attempts]}])).toBe('failed')
  })

  test("a pass is not clean beside a problem or its suite's failed hook", () => {
    expect(of([victim, ran('b', {status: 'failed'})])).toBe('passed')
    expect(of([victim, ran('[AfterSuite]', {status: 'failed', hook: true})])).toBe('unclear')
    expect(of([victim], [{kind: 'unexplained-exit', message: 'A data race.'}])).toBe('unclear')
  })

  test("a parent fails with its subtest's failure", () => {
    const failing = (name, more) => ({...ran(name), attempts: [{status: 'failed', message: name, ...more}]})
    const cases = [failing('a', {echo: true}), failing('a/x')]
    expect(outcomeOf({cases, problems: []}, victim, text => text).failure.message).toBe('a/x')
  })

  test("a namesake's pass in another suite is none", () => expect(of([{...victim, group: 'other'}])).toBe('unclear'))
})

describe('suspects', () => {
  test('are what started before the victim ended, with other packages first', () => {
    const victim = ran('TestV/x', {at: 100, seconds: 1})
    const cases = [
      ...[ran('TestA', {at: 1}), ran('TestA/s', {at: 2}), ran('TestV', {at: 50}), ran('TestV/w/y', {at: 60}), victim],
      ...[
        ran('TestV/x/child', {at: 110, containers: ['TestV', 'TestV/x']}),
        ran('TestParallel', {at: 500}),
        ran('TestLater', {at: 1100})
      ],
      ran('TestOther', {at: 20, group: 'other'})
    ]
    const suspects = suspectsOf(victim, cases, true)
    expect(suspects.flatMap(({tests}) => names(tests))).toEqual(['TestOther', 'TestA', 'TestV/w/y', 'TestParallel'])
    expect(names(suspects[1].steps)).toEqual(['TestA/s'])
  })

  test('a run is checked against its plan', () => {
    const [a, b, c, victim] = ['a', 'b', 'c', 'victim'].map(name => ran(name))
    const plan = [a, b, victim]
    expect(deviationOf(plan, [a, b, victim, c])).toEqual({missing: [], extra: [], reordered: false})
    expect(deviationOf(plan, [b, a, victim]).reordered).toBe(true)
    expect(deviationOf(plan, [c, a, victim, b])).toEqual({missing: [b], extra: [c], reordered: false})
  })
})

describe('commands', () => {
  test('those of single tests become one where they can', () => {
    const joined = (...lines) => joinCommands(lines.map(line => line.split(' ')))
    expect(joined('go test -run=A ./p', 'go test -run=B ./p')).toBe("go test '-run=A|B' ./p")
    expect(joined('go test -run=A ./p', 'go test -run=B ./q')).toBe('go test -run=A ./p; go test -run=B ./q')
    expect(joined('pytest a', 'pytest b')).toBe('pytest a b')
  })
})

describe('against history', () => {
  const testHistory = {state: 'flaky', runs: 110, cleanRuns: 10, flakes: 2, failures: 0, cleanRunsNeeded: 149}
  function after(passes, more = [], past = testHistory) {
    const tally = new Tally(ran('a'), past)
    for (const outcome of [...Array(passes).fill({kind: 'passed'}), ...more])
      tally.add({startedAt: 0, endedAt: 1}, outcome)
    return {...tally.result('count', 1, []), delays: [], parallel: 1}
  }

  test('enough clean runs show a fix', () => {
    expect(renderStress(after(149))).toContain(
      '2 of 100 runs (2%). 149 clean runs show a fix at 95% confidence: reached'
    )
  })

  test('nothing less does', () => {
    const results = [
      after(148, [{kind: 'unclear', why: 'It was skipped.'}]),
      after(200, [{kind: 'failed', failure: {message: 'no'}}]),
      after(200, [], {...testHistory, state: 'order-dependent'})
    ]
    expect(results.map(result => result.history.reached)).toEqual([false, false, false])
  })
})

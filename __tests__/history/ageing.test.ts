import {describe, expect, test} from 'vitest'
import {LIMITS} from '../../src/history/ageing.ts'
import {DAY, historyAfter, historyIn, recordingOf as run, times, written} from '../support/recordings.ts'

const NOW = Date.parse('2027-06-01T12:00:00Z')
const ago = days => NOW - days * DAY
const daily = (from, to = 0) => times(from - to + 1, day => run({passed: ['steady'], at: ago(from - day)}))

test.each([{pr: 1}, {}])('a run that breaks every test (%j) is one event, and displaces nothing', place => {
  const before = written(
    undefined,
    times(5, () => run({flaky: ['a']}))
  )
  const broken = ['a', ...times(4000, index => `test ${index}`)].map(name => ({name, message: 'no database'}))
  const after = historyIn(written(before, [run({failed: broken, ...place})]))
  const {state, recent, causes, runs} = historyIn(before).testHistory('pkg::a')
  expect(after.testHistories()).toMatchObject([{state, recent, causes, runs}])
  expect(after.massFailures).toMatchObject([{failures: 4001, text: 'no database'}])
})

test('a flake that stays failed among very many is broken', () => {
  const all = () => run({failed: ['a', ...times(200, String)]})
  expect(historyIn(written(undefined, [run({flaky: ['a']}), all(), all()])).testHistory('pkg::a').state).toBe('broken')
})

test('a full store gives up detail, then the least useful tests, says so, and still learns', () => {
  const write = (text, runs, bytes) => written(text, runs, NOW, {...LIMITS, bytes})
  const names = day => times(30, index => `${day} ${index}`)
  const flood = [3, 2, 1].flatMap(day => times(5, () => run({flaky: names(day), at: ago(day)})))
  const trimmed = historyIn(write(undefined, flood, 80_000))
  expect([trimmed.testHistories().filter(({flakes}) => flakes === 5).length, trimmed.content.dropped]).toEqual([
    90,
    undefined
  ])

  let text = write(undefined, flood, 30_000)
  expect(text.length).toBeLessThan(40_000)
  for (const pr of [1, 2]) text = write(text, [run({flaky: ['new'], pr, at: NOW})], 30_000)
  const full = historyIn(text)
  expect([
    full.testHistory('pkg::3 0'),
    full.testHistory('pkg::1 0').state,
    full.testHistory('pkg::new').state
  ]).toEqual([undefined, 'broken', 'flaky'])
  expect(full.content.dropped).toBe(91 - full.testHistories().length)
})

test('a large store lists fewer failures of each test, and keeps every test and its counts by job', () => {
  const runs = times(8, index => run({flaky: ['a', 'b'], label: `job ${index}`, at: ago(1)}))
  const history = historyIn(written(undefined, runs, NOW, {...LIMITS, leanBytes: 1}))
  expect(
    history.testHistories().map(({flakes, recent, labels}) => [flakes, recent.length, Object.keys(labels).length])
  ).toEqual(times(2, () => [8, 1, 8]))
})

test('old data ages out', () => {
  const past = [
    run({flaky: ['ancient'], at: ago(400)}),
    run({failed: ['abandoned'], pr: 1, at: ago(100)}),
    run({flaky: ['old'], at: ago(100)}),
    ...times(2, () => run({failed: ['retired job'], label: 'gone', at: ago(40)}))
  ]
  const history = historyIn(written(undefined, [...past, ...daily(400)], NOW))
  expect(history.testHistories().map(({name, state, days}) => [name, state, days.length])).toEqual([
    ['retired job', 'failing', 1],
    ['old', 'flaky', 0]
  ])
  expect(history.days).toHaveLength(366)
  expect(history.content.suite.map(({id}) => id)).toEqual(['pkg::retired job', 'pkg::steady'])
  expect(history.content.jobs.map(({ran}) => ran)).toEqual(['2', '0 401'])
})

test("a job keeps 60 days, and a test's days are kept by job for 30", () => {
  const flakes = [40, 5].flatMap(days => ['arm', 'linux'].map(label => run({flaky: ['a'], label, at: ago(days)})))
  const {jobs, tests} = JSON.parse(written(undefined, [...flakes, ...daily(70)], NOW))
  expect(jobs.map(({days}) => days.length)).toEqual([2, 2, 60])
  expect(tests[0].days.map(({label, flakes}) => [label, flakes])).toEqual([
    [undefined, 2],
    ['arm', 1],
    ['linux', 1]
  ])
})

test("the jobs' days count towards the limit, and the oldest go before any test does", () => {
  const runs = times(10, day => times(20, job => run({passed: ['b'], label: `job ${job}`, at: ago(9 - day)}))).flat()
  const text = written(undefined, [run({flaky: ['a'], at: NOW}), ...runs], NOW, {...LIMITS, bytes: 5000})
  const {jobs, tests, dropped} = JSON.parse(text)
  expect(JSON.stringify([tests, jobs.flatMap(job => job.days)]).length).toBeLessThan(5000)
  expect([tests.length, dropped]).toEqual([1, undefined])
  expect(jobs[0].days.map(({date}) => date)).toEqual(['2027-05-30', '2027-05-31', '2027-06-01'])
})

test('a writer whose clock is years ahead deletes nothing', () => {
  let text = written(undefined, [run({flaky: ['a'], at: ago(9)}), ...daily(9)], NOW)
  for (const days of [900, 901, 902]) text = written(text, [run({passed: ['b'], at: ago(-days)})], ago(-days))
  text = written(text, [run({flaky: ['a'], at: NOW})], NOW)
  expect(historyIn(text).testHistory('pkg::a')).toMatchObject({flakes: 2, recent: {length: 2}, days: {length: 2}})
})

test('a result recorded again counts once, even after its key is forgotten', () => {
  const runs = daily(20)
  const text = written(undefined, runs, NOW, {...LIMITS, keys: 5})
  expect(JSON.parse(text).recorded).toHaveLength(5)
  expect(written(text, runs, NOW)).toBe(text)
})

test('a full list of tests keeps those that ran last, and of one day those that it has known longest', () => {
  const runs = [
    run({passed: ['deleted', 'steady'], at: ago(2)}),
    ...times(3, index => run({passed: ['steady', `generated ${index}`], at: ago(1)}))
  ]
  const {suite, jobs} = JSON.parse(written(undefined, runs, NOW, {...LIMITS, suite: 2}))
  expect([suite.map(({id}) => id), jobs[0].ran]).toEqual([['pkg::steady', 'pkg::generated 0'], '4 1'])
})

test('a full list of jobs keeps the latest of the default branch, whatever pull requests name', () => {
  const runs = [{label: 'old'}, {label: 'b'}, {label: 'a'}, {label: 'tried', pr: 1}].map(job =>
    run({passed: ['x'], ...job})
  )
  const {jobs} = JSON.parse(written(undefined, runs, Date.now(), {...LIMITS, jobs: 2}))
  expect(jobs.map(({label}) => label)).toEqual(['a', 'b'])
})

describe('a test that has flaked in five ways', () => {
  const flake = (message, {pr, passedAlone} = {}) => [
    run({flaky: [{name: 'a', message, passedAlone}], pr}),
    ...times(3, () => run({passed: ['a']}))
  ]
  const past = () => ['one', 'two', 'three', 'four', 'five'].flatMap(way => times(3, () => flake(way)))
  function knownAfter(...runs) {
    const history = historyAfter(...runs.flat(2))
    const {key, causes} = history.testHistory('pkg::a')
    const known = history.knownFailures(key, run({pr: 99}).result.run)
    return causes.flatMap(({signature, text}) => (known.includes(signature) ? text : []))
  }

  test.each([
    ['beside a seventh', () => ['six', 'seven', 'six', 'seven'].map(way => flake(way))],
    ['that first passed only alone', () => flake('six', {passedAlone: true})],
    ['from two changes', () => [1, 2].map(pr => flake('six', {pr}))]
  ])('learns a sixth %s', (_, runs) => expect(knownAfter(past(), runs())).toContain('six'))

  test('loses none of them to a change that breaks it', () => {
    const broken = () => ['six', 'seven', 'eight'].map(message => run({failed: [{name: 'a', message}], pr: 1}))
    expect(knownAfter(past(), broken())).toHaveLength(5)
  })
})

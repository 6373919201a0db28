import {expect, test} from 'vitest'
import {DAY, historyIn, recordingOf as run, times, written} from '../support/recordings.ts'

const NOW = Date.parse('2027-06-01T12:00:00Z')
const ago = days => NOW - days * DAY

test('a pull request that breaks every test costs the known flakes nothing', () => {
  const before = written(
    undefined,
    times(5, () => run({flaky: ['a']}))
  )
  const broken = times(8000, index => ({name: `test ${index} ${'x'.repeat(100)}`, message: `no ${index}`}))
  const after = written(before, [run({failed: broken, pr: 1})])
  expect(Buffer.byteLength(after)).toBeLessThan(1_000_000)
  expect(historyIn(after).story('pkg::a')).toEqual(historyIn(before).story('pkg::a'))
})

test('the file fits whatever it is given, and keeps what is newest', () => {
  const flood = times(3, day =>
    run({flaky: times(1500, index => `${day} ${index} ${'é'.repeat(600)}`), at: ago(3 - day)})
  )
  const text = written(undefined, [...flood, run({flaky: ['a'], at: NOW})], NOW)
  expect(Buffer.byteLength(text)).toBeLessThan(1_000_000)
  expect(historyIn(text).story('pkg::a').state).toBe('flaky')
})

test('old data ages out', () => {
  const past = [
    run({flaky: ['ancient'], at: ago(400)}),
    run({failed: ['abandoned'], pr: 1, at: ago(100)}),
    run({flaky: ['old'], at: ago(100)}),
    ...times(2, () => run({failed: ['retired job'], label: 'gone', at: ago(40)}))
  ]
  const history = historyIn(written(undefined, past, NOW))
  expect(history.stories().map(({name, state, days}) => [name, state, days.length])).toEqual([
    ['retired job', 'failing', 1],
    ['old', 'flaky', 0]
  ])
  expect(history.days).toHaveLength(2)
})

test('a result recorded again counts once, even after its key is forgotten', () => {
  const first = run({flaky: ['a'], at: ago(400)})
  let text = written(undefined, [first], ago(400))
  for (const days of [390, 200, 0]) {
    text = written(text, [run({flaky: ['a'], at: ago(days)})], ago(days))
    expect(written(text, [first], ago(days))).toBe(text)
  }
})

test('the keys of a very busy repository are bounded', () => {
  const busy = times(24_000, index => run({passed: ['b'], at: ago(12 - index / 2000)}))
  const text = written(undefined, busy, NOW)
  expect(text.length).toBeLessThan(200_000)
  expect(written(text, busy, NOW)).toBe(text)
})

import {createHash} from 'node:crypto'
import {expect, test} from 'vitest'
import {DAY, historyIn, recordingOf as run, times, written} from '../support/recordings.ts'

const NOW = Date.parse('2027-06-01T12:00:00Z')
const ago = days => NOW - days * DAY
const random = (...seed) => createHash('md5').update(seed.join()).digest().readUInt32BE() / 2 ** 32
const letters = number => number.toString(20).replace(/./g, digit => 'ghijklmnopqrstuvwxyz'[Number.parseInt(digit, 20)])

test('a year of a thousand flaky specs stays under 1 MB, with every count exact', () => {
  const specs = times(1000, index => {
    const text = `[sig-storage] Volumes of kind ${letters(index)} when the node restarts should mount again and keep their data`
    return {
      id: `Cluster e2e suite::${text}`,
      suite: 'Cluster e2e suite',
      classname: 'Cluster e2e suite',
      name: `[It] ${text}`,
      file: `test/e2e/storage/${letters(index)}_test.go`,
      message: `Timed out after 300s waiting for ${letters(index)}: ${'the volume is not attached yet. '.repeat(20)}`,
      seconds: 61.5
    }
  })
  const ids = specs.map(spec => spec.id)
  const expected = specs.map(() => 0)
  let text = written(undefined, [])
  let runs = 0
  let largest = 0
  // Twelve jobs' runs a day, written every two weeks. Each spec flakes about ten times.
  for (let end = 364; end >= 0; end -= 14) {
    const batch = times(end === 364 ? 12 : 14 * 12, index => {
      const serial = runs++
      const hit = new Set([serial % 1000, Math.floor(random(serial) * 1000), ...(serial % 3 ? [] : [serial % 20])])
      for (const spec of hit) expected[spec]++
      const {result} = run({
        flaky: [...hit].map(spec => specs[spec]),
        label: `e2e (v1.3${serial % 4}, ubuntu-latest)`,
        at: ago(end) - 14 * DAY * (end === 364 ? 0.01 : 1) * (1 - index / 168),
        id: 20_000_000_000 + serial,
        result: {artifacts: [{name: 'evidence', id: 4_000_000_000 + serial}]},
        ...(random(serial, 'pr') < 0.6 && {pr: 10_000 + serial, testedCommit: 'f'.repeat(40)})
      })
      return {result, passed: ids}
    })
    text = written(text, batch, ago(end))
    largest = Math.max(largest, Buffer.byteLength(text))
  }
  expect(largest).toBeLessThan(1_000_000)
  const history = historyIn(text)
  const stories = ids.map(id => history.story(id))
  expect(stories.map(story => story.flakes)).toEqual(expected)
  expect(new Set(stories.map(story => story.runs))).toEqual(new Set([runs]))
  expect(stories.every(story => story.recent.length > 0 && story.causes[0].text.startsWith('Timed out'))).toBe(true)
  expect(stories.filter(story => story.state === 'flaky').length).toBeGreaterThan(950)
  expect(history.days.length).toBeGreaterThan(360)
})

test('a pull request that breaks every test costs the known flakes nothing', () => {
  const before = written(
    undefined,
    times(5, () => run({flaky: ['a']}))
  )
  const broken = times(8000, index => ({name: `test ${index} ${'x'.repeat(100)}`, message: `no ${letters(index)}`}))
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

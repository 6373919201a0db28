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

// Matching and advice with a long list and 100,000 tests, against reading those tests from JSON.
import {expect, test} from 'vitest'
import {aTest, entry, NOW, resultOf} from '../__tests__/quarantine/samples.ts'
import {quarantineAdvice} from '../src/quarantine/advice.ts'
import {median} from './measure.mjs'

function cpuSeconds(work) {
  return median(
    Array.from({length: 3}, () => {
      const before = process.cpuUsage()
      work()
      const {user, system} = process.cpuUsage(before)
      return (user + system) / 1e6
    })
  )
}

test('advice on 200 entries, 20 of them stale, costs at most 15 times a JSON round trip of the tests', () => {
  const name = n => `[sig-${n % 40}] Controller ${n % 977} reconciles object number ${n} in time`
  const tests = Array.from({length: 100_000}, (_, n) => aTest(`[It] ${name(n)} [slow]`))
  const entries = Array.from({length: 200}, (_, n) =>
    entry(
      n < 20 ? name(n * 400).replace('reconciles', 'reconcile') : n < 40 ? {pattern: `* number ${n} *`} : name(n * 400)
    )
  )
  const input = {result: resultOf(), tests, fullRun: true, now: NOW}
  expect(quarantineAdvice(entries, input)).toHaveLength(11)
  const advice = cpuSeconds(() => quarantineAdvice(entries, input))
  const bare = cpuSeconds(() => JSON.parse(JSON.stringify(tests)))
  console.log(`advice: ${advice.toFixed(2)} s of CPU, ${(advice / bare).toFixed(1)} times the round trip`)
  expect(advice / bare).toBeLessThan(15)
})

import type {TimeWindow} from '../clusters/record.ts'
import type {Round} from '../results/round.ts'
import {statusOf} from '../results/status.ts'
import type {Attempt, TestCase} from '../results/test.ts'
import {type Clock, clockFor} from './clock.ts'
import {countBefore} from './windows.ts'

const BEFORE = 5
const DURING = 20
/** Times in reports are rounded. */
const OVERLAP_MS = 5

/** One attempt's time. */
export interface Slot extends TimeWindow {
  readonly test: TestCase
  readonly attempt: Attempt
}

/** When the tests of one round ran. */
export interface Schedule {
  readonly round: Round
  readonly clock: Clock
  /** By their ends. Empty where nothing says when the tests ran. */
  readonly slots: readonly Slot[]
  runningAt(time: number): Slot[]
}

export interface TestsAround {
  /** Nearest last. */
  readonly before: readonly TestCase[]
  readonly during: readonly Slot[]
  /** Of `during`, how many are not listed. */
  readonly more: number
  readonly timed: boolean
}

export const didRun = (test: TestCase): boolean => statusOf(test) !== 'skipped'

/** `stamps` are from the failed tests' output, and `firstStamps` from the output of attempts with no start time. */
export function scheduleOf(
  round: Round,
  stamps: readonly string[],
  firstStamps: ReadonlyMap<Attempt, string>
): Schedule {
  const clock = clockFor([...stamps, ...firstStamps.values()], round)
  const slots: Slot[] = []
  for (const test of round.cases.filter(didRun)) {
    for (const attempt of test.attempts) {
      const stamp = firstStamps.get(attempt)
      const from = attempt.startedAt ?? (stamp && clock(stamp))
      if (from) slots.push({test, attempt, from, to: from + attempt.seconds * 1000})
    }
  }
  const ends = slots.sort((a, b) => a.to - b.to).map(({to}) => to)
  const longest = slots.reduce((most, {from, to}) => Math.max(most, to - from), 0)
  function runningAt(time: number): Slot[] {
    const near = slots.slice(countBefore(ends, time), countBefore(ends, time + longest + 1))
    const running = near.filter(({from}) => from <= time)
    return running.filter(({test}) => !running.some(other => isParent(test, other.test)))
  }
  return {round, clock, slots, runningAt}
}

/** A Go test runs for as long as its subtests do. */
const isParent = (parent: TestCase, child: TestCase): boolean => child.id.startsWith(`${parent.id}/`)
export const areRelatives = (a: TestCase, b: TestCase): boolean => isParent(a, b) || isParent(b, a)

/** The tests that ran just before this one, and at the same time. Without times, the report's order stands in. */
export function testsAround({round: {cases}, slots}: Schedule, test: TestCase, window?: TimeWindow): TestsAround {
  const before: TestCase[] = []
  if (!window || slots.length === 0) {
    for (let position = cases.indexOf(test) - 1; position >= 0 && before.length < BEFORE; position--) {
      const other = cases[position] as TestCase
      if (didRun(other)) before.unshift(other)
    }
    return {before: before.filter(other => other.suite === test.suite), during: [], more: 0, timed: false}
  }
  const during: Slot[] = []
  let more = 0
  for (let index = slots.length - 1; index >= 0 && before.length < BEFORE; index--) {
    const slot = slots[index] as Slot
    if (slot.test === test) continue
    if (slot.to <= window.from + OVERLAP_MS) {
      if (slot.from <= window.from) before.unshift(slot.test)
    } else if (slot.from < window.to - OVERLAP_MS && !areRelatives(test, slot.test)) {
      if (during.length < DURING) during.unshift(slot)
      else more++
    }
  }
  return {before, during, more, timed: true}
}

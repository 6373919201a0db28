import type {TimeWindow} from '../clusters/record.ts'
import type {Round} from '../results/round.ts'
import {statusOf} from '../results/status.ts'
import type {Attempt, TestCase} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {type Clock, clockFor} from './clock.ts'
import type {Neighbours} from './model.ts'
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
export const areUnrelated = (a: TestCase, b: TestCase): boolean => a !== b && !isParent(a, b) && !isParent(b, a)

/** The tests that ran just before this one, and at the same time. Without times, the report's order stands in. */
export function neighboursOf({round: {cases}, slots}: Schedule, test: TestCase, window?: TimeWindow): Neighbours {
  if (!window || slots.length === 0) {
    const before = cases.slice(0, cases.indexOf(test)).filter(didRun).slice(-BEFORE)
    return {
      before: before.flatMap(({suite, name}) => (suite === test.suite ? name : [])),
      during: [],
      more: 0,
      timed: false
    }
  }
  const [from, to] = [window.from + OVERLAP_MS, window.to - OVERLAP_MS]
  const before = slots.filter(slot => slot.from <= window.from && slot.to <= from && slot.test !== test)
  const during = slots.filter(slot => slot.to > from && slot.from < to && areUnrelated(test, slot.test))
  const namesOf = (some: readonly Slot[]): string[] => unique(some.map(slot => slot.test.name))
  const more = Math.max(0, during.length - DURING)
  return {before: namesOf(before.slice(-BEFORE)), during: namesOf(during.slice(more)), more, timed: true}
}

// Ranks tests by their rerun time in the last 30 days.
import {sum} from '../system/collections.ts'
import {daysBefore} from './calendar.ts'
import type {FullHistory, TestHistory} from './test-history.ts'

export const PERIOD_DAYS = 30

export interface Ranked {
  readonly testHistory: TestHistory
  /** Of the current period. */
  readonly flakes: number
  readonly failures: number
  readonly rerunSeconds: number
  /** Other tests have run for a whole period, and it has not. */
  readonly retired: boolean
}

/** A test that last ran before this day no longer runs. A repository that rests retires nothing. */
export function runningSince({days}: FullHistory, now: Date): string {
  const today = daysBefore(now.getTime(), 0)
  const latest = days.findLast(day => day.date <= today)?.date ?? today
  return daysBefore(Date.parse(latest), PERIOD_DAYS)
}

/** By the cost of the current period, then by all cost; retired tests last. */
export function rankByRecentCost(history: FullHistory, now: Date): Ranked[] {
  const [before, running] = [daysBefore(now.getTime(), PERIOD_DAYS), runningSince(history, now)]
  const ranked = history.testHistories().map(testHistory => {
    const days = testHistory.days.filter(day => day.date > before)
    const total = (key: 'flakes' | 'failures' | 'rerunSeconds'): number => sum(days.map(day => day[key]))
    const counts = {flakes: total('flakes'), failures: total('failures'), rerunSeconds: total('rerunSeconds')}
    return {testHistory, ...counts, retired: testHistory.lastRun < running}
  })
  return ranked.sort(
    (a, b) =>
      Number(a.retired) - Number(b.retired) ||
      b.rerunSeconds - a.rerunSeconds ||
      b.flakes + b.failures - (a.flakes + a.failures)
  )
}

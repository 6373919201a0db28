import {shorten} from '../system/text.ts'
import {compareText, daysBefore, later} from './calendar.ts'
import type {CauseRow, Ledger, OccurrenceRow, Streak, TestEntry} from './format.ts'
import {printLedger, printTest} from './ledger-text.ts'
import {flakesForAll} from './state.ts'

/** GitHub recommends no larger object, and its contents API returns none. */
const SIZE_LIMIT = 999_999
const KEPT_DAYS = 365
/** For a test that only one change has seen fail. */
const PASSING_INTEREST_DAYS = 90
/** GitHub re-runs a job for this long. */
const RERUN_DAYS = 30
const ROOM_FOR_TESTS = 1000
const RECENT_KEYS = 30_000

interface Detail {
  readonly recent: number
  /** Further failures that a re-run may yet show to be flakes. */
  readonly open: number
  readonly days: number
  readonly causes: number
  readonly labels: number
  /** Labels in which the test has never failed are listed. */
  readonly cleanLabels: boolean
  readonly example: number
  readonly keys: number
  readonly jobs: number
}

const FULL: Detail = {
  recent: 5,
  open: 256,
  days: 90,
  causes: 5,
  labels: 256,
  cleanLabels: true,
  example: 200,
  keys: 20_000,
  jobs: 1000
}
/** What is given up, step by step, while the file is too large. Counts and states are never touched. */
const REDUCED: readonly Detail[] = [
  {...FULL, recent: 3, open: 20, days: 30, causes: 3, labels: 12, keys: 12_000},
  {...FULL, recent: 2, open: 5, days: 30, causes: 2, labels: 6, cleanLabels: false, example: 120, keys: 8000},
  {recent: 1, open: 2, days: 14, causes: 2, labels: 3, cleanLabels: false, example: 80, keys: 6000, jobs: 600},
  {recent: 1, open: 1, days: 7, causes: 1, labels: 1, cleanLabels: false, example: 60, keys: 4000, jobs: 300}
]

/** Drops what is too old, and then what matters least, until the file fits. */
export function age(ledger: Ledger, now: number): Ledger {
  const oldest = daysBefore(now, KEPT_DAYS)
  const passing = daysBefore(now, PASSING_INTEREST_DAYS)
  // Least valuable first.
  let tests = ledger.tests
    .filter(test => test.last >= (concernsAll(test) ? oldest : passing))
    .map(trimmer(FULL, now))
    .map(test => ({test, weight: Number(concernsAll(test))}))
    .sort((a, b) => a.weight - b.weight || compareText(a.test.last, b.test.last))
    .map(({test}) => test)
  const dated = {
    ...forget(ledger, oldest),
    days: ledger.days.filter(([date]) => date >= oldest),
    jobs: ledger.jobs.filter(job => job.last >= oldest)
  }
  let detail = FULL
  let result = dated
  let excess = 0
  const overflows = (): boolean => {
    result = assemble(dated, tests, detail, now)
    excess = Buffer.byteLength(printLedger(result)) - SIZE_LIMIT
    return excess > 0
  }
  /** Changes one test after another, and no more of them than it takes. */
  const shrink = (change: (test: TestEntry, index: number) => TestEntry | undefined): void => {
    tests = tests.flatMap((test, index) => {
      if (excess <= 0) return [test]
      const smaller = change(test, index)
      excess -= sizeOf(test) - (smaller ? sizeOf(smaller) : 0)
      return smaller ? [smaller] : []
    })
  }

  if (!overflows()) return result
  // A change that breaks thousands of tests must not cost the others their detail.
  const surplus = tests.length - ROOM_FOR_TESTS
  shrink((test, index) => (index < surplus && !concernsAll(test) ? undefined : test))
  for (const next of REDUCED) {
    if (!overflows()) return result
    detail = next
    if (overflows()) shrink(trimmer(next, now))
  }
  while (overflows() && tests.length > 0) shrink(() => undefined)
  return result
}

const sizeOf = (test: TestEntry): number => Buffer.byteLength(printTest(test))

function concernsAll(test: TestEntry): boolean {
  return flakesForAll(test) || test.recent.some(row => row[6] === 'default')
}

/** The `count` items that score highest, the later of equals, in their own order. */
function best<T>(items: readonly T[], count: number, score: (item: T) => number): T[] {
  if (items.length <= count) return [...items]
  const kept = new Set(items.toSorted((a, b) => score(a) - score(b)).slice(items.length - count))
  return items.filter(item => kept.has(item))
}

function trimmer(detail: Detail, now: number): (test: TestEntry) => TestEntry {
  const [oldest, rerunnable, shown] = [
    daysBefore(now, KEPT_DAYS),
    daysBefore(now, RERUN_DAYS),
    daysBefore(now, detail.days)
  ]
  const isOpen = ([at, verdict, , , commit, , , , , tested]: OccurrenceRow): boolean =>
    verdict !== 'flaky' && commit !== null && tested !== 'dirty' && at >= rerunnable
  const streakScore = ({kind, runs}: Streak): number => (kind === 'failed' ? 1e9 : 0) + runs
  return test => {
    const kept = new Set([...test.recent.slice(-detail.recent), ...test.recent.filter(isOpen).slice(-detail.open)])
    const recent = test.recent.filter(row => kept.has(row) && row[0] >= oldest)
    // What shows that the test is flaky outranks all else, so that its state survives.
    const causeScore = ([signature, count, onDefault, changes]: CauseRow): number =>
      Math.sign(onDefault) * 1e12 + changes.length * 1e10 + (signature === recent.at(-1)?.[3] ? 1e9 : 0) + count
    const causes = best(test.causes, detail.causes, causeScore).map((cause): CauseRow => {
      const [signature, count, onDefault] = cause
      return onDefault > 0 && detail !== FULL ? [signature, count, onDefault, []] : cause
    })
    const labels = test.labels.filter(([, , flakes, failures]) => detail.cleanLabels || flakes + failures > 0)
    const streaks = best(test.streaks?.filter(streak => streak.last >= rerunnable) ?? [], detail.labels, streakScore)
    return {
      ...test,
      recent,
      causes: flakesForAll({...test, causes}) === flakesForAll(test) ? causes : test.causes,
      labels: best(labels, detail.labels, ([, , flakes, failures]) => flakes + failures),
      streaks: streaks.length > 0 ? streaks : undefined,
      days: test.days.filter(([date]) => date >= shown)
    }
  }
}

function assemble(ledger: Ledger, tests: readonly TestEntry[], detail: Detail, now: number): Ledger {
  const used = new Set(tests.flatMap(test => test.causes.map(([signature]) => signature)))
  return {
    ...withinKeys(ledger, detail.keys, now),
    // Jobs of the default branch outrank those that only a pull request has named.
    jobs: best(
      ledger.jobs,
      detail.jobs,
      job => Date.parse(job.lastOnDefault ?? job.last) * (job.lastOnDefault ? 2 : 1)
    ),
    tests: tests.toSorted((a, b) => compareText(a.id, b.id)),
    signatures: ledger.signatures
      .filter(([key]) => used.has(key))
      .map(([key, text]) => [key, shorten(text, detail.example)])
  }
}

/** Forgets the keys of the days before `day`. */
function forget(ledger: Ledger, day: string): Ledger {
  const last = ledger.recorded.findLast(([date]) => date < day)?.[0]
  if (last === undefined) return ledger
  return {
    ...ledger,
    forgotten: later(last, ledger.forgotten ?? ''),
    recorded: ledger.recorded.filter(([date]) => date >= day)
  }
}

/** Forgets whole days, oldest first. The last two, whose runs may still be going, get more room. */
function withinKeys(ledger: Ledger, most: number, now: number): Ledger {
  const yesterday = daysBefore(now, 1)
  let kept = 0
  const overflowing = ledger.recorded.findLast(([date, row]) => {
    kept += row.split(' ').length
    return kept > (date >= yesterday ? RECENT_KEYS : most)
  })
  return overflowing ? forget(ledger, daysBefore(Date.parse(overflowing[0]), -1)) : ledger
}

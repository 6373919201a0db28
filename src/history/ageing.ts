// What the store forgets. Age is counted in days with runs, not by a clock: a wrong clock adds a day, and deletes nothing.
import {groupBy, sum} from '../system/collections.ts'
import {keepInSuite} from './baseline.ts'
import {compareText, later} from './calendar.ts'
import {addSeconds} from './faults.ts'
import {isOpen} from './fold-test.ts'
import type {CauseEntry, JobEntry, StoreContent, Streak, TestDay, TestEntry} from './format.ts'
import {jobsOf} from './jobs.ts'
import {flakesForAll} from './state.ts'
import {printRow} from './store-text.ts'

export interface Limits {
  /** For the tests, their `signatures` and the jobs' days together, which are most of a store. */
  readonly bytes: number
  /** Above this, a test's older examples go, since every failed job reads the whole store. */
  readonly leanBytes: number
  readonly suite: number
  readonly jobs: number
  readonly keys: number
}

export const LIMITS: Limits = {bytes: 44_000_000, leanBytes: 30_000_000, suite: 100_000, jobs: 1000, keys: 400_000}
const KEPT_DAYS = 366
/** For a test that only one change has seen fail, and for a test's counts by day. */
const RECENT_DAYS = 90
/** GitHub re-runs a job for this long. */
const RERUN_DAYS = 30
/** For a job's counts by day: the dashboard's period, and the one before it. */
const JOB_DAYS = 60
/** A test with more rows than this has its days counted for all jobs together. */
const MOST_DAY_ROWS = 1000
const MASS_FAILURES = 200
const MAX_TESTS_THAT_FAILED_IN_ONE_CHANGE = 1000

interface Detail {
  readonly recent: number
  /** Further failures that a re-run may yet show to be flakes. */
  readonly open: number
  readonly days: number
  readonly causes: number
  readonly labels: number
  /** Labels in which the test has never failed are listed. */
  readonly cleanLabels: boolean
  /** What only an issue shows: the facts of each cause, and when the flake began. */
  readonly facts?: boolean
}

const FULL: Detail = {recent: 5, open: 256, days: RECENT_DAYS, causes: 5, labels: 256, cleanLabels: true, facts: true}
/** What is given up, step by step, while the store is too large. A test's own counts and state are never touched. */
const LEAN: readonly Detail[] = [
  {...FULL, recent: 3, open: 20, cleanLabels: false, facts: false},
  {...FULL, recent: 1, open: 5, days: 60, cleanLabels: false, facts: false}
]
const REDUCED: readonly Detail[] = [
  {recent: 1, open: 2, days: 60, causes: 3, labels: 6, cleanLabels: false},
  {recent: 1, open: 1, days: 30, causes: 2, labels: 1, cleanLabels: false}
]

/** The first of the last `count` days with runs; empty while there have been fewer. */
const firstOfLast = ({days}: StoreContent, count: number): string => days.at(-count)?.date ?? ''

/** Drops what is too old, and then what matters least, until the store fits. Gives how many tests had no room. */
export function age(content: StoreContent, limits: Limits = LIMITS): number {
  const [oldest, recent] = [firstOfLast(content, KEPT_DAYS), firstOfLast(content, RECENT_DAYS)]
  // Jobs of the default branch outrank those that only a pull request has named.
  const worth = (job: JobEntry): number => job.serial + (job.lastOnDefault ? content.runs : 0)
  const jobs = content.jobs.filter(job => job.last >= oldest)
  content.jobs = best(jobs, limits.jobs, worth)
  forgetJobDays(content, date => date < firstOfLast(content, JOB_DAYS))

  const kept = content.tests.filter(test => test.lastSeen >= (concernsAll(test) ? oldest : recent))
  content.tests = fit(content, kept.map(trimmer(content, FULL)), limits)
  const used = new Set(content.tests.flatMap(test => test.causes.map(cause => cause.signature)))
  content.signatures = content.signatures.filter(({signature}) => used.has(signature))
  const dropped = kept.length - content.tests.length
  if (dropped > 0) content.dropped = (content.dropped ?? 0) + dropped

  const running = content.suite.filter(row => row.lastRun >= recent)
  // Of one day's, those that were there first stay, so that generated names push out no steady test.
  const suite = new Set(best(running.toReversed(), limits.suite, row => Date.parse(row.lastRun)))
  keepInSuite(content, row => suite.has(row))
  content.massFailures = content.massFailures.filter(({at}) => at >= oldest).slice(-MASS_FAILURES)
  forgetKeys(content, oldest, limits.keys)
  content.days = content.days.slice(-KEPT_DAYS)
  return dropped
}

const sizeOfDays = (days: JobEntry['days'] = []): number => sum(days.map(day => printRow(day).length + 1))

/** Gives the bytes that this frees. */
function forgetJobDays({jobs}: StoreContent, isOld: (date: string) => boolean): number {
  const freed = sizeOfDays(jobs.flatMap(job => job.days?.filter(day => isOld(day.date)) ?? []))
  for (const job of jobs) job.days = job.days?.filter(day => !isOld(day.date))
  return freed
}

/** Gives the tests that there is room for. The jobs' days go, oldest first, before any test does. */
function fit(content: StoreContent, all: TestEntry[], limits: Limits): TestEntry[] {
  const examples = new Map(content.signatures.map(row => [row.signature, printRow(row).length]))
  const users = new Map<string, number>()
  for (const {signature} of all.flatMap(test => test.causes)) users.set(signature, (users.get(signature) ?? 0) + 1)
  const shareOf = ({signature}: CauseEntry): number => (examples.get(signature) ?? 0) / (users.get(signature) ?? 1)
  const sizeOf = (test: TestEntry): number => printRow(test).length + sum(test.causes.map(shareOf))
  const lean = Math.min(limits.leanBytes, limits.bytes)
  let excess = sum(all.map(sizeOf)) + sum(content.jobs.map(job => sizeOfDays(job.days))) - lean
  if (excess <= 0) return all

  // Least useful first.
  const ofOneChange = new Set(all.filter(test => !concernsAll(test)))
  let tests = all.toSorted(
    (a, b) => Number(ofOneChange.has(b)) - Number(ofOneChange.has(a)) || compareText(a.lastSeen, b.lastSeen)
  )
  /** Changes one test after another, and no more of them than it takes. */
  const shrink = (change: (test: TestEntry, index: number) => TestEntry | undefined): void => {
    tests = tests.flatMap((test, index) => {
      const smaller = excess > 0 ? change(test, index) : test
      if (smaller !== test) excess -= sizeOf(test) - (smaller ? sizeOf(smaller) : 0)
      return smaller ? [smaller] : []
    })
  }
  for (const detail of LEAN) shrink(trimmer(content, detail))
  excess -= limits.bytes - lean
  for (const detail of REDUCED) shrink(trimmer(content, detail))
  for (const {date} of content.days.slice(-JOB_DAYS)) {
    if (excess > 0) excess -= forgetJobDays(content, day => day <= date)
  }
  const surplus = ofOneChange.size - MAX_TESTS_THAT_FAILED_IN_ONE_CHANGE
  shrink((test, index) => (index < surplus ? undefined : test))
  // The newest of the tests that only one change has seen fail keep their room, or a full store would learn nothing.
  const newest = new Set(tests.filter(test => !concernsAll(test)).slice(-Math.ceil(tests.length / 20)))
  shrink(test => (newest.has(test) ? test : undefined))
  shrink(() => undefined)
  return tests.sort((a, b) => compareText(a.id, b.id))
}

function concernsAll(test: TestEntry): boolean {
  return test.defaultFailures > 0 || flakesForAll(test) || test.recent.some(one => one.onDefault)
}

/** The `count` items that score highest, the later of equals, in their own order. */
function best<T>(items: readonly T[], count: number, score: (item: T) => number): T[] {
  if (items.length <= count) return [...items]
  const kept = new Set(items.toSorted((a, b) => score(a) - score(b)).slice(items.length - count))
  return items.filter(item => kept.has(item))
}

function trimmer(content: StoreContent, detail: Detail): (test: TestEntry) => TestEntry {
  const [rerunnable, shown] = [firstOfLast(content, RERUN_DAYS), firstOfLast(content, detail.days)]
  const jobs = jobsOf(content)
  const isLive = ({label, position, last}: Streak): boolean => {
    const job = jobs.get(label)
    return (job && job.position === position ? job.last : last) >= rerunnable
  }
  const streakScore = ({kind, runs, confirmed}: Streak): number =>
    (kind === 'failed' ? 2e9 : confirmed ? 1e9 : 0) + runs
  return test => {
    const open = test.recent.filter(one => isOpen(one) && one.at >= rerunnable)
    const kept = new Set([...test.recent.slice(-detail.recent), ...open.slice(-detail.open)])
    const recent = test.recent.filter(one => kept.has(one))
    const latestFlake = recent.findLast(one => one.verdict === 'flaky')?.signature
    // What shows that the test is flaky comes first, so that its state survives. Its latest flake always has a place, or
    // a test whose places are taken could never be known to flake in a new way.
    const causeScore = ({signature, count, defaultFlakes, inContext, changes = []}: CauseEntry): number =>
      (inContext || signature === latestFlake ? 2e12 : Math.sign(defaultFlakes) * 1e12 + changes.length * 1e10) +
      (recent.findLastIndex(one => one.signature === signature) + 1) * 1e7 +
      count
    const all = detail.facts ? test.causes : test.causes.map(cause => ({...cause, facts: undefined}))
    const causes = best(all, detail.causes, causeScore).map(cause =>
      cause.inContext && detail !== FULL ? {...cause, changes: undefined} : cause
    )
    const labels = test.labels.filter(({flakes, failures}) => detail.cleanLabels || flakes + failures > 0)
    const streaks = best(test.streaks?.filter(isLive) ?? [], Math.max(2, detail.labels), streakScore)
    const days = test.days.filter(({date}) => date >= shown)
    const byJob = detail === FULL && days.length <= MOST_DAY_ROWS
    return {
      ...test,
      labels: best(labels, detail.labels, ({flakes, failures}) => flakes + failures),
      streaks: streaks.length > 0 ? streaks : undefined,
      causes: flakesForAll({...test, causes}) === flakesForAll(test) ? causes : all,
      onset: detail.facts ? test.onset : undefined,
      days: [...groupBy(days, day => day.date)].flatMap(([date, rows]) =>
        byJob && date >= rerunnable ? rows : ofAllJobs(date, rows)
      ),
      recent
    }
  }
}

function ofAllJobs(date: string, rows: readonly TestDay[]): TestDay {
  const total = (key: 'flakes' | 'failures' | 'rerunSeconds'): number => rows.map(row => row[key]).reduce(addSeconds, 0)
  return {date, flakes: total('flakes'), failures: total('failures'), rerunSeconds: total('rerunSeconds')}
}

/** Forgets the keys of whole days, oldest first. */
function forgetKeys(content: StoreContent, oldest: string, most: number): void {
  let kept = 0
  const yesterday = firstOfLast(content, 2)
  const last = content.recorded.findLast(({date, keys}) => {
    kept += keys.split(' ').length
    return date < oldest || (kept > most && date < yesterday)
  })?.date
  if (last === undefined) return
  content.forgotten = later(last, content.forgotten ?? '')
  content.recorded = content.recorded.filter(({date}) => date > last)
}

// What the figures are of: all jobs, or one. Where history does not tell a figure, it is undefined, and never zero.
import {PERIOD_DAYS, rankByRecentCost} from '../../history/activity.ts'
import {dayOf, daysBefore, daysBetween} from '../../history/calendar.ts'
import {addFaults} from '../../history/faults.ts'
import type {Fault, JobEntry, TestDay} from '../../history/format.ts'
import {wilson} from '../../history/statistics.ts'
import type {Day, FullHistory, TestHistory} from '../../history/test-history.ts'
import {isHang} from '../../results/hang.ts'
import {groupBy, sum, unique} from '../../system/collections.ts'

/** A flake is new for so long, if history goes back as far again without it. */
const NEW_DAYS = 14

export interface ScopedTest {
  readonly testHistory: TestHistory
  /** Its state, then its marks. */
  readonly states: readonly string[]
  /** Of the period. */
  readonly days?: readonly TestDay[]
  readonly beganOn?: string
}

export interface Scope {
  /** Empty for all jobs. */
  readonly job: string
  readonly now: Date
  readonly days: readonly Pick<Day, 'date' | 'runs' | 'flakyRuns' | 'hiddenRuns' | 'rerunSeconds'>[]
  /** All that were ever recorded. */
  readonly runs: number
  /** Of the period. */
  readonly faults: readonly Fault[]
  /** The runs of any job that an older release recorded without their job and faults: in the period, and in the one before. */
  readonly undetailed: readonly [number, number]
  /** By key. */
  readonly tests: ReadonlyMap<string, ScopedTest>
}

export interface Period {
  readonly from: string
  readonly runs: number
  readonly flakyRuns: number
  /** Those of the other runs in which quarantine hid a failure, as far as they were counted. */
  readonly hiddenRuns: number
  readonly countsHidden: boolean
  /** Of both together, so that to quarantine a test improves nothing. */
  readonly rate: ReturnType<typeof wilson>
  readonly rerunSeconds: number
}

/** The `length` days that ended `daysAgo`. */
function within<T extends {date: string}>(days: readonly T[], now: Date, daysAgo = 0, length = PERIOD_DAYS): T[] {
  const [from, to] = [daysBefore(now.getTime(), daysAgo + length - 1), daysBefore(now.getTime(), daysAgo)]
  return days.filter(day => day.date >= from && day.date <= to)
}

export const totalOf = <Key extends string>(rows: readonly {readonly [key in Key]?: number}[], key: Key): number =>
  sum(rows.map(row => row[key] ?? 0))

export function periodEnding({days, now}: Scope, daysAgo: number, length = PERIOD_DAYS): Period {
  const some = within(days, now, daysAgo, length)
  const [runs, flakyRuns, hiddenRuns] = [totalOf(some, 'runs'), totalOf(some, 'flakyRuns'), totalOf(some, 'hiddenRuns')]
  const from = daysBefore(now.getTime(), daysAgo + length - 1)
  const countsHidden = some.every(day => day.hiddenRuns !== undefined)
  const rate = wilson(flakyRuns + hiddenRuns, runs)
  return {from, runs, flakyRuns, hiddenRuns, countsHidden, rate, rerunSeconds: totalOf(some, 'rerunSeconds')}
}

/** `the last 30 days, in the job e2e`. */
export const describeScope = ({job}: Scope, period = `the last ${PERIOD_DAYS} days`): string =>
  `${period}, in ${job ? `the job ${job}` : 'all jobs'}`

/** Undefined if some of its failures were not counted apart. */
export function hiddenIn(days: readonly TestDay[]): number | undefined {
  return days.some(day => day.label === undefined && day.failures > 0) ? undefined : totalOf(days, 'hidden')
}

/** All jobs first, then each. `quarantined` has the keys of the tests that a live entry covers. */
export function scopesOf(history: FullHistory, quarantined: ReadonlySet<string>, now: Date): [Scope, ...Scope[]] {
  const {jobs, runs} = history.content
  const jobDays = jobs.flatMap(job => job.days ?? [])
  const undetailedAt = (daysAgo: number): number =>
    Math.max(0, totalOf(within(history.days, now, daysAgo), 'runs') - totalOf(within(jobDays, now, daysAgo), 'runs'))
  const undetailed = [undetailedAt(0), undetailedAt(PERIOD_DAYS)] as const
  const tests = rankByRecentCost(history, now).flatMap(({testHistory, retired}) => {
    const beganOn = firstFlakyDay(testHistory)
    const isNew = beganOn !== undefined && isRecent(beganOn, testHistory, history, now)
    const marks = marksOf(testHistory, {new: isNew, quarantined: quarantined.has(testHistory.key)})
    const days = within(testHistory.days, now)
    const failedIn = Object.entries(testHistory.labels).flatMap(([job, one]) =>
      one.flakes + one.failures > 0 ? job : []
    )
    return unique(['', ...failedIn]).map(job => {
      const states = [retired ? 'retired' : stateIn(testHistory, job), ...marks]
      return {job, testHistory, states, beganOn, days: job ? daysIn(job, testHistory, days) : days}
    })
  })
  const byJob = groupBy(tests, test => test.job)
  const scope = (job: string, days: Scope['days'], runs: number, detail: NonNullable<JobEntry['days']>): Scope => {
    const faults = addFaults(within(detail, now).flatMap(day => day.faults ?? []))
    const tests = new Map(byJob.get(job)?.map(test => [test.testHistory.key, test]))
    return {job, now, days, runs, faults, undetailed, tests}
  }
  // A day without a failure had none to hide, whichever release recorded it.
  const days = history.days.map(day => (day.failures === 0 ? {...day, hiddenRuns: 0} : day))
  const ofJobs = jobs.map(({label, runs, days = []}) => {
    const timed = days.map(day => ({...day, rerunSeconds: day.faults?.find(({kind}) => kind === 'any')?.seconds ?? 0}))
    return scope(label, timed, runs, days)
  })
  return [scope('', days, runs, jobDays), ...ofJobs]
}

function daysIn(job: string, {labels, flakes, failures}: TestHistory, days: TestDay[]): TestDay[] | undefined {
  const onlyHere = labels[job]?.flakes === flakes && labels[job].failures === failures
  if (onlyHere) return days
  return days.some(day => day.label === undefined) ? undefined : days.filter(day => day.label === job)
}

/** A test is broken only in the jobs that still run it and fail it. */
function stateIn({state, failingJobs}: TestHistory, job: string): string {
  if (state !== 'broken' || failingJobs.length === 0) return state
  const failing = failingJobs.filter(one => !one.ranWithout)
  if (failing.length === 0) return 'failing'
  return !job || failing.some(({label}) => label === job) ? state : 'broken elsewhere'
}

/** The day of its first flake, or of the first since it recovered. */
function firstFlakyDay({began, days, flakes, firstSeen}: TestHistory): string | undefined {
  if (began?.date || flakes === 0) return began?.date
  return totalOf(days, 'flakes') === flakes ? days.find(day => day.flakes > 0)?.date : dayOf(firstSeen)
}

function isRecent(day: string, {state, began}: TestHistory, {days}: FullHistory, now: Date): boolean {
  const wasAbsent = began !== undefined || daysBetween(days[0]?.date ?? day, Date.parse(day)) >= NEW_DAYS
  return state !== 'recovered' && wasAbsent && daysBetween(day, now.getTime()) < NEW_DAYS
}

function marksOf({causes, recipe, proofs = []}: TestHistory, known: {new: boolean; quarantined: boolean}): string[] {
  const marks = {
    ...known,
    hangs: causes.some(({facts, text}) => isHang({message: facts?.message ?? text})),
    recipe: recipe !== undefined,
    'fix proved': proofs.some(({outcome}) => outcome === 'proved')
  }
  return Object.entries(marks).flatMap(([mark, holds]) => (holds ? mark : []))
}

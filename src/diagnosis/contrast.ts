// Whether something tells a test's failed attempts from its passed ones, and from the quiet time around them.
import type {TimeWindow} from '../clusters/record.ts'
import {signatureOf} from '../results/same-failure.ts'
import {groupBy, sum} from '../system/collections.ts'
import type {TimelineEntry} from './entry.ts'
import type {RunRecord} from './leads/search.ts'
import type {TimedAttempt} from './model.ts'
import {countBefore, countIn, joined, lengthOf, overlapOf, spanOf, timesIn, totalOf, without} from './windows.ts'

type EntryType = TimelineEntry['type']
type Attempts = readonly TimedAttempt[]

export interface Comparison {
  readonly failed: Attempts
  /** The same, in groups that failed alike. One cause must explain a whole group. */
  readonly alike: readonly Attempts[]
  readonly passed: Attempts
  /** Whether a pass had the neighbours that the failure had, as a confirmation has. It is then the better comparison. */
  isWhole(pass: TimedAttempt): boolean
  /** This test's attempts and other tests' failures, which may have the same cause. All else is quiet time. */
  readonly busy: readonly TimeWindow[]
  /** When tests ran. */
  readonly span: TimeWindow
}

export interface Contrast {
  /** 1 for what occurs in every failure and never else. */
  readonly strength: number
  /** The failed attempts that have it. `zone` and `count` are of the first. */
  readonly failed: readonly [TimedAttempt, ...TimedAttempt[]]
  readonly zone: TimeWindow
  readonly count: number
  /** It came just before the attempt, not in it. */
  readonly early?: boolean
  /** The passes that it was compared with, and how often it occurs in one of them. */
  readonly passed: Attempts
  readonly inPass: number
}

export interface Occurrences {
  readonly type: EntryType
  readonly times: readonly number[]
  /** When its source was heard from, if longer than the tests ran. */
  readonly source?: TimeWindow
}

/** Of many attempts, a quarter may disagree. Of three or fewer, none may. */
const AGREEMENT = 0.75
/** How long after the fact each kind of entry may be dated. */
const DELAY_MS: Readonly<Partial<Record<EntryType, number>>> = {
  log: 250,
  'node-log': 250,
  file: 300,
  event: 1000,
  console: 1000,
  trouble: 2000,
  restart: 2000
}
/** What also occurs elsewhere stands out if the failure has at least this many, and so many times more. */
const BURST = {least: 5, times: 3, rate: 8}
const STRENGTH = {early: 0.55, burst: 0.7, outlasting: 0.85, noPass: 0.85, someFailures: 0.85}

export function compare(attempts: Attempts, {failures, span}: RunRecord): Comparison {
  const failed = attempts.filter(({status}) => status === 'failed')
  return {
    failed,
    alike: [...groupBy(failed, signatureOf).values()],
    passed: attempts.filter(({status}) => status === 'passed'),
    isWhole: ({round}) => failed.every(other => round.tests >= other.round.tests),
    busy: joined([...attempts.map(({view}) => view), ...failures]),
    span
  }
}

/** When a cause of this failure could have been recorded. What follows is the clean-up's doing. */
export function zoneOf({window, view, round, endedAt}: TimedAttempt, type: EntryType): TimeWindow {
  if (type === 'console' && round.to <= view.to && window.to - endedAt < 1000) return {from: window.from, to: view.to}
  return {from: window.from, to: Math.min(view.to, endedAt + (DELAY_MS[type] ?? 0))}
}

export function quietTimeOf({busy, span}: Comparison, source: TimeWindow = span): TimeWindow[] {
  return without(spanOf([span, source]), busy)
}

function isRecorded({timing, output}: TimedAttempt, type: EntryType): boolean {
  return type === 'output' ? output !== '' : timing !== 'guess' || (type !== 'console' && type !== 'machine')
}

/** The best of `judge` over the groups of failures. A cause of only some failures counts for less. */
export function bestOverGroups(
  {alike, passed}: Comparison,
  type: EntryType,
  judge: (failed: Attempts, passed: Attempts) => Contrast | undefined
): Contrast | undefined {
  const recorded = (attempts: Attempts): TimedAttempt[] => attempts.filter(one => isRecorded(one, type))
  const found = alike.flatMap(group => judge(recorded(group), recorded(passed)) ?? [])
  const [best] = found.toSorted((a, b) => b.strength - a.strength)
  if (!best) return undefined
  const [first, ...others] = best.failed
  const inOtherGroups = found.flatMap(contrast => (contrast === best ? [] : contrast.failed))
  const share = (found.length < alike.length ? STRENGTH.someFailures : 1) * (best.passed[0] ? 1 : STRENGTH.noPass)
  return {...best, failed: [first, ...others, ...inOtherGroups], strength: best.strength * share}
}

/** The attempts that pass the test, if enough of them do. */
export function mostOf(attempts: Attempts, has: (attempt: TimedAttempt) => boolean): Contrast['failed'] | undefined {
  const [first, ...others] = attempts.filter(has)
  return first && others.length + 1 >= AGREEMENT * attempts.length ? [first, ...others] : undefined
}

/** The highest of the passes' values, leaving out the quarter that may disagree. */
export function usualOf(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * AGREEMENT) - 1] ?? 0
}

/** For what happens at moments, such as a log line. Undefined if an attempt or the quiet time refutes it. */
export function contrastOf(occurrences: Occurrences, comparison: Comparison): Contrast | undefined {
  const {type, times, source} = occurrences
  // A kubelet's log is read only now and then. One that ends before a pass says nothing of it.
  const covered = comparison.passed.filter(({view}) => type !== 'node-log' || !source || source.to >= view.from)
  return bestOverGroups({...comparison, passed: covered}, type, (group, passed) => {
    // What an earlier step logged as it ended is no part of the round.
    const widened = (attempt: TimedAttempt): TimeWindow => {
      const {window, view, round} = attempt
      return {...zoneOf(attempt, type), from: Math.min(window.from, Math.max(view.from, round.from))}
    }
    const inside = mostOf(group, attempt => countIn(times, zoneOf(attempt, type)) > 0)
    const failed = inside ?? mostOf(group, attempt => countIn(times, widened(attempt)) > 0)
    if (!failed) return undefined
    const early = countIn(times, zoneOf(failed[0], type)) === 0
    const zone = early ? widened(failed[0]) : zoneOf(failed[0], type)
    const own = timesIn(times, zone)
    const inPass = usualOf(passed.map(attempt => countIn(times, passZoneOf(attempt, type, !inside, group))))
    const isBurst = own.length >= Math.max(BURST.least, BURST.times * inPass)
    if (inPass > 0 && (!isBurst || passed.some(attempt => goesOnThrough(attempt, times, own)))) return undefined
    const apart = apartFromQuietTime(occurrences, {...comparison, passed}, zone)
    const strength = Math.min(apart, inPass > 0 ? STRENGTH.burst : 1) * (inside ? 1 : STRENGTH.early)
    return strength > 0 ? {strength, failed, zone, count: own.length, early, passed, inPass} : undefined
  })
}

function passZoneOf(
  {window, view, round}: TimedAttempt,
  type: EntryType,
  early: boolean,
  failed: Attempts
): TimeWindow {
  if (type !== 'console' && type !== 'file') return {from: early ? view.from : window.from, to: view.to}
  // These lines are dated only roughly, and a runner prints what it likes at any time of its round.
  return type === 'console' && failed.every(other => other.round.number !== round.number) ? round : view
}

/** Whether it kept its pace until the pass had ended, as against an outage that the pass outlived. */
function goesOnThrough({window}: TimedAttempt, times: readonly number[], own: readonly number[]): boolean {
  const inPass = timesIn(times, window)
  const pace = ((own.at(-1) ?? 0) - (own[0] ?? 0)) / Math.max(1, own.length - 1)
  const keptPace = inPass.length >= 2 && lengthOf(window) / inPass.length <= 3 * pace
  return keptPace && window.to - (inPass.at(-1) ?? 0) <= 3 * pace
}

/** 1 if the quiet time has none of it, and 0 if it is as common there as in the failure's `zone`. */
function apartFromQuietTime({times, source}: Occurrences, comparison: Comparison, zone: TimeWindow): number {
  const own = timesIn(times, zone)
  const {passed} = comparison
  let quiet = quietTimeOf(comparison, source)
  const countQuiet = (): number => sum(quiet.map(window => countIn(times, window)))
  if (countQuiet() === 0) return 1
  // An outage may begin before the test and end after it. That is one episode, unless it is always there.
  const episode = episodeOf(times, own)
  const before = quiet.filter(({to}) => to <= zone.from)
  const isOld = sum(before.map(window => overlapOf(window, episode))) > totalOf(before) / 2
  const hasEnded = passed.some(({window}) => window.to > episode.to + episode.maxPause)
  const neverEnded = passed.some(({window}) => window.to < episode.to)
  if (hasEnded || !(isOld || neverEnded)) {
    quiet = quiet.flatMap(window => without(window, [episode]))
    if (countQuiet() === 0) return STRENGTH.outlasting
  }
  const length = Math.max(1000, lengthOf(zone))
  const isDenser = own.length / length >= (BURST.rate * countQuiet()) / Math.max(1000, totalOf(quiet))
  if (own.length < BURST.least || !isDenser) return 0
  const peak = Math.max(...quiet.map(window => mostWithin(timesIn(times, window), length)))
  return own.length >= BURST.times * peak ? STRENGTH.burst : 0
}

/** The stretch around `own` in which it goes on without a pause longer than `maxPause`. */
function episodeOf(times: readonly number[], own: readonly number[]): TimeWindow & {readonly maxPause: number} {
  const longest = own.reduce((most, time, index) => Math.max(most, time - (own[index - 1] ?? time)), 0)
  const maxPause = own.length < 3 ? 0 : 2.5 * longest
  const at = (index: number): number => times[index] ?? Number.NaN
  let [first, last] = [countBefore(times, own[0] ?? 0), countBefore(times, (own.at(-1) ?? 0) + 1) - 1]
  while (at(first) - at(first - 1) <= maxPause) first--
  while (at(last + 1) - at(last) <= maxPause) last++
  return {from: at(first), to: at(last), maxPause}
}

/** The most that any stretch of this length holds. */
function mostWithin(times: readonly number[], length: number): number {
  return times.reduce((most, time, index) => Math.max(most, index + 1 - countBefore(times, time - length)), 0)
}

// What the search for one test's leads starts from, and what each part of it gives back.
import type {TimeWindow, TroubleKind} from '../../clusters/record.ts'
import type {Comparison} from '../contrast.ts'
import type {TimelineEntry} from '../entry.ts'
import type {Life} from '../lives.ts'
import type {MachineSample, StepRow, TimedAttempt} from '../model.ts'
import type {Series} from '../series.ts'
import {lengthOf} from '../windows.ts'
import type {Relevance} from './relevance.ts'

/** A bad state of one object, from `entry.time` on. One that happened at a moment has no `until`. */
export interface TroublePeriod {
  readonly kind: TroubleKind
  readonly entry: TimelineEntry
  readonly until?: number
}

/** What was recorded while the tests ran. */
export interface RunRecord {
  readonly series: readonly Series[]
  readonly lives: readonly Life[]
  /** The same in order, by `objectKeyOf`. */
  readonly byObject: ReadonlyMap<string, readonly Life[]>
  /** An object's single values at a time, by their paths. */
  fieldsAt(life: Life, time: number): ReadonlyMap<string, unknown>
  readonly troubles: readonly TroublePeriod[]
  readonly machine: readonly MachineSample[]
  /** The templates of what passing tests printed. */
  readonly routine: ReadonlySet<number>
  /** Whether a console line only repeats a test's output or failure. */
  isEcho(line: string): boolean
  /** The views of every test's failed attempts. */
  readonly failures: readonly TimeWindow[]
  /** When tests ran. */
  readonly ran: TimeWindow
  /** The part of that whose logs were read. */
  readonly span: TimeWindow
  /** The test's process started a cluster for itself, which tests of other processes cannot have touched. */
  readonly hasOwnCluster?: boolean
}

export interface LeadSearch extends RunRecord {
  readonly attempts: readonly TimedAttempt[]
  readonly steps: readonly StepRow[]
  readonly comparison: Comparison
  readonly relevance: Relevance
  /** The failure is a time-out, or took far longer than the pass. */
  readonly waited: boolean
}

export interface LeadCandidate {
  /** What it says, without what differs from run to run. It is one of its topics too. */
  readonly key: string
  readonly text: string
  readonly quote?: string
  readonly attempt: TimedAttempt
  readonly entry: TimelineEntry
  /** About 1 for an error that only the failure has, and that nothing else ties to it. */
  readonly score: number
  /** Of the candidates that share a topic, only the best is kept. */
  readonly topics: readonly string[]
  /** Something was down, which can explain what others logged about it. */
  readonly isOutage?: boolean
}

const TIME_OUT = /timed? ?out|deadline|exceeded|too (?:long|slow)|within \d|waiting for|\bhung\b/i

export function isTimeOut({message, detail = ''}: TimedAttempt): boolean {
  return TIME_OUT.test(`${message} ${detail.slice(0, 500)}`)
}

type FailedPart = {readonly step?: string; readonly inFailure: TimeWindow; readonly inPass: TimeWindow}

/** The step that failed, and its time in a pass. Without such a step, the whole test. */
export function failedPartOf(attempt: TimedAttempt, pass: TimedAttempt, {attempts, steps}: LeadSearch): FailedPart {
  const row = steps.find(one => one.steps[attempts.indexOf(attempt)]?.failed)
  const [failed, passed] = [attempt, pass].map(one => row?.steps[attempts.indexOf(one)])
  if (!failed?.startedAt || !passed?.startedAt) {
    const wholeOf = ({window: {from}, timing, endedAt, seconds}: TimedAttempt): TimeWindow => ({
      from,
      to: timing === 'test' ? endedAt : from + seconds * 1000
    })
    return {inFailure: wholeOf(attempt), inPass: wholeOf(pass)}
  }
  return {
    step: failed.text,
    inFailure: {from: failed.startedAt, to: attempt.endedAt},
    inPass: {from: passed.startedAt, to: passed.startedAt + (passed.seconds ?? 0) * 1000}
  }
}

/** The time at which a pass had got as far as the failure did. What it has after that, the failure never came to. */
export function reachOf(attempt: TimedAttempt, pass: TimedAttempt, search: LeadSearch): number {
  const {inFailure, inPass} = failedPartOf(attempt, pass, search)
  return Math.min(inPass.to, inPass.from + 2 * lengthOf(inFailure))
}

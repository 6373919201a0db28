// What the search for one test's leads starts from, and what each part of it gives back.
import type {TimeWindow, TroubleKind} from '../../clusters/record.ts'
import type {Comparison} from '../contrast.ts'
import type {TimelineEntry} from '../entry.ts'
import type {MachineSample, TimedAttempt} from '../model.ts'
import type {Series} from '../series.ts'
import type {Relevance} from './relevance.ts'

/** A bad state of one object, from `entry.time` on. One that happened at a moment has no `until`. */
export interface TroublePeriod {
  readonly kind: TroubleKind
  readonly entry: TimelineEntry
  readonly until?: number
}

/** All that was recorded while the tests ran. It is the same for every test. */
export interface RunRecord {
  readonly series: readonly Series[]
  /** Each object's changes in order, by `objectKeyOf`. */
  readonly histories: ReadonlyMap<string, readonly TimelineEntry[]>
  readonly troubles: readonly TroublePeriod[]
  readonly machine: readonly MachineSample[]
  /** The templates of what passing tests printed. */
  readonly routine: ReadonlySet<number>
  /** Whether a console line only repeats a test's output or failure. */
  isEcho(line: string): boolean
  /** The views of every test's failed attempts. */
  readonly failures: readonly TimeWindow[]
  /** The same without their margins. */
  readonly failedWindows: readonly TimeWindow[]
  /** When tests ran. */
  readonly span: TimeWindow
}

export interface LeadSearch extends RunRecord {
  readonly attempts: readonly TimedAttempt[]
  readonly comparison: Comparison
  readonly relevance: Relevance
  /** The failure is a time-out, or took far longer than the pass. */
  readonly waited: boolean
}

export interface LeadCandidate {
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

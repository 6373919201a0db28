// What a runner tells as its tests run. Plug-ins write one event a line, as JSON; Go's own events and JUnit are turned
// into these. Unlike a report, a runner's events survive a crash, and know which tests were meant to run.
import type {RunnerReason} from './runner-reasons/all.ts'
import type {Attempt, GapCode, OutputSpan, Problem, Status} from './test.ts'

/** `T` is how the runner describes a test, in its own terms. A `key` names one test within one process. */
export type RunnerEvent<T extends object> =
  /** A process began. It must `end`, or else it died. */
  | {readonly event: 'start'; readonly version?: string}
  | {readonly event: 'end'}
  /** Announces a test, which is then due unless it is `excluded` by a filter. Again, it adds to the description. */
  | {readonly event: 'test'; readonly key: string; readonly test: T; readonly excluded?: boolean}
  | Began
  /** It waits for its turn, and will begin again. */
  | {readonly event: 'paused'; readonly key: string}
  | Outcome
  | Cut
  | {readonly event: 'seed'; readonly seed: string}
  /** The launch writes a report or log at this path or glob, among the user's files. */
  | {readonly event: 'writes'; readonly path: string}
  | ({readonly event: 'problem'} & Problem)
  | {readonly event: 'assumption'; readonly reason: RunnerReason}

export interface Began {
  readonly event: 'began'
  readonly key: string
  /** Epoch milliseconds. */
  readonly at?: number
  /** It runs other tests, or waits for them, so its own time says nothing of a hang. Told again once that shows. */
  readonly holds?: 'reported' | 'unreported'
  /** The process that tells of it. */
  readonly pid?: number
}

/** One attempt is over. A skip is the test's own wish, unless `deliberate` is false. */
export interface Outcome extends Partial<Omit<Attempt, 'output'>> {
  readonly event: 'ended'
  readonly key: string
  readonly status: Status
  /** What it printed. */
  readonly output?: string
  /** Where that lies, if it is in a file already. */
  readonly spans?: readonly OutputSpan[]
}

/** Why tests did not run: those named, or else some that cannot be listed, in `group` or anywhere. */
export interface Cut {
  readonly event: 'cut'
  readonly code: GapCode
  /** Completes "… never ran, because". */
  readonly cause: string
  readonly keys?: readonly string[]
  readonly group?: string
  /** The failures whose retry also runs these tests. */
  readonly behind?: readonly string[]
}

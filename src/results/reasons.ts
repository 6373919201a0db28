// Why a run blocks, what it assumed, and why a test is excused. Each is a code with data, which `report/` puts into words.
import type {Exit} from '../system/process.ts'
import type {RunnerReason} from './runner-reasons/all.ts'
import type {Problem} from './test.ts'

/** The first few of some names, and how many there are. */
export interface Some {
  readonly names: readonly string[]
  readonly count: number
}

export function some(names: readonly string[]): Some {
  return {names: names.slice(0, 5), count: names.length}
}

/** What a user can change so that Flakegate holds the runner's own command. */
export type WayToCatch = 'give-run' | 'drop-rerun' | 'drop-arguments' | 'use-exec'

/** Tests that never ran, or may not have: those named, or else some in `group`, or anywhere. */
interface Unrun {
  readonly tests?: Some
  readonly group?: string
  /** The runner's account, which completes "… never ran, because". */
  readonly cause: string
  readonly fix: WayToCatch | 'runner' | 'other-problem'
}

/** Why a confirmation was not clean. */
export type Obstacle =
  | {readonly is: 'failure'; readonly test: string; readonly failure: string}
  | {readonly is: 'problem'; readonly problem: Problem}
  | {readonly is: 'missing'; readonly tests: Some}
  | {readonly is: 'order' | 'time'}

/** Why `mode: collect` lacks a job's result. `labels` are those that it has. */
export type MissingJob = Readonly<
  | {code: 'results-not-listed'; error: string}
  | {code: 'result-unreadable'; artifact: string; error: string}
  | {code: 'results-not-read'; count: number}
  | {code: 'label-shared'; label: string; jobs: number; ranAgain: number}
  | {code: 'no-result'}
  | {code: 'too-few-results'; jobs: number; expected: number; labels: readonly string[]}
  | {code: 'labels-absent'; absent: readonly string[]; labels: readonly string[]}
>

/** The problems that Flakegate finds itself, whatever the runner. */
export type ProblemReason = Readonly<
  | MissingJob
  | {code: 'cancelled'; running?: readonly string[]; stuck?: readonly string[]; command?: string}
  | {code: 'rerun-timeout'; seconds: number; running?: readonly string[]}
  | {code: 'before-rerun-failed'; exit: Exit; attempt: number}
  | {code: 'own-error'; error: string; command?: string}
  | {code: 'unexplained-exit'; exit: Exit; attempt: number; suggests: 'no-program' | 'limit' | 'other-failure'}
  | {code: 'earlier-step'; outcome: 'failure' | 'cancelled' | 'skipped'}
  | {
      code: 'script-failed'
      exit: Exit
      caught: 'before-tests' | 'nothing' | 'passed' | 'excused'
      command?: string
      quote?: string
    }
  | {code: 'stopped-by-script'; signal: string}
  | {code: 'publishing-failed'; exit: Exit}
  | ({code: 'never-ran'} & Unrun)
  | {code: 'cut-by-quarantined' | 'later-command'}
  | {code: 'too-many-failures'; failed: number; limit: number; ran?: number}
  | {code: 'no-tests'; allSkipped: boolean}
  | {code: 'hidden-by-pipe'}
  | {code: 'uncaught-failure'; command: string; quote: string}
  | {code: 'no-report'; globs: readonly string[]; found: 'nothing' | 'other-xml' | 'nothing-from-rerun'}
  | {code: 'stale-report'; files: Some}
  | {code: 'not-confirmed'; tries: number; obstacle: Obstacle}
>

/** A line as it should read. With no `file`, it is one of `run`. */
export interface LineToChange {
  readonly file?: string
  readonly line: number
  readonly text: string
}

/** What a verdict took on trust. */
export type Assumption = Readonly<
  | {code: 'reports-alone' | 'nothing-caught' | 'other-order' | 'jobs-not-counted'}
  | {code: 'not-caught'; command: string; error?: string}
  | {code: 'uncaught'; command: string; is: 'missed' | 'wrapper' | 'without-driver'; change?: LineToChange}
  | {code: 'server'; command: string}
  | {code: 'not-in-reports'; invocation: string}
  | {code: 'unknown-runner'; fix: WayToCatch}
  | {code: 'script-never-ended'; hasRerun: boolean}
  | ({code: 'may-never-have-run'} & Unrun)
  | {code: 'never-passed-whole'; fix: WayToCatch | 'confirm'}
  | {code: 'passed-alone'; tests: Some; fix: WayToCatch | 'confirm'}
  | {code: 'cannot-run-twice' | 'quarantined-ran'; tests: Some}
  | {code: 'files-left'; files: Some}
  | {code: 'not-published'; what: string}
  | {code: 'runner'; reason: RunnerReason}
>

/** How a test did in its repeats, and on the default branch. */
interface Rates {
  readonly failures: number
  readonly runs: number
  readonly branch: string
}

/** A quarantine entry, by the list and the line that hold it. */
export type CitedEntry = Readonly<
  {source: string; line: number} & {[key in 'when' | 'until' | 'owner' | 'issue' | 'reason']?: string}
>

export type NotAutoQuarantined =
  'broken' | 'recovered' | 'fails-too-often' | 'only-alone' | 'data-race' | 'no-message' | 'new-failure'

/** What the quarantine list or history says of a test's failures. */
export type ExcuseNote = Readonly<
  | {code: 'quarantined' | 'entry-expired'; entry: CitedEntry}
  | {code: 'other-failure'; entries: readonly CitedEntry[]; failure: string}
  | {code: 'change-quarantines'; branch: string}
  | {code: 'auto-quarantined'; flakes: number; runs: number; cleanRunsNeeded: number}
  | {code: 'not-auto-quarantined'; finding: NotAutoQuarantined}
  | {code: 'broken-on-default'; branch: string; commit?: string; since: string}
>

/** What became of a script's failed set-up. */
export type SetUpNote = Readonly<
  | {code: 'set-up-retried' | 'failed-another-way' | 'may-be-a-runner'}
  | {code: 'set-up-not-retried'; finding: 'lasting' | 'tests' | 'unknown'}
  | {code: 'set-up-on-flaky'; policy: 'known' | 'fail'}
  | {code: 'may-be-a-test'; sawTests: boolean}
  | {code: 'tripped-over-leftover'; failure: string}
>

/** Why a failed test is excused, or blocks. */
export type Note = Readonly<
  | ExcuseNote
  | SetUpNote
  | {code: 'race' | 'snapshot' | 'missed' | 'fails-every-first-attempt' | 'script-retried'}
  | {code: 'on-flaky'; policy: 'known' | 'fail'}
  | {code: 'ran-without'; test: string}
  | {code: 'fails-in-suite'; canBisect: boolean; files?: Some}
  | {code: 'fails-every-repeat'; repeats: number; inSuite: boolean}
  | ({code: 'new-and-flaky'} & Rates)
  | ({
      code: 'repeated'
      finding: 'made-flaky' | 'not-repeated' | 'too-little' | 'clean' | 'clean-alone'
      repeats: number
      baseline: {runs: number; failures: number}
    } & Rates)
>

/** What the maintainers may want to know or do. */
export type Remark = Readonly<
  | {code: 'no-history' | 'mostly-new'; branch: string}
  | {code: 'new-tests' | 'edited-tests'; tests: number; cleanRepeats: number; atLeast: boolean}
  | {code: 'cannot-repeat'; tests: Some}
  | {code: 'no-diff'; error: string}
  | {code: 'no-default-branch' | 'large-change'}
  | {code: 'whole-reruns'; fix: WayToCatch}
  | {code: 'overwritten'; files: Some}
>

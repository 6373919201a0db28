// What a runner or a report can tell of, beside tests: a code with data, which `report/` puts into words.
import type {JunitReason} from './junit.ts'

/** Those that any runner can have. A `subject` is a package, a file, a suite or the runner itself. */
type CommonReason = Readonly<
  | {code: 'not-built' | 'outside-tests' | 'cut-short' | 'focus' | 'dry-run' | 'nothing-selected'; subject: string}
  | {code: 'died'; subject: string; hadLoaded: boolean}
  /** The runner counted more tests, or more failures, than its reports hold. */
  | {code: 'counts-differ'; subject: string; of: 'tests' | 'failures'; counted: number; reported: number}
  /** Behind a script that starts the runner more than once. */
  | {code: 'report-replaced'; subject: string}
  /** A failed test may be the cause, so a whole run decides. */
  | {code: 'coverage-threshold'}
  | {code: 'threshold-unchecked'; subject: string}
  | {code: 'events-cut-off'}
>

/** Problems and assumptions that only Ginkgo can have. */
type GinkgoReason = Readonly<
  /** Unlike `cut-short`, finishing the run can settle it. */
  | {code: 'suite-unfinished'; subject: string; by: 'time-out' | 'earlier-suite' | 'interrupt'}
  | {code: 'race-outside-specs'}
  | {code: 'failures-beside-specs'; failures: readonly string[]}
  | {code: 'suite-only-in-rerun'; subject: string}
>

/** Problems and assumptions that only the JavaScript runners can have. */
type JavaScriptReason = Readonly<
  | {code: 'js-reporter-missing'; reporter: string; package: string}
  | {code: 'node-exited-early'; file: string}
  | {code: 'node-parent-failed'; failures: number}
  | {code: 'node-junit-alone'}
>

/** Problems and assumptions that only Maven and Gradle can have. */
type JvmReason = Readonly<{code: 'jvm-ended'; subject: string} | {code: 'junit-seed-unknown'}>

export type RunnerReason = (CommonReason | GinkgoReason | JavaScriptReason | JvmReason | JunitReason) & {
  /** The report that shows it. */
  readonly report?: string
  /** The runner's own account, such as a compiler's output. */
  readonly quote?: string
}

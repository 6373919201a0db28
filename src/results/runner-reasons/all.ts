// What a runner or a report can tell of, beside tests: a code with data, which `report/` puts into words.

import type {GinkgoReason} from './ginkgo.ts'
import type {JavaScriptReason} from './javascript.ts'
import type {JunitReason} from './junit.ts'
import type {JvmReason} from './jvm.ts'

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

export type RunnerReason = (CommonReason | GinkgoReason | JavaScriptReason | JvmReason | JunitReason) & {
  /** The report that shows it. */
  readonly report?: string
  /** The runner's own account, such as a compiler's output. */
  readonly quote?: string
}

import type {SourceLocation} from './failure.ts'
import type {ProblemReason} from './reasons.ts'
import type {RunnerReason} from './runner-reasons/all.ts'

export type Status = 'passed' | 'failed' | 'skipped'

/** A runner's name in the registry, which is also its value for the `runner` input. */
export type RunnerName = string

export type ProblemKind =
  | 'no-report'
  | 'unreadable-report'
  | 'no-tests'
  | 'incomplete-run'
  | 'unexplained-exit'
  | 'build-error'
  | 'too-many-failures'
  | 'not-confirmed'
  | 'missing-job'
  | 'rerun-timeout'
  | 'before-rerun-failed'
  | 'cancelled'

/** Something other than a failed test that blocks. */
export type Problem = {readonly kind: ProblemKind} & (ProblemReason | RunnerReason)

/** Where a test's printed output lies in its report; it is read only when needed. */
export interface OutputSpan {
  readonly path: string
  readonly start: number
  readonly end: number
  /** The bytes are XML, in the report's encoding. Otherwise they are plain UTF-8. */
  readonly xml?: boolean
}

/** One execution of one test. */
export interface Attempt {
  readonly status: Status
  readonly seconds: number
  /** A short statement of the failure or skip; empty for a pass. */
  readonly message: string
  /** The failure's body, bounded in size. */
  readonly detail?: string
  /** Where it failed, as its text says. */
  readonly location?: SourceLocation
  readonly output?: readonly OutputSpan[]
  /** Epoch milliseconds, where the runner tells. */
  readonly startedAt?: number
  /** Which of its runner's parallel processes ran it, from 1, where the runner tells. */
  readonly worker?: number
  /** A detected data race, which no retry excuses. */
  readonly race?: boolean
  /** A failure that only repeats a child's, as a Go parent's does. */
  readonly echo?: boolean
  /** A skip that the test itself asked for, so not a test that was cut off or filtered out. */
  readonly deliberate?: boolean
  /** A skip of a test that the command would have run: it was cut off, or only listed. */
  readonly due?: boolean
}

export interface TestIdentity {
  /** `CLASSNAME::NAME`, stable between runs and machines. Two different tests can share one. */
  readonly id: string
  readonly suite: string
  readonly classname: string
  /** As the report has it. */
  readonly name: string
  readonly file?: string
  readonly line?: number
}

/** One test in one report. `S` is its runner's selector. */
export interface TestCase<S extends object = object> extends TestIdentity {
  /** Oldest first; more than one where the runner itself retried. Never empty. */
  readonly attempts: readonly Attempt[]
  /** Its file, package or class: what `rerun-scope: group` runs. Cases of one id in two groups are two tests. */
  readonly group?: string
  /**
   * What holds it within its group, outermost first: parent tests, describe blocks, a class, the function of a
   * parameter. Each is unique in the group, and a parent that is a test itself is given by that test's `name`.
   */
  readonly containers?: readonly string[]
  /** The end of its name that gives its Ginkgo labels, where the runner tells that from its text. */
  readonly labels?: string
  /** Tests of one group that share this key run in order, and each may depend on those before it. */
  readonly sequence?: string
  /** Another test whose quarantine entries cover this one, such as the Go test that runs a Ginkgo spec. */
  readonly outer?: TestIdentity
  /** A suite's set-up or tear-down, written as a test. */
  readonly hook?: boolean
  /** Failures that share this key (one hook's victims, a Go test and its subtests) count once for `max-failures`. */
  readonly cause?: string
  /** Its failure may be that of a shared tear-down, which a retry shows only with all the tests that share it. */
  readonly retryScope?: 'group' | 'all'
  /** What its runner needs to select it again, such as Playwright's project. Later rounds add to it. */
  readonly selector?: S
}

export type GapCode =
  | 'fail-fast'
  /** An earlier test that they depend on failed. */
  | 'sequence'
  | 'set-up'
  | 'crash'
  | 'time-out'
  /** The run ended early for another or an unknown reason. */
  | 'stopped'
  /** What the command does only once its tests have passed, such as a later module's tests or benchmarks. */
  | 'after-tests'
  /** They may have run, but the results do not show it. */
  | 'unseen'

/** Tests that should have run and did not, or may not have. */
export interface Gap<S extends object = object> {
  readonly code: GapCode
  /** Completes "… never ran, because": `--fail-fast stopped the run`. */
  readonly cause: string
  /** The tests, where they are known. Otherwise: whatever in `group` has no result yet. */
  readonly tests?: readonly TestCase<S>[]
  /** Where they are; without it, anywhere. */
  readonly group?: string
  /** Only a possibility, as fail-fast behind a script is. If it cannot be ruled out, completeness is assumed. */
  readonly suspected?: boolean
  /** Failures whose retry also runs these tests, as in an ordered group. Finishing waits until they are settled. */
  readonly waitsFor?: readonly TestCase<S>[]
}

export interface SuiteInfo {
  readonly name: string
  readonly attributes: Readonly<Record<string, string>>
  readonly properties: Readonly<Record<string, string>>
}

export interface Report<S extends object = object> {
  readonly path: string
  /** Folded from a runner's events, so `path` is no JUnit file. */
  readonly fromEvents?: boolean
  /** The runner that the file's shape reveals. */
  readonly producer?: RunnerName
  readonly suites: readonly SuiteInfo[]
  readonly cases: readonly TestCase<S>[]
  readonly problems: readonly Problem[]
  /** Worth telling the user, though it does not block. */
  readonly notices: readonly string[]
  /** Go's race detector spoke somewhere in it, even in a passed test's output. */
  readonly mentionsRace?: boolean
  /** XML that is no test report, such as a pom.xml. */
  readonly passedOver?: boolean
}

/** Some reports give a hook no name. */
export function shownName({name, classname, suite}: TestIdentity): string {
  return name || classname || suite
}

/** Cases of one key cannot be told apart. */
export function caseKey({id, group}: Pick<TestCase, 'id' | 'group'>): string {
  return `${id}\0${group ?? ''}`
}

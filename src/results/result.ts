import {sum} from '../system/collections.ts'
import type {SourceLocation} from './failure.ts'
import type {ChangeMark, Proof} from './proof.ts'
import type {Assumption, Note} from './reasons.ts'
import type {Recipe} from './recipe.ts'
import type {ProblemKind, Status, TestIdentity} from './test.ts'

export const RESULT_VERSION = 1

export type TestVerdict = 'passed' | 'skipped' | 'flaky' | 'quarantined' | 'failed'
export type Counts = Readonly<Record<TestVerdict | 'total', number>>

/** Where and on what code the tests ran. */
export interface RunIdentity {
  /** Unique to one judgement, so that recording a result twice counts it once. */
  readonly key: string
  readonly label: string
  /** The workflow's file, where it takes that to tell this job from another of its label. */
  readonly workflow?: string
  /** A digest of what the step runs. It tells apart jobs that share a label, as the calls of a reusable workflow do. */
  readonly variant?: string
  /** ISO 8601. */
  readonly startedAt: string
  /** On a pull request, its head. */
  readonly commit?: string
  /** The commit that was checked out, where that differs: a pull request's merge commit. */
  readonly testedCommit?: string
  /** The commit does not identify the code: there were uncommitted changes, or what was tested is not known. */
  readonly dirty?: boolean
  /** On a pull request, its head branch; in a merge queue, the target. */
  readonly branch?: string
  readonly pullRequest?: number
  readonly onDefaultBranch: boolean
  /** It tests what is about to be merged into `branch`, and counts as a run of that branch. */
  readonly mergeQueue?: boolean
  readonly id?: number
  readonly attempt?: number
  /** On another CI system than GitHub Actions: what names this attempt of the build. */
  readonly build?: string
  readonly url?: string
}

export interface ResultAttempt {
  /** `skipped` where a rerun did not run it. */
  readonly status: Status
  readonly seconds: number
  readonly message: string
  readonly detail?: string
  readonly location?: SourceLocation
  /** `FLAKEGATE_ATTEMPT` of the command that ran it. */
  readonly attempt: number
  /** The caught invocation that ran it, from 1. A script's own retry is another than the test's. */
  readonly invocation?: number
  /** It ran in a round of repeats, and so is no run in history. */
  readonly repeat?: boolean
  /** Of a failure: what history knows it by. It is taken before redaction. */
  readonly signature?: string
}

/** What history knew of a test before this run. */
export interface HistoryNote {
  readonly state: 'new' | 'failing' | 'flaky' | 'broken' | 'order-dependent' | 'recovered'
  /** Such as "flaked 7 times in 212 runs". */
  readonly text: string
  /** The latest run on the default branch failed it too. */
  readonly failsOnDefault?: boolean
  /** This failure looks unlike those on record. */
  readonly unlike?: boolean
  /** All that is known comes from this same change. */
  readonly onlyHere?: boolean
  /** The delays that are known to make it fail. */
  readonly recipe?: Recipe
}

/** A possible cause of a failure, from the evidence. */
export interface ResultLead {
  /** The same for the same lead in another run, though its counts, times and generated names differ. */
  readonly key?: string
  /** Plain sentences. They end with a colon if a quote follows. */
  readonly text: string
  /** A log line or a message, as it was written. */
  readonly quote?: string
  /** Where the evidence has it, from the root of `evidence-dir`. */
  readonly file?: string
}

export interface ResultTest extends TestIdentity {
  readonly verdict: 'flaky' | 'quarantined' | 'failed'
  readonly blocks: boolean
  /** What history knows the test by. It is taken before redaction. */
  readonly key?: string
  /** Oldest first. */
  readonly attempts: readonly ResultAttempt[]
  /** Plain sentences: why it is excused or not, and what the evidence shows. */
  readonly notes: readonly string[]
  /** The codes and data behind the first of `notes`. */
  readonly reasons?: readonly Note[]
  /** The best first; the first two are in `notes` too. Empty if nothing stands out, missing if none were looked for. */
  readonly leads?: readonly ResultLead[]
  /** It passed only in a rerun narrower than the first run, and in no confirmation. It may be another test's victim. */
  readonly passedAlone?: boolean
  /** It also failed a retry that ran only failed tests. */
  readonly failedAlone?: boolean
  /** It flaked on the default branch, though that has a fix for it which was proved. */
  readonly despiteFix?: boolean
  /** Why no later pass makes a flake of this failure. */
  readonly noRetry?: 'race' | 'snapshot'
  /** Its share of the wall time of the rounds that its failure caused, set-up included. */
  readonly rerunSeconds?: number
  readonly history?: HistoryNote
  /** From a quarantine entry that names it. */
  readonly owner?: string
  /** From CODEOWNERS, where no entry names an owner. */
  readonly codeOwner?: string
  /** The step that took much longer than in the pass. It is in `notes` too. */
  readonly slowStep?: string
  /** A command line that runs this test alone, or `flakegate bisect` if it fails only in its suite. */
  readonly reproduce?: string
  /** Its place in the result's `invocations`, from 1. */
  readonly invocation?: number
  /** In a collected result, the job that ran it. */
  readonly label?: string
}

/** A test runner that was caught inside the step's script. */
export interface ResultInvocation {
  readonly runner: string
  readonly command: string
  /** From the repository's root. */
  readonly folder: string
  readonly verdict: 'pass' | 'fail'
  readonly counts: Counts
  /** False if its verdict is no part of the step's: `reports` does not hold its tests, or the whole script ran again. */
  readonly counted?: boolean
}

/** Something other than a failed test that blocks. The data of its `code` stands beside these. */
export interface ResultProblem {
  readonly kind: ProblemKind
  readonly code?: string
  /** Plain text: the cause, then the fix. */
  readonly message: string
}

/** Something that the maintainers may want to do, with text to paste where that helps. */
export interface Advice {
  readonly text: string
  readonly yaml?: string
}

export interface Artifact {
  readonly name: string
  readonly id: number
  readonly url?: string
  /** The failure page, uploaded by itself so that a browser opens it. */
  readonly page?: {readonly id: number; readonly url?: string}
  /** In a collected result, the job that uploaded it. */
  readonly label?: string
}

export interface ResultProof extends Proof {
  /** Plain sentences: the runs before and here, and what they show. */
  readonly text: string
  /** In a collected result, the job that ran it. */
  readonly label?: string
}

/** The content of `result-file`. Every text in it is plain and, once published, redacted. */
export interface Result {
  readonly version: typeof RESULT_VERSION
  readonly verdict: 'pass' | 'fail'
  readonly completeness: 'verified' | 'assumed'
  /** What was assumed, and how to remove the assumption. */
  readonly assumptions: readonly string[]
  /** The same, as codes and data. */
  readonly assumed?: readonly Assumption[]
  readonly counts: Counts
  readonly problems: readonly ResultProblem[]
  readonly tests: readonly ResultTest[]
  /** In the order of their start. Empty if a script's exit code is the whole verdict. */
  readonly invocations?: readonly ResultInvocation[]
  /** For each flake that the change claims to fix. */
  readonly proofs?: readonly ResultProof[]
  /** Beside a proof: how to know the change again once it is merged. */
  readonly fingerprint?: readonly ChangeMark[]
  /** On the default branch: Ginkgo specs whose labels have changed, by their new and their former key in history. */
  readonly relabelled?: readonly {readonly key: string; readonly formerKey: string}[]
  /** The longest that one test ran, rounded up, hangs apart. `hang-timeout: auto` goes by it. */
  readonly longestTestMinutes?: number
  readonly advice: readonly Advice[]
  readonly artifacts: readonly Artifact[]
  readonly run: RunIdentity
}

export function addCounts(results: readonly Pick<Result, 'counts'>[]): Counts {
  const of = (key: keyof Counts): number => sum(results.map(({counts}) => counts[key]))
  return {
    total: of('total'),
    passed: of('passed'),
    skipped: of('skipped'),
    flaky: of('flaky'),
    quarantined: of('quarantined'),
    failed: of('failed')
  }
}

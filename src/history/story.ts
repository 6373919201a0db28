import type {HistoryNote, RunIdentity} from '../results/result.ts'
import type {TestIdentity} from '../results/test.ts'
import type {StoreContent} from './format.ts'

/** A pull request, or a branch other than the default. A fork's branch is `OWNER:BRANCH`. */
export interface Change {
  readonly pullRequest?: number
  readonly branch?: string
}

/** A run, and where to find it. */
export interface RunLink {
  /** ISO 8601. */
  readonly at: string
  readonly label: string
  readonly commit?: string
  readonly branch?: string
  readonly pullRequest?: number
  readonly runId?: number
  readonly runUrl?: string
  readonly artifactId?: number
  readonly artifactUrl?: string
}

export interface Occurrence extends RunLink {
  readonly verdict: 'flaky' | 'quarantined' | 'failed'
  readonly signature: string
}

/** A run in which so many tests failed that none is listed for it. */
export interface MassFailure extends RunLink {
  readonly failures: number
  /** The commonest failure. */
  readonly text: string
}

/** A job whose latest runs on the default branch have failed a test. */
export interface FailingJob {
  readonly label: string
  readonly branch?: string
  /** The first bad commit, and when its run started. */
  readonly commit?: string
  readonly since?: string
  readonly runs?: number
}

/** One way in which a test fails. */
export interface Cause {
  readonly signature: string
  /** An example of the failure, redacted and short. */
  readonly text: string
  /** Flakes and failures with this signature. */
  readonly count?: number
  /** Flakes with this signature on the default branch. */
  readonly defaultBranchFlakes: number
  /** Unrelated pull requests in which the test flaked with this signature. */
  readonly pullRequests: readonly number[]
}

export interface Tally {
  readonly runs: number
  readonly flakes: number
  readonly failures: number
}

/** What history knows of one test that has failed or flaked. */
export interface TestStory extends TestIdentity, Tally {
  readonly key?: string
  /** `flaky`: a known flake. `failing`: it has failed, but is neither that nor broken for others. */
  readonly state: Exclude<HistoryNote['state'], 'new'>
  /** The flake rate with its 95% Wilson interval. */
  readonly rate: {readonly value: number; readonly low: number; readonly high: number}
  readonly firstSeen: string
  readonly lastSeen: string
  /** The last day on which it ran at all. */
  readonly lastRun?: string
  /** It is not known to pass among the other tests, so it is no known flake. */
  readonly onlyAlone?: boolean
  /** It now fails far more often than it did, so it is no known flake. */
  readonly failsTooOften?: boolean
  readonly rerunSeconds: number
  /** Clean runs since it last failed, and how many make it `recovered`. */
  readonly cleanRuns: number
  readonly cleanRunsNeeded: number
  /** For a `broken` test, the first bad commit. */
  readonly brokenSince?: string
  /** Its latest run on the default branch failed, in some job. */
  readonly failsOnDefault?: FailingJob
  /** All such jobs. */
  readonly failingJobs?: readonly FailingJob[]
  /** The unrelated changes in which it flaked. */
  readonly flakyChanges?: readonly Change[]
  /** Recent days on which it failed or flaked, oldest first. */
  readonly days?: readonly {
    readonly date: string
    readonly flakes: number
    readonly failures: number
    readonly rerunSeconds?: number
  }[]
  readonly labels: Readonly<Record<string, Tally & {readonly rerunSeconds?: number}>>
  /** Most frequent first. */
  readonly causes: readonly Cause[]
  /** Newest first. */
  readonly recent: readonly Occurrence[]
}

export interface History {
  /** `key` is that of a test in a result, whose id may have been redacted. */
  story(id: string, key?: string): TestStory | undefined
  /** Costliest first. */
  stories(): readonly TestStory[]
  /** The same tests without their stories, which take long to tell in a large store. */
  identities?(): readonly (TestIdentity & {readonly key: string})[]
}

/** One day of all jobs. `runs` counts jobs' runs; `flakes` and `failures` count tests in them. */
export interface Day extends Tally {
  readonly date: string
  readonly flakyRuns: number
  readonly rerunSeconds: number
}

/** The history of a store, which also knows of the runs in which nothing failed. */
export interface FullHistory extends History {
  readonly content: StoreContent
  /** The signatures with which the test of this key is a known flake in that run. */
  knownFailures(key: string, run: RunIdentity): readonly string[]
  /** Newest first. */
  readonly massFailures: readonly MassFailure[]
  /** Days with a run, oldest first. */
  readonly days: readonly Day[]
  /** Where the repository is on the web. */
  readonly repository?: string
}

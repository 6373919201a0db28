import type {Recipe} from '../results/recipe.ts'
import type {HistoryNote, RunIdentity} from '../results/result.ts'
import type {TestIdentity} from '../results/test.ts'
import type {CauseFacts, OccurrenceEntry, RunOrigin, SearchEntry, StoreContent, Streak, TestEntry} from './format.ts'
import type {Beginning} from './onset.ts'

/** A pull request, or a branch other than the default. A fork's branch is `OWNER:BRANCH`. */
export type Change = Pick<RunOrigin, 'pullRequest' | 'branch'>

/** A run, and where to find it. */
export interface RunLink extends Change, Pick<RunOrigin, 'at' | 'label' | 'commit' | 'runId' | 'artifactId'> {
  readonly runUrl?: string
  readonly artifactUrl?: string
}

export type Occurrence = RunLink & Pick<OccurrenceEntry, 'verdict' | 'signature'>

/** A run in which so many tests failed that none is listed for it. `text` is the commonest failure. */
export type MassFailure = RunLink & {readonly failures: number; readonly text: string}

/** A job whose latest runs on the default branch have failed a test, `since` the run of the first bad `commit`. */
export interface FailingJob extends Pick<Streak, 'label' | 'branch' | 'commit' | 'runs' | 'last'> {
  readonly since: string
  /** The job has run there since without the test, which may have been deleted or skipped. */
  readonly ranWithout?: boolean
}

/** One way in which a test fails. */
export interface Cause {
  readonly signature: string
  /** An example of the failure, redacted and short. */
  readonly text: string
  /** Flakes and failures with this signature. */
  readonly count: number
  /** Flakes with this signature on the default branch. */
  readonly defaultBranchFlakes: number
  /** Unrelated pull requests in which the test flaked with this signature. */
  readonly pullRequests: readonly number[]
  readonly facts?: CauseFacts
  /** A permanent link to the line that failed. */
  readonly sourceUrl?: string
}

type Tally = Pick<TestEntry, 'runs' | 'flakes' | 'failures' | 'rerunSeconds'>
type Recorded = Pick<
  TestEntry,
  'key' | 'firstSeen' | 'lastSeen' | 'lastRun' | 'cleanRuns' | 'days' | 'failedAlone' | 'formerId' | 'proofs'
>

/** What history knows of one test that has failed or flaked. */
export interface TestHistory extends TestIdentity, Tally, Recorded {
  /** `flaky`: a known flake. `failing`: it has failed, but is neither that nor broken for others. */
  readonly state: Exclude<HistoryNote['state'], 'new'>
  /** The flake rate with its 95% Wilson interval. */
  readonly rate: {readonly value: number; readonly low: number; readonly high: number}
  /** It is not known to pass among the other tests, so it is no known flake. */
  readonly onlyAlone?: boolean
  /** It now fails far more often than it did, so it is no known flake. */
  readonly failsTooOften?: boolean
  /** How many clean runs in a row make it `recovered`. */
  readonly cleanRunsNeeded: number
  /** For a `broken` test, the first bad commit. */
  readonly brokenSince?: string
  /** Its latest run on the default branch failed, in some job. */
  readonly failsOnDefault?: FailingJob
  /** All such jobs. */
  readonly failingJobs: readonly FailingJob[]
  /** The unrelated changes in which it flaked. */
  readonly flakyChanges: readonly Change[]
  readonly labels: Readonly<Record<string, Tally>>
  /** Most frequent first. */
  readonly causes: readonly Cause[]
  /** Where the counts show when it began to flake. `url` compares the two commits. */
  readonly began?: Beginning & {readonly url?: string}
  /** The delays that make it fail. */
  readonly recipe?: Recipe
  /** The last search for a recipe, whether or not it found one. */
  readonly searched?: Omit<SearchEntry, 'recipe'>
  /** Newest first. */
  readonly recent: readonly Occurrence[]
}

export interface History {
  /** `key` is that of a test in a result, whose id may have been redacted. */
  testHistory(id: string, key?: string): TestHistory | undefined
  /** Costliest first. */
  testHistories(): readonly TestHistory[]
  /** The same tests without their histories, which take seconds and 200 MB in a large store. */
  identities?(): readonly (TestIdentity & {readonly key: string})[]
}

/** One day of all jobs. `runs` counts jobs' runs; `flakes` and `failures` count tests in them. */
export type Day = StoreContent['days'][number]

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

/** The failure that the test most often flakes with. */
export function mainCause({causes}: TestHistory): Cause | undefined {
  return causes.find(cause => cause.defaultBranchFlakes + cause.pullRequests.length > 0) ?? causes[0]
}

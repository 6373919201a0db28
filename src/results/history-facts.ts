import type {Attempt, TestIdentity} from './test.ts'

/** How a test has done on the default branch, in all jobs together. */
export interface Baseline {
  readonly runs: number
  /** The runs in which it failed at least once. */
  readonly failures: number
}

/** Since when a test has failed every run on the default branch. */
export interface Breakage {
  /** The first bad commit. */
  readonly commit?: string
  /** ISO 8601. */
  readonly since: string
}

/** What history tells the gate. What only the change under test has taught it does not count. */
export interface HistoryFacts {
  /** This job has run on the default branch, so a test that no job has run there is new. */
  readonly hasBaseline: boolean
  /** How many tests this job runs on the default branch. */
  usualTests(): number
  /** This job's runs on the default branch whose tests were timed, and the longest test of any of its runs. */
  readonly timed?: {readonly runs: number; readonly longestMinutes: number}
  /** Undefined if no job has run the test on the default branch. */
  baseline(test: TestIdentity): Baseline | undefined
  /** Whether the test is a known flake with each of these failures. */
  knowsFlake(test: TestIdentity, failures: readonly Attempt[]): boolean
  /** In this job its first attempt has failed in so many runs in a row that a later pass shows no flake. */
  failsEveryFirstAttempt(test: TestIdentity): boolean
  /** Set if the test is broken on the default branch now, with each of these failures. */
  breakage(test: TestIdentity, failures: readonly Attempt[]): Breakage | undefined
}

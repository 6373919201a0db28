import type {JobEntry, Run} from './format.ts'
import type {Jobs} from './jobs.ts'

/** A run, with where it stands in the store. */
export interface PlacedRun extends Run {
  readonly day: string
  /** As it was before this run. */
  readonly job: JobEntry
  readonly jobs: Jobs
  /** A run of newer code on the default branch is recorded already. */
  readonly overtaken: boolean
  /** It counts towards what is usual on the default branch. */
  readonly inBaseline: boolean
  /** It is a developer's, in a file of their own, where a flake on any branch is a known flake. */
  readonly personal: boolean
  /** How many of the job's earlier runs a test is taken to have passed in. */
  earlierRuns(key: string): number
  /** How often the job has run a test on the default branch. */
  runsOnDefault(key: string): number
}

/** It tested the default branch's newest code. */
export const movesDefault = (run: PlacedRun): boolean =>
  run.onDefault === true && !run.overtaken && run.tested !== 'dirty'

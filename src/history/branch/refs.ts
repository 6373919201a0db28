// The refs that a store has beside its branch, under refs/flakegate/BRANCH/. They are no branches, so clones do not
// fetch them and hosts do not build them. Their names say what a writer needs to know without fetching anything.
//   runs/COUNT-DIGEST[.JOB.KEY]  runs that wait to be folded into the branch, with a test that the job failed
//   folded/TIP-BYTES-SECONDS     Flakegate made that tip of the branch, of that size, at that time;
//                                for a large store, it holds a copy of `jobs` and `suite`, which is all that a green job needs
//   claims/TIP-NUMBER            one writer has taken on the next fold
import {sum} from '../../system/collections.ts'
import {hexDigest} from '../../system/digest.ts'
import type {Run} from '../format.ts'
import {attemptKey} from '../jobs.ts'

/** Up to this size, a green job may fetch the store. */
export const SMALL_BYTES = 1_000_000
/** Runs that may wait: for a writer that has the store at hand, and for any writer. */
const FEW_RUNS = 16
export const MANY_RUNS = 64
const FRESH_MS = 3_600_000

export const prefixOf = (branch: string): string => `refs/flakegate/${branch}`

/** What the remote has. `names` are without the prefix. */
export interface RemoteRefs {
  readonly tip?: string
  readonly names: readonly string[]
}

const jobDigest = (run: Run): string => hexDigest([attemptKey(run), run.label, run.workflow, run.variant].join(), 8)

export function runsName(runs: readonly Run[]): string {
  const [only] = runs.length === 1 ? runs : []
  const failed = only && attemptKey(only) && only.outcomes.find(({verdict}) => verdict === 'failed')
  return `runs/${runs.length}-${hexDigest(runs.map(run => run.key).join(), 20)}${failed ? `.${jobDigest(only)}.${failed.key}` : ''}`
}

/** A run that passed a test which another job of its label failed in the same attempt. */
export function withFailedSibling(runs: readonly Run[], {names}: RemoteRefs): Run | undefined {
  const failures = names.map(name => name.split('.'))
  return runs.find(run => failures.some(([, job, key]) => key && job === jobDigest(run) && run.passed.includes(key)))
}

export const foldedName = (tip: string, bytes: number, now: number): string =>
  `folded/${tip}-${bytes}-${Math.floor(now / 1000)}`

/** Undefined if the branch is missing, of version 1, changed by hand, or on a remote that refuses these refs. */
export function lastFold({tip, names}: RemoteRefs): {readonly small: boolean; readonly at: number} | undefined {
  const [, bytes, seconds] = names.find(name => name.startsWith(`folded/${tip}-`))?.split('-') ?? []
  return bytes === undefined ? undefined : {small: Number(bytes) <= SMALL_BYTES, at: Number(seconds) * 1000}
}

/**
 * The claim that a writer of `count` more runs is to make, if a fold is due and nobody has taken it on.
 * Its number rises with the runs that wait, so a claim whose writer died holds up only a few of them.
 */
export function claimName(
  listing: RemoteRefs,
  count: number,
  {cheap, now}: {cheap: boolean; now: number}
): string | undefined {
  const waiting = count + sum(listing.names.map(name => Number(/^runs\/(\d+)-/.exec(name)?.[1] ?? 0)))
  const stale = Math.abs(now - (lastFold(listing)?.at ?? 0)) > FRESH_MS
  const due = waiting >= MANY_RUNS || (cheap && (waiting >= FEW_RUNS || stale))
  const name = `claims/${listing.tip}-${Math.floor(waiting / FEW_RUNS)}`
  return due && !listing.names.includes(name) ? name : undefined
}

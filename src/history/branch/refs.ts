// The refs that a store has beside its branch, under refs/flakegate/BRANCH/. They are no branches, so clones do not
// fetch them and hosts do not build them. Their names say what a writer needs to know without fetching anything.
//   runs/COUNT-DIGEST         runs that wait to be folded into the branch
//   folded/TIP-BYTES-SECONDS  Flakegate made that tip of the branch, of that size, at that time. For a large store,
//                             it holds a copy of `jobs` and `suite`, which is all that a green job needs.
//   claims/TIP-NUMBER         one writer has taken on the next fold
import {sum} from '../../system/collections.ts'
import {hexDigest} from '../../system/digest.ts'
import type {Run} from '../format.ts'
import {BASELINE_COMMIT, EMPTY_COMMIT, type FoldCommit, RUNS_COMMIT, SMALL_BYTES} from './commits.ts'
import {type Git, GitFailure, REFUSED} from './git.ts'
import {prefixOf, type Snapshot} from './snapshot.ts'

/** Runs that may wait: for a writer that has the store at hand, and for any writer. */
const FEW_RUNS = 16
export const MANY_RUNS = 64
const FRESH_MS = 3_600_000
/** Keeps a command line within Windows' limit. The next fold deletes the rest. */
const MOST_DELETIONS = 300

/** What the remote has. `names` are without the prefix. */
interface RemoteRefs {
  readonly tip?: string
  readonly names: readonly string[]
}

const push = (git: Git, ...args: string[]): Promise<string> =>
  git(['push', '--porcelain', '--no-verify', 'store', ...args])
const rowsOf = (text: string): string[][] => text.split('\n').map(line => line.split('\t'))

/** A push that is only tried out takes one request. `ls-remote` takes two, and brings every pull request's refs. */
export async function listRefs(git: Git, branch: string): Promise<RemoteRefs> {
  const prefix = `${prefixOf(branch)}/`
  const refspecs = [`+${EMPTY_COMMIT}:refs/heads/${branch}`, `refs/none/*:${prefix}*`]
  const rows = rowsOf(await push(git, '--dry-run', '--prune', ...refspecs))
  return {
    tip: rows.find(([flag]) => flag === '+')?.[2]?.split('.')[0],
    names: rows.flatMap(([flag, refspec = '']) => (flag === '-' ? refspec.slice(1 + prefix.length) : []))
  }
}

export async function listRefsReadOnly(git: Git, branch: string): Promise<RemoteRefs> {
  const [ref, prefix] = [`refs/heads/${branch}`, `${prefixOf(branch)}/`]
  const rows = rowsOf(await git(['ls-remote', 'store', ref, `${prefix}*`]))
  return {
    tip: rows.find(([, name]) => name === ref)?.[0],
    names: rows.flatMap(([, name = '']) => (name.startsWith(prefix) ? name.slice(prefix.length) : []))
  }
}

/** Pushes the commit of these runs to its own ref, and with it a claim, which only one writer can make. */
export async function leaveRuns(
  git: Git,
  branch: string,
  runs: readonly Run[],
  claim: string | undefined
): Promise<'left' | 'claimed' | 'refused'> {
  const own = `${prefixOf(branch)}/runs/${runs.length}-${hexDigest(runs.map(run => run.key).join(), 20)}`
  const claimed = `${prefixOf(branch)}/${claim}`
  const claiming = claim ? [`--force-with-lease=${claimed}:`, `${EMPTY_COMMIT}:${claimed}`] : []
  try {
    await push(git, `+${RUNS_COMMIT}:${own}`, ...claiming)
    return claim ? 'claimed' : 'left'
  } catch (error) {
    const line = error instanceof GitFailure ? error.output.split('\n').find(one => one.includes(`:${own}\t`)) : ''
    if (line && !line.startsWith('!')) return 'left'
    if (line && REFUSED.test(line)) return 'refused'
    throw error
  }
}

/** Moves the branch if it is still at the snapshot's tip, and deletes the refs that the fold has used up. */
export async function pushFold(git: Git, branch: string, base: Snapshot, {commit, bytes}: FoldCommit): Promise<void> {
  const [ref, prefix] = [`refs/heads/${branch}`, prefixOf(branch)]
  const move = [`--force-with-lease=${ref}:${base.tip ?? ''}`, `${commit}:${ref}`]
  const tidy = [
    `${BASELINE_COMMIT}:${prefix}/folded/${commit}-${bytes}-${Math.floor(Date.now() / 1000)}`,
    ...base.spent.slice(0, MOST_DELETIONS).map(name => `:${prefix}/${name}`)
  ]
  try {
    await push(git, '--atomic', ...move, ...tidy)
  } catch (error) {
    if (!(error instanceof GitFailure && error.isRefusal)) throw error
    // Some remotes take only branches, or few refs at once. A run that is folded twice still counts once.
    await push(git, ...move)
    await push(git, ...tidy).catch(() => {})
  }
}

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

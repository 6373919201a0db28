// A store on a branch. A job pushes its run to a ref of its own, which cannot conflict with another's. Readers count
// those runs too, and now and then one writer folds them into the branch.
import pRetry from 'p-retry'
import {messageOf} from '../../system/errors.ts'
import type {Backend, StoreAccess} from '../backend.ts'
import {contend} from '../contention.ts'
import {fold} from '../fold.ts'
import type {StoreContent} from '../format.ts'
import {sharedLabelWarning} from '../jobs.ts'
import {type Batch, joinBatches} from '../recording.ts'
import {explainDamage, STORE_FILE} from '../store-text.ts'
import {StoreTrouble} from '../trouble.ts'
import {update} from '../update.ts'
import {commitFold, commitRuns, EMPTY_COMMIT, type FoldCommit, RUNS_COMMIT} from './commits.ts'
import {type Git, GitFailure, scratchGit} from './git.ts'
import {
  claimName,
  foldedName,
  lastFold,
  MANY_RUNS,
  prefixOf,
  type RemoteRefs,
  runsName,
  withFailedSibling
} from './refs.ts'
import {fetchBaseline, fetchSnapshot, MOST_COMMITS, refuseHead, type Snapshot} from './snapshot.ts'

/** Tries of an exchange that fails for no known reason. */
const TRIES = 3
/** A large store starts again from a new root sooner: when its commits together hold this much. */
const BRANCH_BYTES = 200_000_000
/** Keeps a command line within Windows' limit. The next fold deletes the rest. */
const MOST_DELETIONS = 300
const DENIED =
  /error: 40[134]|authentication failed|could not read (username|password)|permission.{0,200}denied|access.{0,200}not granted|not found|not appear to be a git/i
const PROTECTED = /protected branch|rule violations|GH0\d\d|hook declined|non-fast-forward|denying|force.push/i
const RACE = /stale info|fetch first|cannot lock ref|failed to update ref|incorrect old value|reference already exists/i
const SILENT = /operation too slow/i
const REFUSED = /\[remote rejected\]|does not support/

const failedWith = (error: unknown, pattern: RegExp): boolean =>
  error instanceof GitFailure && pattern.test(error.output)
const isRefusal = (error: unknown): boolean => failedWith(error, REFUSED) && !failedWith(error, RACE)
const mayPass = (error: unknown): boolean =>
  error instanceof GitFailure &&
  error.exit.kind === 'exited' &&
  !DENIED.test(error.output) &&
  !SILENT.test(error.output) &&
  !isRefusal(error)

export async function branchBackend(branch: string, access: StoreAccess): Promise<Backend> {
  const explain = (error: unknown): never => {
    throw error instanceof GitFailure
      ? new StoreTrouble(error.message, fixFor(error, branch, access))
      : explainDamage(
          error,
          `Revert the commit that damaged ${STORE_FILE} on that branch, or delete the branch to start afresh.`
        )
  }
  const store = new BranchStore(await scratchGit(access).catch(explain), branch, access)
  return {
    read: () => store.read().catch(explain),
    readBaseline: () => store.readBaseline().catch(explain),
    isCheap: () => store.isCheap().catch(explain),
    write: batch => store.write(batch).catch(explain)
  }
}

class BranchStore implements Backend {
  #checked = false
  #fetched = false
  #mayRewrite = true

  constructor(
    private readonly git: Git,
    private readonly branch: string,
    private readonly access: StoreAccess
  ) {}

  async read(): Promise<StoreContent> {
    const {content, waiting} = await this.#fetch()
    fold(content, waiting)
    return content
  }

  async readBaseline(): Promise<StoreContent> {
    const copy = (await this.isCheap()) ? undefined : await this.#retrying(() => fetchBaseline(this.git, this.branch))
    if (!copy) return this.read()
    fold(copy.content, copy.waiting)
    return copy.content
  }

  async isCheap(): Promise<boolean> {
    if (this.#fetched) return true
    await commitRuns(this.git, {runs: [], ids: []})
    const listing = await this.#list().catch(error =>
      failedWith(error, DENIED) ? this.#listReadOnly() : Promise.reject(error)
    )
    return lastFold(listing)?.small ?? true
  }

  async write(batch: Batch): Promise<void> {
    // Only runs can wait beside the branch.
    if (batch.searches?.length) return this.#foldAtLast(batch)
    await commitRuns(this.git, batch)
    const listing = await this.#list()
    const last = lastFold(listing)
    // A branch whose tip Flakegate did not make is read first: it may be damaged, of version 1, or in other use.
    const direct = !last || batch.runs.length >= MANY_RUNS
    if (direct && (await this.#tryFold(batch))) return

    const cheap = this.#fetched || last?.small === true
    const claim = direct ? undefined : claimName(listing, batch.runs.length, {cheap, now: Date.now()})
    const left = await this.#retrying(() => this.#leave(batch, claim))
    if (left === 'refused') return this.#foldAtLast(batch)
    const sibling = withFailedSibling(batch.runs, listing)
    if (sibling) this.access.log.warn(sharedLabelWarning(sibling.label))
    if (left === 'claimed') await this.#tryFold(batch).catch(error => this.#warnUnfolded(error))
  }

  #retrying<T>(exchange: () => Promise<T>): Promise<T> {
    const checkedExchange = async (): Promise<T> => {
      if (!this.#checked) await refuseHead(this.git, this.branch, this.access.remote?.defaultBranch)
      this.#checked = true
      return exchange()
    }
    return pRetry(checkedExchange, {
      retries: TRIES - 1,
      minTimeout: 250,
      randomize: true,
      shouldRetry: ({error}) => mayPass(error)
    })
  }

  async #fetch(): Promise<Snapshot> {
    const snapshot = await this.#retrying(() => fetchSnapshot(this.git, this.branch))
    this.#fetched = true
    return snapshot
  }

  #push(...args: string[]): Promise<string> {
    return this.git(['push', '--porcelain', '--no-verify', 'store', ...args])
  }

  /** A push that is only tried out takes one request. `ls-remote` takes two, and brings every pull request's refs. */
  async #list(): Promise<RemoteRefs> {
    const prefix = `${prefixOf(this.branch)}/`
    const refspecs = [`+${EMPTY_COMMIT}:refs/heads/${this.branch}`, `refs/none/*:${prefix}*`]
    const lines = (await this.#retrying(() => this.#push('--dry-run', '--prune', ...refspecs))).split('\n')
    const rows = lines.map(line => line.split('\t'))
    return {
      tip: rows.find(([flag]) => flag === '+')?.[2]?.split('.')[0],
      names: rows.flatMap(([flag, refspec = '']) => (flag === '-' ? refspec.slice(1 + prefix.length) : []))
    }
  }

  async #listReadOnly(): Promise<RemoteRefs> {
    const [ref, prefix] = [`refs/heads/${this.branch}`, `${prefixOf(this.branch)}/`]
    const rows = (await this.git(['ls-remote', 'store', ref, `${prefix}*`])).split('\n').map(line => line.split('\t'))
    return {
      tip: rows.find(([, name]) => name === ref)?.[0],
      names: rows.flatMap(([, name = '']) => (name.startsWith(prefix) ? name.slice(prefix.length) : []))
    }
  }

  /** Pushes the runs to their own ref, and with them a claim, which only one writer can make. */
  async #leave({runs}: Batch, claim: string | undefined): Promise<'left' | 'claimed' | 'refused'> {
    const [own, claimed] = [runsName(runs), claim].map(name => `${prefixOf(this.branch)}/${name}`)
    const claiming = claim ? [`--force-with-lease=${claimed}:`, `${EMPTY_COMMIT}:${claimed}`] : []
    try {
      await this.#push(`+${RUNS_COMMIT}:${own}`, ...claiming)
      return claim ? 'claimed' : 'left'
    } catch (error) {
      const line = error instanceof GitFailure ? error.output.split('\n').find(one => one.includes(`:${own}\t`)) : ''
      if (line && !line.startsWith('!')) return 'left'
      if (line && REFUSED.test(line)) return 'refused'
      throw error
    }
  }

  /** Folds the waiting runs and these into the branch. False if another writer came first, or the push may have failed. */
  async #tryFold(own: Batch, onSetback?: (error: GitFailure, base: Snapshot) => void): Promise<boolean> {
    const {log} = this.access
    const base = await this.#fetch()
    const {content} = base
    const {added, changed, tell} = update(content, joinBatches([base.waiting, own]), own.runs)
    if (!changed && base.waiting.runs.length === 0) {
      tell(log)
      return true
    }
    const startsAgain = (bytes: number): boolean =>
      this.#mayRewrite && (base.commits >= MOST_COMMITS || base.commits * bytes > BRANCH_BYTES)
    const draft = await commitFold(this.git, {base, content, added, startsAgain})
    try {
      await this.#pushFold(base, draft)
    } catch (error) {
      if (draft.isRoot && isRefusal(error)) {
        this.#mayRewrite = false
        return this.#tryFold(own, onSetback)
      }
      if (!(error instanceof GitFailure) || !mayPass(error)) throw error
      onSetback?.(error, base)
      return false
    }
    tell(log)
    if (!this.#mayRewrite) {
      log.warn(
        `The result is recorded, but the branch ${this.branch} keeps growing. Allow force pushes to it, so that old commits can be dropped.`
      )
    }
    return true
  }

  async #pushFold({tip, spent}: Snapshot, {commit, marker, bytes}: FoldCommit): Promise<void> {
    const [ref, prefix] = [`refs/heads/${this.branch}`, prefixOf(this.branch)]
    const move = [`--force-with-lease=${ref}:${tip ?? ''}`, `${commit}:${ref}`]
    const tidy = [
      `${marker}:${prefix}/${foldedName(commit, bytes, Date.now())}`,
      ...spent.slice(0, MOST_DELETIONS).map(name => `:${prefix}/${name}`)
    ]
    try {
      await this.#push('--atomic', ...move, ...tidy)
    } catch (error) {
      if (!isRefusal(error)) throw error
      // Some remotes take only branches, or few refs at once. A run that is folded twice still counts once.
      await this.#push(...move)
      await this.#push(...tidy).catch(() => {})
    }
  }

  /** For a remote that refuses refs beside the branch: writers take turns. */
  async #foldAtLast(batch: Batch): Promise<void> {
    let setbacks = 0
    let lastTip: string | undefined | null = null
    const onSetback = (error: GitFailure, {tip}: Snapshot): void => {
      // A lock that another writer holds looks like a race before the branch has moved.
      setbacks += !RACE.test(error.output) ? 1 : tip === lastTip ? 0.25 : 0
      lastTip = tip
      if (setbacks >= TRIES) throw error
    }
    await contend(async () => (await this.#tryFold(batch, onSetback)) || undefined, this.access.signal)
  }

  #warnUnfolded(error: unknown): void {
    if (this.access.signal?.aborted) return
    const fix = error instanceof GitFailure ? ` ${fixFor(error, this.branch, this.access)}` : ''
    this.access.log.warn(
      `The result is recorded, but the branch ${this.branch} could not be brought up to date: ${messageOf(error)}.${fix}`
    )
  }
}

function fixFor({exit, output}: GitFailure, branch: string, {remote}: StoreAccess): string {
  if (exit.kind === 'not-started') return 'Install git, or set "store" to "file:PATH" or "none".'
  if (PROTECTED.test(output))
    return `Exempt ${branch} from branch protection and rulesets, or name another branch in "store".`
  if (/refname conflict|exists; cannot create|directory file conflict/.test(output))
    return 'Name another branch in "store".'
  if (!DENIED.test(output)) return 'If this goes on, check that the git server can be reached from here.'
  return remote
    ? 'Give the job "permissions: contents: write", or set "record: artifact" and let a collect job write.'
    : 'Check that your git credentials can fetch from origin and push to it.'
}

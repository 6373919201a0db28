// A store on a branch. A job pushes its run to a ref of its own, which cannot conflict with another's. Readers count
// those runs too, and now and then one writer folds them into the branch.
import {messageOf} from '../../system/errors.ts'
import {type Backend, contend, type StoreAccess} from '../backend.ts'
import {fold} from '../fold.ts'
import type {StoreContent} from '../format.ts'
import {type Batch, joinBatches} from '../recording.ts'
import {update} from '../update.ts'
import {commitFold, commitRuns} from './commits.ts'
import {type Git, GitFailure, retrying, scratchGit, TRIES} from './git.ts'
import {claimName, lastFold, leaveRuns, listRefs, listRefsReadOnly, MANY_RUNS, pushFold} from './refs.ts'
import {fetchBaseline, fetchSnapshot, refuseHead, type Snapshot} from './snapshot.ts'

/** A push of a fold that may work at another try, and the tip that it started from. */
interface Setback {
  readonly error: GitFailure
  readonly tip?: string
}

export async function branchBackend(branch: string, access: StoreAccess): Promise<Backend> {
  return new BranchStore(await scratchGit(access, branch), branch, access)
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
    return withWaitingRuns(await this.#fetch())
  }

  async readBaseline(): Promise<StoreContent> {
    const copy = (await this.isCheap()) ? undefined : await this.#exchange(fetchBaseline)
    return withWaitingRuns(copy ?? (await this.#fetch()))
  }

  async isCheap(): Promise<boolean> {
    if (this.#fetched) return true
    await commitRuns(this.git, {runs: [], ids: []})
    const listing = await this.#exchange(listRefs).catch(error =>
      error instanceof GitFailure && error.isDenied ? this.#exchange(listRefsReadOnly) : Promise.reject(error)
    )
    return lastFold(listing)?.small ?? true
  }

  async write(batch: Batch): Promise<void> {
    // Only runs can wait beside the branch.
    if (batch.searches?.length) return this.#foldInTurn(batch)
    await commitRuns(this.git, batch)
    const listing = await this.#exchange(listRefs)
    const last = lastFold(listing)
    // A branch whose tip Flakegate did not make is read first: it may be damaged, of version 1, or in other use.
    const direct = !last || batch.runs.length >= MANY_RUNS
    if (direct && (await this.#tryFold(batch)) === 'folded') return

    const cheap = this.#fetched || last?.small === true
    const claim = direct ? undefined : claimName(listing, batch.runs.length, {cheap, now: Date.now()})
    const left = await this.#exchange((git, branch) => leaveRuns(git, branch, batch.runs, claim))
    if (left === 'refused') await this.#foldInTurn(batch)
    if (left === 'claimed') await this.#tryFold(batch).catch(error => this.#warnUnfolded(error))
  }

  #exchange<T>(exchange: (git: Git, branch: string) => Promise<T>): Promise<T> {
    return retrying(async () => {
      if (!this.#checked) await refuseHead(this.git, this.branch, this.access.remote?.defaultBranch)
      this.#checked = true
      return exchange(this.git, this.branch)
    })
  }

  async #fetch(): Promise<Snapshot> {
    const snapshot = await this.#exchange(fetchSnapshot)
    this.#fetched = true
    return snapshot
  }

  /** Folds the waiting runs and these into the branch. */
  async #tryFold(own: Batch): Promise<'folded' | Setback> {
    const base = await this.#fetch()
    const {added, changed, tell} = update(base.content, joinBatches([base.waiting, own]))
    if (changed || base.waiting.runs.length > 0) {
      const draft = await commitFold(this.git, base, added, {mayRewrite: this.#mayRewrite})
      try {
        await pushFold(this.git, this.branch, base, draft)
      } catch (error) {
        if (!(error instanceof GitFailure)) throw error
        if (error.mayPass) return {error, tip: base.tip}
        if (!draft.isRoot || !error.isRefusal) throw error
        this.#mayRewrite = false
        return this.#tryFold(own)
      }
    }
    tell(this.access.log)
    if (!this.#mayRewrite) this.#warn('keeps growing. Allow force pushes to it, so that old commits can be dropped.')
    return 'folded'
  }

  /** For what cannot wait beside the branch: writers take turns. */
  async #foldInTurn(batch: Batch): Promise<void> {
    let failures = 0
    let last: Setback | undefined
    await contend(async () => {
      const outcome = await this.#tryFold(batch)
      if (outcome === 'folded') return outcome
      if (!outcome.error.isRace) failures++
      // The branch has not moved: another writer holds its lock, or the lock is stuck.
      else if (last && last.tip === outcome.tip) failures += 0.25
      if (failures >= TRIES) throw outcome.error
      last = outcome
      return undefined
    }, this.access.signal)
  }

  #warnUnfolded(error: unknown): void {
    this.#warn(
      `could not be brought up to date: ${messageOf(error)}.${error instanceof GitFailure ? ` ${error.fix}` : ''}`
    )
  }

  #warn(trouble: string): void {
    const {signal, log} = this.access
    if (!signal?.aborted) log.warn(`The result is recorded, but the branch ${this.branch} ${trouble}`)
  }
}

function withWaitingRuns({content, waiting}: Pick<Snapshot, 'content' | 'waiting'>): StoreContent {
  fold(content, waiting)
  return content
}

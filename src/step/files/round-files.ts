// The one mechanism for the files that an invocation's rounds leave. Before a rerun, what earlier rounds wrote is copied.
// After it, a comparison shows what it changed, and that is undone unless the rerun was a clean confirmation.
import {randomUUID} from 'node:crypto'
import {lstatSync, realpathSync} from 'node:fs'
import type {ResetFiles} from '../../gate/rounds.ts'
import {openFiles} from '../../places/neighbours.ts'
import {tolerating} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import {shown} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'
import {Checkout} from './checkout.ts'
import type {Copies} from './copies.ts'
import {differences, type FoundTree, noteTree} from './found-tree.ts'
import {type IsFresh, markFiles} from './fresh.ts'
import {changedBetween, FOLDER, type Listing, list, versionAt} from './listing.ts'
import {AS_TRACKED, remove, UndoLog} from './undo-log.ts'

export interface RoundFilesOptions {
  readonly cwd: string
  readonly root: string
  readonly env: Environment
  readonly copies: Copies
  /** Flakegate's own folders. */
  readonly ours: readonly string[]
  readonly log: Log
  /** Outside CI a person may be editing, so only reports are touched. */
  readonly inCi: boolean
  /** Whether anything else of the step is running now. Its files could not be told from the rounds'. */
  hasCompany(): boolean
}

export interface Rerun {
  /** A `whole` one starts from the work tree as the invocation found it. What a `finishing` one creates stays. */
  readonly kind: 'narrow' | 'finishing' | 'whole'
  /** A narrow one that starts from that tree too. */
  readonly fromFoundTree?: boolean
  /** A script may set up, build or publish beside its tests, so only its reports are touched. */
  readonly byScript: boolean
}

/** Every invocation pays for the first of these, and only one with a rerun for the second. */
const SAVED_BYTES = {found: 64 * 2 ** 20, written: 2 ** 30}
export const UNCHANGED: ResetFiles = {putBack: [], left: []}

export class RoundFiles {
  /** Files of the first run that a narrow rerun changed, and that stay so. */
  readonly #overwritten = new Set<string>()
  readonly #id = randomUUID()
  #tree: string | undefined
  #checkout: Checkout | undefined
  #found: FoundTree | undefined
  #isOfFirstRun: IsFresh = () => false
  #hadCompany = false
  /** The runner's reports, and those of them that the user named in `reports`. */
  readonly #reports = new Set<string>()
  readonly #named = new Set<string>()
  /** Files that a round made, and that the next would go by or add to. */
  readonly #carriedOver = new Set<string>()
  /** All that the rounds have written. Unset until the first rerun. */
  #written: Set<string> | undefined
  /** The latest whole rerun's changes, and those of the narrow ones since. */
  readonly #whole: UndoLog
  readonly #narrow: UndoLog

  constructor(private readonly options: RoundFilesOptions) {
    this.#whole = new UndoLog(options.copies)
    this.#narrow = new UndoLog(options.copies)
  }

  /** Call it just before the first run, if Flakegate makes that. Only a confirmation needs the tree as it is now. */
  async begin({mayConfirm}: {readonly mayConfirm: boolean}): Promise<void> {
    const {cwd, root, env, inCi, copies} = this.options
    this.#checkout = await Checkout.around(cwd, env)
    this.#tree = this.#checkout?.root ?? (inCi ? root : undefined)
    this.#found = mayConfirm && this.#checkout ? await noteTree(this.#checkout) : undefined
    if (this.#mayTouchTree()) await copies.saveSome([...(this.#found?.keys() ?? [])], SAVED_BYTES.found)
    const [isFresh, begunAt] = [markFiles(), performance.timeOrigin + performance.now()]
    this.#isOfFirstRun = path => (versionAt(path) === FOLDER ? lstatSync(path).birthtimeMs >= begunAt : isFresh(path))
  }

  /** Call it just before a launch, with any more paths that it may write. */
  mark(paths: readonly string[]): IsFresh {
    return markFiles([...this.#reports, ...paths])
  }

  /** Notes a report that a launch has written. `named`: it is among the user's `reports`. */
  noteReport(path: string, {named}: {readonly named: boolean}): void {
    const real = tolerating(() => realpathSync(path)) ?? path
    this.#reports.add(real)
    if (named) this.#named.add(real)
  }

  noteCarriedOver(path: string): void {
    this.#carriedOver.add(tolerating(() => realpathSync(path)) ?? path)
  }

  /** Call it before `before-rerun`, which may clean the workspace. */
  async prepare({kind, byScript, fromFoundTree}: Rerun): Promise<ResetFiles> {
    if (kind === 'whole') await this.#undoAll()
    // What a finishing round creates stays, so it must not find a retry's files there already.
    if (kind === 'finishing' || fromFoundTree) await this.#undoNarrow()
    const listing = await this.#list()
    this.#written ??= new Set([...listing.keys()].filter(this.#isOfFirstRun))
    const atRisk = [...this.#reports, ...(this.#mayTouchTree() ? this.#written : [])]
    await this.options.copies.saveSome(
      atRisk.filter(path => !this.#narrow.has(path)),
      SAVED_BYTES.written
    )
    const log = kind === 'whole' ? this.#whole : this.#narrow
    for (const path of this.#reports) log.note(path, listing.get(path))
    const mayTouch = !byScript && this.#mayTouchTree()
    const reset = kind === 'whole' ? await this.#resetTree(mayTouch, log) : UNCHANGED
    if (fromFoundTree && mayTouch) await this.#resetTree(mayTouch, log)
    // A rerun gets empty paths to write to. It writes through a hard link, so that stays.
    const inTheWay = [...this.#named, ...(kind === 'whole' ? this.#carriedOver : [])].filter(
      path => tolerating(() => lstatSync(path).nlink) === 1
    )
    for (const path of await this.#secure(inTheWay, log)) await remove(path)
    return reset
  }

  /** Runs a rerun's launches, and notes what they change. */
  async during<T>({kind, byScript}: Rerun, launches: () => Promise<T>): Promise<T> {
    const touches = (): boolean => !byScript && this.#mayTouchTree()
    const dirty = async (): Promise<Set<string>> => new Set(touches() ? await this.#checkout?.changed() : [])
    const [before, dirtyBefore] = [await this.#list(), await dirty()]
    try {
      return await launches()
    } finally {
      const [after, dirtyAfter, undoesAll] = [await this.#list(), await dirty(), touches()]
      const log = kind === 'whole' ? this.#whole : this.#narrow
      for (const path of changedBetween(before, after)) {
        const stays = kind === 'finishing' && !before.has(path) && !this.#named.has(path)
        const version = dirtyAfter.has(path) && !dirtyBefore.has(path) ? AS_TRACKED : before.get(path)
        if (!stays && (undoesAll || this.#reports.has(path))) log.note(path, version)
        else if (kind !== 'whole' && !byScript && before.has(path)) this.#noteOverwritten([path])
        if (!log.has(path) || kind === 'whole') this.#written?.add(path)
      }
    }
  }

  /** Leaves the files of the latest whole rerun if `keepWhole`, and else the first run's. Gives those that stay overwritten. */
  async settle({keepWhole}: {readonly keepWhole: boolean}): Promise<string[]> {
    await this.#undoNarrow()
    if (keepWhole) {
      // What the failure left and the whole run did not write again, such as a screenshot, is still the user's.
      const isReplaced = [...this.#reports].some(path => versionAt(path))
      this.#whole.keepOnly(path => !versionAt(path) && !(isReplaced && this.#reports.has(path)))
      this.#overwritten.clear()
    }
    await this.#undoAll()
    return [...this.#overwritten].map(path => shown(path, this.options.root))
  }

  #mayTouchTree(): boolean {
    this.#hadCompany ||= this.options.inCi && this.options.hasCompany()
    return this.options.inCi && !this.#hadCompany
  }

  #list(): Promise<Listing> {
    return list(this.#reports, this.#tree, this.options.ours)
  }

  #noteOverwritten(paths: readonly string[]): void {
    const busy = paths.some(path => this.#written?.has(path)) ? openFiles() : undefined
    for (const path of paths) if (this.#written?.has(path) && !busy?.has(path)) this.#overwritten.add(path)
  }

  async #resetTree(mayTouch: boolean, undoLog: UndoLog): Promise<ResetFiles> {
    const {copies, log, root} = this.options
    if (!this.#found || !this.#checkout || !this.#written) return UNCHANGED
    const busy = openFiles()
    const changed = [...(await differences(this.#found, this.#checkout, this.#written))].filter(
      ([path]) => !busy.has(path)
    )
    const paths = changed.map(([path]) => path)
    const besideReports = (some: readonly string[]): string[] =>
      some.filter(path => !this.#reports.has(path)).map(path => shown(path, root))
    if (!mayTouch) return {putBack: [], left: besideReports(paths)}

    const secured = new Set(await this.#secure(paths, undoLog))
    const toFound = new UndoLog(copies)
    for (const [path, version] of changed) if (secured.has(path)) toFound.note(path, version)
    const left = [...paths.filter(path => !secured.has(path)), ...(await toFound.undo(this.#checkout, log))]
    return {putBack: besideReports([...secured]), left: besideReports(left)}
  }

  /** Of these paths, gives those that may now be changed: they come back in the end, even if this process is killed. */
  async #secure(paths: readonly string[], log: UndoLog): Promise<string[]> {
    const {copies} = this.options
    const secured: string[] = []
    for (const path of paths) {
      const version = versionAt(path)
      const needsCopy = version !== undefined && version !== FOLDER && !log.has(path)
      if (needsCopy && !(await copies.save(path))) continue
      log.note(path, version)
      secured.push(path)
    }
    return (await copies.promise(this.#id, [...this.#narrow.owed(), ...this.#whole.owed()])) ? secured : []
  }

  async #undoNarrow(): Promise<void> {
    this.#noteOverwritten(await this.#narrow.undo(this.#checkout, this.options.log))
  }

  async #undoAll(): Promise<void> {
    const {copies, log} = this.options
    await this.#undoNarrow()
    await this.#whole.undo(this.#checkout, log)
    await copies.promise(this.#id, [])
  }
}

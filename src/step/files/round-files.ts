// The one mechanism for the files that an invocation's rounds leave. Before a rerun, what earlier rounds wrote is copied.
// After it, a comparison shows what it changed, and that is undone unless the rerun was a clean confirmation.
import {randomUUID} from 'node:crypto'
import {lstatSync, realpathSync} from 'node:fs'
import {dirname, extname} from 'node:path'
import type {ResetFiles} from '../../gate/rounds.ts'
import {heldPaths} from '../../places/neighbours.ts'
import {tolerating} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import {ancestors, shown} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'
import {Checkout} from './checkout.ts'
import type {Copies} from './copies.ts'
import {differences, type FoundTree, noteTree} from './found-tree.ts'
import {type IsFresh, markChanges, markFiles} from './fresh.ts'
import {findInUse, type InUse} from './in-use.ts'
import {changedBetween, FOLDER, isCache, type Listing, list, versionAt} from './listing.ts'
import {remove} from './put-back.ts'
import {isReportOrCoverage} from './report-formats.ts'
import {AS_TRACKED, UndoLog} from './undo-log.ts'

export interface RoundFilesOptions {
  readonly cwd: string
  readonly root: string
  readonly workspace: string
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
  /** What the invocation found and a whole rerun changed. If that removed it, it stays gone. */
  readonly #consumed = new Set<string>()
  /** All that Flakegate itself has moved aside or reset. */
  readonly #secured = new Set<string>()
  readonly #id = randomUUID()
  #tree: string | undefined
  #checkout: Checkout | undefined
  #found: FoundTree | undefined
  #isFresh: IsFresh = () => false
  #hasChanged: (path: string) => boolean = () => false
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
    this.#whole = new UndoLog(options.copies, options.log)
    this.#narrow = new UndoLog(options.copies, options.log)
  }

  /** Call it just before the first run, if Flakegate makes that. Only a confirmation needs the tree as it is now. */
  async begin({mayConfirm}: {readonly mayConfirm: boolean}): Promise<void> {
    const {cwd, env, inCi, copies, ours} = this.options
    const workspace = inCi ? realPath(this.options.workspace) : undefined
    this.#checkout = await Checkout.around(cwd, workspace, env)
    this.#tree = this.#checkout?.root ?? workspace
    this.#found = mayConfirm && this.#checkout ? await noteTree(this.#checkout, ours) : undefined
    if (this.#mayTouchTree() && this.#found?.size) {
      await copies.saveSome([(await this.#checkout?.changed()) ?? [], this.#found.keys()], SAVED_BYTES.found)
    }
    this.#isFresh = markFiles()
    this.#hasChanged = markChanges()
  }

  /** Call it just before a launch, with any more paths that it may write. */
  mark(paths: readonly string[]): IsFresh {
    return markFiles([...this.#reports, ...paths])
  }

  /** Notes a report that a launch has written. `named`: it is among the user's `reports`. */
  noteReport(path: string, {named}: {readonly named: boolean}): void {
    const real = realPath(path)
    this.#reports.add(real)
    if (named) this.#named.add(real)
  }

  noteCarriedOver(path: string): void {
    this.#carriedOver.add(realPath(path))
  }

  /** Call it before `before-rerun`, which may clean the workspace. */
  async prepare({kind, byScript, fromFoundTree}: Rerun): Promise<ResetFiles> {
    if (kind === 'whole') await this.#undoAll()
    // What a finishing round creates stays, so it must not find a retry's files there already.
    if (kind === 'finishing' || fromFoundTree) await this.#undoNarrow()
    const listing = await this.#list()
    const [tracked = [], untracked = []] = await Promise.all([this.#checkout?.changed(), this.#checkout?.untracked()])
    if (!this.#written) {
      this.#written = new Set([...listing.keys(), ...tracked].filter(this.#hasChanged))
      await this.#recogniseReports([...this.#written].filter(this.#isFresh), tracked)
    }
    const others = this.#mayTouchTree() ? [tracked, this.#written, untracked.filter(path => listing.has(path))] : []
    const atRisk = [this.#reports, ...others].map(paths => [...paths].filter(path => !this.#narrow.has(path)))
    await this.options.copies.saveSome(atRisk, SAVED_BYTES.written)
    const log = kind === 'whole' ? this.#whole : this.#narrow
    for (const path of this.#reports) log.note(path, versionAt(path))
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
    const [before, dirtyBefore] = [await this.#list(), await this.#checkout?.changed()]
    try {
      return await launches()
    } finally {
      const [after, dirtyAfter] = [await this.#list(), await this.#checkout?.changed()]
      const changed = changedBetween(before, after)
      // A script's later commands may write their reports only now.
      if (kind === 'whole' || !byScript) await this.#recogniseReports(changed, dirtyAfter ?? [])
      const undoesAll = this.#mayTouchTree() && !byScript
      const wasDirty = new Set(dirtyBefore ?? dirtyAfter)
      const dirtied = new Set(dirtyAfter?.filter(path => !wasDirty.has(path)))
      const log = kind === 'whole' ? this.#whole : this.#narrow
      for (const path of changed) {
        // A new file among the reports may be that of another command.
        const stays = (kind === 'finishing' || this.#hadCompany) && !before.has(path) && !this.#named.has(path)
        const needsGit = dirtied.has(path) && !this.options.copies.find(path, before.get(path))
        if (!stays && (undoesAll || this.#reports.has(path))) log.note(path, needsGit ? AS_TRACKED : before.get(path))
        else if (kind !== 'whole' && !byScript && before.has(path)) this.#noteOverwritten([path])
        if (kind === 'whole' && (this.#found?.has(path) || dirtied.has(path))) this.#consumed.add(path)
        if (!log.has(path) || kind === 'whole') this.#written?.add(path)
      }
    }
  }

  /** Leaves the files of the latest whole rerun if `keepWhole`, and else the first run's. Gives those that stay overwritten. */
  async settle({keepWhole}: {readonly keepWhole: boolean}): Promise<string[]> {
    await this.#undoNarrow()
    if (keepWhole) {
      for (const path of this.#supersededReports()) await remove(path)
      // What the failure left and the whole run did not write again, such as a screenshot, is still the user's.
      const isReplaced = [...this.#reports].some(path => versionAt(path))
      this.#whole.keepOnly(
        path => !versionAt(path) && !this.#consumed.has(path) && !(isReplaced && this.#reports.has(path))
      )
      this.#overwritten.clear()
    }
    await this.#undoAll()
    return [...this.#overwritten].map(path => shown(path, this.options.root))
  }

  #mayTouchTree(): boolean {
    this.#hadCompany ||= this.options.hasCompany()
    return this.options.inCi && !this.#hadCompany
  }

  #list(): Promise<Listing> {
    const skips = (folder: string): boolean =>
      folder !== this.#tree && (this.options.ours.includes(folder) || isCache(folder))
    return list(this.#reports, this.#tree === undefined ? [] : [this.#tree], skips)
  }

  /** A `tracked` file in a report's format is a test's data. */
  async #recogniseReports(paths: readonly string[], tracked: readonly string[]): Promise<void> {
    this.#mayTouchTree()
    const data = new Set(tracked)
    for (const path of this.#hadCompany ? [] : paths) {
      if (!data.has(path) && (await isReportOrCoverage(path))) this.#reports.add(path)
    }
  }

  /** Where each run gives its reports new names, the first run's would lie beside the whole rerun's. */
  #supersededReports(): string[] {
    const reports = this.#hadCompany ? [] : [...this.#reports].filter(path => this.#whole.has(path) && versionAt(path))
    const kindOf = (path: string): string => `${extname(path)} ${dirname(path)}`
    const renewed = new Set(reports.filter(path => !this.#whole.versionOf(path)).map(kindOf))
    return reports.filter(path => renewed.has(kindOf(path)) && versionAt(path) === this.#whole.versionOf(path))
  }

  async #inUse(): Promise<InUse> {
    const inUse = await findInUse(realPath(this.options.cwd), this.#checkout)
    return path => (this.#reports.has(path) && inUse(path) === 'data' ? undefined : inUse(path))
  }

  async #resetTree(mayTouch: boolean, undoLog: UndoLog): Promise<ResetFiles> {
    const {copies, log, root, ours} = this.options
    if (!this.#found || !this.#checkout || !this.#written) return UNCHANGED
    const [inUse, aboveOurs] = [await this.#inUse(), ours.flatMap(ancestors)]
    const changed = [...(await differences(this.#found, this.#checkout, this.#written))].filter(
      ([path]) => inUse(path) !== 'log' && !aboveOurs.includes(path)
    )
    const ofReports = new Set([...this.#reports].flatMap(ancestors))
    const named = (wanted: (path: string) => boolean): string[] =>
      changed.flatMap(([path]) => (wanted(path) && !ofReports.has(path) ? shown(path, root) : []))
    if (!mayTouch) return {putBack: [], left: named(() => true)}

    // A folder that was not there goes whole, or a test would find it still there, or half of it.
    const paths = changed.map(([path]) => path)
    const within = [...(await list([], paths)).keys()]
    const held = new Set(within.filter(inUse).flatMap(ancestors))
    const stay = new Set(paths.filter(path => held.has(path) || inUse(path)))
    const wanted = new Map([...within.map(path => [path, undefined] as const), ...changed])
    const free = [...wanted.keys()].filter(path => !ancestors(path).some(each => stay.has(each)))
    const secured = new Set(await this.#secure(free, undoLog))
    const toFound = new UndoLog(copies, log)
    for (const path of secured) toFound.note(path, wanted.get(path))
    const stuck = new Set(await toFound.undo(this.#checkout))
    const isBack = (path: string): boolean => secured.has(path) && !stuck.has(path)
    return {putBack: named(isBack), left: named(path => !isBack(path))}
  }

  /** Of these paths, gives those that may now be changed: they come back in the end, even if this process is killed. */
  async #secure(paths: readonly string[], log: UndoLog): Promise<string[]> {
    const {copies} = this.options
    const secured: string[] = []
    for (const path of paths) {
      const version = versionAt(path)
      if (version !== undefined && !(await copies.save(path))) continue
      log.note(path, version)
      secured.push(path)
      this.#secured.add(path)
    }
    return (await copies.promise(this.#id, [...this.#narrow.owed(), ...this.#whole.owed()])) ? secured : []
  }

  /** Gives the paths that stay changed. */
  async #undo(log: UndoLog): Promise<string[]> {
    if (log.isEmpty) return []
    const inUse = await this.#inUse()
    // What was moved aside comes back wherever it lay.
    log.keepOnly(path => !inUse(path) || (this.#secured.has(path) && !versionAt(path)))
    return log.undo(this.#checkout)
  }

  async #undoNarrow(): Promise<void> {
    this.#noteOverwritten(await this.#undo(this.#narrow))
  }

  async #undoAll(): Promise<void> {
    await this.#undoNarrow()
    await this.#undo(this.#whole)
    await this.options.copies.promise(this.#id, [])
  }

  #noteOverwritten(paths: readonly string[]): void {
    const written = paths.filter(path => this.#written?.has(path) && versionAt(path) !== FOLDER)
    const logs = written.length > 0 ? heldPaths().logs : undefined
    for (const path of written) if (!logs?.has(path)) this.#overwritten.add(path)
  }
}

function realPath(path: string): string {
  return tolerating(() => realpathSync(path)) ?? path
}

// The one mechanism for the files that an invocation's rounds leave. Before a rerun, what earlier rounds wrote is copied.
// After it, a comparison shows what it changed, and that is undone unless the rerun was a clean confirmation.
import {randomUUID} from 'node:crypto'
import {lstatSync} from 'node:fs'
import {dirname, extname} from 'node:path'
import type {ResetFiles} from '../../gate/rounds.ts'
import {tolerating} from '../../system/errors.ts'
import {ancestors, realPath, shown} from '../../system/paths.ts'
import type {Step} from '../invocation.ts'
import {Checkout} from './checkout.ts'
import {differences, type FoundTree, noteTree, wayBack} from './found-tree.ts'
import {type IsFresh, markBirths, markChanges, markFiles} from './fresh.ts'
import {findInUse, type InUse} from './in-use.ts'
import {changedBetween, FOLDER, isCache, type Listing, list, versionAt} from './listing.ts'
import {remove} from './put-back.ts'
import {ReportFiles} from './report-files.ts'
import {AS_TRACKED, UndoLog} from './undo-log.ts'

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
  readonly reports = new ReportFiles()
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
  /** All that the rounds have written. Unset until the first rerun. */
  #written: Set<string> | undefined
  /** The latest whole rerun's changes, and those of the narrow ones since. */
  readonly #whole: UndoLog
  readonly #narrow: UndoLog

  /** Flakegate's own folders. */
  readonly #ours: readonly string[]

  /** `hasCompany` tells whether anything else of the step is running now. Its files could not be told from the rounds'. */
  constructor(
    private readonly step: Pick<Step, 'settings' | 'host' | 'copies'>,
    private readonly hasCompany?: () => boolean
  ) {
    this.#whole = new UndoLog(step.copies, step.host.log)
    this.#narrow = new UndoLog(step.copies, step.host.log)
    this.#ours = [step.host.work, step.host.evidenceDir]
  }

  /** Call it just before the first run, if Flakegate makes that. Only a confirmation needs the tree as it is now. */
  async begin(): Promise<void> {
    const {settings, host, copies} = this.step
    const workspace = host.inCi ? realPath(settings.workspace) : undefined
    this.#checkout = await Checkout.around(settings.cwd, workspace, host.testEnv)
    this.#tree = this.#checkout?.root ?? workspace
    if (this.#checkout && settings.confirm !== 'never') this.#found = await noteTree(this.#checkout, this.#ours)
    if (this.#mayTouchTree() && this.#found?.size) {
      await copies.saveSome([(await this.#checkout?.changed()) ?? [], this.#found.keys()], SAVED_BYTES.found)
    }
    this.#isFresh = markFiles()
    this.#hasChanged = markChanges()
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
      if (this.#isAlone()) this.reports.recognise([...this.#written].filter(this.#isFresh), tracked)
    }
    const others = this.#mayTouchTree() ? [tracked, this.#written, untracked.filter(path => listing.has(path))] : []
    const atRisk = [this.reports.all, ...others].map(paths => [...paths].filter(path => !this.#narrow.has(path)))
    await this.step.copies.saveSome(atRisk, SAVED_BYTES.written)
    const log = kind === 'whole' ? this.#whole : this.#narrow
    for (const path of this.reports.all) log.note(path, versionAt(path))
    const mayTouch = !byScript && this.#mayTouchTree()
    const reset = kind === 'whole' ? await this.#resetTree(mayTouch, log) : UNCHANGED
    if (fromFoundTree && mayTouch) await this.#resetTree(mayTouch, log)
    // A rerun gets empty paths to write to. It writes through a hard link, so that stays.
    const inTheWay = [...this.reports.named, ...(kind === 'whole' ? this.reports.carriedOver : [])].filter(
      path => tolerating(() => lstatSync(path).nlink) === 1
    )
    for (const path of await this.#secure(inTheWay, log)) await remove(path)
    return reset
  }

  /** Runs a rerun's launches, and notes what they change. */
  async during<T>({kind, byScript}: Rerun, launches: () => Promise<T>): Promise<T> {
    const [before, dirtyBefore] = [await this.#list(), await this.#checkout?.changed()]
    const isOlder = markBirths()
    try {
      return await launches()
    } finally {
      const [after, dirtyAfter] = [await this.#list(), await this.#checkout?.changed()]
      const changed = changedBetween(before, after)
      // A script's later commands may write their reports only now.
      if ((kind === 'whole' || !byScript) && this.#isAlone()) this.reports.recognise(changed, dirtyAfter ?? [])
      const undoesAll = this.#mayTouchTree() && !byScript
      const wasDirty = new Set(dirtyBefore ?? dirtyAfter)
      const dirtied = new Set(dirtyAfter?.filter(path => !wasDirty.has(path)))
      const log = kind === 'whole' ? this.#whole : this.#narrow
      const overwritten: string[] = []
      const versionsBefore = new Set(changed.map(path => before.get(path)))
      for (const path of changed) {
        // A file that was moved here from elsewhere, or moved and then changed, exists nowhere else.
        const isMoved = !versionsBefore.has(after.get(path)) && isOlder(path)
        // A new file among the reports may be that of another command.
        const stays =
          (kind === 'finishing' || this.#hadCompany || isMoved) && !before.has(path) && !this.reports.named.has(path)
        const needsGit = dirtied.has(path) && !this.step.copies.find(path, before.get(path))
        if (!stays && (undoesAll || this.reports.all.has(path)))
          log.note(path, needsGit ? AS_TRACKED : before.get(path))
        else if (kind !== 'whole' && !byScript && before.has(path)) overwritten.push(path)
        if (kind === 'whole' && (this.#found?.has(path) || dirtied.has(path))) this.#consumed.add(path)
      }
      await this.#noteOverwritten(overwritten)
      for (const path of changed) if (!log.has(path) || kind === 'whole') this.#written?.add(path)
    }
  }

  /** Leaves the files of the latest whole rerun if `keepWhole`, and else the first run's. Gives those that stay overwritten. */
  async settle({keepWhole}: {readonly keepWhole: boolean}): Promise<string[]> {
    await this.#undoNarrow()
    if (keepWhole) {
      for (const path of this.#supersededReports()) await remove(path)
      // What the failure left and the whole run did not write again, such as a screenshot, is still the user's.
      const isReplaced = [...this.reports.all].some(path => versionAt(path))
      this.#whole.keepOnly(
        path => !versionAt(path) && !this.#consumed.has(path) && !(isReplaced && this.reports.all.has(path))
      )
      this.#overwritten.clear()
    }
    await this.#undoAll()
    return [...this.#overwritten].map(path => shown(path, this.step.settings.root))
  }

  /** Whether nothing else of the step has run beside the rounds so far. */
  #isAlone(): boolean {
    this.#hadCompany ||= this.hasCompany?.() ?? false
    return !this.#hadCompany
  }

  /** Outside CI a person may be editing, so only reports are touched. */
  #mayTouchTree(): boolean {
    return this.#isAlone() && this.step.host.inCi
  }

  #list(): Promise<Listing> {
    const skips = (folder: string): boolean => folder !== this.#tree && (this.#ours.includes(folder) || isCache(folder))
    return list(this.reports.all, this.#tree === undefined ? [] : [this.#tree], skips)
  }

  /** Where each run gives its reports new names, the first run's would lie beside the whole rerun's. */
  #supersededReports(): string[] {
    const reports = this.#hadCompany
      ? []
      : [...this.reports.all].filter(path => this.#whole.has(path) && versionAt(path))
    const kindOf = (path: string): string => `${extname(path)} ${dirname(path)}`
    const renewed = new Set(reports.filter(path => !this.#whole.get(path)).map(kindOf))
    return reports.filter(path => renewed.has(kindOf(path)) && versionAt(path) === this.#whole.get(path))
  }

  async #inUse(): Promise<InUse> {
    const inUse = await findInUse(realPath(this.step.settings.cwd), this.#checkout)
    return path => (this.reports.all.has(path) && inUse(path) === 'data' ? undefined : inUse(path))
  }

  async #resetTree(mayTouch: boolean, undoLog: UndoLog): Promise<ResetFiles> {
    const {settings, host, copies} = this.step
    if (!this.#found || !this.#checkout || !this.#written) return UNCHANGED
    const [inUse, aboveOurs] = [await this.#inUse(), this.#ours.flatMap(ancestors)]
    const changed = [...(await differences(this.#found, this.#checkout, this.#written))].filter(
      ([path]) => inUse(path) !== 'log' && !aboveOurs.includes(path)
    )
    const wanted: FoundTree = mayTouch ? await wayBack(new Map(changed), inUse) : new Map()
    const secured = new Set(await this.#secure([...wanted.keys()], undoLog))
    const toFound = new UndoLog(copies, host.log)
    for (const path of secured) toFound.note(path, wanted.get(path))
    const stuck = new Set(await toFound.undo(this.#checkout))

    const ofReports = new Set([...this.reports.all].flatMap(ancestors))
    const isBack = (path: string): boolean => secured.has(path) && !stuck.has(path)
    const named = (back: boolean): string[] =>
      changed.flatMap(([path]) => (isBack(path) === back && !ofReports.has(path) ? shown(path, settings.root) : []))
    return {putBack: named(true), left: named(false)}
  }

  /** Of these paths, gives those that may now be changed: they come back in the end, even if this process is killed. */
  async #secure(paths: readonly string[], log: UndoLog): Promise<string[]> {
    const {copies} = this.step
    const secured: string[] = []
    for (const path of paths) {
      const version = versionAt(path)
      if (version !== undefined && !(await copies.save(path))) continue
      log.note(path, version)
      secured.push(path)
      this.#secured.add(path)
    }
    return copies.promise(this.#id, [...this.#narrow.owed(), ...this.#whole.owed()]) ? secured : []
  }

  /** Gives the paths that stay changed. */
  async #undo(log: UndoLog): Promise<string[]> {
    if (log.size === 0) return []
    const inUse = await this.#inUse()
    // What was moved aside comes back wherever it lay.
    log.keepOnly(path => !inUse(path) || (this.#secured.has(path) && !versionAt(path)))
    return log.undo(this.#checkout)
  }

  async #undoNarrow(): Promise<void> {
    const left = await this.#undo(this.#narrow)
    await this.#noteOverwritten(left)
    // A confirmation must not find them unnoticed.
    for (const path of left) this.#written?.add(path)
  }

  async #undoAll(): Promise<void> {
    await this.#undoNarrow()
    await this.#undo(this.#whole)
    this.step.copies.promise(this.#id, [])
  }

  async #noteOverwritten(paths: readonly string[]): Promise<void> {
    const written = paths.filter(path => this.#written?.has(path) && versionAt(path) !== FOLDER)
    const inUse = written.length > 0 ? await this.#inUse() : undefined
    for (const path of written) if (inUse?.(path) !== 'log') this.#overwritten.add(path)
  }
}

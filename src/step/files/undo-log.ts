// What some paths held before a rerun changed them, and the way back to that.
import {mkdir} from 'node:fs/promises'
import type {Log} from '../../system/log.ts'
import type {Checkout} from './checkout.ts'
import type {Copies} from './copies.ts'
import {FOLDER, versionAt} from './listing.ts'
import {type Copy, isBehindLink, putBack, remove} from './put-back.ts'

/** In place of a version: the file as git's index has it. */
export const AS_TRACKED = 'tracked'

/** By path, the version that was there; undefined where there was nothing. */
export class UndoLog extends Map<string, string | undefined> {
  constructor(
    private readonly copies: Copies,
    private readonly log: Log
  ) {
    super()
  }

  /** Only the first note on a path counts. */
  note(path: string, version: string | undefined): void {
    if (!this.has(path)) this.set(path, version)
  }

  keepOnly(wanted: (path: string) => boolean): void {
    for (const path of this.keys()) if (!wanted(path)) this.delete(path)
  }

  /** The copies that `undo` would put back. */
  owed(): Copy[] {
    return [...this].flatMap(([path, version]) => this.copies.find(path, version) ?? [])
  }

  /** Empties the log. Gives the paths that stay changed. */
  async undo(checkout: Checkout | undefined): Promise<string[]> {
    const changed = [...this].filter(([path, version]) => versionAt(path) !== version || isBehindLink(path))
    this.clear()
    const made = changed.flatMap(([path, version]) => (version === undefined && !isBehindLink(path) ? path : []))
    const madeByVersion = new Map(made.map(path => [versionAt(path), path]))
    const [copies, tracked, left, spared]: [Copy[], string[], string[], Set<string>] = [[], [], [], new Set()]
    for (const [path, version] of changed) {
      const copy = this.copies.find(path, version)
      if (version === undefined) continue
      if (copy) copies.push(copy)
      else if (version === AS_TRACKED) tracked.push(path)
      else if (version === FOLDER) await mkdir(path, {recursive: true}).catch(() => left.push(path))
      else {
        // A file without a copy may only have been renamed, and then the new path holds all that is left of it.
        const renamed = madeByVersion.get(version)
        const moved = renamed && (await this.copies.save(renamed))
        if (moved) copies.push({...moved, path})
        else left.push(path)
        if (renamed && !moved) spared.add(renamed)
      }
    }
    // What lies in a folder comes before it.
    for (const path of made.sort((a, b) => b.length - a.length)) if (!spared.has(path)) await remove(path)
    const stuck = made.filter(path => versionAt(path))
    return [...left, ...stuck, ...(await putBack(copies, this.log)), ...(await this.#restore(tracked, checkout))]
  }

  async #restore(paths: readonly string[], checkout: Checkout | undefined): Promise<string[]> {
    if (paths.length === 0) return []
    const asNow: (Copy | undefined)[] = []
    for (const path of paths) asNow.push(await this.copies.save(path))
    await checkout?.restore(paths)
    const stillChanged = new Set((await checkout?.changed()) ?? paths)
    const gone = asNow.flatMap(copy => (copy && !versionAt(copy.path) ? copy : []))
    await putBack(gone, this.log)
    return paths.filter(path => stillChanged.has(path))
  }
}

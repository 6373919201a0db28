// What some paths held before a rerun changed them, and the way back to that.
import {basename} from 'node:path'
import {groupBy} from '../../system/collections.ts'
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
    const changed = new Map([...this].filter(([path, version]) => versionAt(path) !== version || isBehindLink(path)))
    this.clear()
    const now = new Map([...changed.keys()].map(path => [path, isBehindLink(path) ? undefined : versionAt(path)]))
    const renamed = renames(changed, now)
    const [copies, tracked, made, lost]: [Copy[], string[], string[], string[]] = [[], [], [], []]
    for (const [path, version] of changed) {
      const copy = this.copies.find(path, version)
      if (copy) copies.push(copy)
      else if (version === undefined) made.push(path)
      else if (version === AS_TRACKED) tracked.push(path)
      else if (version === FOLDER) copies.push({path, kind: 'folder', content: ''})
      else {
        const newPath = renamed.get(path)
        const moved = newPath && (await this.copies.save(newPath))
        if (moved) copies.push({...moved, path})
        else lost.push(path)
      }
    }
    // Another path may hold all that is left of a file without a copy.
    const lostVersions = new Set(lost.map(path => changed.get(path)))
    const spared = new Set([...now.keys()].filter(path => lostVersions.has(now.get(path))))
    const mayGo = (path: string): boolean => !spared.has(path)
    const removable = made.filter(path => now.get(path) && mayGo(path))
    // What lies in a folder comes before it.
    for (const path of removable.sort((a, b) => b.length - a.length)) await remove(path)
    const stuck = removable.filter(path => versionAt(path))
    const failed = await putBack(
      copies.filter(({path}) => mayGo(path)),
      this.log
    )
    return [...lost, ...spared, ...stuck, ...failed, ...(await this.#restore(tracked.filter(mayGo), checkout))]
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

type Versions = ReadonlyMap<string, string | undefined>

/** New paths by old ones. Files from one archive share a version, and then only a name that was kept tells them apart. */
function renames(before: Versions, now: Versions): Map<string, string> {
  const found = new Map<string, string>()
  for (const nameOf of [(path: string) => basename(path), () => '']) {
    const grouped = (versions: Versions): Map<string, string[]> =>
      groupBy(versions.keys(), path => `${versions.get(path)} ${nameOf(path)}`)
    const holders = grouped(now)
    for (const [key, [path, ...twins]] of grouped(before)) {
      const [holder, ...others] = holders.get(key) ?? []
      if (path && holder && twins.length + others.length === 0) found.set(path, holder)
    }
  }
  return found
}

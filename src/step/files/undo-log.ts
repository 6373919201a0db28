// What some paths held before a rerun changed them, and the way back to that.
import {mkdir, rm, rmdir} from 'node:fs/promises'
import {openFiles} from '../../places/neighbours.ts'
import type {Log} from '../../system/log.ts'
import type {Checkout} from './checkout.ts'
import {type Copies, type Copy, putBack} from './copies.ts'
import {FOLDER, versionAt} from './listing.ts'

/** In place of a version: the file as git's index has it. */
export const AS_TRACKED = 'tracked'

export class UndoLog {
  /** Undefined where there was nothing. */
  readonly #before = new Map<string, string | undefined>()

  constructor(private readonly copies: Copies) {}

  has(path: string): boolean {
    return this.#before.has(path)
  }

  /** Only the first note on a path counts. */
  note(path: string, version: string | undefined): void {
    if (!this.#before.has(path)) this.#before.set(path, version)
  }

  keepOnly(wanted: (path: string) => boolean): void {
    for (const path of this.#before.keys()) if (!wanted(path)) this.#before.delete(path)
  }

  /** The copies that `undo` would put back. */
  owed(): Copy[] {
    return [...this.#before].flatMap(([path, version]) => this.copies.find(path, version) ?? [])
  }

  /** Empties the log. Gives the paths that stay changed, because they have no copy. */
  async undo(checkout: Checkout | undefined, log: Log): Promise<string[]> {
    const changed = [...this.#before].filter(([path, version]) => versionAt(path) !== version)
    this.#before.clear()
    const busy = changed.length > 0 ? openFiles() : undefined
    const [tracked, lost]: [string[], string[]] = [[], []]
    // What lies in a folder comes before it.
    for (const [path, version] of changed.sort(([a], [b]) => b.length - a.length)) {
      const copy = this.copies.find(path, version)
      if (busy?.has(path)) continue
      if (version === undefined) await remove(path)
      else if (version === FOLDER) await mkdir(path, {recursive: true}).catch(() => {})
      else if (version === AS_TRACKED) tracked.push(path)
      else if (copy) await putBack(copy, log)
      else lost.push(path)
    }
    return (await checkout?.restore(tracked)) ? lost : [...lost, ...tracked]
  }
}

/** Removes a file or an empty folder, where that is allowed. */
export async function remove(path: string): Promise<void> {
  await (versionAt(path) === FOLDER ? rmdir(path) : rm(path, {force: true})).catch(() => {})
}

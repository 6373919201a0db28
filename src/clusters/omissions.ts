import {join} from 'node:path'
import {tryReadText} from '../system/files.ts'
import type {Omission} from './record.ts'

export const OMISSIONS_FILE = '.omissions.json'
/** Of each kind, so that a flood of one kind leaves room for the others. */
const MOST_OMISSIONS = 500

/** What the record lacks. A later entry about the same thing replaces the earlier one. */
export class Omissions {
  readonly #omissions = new Map<string, Omission>()
  readonly #counts = new Map<string, number>()
  #changed = false

  add(omission: Omission): void {
    const key = `${omission.kind} ${omission.what}`
    if (this.#omissions.get(key)?.detail === omission.detail) return
    this.#changed = true
    const count = (this.#counts.get(omission.kind) ?? 0) + (this.#omissions.has(key) ? 0 : 1)
    if (count > MOST_OMISSIONS) {
      this.#omissions.set(omission.kind, {
        kind: omission.kind,
        what: 'more of the same',
        detail: `The last was ${omission.what}.`
      })
      return
    }
    this.#counts.set(omission.kind, count)
    this.#omissions.set(key, omission)
  }

  /** For something that was read after all. */
  remove(what: string): void {
    for (const kind of ['forbidden', 'timed-out', 'cut-short', 'unreachable']) {
      if (!this.#omissions.delete(`${kind} ${what}`)) continue
      this.#counts.set(kind, (this.#counts.get(kind) ?? 1) - 1)
      this.#changed = true
    }
  }

  /** The file's content, if it has changed since the last call. */
  takeChanged(): string | undefined {
    if (!this.#changed) return undefined
    this.#changed = false
    return JSON.stringify([...this.#omissions.values()])
  }
}

export function readOmissions(dir: string): Omission[] {
  return JSON.parse(tryReadText(join(dir, OMISSIONS_FILE)) ?? '[]')
}

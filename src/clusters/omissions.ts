import {join} from 'node:path'
import {tryReadText} from '../system/files.ts'
import type {Omission} from './record.ts'

export const OMISSIONS_FILE = '.omissions.json'
/** Of each kind, so that a flood of one kind leaves room for the others. */
const MOST_OMISSIONS = 500

/** What the record lacks. A later entry about the same thing replaces the earlier one. */
export class Omissions {
  readonly #byKind = new Map<Omission['kind'], Map<string, Omission>>()
  #changed = false

  add(omission: Omission): void {
    const {kind, what, detail} = omission
    const ofKind = this.#byKind.get(kind) ?? new Map<string, Omission>()
    this.#byKind.set(kind, ofKind)
    this.#changed ||= ofKind.get(what)?.detail !== detail
    if (ofKind.size < MOST_OMISSIONS || ofKind.has(what)) ofKind.set(what, omission)
    else ofKind.set('', {kind, what: 'more of the same', detail: `The last was ${what}.`})
  }

  /** For something that was read after all. */
  remove(what: string): void {
    for (const [kind, ofKind] of this.#byKind) if (kind !== 'over-budget' && ofKind.delete(what)) this.#changed = true
  }

  /** The file's content, if it has changed since the last call. */
  takeChanged(): string | undefined {
    if (!this.#changed) return undefined
    this.#changed = false
    return JSON.stringify([...this.#byKind.values()].flatMap(ofKind => [...ofKind.values()]))
  }
}

export function readOmissions(dir: string): Omission[] {
  return JSON.parse(tryReadText(join(dir, OMISSIONS_FILE)) ?? '[]')
}

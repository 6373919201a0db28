import {join} from 'node:path'
import {tryReadText} from '../system/files.ts'
import type {EvidenceGap} from './record.ts'

export const GAPS_FILE = '.gaps.json'
/** Of each kind, so that a flood of one kind leaves room for the others. */
const MOST_GAPS = 500

/** What the record lacks. A later word on the same thing replaces the earlier one. */
export class Gaps {
  readonly #gaps = new Map<string, EvidenceGap>()
  readonly #counts = new Map<string, number>()
  #changed = false

  add(gap: EvidenceGap): void {
    const key = `${gap.kind} ${gap.what}`
    if (this.#gaps.get(key)?.detail === gap.detail) return
    this.#changed = true
    const count = (this.#counts.get(gap.kind) ?? 0) + (this.#gaps.has(key) ? 0 : 1)
    if (count > MOST_GAPS) {
      this.#gaps.set(gap.kind, {kind: gap.kind, what: 'more of the same', detail: `The last was ${gap.what}.`})
      return
    }
    this.#counts.set(gap.kind, count)
    this.#gaps.set(key, gap)
  }

  /** For what was made up for later. */
  remove(what: string): void {
    for (const kind of ['forbidden', 'timed-out', 'cut-short', 'unreachable']) {
      if (!this.#gaps.delete(`${kind} ${what}`)) continue
      this.#counts.set(kind, (this.#counts.get(kind) ?? 1) - 1)
      this.#changed = true
    }
  }

  /** The file's content, if it has changed since the last call. */
  takeChanged(): string | undefined {
    if (!this.#changed) return undefined
    this.#changed = false
    return JSON.stringify([...this.#gaps.values()])
  }
}

export function readGaps(dir: string): EvidenceGap[] {
  return JSON.parse(tryReadText(join(dir, GAPS_FILE)) ?? '[]')
}

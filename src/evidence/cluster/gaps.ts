import {readFile} from 'node:fs/promises'
import {join} from 'node:path'
import type {EvidenceGap} from './record.ts'

export const GAPS_FILE = '.gaps.json'
const MOST_GAPS = 2000

/** What the record lacks. A later word on the same thing replaces the earlier one. */
export class Gaps {
  readonly #gaps = new Map<string, EvidenceGap>()
  #changed = false

  add(gap: EvidenceGap): void {
    const key = `${gap.kind} ${gap.what}`
    if (this.#gaps.get(key)?.detail === gap.detail) return
    this.#changed = true
    if (this.#gaps.size < MOST_GAPS || this.#gaps.has(key)) this.#gaps.set(key, gap)
    else this.#gaps.set(gap.kind, {kind: gap.kind, what: 'more of the same', detail: `The last was ${gap.what}.`})
  }

  /** For what was made up for later. */
  remove(what: string): void {
    for (const kind of ['forbidden', 'timed-out', 'cut-short', 'unreachable']) {
      if (this.#gaps.delete(`${kind} ${what}`)) this.#changed = true
    }
  }

  /** The file's content, if it has changed since the last call. */
  takeChanged(): string | undefined {
    if (!this.#changed) return undefined
    this.#changed = false
    return JSON.stringify([...this.#gaps.values()])
  }
}

export async function readGaps(dir: string): Promise<EvidenceGap[]> {
  return JSON.parse(await readFile(join(dir, GAPS_FILE), 'utf8').catch(() => '[]'))
}

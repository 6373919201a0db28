/** A phrase in character data, and its offset in the file. */
export interface Landmark {
  readonly phrase: string
  readonly offset: number
}

/** A phrase, and the end of it that is searched for. */
interface Sought {
  readonly phrase: string
  readonly key: string
}

const MOST_OF_A_PHRASE = 200
/** Longer than any phrase. */
const OVERLAP = 64

/** A search stops at every copy of its first character, so it starts from a capital, which logs have few of. */
export function seek(phrases: readonly string[]): Sought[] {
  return phrases.map(phrase => ({phrase, key: phrase.slice(Math.max(0, phrase.search(/[A-Z]/)))}))
}

/** Notes where some phrases occur in text that streams by and is not kept. */
export class Landmarks {
  private readonly found: Landmark[] = []
  private readonly counts: number[] = []
  private carry = ''
  private carryEnd = -1

  constructor(private readonly sought: readonly Sought[]) {}

  add(raw: string, start: number): void {
    const carry = start === this.carryEnd ? this.carry : ''
    // Joining the carry to all of `raw` would copy every chunk.
    const seam = carry && carry + raw.slice(0, OVERLAP)
    this.sought.forEach(({phrase, key}, index) => {
      const across = seam.indexOf(phrase, carry.length - phrase.length + 1)
      if (across >= 0 && across < carry.length) this.note(phrase, index, start - carry.length + across)
      const lead = phrase.length - key.length
      for (let at = raw.indexOf(key, lead); at >= 0; at = raw.indexOf(key, at + 1)) {
        if (raw.startsWith(phrase, at - lead)) this.note(phrase, index, start + at - lead)
      }
    })
    this.carry = (raw.length < OVERLAP ? carry + raw : raw).slice(-OVERLAP)
    this.carryEnd = start + raw.length
  }

  /** In the file's order. */
  list(): Landmark[] {
    return this.found.sort((a, b) => a.offset - b.offset)
  }

  private note(phrase: string, index: number, offset: number): void {
    const count = this.counts[index] ?? 0
    this.counts[index] = count + 1
    if (count < MOST_OF_A_PHRASE) this.found.push({phrase, offset})
  }
}

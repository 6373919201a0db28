/** A phrase in character data, and its offset in the file. */
export interface Landmark {
  readonly phrase: string
  readonly offset: number
}

const MOST_OF_A_PHRASE = 200

/** Notes where some phrases occur in text that streams by and is not kept. */
export class Landmarks {
  private readonly found: Landmark[] = []
  private readonly counts: number[]
  private readonly overlap: number
  private carry = ''
  private carryEnd = -1

  constructor(private readonly phrases: readonly string[]) {
    this.counts = phrases.map(() => 0)
    this.overlap = Math.max(...phrases.map(phrase => phrase.length))
  }

  add(raw: string, start: number): void {
    const carry = start === this.carryEnd ? this.carry : ''
    // Joining the carry to all of `raw` would copy every chunk.
    const seam = carry && carry + raw.slice(0, this.overlap)
    this.phrases.forEach((phrase, index) => {
      const across = seam.indexOf(phrase, carry.length - phrase.length + 1)
      if (across >= 0 && across < carry.length) this.note(phrase, index, start - carry.length + across)
      for (let at = raw.indexOf(phrase); at >= 0; at = raw.indexOf(phrase, at + 1)) this.note(phrase, index, start + at)
    })
    this.carry = (raw.length < this.overlap ? carry + raw : raw).slice(-this.overlap)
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

import {bothEnds, joinEnds, plain} from '../../results/excerpt.ts'
import {decodeText, type Encoding} from './encoding.ts'

/** Raw text is longer than what it stands for: `&#xA;` is one character. */
const RAW_PER_CHARACTER = 3

/** Collects character data of any length in bounded memory, by keeping both ends. */
export class Excerpt {
  private head = ''
  private tail = ''
  private length = 0
  private readonly room: number

  constructor(private readonly limit: number) {
    this.room = limit * RAW_PER_CHARACTER
  }

  add(piece: string, cdata: boolean): void {
    const raw = cdata ? piece.replaceAll('&', '&amp;') : piece
    const free = this.room - this.head.length
    this.length += raw.length
    if (free > 0) this.head += raw.slice(0, free)
    if (raw.length > free) this.tail += raw.slice(free)
    if (this.tail.length > 2 * this.room) this.tail = this.tail.slice(-this.room)
  }

  /** Decoded, and at most `limit` long. `tidy` is applied before the cut. */
  text(encoding: Encoding, tidy: (text: string) => string = plain): string {
    const decode = (raw: string): string => tidy(decodeText(raw, encoding))
    if (this.length <= 2 * this.room) return bothEnds(decode(this.head + this.tail), this.limit)
    return joinEnds(decode(this.head), decode(this.tail.slice(-this.room)), this.limit)
  }
}

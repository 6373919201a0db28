import {decodeText, type Encoding} from './encoding.ts'

const GAP = '\n[…]\n'
/** Raw text is longer than what it stands for: `&#xA;` is one character. */
const RAW_PER_CHARACTER = 3

// In place of the escape byte, which XML forbids, Go writes U+FFFD, pytest `#x1B` and Surefire `&amp#27;`.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
const COLOURS = /\x1b\[[\d;?]*[A-Za-z]|(?:\ufffd|#x1B|&(?:amp)?#27;)\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f]/g

/** Without colour codes and other control characters. */
export function plain(text: string): string {
  return text.replace(COLOURS, '')
}

// Cuts fall between lines, or else between words, since half a secret would get past redaction.
function headOf(text: string, limit: number): string {
  const part = text.slice(0, limit)
  const line = part.lastIndexOf('\n')
  const cut = line > part.length / 2 ? line : Math.max(line, part.lastIndexOf(' '))
  return cut > 0 ? part.slice(0, cut) : part.replace(/[\w+/=-]{1,256}$|[\ud800-\udbff]$/, '')
}

function tailOf(text: string, limit: number): string {
  const part = text.slice(Math.max(0, text.length - limit))
  const line = part.indexOf('\n')
  const cut = line >= 0 && line < part.length / 2 ? line : part.search(/\s/)
  return cut >= 0 ? part.slice(cut + 1) : part.replace(/^[\w+/=-]{1,256}|^[\udc00-\udfff]/, '')
}

function joinEnds(head: string, tail: string, limit: number): string {
  const half = Math.floor((limit - GAP.length) / 2)
  // Joining an array copies, so the long originals can be freed.
  return half > 0 ? [headOf(head, half), tailOf(tail, half)].join(GAP) : ''
}

/** The text, or its head and tail, in at most `limit` characters. */
export function bothEnds(text: string, limit: number): string {
  return text.length <= limit ? text : joinEnds(text, text, limit)
}

/** The text, or its head, in at most `limit` characters. */
export function opening(text: string, limit: number): string {
  return text.length <= limit ? text : `${headOf(text, limit - 1)}…`
}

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

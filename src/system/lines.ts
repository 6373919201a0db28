// Lines that end at `\n` alone. `node:readline` also ends one at `\r` and, on Node 24, at U+2028, which JSON may hold.
import {closeSync, fstatSync, openSync} from 'node:fs'
import {readBytes} from './files.ts'

const CHUNK_BYTES = 4 * 1024 * 1024

/** Puts the pieces of a stream together into lines. */
export class LineSplitter {
  /** The line that has not ended yet. */
  rest = ''

  /** Gives the lines that this piece ends, without their `\n`. */
  push(piece: string): string[] {
    const lines = piece.split('\n')
    lines[0] = this.rest + lines[0]
    this.rest = lines.pop() ?? ''
    return lines
  }
}

export interface FileLine {
  readonly text: string
  /** The byte offset of what follows it. */
  readonly end: number
  /** False for a last line with no `\n`, and for each 4 MiB of a longer line. */
  readonly ended: boolean
}

/** A file's lines from the byte offset `start` on. */
export function* readLines(path: string, start = 0): Generator<FileLine> {
  const fd = openSync(path, 'r')
  try {
    const {size} = fstatSync(fd)
    for (let base = start; base < size; ) {
      const bytes = readBytes(fd, base, Math.min(CHUNK_BYTES, size - base))
      if (bytes.length === 0) return
      let at = 0
      for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10, at)) {
        yield {text: bytes.toString('utf8', at, end), end: base + end + 1, ended: true}
        at = end + 1
      }
      if (at === 0) yield {text: bytes.toString(), end: base + bytes.length, ended: false}
      base += at || bytes.length
    }
  } finally {
    closeSync(fd)
  }
}

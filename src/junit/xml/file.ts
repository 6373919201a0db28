import {closeSync, openSync, readSync, statSync} from 'node:fs'
import {setImmediate} from 'node:timers/promises'
import {decodeText, detectEncoding, type Encoding} from './encoding.ts'

const CHUNK_BYTES = 64 * 1024
const HEAD_BYTES = 4096
/** Reads are synchronous, which costs far less for a thousand small files. Signals and timers get a turn this often. */
const CHUNKS_A_TURN = 64

const scratch = Buffer.allocUnsafeSlow(CHUNK_BYTES)
let chunksRead = 0

/** Trouble that keeps a file from being read. The message completes "FILE …": the cause, then the fix. */
export class Unreadable extends Error {
  /** `offset` is in code units. */
  constructor(
    message: string,
    readonly offset?: number
  ) {
    super(message)
  }
}

/** An open file. Offsets count code units. */
export class XmlFile {
  readonly encoding: Encoding
  readonly length: number

  private constructor(
    readonly path: string,
    private readonly descriptor: number,
    readonly bytes: number
  ) {
    const encoding = detectEncoding(scratch.subarray(0, readSync(descriptor, scratch, 0, HEAD_BYTES, 0)))
    if (typeof encoding === 'string') {
      throw new Unreadable(`is in the encoding ${encoding}, which cannot be read. Have it written as UTF-8.`)
    }
    this.encoding = encoding
    this.length = Math.floor(bytes / encoding.width)
  }

  static async use<T>(path: string, work: (file: XmlFile) => Promise<T>): Promise<T> {
    // Opening a named pipe would wait for ever.
    const stats = statSync(path)
    if (!stats.isFile()) throw new Unreadable('is not a regular file. Name the report files themselves.')
    const descriptor = openSync(path, 'r')
    try {
      return await work(new XmlFile(path, descriptor, stats.size))
    } finally {
      closeSync(descriptor)
    }
  }

  /** Raw text from `start`, one chunk at most. */
  raw(start: number, end: number): string {
    const {width} = this.encoding
    const wanted = Math.min((end - start) * width, CHUNK_BYTES)
    const read = readSync(this.descriptor, scratch, 0, wanted, start * width)
    return this.encoding.raw(scratch.subarray(0, read - (read % width)))
  }

  /** Decoded character data from `start`, one chunk at most. */
  text(start: number, end: number): string {
    return decodeText(this.raw(start, end), this.encoding)
  }

  /** The offset of the first `phrase` between `start` and `end`. */
  find(phrase: string, start: number, end: number): number | undefined {
    for (let at = start; ; ) {
      const raw = this.raw(at, end)
      const found = raw.indexOf(phrase)
      if (found >= 0) return at + found
      if (raw.length <= phrase.length) return undefined
      at += raw.length - phrase.length
    }
  }

  async stream(
    start: number,
    end: number,
    take: (raw: string, start: number) => void,
    chunkSize = CHUNK_BYTES
  ): Promise<void> {
    for (let at = start; at < end; ) {
      const raw = this.raw(at, Math.min(end, at + chunkSize))
      if (raw === '') throw new Unreadable('shrank while it was being read. Wait for the tests to end first.')
      take(raw, at)
      at += raw.length
      if (++chunksRead % CHUNKS_A_TURN === 0) await setImmediate()
    }
  }

  /** `LINE:COLUMN`, counted only when a message needs it. */
  async position(offset: number): Promise<string> {
    let line = 1
    let lineStart = 0
    let base = 0
    await this.stream(0, Math.min(offset, this.length), raw => {
      for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) {
        line++
        lineStart = base + at + 1
      }
      base += raw.length
    })
    const before = this.raw(lineStart, base)
    const surplus = before.length - this.encoding.decode(before).replace(/^\ufeff/, '').length
    return `${line}:${base - lineStart - surplus + 1}`
  }
}

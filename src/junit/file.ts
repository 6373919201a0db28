import {statSync} from 'node:fs'
import type {Flaw} from '../results/runner-reasons/junit.ts'
import {encodingOf, toText} from '../system/decode.ts'
import {readBytes, withFile} from '../system/files.ts'
import {characterData} from './character-data.ts'

const WINDOW = 64 * 1024
/** A search goes on in steps, each of which looks far enough ahead to see a whole match. */
const SEARCH = {step: 16 * 1024, ahead: 1024}
const BEYOND_ASCII = /[\x80-\xff]/

/** Trouble that keeps a file from being read. */
export class Unreadable extends Error {
  constructor(
    readonly flaw: Flaw,
    readonly line?: number
  ) {
    super(flaw.code)
  }
}

/**
 * An open file of any size. It is searched as *raw* text, which has one character for each code unit, so that an
 * offset in it is also a place in the file. Only what is kept gets decoded.
 */
export class ReportFile {
  /** `width` is the number of bytes in a code unit. */
  readonly encoding: {readonly name: string; readonly width: number}
  readonly length: number
  #window = {start: 0, raw: ''}

  private constructor(
    readonly path: string,
    private readonly descriptor: number,
    readonly bytes: number,
    encoding: string | undefined
  ) {
    const name = encoding ?? encodingOf(this.#bytesAt(0, Math.min(bytes, SEARCH.ahead)))
    this.encoding = {name, width: name.startsWith('UTF-16') ? 2 : 1}
    this.length = Math.floor(bytes / this.encoding.width)
  }

  static use<T>(path: string, work: (file: ReportFile) => T, encoding?: string): T {
    // Opening a named pipe would wait for ever.
    const stats = statSync(path)
    if (!stats.isFile()) throw new Unreadable({code: 'not-a-file'})
    return withFile(path, descriptor => work(new ReportFile(path, descriptor, stats.size, encoding)))
  }

  /** Raw text that holds on to nothing else of the file. */
  read(start: number, end: number): string {
    const {name, width} = this.encoding
    const bytes = this.#bytesAt(start * width, end * width)
    return width === 1 ? bytes.toString('latin1') : (name === 'UTF-16BE' ? bytes.swap16() : bytes).toString('utf16le')
  }

  /** Raw text to look at, for which the file is read ahead. */
  raw(start: number, wantedEnd: number): string {
    const end = Math.min(wantedEnd, this.length)
    if (start < this.#window.start || end > this.#window.start + this.#window.raw.length)
      this.#window = {start, raw: this.read(start, Math.min(this.length, Math.max(end, start + WINDOW)))}
    return this.#window.raw.slice(start - this.#window.start, end - this.#window.start)
  }

  /** Value by value, so that stray bytes in one test's message cannot change another test's name. */
  decode(raw: string): string {
    if (this.encoding.width === 2 || !BEYOND_ASCII.test(raw)) return raw
    return raw.replace(/[^<>"]+/g, value =>
      BEYOND_ASCII.test(value) ? toText(Buffer.from(value, 'latin1'), this.encoding.name) : value
    )
  }

  /** What the XML between two offsets says. */
  text(start: number, end: number): string {
    return characterData(this.decode(this.read(start, Math.min(end, this.length))))
  }

  /** The offset of the first match. What is sought must be ASCII. */
  find(sought: string | RegExp, start = 0, end = this.length): number | undefined {
    for (let at = start; at < end; at += SEARCH.step) {
      const raw = this.raw(at, Math.min(end, at + SEARCH.step + SEARCH.ahead))
      const found = typeof sought === 'string' ? raw.indexOf(sought) : raw.search(sought)
      if (found >= 0 && found < SEARCH.step) return at + found
    }
    return undefined
  }

  *findAll(phrase: string, start: number, end: number): Generator<number> {
    for (let at = this.find(phrase, start, end); at !== undefined; at = this.find(phrase, at + 1, end)) yield at
  }

  #bytesAt(start: number, end: number): Buffer {
    const bytes = readBytes(this.descriptor, start, end - start)
    if (bytes.length === end - start) return bytes
    throw new Unreadable({code: 'file-shrank'})
  }
}

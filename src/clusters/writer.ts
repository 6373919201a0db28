import {appendFileSync, existsSync, mkdirSync, rmdirSync, rmSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {messageOf} from '../system/errors.ts'
import {replaceFile} from '../system/files.ts'
import type {Log} from '../system/log.ts'
import {plural} from '../system/text.ts'
import {DISORDER_MS, readLog, readStamp, stamp} from './files.ts'
import {partFile} from './layout.ts'
import {OMISSIONS_FILE, Omissions} from './omissions.ts'
import type {TimeWindow} from './record.ts'

interface LogPart {
  /** The name of the log's first part. */
  readonly log: string
  readonly number: number
  bytes: number
  /** The times of its first and last content. */
  first: number
  last: number
}

const MIB = 1024 * 1024
/** Charged for each file, so that the limit bounds their number, and the memory that tracks them, too. */
const FILE_BYTES = 512
const MOST_NAMED = 200
/** Recent files may matter to a failure that is yet to come, but count as this much farther from it than from a past one. */
const PRESENT_HANDICAP_MS = 30_000

/** One NUL makes grep take a whole file for binary. */
export function withoutNul(text: string): string {
  return text.replaceAll('\0', '␀')
}

/**
 * The record's files, kept under a limit. Logs grow by whole lines and are split into parts that can be given up one
 * by one. Writes are synchronous: they are small, and a busy cluster then waits for the disk instead of filling memory.
 */
export class RecordWriter {
  readonly omissions = new Omissions()
  readonly #parts = new Set<LogPart>()
  readonly #newest = new Map<string, LogPart>()
  readonly #pending = new Map<LogPart, string>()
  readonly #failures: number[] = []
  readonly #dropped = new Map<string, {files: number; first: number; last: number}>()
  readonly #evicted = new Set<string>()
  readonly #partBytes: number
  #bytes = 0
  #pendingBytes = 0
  #warned = false

  constructor(
    readonly dir: string,
    private readonly limitBytes: number,
    private readonly log: Log
  ) {
    this.#partBytes = Math.min(Math.max(Math.floor(limitBytes / 32), 4096), 8 * MIB)
  }

  /** Adds whole lines, the last of them from `time`. Gives the file that they go to. */
  append(log: string, lines: string, time: number): string {
    const text = withoutNul(lines)
    const part = this.#partFor(log, time)
    const end = text.indexOf('\n', this.#partBytes) + 1
    const head = end > 0 && log.endsWith('.log') ? text.slice(0, end) : text
    const bytes = Buffer.byteLength(head)
    part.bytes += bytes
    part.first = Math.min(part.first, time)
    part.last = Math.max(part.last, time)
    this.#bytes += bytes
    this.#pendingBytes += bytes
    this.#pending.set(part, (this.#pending.get(part) ?? '') + head)
    if (head.length < text.length) this.append(log, text.slice(end), time)
    else if (this.#pendingBytes > MIB) this.flush()
    return partFile(log, part.number)
  }

  /** Adds a whole file, unless it is there already. */
  put(file: string, text: string, time: number): void {
    if (!this.#newest.has(file)) this.append(file, text, time)
  }

  /** Replaces a small file that is never given up. */
  pin(file: string, text: string): void {
    this.#write(file, path => replaceFile(path, text))
  }

  /** Counts a log's lines from that time. Undefined if some of the log has gone over the limit. */
  countLines(log: string, {from, to}: TimeWindow): number | undefined {
    this.flush()
    const parts = [...this.#parts].filter(part => part.log === log)
    if (this.#evicted.has(log)) return undefined
    let count = 0
    for (const {number} of parts.filter(({last}) => last >= from)) {
      for (const line of readLog(join(this.dir, partFile(log, number)), from - DISORDER_MS)) {
        const time = readStamp(line) ?? 0
        if (time > to + DISORDER_MS) break
        if (time >= from && time <= to) count++
      }
    }
    return count
  }

  markFailure(time: number): void {
    this.#failures.push(time)
  }

  flush(): void {
    if (this.#bytes > this.limitBytes) this.#evict()
    for (const [{log, number}, text] of this.#pending)
      this.#write(partFile(log, number), path => appendFileSync(path, text))
    this.#pending.clear()
    this.#pendingBytes = 0
    const omissions = this.omissions.takeChanged()
    if (omissions) this.pin(OMISSIONS_FILE, omissions)
  }

  #partFor(log: string, time: number): LogPart {
    const newest = this.#newest.get(log)
    // What came after a failure goes into a new part, or it would share the protection of what came before.
    const full = newest && (newest.bytes >= this.#partBytes || this.#endsAtFailure(newest, time))
    if (newest && !full) return newest
    const part = {log, number: (newest?.number ?? 0) + 1, bytes: FILE_BYTES, first: time, last: time}
    this.#parts.add(part)
    this.#newest.set(log, part)
    this.#bytes += FILE_BYTES
    return part
  }

  #endsAtFailure({bytes, first}: LogPart, time: number): boolean {
    const failure = this.#failures.at(-1)
    return failure !== undefined && bytes > this.#partBytes / 4 && first <= failure && time > failure
  }

  /**
   * Gives up the parts that lie longest before a failure, weighted by the size of their log, so that one chatty
   * container cannot push out the history of everything else. Small logs all weigh the same.
   */
  #evict(): void {
    const now = Date.now() + (this.#failures.length > 0 ? PRESENT_HANDICAP_MS : 0)
    const logBytes = new Map<string, number>()
    for (const {log, bytes} of this.#parts) logBytes.set(log, (logBytes.get(log) ?? 0) + bytes)
    const costOf = ({log, first, last}: LogPart): number => {
      const distance = Math.min(now, ...this.#failures.filter(time => time >= first)) - last
      return (Math.max(distance, 0) + 1000) * Math.max(logBytes.get(log) ?? 0, this.#partBytes * 2)
    }
    // The sort is stable, so of two equal parts the earlier goes first.
    const ranked = [...this.#parts].map(part => ({part, cost: costOf(part)})).sort((a, b) => b.cost - a.cost)
    for (const {part} of ranked) {
      if (this.#bytes <= this.limitBytes * 0.9) break
      this.#bytes -= part.bytes
      this.#parts.delete(part)
      this.#pending.delete(part)
      const left = (logBytes.get(part.log) ?? 0) - part.bytes
      logBytes.set(part.log, left)
      if (left === 0) this.#newest.delete(part.log)
      // The log goes on in a new part.
      else part.bytes = this.#partBytes
      this.#remove(partFile(part.log, part.number))
      this.#noteDropped(part)
      if (part.log.includes('/logs/')) this.#evicted.add(part.log)
    }
  }

  #remove(file: string): void {
    try {
      rmSync(join(this.dir, file), {force: true})
      for (let folder = dirname(file); folder !== '.'; folder = dirname(folder)) rmdirSync(join(this.dir, folder))
    } catch {
      // The folder holds more.
    }
  }

  #noteDropped({log, first, last}: LogPart): void {
    const own = log.includes('/logs/') ? log : `${log.split('/', 2).join('/')}: objects and events`
    const what = this.#dropped.has(own) || this.#dropped.size < MOST_NAMED ? own : 'other files of the clusters'
    const was = this.#dropped.get(what) ?? {files: 0, first, last}
    const all = {files: was.files + 1, first: Math.min(was.first, first), last: Math.max(was.last, last)}
    this.#dropped.set(what, all)
    const span = `from between ${stamp(all.first)} and ${stamp(all.last)}`
    this.omissions.add({
      kind: 'over-budget',
      what,
      detail: `${plural(all.files, 'file')} ${span} went over evidence-limit.`
    })
  }

  #write(file: string, write: (path: string) => void): void {
    try {
      const path = join(this.dir, file)
      if (!existsSync(dirname(path))) mkdirSync(dirname(path), {recursive: true})
      write(path)
    } catch (error) {
      if (this.#warned) return
      this.#warned = true
      this.omissions.add({kind: 'cut-short', what: 'the record of the clusters', detail: messageOf(error)})
      this.log.warn(
        `Part of the record of the clusters could not be written (${messageOf(error)}). Free some disk space, or lower evidence-limit.`
      )
    }
  }
}

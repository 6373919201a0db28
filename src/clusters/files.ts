// Reads a record's files back. Each line of a log starts with its time.
import {existsSync, fstatSync} from 'node:fs'
import {globSync} from 'tinyglobby'
import {readBytes, withFile} from '../system/files.ts'
import {readLines} from '../system/lines.ts'

/** A record's folder, and the paths of its logs in there. */
export interface RecordFiles {
  readonly dir: string
  readonly files: readonly string[]
}

/** A container's log is in order of time, but for a replaced pod's last lines, which may come this much later. */
export const DISORDER_MS = 15_000
const PROBE_BYTES = 16 * 1024
const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)/
const STAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:(\.\d{1,6})\d{0,9})?(Z|[+-]\d\d:\d\d)/

export function stamp(time: number): string {
  return new Date(time).toISOString()
}

/** Parsing a date is slow, and the lines of a busy log share their second. */
let lastSecond = {text: '', time: Number.NaN}

/** The RFC 3339 time that a line starts with, as epoch milliseconds with a fraction. */
export function readStamp(line: string): number | undefined {
  const match = STAMP.exec(line)
  if (!match) return undefined
  const text = `${match[1]}${match[3]}`
  if (text !== lastSecond.text) lastSecond = {text, time: Date.parse(text)}
  return Number.isNaN(lastSecond.time) ? undefined : lastSecond.time + Number(match[2] ?? 0) * 1000
}

/** The first RFC 3339 time anywhere in a text. */
export function timeIn(text: string): number | undefined {
  return Date.parse(TIME.exec(text)?.[0] ?? '') || undefined
}

/** The files in a folder, as paths with forward slashes, in order. None if it is missing. */
export function listFiles(dir: string): string[] {
  return inOrder(globSync('**', {cwd: dir, dot: true, followSymbolicLinks: false}))
}

/** By name, with a log's parts and restarts in their order. */
export function inOrder(files: readonly string[]): string[] {
  return files
    .map(file => ({file, order: file.replace(/\.log$/, '').replace(/\d+/g, number => number.padStart(8, '0'))}))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({file}) => file)
}

/**
 * A log's lines. A last line with no end may have been cut by a kill, and is left out.
 * With `since`, the lines must be in order of time, and most of the earlier ones are not read.
 */
export function* readLog(path: string, since?: number): Generator<string> {
  if (!existsSync(path)) return
  const start = since === undefined ? 0 : withFile(path, fd => lineBefore(fd, since))
  for (const {text, ended} of readLines(path, start)) if (ended) yield text
}

/** In a file whose lines have times: where one starts that is from before `time`, and close to the first that is not. */
export function lineBefore(fd: number, time: number): number {
  let [low, high] = [0, fstatSync(fd).size]
  while (high - low > 256) {
    const middle = Math.floor((low + high) / 2)
    const text = readBytes(fd, middle, PROBE_BYTES).toString('latin1')
    const start = text.indexOf('\n') + 1
    // In doubt, as inside a very long line, more is read.
    if (start > 0 && (timeIn(text.slice(start)) ?? time) < time) low = middle + start
    else high = middle
  }
  return low
}

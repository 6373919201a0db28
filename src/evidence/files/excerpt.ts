import {lineBefore, timeIn} from '../../clusters/files.ts'
import type {TimeWindow} from '../../clusters/record.ts'
import {readBytes} from '../../system/files.ts'

type Range = readonly [start: number, end: number]

const CHUNK_BYTES = 512 * 1024
const PROBE_BYTES = 16 * 1024
const MARK_BYTES = 64
/** Of the bytes kept around a failure, the share that follows it. */
const AFTERMATH = 0.1
const HEAD = 0.2
const MAX_ANCHORS = 8

export interface FileExcerpt {
  readonly size: number
  readonly limit: number
  /** When tests failed. A file with times in its lines keeps those nearest; any other keeps its start and end. */
  readonly failures?: readonly TimeWindow[]
  /** If the file is an excerpt already: where its mark is, and the bytes that it stands for. */
  readonly earlier?: {readonly at: number; readonly lost: number}
}

/** Passes on at most `limit` bytes of a file, marking what it leaves out. Gives the bytes lost. */
export function copyExcerpt(fd: number, excerpt: FileExcerpt, write: (bytes: Buffer, isMark: boolean) => void): number {
  const {size, limit, earlier} = excerpt
  let at = 0
  let lost = 0
  const skipTo = (start: number): void => {
    if (start <= at) return
    write(Buffer.from(`… [flakegate: ${start - at + (earlier?.lost ?? 0)} bytes left out]\n`), true)
    lost += start - at
  }
  for (const [start, end] of size <= limit ? [[0, size] as const] : chooseRanges(fd, excerpt)) {
    skipTo(start)
    for (at = start; at < end; ) {
      const bytes = readBytes(fd, at, Math.min(CHUNK_BYTES, end - at))
      if (bytes.length === 0) return lost
      write(bytes, false)
      at += bytes.length
    }
  }
  skipTo(size)
  return lost
}

function chooseRanges(fd: number, {size, limit, earlier, failures = []}: FileExcerpt): Range[] {
  const timed = timeAt(fd, 0) !== undefined && timeAt(fd, Math.max(0, size - PROBE_BYTES)) !== undefined
  const ends = timed ? failures.slice(0, Math.min(MAX_ANCHORS, Math.ceil(limit / PROBE_BYTES))) : []
  const room = Math.max(0, limit - MARK_BYTES * (ends.length + 1))
  const head = earlier?.at ?? Math.floor(room * HEAD)
  const anchors = ends.map(({to}) => lineBefore(fd, to)).sort((a, b) => a - b)
  const opening: Range = [0, head]
  const ending: Range = [size - room + head, size]
  const ranges = anchors.length > 0 ? around(anchors, room, size) : [opening, ending]
  return ranges
    .map(([start, end]): Range => [boundaryAfter(fd, start, end), end === size ? end : boundaryBefore(fd, start, end)])
    .filter(([start, end]) => start < end)
}

/** The widest ranges around the anchors that together fit in `room`. */
function around(anchors: readonly number[], room: number, size: number): Range[] {
  const rangesOf = (width: number): Range[] => {
    const ranges: [number, number][] = []
    for (const anchor of anchors) {
      const start = Math.max(0, Math.min(size - width, anchor - Math.floor(width * (1 - AFTERMATH))))
      const last = ranges.at(-1)
      if (last && start <= last[1]) last[1] = start + width
      else ranges.push([start, start + width])
    }
    return ranges
  }
  let width = room
  while (rangesOf(width).reduce((total, [start, end]) => total + end - start, 0) > room) width = Math.floor(width * 0.9)
  return rangesOf(width)
}

function timeAt(fd: number, offset: number): number | undefined {
  return timeIn(readBytes(fd, offset, PROBE_BYTES).toString('latin1'))
}

/** From the time of a file's first line to that of its last, if they start with one. */
export function timesOf(fd: number, size: number): TimeWindow | undefined {
  const tail = readBytes(fd, Math.max(0, size - PROBE_BYTES), PROBE_BYTES).toString('latin1')
  const last = timeIn(tail.slice(tail.lastIndexOf('\n', tail.length - 2) + 1)) ?? 0
  const from = timeAt(fd, 0)
  return from !== undefined && last >= from ? {from, to: last} : undefined
}

// Cuts fall between lines, or failing that between words, so that no half of a secret escapes redaction.
const SEPARATORS = ['\n', '&#xA;', ' ', ',']

function boundaryAfter(fd: number, start: number, end: number): number {
  if (start === 0) return 0
  const bytes = readBytes(fd, start - 1, Math.min(PROBE_BYTES, end - start))
  const separator = SEPARATORS.find(candidate => bytes.includes(candidate))
  return separator ? start - 1 + bytes.indexOf(separator) + separator.length : start
}

function boundaryBefore(fd: number, start: number, end: number): number {
  const from = Math.max(start, end - PROBE_BYTES)
  const bytes = readBytes(fd, from, end - from)
  const separator = SEPARATORS.find(candidate => bytes.includes(candidate))
  return separator ? from + bytes.lastIndexOf(separator) + separator.length : end
}

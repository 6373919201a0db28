// Synchronous, since a record has thousands of small files, and promises would cost more than reading them.

import {closeSync, type Dirent, fstatSync, openSync, readdirSync, readSync, writeFileSync, writevSync} from 'node:fs'
import {join} from 'node:path'
import {sum} from '../system/collections.ts'
import {codeOf} from '../system/errors.ts'
import {createStampReader} from './stamps.ts'

/** A record's folder, and the paths of its logs in there. */
export interface RecordFiles {
  readonly dir: string
  readonly files: readonly string[]
}

/** A container's log is in order of time, but for a replaced pod's last lines, which may come this much later. */
export const DISORDER_MS = 15_000
const PROBE_BYTES = 4096
const readStamp = createStampReader()
/** It grows to hold the longest line. V8 would map new memory for each string of over 128 kB. */
let buffer = Buffer.allocUnsafe(100_000)

/** The files in a folder, as paths with forward slashes, in order. None if it is missing. */
export function listFiles(dir: string): string[] {
  const filesIn = (folder: string): string[] => {
    const entries: Dirent[] = unlessMissing(() => readdirSync(join(dir, folder), {withFileTypes: true})) ?? []
    return entries.flatMap(entry => {
      if (entry.isFile()) return [folder + entry.name]
      return entry.isDirectory() ? filesIn(`${folder}${entry.name}/`) : []
    })
  }
  return inOrder(filesIn(''))
}

/** By name, with a log's parts and restarts in their order. */
export function inOrder(files: readonly string[]): string[] {
  return files
    .map(file => ({file, order: file.replace(/\.log$/, '').replace(/\d+/g, number => number.padStart(8, '0'))}))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({file}) => file)
}

/**
 * A file in pieces of whole lines. A last line with no end may have been cut by a kill, and is left out.
 * With `since`, the lines must be in order of time, and most of the earlier ones are not read.
 */
export function* readPieces(path: string, since?: number): Generator<string> {
  for (const piece of readBytePieces(path, since)) yield piece.toString()
}

/** The same as bytes, which hold only until the next piece of any file is read. */
export function* readBytePieces(path: string, since?: number): Generator<Buffer> {
  const fd = unlessMissing(() => openSync(path, 'r'))
  if (fd === undefined) return
  try {
    for (let at = since === undefined ? 0 : lineBefore(fd, since); ; ) {
      const size = readSync(fd, buffer, 0, buffer.length, at)
      const end = buffer.subarray(0, size).lastIndexOf(10) + 1
      const isLast = size < buffer.length
      if (end > 0) yield buffer.subarray(0, end)
      else if (!isLast) buffer = Buffer.allocUnsafe(2 * size)
      if (isLast) return
      at += end
    }
  } finally {
    closeSync(fd)
  }
}

/** Where a line starts that is from before `time`, and not far from the first that is not. */
function lineBefore(fd: number, time: number): number {
  let [low, high] = [0, fstatSync(fd).size]
  // The end is tried first, since many logs have long been quiet.
  for (let at = high - PROBE_BYTES; high - low > 2 * PROBE_BYTES; at = Math.floor((low + high) / 2)) {
    const text = buffer.toString('latin1', 0, readSync(fd, buffer, 0, PROBE_BYTES, at))
    const start = text.lastIndexOf('\n', text.lastIndexOf('\n') - 1) + 1
    // In doubt, as inside a very long line, more is read.
    if (start > 0 && (readStamp(text, start) ?? time) < time) low = at + start
    else high = at
  }
  return low
}

export function appendPieces(path: string, pieces: readonly Buffer[]): void {
  const fd = openSync(path, 'a')
  try {
    const written = writevSync(fd, pieces)
    // A full disk ends the first write early, and fails the next.
    if (written < sum(pieces.map(({length}) => length))) writeFileSync(fd, Buffer.concat(pieces).subarray(written))
  } finally {
    closeSync(fd)
  }
}

export function linesOf(piece: string): string[] {
  return piece.slice(0, -1).split('\n')
}

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
}

// Synchronous, since a record has thousands of small files, and promises would cost more than reading them.
import {closeSync, type Dirent, openSync, readdirSync, readSync} from 'node:fs'
import {join} from 'node:path'
import {StringDecoder} from 'node:string_decoder'
import {codeOf} from '../../system/errors.ts'

const buffer = Buffer.allocUnsafe(256 * 1024)

/** The files in a folder, as paths with forward slashes, a log's parts in their order. None if it is missing. */
export function listFiles(dir: string, depth = Number.POSITIVE_INFINITY): string[] {
  const entries: Dirent[] = unlessMissing(() => readdirSync(dir, {withFileTypes: true})) ?? []
  return entries
    .map(entry => ({entry, order: entry.name.replace(/\.log$/, '').replace(/\d+/g, number => number.padStart(8, '0'))}))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .flatMap(({entry}) => {
      if (entry.isFile()) return [entry.name]
      if (!entry.isDirectory() || depth <= 1) return []
      return listFiles(join(dir, entry.name), depth - 1).map(file => `${entry.name}/${file}`)
    })
}

/** A file in pieces of whole lines. A last line with no end may have been cut by a kill, and is left out. */
export function* readPieces(path: string): Generator<string> {
  const fd = unlessMissing(() => openSync(path, 'r'))
  if (fd === undefined) return
  try {
    const decoder = new StringDecoder()
    let rest = ''
    for (let size = readSync(fd, buffer); size > 0; size = readSync(fd, buffer)) {
      const text = rest + decoder.write(buffer.subarray(0, size))
      const end = text.lastIndexOf('\n') + 1
      rest = text.slice(end)
      if (end > 0) yield text.slice(0, end)
    }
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

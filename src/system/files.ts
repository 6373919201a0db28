import {randomInt} from 'node:crypto'
import * as fs from 'node:fs'
import {tolerating} from './errors.ts'

export function withFile<T>(path: string, use: (fd: number) => T, flags = 'r'): T {
  const fd = fs.openSync(path, flags)
  try {
    return use(fd)
  } finally {
    fs.closeSync(fd)
  }
}

export function readBytes(fd: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  return bytes.subarray(0, fs.readSync(fd, bytes, 0, length, start))
}

/** Undefined if the file cannot be read. */
export function tryReadText(path: string): string | undefined {
  return tolerating(() => fs.readFileSync(path, 'utf8'))
}

/** The first bytes of a file, as text. Undefined if it cannot be read. */
export function tryReadHead(path: string, bytes: number): string | undefined {
  return tolerating(() => withFile(path, fd => readBytes(fd, 0, bytes).toString()))
}

/** For a path that may name a script. Undefined for what is no text file of up to a megabyte. */
export function tryReadScript(path: string): string | undefined {
  const stats = tolerating(() => fs.statSync(path))
  const text = stats?.isFile() && stats.size <= 1024 * 1024 ? tryReadText(path) : undefined
  return text?.includes('\0') ? undefined : text
}

/**
 * Writes `PATH.NUMBER.tmp` and renames it, so that no reader sees half a file. If `content` throws, nothing changes.
 * A file that exists keeps its mode, unless one is given.
 */
export function replaceFile(path: string, content: string | ((fd: number) => void), mode?: number): void {
  const draft = `${path}.${randomInt(2 ** 47)}.tmp`
  const fill = (fd: number): void => {
    const wanted = mode ?? fs.statSync(path, {throwIfNoEntry: false})?.mode
    if (wanted !== undefined) fs.fchmodSync(fd, wanted)
    if (typeof content === 'string') fs.writeFileSync(fd, content)
    else content(fd)
  }
  try {
    withFile(draft, fill, 'wx')
    fs.renameSync(draft, path)
  } catch (error) {
    tolerating(() => fs.rmSync(draft))
    throw error
  }
}

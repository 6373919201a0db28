import {randomUUID} from 'node:crypto'
import {type BigIntStats, constants, lstatSync, statSync} from 'node:fs'
import {copyFile, mkdir, rm, utimes} from 'node:fs/promises'
import {basename, dirname, join} from 'node:path'
import {messageOf} from '../system/errors.ts'

/** A file's time comes from a coarser clock than ours. Some file systems keep only every second second. */
const TICK_MS = 20
const COARSE_TICK_MS = 2000

/** Whether the file was written after the mark. A runner that crashes leaves an earlier run's report in place. */
export type IsFresh = (path: string) => boolean

/**
 * Call it just before a launch, with those of its report paths that are known by then. Only writing makes a file
 * fresh: a new owner, mode, name or link does not.
 */
export function markFiles(paths: readonly string[] = []): IsFresh {
  const since = performance.timeOrigin + performance.now()
  const before = new Set(paths.flatMap(path => statOf(path) ?? []).map(version))
  return path => {
    const stats = statOf(path)
    if (!stats || before.has(version(stats))) return false
    const tick = stats.mtimeNs % 1_000_000_000n === 0n ? COARSE_TICK_MS : TICK_MS
    // A copy from a container or another machine may keep its time, but it is a new file.
    return Math.max(Number(stats.mtimeMs), Number(stats.birthtimeMs)) >= since - tick
  }
}

/** Copies of the first run's files, so that they can be put back after reruns have overwritten or deleted them. */
export class KeptFiles {
  readonly #dir: string
  readonly #kept = new Map<string, {readonly copy: string; readonly was: BigIntStats}>()

  /** `dir` is a private folder, made when it is needed. */
  constructor(dir: string) {
    this.#dir = dir
  }

  /** Passes over a file that is gone, or is kept already. */
  async keep(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const was = statOf(path)
      if (!was || this.#kept.has(path)) continue
      this.#kept.set(path, {copy: await copyInto(path, join(this.#dir, randomUUID())), was})
    }
  }

  /** Puts back those that are gone or changed. Gives a warning for each file that could not be put back. */
  async restore(): Promise<string[]> {
    const warnings: string[] = []
    for (const [path, {copy, was}] of this.#kept) {
      const stats = statOf(path)
      if (stats && version(stats) === version(was)) continue
      try {
        await copyInto(copy, path)
        // Only a file's owner may set its time.
        await utimes(path, was.atime, was.mtime).catch(() => {})
      } catch (error) {
        warnings.push(`The first run's ${path} could not be put back (${messageOf(error)}). Copy it from ${copy}.`)
      }
    }
    this.#kept.clear()
    return warnings
  }
}

/**
 * For a runner that writes its reports where it likes. Call it before the launch; the function that it gives then
 * copies into `dir` the XML files that the launch wrote. With `restore`, whatever was overwritten is put back.
 */
export async function watchReports(
  dir: string,
  find: () => Promise<readonly string[]>,
  {restore}: {readonly restore: boolean}
): Promise<() => Promise<string[]>> {
  const before = await find()
  const kept = new KeptFiles(join(dir, 'before'))
  if (restore) await kept.keep(before)
  const isFresh = markFiles(before)
  return async () => {
    const copies: string[] = []
    for (const [index, path] of (await find()).entries()) {
      if (!path.endsWith('.xml') || !isFresh(path)) continue
      // The folder's name tells Surefire's reports from Failsafe's.
      copies.push(await copyInto(path, join(dir, 'reports', `${index}`, basename(dirname(path)), basename(path))))
    }
    await kept.restore()
    return copies
  }
}

/** Gives the next launch an empty path to write to, where that is allowed. A link stays: the runner writes through it. */
export async function clearFile(path: string): Promise<void> {
  const entry = lstatSync(path, {throwIfNoEntry: false})
  if (entry?.isFile() && entry.nlink === 1) await rm(path).catch(() => {})
}

export async function copyInto(from: string, to: string): Promise<string> {
  await mkdir(dirname(to), {recursive: true})
  await copyFile(from, to, constants.COPYFILE_FICLONE)
  return to
}

export function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, {bigint: true})
  } catch {
    return undefined
  }
}

/** Without the inode and the change time, which `chmod`, `chown` and `cp -p` alter. */
export function version({size, mtimeNs}: BigIntStats): string {
  return `${size} ${mtimeNs}`
}

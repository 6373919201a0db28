import {type BigIntStats, constants, lstatSync, statSync} from 'node:fs'
import {copyFile, mkdir} from 'node:fs/promises'
import {dirname} from 'node:path'
import {tolerating} from '../../system/errors.ts'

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
    // A copy from a container or another machine may keep its time, but it is a new file.
    return Math.max(Number(stats.mtimeMs), Number(stats.birthtimeMs)) >= since - tickOf(stats.mtimeNs)
  }
}

/** Like `markFiles`, but any change counts: a new name or mode too, and for a folder a new entry. */
export function markChanges(): (path: string) => boolean {
  const since = performance.timeOrigin + performance.now()
  return path => {
    const stats = tolerating(() => lstatSync(path, {bigint: true}))
    return stats !== undefined && Number(stats.ctimeMs) >= since - tickOf(stats.ctimeNs)
  }
}

/** Whether a file was made before the mark, and has no other name: at a new path, it was moved there. */
export function markBirths(): (path: string) => boolean {
  const since = performance.timeOrigin + performance.now()
  return path => {
    const stats = tolerating(() => lstatSync(path, {bigint: true}))
    if (!stats?.isFile() || stats.nlink > 1 || stats.birthtimeNs === 0n) return false
    return Number(stats.birthtimeMs) < since - tickOf(stats.birthtimeNs)
  }
}

function tickOf(timeNs: bigint): number {
  return timeNs % 1_000_000_000n === 0n ? COARSE_TICK_MS : TICK_MS
}

export async function copyInto(from: string, to: string): Promise<string> {
  await mkdir(dirname(to), {recursive: true})
  await copyFile(from, to, constants.COPYFILE_FICLONE)
  return to
}

export function statOf(path: string): BigIntStats | undefined {
  return tolerating(() => statSync(path, {bigint: true}))
}

/** Without the inode and the change time, which `chmod`, `chown` and `cp -p` alter. */
export function version({size, mtimeNs}: BigIntStats): string {
  return `${size} ${mtimeNs}`
}

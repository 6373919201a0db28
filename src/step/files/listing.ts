// What lies in the work tree at one moment, so that two moments can be compared.
import {lstatSync} from 'node:fs'
import {readdir} from 'node:fs/promises'
import {join} from 'node:path'
import {tolerating} from '../../system/errors.ts'
import {version} from './fresh.ts'

/** By path: a file's or link's version, or `FOLDER`. */
export type Listing = ReadonlyMap<string, string>

export const FOLDER = 'folder'

/** Tools keep these consistent themselves, some from a daemon. Most other caches say so with a CACHEDIR.TAG. */
const TOOLS_OWN = ['.git', 'node_modules', '__pycache__', '.gradle']

/** Undefined if there is nothing at the path, or something that cannot be copied, such as a socket. */
export function versionAt(path: string): string | undefined {
  const stats = tolerating(() => lstatSync(path, {bigint: true}))
  if (stats?.isDirectory()) return FOLDER
  return stats?.isFile() || stats?.isSymbolicLink() ? version(stats) : undefined
}

/** Lists `files`, and all below `root` but for caches and the folders in `skipped`. */
export async function list(
  files: Iterable<string>,
  root: string | undefined,
  skipped: readonly string[]
): Promise<Listing> {
  const listing = new Map<string, string>()
  const add = (path: string): string | undefined => {
    const found = versionAt(path)
    if (found) listing.set(path, found)
    return found
  }
  for (const path of files) add(path)
  const folders = root === undefined ? [] : [root]
  for (const folder of folders) {
    const names = await readdir(folder).catch((): string[] => [])
    if (folder !== root && names.includes('CACHEDIR.TAG')) continue
    for (const path of names.filter(name => !TOOLS_OWN.includes(name)).map(name => join(folder, name))) {
      if (!skipped.includes(path) && add(path) === FOLDER) folders.push(path)
    }
  }
  return listing
}

/** The paths that were written, made or removed between two listings. */
export function changedBetween(before: Listing, after: Listing): string[] {
  const written = [...after].flatMap(([path, now]) => (before.get(path) === now ? [] : path))
  return [...written, ...[...before.keys()].filter(path => !after.has(path))]
}

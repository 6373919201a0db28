// What lies in the work tree at one moment, so that two moments can be compared.
import {existsSync, lstatSync} from 'node:fs'
import {readdir} from 'node:fs/promises'
import {basename, join} from 'node:path'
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
  return stats?.isFile() || stats?.isSymbolicLink() ? `${version(stats)} ${stats.mode}` : undefined
}

export function isCache(folder: string): boolean {
  return TOOLS_OWN.includes(basename(folder)) || existsSync(join(folder, 'CACHEDIR.TAG'))
}

/** Lists `paths`, and all below `roots`, but for the folders to skip. It follows no link. */
export async function list(
  paths: Iterable<string>,
  roots: readonly string[],
  skips: (folder: string) => boolean = () => false
): Promise<Listing> {
  const listing = new Map<string, string>()
  const add = (path: string): string | undefined => {
    const found = versionAt(path)
    if (!found || (found === FOLDER && skips(path))) return undefined
    listing.set(path, found)
    return found
  }
  for (const path of paths) add(path)
  const folders = roots.filter(root => versionAt(root) === FOLDER && !skips(root))
  for (const folder of folders) {
    for (const name of await readdir(folder).catch((): string[] => [])) {
      if (add(join(folder, name)) === FOLDER) folders.push(join(folder, name))
    }
  }
  return listing
}

/** The paths that were written, made or removed between two listings. */
export function changedBetween(before: Listing, after: Listing): string[] {
  const written = [...after].flatMap(([path, now]) => (before.get(path) === now ? [] : path))
  return [...written, ...[...before.keys()].filter(path => !after.has(path))]
}

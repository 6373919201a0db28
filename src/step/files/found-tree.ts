// The work tree as an invocation found it: git's index, and the files and folders that differed from that.
import {existsSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {ancestors} from '../../system/paths.ts'
import type {Checkout} from './checkout.ts'
import type {InUse} from './in-use.ts'
import {FOLDER, isCache, list, versionAt} from './listing.ts'
import {AS_TRACKED} from './undo-log.ts'

/** By path, the version of all that differed from the index; undefined for a tracked file that was gone. */
export type FoundTree = ReadonlyMap<string, string | undefined>

/** Undefined if git cannot tell. The tracked files come first. */
export async function noteTree(checkout: Checkout, skipped: readonly string[]): Promise<FoundTree | undefined> {
  const [tracked, untracked, outermost] = await statusOf(checkout)
  if (!tracked || !untracked || !outermost) return undefined
  const listing = await list(outermost, outermost, path => skipped.includes(path) || isCache(path))
  const listed = [...untracked.filter(path => listing.has(path)), ...foldersAmong(listing.keys())]
  return new Map([...tracked, ...listed].map(path => [path, versionAt(path)]))
}

/**
 * Of the paths that rounds have `written` or removed, those that git does not ignore, each with the version that it had.
 * A new folder stands for all that is in it.
 */
export async function differences(
  found: FoundTree,
  checkout: Checkout,
  written: ReadonlySet<string>
): Promise<FoundTree> {
  const [tracked = [], untracked = [], outermost] = await statusOf(checkout)
  const notTracked = new Set(outermost)
  const made = new Set(
    foldersAmong(written).filter(path => !found.has(path) && ancestors(path).some(above => notTracked.has(above)))
  )
  const folders = [...made].filter(path => !made.has(dirname(path)))
  // Some tools hide their folder with a .gitignore in it.
  const rulesOf = (folder: string): string => join(folder, '.gitignore')
  const ignored = await checkout.ignored([...folders, ...folders.map(rulesOf).filter(existsSync)])
  const before = new Map<string, string | undefined>([
    ...folders
      .filter(path => !ignored.has(path) && !ignored.has(rulesOf(path)))
      .map(path => [path, undefined] as const),
    ...untracked.map(path => [path, undefined] as const),
    ...tracked.map(path => [path, AS_TRACKED] as const),
    ...found
  ])
  const isRounds = (path: string): boolean => written.has(path) || versionAt(path) === undefined
  return new Map([...before].filter(([path, version]) => isRounds(path) && versionAt(path) !== version))
}

/** What is to change so that the `changed` paths are as they were found. What is in use stays, with all around it. */
export async function wayBack(changed: FoundTree, inUse: InUse): Promise<FoundTree> {
  // A folder that was not there goes whole, or a test would find it still there, or half of it.
  const within = [...(await list([], [...changed.keys()])).keys()]
  const held = new Set(within.filter(inUse).flatMap(ancestors))
  const stay = new Set([...changed.keys()].filter(path => held.has(path) || inUse(path)))
  const wanted = [...within.map(path => [path, undefined] as const), ...changed]
  return new Map(wanted.filter(([path]) => !ancestors(path).some(each => stay.has(each))))
}

function statusOf(checkout: Checkout): Promise<(string[] | undefined)[]> {
  return Promise.all([checkout.changed(), checkout.untracked(), checkout.untrackedFolders()])
}

function foldersAmong(paths: Iterable<string>): string[] {
  return [...paths].filter(path => versionAt(path) === FOLDER)
}

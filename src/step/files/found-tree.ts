// The work tree as an invocation found it: git's index, and the files that differed from that.
import {ancestors} from '../../system/paths.ts'
import type {Checkout} from './checkout.ts'
import {FOLDER, versionAt} from './listing.ts'
import {AS_TRACKED} from './undo-log.ts'

/** By path, the version of each file that differed from the index; undefined for a tracked file that was gone. */
export type FoundTree = ReadonlyMap<string, string | undefined>

/** Undefined if git cannot tell. */
export async function noteTree(checkout: Checkout): Promise<FoundTree | undefined> {
  const [tracked, untracked] = await Promise.all([checkout.changed(), checkout.untracked()])
  return tracked && untracked && new Map([...tracked, ...untracked].map(path => [path, versionAt(path)]))
}

/** Of the paths that rounds have `written` or removed, those that git does not ignore, each with the version that it had. */
export async function differences(
  found: FoundTree,
  checkout: Checkout,
  written: ReadonlySet<string>
): Promise<FoundTree> {
  const [tracked = [], untracked = [], outermost] = await Promise.all([
    checkout.changed(),
    checkout.untracked(),
    checkout.untrackedFolders()
  ])
  const notIgnored = new Set(outermost)
  const folders = [...written].filter(
    path => versionAt(path) === FOLDER && ancestors(path).some(above => notIgnored.has(above))
  )
  const before = new Map<string, string | undefined>([
    ...[...folders, ...untracked].map(path => [path, undefined] as const),
    ...tracked.map(path => [path, AS_TRACKED] as const),
    ...found
  ])
  const isRounds = (path: string): boolean => written.has(path) || versionAt(path) === undefined
  return new Map([...before].filter(([path, version]) => isRounds(path) && versionAt(path) !== version))
}

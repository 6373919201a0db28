// Reads a change from git. What a shallow checkout lacks is fetched into a scratch repository, never into the user's.
import {posix, relative, resolve} from 'node:path'
import type {StoreAccess} from '../history/backend.ts'
import {type Git, scratchGit} from '../history/branch/git.ts'
import {askGit} from '../system/git.ts'
import {slashed} from '../system/paths.ts'
import {type ChangedFile, parseDiff, type Side} from './diff.ts'

/** A pull request, or a branch that may become one. */
export interface Proposal {
  /** The commit or branch that it is to be merged into. */
  readonly target?: string
  readonly description?: string
  /** `OWNER/NAME`. */
  readonly repository?: string
}

interface Comparison {
  readonly target: string
  /** The change's own last commit, where the checkout may be its merge. */
  readonly head?: string
  /** A folder of the checkout. */
  readonly cwd: string
}

export interface Diff {
  /** With uncommitted edits. Their paths count from the step's root. */
  readonly files: readonly ChangedFile[]
  /** Of those of its commits that are at hand. */
  readonly messages: string
}

/** How far back a change may have left its target, in a shallow checkout. */
const DEPTH = 200
const MOST_FILES = 3000
const OWN_FILES = ['--', ':(exclude,glob)**/vendor/**', ':(exclude,glob)**/node_modules/**']
const SETTINGS = ['core.quotePath=false', 'core.bigFileThreshold=1m', 'diff.suppressBlankEmpty=false']
const WHOLE_FILES = ['--patch', '--unified=1000000', '--no-prefix', '--find-renames']
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--filter=blob:none']

export class LargeChange extends Error {}

/** Undefined outside a git checkout. Throws if the commit that the change starts from is not to be had. */
export async function readDiff({target, head, cwd}: Comparison, access: StoreAccess): Promise<Diff | undefined> {
  let [top, objects]: [string, string?] = [cwd]
  const local = async (...args: string[]): Promise<string | undefined> => {
    const env = objects ? {...access.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: objects} : access.env
    const argv = [...SETTINGS.flatMap(setting => ['-c', setting]), ...args]
    return (await askGit(argv, {cwd: top, env, signal: access.signal}))?.replace(/\n$/, '')
  }
  const [up, tested] = (await local('rev-parse', '--show-cdup', 'HEAD'))?.split('\n') ?? []
  if (up === undefined || tested === undefined) return undefined
  top = resolve(cwd, up)

  // The target may have moved since a pull request's merge commit was made, but that still names its parents.
  const [, first, second] =
    /^tree \w+\nparent (\w+)\nparent (\w+)\n/.exec((await local('cat-file', 'commit', tested)) ?? '') ?? []
  const mergedInto = second === head ? first : undefined
  let base = await (mergedInto ? local('rev-parse', '--verify', 'HEAD^1') : local('merge-base', tested, target))
  let scratch: Git | undefined
  if (base === undefined) {
    const wanted = mergedInto
      ? ['--depth=1', 'store', mergedInto]
      : [`--depth=${DEPTH}`, 'store', `${target}:refs/target`, tested]
    scratch = await fetchInto(wanted, {...access, root: top})
    base = mergedInto ?? (await scratch(['merge-base', 'refs/target', tested])).trim()
    objects = resolve((await scratch(['rev-parse', '--absolute-git-dir'])).trim(), 'objects')
  }
  const rows = (await local('diff-tree', '-r', '--no-renames', base, tested, ...OWN_FILES))?.split('\n') ?? []
  if (rows.length > MOST_FILES) throw new LargeChange()
  const blobs = rows.flatMap(row => /^:1[02]0\d{3} \d+ (\w+)/.exec(row)?.[1] ?? [])
  if (blobs.length > 0)
    await scratch?.(['-c', 'fetch.negotiationAlgorithm=noop', ...FETCH, '--stdin', 'store'], `${blobs.join('\n')}\n`)

  const patch = await local(
    'diff-index',
    ...WHOLE_FILES,
    '--ignore-space-change',
    '--ignore-submodules',
    base,
    ...OWN_FILES
  )
  if (patch === undefined) throw new Error(`git could not compare it with ${base.slice(0, 7)}`)
  const fromRoot = (side: Side): Side => ({...side, path: posix.join(slashed(relative(access.root, top)), side.path)})
  const log = ['log', '--format=%B', '--max-count=250', `${base}..${tested}`]
  return {
    files: parseDiff(patch).map(({before, after}) => ({before: fromRoot(before), after: fromRoot(after)})),
    messages: (await (scratch && !mergedInto ? scratch(log) : local(...log))) ?? ''
  }
}

/** The workflow's token reaches only the workflow's repository, and the checkout may be of another. */
async function fetchInto(wanted: readonly string[], access: StoreAccess): Promise<Git> {
  const from = async (remote: StoreAccess['remote']): Promise<Git> => {
    const git = await scratchGit({...access, remote})
    await git([...FETCH, ...wanted])
    return git
  }
  return access.remote
    ? from(access.remote).catch(error => from(undefined).catch(() => Promise.reject(error)))
    : from(undefined)
}

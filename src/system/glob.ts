import {type Dirent, readdir, realpath, type Stats, statSync} from 'node:fs'
import {homedir} from 'node:os'
import {dirname, posix, resolve, sep} from 'node:path'
import {tolerating} from './errors.ts'
import {inside, realPath, slashed} from './paths.ts'

export interface Found {
  /** Absolute and sorted. A file that several globs or links lead to is there once. */
  readonly paths: string[]
  /** The globs that match no file, or only excluded ones. */
  readonly unmatched: string[]
}

export interface FindOptions {
  /** What a plain path to a folder stands for. By default, all files below it. */
  readonly inFolder?: string
  readonly followLinks?: boolean
  /** For each folder that may not be listed. */
  onDenied?(folder: string, error: Error): void
}

interface SplitGlob {
  /** The path that the glob starts from. */
  readonly base: string
  /** For what lies below `base`. Empty for a plain path. */
  readonly pattern: string
}

const SPECIAL = /[*?[\]{}()]/

const statOf = (path: string): Stats | undefined => tolerating(() => statSync(path))

/** A part that exists under its very name, such as `[id]` or `results (1)`, is taken literally. */
export function splitGlob(glob: string, cwd: string): SplitGlob {
  const path = slashed(glob).replace(/^~(?=\/|$)/, () => slashed(homedir()))
  const parts = path.split('/')
  const upTo = (count: number): string => resolve(cwd, [...parts.slice(0, count), ''].join('/'))
  const first = parts.findIndex((part, index) => SPECIAL.test(part) && (part.includes('*') || !statOf(upTo(index + 1))))
  return first < 0
    ? {base: resolve(cwd, path), pattern: ''}
    : {base: upTo(first), pattern: parts.slice(first).join('/')}
}

/** Whether a path is the one that the glob names, or lies in a folder that it names. */
async function matcherFor({base, pattern}: SplitGlob): Promise<(path: string) => boolean> {
  const {default: picomatch} = await import('picomatch')
  const trimmed = pattern.replace(/(?<!\/)\/+$/, '')
  const matches = pattern ? picomatch([trimmed, `${trimmed}/**/*`], {dot: true}) : () => true
  return path => {
    const rest = inside(base, path)
    return rest !== undefined && matches(rest)
  }
}

/** Refuses a link to a folder that it lies in, which would lead the search out of where it began. */
function resolveLink(link: string, done: (error: Error | null, target: string) => void): void {
  realpath(link, (error, target) => {
    const leadsUp = !error && inside(target, realPath(dirname(link))) !== undefined
    // Without the separator, the library takes a link to `out2` within one to `out` for a loop.
    done(leadsUp ? new Error('The link is a loop.') : error, statOf(target)?.isDirectory() ? target + sep : target)
  })
}

async function search({base, pattern}: SplitGlob, exclusions: SplitGlob[], options: FindOptions): Promise<string[]> {
  const {followLinks = true, onDenied} = options
  // The library passes over such a folder in silence.
  const list = (folder: string, how: {withFileTypes: true}, done: (error: Error | null, all: Dirent[]) => void): void =>
    readdir(folder, how, (error, entries) => {
      if (error?.code === 'EACCES') onDenied?.(resolve(folder), error)
      done(error, entries)
    })
  const {glob, escapePath} = await import('tinyglobby')
  const unnamed = ['node_modules', '.git'].filter(name => !pattern.split(/[/{}(),|]/).includes(name))
  const excluded = exclusions.flatMap(exclusion => {
    const from = inside(base, exclusion.base)
    return from === undefined ? [] : posix.join(escapePath(from), exclusion.pattern)
  })
  const paths = await glob(pattern, {
    cwd: base,
    dot: true,
    expandDirectories: false,
    followSymbolicLinks: followLinks,
    ignore: [...unnamed.map(name => `**/${name}`), ...excluded],
    fs: {readdir: list as typeof readdir, realpath: resolveLink as typeof realpath}
  })
  return paths.map(path => resolve(base, path))
}

/**
 * The files that the globs match, from `cwd`. A glob that starts with `!` excludes, wherever it stands in the list.
 * `node_modules` and `.git` are searched only if named.
 */
export async function findFiles(globs: readonly string[], cwd: string, options: FindOptions = {}): Promise<Found> {
  const {inFolder = '**/*'} = options
  const exclusions = globs.filter(glob => glob.startsWith('!')).map(glob => splitGlob(glob.slice(1), cwd))
  const matchers = await Promise.all(exclusions.map(matcherFor))
  const byRealPath = new Map<string, string>()
  const unmatched: string[] = []
  for (const glob of globs.filter(glob => glob !== '' && !glob.startsWith('!'))) {
    const {base, pattern} = splitGlob(glob, cwd)
    const single = !pattern && statOf(base)?.isDirectory() !== true
    const below = pattern.replace(/\/$/, `/${inFolder}`) || inFolder
    const found = single ? [base].filter(statOf) : await search({base, pattern: below}, exclusions, options)
    const paths = found.filter(path => !matchers.some(excludes => excludes(path)))
    if (paths.length === 0) unmatched.push(glob)
    for (const path of paths.sort()) {
      const real = realPath(path)
      if (real === path || !byRealPath.has(real)) byRealPath.set(real, path)
    }
  }
  return {paths: [...byRealPath.values()].sort(), unmatched}
}

/** A project's own files: it follows no link, and enters no folder of installed packages. */
export async function projectFiles(cwd: string, globs: readonly string[]): Promise<string[]> {
  return (await findFiles([...globs, '!**/site-packages'], cwd, {followLinks: false})).paths
}

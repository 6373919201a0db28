import {randomBytes} from 'node:crypto'
import {copyFile, readdir, rm, rmdir} from 'node:fs/promises'
import {basename, dirname, extname, join, resolve} from 'node:path'
import type {IsFresh} from '../../../junit/fresh.ts'
import {unique} from '../../../system/collections.ts'
import {findFiles} from '../../../system/glob.ts'

/** A report that a launch is to write. */
export interface ReportFile {
  /** As its flag gives it. */
  readonly name: string
  /** Flakegate asked for it, so it must not stay among the user's files. */
  readonly ours: boolean
  /** The folders that a relative name may count from. */
  readonly bases: readonly string[]
  /** Where to search if it is in none of them: a script may change folder, or set --output-dir. */
  readonly roots?: readonly string[]
}

export function uniqueName(extension: string): string {
  return `flakegate-${randomBytes(4).toString('hex')}${extension}`
}

/** The files that were written by the launch, one for each suite if they were not merged. Ours are moved into `dir`. */
export async function collect(
  {name, ours, bases, roots = []}: ReportFile,
  dir: string,
  isFresh: IsFresh
): Promise<string[]> {
  const fresh = (paths: readonly string[]): string[] => unique(paths.filter(isFresh))
  let found = fresh(bases.flatMap(base => [resolve(base, name), join(base, name)]))
  for (const root of roots) {
    if (found.length > 0) break
    const {paths} = await findFiles([`**/*${extname(name)}`], root)
    found = fresh(paths.filter(path => path.endsWith(basename(name))))
  }
  if (!ours) return found
  return Promise.all(found.map((path, index) => takeIn(path, dir, `${index + 1}-${basename(name)}`)))
}

async function takeIn(path: string, dir: string, name: string): Promise<string> {
  if (dirname(path) === dir) return path
  await copyFile(path, join(dir, name))
  await rm(path, {force: true})
  if (dirname(path).endsWith(dir)) {
    const base = dirname(path).slice(0, -dir.length)
    const beside = (await readdir(base)).filter(entry => entry.endsWith('_')).map(entry => join(base, entry))
    for (const folder of [base, ...beside]) await removeNesting(folder, dir)
    for (const folder of beside) await rmdir(folder).catch(() => {})
  }
  return join(dir, name)
}

/** The CLI puts even an absolute path below each suite's folder, and leaves the empty folders there. */
export async function removeNesting(base: string, dir: string): Promise<void> {
  try {
    for (let path = join(base, dir); path.length > join(base).length; path = dirname(path)) await rmdir(path)
  } catch {
    // It was not made, or it holds something else too.
  }
}

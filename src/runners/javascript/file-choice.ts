// Chooses among a runner's test files, inside the runner.
import {basename} from 'node:path'
import {groupBy, unique} from '../../system/collections.ts'

/** Each file is given by its path, or by the end of that. */
export interface FileChoice {
  /** Run only these, in this order. */
  readonly files?: readonly string[]
  readonly skippedFiles?: readonly string[]
}

export function isSameFile(path: string, end: string): boolean {
  return `/${path.replaceAll('\\', '/')}`.endsWith(`/${end}`)
}

export function chosenFiles<T>(all: readonly T[], pathOf: (file: T) => string, choice: FileChoice): T[] {
  const byName = groupBy(all, file => basename(pathOf(file)))
  const matching = (end: string): T[] => byName.get(basename(end))?.filter(file => isSameFile(pathOf(file), end)) ?? []
  if (choice.files) return unique(choice.files.flatMap(matching))
  // Where the end of a path fits two files, repeating one is safer than omitting the other.
  const skipped = new Set(choice.skippedFiles?.map(matching).flatMap(found => (found.length === 1 ? found : [])))
  return all.filter(file => !skipped.has(file))
}

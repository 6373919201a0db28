import type {Emit} from '../record.ts'

export interface JestFiles {
  /** Run only these files, or all but these. Each is a path, or the end of one. */
  readonly only?: readonly string[]
  readonly except?: readonly string[]
}

/** For `--filter`, which narrows the user's files; more paths on the command line would widen them. */
export function jestFilter(_: Emit, {only, except = []}: JestFiles): unknown {
  return (paths: readonly string[]) => {
    const matching = (end: string): string[] =>
      paths.filter(path => `/${path.replaceAll('\\', '/')}`.endsWith(`/${end}`))
    // Where the end of a path fits two files, repeating one is safer than omitting the other.
    const done = new Set(except.map(matching).flatMap(found => (found.length === 1 ? found : [])))
    const kept = only ? only.flatMap(matching) : paths.filter(path => !done.has(path))
    // Jest 30 reads the paths, and Jest 29 the objects.
    return {filtered: [...kept, ...kept.map(test => ({test}))]}
  }
}

/** Takes the place of a `testResultsProcessor`, which would overwrite the first run's report. */
export function jestProcessor(): unknown {
  return (results: unknown) => results
}

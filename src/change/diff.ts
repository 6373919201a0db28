// What a change does to each file, from git's patch with whole files as context.

export interface Side {
  /** From the repository's root. */
  readonly path: string
  readonly lines: readonly string[]
  /** The lines, from 0, that the other side does not have. */
  readonly changed: readonly number[]
}

export interface ChangedFile {
  readonly before: Side
  readonly after: Side
}

/** `patch` has no `a/` and `b/` before its paths. A file that is only renamed has no lines. */
export function parseDiff(patch: string): ChangedFile[] {
  return patch
    .split(/^diff --git .*\n/m)
    .slice(1)
    .flatMap(part => {
      const rows = part.split('\n')
      const start = rows.findIndex(row => row.startsWith('@@ '))
      const pathAfter = (...marks: string[]): string | undefined =>
        (start < 0 ? rows : rows.slice(0, start))
          .flatMap(row => marks.flatMap(mark => (row.startsWith(mark) ? row.slice(mark.length).trimEnd() : [])))
          .find(path => path !== '/dev/null')
      const [from, to] = [pathAfter('--- ', 'rename from '), pathAfter('+++ ', 'rename to ')]
      const side = (path: string, mark: string): Side => {
        const own = start < 0 ? [] : rows.slice(start + 1).filter(row => row[0] === ' ' || row[0] === mark)
        const changed = own.flatMap((row, line) => (row[0] === mark ? line : []))
        return {path, lines: own.map(row => row.slice(1).trimEnd()), changed}
      }
      const path = to ?? from
      return path === undefined ? [] : {before: side(from ?? path, '-'), after: side(path, '+')}
    })
}

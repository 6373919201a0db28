import {dirname, isAbsolute, relative, sep} from 'node:path'

const PLAIN_REST = /^(\/[^/.][^/]*)+$/

export function slashed(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/')
}

/** The path from `folder`, with forward slashes, if it lies inside. */
export function inside(folder: string, path: string): string | undefined {
  // `relative` is slow, and most paths are the folder and a plain rest.
  const rest = path.slice(folder.length)
  if (sep === '/' && folder.startsWith('/') && path.startsWith(folder) && PLAIN_REST.test(rest)) return rest.slice(1)
  const from = relative(folder, path)
  return from === '..' || from.startsWith(`..${sep}`) || isAbsolute(from) ? undefined : slashed(from)
}

/** A path as messages show it. */
export function shown(path: string, cwd: string): string {
  return inside(cwd, path) || path
}

/** The folder, and all above it. */
export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))]
}

import {isAbsolute, relative, resolve, sep} from 'node:path'
import type {TestIdentity} from '../../results/test.ts'

export interface Node {
  /** The node id, with an absolute path. */
  readonly id: string
  /** pytest's rootdir, from which JUnit's names are made. */
  readonly root?: string
}

/**
 * Finds a test's node id from JUnit alone. In `classname`, dots stand between folders, modules and classes and also
 * within a folder's name, and `--junit-prefix` may lead it. Undefined unless one file fits best.
 */
export function nodeOf({classname, name}: TestIdentity, files: readonly string[], cwd: string): Node | undefined {
  const parts = classname.split('.')
  for (let start = 0; start < parts.length; start++) {
    for (let end = parts.length; end > start; end--) {
      const module = parts.slice(start, end).join('.')
      const fits = files.flatMap(file => {
        const cut = file.length - `${module}.py`.length
        const fit = file[cut - 1] === sep && file.slice(cut).replaceAll(sep, '.') === `${module}.py`
        return fit ? [{id: [file, ...parts.slice(end), name].join('::'), root: resolve(file.slice(0, cut))}] : []
      })
      if (fits.length > 0) return fits.length === 1 ? fits[0] : fits.find(({root}) => root === cwd)
    }
  }
  return undefined
}

export function fileOf(node: Node): string {
  return node.id.split('::')[0] ?? ''
}

/** The node id for a command line in `cwd`, without the `@group` that xdist's `loadgroup` adds. */
export function argumentOf(node: Node, cwd: string | undefined): string {
  const file = fileOf(node)
  const near = cwd === undefined ? file : relative(cwd, file)
  const path = isAbsolute(near) || !/^[-@]/.test(near) ? near : `.${sep}${near}`
  const group = node.id.indexOf('@', Math.max(file.length, node.id.lastIndexOf(']')))
  return path + node.id.slice(file.length, group < 0 ? undefined : group)
}

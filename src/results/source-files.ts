import {existsSync} from 'node:fs'
import {isAbsolute, join, resolve, sep} from 'node:path'
import {remembering, unique} from '../system/collections.ts'
import {inside, slashed} from '../system/paths.ts'

/** Finds the source files that a report names, which may have been written in a container or on another machine. */
export class SourceFiles {
  private readonly prefixes: readonly string[]

  constructor(
    private readonly cwd: string,
    private readonly root: string
  ) {
    const prefix = join(root, sep)
    this.prefixes = root.length > 1 ? unique([prefix, slashed(prefix)]) : []
  }

  /** Relative to the repository's root where possible, else as given. */
  readonly place = remembering((file: string): string => {
    const path = file.replace(/^file:\/\/(\/(?=\w:))?/, '').replaceAll('\\', '/')
    const absolute = /^(\w:)?\//.test(path)
    const own = absolute && !isAbsolute(path) ? undefined : inside(this.root, resolve(this.cwd, path))
    return absolute ? (own ?? this.byTail(path, 2) ?? file) : (this.existing(path) ?? own ?? file)
  })

  /** The file in the repository that has the longest tail of `path`, of at least so many parts. */
  byTail(path: string, fewest: number): string | undefined {
    const parts = path.split('/').filter(Boolean).slice(-32)
    for (let first = 0; first <= parts.length - fewest; first++) {
      const found = this.existing(parts.slice(first).join('/'))
      if (found) return found
    }
    return undefined
  }

  /** From the root, if the file is in the repository. */
  existing(path: string): string | undefined {
    const found = unique([this.cwd, this.root])
      .map(folder => resolve(folder, path))
      .find(existsSync)
    return found && inside(this.root, found)
  }

  /** Without the checkout's own path, which differs between machines. */
  portable(text: string): string {
    let result = text
    for (const prefix of this.prefixes) {
      // A short root such as /app is also a likely URL path in a test's name, so it must start a word.
      if (result.includes(prefix))
        result = result.split(prefix).reduce((a, b) => (/[\w.]$/.test(a) ? a + prefix : a) + b)
    }
    return result
  }
}

// The reports and coverage files that an invocation's rounds have written, by their real paths.
import {tryReadHead} from '../../system/files.ts'
import {realPath} from '../../system/paths.ts'
import {statOf} from './fresh.ts'

const NAME = /\.(xml|info|lcov|out|cov|coverprofile|txt)$/
/** JUnit, Cobertura or Clover, Go's profile, and LCOV. */
const BEGINNING = /<(testsuites?|coverage)[\s>]|^mode: (set|count|atomic)\n|^(TN:.*\r?\n)?SF:/

export class ReportFiles {
  readonly all = new Set<string>()
  /** Those that the user named in `reports`. */
  readonly named = new Set<string>()
  /** Files that a round made, and that the next would go by or add to. */
  readonly carriedOver = new Set<string>()

  add(path: string, {named}: {readonly named: boolean}): void {
    this.all.add(realPath(path))
    if (named) this.named.add(realPath(path))
  }

  /** Adds those that nobody names, going by how they begin. A `tracked` file in a report's format is a test's data. */
  recognise(paths: readonly string[], tracked: readonly string[]): void {
    const data = new Set(tracked)
    for (const path of paths.filter(path => NAME.test(path) && !data.has(path) && statOf(path)?.isFile())) {
      if (BEGINNING.test(tryReadHead(path, 1024) ?? '')) this.all.add(path)
    }
  }
}

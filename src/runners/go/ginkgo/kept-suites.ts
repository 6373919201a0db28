// Ginkgo's CLI deletes a suite that it has compiled, so each rerun would link it again, which takes a large suite many
// seconds. Go skips that if the file is in place and up to date, and Go alone decides whether it is.
import {randomUUID} from 'node:crypto'
import {linkSync, rmSync} from 'node:fs'
import {basename, join} from 'node:path'
import {tolerating} from '../../../system/errors.ts'

/** Each holds on to its disk space until the step ends. */
const MOST_KEPT = 3

/** Hard links to the suites that ran last. Whatever fails here only costs the time to link. */
export class KeptSuites {
  /** Our link to each, by its folder. */
  readonly #kept = new Map<string, string>()
  #restored: string[] = []

  constructor(private readonly work: string) {}

  /** The suite in this folder is running. */
  readonly keep = (dir: string): void => {
    const link = join(this.work, `${randomUUID()}.test`)
    if (!linked(suiteIn(dir), link)) return
    this.#forget(dir)
    this.#kept.set(dir, link)
    for (const old of [...this.#kept.keys()].slice(0, -MOST_KEPT)) this.#forget(old)
  }

  /** Puts those of these folders back. A file that is there already stays. */
  restore(dirs: readonly string[]): void {
    this.#restored = dirs.filter(dir => {
      const link = this.#kept.get(dir)
      return link !== undefined && linked(link, suiteIn(dir))
    })
  }

  /** The CLI leaves a restored suite behind if the build fails or it is stopped. */
  tidy(): void {
    for (const dir of this.#restored.splice(0)) tolerating(() => rmSync(suiteIn(dir)))
  }

  #forget(dir: string): void {
    const link = this.#kept.get(dir)
    if (link) tolerating(() => rmSync(link))
    this.#kept.delete(dir)
  }
}

const suiteIn = (dir: string): string => join(dir, `${basename(dir)}.test`)

/** False if there is no such file, the place is taken, or it is on another disk. */
const linked = (from: string, to: string): boolean =>
  tolerating(() => {
    linkSync(from, to)
    return true
  }) ?? false

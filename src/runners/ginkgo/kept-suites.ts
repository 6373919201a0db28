// Ginkgo's CLI deletes a suite that it has compiled, so each rerun would link it again, which takes a large suite many
// seconds. Go skips that if the file is in place and up to date, and Go alone decides whether it is.
import {randomUUID} from 'node:crypto'
import {linkSync, rmSync} from 'node:fs'
import {basename, join} from 'node:path'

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
    if (!succeeds(() => linkSync(suiteIn(dir), link))) return
    this.#forget(dir)
    this.#kept.set(dir, link)
    for (const old of [...this.#kept.keys()].slice(0, -MOST_KEPT)) this.#forget(old)
  }

  /** Puts those of these folders back. A file that is there already stays. */
  restore(dirs: readonly string[]): void {
    this.#restored = dirs.filter(dir => {
      const link = this.#kept.get(dir)
      return link !== undefined && succeeds(() => linkSync(link, suiteIn(dir)))
    })
  }

  /** The CLI leaves a restored suite behind if the build fails or it is stopped. */
  tidy(): void {
    for (const dir of this.#restored.splice(0)) succeeds(() => rmSync(suiteIn(dir)))
  }

  #forget(dir: string): void {
    const link = this.#kept.get(dir)
    if (link) succeeds(() => rmSync(link))
    this.#kept.delete(dir)
  }
}

const suiteIn = (dir: string): string => join(dir, `${basename(dir)}.test`)

function succeeds(change: () => void): boolean {
  try {
    change()
    return true
  } catch {
    return false
  }
}

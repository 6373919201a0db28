// Ginkgo's CLI deletes a suite that it has compiled, so each rerun would link it again, which takes a large suite many
// seconds. Go skips that if the file is in place and up to date, and Go alone decides whether it is.
import {randomUUID} from 'node:crypto'
import {linkSync, rmSync} from 'node:fs'
import {join} from 'node:path'
import {tolerating} from '../system/errors.ts'

/** Each holds on to its disk space until the step ends. */
const MOST_KEPT = 3

/** Hard links to the test programs that ran last. Whatever fails here only costs the time to build them again. */
export class KeptBuilds {
  /** Our link to each, by its path. */
  readonly #links = new Map<string, string>()

  constructor(private readonly work: string) {}

  keep(path: string): void {
    const link = join(this.work, `${randomUUID()}.test`)
    if (!linked(path, link)) return
    this.#forget(path)
    this.#links.set(path, link)
    for (const old of [...this.#links.keys()].slice(0, -MOST_KEPT)) this.#forget(old)
  }

  /** Puts these back while `launch` runs. A file that is there already stays. */
  async lend<T>(paths: readonly string[], launch: () => Promise<T>): Promise<T> {
    const lent = paths.filter(path => linked(this.#links.get(path), path))
    try {
      return await launch()
    } finally {
      // The runner leaves them behind if its build fails or it is stopped.
      for (const path of lent) tolerating(() => rmSync(path))
    }
  }

  #forget(path: string): void {
    const link = this.#links.get(path)
    if (link) tolerating(() => rmSync(link))
    this.#links.delete(path)
  }
}

/** False if there is no such file, the path is taken, or it is on another disk. */
function linked(from: string | undefined, to: string): boolean {
  try {
    if (from) linkSync(from, to)
    return from !== undefined
  } catch {
    return false
  }
}

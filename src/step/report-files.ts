import {basename, join, relative} from 'node:path'
import {explainUnmatched, findReports} from '../junit/find.ts'
import {clearFile, copyInto, type IsFresh, KeptFiles, markFiles} from '../junit/fresh.ts'
import type {Problem, Report} from '../results/test.ts'
import type {Log} from '../system/log.ts'
import {listSome} from '../system/text.ts'

export type ReadReport = (path: string) => Promise<Report>

/** The files that the user's `reports` globs name, from one attempt to the next. */
export class ReportFiles {
  readonly #globs: readonly string[]
  readonly #cwd: string
  readonly #kept: KeptFiles
  /** Unset if an earlier step ran the tests. Then nothing tells a stale report, and nothing reruns. */
  #isFresh: IsFresh | undefined
  /** The first run's reports, until they are set aside. */
  #first: string[] = []

  constructor(globs: readonly string[], cwd: string, work: string) {
    this.#globs = globs
    this.#cwd = cwd
    this.#kept = new KeptFiles(join(work, 'first-reports'))
  }

  /** Notes what is there before a command runs, so that what it leaves untouched is known to be stale. */
  async mark(): Promise<void> {
    const {paths} = await findReports(this.#globs, this.#cwd)
    this.#isFresh = markFiles(paths)
  }

  /** `missing` says which globs match no report. */
  async readFirst(read: ReadReport): Promise<{reports: Report[]; stale: Problem[]; missing(): Promise<Problem[]>}> {
    const {paths, unmatched} = await findReports(this.#globs, this.#cwd)
    const reports: Report[] = []
    const old: string[] = []
    for (const path of paths) {
      const report = await read(path)
      if (report.passedOver || (this.#isFresh?.(path) ?? true)) reports.push(report)
      else old.push(relative(this.#cwd, path))
    }
    this.#first = reports.filter(report => !report.passedOver).map(report => report.path)
    // Now, since `before-rerun` may clean the workspace. A green run is spared the copying.
    // A full disk must not lose these results; it blocks later, if a rerun needs the copy.
    if (this.#isFresh && reports.some(showsFailure)) await this.#kept.keep(this.#first).catch(() => {})
    const message =
      `A report is stale: ${listSome(old)} was there before the tests ran, and they did not write it. ` +
      'Check that the command writes its report there, or delete old reports first.'
    return {
      reports,
      stale: old.length > 0 ? [{kind: 'no-report', message}] : [],
      missing: () => Promise.all(unmatched.map(glob => explainUnmatched(glob, this.#cwd)))
    }
  }

  /** Gives a rerun empty paths to write to. */
  async setFirstAside(): Promise<void> {
    const paths = this.#first.splice(0)
    await this.#kept.keep(paths)
    for (const path of paths) await clearFile(path)
  }

  /** Moves what a rerun wrote into `dir`, where the next one cannot overwrite it. */
  async readRerun(read: ReadReport, dir: string): Promise<Report[]> {
    const {paths} = await findReports(this.#globs, this.#cwd)
    const reports: Report[] = []
    for (const [index, path] of paths.filter(path => this.#isFresh?.(path)).entries()) {
      const kept = await copyInto(path, join(dir, String(index), basename(path)))
      const report = await read(kept)
      if (report.passedOver) continue
      await clearFile(path)
      reports.push(renamed(report, kept, `the rerun's ${relative(this.#cwd, path)}`))
    }
    return reports
  }

  async restoreFirst(log: Log): Promise<void> {
    for (const warning of await this.#kept.restore()) log.warn(warning)
  }
}

function showsFailure({cases}: Report): boolean {
  return cases.some(test => test.attempts.some(attempt => attempt.status === 'failed'))
}

/** A report in a private folder, under a name that means something to the user. */
export function renamed(report: Report, path: string, name: string): Report {
  return {
    ...report,
    problems: report.problems.map(problem => ({...problem, message: problem.message.split(path).join(name)}))
  }
}

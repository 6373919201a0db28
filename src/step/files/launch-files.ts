// What one launch has written outside its own folder.
import {lstatSync} from 'node:fs'
import {join, relative} from 'node:path'
import {explainUnmatched, findReports} from '../../junit/find.ts'
import {some} from '../../results/reasons.ts'
import type {Problem, Report} from '../../results/test.ts'
import type {Ended} from '../../runners/runner.ts'
import type {Settings} from '../../settings/settings.ts'
import {tolerating} from '../../system/errors.ts'
import {findFiles} from '../../system/glob.ts'
import {ancestors, realPath, shown} from '../../system/paths.ts'
import {copyInto, type IsFresh, markFiles, statOf} from './fresh.ts'
import {remove} from './put-back.ts'
import type {ReportFiles} from './report-files.ts'

/** `path` is a copy's, and `origin` where the tests wrote it. */
export type UserReport = Report & {readonly origin: string}

const LARGEST_COPY = 2 ** 30

export class LaunchFiles {
  /** Until `mark` is called, as it is not for an earlier step, every file counts as fresh. */
  isFresh: IsFresh = () => true
  #begunAt = performance.timeOrigin + performance.now()

  constructor(
    private readonly known: ReportFiles,
    private readonly settings: Settings,
    readonly newFolder: () => Promise<string>
  ) {}

  /** Call it just before the launch, with any more paths that it may write. */
  async mark(paths: readonly string[]): Promise<void> {
    const {reports, cwd} = this.settings
    this.isFresh = markFiles([...this.known.all, ...paths, ...(await findReports(reports, cwd)).paths])
    this.#begunAt = performance.timeOrigin + performance.now()
  }

  /** The fresh files among the user's `reports`, with other XML. Stale and missing ones matter only in a first run. */
  async readNamed(
    read: (path: string, name: string) => Promise<Report>,
    isRerun: boolean
  ): Promise<{found: UserReport[]; problems: Problem[]}> {
    const {reports, cwd, run, rerun} = this.settings
    const {paths, unmatched} = await findReports(reports, cwd)
    const found: UserReport[] = []
    const stale: string[] = []
    for (const path of paths) {
      const isFresh = this.isFresh(path)
      if (isRerun && !isFresh) continue
      // Where no command runs, nothing can change a report.
      const copy = isFresh && (run ?? rerun) ? await this.#copy(path) : path
      const report = await read(copy, `${isRerun ? "the rerun's " : ''}${shown(path, cwd)}`)
      if (report.passedOver || isFresh) found.push({...report, origin: path})
      else stale.push(relative(cwd, path))
      if (!report.passedOver && isFresh) this.known.add(path, {named: true})
    }
    const missing = isRerun ? [] : await Promise.all(unmatched.map(glob => explainUnmatched(glob, cwd)))
    const old = stale.length > 0 ? [{kind: 'no-report', code: 'stale-report', files: some(stale)} as const] : []
    return {found, problems: [...old, ...missing]}
  }

  /** See `Observation.carriesOver`. */
  async noteCarriedOver(globs: readonly string[]): Promise<void> {
    for (const path of await this.#find(globs)) if (this.#wasMade(path)) this.known.carriedOver.add(realPath(path))
  }

  readonly collect: Ended['collect'] = async globs => {
    const collected: {path: string; copy: string}[] = []
    for (const path of (await this.#find(globs)).filter(isPlainFile).filter(this.isFresh)) {
      this.known.add(path, {named: false})
      collected.push({path, copy: await this.#copy(path)})
    }
    return collected
  }

  readonly discard: Ended['discard'] = async (paths, keep) => {
    for (const path of paths) {
      const above = ancestors(path).slice(1)
      const stays = above.findIndex(folder => folder === keep || (statOf(folder) && !this.#wasMade(folder)))
      for (const each of [path, ...above.slice(0, stays)]) await remove(each)
    }
  }

  async #find(globs: readonly string[]): Promise<string[]> {
    return (await findFiles(globs, this.settings.cwd, {followLinks: false})).paths
  }

  #wasMade(path: string): boolean {
    return (tolerating(() => lstatSync(path).birthtimeMs) ?? 0) >= this.#begunAt
  }

  /** A copy that no later round or command can change; the file itself if it is huge, or the disk is full. */
  async #copy(path: string): Promise<string> {
    if (Number(statOf(path)?.size) > LARGEST_COPY) return path
    // The last folders of a report's path can tell who wrote it.
    const tail = path.split(/[\\/:]/).slice(-4)
    return this.newFolder()
      .then(folder => copyInto(path, join(folder, ...tail)))
      .catch(() => path)
  }
}

/** A runner can be told to write to /dev/stdout, which here would be our own. */
function isPlainFile(path: string): boolean {
  return !/^\/(dev\/(std|fd\/)|proc\/)/.test(path) && statOf(path)?.isFile() === true
}

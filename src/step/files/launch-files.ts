// What one launch has written outside its own folder.
import {lstatSync} from 'node:fs'
import {join} from 'node:path'
import {findReports} from '../../junit/find.ts'
import type {Ended} from '../../runners/runner.ts'
import {tolerating} from '../../system/errors.ts'
import {findFiles} from '../../system/glob.ts'
import {ancestors} from '../../system/paths.ts'
import {copyInto, type IsFresh, statOf} from './fresh.ts'
import {remove} from './put-back.ts'
import type {RoundFiles} from './round-files.ts'

export interface LaunchFiles extends Pick<Ended, 'collect' | 'discard'> {
  readonly isFresh: IsFresh
  /** A copy that no later round or command can change; the file itself if it is huge, or the disk is full. */
  copy(path: string): Promise<string>
  /** The file is one of the user's `reports`. */
  noteNamed(path: string): void
  /** See `Observation.carriesOver`. */
  noteCarriedOver(globs: readonly string[]): Promise<void>
}

const LARGEST_COPY = 2 ** 30

/** Call it just before the launch. Without one, every report counts as fresh. `newFolder` is for the copies. */
export async function watchLaunch(
  files: RoundFiles,
  {reports, cwd}: {readonly reports: readonly string[]; readonly cwd: string},
  newFolder: () => Promise<string>,
  launch: {readonly writes: readonly string[]} | undefined
): Promise<LaunchFiles> {
  const isFresh = launch ? files.mark([...launch.writes, ...(await findReports(reports, cwd)).paths]) : () => true
  const begunAt = performance.timeOrigin + performance.now()
  const wasMade = (path: string): boolean => (tolerating(() => lstatSync(path).birthtimeMs) ?? 0) >= begunAt

  async function copy(path: string): Promise<string> {
    if (Number(statOf(path)?.size) > LARGEST_COPY) return path
    try {
      // The last folders of a report's path can tell who wrote it.
      return await copyInto(path, join(await newFolder(), ...path.split(/[\\/:]/).slice(-4)))
    } catch {
      return path
    }
  }

  return {
    isFresh,
    copy,
    noteNamed: path => files.noteReport(path, {named: true}),
    async noteCarriedOver(globs) {
      const {paths} = await findFiles(globs, cwd, {followLinks: false})
      for (const path of paths.filter(wasMade)) files.noteCarriedOver(path)
    },
    async collect(globs) {
      const collected: {path: string; copy: string}[] = []
      for (const path of (await findFiles(globs, cwd, {followLinks: false})).paths
        .filter(isPlainFile)
        .filter(isFresh)) {
        files.noteReport(path, {named: false})
        collected.push({path, copy: await copy(path)})
      }
      return collected
    },
    async discard(paths, keep) {
      for (const path of paths) {
        const above = ancestors(path).slice(1)
        const made = above.slice(
          0,
          above.findIndex(folder => folder === keep || (statOf(folder) && !wasMade(folder)))
        )
        for (const each of [path, ...made]) await remove(each)
      }
    }
  }
}

/** A runner can be told to write to /dev/stdout, which here would be our own. */
function isPlainFile(path: string): boolean {
  return !/^\/(dev\/(std|fd\/)|proc\/)/.test(path) && statOf(path)?.isFile() === true
}

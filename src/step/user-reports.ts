// The files that the user's `reports` globs name.
import {relative} from 'node:path'
import {explainUnmatched, findReports} from '../junit/find.ts'
import {some} from '../results/reasons.ts'
import type {Problem, Report} from '../results/test.ts'
import {shown} from '../system/paths.ts'
import type {LaunchFiles} from './files/launch-files.ts'

/** `path` is a copy's, and `origin` where the tests wrote it. */
export type UserReport = Report & {readonly origin: string}

export interface UserReports {
  /** The fresh ones, with other XML that was passed over. */
  readonly found: readonly UserReport[]
  /** Those that are stale or missing, which matters only in a first run. */
  readonly problems: readonly Problem[]
}

export async function readUserReports(
  {reports: globs, cwd}: {readonly reports: readonly string[]; readonly cwd: string},
  files: Pick<LaunchFiles, 'isFresh' | 'copy' | 'noteNamed'>,
  read: (path: string, name: string) => Promise<Report>,
  isRerun: boolean
): Promise<UserReports> {
  const {paths, unmatched} = await findReports(globs, cwd)
  const found: UserReport[] = []
  const stale: string[] = []
  for (const path of paths.filter(path => !isRerun || files.isFresh(path))) {
    const copy = files.isFresh(path) ? await files.copy(path) : path
    const name = `${isRerun ? "the rerun's " : ''}${shown(path, cwd)}`
    const report = await read(copy, name)
    if (report.passedOver || files.isFresh(path)) found.push({...report, origin: path})
    else stale.push(relative(cwd, path))
    if (!report.passedOver && files.isFresh(path)) files.noteNamed(path)
  }
  if (isRerun) return {found, problems: []}
  const missing = await Promise.all(unmatched.map(glob => explainUnmatched(glob, cwd)))
  return {
    found,
    problems: [
      ...(stale.length > 0 ? [{kind: 'no-report', code: 'stale-report', files: some(stale)} as const] : []),
      ...missing
    ]
  }
}

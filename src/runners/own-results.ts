// The results that a driver has asked a launch for, and what every runner makes of them.
import {mkdtemp} from 'node:fs/promises'
import {join} from 'node:path'
import {type Folded, type FoldOptions, foldEvents} from '../results/fold.ts'
import {everFailed} from '../results/status.ts'
import type {Report} from '../results/test.ts'
import {casesOnce} from './copies.ts'
import type {Ended, Observation, RunnerContext} from './runner.ts'

/** Each test once, and the problems of all reports. */
export function observed<S extends object>(
  own: readonly Report<S>[],
  {reports}: Pick<Ended<S>, 'reports'>
): Observation<S> {
  const problems = [...own, ...reports].flatMap(report => report.problems)
  return {own, cases: casesOnce(own, reports), problems, gaps: []}
}

/** Undefined if the launch told nothing, as where a script shuts a plug-in out. */
export async function foldLaunch<T extends object, S extends object>(
  ended: Ended<S>,
  {cwd, root, work}: RunnerContext,
  options: Pick<FoldOptions<T, S>, 'runner' | 'describe'>
): Promise<Folded<S> | undefined> {
  const events = ended.events<T>()
  if (events.length === 0) return undefined
  const outputFile = join(await mkdtemp(join(work, 'printed-')), 'output')
  const folded = await foldEvents(events, {...options, cwd, root, outputFile})
  // Only a run that is rerun, or is a rerun, has files to be put back.
  if ('known' in ended.request || folded.gaps.length > 0 || folded.cases.some(everFailed)) {
    await ended.collect(events.flatMap(event => (event.event === 'writes' ? event.path : [])))
  }
  return folded
}

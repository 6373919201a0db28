import {type IsFresh, markFiles} from '../../../junit/fresh.ts'
import type {Report} from '../../../results/test.ts'
import type {Ended, Launch, RunnerContext} from '../../runner.ts'
import {xmlFilesIn} from '../../selection.ts'
import {collect, type ReportFile} from './report-files.ts'
import type {SpecSelection} from './selection.ts'
import type {SpecSelector} from './specs.ts'
import {Transcript} from './transcript.ts'

export interface LaunchRequest extends Pick<Launch, 'args'> {
  readonly dir: string
  /** Missing for the first run. */
  readonly selection?: SpecSelection
  /** Its arguments go to a script: `run`, which also made the first run, or another. */
  readonly script?: 'run' | 'other'
  /** Whether a failed package keeps later ones from running, where that is known. */
  readonly stops?: 'never' | 'go-test'
  /** The value of `--repeat`. */
  readonly repeat?: number
  /** A script's own --junit-report lands in `dir` too. */
  readonly redirected?: boolean
  readonly files: {readonly junit?: ReportFile; readonly json?: ReportFile}
  readonly onSuite?: (dir: string) => void
}

export interface GinkgoLaunch extends Launch, LaunchRequest {
  readonly transcript: Transcript
  readonly isFresh: IsFresh
}

export type GinkgoEnded = Ended<SpecSelector, GinkgoLaunch>

/** Under the limit on a whole command line, which is 1 MiB on macOS. */
export const FLAGS_EACH = process.platform === 'win32' ? 1 : 6

/** Ginkgo's own layout has no zone, so its steps could not be placed beside a cluster's events. */
export function timeFormat(env: RunnerContext['env']): Launch['env'] {
  return {GINKGO_TIME_FORMAT: env.GINKGO_TIME_FORMAT ?? '2006-01-02T15:04:05.000Z07:00'}
}

export function ginkgoLaunch(request: LaunchRequest, env: RunnerContext['env']): GinkgoLaunch {
  const transcript = new Transcript(request.onSuite)
  const covers = request.selection?.covers
  return {...request, transcript, isFresh: markFiles(), env: timeFormat(env), covers, watch: transcript.add}
}

/** Takes in the reports that the launch was asked for: JUnit as it was read, and the paths of the JSON. */
export async function ownReports(
  launch: GinkgoLaunch | undefined,
  context: RunnerContext
): Promise<{junit: Report<SpecSelector>[]; json: string[]}> {
  if (!launch) return {junit: [], json: []}
  const {files, dir, isFresh, redirected} = launch
  const json = files.json ? await collect(files.json, dir, isFresh) : []
  const found = files.junit ? await collect(files.junit, dir, isFresh) : []
  const junit: Report<SpecSelector>[] = []
  for (const path of redirected && found.length === 0 ? await xmlFilesIn(dir) : found) {
    junit.push(await context.readReport(path))
  }
  return {junit, json}
}

export function transcriptOf({launch, console}: GinkgoEnded): Transcript {
  const transcript = launch?.transcript ?? new Transcript()
  transcript.add(launch ? '\n' : `${console}\n`)
  return transcript
}

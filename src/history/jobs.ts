// Which job a run belongs to, and where it stands among that job's runs.
import {digest} from '../system/digest.ts'
import {startedBefore} from './calendar.ts'
import type {JobEntry, Run, RunOrigin, StoreContent} from './format.ts'
import {storedLabel} from './stored-names.ts'

/** How many of a job's runs are remembered, to notice a second job of its label; and how long that is held against it. */
const REMEMBERED_RUNS = 10
const SHARED_FOR_RUNS = 30
const KEPT_COMMITS = 64
export const NO_COMMIT = '-'

/** A job has stopped once it has missed so many commits beyond twice its usual, or others have run for so long. */
const STOPPED_AFTER = {commits: 3, ms: 14 * 86_400_000}

/** By label. */
export type Jobs = ReadonlyMap<string, JobEntry>
export const jobsOf = ({jobs}: StoreContent): Map<string, JobEntry> => new Map(jobs.map(job => [job.label, job]))

export const forkOwner = ({branch = ''}: {readonly branch?: string}): string | undefined =>
  /^([^:]+):/.exec(branch)?.[1]

/** A run, with where it stands in the store. */
export interface PlacedRun extends Run {
  readonly day: string
  /** As it was before this run. */
  readonly job: JobEntry
  readonly jobs: Jobs
  /** A run of newer code on the default branch is recorded already. */
  readonly overtaken: boolean
  /** It tested the default branch's newest code. */
  readonly movesDefault: boolean
  /** It is a developer's, in a file of their own, where a flake on any branch is a known flake. */
  readonly personal: boolean
  /** How many of the job's earlier runs a test is taken to have passed in. */
  earlierRuns(key: string): number
  /** How often the job has run a test on the default branch. */
  runsOnDefault(key: string): number
}

/** It counts towards what is usual on the default branch. */
export const isInBaseline = (run: Run): boolean =>
  run.onDefault === true && run.tested !== 'dirty' && run.mergeQueue !== 'blocked'

type Naming = Pick<Run, 'label' | 'workflow' | 'variant'>

/** The label that the store keeps a job under. Many workflows have a job called `test`, and each is a job of its own. */
export function labelFor(jobs: Jobs, {label, workflow, variant}: Naming): string {
  const qualified = storedLabel(`${workflow} / ${label}`)
  const owner = jobs.get(label)?.workflow ?? workflow
  const base = workflow && (owner !== workflow || jobs.has(qualified)) ? qualified : label
  const first = jobs.get(base)?.variant
  return first && variant && variant !== first ? storedLabel(`${base} [${variant}]`) : base
}

/** The same for all jobs of one attempt of a workflow run or build. Undefined outside CI. */
export function attemptKey({runId, attempt, build, commit}: RunOrigin): string | undefined {
  return runId === undefined && build === undefined ? undefined : digest([runId, attempt, build, commit].join(), 6)
}

/**
 * Finds or adds the job of a run. All calls of a reusable workflow have one default label, which shows when two runs
 * of one attempt have it. Those whose steps differ become jobs of their own; otherwise the label is marked as shared.
 */
export function admitRun(jobs: Map<string, JobEntry>, run: Run): JobEntry {
  const label = labelFor(jobs, run)
  const job = jobs.get(label) ?? {label, runs: 0, serial: 0, last: run.at, defaultRuns: 0, position: 0, ran: ''}
  jobs.set(label, job)
  if (label === run.label) job.workflow ??= run.workflow
  const key = attemptKey(run)
  // A fork's results can be forged, and must not split a job.
  if (key === undefined || forkOwner(run) !== undefined) return job
  const [sibling, variant] = job.latest?.find(one => one.startsWith(`${key}:`))?.split(':') ?? []
  if (variant && run.variant && variant !== run.variant && job.variant === undefined) {
    job.variant = variant
    return admitRun(jobs, run)
  }
  if (sibling) job.sharedAt = job.runs
  else job.latest = [...(job.latest ?? []), `${key}:${run.variant ?? ''}`].slice(-REMEMBERED_RUNS)
  return job
}

/** Several jobs use this label, so a pass under it may be another job's. */
export function isShared(job: JobEntry): boolean {
  return job.sharedAt !== undefined && job.runs - job.sharedAt < SHARED_FOR_RUNS
}

/** Of its last runs on the default branch, newest first. */
export const commitsOf = (job: JobEntry): string[] => job.commits?.split(' ') ?? []

/** Notes a job's newest run on the default branch. If it is the first of its commit, the other jobs have yet to run that. */
export function noteCommit(jobs: Jobs, job: JobEntry, commit: string | undefined): void {
  const others = [...jobs.values()].filter(other => other !== job && other.lastOnDefault !== undefined)
  const short = commit?.match(/^\w{1,10}/)?.[0] ?? NO_COMMIT
  if (![job, ...others].some(one => one.commits?.startsWith(short))) {
    for (const other of others) other.missed = (other.missed ?? 0) + 1
  }
  // This commit is among those that it missed, if another job came first.
  const mostMissed = Math.max(job.mostMissed ?? 0, (job.missed ?? 0) - 1) || undefined
  const commits = [short, ...commitsOf(job)].slice(0, KEPT_COMMITS).join(' ')
  Object.assign(job, {commits, missed: undefined, mostMissed})
}

/** Whether a job is no longer run on the default branch, as after it was renamed or taken out of a matrix. */
export function hasStopped(jobs: Jobs, label: string): boolean {
  const {lastOnDefault, missed = 0, mostMissed = 0} = jobs.get(label) ?? {}
  const isMuchLater = (other: JobEntry): boolean =>
    Date.parse(other.lastOnDefault ?? '') - Date.parse(lastOnDefault ?? '') > STOPPED_AFTER.ms
  return missed >= STOPPED_AFTER.commits + 2 * mostMissed || (missed > 0 && [...jobs.values()].some(isMuchLater))
}

/** A run of newer code on the default branch is recorded already. GitHub numbers its runs, which needs no clock. */
export function isOvertaken(run: Run, job: JobEntry): boolean {
  return run.runId !== undefined && job.runOnDefault !== undefined
    ? run.runId < job.runOnDefault
    : startedBefore(run.at, job.lastOnDefault)
}

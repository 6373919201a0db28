import type {Recording} from '../../history/recording.ts'
import type {Result, RunIdentity} from '../../results/result.ts'
import type {Settings} from '../../settings/settings.ts'
import type {Log} from '../../system/log.ts'
import {plural} from '../../system/text.ts'
import type {ArtifactReader} from '../artifacts/reader.ts'
import {createClient} from '../client.ts'
import {runUrl, type Workflow} from '../workflow.ts'
import {gather} from './gather.ts'
import {merge} from './merge.ts'
import {correctedByGitHub, readTrigger} from './trigger.ts'

export interface Collected {
  readonly result: Result
  /** Of every attempt, since a failure that a re-run mended is a flake. */
  readonly recordings: readonly Recording[]
  /** The tests' jobs were cancelled or skipped, so the verdict says nothing of the change. */
  readonly calledOff: boolean
}

/** Merges the results that jobs have left: in this run, `own`, or under workflow_run in the run that set it off. */
export async function collect(
  {expectJobs, comment}: Pick<Settings, 'expectJobs' | 'comment'>,
  workflow: Workflow,
  artifacts: ArtifactReader,
  log: Log,
  own: RunIdentity
): Promise<Collected> {
  const trigger = workflow.eventName === 'workflow_run' ? await readTrigger(workflow, log) : undefined
  const runId = trigger?.origin.id ?? workflow.runId
  const attempt = trigger ? (trigger.origin.attempt ?? Infinity) : workflow.runAttempt
  const url = runUrl(workflow, runId)
  const gathered = await gather(artifacts, {runId, attempt, own: !trigger})

  const distinct = new Map(gathered.recordings.map(recording => [recording.result.run.key, recording]))
  const recordings = [...distinct.values()].map(({result, ...rest}): Recording => {
    const run = {...(trigger ? correctedByGitHub(result.run, trigger, Date.now()) : result.run), url}
    const evidence = result.artifacts.flatMap(({id, name, page}) => {
      const listed = trigger ? gathered.names.get(id) : name
      const hasPage = page !== undefined && (!trigger || gathered.names.has(page.id))
      const shown = hasPage && {page: {id: page.id, url: `${url}/artifacts/${page.id}`}}
      return listed === undefined ? [] : [{id, name: listed, url: `${url}/artifacts/${id}`, ...shown}]
    })
    return {...rest, result: {...result, run, artifacts: evidence}}
  })
  log.info(`Read ${plural(recordings.length, 'result')} of ${url}`)

  const run = trigger ? {key: own.key, label: own.label, startedAt: own.startedAt, ...trigger.origin, url} : own
  const results = recordings.map(({result}) => result)
  const result = merge(results, expectJobs, gathered.problems, run)
  const lacksResults = result.problems.some(({kind}) => kind === 'missing-job' || kind === 'cancelled')
  const mayComment = comment && run.pullRequest !== undefined
  const calledOff =
    isCalledOff(trigger?.conclusion) || (mayComment && lacksResults && (await jobsWereCalledOff(workflow, runId)))
  return {result, recordings, calledOff}
}

/** Whether some of a run's jobs were cancelled or skipped, and none failed. False where GitHub does not tell. */
async function jobsWereCalledOff({apiUrl, token, owner, repo}: Workflow, runId: number): Promise<boolean> {
  if (!token) return false
  const client = createClient({apiUrl, token})
  const jobs = await client
    .paginate(client.rest.actions.listJobsForWorkflowRun, {owner, repo, run_id: runId, per_page: 100})
    .catch(() => [])
  return jobs.some(job => isCalledOff(job.conclusion)) && !jobs.some(job => job.conclusion === 'failure')
}

function isCalledOff(conclusion: string | null | undefined): boolean {
  return ['cancelled', 'skipped', 'action_required'].includes(conclusion ?? '')
}

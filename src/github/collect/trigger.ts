// Under workflow_run, what a result is about comes from GitHub, never from the result.

import type {RunIdentity} from '../../results/result.ts'
import {hexDigest} from '../../system/digest.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import {createClient} from '../client.ts'
import type {TestedCode} from '../identify.ts'
import {BRANCH_EVENTS, type Workflow} from '../workflow.ts'

/** The run that set off this one. */
export interface Trigger {
  readonly origin: TestedCode & {readonly id: number}
  readonly fork: boolean
  /** Such as `success` or `cancelled`. */
  readonly conclusion?: string
  /** Epoch milliseconds. */
  readonly createdAt: number
}

export async function readTrigger(workflow: Workflow, log: Log): Promise<Trigger> {
  const {workflow_run: run} = workflow.event
  if (typeof run?.id !== 'number') throw new UsageError('The workflow_run event names no run to collect from.')
  const head = run.head_repository?.full_name
  const fork = head?.toLowerCase() !== `${workflow.owner}/${workflow.repo}`.toLowerCase()
  const queued =
    run.event === 'merge_group' ? /^gh-readonly-queue\/(.+)\/pr-\d+-\w+$/.exec(run.head_branch ?? '') : null
  const branch = queued?.[1] ?? run.head_branch ?? undefined
  const isPull = run.event?.startsWith('pull_request') ?? fork
  return {
    origin: {
      id: run.id,
      attempt: run.run_attempt,
      workflow: run.path?.split('@')[0]?.split('/').at(-1) ?? run.name ?? undefined,
      commit: run.head_sha,
      branch: fork ? `${head?.split('/')[0] ?? 'unknown'}:${branch ?? ''}` : branch,
      pullRequest: isPull ? await findPullRequest(workflow, log) : undefined,
      onDefaultBranch:
        !fork && BRANCH_EVENTS.includes(run.event ?? '') && branch !== undefined && branch === workflow.defaultBranch,
      mergeQueue: run.event === 'merge_group' || undefined
    },
    fork,
    conclusion: run.conclusion ?? undefined,
    createdAt: Date.parse(run.created_at ?? '') || 0
  }
}

async function findPullRequest(workflow: Workflow, log: Log): Promise<number | undefined> {
  const {owner, repo, token, event} = workflow
  const {pull_requests: pulls, head_repository: from, head_branch: branch, head_sha: commit} = event.workflow_run ?? {}
  // The payload lists pull requests into other repositories too, and none that come from forks.
  const ours = event.repository?.id
  const listed = pulls?.find(pull => pull && (pull.base?.repo?.id ?? ours) === ours)
  if (listed || !token || !from?.full_name) return listed?.number
  try {
    const query = {owner, repo, head: `${from.full_name.split('/')[0]}:${branch}`, state: 'all', per_page: 100} as const
    const {data} = await createClient(workflow).rest.pulls.list(query)
    const fromHead = data.filter(pull => (pull.head.repo?.full_name ?? from.full_name) === from.full_name)
    const exact = fromHead.filter(pull => pull.head.sha === commit)
    // The branch may have moved on since the run.
    const candidates =
      exact.length > 0 ? exact : fromHead.filter(pull => pull.state === 'open' && pull.head.ref === branch)
    return (candidates.find(pull => pull.state === 'open') ?? candidates[0])?.number
  } catch (error) {
    log.warn(
      `The run's pull request could not be found: ${messageOf(error)}. Give this job "permissions: pull-requests: write".`
    )
    return undefined
  }
}

/** A job's account of its run, with all that GitHub knows better replaced. */
export function correctedByGitHub(claimed: RunIdentity, {origin, fork, createdAt}: Trigger, now: number): RunIdentity {
  // A fork that claimed to have passed on the default branch's commit would turn that commit's failures into flakes.
  const ownCode = hexDigest(`${origin.branch}\n${origin.commit}\n${claimed.testedCommit}`, 40)
  // The job has seen what was checked out, and may know that it was not the commit that GitHub names.
  const checkedOut = claimed.testedCommit ?? (claimed.commit === origin.commit ? undefined : claimed.commit)
  return {
    ...origin,
    key: claimed.key,
    label: claimed.label,
    workflow: claimed.workflow && origin.workflow,
    attempt: Math.min(claimed.attempt ?? 1, origin.attempt ?? Infinity),
    startedAt: new Date(Math.min(now, Math.max(createdAt, Date.parse(claimed.startedAt)))).toISOString(),
    variant: claimed.variant,
    dirty: claimed.dirty,
    onDefaultBranch: origin.onDefaultBranch && claimed.onDefaultBranch,
    testedCommit: fork ? ownCode : checkedOut
  }
}

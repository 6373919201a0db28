// Under workflow_run, what a result is about comes from GitHub, never from the result.

import type {RunIdentity} from '../../results/result.ts'
import {hexDigest} from '../../system/digest.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import {BRANCH_EVENTS, type Workflow} from '../workflow.ts'

interface Repository {
  readonly id?: number
  readonly full_name?: string
}

interface PullRequest {
  readonly number: number
  readonly state?: string
  readonly head?: {readonly sha?: string; readonly ref?: string; readonly repo?: Repository | null}
  readonly base?: {readonly repo?: Repository | null}
}

interface WorkflowRun {
  readonly id?: number
  readonly run_attempt?: number
  readonly event?: string
  readonly conclusion?: string | null
  readonly name?: string | null
  readonly path?: string
  readonly created_at?: string
  readonly head_sha?: string
  readonly head_branch?: string | null
  readonly head_repository?: Repository | null
  readonly pull_requests?: readonly (PullRequest | null)[] | null
}

interface Payload {
  readonly workflow_run?: WorkflowRun
  readonly repository?: Repository
}

/** The run that set off this one. */
export interface Trigger {
  readonly origin: Pick<
    RunIdentity,
    'workflow' | 'commit' | 'branch' | 'pullRequest' | 'onDefaultBranch' | 'mergeQueue'
  > & {
    readonly id: number
    readonly attempt?: number
  }
  readonly fork: boolean
  /** Such as `success` or `cancelled`. */
  readonly conclusion?: string
  /** Epoch milliseconds. */
  readonly createdAt: number
}

export async function readTrigger(workflow: Workflow, log: Log): Promise<Trigger> {
  const {workflow_run: run} = workflow.event as Payload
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
      pullRequest: isPull ? await findPullRequest(run, workflow, log) : undefined,
      onDefaultBranch:
        !fork && BRANCH_EVENTS.includes(run.event ?? '') && branch !== undefined && branch === workflow.defaultBranch,
      mergeQueue: run.event === 'merge_group' || undefined
    },
    fork,
    conclusion: run.conclusion ?? undefined,
    createdAt: Date.parse(run.created_at ?? '') || 0
  }
}

async function findPullRequest(run: WorkflowRun, workflow: Workflow, log: Log): Promise<number | undefined> {
  const {owner, repo, apiUrl, token} = workflow
  // The payload lists pull requests into other repositories too, and none that come from forks.
  const ours = (workflow.event as Payload).repository?.id
  const listed = run.pull_requests?.find(pull => pull && (pull.base?.repo?.id ?? ours) === ours)
  if (listed) return listed.number
  const headName = run.head_repository?.full_name
  if (!token || !headName) return undefined
  try {
    const client = (await import('../client.ts')).createClient({apiUrl, token})
    const head = `${headName.split('/')[0]}:${run.head_branch}`
    const {data} = await client.rest.pulls.list({owner, repo, head, state: 'all', per_page: 100})
    const fromHead = (data as readonly PullRequest[]).filter(
      pull => (pull.head?.repo?.full_name ?? headName) === headName
    )
    const exact = fromHead.filter(pull => pull.head?.sha === run.head_sha)
    // The branch may have moved on since the run.
    const candidates =
      exact.length > 0 ? exact : fromHead.filter(pull => pull.state === 'open' && pull.head?.ref === run.head_branch)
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
  const code = `${origin.branch}\n${origin.commit}\n${claimed.testedCommit}`
  const ownCode = hexDigest(code, 40)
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

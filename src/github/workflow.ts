/** The workflow run that the action is part of. */
export interface Workflow {
  readonly serverUrl: string
  readonly apiUrl: string
  readonly owner: string
  readonly repo: string
  readonly runId: number
  readonly runAttempt: number
  readonly eventName: string
  readonly event: EventPayload
  readonly defaultBranch?: string
  /** A fork's pull request, whose token cannot write. */
  readonly readOnly: boolean
  /** Dependabot's run, whose token can write only if the workflow's `permissions` say so. */
  readonly mayBeReadOnly?: boolean
  readonly token?: string
}

export type RepositoryAccess = Pick<Workflow, 'apiUrl' | 'owner' | 'repo' | 'token'>

/** The parts of an event's payload that Flakegate reads. GitHub writes that file, so it is trusted. */
interface EventPayload {
  readonly repository?: Repository
  readonly merge_group?: {readonly base_ref?: string}
  readonly issue?: {readonly number?: number; readonly pull_request?: object}
  readonly pull_request?: PullRequest
  readonly workflow_run?: {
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
}

export interface Repository {
  readonly id?: number
  readonly full_name?: string
  readonly fork?: boolean
  readonly default_branch?: string
}

interface PullRequest {
  readonly number?: number
  readonly title?: string
  readonly body?: string | null
  readonly base?: Side
  readonly head?: Side
}

interface Side {
  readonly sha?: string
  readonly ref?: string
  readonly repo?: Repository | null
}

export function runUrl({serverUrl, owner, repo}: Workflow, runId: number): string {
  return `${serverUrl}/${owner}/${repo}/actions/runs/${runId}`
}

/** Other events name the default branch too, while they may test a pull request's code. */
export const BRANCH_EVENTS = ['push', 'schedule', 'workflow_dispatch', 'repository_dispatch', 'merge_group']

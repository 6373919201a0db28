// What GitHub Actions says of a run: the workflow, the job, and the code under test.

import {randomUUID} from 'node:crypto'
import {relative} from 'node:path'
import type {Proposal} from '../change/read.ts'
import type {RunIdentity} from '../results/result.ts'
import type {Settings} from '../settings/settings.ts'
import {hexDigest} from '../system/digest.ts'
import {tryParseJson} from '../system/errors.ts'
import {tryReadText} from '../system/files.ts'
import {askGit} from '../system/git.ts'
import type {Environment} from '../system/process.ts'
import {BRANCH_EVENTS, type Repository, runUrl, type Workflow} from './workflow.ts'

type Job = Pick<RunIdentity, 'label' | 'workflow' | 'variant'>

export function readWorkflow(env: Environment, token: string | undefined): Workflow {
  const event: Workflow['event'] = tryParseJson(tryReadText(env.GITHUB_EVENT_PATH ?? '') ?? '') ?? {}
  const [owner = '', repo = ''] = (env.GITHUB_REPOSITORY ?? '').split('/')
  const eventName = env.GITHUB_EVENT_NAME ?? ''
  return {
    serverUrl: (env.GITHUB_SERVER_URL ?? 'https://github.com').replace(/\/$/, ''),
    apiUrl: (env.GITHUB_API_URL ?? 'https://api.github.com').replace(/\/$/, ''),
    owner,
    repo,
    runId: Number(env.GITHUB_RUN_ID ?? 0),
    runAttempt: Number(env.GITHUB_RUN_ATTEMPT ?? 1),
    eventName,
    event,
    // A scheduled run's payload may lack the repository, and is always on the default branch.
    defaultBranch: event.repository?.default_branch ?? (eventName === 'schedule' ? env.GITHUB_REF_NAME : undefined),
    readOnly: eventName !== 'pull_request_target' && isFork(event.pull_request?.head?.repo, env),
    // A workflow_run inherits the actor, but not the limit on its token.
    mayBeReadOnly: env.GITHUB_ACTOR === 'dependabot[bot]' && eventName !== 'workflow_run',
    token
  }
}

/** Events whose GITHUB_SHA is what a plain checkout gets, and is the point of the run. */
const PLAIN_EVENTS = ['push', 'pull_request', 'merge_group']
/** Events whose GITHUB_SHA is the default branch's tip, whatever they are about. */
const RELAYED_EVENTS = ['issue_comment', 'repository_dispatch', 'workflow_run', 'pull_request_target']

/** The commit in the workspace, for the events where it may be another than GITHUB_SHA. */
export async function findCheckedOut(
  {eventName}: Workflow,
  {cwd}: Settings,
  env: Environment
): Promise<string | undefined> {
  if (PLAIN_EVENTS.includes(eventName)) return undefined
  return (await askGit(['rev-parse', '--verify', '--quiet', 'HEAD'], {cwd, env}))?.trim()
}

export function identifyRun(
  workflow: Workflow,
  env: Environment,
  job: Job,
  now: Date,
  checkedOut?: string
): RunIdentity {
  const {runId: id, runAttempt: attempt} = workflow
  const url = `${runUrl(workflow, id)}${attempt > 1 ? `/attempts/${attempt}` : ''}`
  const code = identifyCode(workflow, env, checkedOut)
  return {key: randomUUID(), ...job, startedAt: now.toISOString(), ...code, id, attempt, url}
}

/** What a pull request is to be merged into, and what its author says of it. */
export function proposalOf({event, defaultBranch, owner, repo}: Workflow): Proposal {
  const {title = '', body, base} = event.pull_request ?? {}
  const target = base?.sha ?? base?.ref ?? defaultBranch
  return {target, description: `${title}\n${body ?? ''}`, repository: `${owner}/${repo}`}
}

export type TestedCode = Omit<RunIdentity, 'key' | 'label' | 'startedAt'>

function identifyCode(workflow: Workflow, env: Environment, checkedOut: string | undefined): TestedCode {
  const {pull_request: pull, merge_group: queue, issue, workflow_run: cause} = workflow.event
  const {eventName, defaultBranch} = workflow
  const named = env.GITHUB_SHA
  const tested = checkedOut ?? named
  // A fork's branch is `OWNER:BRANCH`.
  const branchIn = (repo?: Repository | null, branch?: string | null): string | undefined =>
    branch && isFork(repo, env) ? `${repo?.full_name?.split('/')[0] ?? 'unknown'}:${branch}` : branch || undefined
  if (pull) {
    const {sha = named, ref, repo} = pull.head ?? {}
    const branch = eventName === 'pull_request_target' ? branchIn(repo, ref) : ref
    const testedCommit = sha === tested ? undefined : tested
    return {commit: sha, testedCommit, branch, pullRequest: pull.number, onDefaultBranch: false}
  }
  const unknown = {commit: tested, dirty: true, onDefaultBranch: false}
  if (RELAYED_EVENTS.includes(eventName) && checkedOut === undefined) {
    return {...unknown, pullRequest: issue?.pull_request ? issue.number : undefined}
  }
  // With the default branch checked out, such a run tests the change by other means, such as an image.
  if (issue?.pull_request) return {...unknown, dirty: tested === named || undefined, pullRequest: issue.number}
  if (cause) {
    const branch = branchIn(cause.head_repository, cause.head_branch)
    const pullRequest = cause.pull_requests?.[0]?.number
    if (tested !== cause.head_sha) return {...unknown, branch: branch === defaultBranch ? undefined : branch}
    const onDefaultBranch =
      branch !== undefined && branch === defaultBranch && BRANCH_EVENTS.includes(cause.event ?? '')
    return {commit: tested, branch, pullRequest: onDefaultBranch ? undefined : pullRequest, onDefaultBranch}
  }
  if (tested !== named) return {commit: tested, onDefaultBranch: false}
  const branchOf = (ref: string | undefined): string | undefined => /^refs\/heads\/(.+)/.exec(ref ?? '')?.[1]
  const branch = branchOf(queue?.base_ref) ?? queue?.base_ref ?? branchOf(env.GITHUB_REF)
  const mergeQueue = eventName === 'merge_group' || queue !== undefined || undefined
  return {commit: named, branch, onDefaultBranch: branch !== undefined && branch === defaultBranch, mergeQueue}
}

/** A deleted fork leaves null. */
function isFork(repo: Repository | null | undefined, env: Environment): boolean {
  return repo === null || (repo?.full_name ? repo.full_name !== env.GITHUB_REPOSITORY : repo?.fork === true)
}

/** The job of a step: its `label`, or else a name made from the workflow. */
export function jobFor(settings: Settings, env: Environment, matrix: string): Job {
  if (settings.label !== undefined) return {label: settings.label}
  const {run, root, cwd, reports} = settings
  const step = JSON.stringify([run, relative(root, cwd), reports, env.RUNNER_OS, env.RUNNER_ARCH])
  return {...defaultJob(env, matrix), variant: hexDigest(step, 4)}
}

/** For a step without `label`. Many workflows call their job `test`, so the workflow's file goes with it. */
export function defaultJob(env: Environment, matrix: string): Job {
  const file = /\/\.github\/workflows\/([^/]+?\.ya?ml)@/.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1]
  return {label: defaultLabel(env, matrix), workflow: file ?? env.GITHUB_WORKFLOW}
}

/** `test (1.31, ubuntu)`, as GitHub names a matrix job, and then what tells this step from the job's others. */
function defaultLabel(env: Environment, matrix: string): string {
  const values = leaves(tryParseJson(matrix) ?? null)
  const job = `${env.GITHUB_JOB ?? 'test'}${values.length > 0 ? ` (${values.join(', ')})` : ''}`
  // The step's id; without one, `__owner_repo`, then `__owner_repo_2`.
  const action = env.GITHUB_ACTION ?? ''
  const step = action.startsWith('__') ? /_(\d+)$/.exec(action)?.[1] : action
  return step ? `${job} / ${step}` : job
}

function leaves(value: unknown): string[] {
  if (value === null || value === '') return []
  return typeof value === 'object' ? Object.values(value).flatMap(leaves) : [String(value)]
}

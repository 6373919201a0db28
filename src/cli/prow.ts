// A job of Prow, the Kubernetes project's CI system.
import {tryParseJson} from '../system/errors.ts'
import type {Environment} from '../system/process.ts'
import {type Build, wholeNumber} from './build.ts'

/** The parts of JOB_SPEC that no other variable has. */
interface JobSpec {
  readonly refs?: Refs
  readonly extra_refs?: readonly Refs[]
  readonly decoration_config?: {readonly gcs_configuration?: Storage}
}

/** A repository that Prow clones, and the pull requests that it merges there. */
interface Refs {
  readonly base_ref?: string
  readonly base_sha?: string
  readonly pulls?: readonly {readonly number?: number; readonly sha?: string}[]
  readonly workdir?: boolean
  readonly auxiliary?: boolean
}

interface Storage {
  readonly bucket?: string
  readonly path_prefix?: string
  readonly path_strategy?: string
  readonly default_org?: string
  readonly default_repo?: string
  readonly job_url_prefix?: string
}

export function prowBuild(env: Environment): Build {
  const spec: JobSpec = tryParseJson(env.JOB_SPEC ?? '') ?? {}
  const job = {
    id: env.PROW_JOB_ID,
    url: pageOf(env, spec.decoration_config?.gcs_configuration ?? {}),
    label: env.JOB_NAME,
    artifacts: env.ARTIFACTS
  }
  const clones = [spec.refs, spec.extra_refs].flat().flatMap(refs => refs ?? [])
  const start = clones.find(refs => refs.workdir) ?? clones[0]
  switch (env.JOB_TYPE) {
    case 'postsubmit':
      return {...job, commit: env.PULL_BASE_SHA, branch: env.PULL_BASE_REF}
    case 'periodic':
      return {...job, ...codeOf(start?.auxiliary ? clones.find(refs => !refs.auxiliary) : start)}
    case 'batch': {
      // In another repository's clone, HEAD is not the batch.
      const commit = start === spec.refs ? undefined : codeOf(spec.refs).commit
      return {...job, commit, branch: env.PULL_BASE_REF, mergeQueue: true}
    }
    default:
      return {...job, commit: env.PULL_PULL_SHA, branch: env.PULL_HEAD_REF, pullRequest: wholeNumber(env.PULL_NUMBER)}
  }
}

function codeOf(refs: Refs | undefined): Pick<Build, 'commit' | 'branch' | 'pullRequest'> {
  const pull = refs?.pulls?.[0]
  if (pull) return {commit: pull.sha, pullRequest: wholeNumber(`${pull.number}`)}
  return {commit: refs?.base_sha, branch: refs?.base_ref}
}

/** The job's page, by Prow's own rule. Without the address of its viewer, the folder in Google's storage browser. */
function pageOf(env: Environment, storage: Storage): string | undefined {
  if (typeof storage.bucket !== 'string') return undefined
  const [bucket, provider = 'gs'] = storage.bucket.split('://').reverse()
  const folder =
    env.JOB_TYPE === 'presubmit'
      ? ['pr-logs/pull', repositoryFolder(env, storage), env.PULL_NUMBER]
      : [env.JOB_TYPE === 'batch' ? 'pr-logs/pull/batch' : 'logs']
  const path = [bucket, storage.path_prefix, ...folder, env.JOB_NAME, env.BUILD_ID].filter(Boolean).join('/')
  if (storage.job_url_prefix) return `${`${storage.job_url_prefix}`.replace(/\/?$/, '/')}${provider}/${path}`
  return provider === 'gs' ? `https://console.cloud.google.com/storage/browser/${path}` : undefined
}

function repositoryFolder({REPO_OWNER: owner, REPO_NAME: name}: Environment, storage: Storage): string | undefined {
  const usualOwner = storage.path_strategy !== 'explicit' && owner === storage.default_org
  if (usualOwner && name === storage.default_repo) return undefined
  if (usualOwner && storage.path_strategy === 'legacy') return name
  // Under Gerrit the owner is the server's address.
  return `${owner?.replace(/^https?:\/\/|\/$/g, '')}_${name?.replaceAll('/', '_')}`
}

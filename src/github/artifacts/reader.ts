// The artifact client unpacks whatever it is sent, of any size, so listing and downloading are done here.
import {createWriteStream} from 'node:fs'
import {mkdtemp, rm} from 'node:fs/promises'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {buffer} from 'node:stream/consumers'
import {pipeline} from 'node:stream/promises'
import type {Environment} from '../../system/process.ts'
import {readFromZip, unpackZip} from '../../system/zip.ts'
import type {RepositoryAccess} from '../workflow.ts'
import {type Consumer, type Download, fetchBody, fetchJson, Refusal} from './http.ts'

export interface StoredArtifact {
  readonly id: number
  readonly name: string
  /** Of the zip, as its uploader gave it. */
  readonly size: number
  readonly expired: boolean
  /** ISO 8601. */
  readonly createdAt?: string
  readonly runId?: number
  readonly backend?: BackendIds
}

/** Every method ends within a bounded time, and rejects with a plain message. */
export interface ArtifactReader {
  /** Without `runId`, those of this run, which takes no permission. */
  list(runId?: number): Promise<StoredArtifact[]>
  /** One file of the artifact, in memory. Neither it nor its zip may be much larger than `maxBytes`. */
  read(artifact: StoredArtifact, path: string, maxBytes: number): Promise<Buffer>
  /** Unpacks plain files, only inside `dir`, and up to `maxBytes` in all. Gives their paths, relative to it. */
  download(artifact: StoredArtifact, dir: string, options: DownloadOptions): Promise<string[]>
}

type DownloadOptions = Pick<Download, 'maxBytes' | 'onProgress' | 'signal'>

/** How the runner's own service knows an artifact of this run. */
type BackendIds = Readonly<Record<'workflow_run_backend_id' | 'workflow_job_run_backend_id', string>>

interface RuntimeArtifact extends Partial<BackendIds> {
  readonly database_id: string
  readonly name: string
  readonly size?: string
}

interface RestArtifact {
  readonly id: number
  readonly name: string
  readonly size_in_bytes: number
  readonly expired: boolean
  readonly created_at: string | null
}

const PAGE = 100
const MAX_PAGES = 50
const ZIP_OVERHEAD = 64 * 1024

function backendOf(runtimeToken: string): BackendIds {
  const claims = Buffer.from(runtimeToken.split('.')[1] ?? '', 'base64url').toString()
  const [, run, job] = /Actions\.Results:([^:\s"]+):([^:\s"]+)/.exec(claims) ?? []
  if (!run || !job) throw new Error('this runner offers no artifact service')
  return {workflow_run_backend_id: run, workflow_job_run_backend_id: job}
}

/** Protobuf's JSON may spell a field `signed_url` or `signedUrl`. */
function inSnakeCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inSnakeCase)
  if (typeof value !== 'object' || value === null) return value
  const spell = (key: string): string => key.replace(/[A-Z]/g, letter => `_${letter.toLowerCase()}`)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [spell(key), inSnakeCase(item)]))
}

export function createArtifactReader({apiUrl, owner, repo, token}: RepositoryAccess, env: Environment): ArtifactReader {
  const rest = `${apiUrl}/repos/${owner}/${repo}/actions`

  async function callRuntime<T>(method: string, json: unknown): Promise<T> {
    const path = `/twirp/github.actions.results.api.v1.ArtifactService/${method}`
    const url = new URL(path, env.ACTIONS_RESULTS_URL).href
    return inSnakeCase(await fetchJson({url, token: env.ACTIONS_RUNTIME_TOKEN, json})) as T
  }

  async function listOwn(): Promise<StoredArtifact[]> {
    const backend = backendOf(env.ACTIONS_RUNTIME_TOKEN ?? '')
    const {artifacts = []} = await callRuntime<{artifacts?: RuntimeArtifact[]}>('ListArtifacts', backend)
    return artifacts.map(({database_id, name, size, ...ids}) => ({
      id: Number(database_id),
      name,
      size: Number(size ?? 0),
      expired: false,
      backend: {
        workflow_run_backend_id: ids.workflow_run_backend_id || backend.workflow_run_backend_id,
        workflow_job_run_backend_id: ids.workflow_job_run_backend_id || backend.workflow_job_run_backend_id
      }
    }))
  }

  async function listRun(runId: number): Promise<StoredArtifact[]> {
    const found: StoredArtifact[] = []
    for (let page = 1; page <= MAX_PAGES; page++) {
      const url = `${rest}/runs/${runId}/artifacts?per_page=${PAGE}&page=${page}`
      const {artifacts} = await fetchJson<{artifacts: RestArtifact[]}>({url, token}).catch(explain)
      for (const {id, name, size_in_bytes: size, expired, created_at} of artifacts) {
        found.push({id, name, size, expired, createdAt: created_at ?? undefined, runId})
      }
      if (artifacts.length < PAGE) break
    }
    return found
  }

  async function fetchZip<T>(
    artifact: StoredArtifact,
    options: Omit<Download, 'url'>,
    consume: Consumer<T>
  ): Promise<T> {
    const {id, name, backend} = artifact
    const signed = backend && (await callRuntime<{signed_url: string}>('GetSignedArtifactURL', {...backend, name}))
    const place = signed ? {url: signed.signed_url} : {url: `${rest}/artifacts/${id}/zip`, token}
    return fetchBody({...options, ...place, maxBytes: options.maxBytes + ZIP_OVERHEAD}, consume).catch(explain)
  }

  return {
    list: runId => (runId === undefined ? listOwn() : listRun(runId)),
    read: async (artifact, path, maxBytes) =>
      readFromZip(await fetchZip(artifact, {maxBytes, timeoutMs: 60_000}, buffer), path, maxBytes),
    async download(artifact, dir, options) {
      const scratch = await mkdtemp(join(tmpdir(), 'flakegate-download-'))
      const zip = join(scratch, 'artifact.zip')
      try {
        await fetchZip(artifact, {...options, timeoutMs: 60 * 60_000}, body => pipeline(body, createWriteStream(zip)))
        return await unpackZip(zip, dir, options)
      } finally {
        await rm(scratch, {recursive: true, force: true})
      }
    }
  }
}

function explain(error: unknown): never {
  if (!(error instanceof Refusal)) throw error
  if (error.status === 410) throw new Error('the artifact has expired')
  if (![401, 403, 404].includes(error.status ?? 0)) throw error
  throw new Refusal(`${error.message}; the run must exist, and the token needs \`actions: read\``, error.status)
}

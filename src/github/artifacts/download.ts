// The artifact client unpacks whatever it is sent, of any size, so listing and downloading are done here.
import {createWriteStream} from 'node:fs'
import {mkdtemp, rm} from 'node:fs/promises'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {pipeline} from 'node:stream/promises'
import type {Environment} from '../../system/process.ts'
import {readFromZip, unpackZip} from '../../system/zip.ts'
import {fetchBody, fetchBytes, fetchJson, Refusal} from './http.ts'
import type {DownloadOptions, RepositoryAccess, StoredArtifact} from './model.ts'

type BackendIds = NonNullable<StoredArtifact['backend']>

interface RuntimeArtifact extends Partial<BackendIds> {
  readonly database_id: string
  readonly name: string
  readonly size?: string
  readonly created_at?: string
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

export function openReader({apiUrl, owner, repo, token}: RepositoryAccess, env: Environment) {
  const rest = `${apiUrl}/repos/${owner}/${repo}/actions`

  async function callRuntime<T>(method: string, json: unknown): Promise<T> {
    const path = `/twirp/github.actions.results.api.v1.ArtifactService/${method}`
    const url = new URL(path, env.ACTIONS_RESULTS_URL).href
    return inSnakeCase(await fetchJson({url, token: env.ACTIONS_RUNTIME_TOKEN, json})) as T
  }

  async function listOwn(): Promise<StoredArtifact[]> {
    const backend = backendOf(env.ACTIONS_RUNTIME_TOKEN ?? '')
    const {artifacts = []} = await callRuntime<{artifacts?: RuntimeArtifact[]}>('ListArtifacts', backend)
    return artifacts.map(({database_id, name, size, created_at, ...ids}) => ({
      id: Number(database_id),
      name,
      size: Number(size ?? 0),
      expired: false,
      createdAt: created_at,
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

  async function locate({id, name, backend, expired}: StoredArtifact): Promise<{url: string; token?: string}> {
    if (expired) explain(new Refusal('', 410))
    if (!backend) return {url: `${rest}/artifacts/${id}/zip`, token}
    return {url: (await callRuntime<{signed_url: string}>('GetSignedArtifactURL', {...backend, name})).signed_url}
  }

  return {
    list: (runId?: number): Promise<StoredArtifact[]> => (runId === undefined ? listOwn() : listRun(runId)),

    async read(artifact: StoredArtifact, path: string, maxBytes: number): Promise<Buffer> {
      const request = {...(await locate(artifact)), timeoutMs: 60_000}
      return readFromZip(await fetchBytes(request, maxBytes + ZIP_OVERHEAD).catch(explain), path, maxBytes)
    },

    async download(artifact: StoredArtifact, dir: string, options: DownloadOptions): Promise<string[]> {
      const request = {
        ...(await locate(artifact)),
        timeoutMs: 60 * 60_000,
        signal: options.signal,
        onProgress: options.onProgress
      }
      const scratch = await mkdtemp(join(tmpdir(), 'flakegate-download-'))
      const zip = join(scratch, 'artifact.zip')
      try {
        const save = (body: AsyncIterable<Buffer>) => pipeline(body, createWriteStream(zip))
        await fetchBody(request, options.maxBytes + ZIP_OVERHEAD, save).catch(explain)
        return await unpackZip(zip, dir, options)
      } finally {
        await rm(scratch, {recursive: true, force: true})
      }
    }
  }
}

function explain(error: unknown): never {
  if (!(error instanceof Refusal)) throw error
  if (error.status === 410) throw new Refusal('the artifact has expired', 410)
  if (![401, 403, 404].includes(error.status ?? 0)) throw error
  throw new Refusal(`${error.message}; the run must exist, and the token needs \`actions: read\``, error.status)
}

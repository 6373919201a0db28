import {randomBytes} from 'node:crypto'
import {rename} from 'node:fs/promises'
import {basename, dirname, join} from 'node:path'
import type {Artifact, RunIdentity} from '../../results/result.ts'
import {hexDigest} from '../../system/digest.ts'
import {messageOf} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import type {Environment} from '../../system/process.ts'
import {runUrl, type Workflow} from '../workflow.ts'
import {type ArtifactReader, createArtifactReader} from './reader.ts'

export const EVIDENCE_PREFIX = 'flakegate-evidence'
const PAGE_PREFIX = 'flakegate-page'

export interface Artifacts extends ArtifactReader {
  /** `files` are relative to `dir`. */
  upload(name: string, dir: string, files: readonly string[]): Promise<Artifact>
  /** Uploads one file unzipped, so that a browser can open it. The artifact has the file's name. */
  uploadFile(path: string): Promise<Artifact>
}

export function createArtifacts(
  workflow: Workflow,
  {retentionDays, env = process.env}: {readonly retentionDays?: number; readonly env?: Environment} = {}
): Artifacts {
  async function upload(name: string, dir: string, files: readonly string[], skipArchive = false): Promise<Artifact> {
    if (!env.ACTIONS_RUNTIME_TOKEN || !env.ACTIONS_RESULTS_URL) {
      throw new Error('this runner offers no artifact service')
    }
    const {uploadInWorker} = await import('./upload.ts')
    const id = await uploadInWorker({name, dir, files, retentionDays, skipArchive}, env)
    return {name, id, url: `${runUrl(workflow, workflow.runId)}/artifacts/${id}`}
  }
  return {
    ...createArtifactReader(workflow, env),
    upload,
    uploadFile: path => upload(basename(path), dirname(path), [basename(path)], true)
  }
}

/** A job's label as its artifacts' names have it. */
export function slugOfLabel(label: string): string {
  return (label.match(/[\w.]+/g)?.join('-') ?? 'job').slice(0, 80)
}

/** A name that GitHub accepts, and that no other job, step or re-run has. */
export function artifactName(prefix: string, run: RunIdentity): string {
  const digest = hexDigest(`${run.key}\n${run.label}`, 8)
  return `${prefix}-${slugOfLabel(run.label)}-attempt${run.attempt ?? 1}-${digest}`
}

interface EvidenceUpload {
  readonly dir: string
  readonly files: readonly string[]
  /** The path of the failure page that stands alone. It is renamed to its artifact's name. */
  readonly page?: string
  readonly run: RunIdentity
}

/** Never rejects: a failed upload is one warning. */
export async function uploadEvidence(
  artifacts: Artifacts,
  {dir, files, page, run}: EvidenceUpload,
  log: Log
): Promise<Artifact | undefined> {
  if (files.length === 0) return undefined
  try {
    const artifact = await underFreeName(artifactName(EVIDENCE_PREFIX, run), name => artifacts.upload(name, dir, files))
    log.info(`Uploaded the evidence as ${artifact.name}: ${artifact.url}`)
    return page === undefined ? artifact : {...artifact, page: await uploadPage(artifacts, page, run, log)}
  } catch (error) {
    log.warn(
      `The evidence was not uploaded: ${reasonOf(error)}. It is all in ${dir}, the ` +
        '`evidence-dir` output. If this lasts, set `upload: never` and keep that folder in a step of your own.'
    )
    return undefined
  }
}

async function uploadPage(artifacts: Artifacts, page: string, run: RunIdentity, log: Log): Promise<Artifact['page']> {
  let path = page
  try {
    const {id, url} = await underFreeName(artifactName(PAGE_PREFIX, run), async name => {
      const named = join(dirname(page), `${name}.html`)
      await rename(path, named)
      path = named
      return artifacts.uploadFile(path)
    })
    log.info(`Uploaded the failure page: ${url}`)
    return {id, url}
  } catch (error) {
    log.warn(
      `The failure page was not uploaded by itself: ${reasonOf(error)}. Open index.html in the evidence instead.`
    )
    return undefined
  }
}

/** An upload that was cut off keeps its name. */
function underFreeName(name: string, upload: (name: string) => Promise<Artifact>): Promise<Artifact> {
  return upload(name).catch(error => {
    if (!messageOf(error).includes('(409)')) throw error
    return upload(`${name}-${randomBytes(2).toString('hex')}`)
  })
}

const reasonOf = (error: unknown): string => messageOf(error).replace(/\.$/, '')

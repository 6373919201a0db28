import type {Workflow} from '../workflow.ts'

export type RepositoryAccess = Pick<Workflow, 'apiUrl' | 'owner' | 'repo' | 'token'>

export interface StoredArtifact {
  readonly id: number
  readonly name: string
  /** Of the zip, as its uploader gave it. */
  readonly size: number
  readonly expired: boolean
  /** ISO 8601. */
  readonly createdAt?: string
  readonly runId?: number
  /** How the runner's own service knows an artifact of this run. */
  readonly backend?: {readonly workflow_run_backend_id: string; readonly workflow_job_run_backend_id: string}
}

export interface DownloadOptions {
  /** For the zip, and for all that it unpacks to. */
  readonly maxBytes: number
  readonly onProgress?: (bytes: number) => void
  readonly signal?: AbortSignal
}

// The artifact client cannot be aborted, retries for minutes and prints workflow commands of its own.
// So it runs in a thread that can be ended: this very module, which is a file of its own in the bundle.
import {join} from 'node:path'
import {isMainThread, parentPort, Worker, workerData} from 'node:worker_threads'
import {messageOf} from '../../system/errors.ts'
import type {Environment} from '../../system/process.ts'
import {firstLine, formatSeconds} from '../../system/text.ts'

interface Upload {
  readonly name: string
  readonly dir: string
  readonly files: readonly string[]
  readonly retentionDays?: number
  /** Uploads the one file as it is, under its own name. */
  readonly skipArchive?: boolean
}

/** Until the service first answers. Two of the client's retries fit in. */
const ANSWER_MS = 45_000
/** Between two signs of progress, which come with every 8 MB of zip. */
const PROGRESS_MS = 120_000
const TOTAL_MS = 20 * 60_000

export async function uploadInWorker(upload: Upload, env: Environment): Promise<number> {
  const chosen = Number(env.ACTIONS_ARTIFACT_UPLOAD_TIMEOUT_MS) || undefined
  const worker = new Worker(new URL(import.meta.url), {workerData: {upload}, env, stdout: true, stderr: true})
  let idle: NodeJS.Timeout | undefined
  let total: NodeJS.Timeout | undefined
  let lastError = ''
  try {
    return await new Promise<number>((resolve, reject) => {
      const giveUp = (ms: number, what: string): NodeJS.Timeout =>
        setTimeout(() => reject(new Error(`${what} ${formatSeconds(ms / 1000)}${lastError}`)), ms)
      const expectProgress = (ms: number): void => {
        clearTimeout(idle)
        idle = giveUp(chosen ?? ms, 'the artifact service made no progress for')
      }
      total = giveUp(TOTAL_MS, 'the upload had not ended after')
      worker.stderr.resume()
      worker.stdout.setEncoding('utf8').on('data', (text: string) => {
        const retried = /failed with error: (.{0,500})\. Retrying/.exec(text)
        if (retried) lastError = ` (${retried[1]})`
        if (/^(Uploading|Uploaded|Finalizing) /m.test(text)) expectProgress(PROGRESS_MS)
        else if (!idle) expectProgress(ANSWER_MS)
      })
      worker.on('message', resolve).on('error', error => reject(new Error(explain(error))))
      worker.on('exit', () => reject(new Error('the upload ended without an answer')))
    })
  } finally {
    worker.stdout.removeAllListeners('data')
    clearTimeout(idle)
    clearTimeout(total)
    await worker.terminate()
  }
}

function explain(error: Error): string {
  const unsupported = error.name === 'GHESNotSupportedError'
  return unsupported ? 'GitHub Enterprise Server lacks the current artifact service' : firstLine(messageOf(error))
}

/** A rejection ends the thread, and reaches its parent as an error. */
async function send({name, dir, files, retentionDays, skipArchive}: Upload): Promise<void> {
  const {default: client} = await import('@actions/artifact')
  const paths = files.map(file => join(dir, file))
  const {id} = await client.uploadArtifact(name, paths, dir, {retentionDays, skipArchive})
  if (id === undefined) throw new Error('the artifact service gave no id')
  parentPort?.postMessage(id)
}

if (!isMainThread && workerData?.upload) send(workerData.upload)

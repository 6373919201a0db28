import {existsSync} from 'node:fs'
import {mkdir, mkdtemp, readFile, rename, rm} from 'node:fs/promises'
import {join} from 'node:path'
import type {EvidenceManifest} from '../evidence/readme.ts'
import type {StoredArtifact} from '../github/artifacts/reader.ts'
import {portableName} from '../system/paths.ts'
import type {Search} from './runs.ts'

const MAX_BYTES = 10 * 1024 ** 3
const PROGRESS_MS = 1000

export interface Unpacked {
  readonly name: string
  readonly id: number
  readonly runId?: number
  /** These paths are absolute. */
  readonly dir: string
  readonly page?: string
  readonly tests: EvidenceManifest['tests']
}

const megabytes = (bytes: number): string => `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`

/** The folder appears only once it is whole, so one that is there need not be fetched again. */
export async function unpack(
  artifact: StoredArtifact,
  parent: string,
  {artifacts, log, signal}: Search
): Promise<Unpacked> {
  const {name, id, runId, size} = artifact
  const dir = join(parent, portableName(name))
  if (existsSync(dir)) log.info(`${name} is already here.`)
  else if (artifact.expired) throw new Error('it has expired')
  else {
    log.info(`Downloading ${name} (${megabytes(size)})`)
    let told = Date.now()
    const onProgress = (bytes: number): void => {
      if (Date.now() - told < PROGRESS_MS) return
      told = Date.now()
      log.info(`  ${Math.min(100, Math.floor((100 * bytes) / size))}%, ${megabytes(bytes)}`)
    }
    await mkdir(parent, {recursive: true})
    const partial = await mkdtemp(`${dir}.part-`)
    try {
      await artifacts.download(artifact, partial, {maxBytes: MAX_BYTES, onProgress, signal})
      await rename(partial, dir)
    } finally {
      await rm(partial, {recursive: true, force: true})
    }
  }
  const page = join(dir, 'index.html')
  return {name, id, runId, dir, page: existsSync(page) ? page : undefined, tests: await testsIn(dir)}
}

/** A fork may have written the manifest, so only entries of the right form count. */
async function testsIn(dir: string): Promise<EvidenceManifest['tests']> {
  try {
    const {tests}: EvidenceManifest = JSON.parse(await readFile(join(dir, 'manifest.json'), 'utf8'))
    return tests
      .filter(({folder}) => /^tests\/[\p{L}\p{N}_-]+$/u.test(folder))
      .map(({id, name, verdict, folder}) => ({
        id: `${id}`,
        name: `${name}`,
        verdict: `${verdict}`,
        folder: join(dir, folder)
      }))
  } catch {
    return []
  }
}

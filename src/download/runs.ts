import {EVIDENCE_PREFIX} from '../github/artifacts/artifacts.ts'
import {fetchJson, Refusal} from '../github/artifacts/http.ts'
import type {ArtifactReader, StoredArtifact} from '../github/artifacts/reader.ts'
import type {RepositoryAccess} from '../github/workflow.ts'
import type {Log} from '../system/log.ts'
import type {Target} from './target.ts'

interface Head {
  readonly sha: string
  readonly ref: string
  readonly repo: {readonly id: number} | null
}

interface ListedRun {
  readonly id: number
  readonly head_sha: string
  readonly head_repository?: {readonly id: number} | null
}

export interface Search {
  readonly repository: RepositoryAccess
  readonly artifacts: ArtifactReader
  readonly log: Log
  readonly signal: AbortSignal
}

/** Of a pull request's earlier runs, so many are searched. */
const EARLIER_RUNS = 30

function unlessMissing(error: unknown): undefined {
  if (error instanceof Refusal && error.status === 404) return undefined
  throw error
}

/** The evidence of a run or a pull request, expired or not. */
export async function findEvidence(target: Exclude<Target, {kind: 'test'}>, search: Search): Promise<StoredArtifact[]> {
  if (target.kind === 'pull') return ofPullRequest(target.id, search)
  if (target.kind === 'run') {
    const {attempt, artifactId} = target
    const all = await ofRun(target.id, search)
    return all.filter(({id, name}) => (artifactId ?? id) === id && (!attempt || name.includes(`-attempt${attempt}-`)))
  }
  const found = await ofRun(target.id, search).catch(unlessMissing)
  const ofPull = found?.length ? found : await ofPullRequest(target.id, search).catch(unlessMissing)
  const {owner, repo} = search.repository
  if (!ofPull && !found)
    throw new Refusal(`${owner}/${repo} has no such run or pull request that the token can read`, 404)
  return ofPull ?? []
}

async function ofRun(id: number, {artifacts}: Search): Promise<StoredArtifact[]> {
  return (await artifacts.list(id)).filter(({name}) => name.startsWith(`${EVIDENCE_PREFIX}-`))
}

/** That of its newest commit that has any. */
async function ofPullRequest(number: number, search: Search): Promise<StoredArtifact[]> {
  const {apiUrl, owner, repo, token} = search.repository
  const get = <T>(path: string): Promise<T> =>
    fetchJson({url: `${apiUrl}/repos/${owner}/${repo}/${path}`, token, signal: search.signal})
  const runsWith = async (filter: string): Promise<ListedRun[]> =>
    (await get<{workflow_runs: ListedRun[]}>(`actions/runs?per_page=100&${filter}`)).workflow_runs
  const ofRuns = async (runs: readonly ListedRun[]): Promise<StoredArtifact[]> => {
    const found: StoredArtifact[] = []
    for (const {id} of runs) found.push(...(await ofRun(id, search)))
    return found
  }
  const {head} = await get<{head: Head}>(`pulls/${number}`)
  const latest = await ofRuns(await runsWith(`head_sha=${head.sha}`))
  if (latest.length > 0) return latest
  // Forks' branches share names such as `main`.
  const earlier = (await runsWith(`branch=${encodeURIComponent(head.ref)}`))
    .filter(run => run.head_sha !== head.sha && run.head_repository?.id === head.repo?.id)
    .slice(0, EARLIER_RUNS)
  for (const commit of new Set(earlier.map(run => run.head_sha))) {
    const found = await ofRuns(earlier.filter(run => run.head_sha === commit))
    if (found.length === 0) continue
    search.log.info(`Its latest commit left no evidence. This is from ${commit.slice(0, 12)}.`)
    return found
  }
  return []
}

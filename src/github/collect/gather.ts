import pLimit from 'p-limit'
import type {Recording} from '../../history/recording.ts'
import type {MissingJob} from '../../results/reasons.ts'
import {groupBy} from '../../system/collections.ts'
import {messageOf} from '../../system/errors.ts'
import type {ArtifactReader, StoredArtifact} from '../artifacts/reader.ts'
import {originOfName, RESULT_BYTES, RESULT_FILE, RESULT_PREFIX} from './hand-over.ts'
import {parseHandedOver} from './validate.ts'

const AT_ONCE = 16
const MOST_RESULTS = 2000
const TOTAL_BYTES = 400_000_000
/** Once this many cannot be read, the verdict is settled, and a service that is down need not be waited for. */
const MOST_UNREADABLE = 32

/** A run, up to this attempt. It is `own` if this job is part of it. */
interface Source {
  readonly runId: number
  readonly attempt: number
  readonly own: boolean
}

interface Gathered {
  readonly recordings: readonly Recording[]
  readonly problems: readonly MissingJob[]
  /** The names of the run's artifacts, by id. */
  readonly names: ReadonlyMap<number, string>
}

/** Reads the result artifacts of a run, of all its attempts. */
export async function gather(artifacts: ArtifactReader, source: Source): Promise<Gathered> {
  let listed: StoredArtifact[]
  try {
    listed = await list(artifacts, source)
  } catch (error) {
    return {recordings: [], problems: [{code: 'results-not-listed', error: messageOf(error)}], names: new Map()}
  }
  const lastAttempt = source.own ? Infinity : source.attempt
  const results = listed.filter(
    ({name}) => name.startsWith(`${RESULT_PREFIX}-`) && (originOfName(name)?.attempt ?? 0) <= lastAttempt
  )
  const copies = [...groupBy(results, artifact => artifact.id).values()]
  const recordings: Recording[] = []
  const read: string[] = []
  const unreadable: {artifact: string; error: string}[] = []
  let room = TOTAL_BYTES
  let skipped = Math.max(0, copies.length - MOST_RESULTS)

  await pLimit(AT_ONCE).map(copies.slice(0, MOST_RESULTS), async listings => {
    const name = listings[0]?.name ?? ''
    if (room <= 0 || unreadable.length >= MOST_UNREADABLE) {
      skipped++
      return
    }
    try {
      const bytes = await readAny(artifacts, listings)
      room -= bytes.length
      recordings.push(parseHandedOver(bytes))
      read.push(name)
    } catch (error) {
      unreadable.push({artifact: name, error: messageOf(error)})
    }
  })

  const problems = unreadable
    .filter(({artifact}) => !read.some(other => supersedes(other, artifact)))
    .sort((a, b) => a.artifact.localeCompare(b.artifact))
    .map((failure): MissingJob => ({code: 'result-unreadable', ...failure}))
  if (skipped > 0) problems.push({code: 'results-not-read', count: skipped})
  return {recordings, problems, names: new Map(listed.map(({id, name}) => [id, name]))}
}

/** After a re-run, the runner's service may hide earlier attempts. The API has them, given `actions: read`. */
async function list(artifacts: ArtifactReader, {runId, own, attempt}: Source): Promise<StoredArtifact[]> {
  if (!own) return artifacts.list(runId)
  const lists = await Promise.all([artifacts.list(), attempt > 1 ? artifacts.list(runId).catch(() => []) : []])
  return lists.flat()
}

/** Both services may list one artifact, and only one may give it. */
function readAny(artifacts: ArtifactReader, [first, second]: readonly StoredArtifact[]): Promise<Buffer> {
  const read = (listing: StoredArtifact): Promise<Buffer> => artifacts.read(listing, RESULT_FILE, RESULT_BYTES)
  return read(first as StoredArtifact).catch(error => (second ? read(second) : Promise.reject(error)))
}

function supersedes(newer: string, older: string): boolean {
  const [a, b] = [originOfName(newer), originOfName(older)]
  return a !== undefined && a.job === b?.job && a.attempt > b.attempt
}

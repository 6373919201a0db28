// Notes when the `logs` files grow or start anew. That dates lines with no time of their own, and tells a file that
// is appended to from one that each attempt overwrites.
import {statSync} from 'node:fs'
import {readBytes, withFile} from '../../system/files.ts'
import {findFiles} from '../../system/glob.ts'
import type {EvidencePlan, Staging} from '../staging.ts'

const INTERVAL_MS = 100
const MOST_WATCHED = 200
/** Searching for new files may take this share of the time. */
const SEARCH_SHARE = 0.02
const TAIL_BYTES = 256

interface Seen {
  readonly size: number
  readonly changedAt: number
  /** Its last bytes, which stay where they are while it is only appended to. */
  readonly tail: Buffer
}

export interface LogWatch {
  /** Notes what has become of a file since it was last looked at. */
  look(path: string): void
  lookAtAll(): void
  stop(): void
}

export async function watchLogs(staging: Staging, {logs, cwd}: EvidencePlan): Promise<LogWatch> {
  const seen = new Map<string, Seen>()
  let paths: readonly string[] = []
  let [searchAt, stopped] = [0, false]

  function look(path: string): void {
    try {
      const stats = statSync(path, {throwIfNoEntry: false})
      const before = seen.get(path)
      if (!stats?.isFile() || (stats.size === before?.size && stats.mtimeMs === before.changedAt)) return
      const {size, mtimeMs: changedAt} = stats
      const anew = withFile(path, fd => {
        const tailAt = (end: number): Buffer => readBytes(fd, Math.max(0, end - TAIL_BYTES), Math.min(end, TAIL_BYTES))
        seen.set(path, {size, changedAt, tail: tailAt(size)})
        return before !== undefined && (size <= before.size || !tailAt(before.size).equals(before.tail))
      })
      const putBack = before !== undefined && changedAt < before.changedAt
      staging.note({grew: path, size, at: Math.ceil(changedAt), ...(anew && {anew}), ...(putBack && {putBack})})
    } catch {
      // Keeping the file meets the same trouble, and lists it as an omission.
    }
  }

  async function poll(): Promise<void> {
    const startedAt = Date.now()
    if (startedAt >= searchAt) {
      searchAt = Number.POSITIVE_INFINITY
      const found = await findFiles(logs, cwd).catch(() => ({paths}))
      paths = found.paths.filter(path => !path.startsWith(staging.work)).slice(0, MOST_WATCHED)
      searchAt = startedAt + Math.min(30_000, (Date.now() - startedAt) / SEARCH_SHARE)
    }
    if (!stopped) paths.forEach(look)
  }

  await poll()
  searchAt = Math.min(searchAt, Date.now() + 5 * INTERVAL_MS)
  const timer = setInterval(poll, INTERVAL_MS).unref()
  return {
    look,
    lookAtAll: () => paths.forEach(look),
    stop() {
      stopped = true
      clearInterval(timer)
    }
  }
}

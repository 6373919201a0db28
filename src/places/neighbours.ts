// What else is running, as far as Linux tells. A file that another process is working on is not a round's to undo.
import {dirname} from 'node:path'
import {allPids, cwdOf, openedBy, openFilesOf, statusOf} from '../system/process-tree.ts'
import type {Wanted} from './catch/protocol.ts'

export interface HeldPaths {
  /** Files that some process has open only to write. */
  readonly logs: ReadonlySet<string>
  /** Files that one has open to read and write. */
  readonly databases: ReadonlySet<string>
  /** The folders of those, and the folders that processes run in. */
  readonly folders: ReadonlySet<string>
}

export function heldPaths(): HeldPaths {
  const [logs, databases, folders] = [new Set<string>(), new Set<string>(), new Set<string>()]
  for (const pid of allPids()) {
    const folder = cwdOf(pid)
    if (folder) folders.add(folder)
    for (const {path, reads} of openFilesOf(pid).filter(({writes}) => writes)) {
      // Go opens even a log to read and write.
      if (reads && !path.endsWith('.log')) databases.add(path)
      else logs.add(path)
    }
  }
  for (const path of databases) folders.add(dirname(path))
  return {logs, databases, folders}
}

/**
 * Whether the script runs anything beside a caught command, as `make -j`, `&` and task runners do. One that
 * only reads another's output, such as `tee`, does not count.
 */
export function scriptRunsMore(call: Pick<Wanted, 'pid' | 'ancestors'>): boolean {
  const own = [call, ...call.ancestors].map(({pid}) => pid)
  const script = own.slice(1, Math.max(0, own.indexOf(process.pid)))
  const running = allPids()
    .map(pid => ({pid, ...statusOf(pid)}))
    .filter(({state}) => state !== '' && state !== 'Z')
  const sessions = running.filter(({pid}) => pid === own[0] || script.includes(pid)).map(({session}) => session)
  // A task runner may give each task a session of its own.
  const members = running
    .filter(({session, parent}) => sessions.includes(session) || script.includes(parent))
    .map(({pid}) => pid)
  const pipes = new Set(members.flatMap(pid => [openedBy(pid, 1), openedBy(pid, 2)]))
  const readsPipe = (input: string | undefined): boolean => input?.startsWith('pipe:') === true && pipes.has(input)
  return members.some(pid => !own.includes(pid) && !readsPipe(openedBy(pid, 0)))
}

// What else is running, as far as Linux tells. A file that another process is working on is not a round's to undo.
import {constants, lstatSync, readdirSync, readFileSync, readlinkSync} from 'node:fs'
import {dirname} from 'node:path'
import {tolerating} from '../system/errors.ts'
import type {Wanted} from './catch/protocol.ts'

const processes = (): string[] => (tolerating(() => readdirSync('/proc')) ?? []).filter(name => /^\d+$/.test(name))
const opened = (pid: string, descriptor: string): string | undefined =>
  tolerating(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`))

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
  for (const pid of processes()) {
    const folder = tolerating(() => readlinkSync(`/proc/${pid}/cwd`))
    if (folder) folders.add(folder)
    for (const descriptor of tolerating(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
      const path = opened(pid, descriptor)
      // The link's mode tells how the file was opened. Go opens even a log to read and write.
      const mode = tolerating(() => lstatSync(`/proc/${pid}/fd/${descriptor}`).mode) ?? 0
      if (!path || !(mode & constants.S_IWUSR)) continue
      if (mode & constants.S_IRUSR && !path.endsWith('.log')) databases.add(path)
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
  const own = [call, ...call.ancestors].map(({pid}) => `${pid}`)
  const script = own.slice(1, Math.max(0, own.indexOf(`${process.pid}`)))
  const running = processes().flatMap(pid => statusOf(pid) ?? [])
  const sessions = running.filter(({pid}) => pid === own[0] || script.includes(pid)).map(({session}) => session)
  // A task runner may give each task a session of its own.
  const members = running
    .filter(({session, parent}) => sessions.includes(session) || script.includes(parent))
    .map(({pid}) => pid)
  const pipes = new Set(members.flatMap(pid => [opened(pid, '1'), opened(pid, '2')]))
  const readsPipe = (input: string | undefined): boolean => input?.startsWith('pipe:') === true && pipes.has(input)
  return members.some(pid => !own.includes(pid) && !readsPipe(opened(pid, '0')))
}

/** Undefined for a process that has ended. */
function statusOf(pid: string): Readonly<Record<'pid' | 'parent' | 'session', string>> | undefined {
  const stat = tolerating(() => readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? ''
  const [state, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  return state === 'Z' || !parent || !session ? undefined : {pid, parent, session}
}

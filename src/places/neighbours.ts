// What else a script is running, as far as Linux tells.
import {allPids, openedBy, statusOf} from '../system/process-tree.ts'
import type {Wanted} from './catch/protocol.ts'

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

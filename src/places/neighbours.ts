// What else is running, as far as Linux tells. A file that another process is working on is not a round's to undo.
import {readdirSync, readFileSync, readlinkSync} from 'node:fs'
import {tolerating} from '../system/errors.ts'
import type {Wanted} from './catch/protocol.ts'

const processes = (): string[] => (tolerating(() => readdirSync('/proc')) ?? []).filter(name => /^\d+$/.test(name))
const opened = (pid: string, descriptor: string): string | undefined =>
  tolerating(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`))

/** The files that some process has open. */
export function openFiles(): Set<string | undefined> {
  const descriptorsOf = (pid: string): string[] => tolerating(() => readdirSync(`/proc/${pid}/fd`)) ?? []
  return new Set(processes().flatMap(pid => descriptorsOf(pid).map(descriptor => opened(pid, descriptor))))
}

/**
 * Whether the script runs anything beside a caught command, as `make -j` and `&` do. One that
 * only reads another's output, such as `tee`, does not count.
 */
export function scriptRunsMore(call: Pick<Wanted, 'pid' | 'ancestors'>): boolean {
  const own = [call, ...call.ancestors].map(({pid}) => `${pid}`)
  const session = sessionOf(`${call.pid}`)
  const members = session === undefined ? [] : processes().filter(pid => sessionOf(pid) === session)
  const pipes = new Set(members.flatMap(pid => [opened(pid, '1'), opened(pid, '2')]))
  const readsPipe = (input: string | undefined): boolean => input?.startsWith('pipe:') === true && pipes.has(input)
  return members.some(pid => !own.includes(pid) && !readsPipe(opened(pid, '0')))
}

/** Undefined for a process that has ended. */
function sessionOf(pid: string): string | undefined {
  const stat = tolerating(() => readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? ''
  const [state, , , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  return state === 'Z' ? undefined : session
}

// Which processes are running, and who started them. Linux tells through /proc, macOS through ps, and Windows not at all.
import {execFileSync} from 'node:child_process'
import {constants, existsSync, lstatSync, readdirSync, readlinkSync} from 'node:fs'
import {groupBy} from './collections.ts'
import {codeOf, tolerating} from './errors.ts'
import {tryReadText} from './files.ts'

export interface LiveProcess {
  readonly pid: number
  readonly parent: number
  readonly argv: readonly string[]
}

export interface Ancestor {
  readonly pid: number
  readonly program: string
}

const ps = (field: string, pid: number): string =>
  tolerating(() => execFileSync('/bin/ps', ['-ww', '-o', `${field}=`, '-p', String(pid)], {encoding: 'utf8'}).trim()) ??
  ''
const proc = (file: string, pid: number): string => tryReadText(`/proc/${pid}/${file}`) ?? ''
export const HAS_PROC = existsSync('/proc/self/status')

/** Its path, as far as the system tells. */
export function programOf(pid: number): string {
  return HAS_PROC ? (tolerating(() => readlinkSync(`/proc/${pid}/exe`)) ?? '') : ps('comm', pid)
}

/** The processes above this one, its parent first. */
export function ownAncestors(): Ancestor[] {
  const parentOf = (pid: number): number => (HAS_PROC ? statusOf(pid).parent : Number(ps('ppid', pid)))
  const found: Ancestor[] = []
  for (let pid = process.ppid; pid > 1; pid = parentOf(pid)) found.push({pid, program: programOf(pid)})
  return found
}

/** Process ids mean the same only to processes that agree on this. */
export function pidSpace(): string | undefined {
  return tolerating(() => readlinkSync('/proc/self/ns/pid'))
}

/** The id that was given out last. Only Linux tells. */
export function newestPid(): string | undefined {
  return tryReadText('/proc/sys/kernel/ns_last_pid')
}

/** ps does not show where a word with a space in it ends. */
export function argvOf(pid: number): string[] {
  return HAS_PROC ? proc('cmdline', pid).split('\0').slice(0, -1) : ps('args', pid).split(' ')
}

/** Only Linux tells. */
export function cwdOf(pid: number): string | undefined {
  return tolerating(() => readlinkSync(`/proc/${pid}/cwd`))
}

/** As `NAME=value`. Only Linux tells. */
export function environmentOf(pid: number): string[] {
  return proc('environ', pid).split('\0')
}

/** What it has open under a descriptor: a path, `pipe:[N]` or `socket:[N]`. Only Linux tells. */
export function openedBy(pid: number, descriptor: number): string | undefined {
  return tolerating(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`))
}

/** All that it has open. Only Linux tells. */
export function openFilesOf(pid: number): {descriptor: number; path: string; reads: boolean; writes: boolean}[] {
  return numbersIn(`/proc/${pid}/fd`).flatMap(descriptor => {
    const path = openedBy(pid, descriptor)
    // The link's mode tells how the file was opened.
    const mode = tolerating(() => lstatSync(`/proc/${pid}/fd/${descriptor}`).mode) ?? 0
    return path ? {descriptor, path, reads: (mode & constants.S_IRUSR) > 0, writes: (mode & constants.S_IWUSR) > 0} : []
  })
}

/** Only Linux tells. The numbers are NaN once the process is gone. */
export function statusOf(pid: number): Record<'parent' | 'group' | 'session' | 'startedAt', number> & {state: string} {
  const stat = proc('stat', pid)
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  const [state = '', parent, group, session] = fields
  return {state, parent: Number(parent), group: Number(group), session: Number(session), startedAt: Number(fields[19])}
}

/** In rising order. Only Linux tells. */
export function allPids(): number[] {
  return numbersIn('/proc').sort((a, b) => a - b)
}

function numbersIn(folder: string): number[] {
  return (tolerating(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger)
}

export interface Listed {
  readonly pid: number
  /** Set where the list has it at no further cost. */
  readonly argv?: readonly string[]
  read(): {readonly parent: number; readonly group: number; readonly startedAt?: number}
}

/** In the order of their ids. Each costs little until it is read. */
export function scanProcesses(): Listed[] {
  if (HAS_PROC) return allPids().map(pid => ({pid, read: () => statusOf(pid)}))
  const columns = ['pid=', 'ppid=', 'pgid=', 'args='].flatMap(field => ['-o', field])
  const table = tolerating(() => execFileSync('/bin/ps', ['-axww', ...columns], {encoding: 'utf8', maxBuffer: 2 ** 26}))
  const rows = (table ?? '').split('\n').map(row => row.trim().split(/ +/))
  return rows
    .map(([pid, parent, group, ...argv]) => ({
      pid: Number(pid),
      argv,
      read: () => ({parent: Number(parent), group: Number(group)})
    }))
    .sort((a, b) => a.pid - b.pid)
}

/** The oldest first. */
export function listProcesses(): LiveProcess[] {
  return scanProcesses()
    .map(({pid, read, argv = argvOf(pid)}) => ({pid, argv, ...read()}))
    .filter(({argv}) => argv.length > 0)
    .sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0))
}

/** That process, and all that descend from it. */
export function treeOf(all: readonly LiveProcess[], root: number | undefined): LiveProcess[] {
  const children = groupBy(all, ({parent}) => parent)
  const found = new Set(root === undefined ? [] : [root])
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child.pid)
  return all.filter(({pid}) => found.has(pid))
}

/** One that is gone already is passed over. */
export function signalEach(processes: readonly Pick<LiveProcess, 'pid'>[], signal: NodeJS.Signals): void {
  for (const {pid} of processes) tolerating(() => process.kill(pid, signal))
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    // Another user's process may not be signalled.
    return codeOf(error) === 'EPERM'
  }
}

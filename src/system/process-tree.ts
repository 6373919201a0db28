// Which processes are running, and who started them. Linux tells through /proc, macOS through ps, and Windows not at all.
import {existsSync, readdirSync} from 'node:fs'
import {groupBy} from './collections.ts'
import {tolerating} from './errors.ts'
import {tryReadText} from './files.ts'
import {ask} from './process.ts'

export interface LiveProcess {
  readonly pid: number
  readonly parent: number
  /** ps does not show where a word with a space in it ends. */
  readonly argv: readonly string[]
}

/** The oldest first. */
export async function listProcesses(): Promise<LiveProcess[]> {
  if (existsSync('/proc/self/stat')) return fromProc()
  const table = await ask(['/bin/ps', '-Aww', '-o', 'pid=,ppid=,args='], {cwd: '/', env: {}})
  return (table?.split('\n') ?? [])
    .map(row => row.trim().split(/ +/))
    .map(([pid, parent, ...argv]) => ({pid: Number(pid), parent: Number(parent), argv}))
    .sort((a, b) => a.pid - b.pid)
}

function fromProc(): LiveProcess[] {
  return readdirSync('/proc')
    .filter(name => /^\d+$/.test(name))
    .map(name => {
      const stat = tryReadText(`/proc/${name}/stat`) ?? ''
      // The fields after the program's name, which may itself hold spaces and brackets.
      const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
      const argv = (tryReadText(`/proc/${name}/cmdline`) ?? '').split('\0').slice(0, -1)
      return {pid: Number(name), parent: Number(fields[1]), startedAt: Number(fields[19]), argv}
    })
    .filter(({argv}) => argv.length > 0)
    .sort((a, b) => a.startedAt - b.startedAt || a.pid - b.pid)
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
  return tolerating(() => process.kill(pid, 0)) ?? false
}

// Who started a process, and what it runs. Linux tells through /proc, and macOS through ps.

import {execFileSync} from 'node:child_process'
import {existsSync, readdirSync, readlinkSync} from 'node:fs'
import {tolerating} from '../../system/errors.ts'
import {tryReadText} from '../../system/files.ts'
import type {Ancestor} from './protocol.ts'

const MOST_ANCESTORS = 64

const ps = (field: string, pid: number): string =>
  tolerating(() => execFileSync('/bin/ps', ['-ww', '-o', `${field}=`, '-p', String(pid)], {encoding: 'utf8'}).trim()) ??
  ''
const proc = (file: string, pid: number): string => tryReadText(`/proc/${pid}/${file}`) ?? ''
const hasProc = (): boolean => existsSync('/proc/self/status')

export function ancestors(): Ancestor[] {
  const found: Ancestor[] = []
  for (let pid = process.ppid; pid > 1 && found.length < MOST_ANCESTORS; ) {
    found.push({pid, program: hasProc() ? (tolerating(() => readlinkSync(`/proc/${pid}/exe`)) ?? '') : ps('comm', pid)})
    pid = Number(hasProc() ? /^PPid:\t(\d+)/m.exec(proc('status', pid))?.[1] : ps('ppid', pid))
  }
  return found
}

/** ps does not show where a word with a space in it ends. */
export function argvOf(pid: number): string[] {
  return hasProc() ? proc('cmdline', pid).split('\0').slice(0, -1) : ps('args', pid).split(' ')
}

/** Only Linux tells. */
export function folderOf(pid: number): string | undefined {
  return tolerating(() => readlinkSync(`/proc/${pid}/cwd`))
}

/** As `NAME=value`. Only Linux tells. */
export function environmentOf(pid: number): string[] {
  return proc('environ', pid).split('\0')
}

interface Listed {
  readonly pid: number
  /** Set where the list has it at no further cost. */
  readonly argv?: readonly string[]
  read(): {readonly parent: number; readonly group: number}
}

/** In the order of their ids. */
export function listProcesses(): Listed[] {
  if (hasProc()) {
    const read = (pid: number): ReturnType<Listed['read']> => {
      const stat = proc('stat', pid)
      const [, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
      return {parent: Number(parent), group: Number(group)}
    }
    const pids = readdirSync('/proc').map(Number).filter(Boolean)
    return pids.sort((a, b) => a - b).map(pid => ({pid, read: () => read(pid)}))
  }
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

export function pidSpace(): string {
  return tolerating(() => readlinkSync('/proc/self/ns/pid')) ?? ''
}

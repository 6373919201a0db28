// Who started a process. Linux tells through /proc, and macOS through ps.
import {execFileSync} from 'node:child_process'
import {existsSync, readFileSync, readlinkSync} from 'node:fs'
import type {Ancestor} from './protocol.ts'

const MOST = 64

function attempt(read: () => string): string {
  try {
    return read()
  } catch {
    return ''
  }
}

const ps = (field: string, pid: number): string =>
  attempt(() => execFileSync('/bin/ps', ['-ww', '-o', `${field}=`, '-p', String(pid)], {encoding: 'utf8'}).trim())
const proc = (file: string, pid: number): string => attempt(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'))
const hasProc = (): boolean => existsSync('/proc/self/status')

export function ancestors(): Ancestor[] {
  const found: Ancestor[] = []
  for (let pid = process.ppid; pid > 1 && found.length < MOST; ) {
    found.push({pid, program: hasProc() ? attempt(() => readlinkSync(`/proc/${pid}/exe`)) : ps('comm', pid)})
    pid = Number(hasProc() ? /^PPid:\t(\d+)/m.exec(proc('status', pid))?.[1] : ps('ppid', pid))
  }
  return found
}

/** ps does not show where a word with a space in it ends. */
export function argvOf(pid: number): string[] {
  return hasProc() ? proc('cmdline', pid).split('\0').slice(0, -1) : ps('args', pid).split(' ')
}

export function pidSpace(): string {
  return attempt(() => readlinkSync('/proc/self/ns/pid'))
}

// Who started a process. Linux tells through /proc, and macOS through ps.

import {execFileSync} from 'node:child_process'
import {existsSync, readlinkSync} from 'node:fs'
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

export function pidSpace(): string {
  return tolerating(() => readlinkSync('/proc/self/ns/pid')) ?? ''
}

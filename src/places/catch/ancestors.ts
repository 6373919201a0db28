// Who started this process.
import {readlinkSync} from 'node:fs'
import {tolerating} from '../../system/errors.ts'
import {parentOf, programOf} from '../../system/process-tree.ts'
import type {Ancestor} from './protocol.ts'

const MOST_ANCESTORS = 64

export function ancestors(): Ancestor[] {
  const found: Ancestor[] = []
  for (let pid = process.ppid; pid > 1 && found.length < MOST_ANCESTORS; pid = parentOf(pid)) {
    found.push({pid, program: programOf(pid)})
  }
  return found
}

export function pidSpace(): string {
  return tolerating(() => readlinkSync('/proc/self/ns/pid')) ?? ''
}

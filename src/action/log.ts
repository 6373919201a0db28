import {randomUUID} from 'node:crypto'
import {notice, setSecret, warning} from '@actions/core'
import type {Log} from '../system/log.ts'
import {type Screen, writeTo} from '../system/screen.ts'

// The runner obeys commands in any line, so all text goes out while commands are stopped.
const stopToken = randomUUID()
let stopped = false
let midLine = false

function show(text: string): Promise<void> | undefined {
  if (text === '') return undefined
  const opening = stopped ? '' : `::stop-commands::${stopToken}\n`
  stopped = true
  midLine = !text.endsWith('\n')
  return writeTo(process.stdout, opening + text)
}

/** Lets workflow commands work again. Call it before any `@actions/*` function that prints one. */
export function resumeCommands(): void {
  if (stopped) process.stdout.write(`${midLine ? '\n' : ''}::${stopToken}::\n`)
  stopped = false
  midLine = false
}

function command(issue: (text: string) => void): (text: string) => void {
  return text => {
    resumeCommands()
    issue(text)
  }
}

export const actionLog: Log = {
  info(message: string): void {
    show(`${midLine ? '\n' : ''}${message}\n`)
    resumeCommands()
  },
  notice: command(notice),
  warn: command(warning)
}

export const actionScreen: Screen = {show, mask: command(setSecret), end: resumeCommands}

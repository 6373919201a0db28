// The job's log. GitHub's runner obeys workflow commands in it, so all text is checked on its way there.
import {randomUUID} from 'node:crypto'
import {fstatSync} from 'node:fs'
import {notice, setSecret, warning} from '@actions/core'
import type {Log} from '../system/log.ts'
import {type Screen, writeTo} from '../system/screen.ts'
import {CommandGuard} from './command-guard.ts'
import {HeldErrors} from './held-errors.ts'

const PROBE_MS = 1000
const QUIET_MS = 5000

const guard = new CommandGuard(randomUUID())
const held = new HeldErrors()
let lastWrite = Date.now()

function write(text: string): Promise<void> | undefined {
  if (text === '') return undefined
  lastWrite = Date.now()
  return writeTo(process.stdout, text)
}

/** Lets workflow commands work again. Call it before any `@actions/*` function that prints one. */
export function resumeCommands(): void {
  write(guard.resume())
}

function command(issue: (text: string) => void): (text: string) => void {
  return text => {
    resumeCommands()
    issue(text)
  }
}

export const actionLog: Log = {
  info(message: string): void {
    write(guard.ours(message))
  },
  notice: command(notice),
  warn: command(warning)
}

export const actionScreen: Screen = {
  show: text => write(guard.theirs(text, line => held.take(line))),
  mask: command(setSecret),
  holdErrors() {
    held.begin()
    return failed => write(guard.theirs(held.end(failed)))
  },
  end(): void {
    write(guard.end())
  }
}

/** Shows the tests' own error annotations, apart from those about `tests`. Call it after Flakegate's own. */
export function showHeldErrors(tests: readonly string[], level: 'error' | 'warning'): void {
  write(guard.theirs(held.afterVerdict(tests, level)))
}

/** In a `container:` job a cancel sends no signal. It closes the log's pipe, which only a write can show. */
export function onLogClosed(listener: () => void): void {
  process.stdout.on('error', listener)
  // A socket refuses even an empty write. A pipe needs some text, and GitHub does not show this line.
  const isPipe = fstatSync(1).isFIFO()
  const probe = (): unknown =>
    isPipe
      ? Date.now() - lastWrite >= QUIET_MS && write(`${guard.resume()}::debug::Still running\n`)
      : process.stdout.write('')
  setInterval(probe, PROBE_MS).unref()
}

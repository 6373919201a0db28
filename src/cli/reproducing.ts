// What `stress`, `provoke` and `bisect` have in common.
import type {Command} from 'commander'
import type {History} from '../history/test-history.ts'
import type {InputName} from '../settings/inputs.ts'
import type {Settings} from '../settings/settings.ts'
import {type Form, wholeNumber} from '../settings/values.ts'
import type {Host} from '../step/host.ts'
import {UsageError} from '../system/errors.ts'
import {writeTo} from '../system/screen.ts'
import {addInputFlags, readSettings, testCommandOf} from './flags.ts'
import type {HostFlags} from './host.ts'
import type {Terminal} from './terminal.ts'

export interface ReproducingFlags extends HostFlags {
  readonly test: string
  readonly seed?: string
  readonly invocation?: number
  readonly store?: string
  readonly verbose?: boolean
}

const INPUTS: readonly InputName[] = [
  'run',
  'reports',
  'runner',
  'working-directory',
  'shell',
  'before-rerun',
  'hang-timeout',
  'redact'
]

export const EVIDENCE_INPUTS: readonly InputName[] = [
  'store',
  'kubeconfig',
  'contexts',
  'namespaces',
  'logs',
  'capture',
  'evidence-limit'
]

const seed: Form<string> = {
  allowed: 'a seed as the runner prints it, such as 1712',
  parse: text => (/^-?\w{1,100}$/.test(text) ? text : undefined)
}

export function reproducingCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .usage('--test NAME [options] -- COMMAND…')
    .argument('[command...]', "the test command; a word '$@' marks where a script takes the selector")
    .requiredOption('--test <name>', "the test's id, or its name in a report or on the console")
    .option('--seed <seed>', "the runner's random seed, in place of the command's own", flagOf('--seed', seed))
    .option(
      '--invocation <number>',
      "which of a script's runners to use, from 1 (default: the first that runs the test)",
      flagOf('--invocation', wholeNumber(1, 100_000))
    )
    .passThroughOptions()
}

export function addCommonFlags(command: Command, more: readonly InputName[] = []): Command {
  return addInputFlags(command, [...INPUTS, ...more])
    .option('--verbose', "show the tests' output, on standard error")
    .option('--json', 'print the result as JSON')
}

/** Reads a flag's value for commander. */
export function flagOf<T>(flag: string, form: Form<T>): (text: string) => T {
  return text => {
    const value = form.parse(text.trim())
    if (value === undefined) throw new UsageError(`${flag}: "${text}" is not allowed. Give ${form.allowed}.`)
    return value
  }
}

export async function historyFor(
  {store}: ReproducingFlags,
  settings: Settings,
  terminal: Terminal
): Promise<History | undefined> {
  if (settings.store.kind === 'none') return undefined
  // Having no history is usual here, and worth a word only if the user named one.
  const log = store ? terminal.log : {...terminal.log, info(): void {}}
  return (await import('./read-history.ts')).readHistory(store, settings.root, {...terminal, log})
}

/** Runs `job` on the command's settings. It gives undefined if it was interrupted before it found the test. */
export async function reproduceWith<T>(
  command: Command,
  terminal: Terminal,
  job: (settings: Settings, host: Host) => Promise<T | undefined>
): Promise<T | undefined> {
  const flags = command.opts<ReproducingFlags>()
  if (flags.test.trim() === '') throw new UsageError("--test is empty. Give the test's id or name.")
  const settings = await readSettings(command, terminal, {argv: testCommandOf(command, '--test TestCart ')})
  const [{withHost}, {redactAll}] = await Promise.all([import('./host.ts'), import('../secrets/redacted.ts')])
  const show = (text: string): Promise<void> | undefined => (flags.verbose ? writeTo(process.stderr, text) : undefined)
  const result = await withHost(settings, flags, terminal, async host => {
    const done = await job(settings, {...host, screen: {...host.screen, show}})
    return done && redactAll(done, host.secrets).value
  })
  if (result === undefined) {
    terminal.log.info('Interrupted before the test had run.')
    terminal.fail()
  }
  return result
}

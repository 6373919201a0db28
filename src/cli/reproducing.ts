// What `stress`, `provoke` and `bisect` have in common.
import {type Command, Option} from 'commander'
import type {History} from '../history/test-history.ts'
import {redactAll} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import {type Form, wholeNumber} from '../settings/values.ts'
import type {Host} from '../step/host.ts'
import {UsageError} from '../system/errors.ts'
import {writeTo} from '../system/screen.ts'
import {addInputFlags, EVIDENCE_FLAG, readSettings, takeTestCommand, testCommandOf} from './flags.ts'
import {withHost} from './host.ts'
import {historyIfAny, STORE_FLAG} from './read-history.ts'
import type {Terminal} from './terminal.ts'

/** What all three are told about the test. */
interface Subject {
  readonly name: string
  readonly seed?: string
  readonly invocation?: number
  readonly history?: History
}

interface Experiment<Result> {
  readonly options: readonly Option[]
  /** It reads history, and keeps evidence of the failures. */
  readonly keepsEvidence?: boolean
  /** Gives undefined if it was interrupted before it found the test. */
  run(subject: Subject, settings: Settings, host: Host): Promise<Result | undefined>
  render(result: Result): string
  hasFailed(result: Result): boolean
}

const SEED: Form<string> = {
  allowed: 'a seed as the runner prints it, such as 1712',
  parse: text => (/^-?\w{1,100}$/.test(text) ? text : undefined)
}

/** A flag whose value must have this form. */
export function checkedOption<T>(flag: string, form: Form<T>, help: string): Option {
  const option = new Option(flag, help)
  return option.argParser(text => {
    const value = form.parse(text.trim())
    if (value === undefined) throw new UsageError(`${option.long}: "${text}" is not allowed. Give ${form.allowed}.`)
    return value
  })
}

export function defineExperiment<Result>(command: Command, terminal: Terminal, experiment: Experiment<Result>): void {
  const options = [
    new Option('--test <name>', "the test's id, or its name in a report or on the console").makeOptionMandatory(),
    ...experiment.options,
    checkedOption('--seed <seed>', SEED, "the runner's random seed, in place of the command's own"),
    checkedOption(
      '--invocation <number>',
      wholeNumber(1, 100_000),
      "which of a script's runners to use, from 1 (default: the first that runs the test)"
    )
  ]
  for (const option of options) command.addOption(option)
  addInputFlags(command, ['run', 'reports', 'runner', 'working-directory', 'shell', 'before-rerun', 'hang-timeout'])
  if (experiment.keepsEvidence) {
    command.option(...STORE_FLAG).option(...EVIDENCE_FLAG)
    addInputFlags(command, ['kubeconfig', 'contexts', 'namespaces', 'logs', 'capture', 'evidence-limit'])
  }
  addInputFlags(takeTestCommand(command, '--test NAME '), ['redact'])
    .option('--verbose', "show the tests' output, on standard error")
    .option('--json', 'print the result as JSON')
    .action(() => runExperiment(command, terminal, experiment))
}

async function runExperiment<Result>(
  command: Command,
  terminal: Terminal,
  experiment: Experiment<Result>
): Promise<void> {
  const flags = command.opts<Subject & {test: string; store?: string; verbose?: boolean; json?: boolean}>()
  const {test: name, seed, invocation, store, verbose} = flags
  if (name.trim() === '') throw new UsageError("--test is empty. Give the test's id or name.")
  const settings = await readSettings(command, terminal, {argv: testCommandOf(command, '--test TestCart ')})
  const show = (text: string): Promise<void> | undefined => (verbose ? writeTo(process.stderr, text) : undefined)
  const result = await withHost(settings, flags, terminal, async host => {
    const {log, screen, secrets} = host
    const history = experiment.keepsEvidence ? await historyIfAny(store, settings, {...terminal, log}) : undefined
    const done = await experiment.run({name, seed, invocation, history}, settings, {...host, screen: {...screen, show}})
    return done && redactAll(done, secrets).value
  })
  if (!result) terminal.log.info('Interrupted before the test had run.')
  else terminal.print(flags.json ? JSON.stringify(result, undefined, 2) : experiment.render(result))
  if (!result || experiment.hasFailed(result)) terminal.fail()
}

import {basename, resolve} from 'node:path'
import type {LaunchResult} from '../gate/state.ts'
import {leavesThisPlace} from '../places/catch/wrappers.ts'
import {KeptBuilds} from '../places/kept-builds.ts'
import {RUNNERS} from '../runners/registry.ts'
import {readReport} from '../runners/reports.ts'
import type {Command, Driver, Runner, RunnerContext} from '../runners/runner.ts'
import type {Settings} from '../settings/settings.ts'
import {UsageError} from '../system/errors.ts'
import {captureProcess, findOnPath, succeeded} from '../system/process.ts'
import {isCustomShell, languageOf, scriptArgv} from '../system/shell.ts'
import {quoteWords} from '../system/text.ts'
import type {UserReport} from './files/launch-files.ts'
import type {Host} from './host.ts'

/** What a launch showed, before its exit code is looked at. */
export type Seen = Omit<LaunchResult, 'exitedZero'>

/** How an invocation's tests can be started, as far as is known before they run. */
export interface Commands {
  readonly context: RunnerContext & {readonly builds: KeptBuilds}
  readonly direct?: Direct
  readonly run?: Script
  readonly rerun?: Script
  /** Puts a launch of the runner's own command under `shell`. Missing where no shell is to start it. */
  inShell?(argv: readonly string[]): Promise<string[]>
  /** Whether anything else of the step is running now. */
  hasCompany?(): boolean
  /** Takes the tests that a caught runner has already judged out of what the first run showed. */
  review?(seen: Seen, reports: readonly UserReport[]): Seen
  /** Whether the invocations that were caught in the script have settled its verdict. */
  isDecided?(): boolean
}

/** One command of a known runner. */
export interface Direct extends Command {
  readonly runner: Runner
  readonly driver: Driver
}

/** `run` or `rerun`, as something that can be started. */
export interface Script {
  readonly text: string
  /** Whether it passes its arguments on, so that a selector can reach the runner. */
  readonly takesArguments: boolean
  argv(args: readonly string[]): Promise<string[]>
}

const PROBE_TIMEOUT_MS = 10 * 60_000
const WINDOWS = process.platform === 'win32'
/** `$FLAKEGATE_EXEC`, written so that the command also runs where that is not set. */
const CATCH_WORDS: Readonly<Record<string, string>> = {sh: `\${FLAKEGATE_EXEC-}`, ps1: 'env $env:FLAKEGATE_EXEC'}

// The shell parser is heavy, and judging reports alone never needs it.
const loadShape = (): Promise<typeof import('./script-shape.ts')> => import('./script-shape.ts')

export async function findCommands(settings: Settings, host: Host): Promise<Commands> {
  const inShell = shellAround(settings, host)
  const context = runnerContext(settings, host, isCustomShell(settings.shell) ? inShell : undefined)
  const {direct, source = settings.run} = await parseRun(settings, context)
  if (direct) host.secrets.learnCommand(direct)
  const run = direct || source === undefined ? undefined : await toScript(source, settings, host)
  const rerun = settings.rerun === undefined ? undefined : await toScript(settings.rerun, settings, host)
  return {context, direct, run, rerun, inShell}
}

/** On Windows, PowerShell, cmd and Git's bash would each rewrite a selector, so only a custom shell is put around it. */
function shellAround({run, shell}: Settings, {work}: Host): Commands['inShell'] {
  if (typeof run !== 'string' || languageOf(shell) !== 'sh' || (WINDOWS && !isCustomShell(shell))) return undefined
  // With exec, a signal reaches the runner alone, and its exit is its own.
  return argv => scriptArgv(shell, `exec ${quoteWords(argv)}`, work)
}

/** `run`, if its runners are to be caught. With `rerun` or "$@", the user has said how to rerun instead. */
export function scriptToCatchIn({run, rerun}: Commands): Script | undefined {
  return rerun || run?.takesArguments ? undefined : run
}

/** Throws unless the commands leave results to judge: the user's reports, or those that a runner can be asked for. */
export function requireResults({direct, run}: Commands, {reports, runner}: Settings): void {
  if (reports.length > 0 || direct || (run?.takesArguments && runner)) return
  throw new UsageError(
    'reports is missing, and `run` is not one command of a runner that Flakegate can ask for a report. Name the ' +
      'JUnit files that it writes in `reports`, or pass "$@" to the runner in the script and set `runner`.'
  )
}

/** The runner that takes the command, if any does. The one that the user named is asked first. */
export async function parseCommand(command: Command, context: RunnerContext): Promise<Direct | undefined> {
  const named = (runner: Runner): number => Number(runner.name === context.named)
  for (const runner of RUNNERS.toSorted((a, b) => named(b) - named(a))) {
    const driver = await runner.parse(command, {...context, readReport: readerOf(runner.name, context)})
    if (driver) return {...command, runner, driver}
  }
  return undefined
}

async function toScript(source: string | readonly string[], settings: Settings, host: Host): Promise<Script> {
  if (typeof source !== 'string') {
    return {
      text: source.map(word => (word === '$@' ? '"$@"' : quoteWords([word]))).join(' '),
      takesArguments: source.includes('$@'),
      argv: async args => source.flatMap(word => (word === '$@' ? args : word))
    }
  }
  return {
    text: source,
    takesArguments:
      languageOf(settings.shell) === 'ps1' ? /[$@]args\b/i.test(source) : (await loadShape()).takesArguments(source),
    argv: args => scriptArgv(settings.shell, source, host.work, args)
  }
}

export function runnerContext(settings: Settings, host: Host, inShell?: Commands['inShell']): Commands['context'] {
  const {cwd} = settings
  const builds = new KeptBuilds(host.work)
  const capture: RunnerContext['probe'] = ({argv, env}) =>
    captureProcess({argv, cwd, env: {...host.testEnv, ...env}, signal: host.signal, timeoutMs: PROBE_TIMEOUT_MS})
  return {
    cwd,
    root: settings.root,
    work: host.work,
    env: host.testEnv,
    named: settings.runner,
    hasReports: settings.reports.length > 0,
    log: host.log,
    probe: async ({argv, env}) => capture({argv: (await inShell?.(argv)) ?? argv, env}),
    builds,
    keepBuild: path => builds.keep(path),
    readReport: readerOf(settings.runner, settings),
    async expand(script: string): Promise<Command | undefined> {
      const {simpleCommand, expandedCommand, withoutWrappers} = await loadShape()
      const simple = simpleCommand(script)
      if (!simple?.expander) return simple && withoutWrappers(simple.written)
      const argv = await scriptArgv(settings.shell === 'sh' ? 'sh' : 'bash', simple.expander, host.work)
      const {exit, stdout, stderr} = await capture({argv, env: {}})
      if (!succeeded(exit)) return undefined
      if (stderr.trim() !== '') host.log.info(stderr.trimEnd())
      return withoutWrappers(expandedCommand(simple, stdout))
    }
  }
}

function readerOf(
  runner: string | undefined,
  {cwd, root}: Pick<Settings, 'cwd' | 'root'>
): RunnerContext['readReport'] {
  return path => readReport(path, {runner, cwd, root, name: basename(path)})
}

/** `direct` is set if `run` is one command of a known runner. A `source` is to run in the place of `run`. */
async function parseRun(settings: Settings, context: RunnerContext): Promise<{direct?: Direct; source?: string}> {
  const {run, shell} = settings
  if (run === undefined) return {}
  // With nothing else to go by, a wrapper that starts the runner in a container is a script like any other.
  const isScript = ({argv: [program = ''], env}: Command): boolean =>
    settings.reports.length === 0 &&
    !settings.runner &&
    !settings.rerun &&
    leavesThisPlace(
      resolve(context.cwd, program.includes('/') ? program : (findOnPath(program, env.PATH ?? context.env.PATH) ?? ''))
    )
  const parse = async (command: Command | undefined): Promise<Direct | undefined> =>
    command && !isScript(command) ? parseCommand(command, context) : undefined
  const {simpleCommand, withoutWrappers, takesArguments} = await loadShape()
  if (typeof run !== 'string')
    return {direct: await parse(withoutWrappers({argv: run.filter(word => word !== '$@'), env: {}}))}
  const language = languageOf(shell) ?? 'unknown'
  const isUsual = language === 'sh' && !isCustomShell(shell)
  // Only plain words mean the same in every shell.
  const isPlain = !/[^\w =:./-]/.test(run)
  const simple = language === 'sh' || isPlain ? simpleCommand(run) : undefined
  const word = CATCH_WORDS[language]
  const catches = settings.intercept && !settings.rerun && !WINDOWS && context.env.FLAKEGATE_INTERCEPT !== 'off'
  // Such a shell may prepare the runner's environment, so it runs once, and the runner is caught inside it.
  if ((!isUsual || context.env.BASH_ENV) && catches && !takesArguments(run)) {
    if (!simple || !word || !(await parse(withoutWrappers(simple.written)))) return {}
    return {source: `${run.slice(0, simple.programAt)}${word} ${run.slice(simple.programAt)}`}
  }
  const mayStart = language === 'sh' || (WINDOWS && language !== 'py' && !isCustomShell(shell))
  // The file behind <(…) is gone once the expansion has ended.
  if (!mayStart || /[<>]\(/.test(run) || !(isUsual || isPlain)) return {}
  // A substitution may have effects, and must not run here and then again in the script.
  const substitutes = /\$\(|`/.test(run)
  if (substitutes && !(await parse(simple && withoutWrappers(simple.written)))) return {}
  const command = await context.expand(run)
  const direct = await parse(command)
  if (direct || !command || !substitutes || takesArguments(run)) return {direct}
  return {source: quoteWords(['env', ...Object.entries(command.env).map(pair => pair.join('=')), ...command.argv])}
}

import {homedir} from 'node:os'
import {type Command, Option} from 'commander'
import {DEFAULTS, type InputName, type Inputs} from '../settings/inputs.ts'
import {parseSettings} from '../settings/parse.ts'
import type {Settings} from '../settings/settings.ts'
import {flag} from '../settings/values.ts'
import {UsageError} from '../system/errors.ts'
import {isDirectory} from '../system/work-folder.ts'
import {findRoot} from './checkout.ts'
import type {Terminal} from './terminal.ts'

export const LOCAL_FILE = '.flakegate/flakes.json'
export const LOCAL_STORE = `file:${LOCAL_FILE}`
export const EVIDENCE_FLAG = ['--evidence-dir <path>', 'where evidence goes (default: a temporary folder)'] as const

const SWITCHES: readonly InputName[] = ['intercept', 'allow-empty', 'enforce', 'auto-quarantine', 'comment', 'issues']
const LISTS: readonly InputName[] = ['reports', 'quarantine', 'kubeconfig', 'contexts', 'namespaces', 'logs', 'redact']

/** A flag's placeholder and help. Inputs that are not here mean something only in a workflow, and are not shown. */
const HELP: Readonly<Partial<Record<InputName, readonly [string, string]>>> = {
  run: ['script', 'the test command as a shell script, instead of words after --'],
  reports: ['glob', 'JUnit files; not needed for a known runner'],
  rerun: ['script', 'reruns tests; gets the selector as "$@"'],
  'test-outcome': ['outcome', 'how the tests ended: success, failure, cancelled or skipped'],
  runner: ['name', 'the test runner'],
  'working-directory': ['path', 'where scripts run'],
  shell: ['shell', 'the shell for scripts'],
  intercept: ['true|false', 'catch the runners that a script starts'],
  retries: ['count', 'reruns for each failed test'],
  'setup-retries': ['count', 'reruns of a script whose set-up had a temporary failure'],
  'max-failures': ['limit', 'block at once above this many failures: a count, or N%'],
  'rerun-timeout': ['time', 'time for all retries together'],
  'hang-timeout': ['time', 'how long one test may run before it is stopped: a time, never or auto'],
  'rerun-scope': ['scope', 'what a retry runs: test, group (its file, package or class) or all'],
  'before-rerun': ['script', 'runs before each rerun'],
  confirm: ['when', 'run the whole command again after a flake: auto, always or never'],
  'on-flaky': ['policy', 'which flakes pass: pass (all), existing, known or fail (none)'],
  repeats: ['count', 'for --on-flaky existing, the most repeats of a test; twice that for an edited flake'],
  'repeat-timeout': ['time', 'time for all repeats together'],
  'on-broken': ['policy', 'with pass, excuse a test that is broken on the default branch'],
  'allow-empty': ['true|false', 'pass even if no test ran'],
  enforce: ['true|false', 'with false, exit with 0 even when blocked'],
  quarantine: ['name', 'a test to quarantine'],
  'quarantine-file': ['path', 'the quarantine list'],
  'auto-quarantine': ['true|false', 'excuse failures that history knows as flakes'],
  store: ['place', 'where history is kept: file:PATH, branch:NAME on origin, or none'],
  record: ['when', 'with never, read history but add nothing to it'],
  kubeconfig: ['glob', 'kubeconfig files of the clusters to record, or auto'],
  contexts: ['name', 'contexts to record; * is a wildcard'],
  namespaces: ['name', 'namespaces to record; * is a wildcard'],
  logs: ['glob', 'more files to keep as evidence'],
  capture: ['script', 'runs after each failed attempt; writes into $FLAKEGATE_EVIDENCE'],
  upload: ['when', 'with always, keep evidence of a clean run too'],
  redact: ['value', 'a value or /pattern/ to keep out of evidence'],
  'evidence-limit': ['size', 'the most evidence to keep'],
  label: ['name', 'names this run in history']
}

/** Gives a command the named inputs as flags. */
export function addInputFlags(command: Command, names: readonly InputName[]): Command {
  for (const name of names) {
    const [placeholder, help] = HELP[name] ?? ['value']
    const standard = name === 'store' ? LOCAL_STORE : DEFAULTS[name]
    const note = LISTS.includes(name) ? ' (repeatable)' : standard ? ` (default: ${standard})` : ''
    const option = new Option(`--${name} <${placeholder}>`, `${help}${note}`).hideHelp(help === undefined)
    if (LISTS.includes(name)) option.argParser((value, earlier?: string) => (earlier ? `${earlier}\n${value}` : value))
    command.addOption(option)
  }
  return command
}

/** Lets `--enforce`, `--enforce false` and `--no-enforce` all work, without swallowing a file's name. */
export function spellSwitches(argv: readonly string[]): string[] {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length
  return argv.map((word, index) => {
    const [, no, name] = /^--(no-)?([a-z-]+)$/.exec(word) ?? []
    if (index >= end || !SWITCHES.some(known => known === name)) return word
    if (no) return `--${name}=false`
    return flag.parse(argv[index + 1] ?? '') === undefined ? `${word}=true` : word
  })
}

/** `required` shows the options that the command cannot do without. */
export function takeTestCommand(command: Command, required = ''): Command {
  return command
    .usage(`${required}[options] -- COMMAND…`)
    .argument('[command...]', "the test command; a word '$@' marks where a script takes the selector")
    .passThroughOptions()
}

/** The words after `--`, or undefined where --run gives the test command. `example` shows the options before them. */
export function testCommandOf(command: Command, example = ''): readonly string[] | undefined {
  const hasWords = command.args.length > 0
  if (hasWords !== (command.getOptionValue('run') !== undefined)) return hasWords ? command.args : undefined
  const usage = `flakegate ${command.name()} ${example}-- go test ./...`
  throw new UsageError(`Give the test command once: after --, as in \`${usage}\`, or with --run.`)
}

/** The settings that a command's flags give. `more` adds to them, and `argv` is the test command. */
export async function readSettings(
  command: Command,
  terminal: Terminal,
  more: {readonly reports?: readonly string[]; readonly argv?: readonly string[]} = {}
): Promise<Settings> {
  const given: Inputs = Object.fromEntries(
    command.options.map(option => [option.name(), command.getOptionValue(option.attributeName())])
  )
  const reports = [...(more.reports ?? []), given.reports ?? ''].join('\n')
  const inputs = {...given, reports, store: given.store || LOCAL_STORE, comment: given.comment ?? 'false'}
  const folders = {root: await findRoot(terminal), base: terminal.cwd, home: homedir(), isDirectory}
  const settings = parseSettings(inputs, folders, more.argv)
  const {mode, record, comment, issues} = settings
  const forWorkflows = {
    [`--mode ${mode}`]: mode !== 'gate',
    '--record artifact': record === 'artifact',
    '--comment': comment,
    '--issues': issues
  }
  const [wrong] = Object.entries(forWorkflows).find(([, used]) => used) ?? []
  if (wrong) throw new UsageError(`${wrong} works only in the action, inside a workflow. Leave it out.`)
  return settings
}

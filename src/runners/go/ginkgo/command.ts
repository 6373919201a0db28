import {sep} from 'node:path'
import {
  type Arguments,
  dropFlags,
  dropPositionals,
  flagValue,
  hasFlag,
  isOn,
  joinArguments,
  positionals,
  splitArguments
} from '../../../command/flags.ts'
import {launched} from '../../../command/launchers.ts'
import {tryReadText} from '../../../system/files.ts'
import type {Command, Order, RunnerContext} from '../../runner.ts'
import {GO_VALUE_FLAGS, invocationOf, readGoTest} from '../command.ts'
import {type GoPackage, listPackages} from '../packages.ts'
import {searchProgram} from '../sources.ts'

export type Form = 'cli' | 'go-test' | 'binary'

/** A command that runs Ginkgo suites. */
export interface GinkgoCommand {
  readonly form: Form
  readonly major: 1 | 2
  /** Not known for a compiled suite. */
  readonly version?: string
  readonly head: readonly string[]
  readonly packages: readonly string[]
  /** The CLI's own flags. */
  readonly flags: Arguments
  /** The test binary's, where Ginkgo's begin with `ginkgo.`; under `go test`, its own too. */
  readonly passed: Arguments
  /** Under `go test`, the packages' folders. */
  readonly dirs?: readonly string[]
  /** `go test -failfast`, which starts no further package and leaves no trace of that. */
  readonly stopsPackages?: boolean
  /** The lines of a script that adds our flags to its own. No flag or package of those can be taken away. */
  readonly script?: string
}

const MODULES = {2: 'github.com/onsi/ginkgo/v2', 1: 'github.com/onsi/ginkgo'} as const
const VALUE_FLAGS = new Set([
  ...GO_VALUE_FLAGS,
  ...(
    'seed flake-attempts flakeAttempts sleep-on-failure poll-progress-after poll-progress-interval source-root ' +
    'grace-period output-interceptor-mode label-filter sem-ver-filter focus focus-file skip-file json-report ' +
    'gojson-report junit-report teamcity-report reportFile slow-spec-threshold slowSpecThreshold skip-package ' +
    'skipPackage compilers procs nodes after-run-hook afterSuiteHook output-dir repeat execution-trace'
  ).split(' ')
])
/** Makefiles often keep it as bin/ginkgo-VERSION. */
export const CLI_NAME = /^ginkgo([-_]v?\d[\w.]*)?$/
const OTHER_COMMANDS =
  /^(watch|build|bootstrap|generate|labels|outline|unfocus|blur|version|help|nodot|convert|list-\w+)$/
export const REPORTS = ['junit-report', 'json-report', 'gojson-report', 'teamcity-report', 'reportFile']
export const LOOPS = ['repeat', 'until-it-fails', 'untilItFails']
const NONE: Arguments = {items: [], rest: []}

/** Kubernetes' e2e framework writes its own report into `--report-dir`. */
const binaryTakesValue = (name: string): boolean =>
  name === 'report-dir' || (name.startsWith('ginkgo.') && VALUE_FLAGS.has(name.slice('ginkgo.'.length)))
export const readPassed = (words: readonly string[]): Arguments =>
  splitArguments(words, {style: 'go', takesValue: binaryTakesValue})
export const namesGinkgo = ({items}: Arguments): boolean => items.some(({name}) => name?.startsWith('ginkgo.'))

const read = new WeakMap<Command, Promise<GinkgoCommand | undefined>>()

/** Both versions' runners ask, and the answer can take a probe. */
export function readGinkgoCommand(command: Command, context: RunnerContext): Promise<GinkgoCommand | undefined> {
  const identify = async (): Promise<GinkgoCommand | undefined> =>
    asScript(command, context) ??
    (await asCli(command, context)) ??
    (await asGoTest(command, context)) ??
    asBinary(command, context)
  const answer = read.get(command) ?? identify()
  read.set(command, answer)
  return answer
}

function asScript({argv}: Command, {scriptLines: script, named}: RunnerContext): GinkgoCommand | undefined {
  if (script === undefined) return undefined
  const major = named === 'ginkgo-v1' ? 1 : 2
  return {form: formIn(script), major, head: argv, packages: [], flags: NONE, passed: NONE, script}
}

/** How a script starts its suites. Unless its text shows otherwise, that is the CLI. */
export function formIn(lines: string): Form {
  if (/\bgo\s+test\b/.test(lines)) return 'go-test'
  const isCli = (word: string): boolean => !/^["']?-/.test(word) && /ginkgo[\w.@}"'-]{0,50}$/i.test(word)
  return lines.split(/\s+/).slice(0, -1).some(isCli) || !/\.test\b|\s--?ginkgo\./.test(lines) ? 'cli' : 'binary'
}

async function asCli({argv, env}: Command, context: RunnerContext): Promise<GinkgoCommand | undefined> {
  const {head, program, args: words} = launched(argv)
  const args = [...words]
  if (!CLI_NAME.test(program) || OTHER_COMMANDS.test(args[0] ?? '')) return undefined
  if (args.some(word => /^--?(h|help|version)$/.test(word))) return undefined
  const {stdout} = await context.probe({argv: [...head, 'version'], env})
  const version = /^Ginkgo Version (\d[\d.]*)/m.exec(stdout)?.[1]
  const verb = args.splice(0, args[0] === 'run' ? 1 : 0)
  const split = splitArguments(args, {style: 'go', takesValue: name => VALUE_FLAGS.has(name)})
  return {
    form: 'cli',
    major: version?.startsWith('1.') ? 1 : 2,
    version,
    head: [...head, ...verb],
    packages: positionals(split),
    flags: {...dropPositionals(split), rest: []},
    passed: readPassed(split.rest.slice(1))
  }
}

export function hasGinkgo({imports}: GoPackage, major: 1 | 2): boolean {
  return imports.some(path => path === MODULES[major] || path === `${MODULES[major]}/dsl/core`)
}

/** The version of Ginkgo v2 that a go.mod file asks for. */
export function requiredVersion(goMod: string): string | undefined {
  return /github\.com\/onsi\/ginkgo\/v2 v(2[\d.]*)/.exec(tryReadText(goMod) ?? '')?.[1]
}

export function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, 'en', {numeric: true})
}

/** A package without Ginkgo would refuse its flags, so all must have it. */
async function asGoTest(command: Command, context: RunnerContext): Promise<GinkgoCommand | undefined> {
  const test = readGoTest(command.argv, binaryTakesValue)
  if (!test) return undefined
  const packages = (await listPackages(test, command, context)) ?? []
  const importing = (major: 1 | 2): boolean => packages.length > 0 && packages.every(one => hasGinkgo(one, major))
  const mixed = packages.some(one => hasGinkgo(one, 2)) && !importing(2)
  const told = namesGinkgo(test.flags) || (context.named?.startsWith('ginkgo') && !mixed)
  // With -count, Ginkgo v2 refuses to run and v1 overwrites its report; -json output is for another program.
  const unfit = Number(flagValue(test.flags, 'count')) > 1 || isOn(test.flags, 'json')
  if (!told && (unfit || !(importing(2) || importing(1)))) return undefined
  const major = importing(1) || context.named === 'ginkgo-v1' ? 1 : 2
  const dirs = packages.map(({dir}) => dir)
  const version = major === 2 && packages[0] ? requiredVersion(packages[0].goMod) : undefined
  const stopsPackages = dirs.length !== 1 && isOn((await invocationOf(test, command, context)).flags, 'failfast')
  return {...test, form: 'go-test', major, version, flags: NONE, passed: test.flags, dirs, stopsPackages}
}

async function asBinary(command: Command, context: RunnerContext): Promise<GinkgoCommand | undefined> {
  const [program = '', ...args] = command.argv
  const passed = readPassed(args)
  if (!/\.test(\.exe)?$/.test(program) && !namesGinkgo(passed) && !context.named?.startsWith('ginkgo')) return undefined
  if (hasFlag(passed, 'h', 'help', 'test.list')) return undefined
  // A Go binary names its functions, even when stripped.
  const found = await searchProgram(command, context, /github\.com\/onsi\/ginkgo(\/v2)?\.RunSpecs/)
  return found && {form: 'binary', major: found[1] ? 2 : 1, head: [program], packages: [], flags: NONE, passed}
}

/** The command line, with more of Ginkgo's flags, which are given as `name=value`. */
export function withFlags({form, head, packages, flags, passed}: GinkgoCommand, more: readonly string[]): string[] {
  const rest = joinArguments(passed)
  if (form !== 'cli') return [...head, ...packages, ...more.map(flag => `-ginkgo.${flag}`), ...rest]
  const own = [...more.map(flag => `--${flag}`), ...joinArguments(flags)]
  return [...head, ...own, ...packages, ...(rest.length > 0 ? ['--', ...rest] : [])]
}

/** The command without these flags, wherever they were given. Unknown flags of the suite's own stay. */
export function without(command: GinkgoCommand, ...names: readonly string[]): GinkgoCommand {
  const prefixed = names.flatMap(name => [`ginkgo.${name}`, `test.${name}`])
  return {
    ...command,
    flags: dropFlags(command.flags, ...names),
    passed: dropFlags(command.passed, ...prefixed, ...(command.form === 'go-test' ? names : []))
  }
}

/** The value of one of Ginkgo's flags. A script's is as its text has it, with any variable in it. */
export function settingOf({flags, passed, script}: GinkgoCommand, ...names: readonly string[]): string | undefined {
  const pattern = new RegExp(`(?:[\\s"'=(]--?|-ginkgo\\.)(?:${names.join('|')})[= ]['"]?([^\\s'"]+)`)
  const inScript = pattern.exec(script ?? '')?.[1]
  return inScript ?? flagValue(passed, ...names.map(name => `ginkgo.${name}`)) ?? flagValue(flags, ...names)
}

/** What `stress` and `bisect` need to know. */
export function orderOf(command: GinkgoCommand): Order {
  const processes = Number(settingOf(command, 'procs', 'nodes') ?? 1)
  const parallel = isOn(command.flags, 'p') || /\s--?p\b/.test(command.script ?? '') || !(processes <= 1)
  return {seed: settingOf(command, 'seed')?.match(/^-?\d+$/)?.[0], seedFlag: '--seed=N', parallel}
}

/** The command for a listing or a serial run: once, and in one process. */
export function inTurn(command: GinkgoCommand, listing: boolean): GinkgoCommand {
  // A listing fixes the order of suites, and later launches name them in that order.
  const order = listing ? [] : ['randomize-suites', 'randomizeSuites']
  return {...command, flags: dropFlags(command.flags, ...LOOPS, ...order, 'p', 'procs', 'nodes')}
}

/** A suite's folder as a package argument, short where it lies in `cwd`. */
export function asPackage(dir: string, cwd: string): string {
  return dir === cwd || dir.startsWith(cwd + sep) ? `.${dir.slice(cwd.length)}` : dir
}

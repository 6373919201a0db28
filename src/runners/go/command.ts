import {type Arguments, hasFlag, programName, splitArguments} from '../../command/flags.ts'
import type {Command, RunnerContext} from '../runner.ts'

export const COVERAGE_FLAGS = ['cover', 'covermode', 'coverpkg', 'coverprofile', 'gocoverdir']
/** Flags that name a file, which a rerun would overwrite. */
export const PROFILE_FLAGS = ['blockprofile', 'cpuprofile', 'memprofile', 'mutexprofile', 'outputdir', 'o']

/** The flags with a value that `go test` and Ginkgo's CLI have in common. */
export const GO_VALUE_FLAGS = (
  'asmflags blockprofile blockprofilerate buildmode compiler covermode coverpkg coverprofile cpuprofile gccgoflags ' +
  'gcflags installsuffix ldflags memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir ' +
  'pkgdir tags timeout toolexec vet skip'
).split(' ')
const VALUE_FLAGS = [
  ...GO_VALUE_FLAGS,
  ...'C bench benchtime count cpu exec fuzz fuzzminimizetime fuzztime gocoverdir list overlay p parallel'.split(' '),
  ...'pgo run shuffle trace'.split(' ')
]
const SWITCHES =
  'a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x'
const OWN_FLAGS = new Set([...VALUE_FLAGS, ...SWITCHES.split(' ')])

/** `go test` or a compiled test binary, and what follows it. */
export interface GoTest {
  /** Up to `test`, with a `-C DIR`, which must come first; or up to the binary. */
  readonly head: readonly string[]
  /** A binary, whose flags begin with `test.`. */
  readonly compiled?: boolean
  readonly packages: readonly string[]
  /** All other words. `-test.run` is named `run` here, and a `-run` that the tests define themselves is named `-run`. */
  readonly flags: Arguments
}

/** One such command, in its place. */
export interface GoInvocation {
  readonly test: GoTest
  readonly command: Command
  readonly context: RunnerContext
  readonly goFlags: string
  /** The flags in force, in rising order: `goFlags`, the command's own, and those that are plain to see in a script. */
  readonly flags: Arguments
}

type TakesValue = (name: string) => boolean

/** Reads what follows `go test`. `takesValue` is for the flags of the test binary. */
export function readTestArguments(args: readonly string[], takesValue?: TakesValue): Omit<GoTest, 'head'> {
  const at = [...args, '--'].findIndex(word => /^(--|--?args)$/.test(word))
  const {items: own} = splitFlags(args.slice(0, at), name => name.replace(/^test\./, ''), takesValue)
  const passed = splitFlags(args.slice(at), nameInBinary, takesValue)
  const items = [...own, ...passed.items]
  // The packages are the first words that are no flags, unless a flag for the test binary comes before them.
  const start = items.findIndex(({name = ''}) => !OWN_FLAGS.has(name))
  const end = items.findIndex(({name}, index) => index >= start && name !== undefined)
  const packages = start < 0 ? [] : items.splice(start, (end < 0 ? items.length : end) - start)
  return {packages: packages.flatMap(item => item.words), flags: {items, rest: passed.rest}}
}

function nameInBinary(name: string): string {
  return OWN_FLAGS.has(name) ? `-${name}` : name.replace(/^test\./, '')
}

function splitFlags(args: readonly string[], rename: (name: string) => string, takesValue?: TakesValue): Arguments {
  const {items, rest} = splitArguments(args, {
    style: 'go',
    takesValue: name => VALUE_FLAGS.includes(rename(name)) || !!takesValue?.(name)
  })
  return {items: items.map(item => ({...item, name: item.name && rename(item.name)})), rest}
}

/** Undefined unless the command runs tests with `go [-C DIR] test`. */
export function readGoTest(argv: readonly string[], takesValue?: TakesValue): GoTest | undefined {
  const [program = '', ...words] = argv
  const takeFolder = (): string[] => words.splice(0, words[0] === '-C' ? 2 : words[0]?.startsWith('-C=') ? 1 : 0)
  const go = [program, ...takeFolder()]
  if (!/^go(1\.[\w.]+|tip)?$/.test(programName(program)) || words.shift() !== 'test') return undefined
  const test = {head: [...go, ...takeFolder(), 'test'], ...readTestArguments(words, takesValue)}
  return hasFlag(test.flags, 'c', 'n', 'list', 'fuzz', 'h', 'help') ? undefined : test
}

/** Undefined unless a test binary runs tests with these arguments. */
export function readCompiled(head: readonly string[], args: readonly string[]): GoTest | undefined {
  const flags = splitFlags(args, nameInBinary)
  return hasFlag(flags, 'list', 'fuzz', 'h', 'help') ? undefined : {head, compiled: true, packages: [], flags}
}

export async function invocationOf(test: GoTest, command: Command, context: RunnerContext): Promise<GoInvocation> {
  const flagsIn = (text = ''): Arguments['items'] =>
    readTestArguments(text.split(/[\s'"]+/).filter(word => word !== '--')).flags.items
  const goFlags = test.compiled ? '' : await goFlagsOf(command, context)
  const scripted = flagsIn(context.scriptLines).filter(({name = ''}) => /^(v|bench|shuffle|coverprofile)$/.test(name))
  const items = [...flagsIn(goFlags), ...test.flags.items, ...scripted]
  return {test, command, context, goFlags, flags: {items, rest: []}}
}

/** GOFLAGS, from the environment or else from `go env -w`. */
export async function goFlagsOf(
  {env}: Command,
  context: Pick<RunnerContext, 'probe'> & Partial<RunnerContext>
): Promise<string> {
  const set = env.GOFLAGS ?? context.env?.GOFLAGS
  return set || (await context.probe({argv: ['go', 'env', 'GOFLAGS'], env})).stdout.trim()
}

import {type Arguments, flagValues, hasFlag, programName, splitArguments} from '../../command/flags.ts'
import type {Command, RunnerContext} from '../runner.ts'

/** Flags that decide which files a package is made of, and where it is found. */
export const LOADING_FLAGS = ['tags', 'mod', 'modfile', 'overlay', 'race', 'msan', 'asan']
export const COVERAGE_FLAGS = ['cover', 'covermode', 'coverpkg', 'coverprofile', 'gocoverdir']
/** Flags that name a file, which a rerun would overwrite. */
export const PROFILE_FLAGS = ['blockprofile', 'cpuprofile', 'memprofile', 'mutexprofile', 'outputdir', 'o']

/** The flags with a value that `go test` and Ginkgo's CLI have in common. */
export const GO_VALUE_FLAGS = (
  'asmflags blockprofile blockprofilerate buildmode compiler covermode coverpkg coverprofile cpuprofile gccgoflags ' +
  'gcflags installsuffix ldflags memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir ' +
  'pkgdir tags timeout toolexec vet skip'
).split(' ')
const VALUE_FLAGS = new Set([
  ...GO_VALUE_FLAGS,
  ...'C bench benchtime count cpu exec fuzz fuzzminimizetime fuzztime gocoverdir list overlay p parallel'.split(' '),
  ...'pgo run shuffle trace'.split(' ')
])
const SWITCHES = new Set(
  'a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x'.split(
    ' '
  )
)

/** `go test` or a compiled test binary, and what follows it. */
export interface GoTest {
  /** Up to `test`, with a `-C DIR`, which must come first; or up to the binary. */
  readonly head: readonly string[]
  /** A binary, whose flags begin with `test.`. */
  readonly compiled?: boolean
  readonly packages: readonly string[]
  /** All other words. `-test.run` is named `run` here. */
  readonly flags: Arguments
}

/** Splits `go [-C DIR] VERB …`. */
function goVerb(argv: readonly string[]): {go: string[]; verb?: string; args: string[]} | undefined {
  const [program = '', ...words] = argv
  if (!/^go(1\.[\w.]+|tip)?$/.test(programName(program))) return undefined
  const chdir = (): string[] => words.splice(0, words[0] === '-C' ? 2 : words[0]?.startsWith('-C=') ? 1 : 0)
  const before = chdir()
  const verb = words.shift()
  return {go: [program, ...before, ...chdir()], verb, args: words}
}

/** Reads what follows `go test`. `takesValue` is for the flags of the test binary. */
export function readTestArguments(
  args: readonly string[],
  takesValue: (name: string) => boolean = () => false
): Omit<GoTest, 'head'> {
  const bare = (name: string): string => name.replace(/^test\./, '')
  const split = splitArguments(args, {style: 'go', takesValue: name => VALUE_FLAGS.has(bare(name)) || takesValue(name)})
  const items = split.items.map(item => (item.name === undefined ? item : {...item, name: bare(item.name)}))
  // The packages are the first words that are no flags, unless a flag for the test binary comes before them.
  const start = items.findIndex(({name}) => name === undefined || !(VALUE_FLAGS.has(name) || SWITCHES.has(name)))
  const end = items.findIndex(({name}, index) => index >= start && name !== undefined)
  const packages = start < 0 ? [] : items.splice(start, (end < 0 ? items.length : end) - start)
  return {packages: packages.flatMap(item => item.words), flags: {items, rest: split.rest}}
}

/** Undefined unless the command runs tests with `go test`. */
export function readGoTest(argv: readonly string[], takesValue?: (name: string) => boolean): GoTest | undefined {
  const go = goVerb(argv)
  if (go?.verb !== 'test') return undefined
  const test = readTestArguments(go.args, takesValue)
  return hasFlag(test.flags, 'c', 'n', 'list', 'fuzz', 'h', 'help') ? undefined : {head: [...go.go, 'test'], ...test}
}

/** Undefined unless a test binary runs tests with these arguments. Its own flags, without `test.`, keep their dash. */
export function readCompiled(head: readonly string[], args: readonly string[]): GoTest | undefined {
  const bare = (name: string): string => (name.startsWith('test.') ? name.slice('test.'.length) : `-${name}`)
  const {items, rest} = splitArguments(args, {style: 'go', takesValue: name => VALUE_FLAGS.has(bare(name))})
  const flags = {items: items.map(item => (item.name === undefined ? item : {...item, name: bare(item.name)})), rest}
  return hasFlag(flags, 'list', 'fuzz', '-h', '-help') ? undefined : {head, compiled: true, packages: [], flags}
}

/** The flags in force, in rising order: `GOFLAGS`, the command's own, and those that are plain to see in a script. */
export function allFlags(test: GoTest, command: Command, {env, scriptLines = ''}: RunnerContext): Arguments {
  const flagsIn = (text: string): Arguments['items'] =>
    readTestArguments(text.split(/[\s'"]+/).filter(word => word !== '--')).flags.items
  const inherited = test.compiled ? [] : flagsIn(command.env.GOFLAGS ?? env.GOFLAGS ?? '')
  const scripted = flagsIn(scriptLines).filter(({name = ''}) => /^(v|bench|shuffle|coverprofile)$/.test(name))
  return {items: [...inherited, ...test.flags.items, ...scripted], rest: []}
}

/** The last one wins. */
export function flagValue(flags: Arguments, ...names: readonly string[]): string | undefined {
  return flagValues(flags, ...names).at(-1)
}

/** Whether a switch is given, and not as `-name=false`. */
export function isOn({items}: Arguments, ...names: readonly string[]): boolean {
  const last = items.findLast(({name}) => name !== undefined && names.includes(name))
  return last !== undefined && !/^(0|f|false)$/i.test(last.values[0] ?? '')
}

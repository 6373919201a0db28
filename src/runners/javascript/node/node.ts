import {join} from 'node:path'
import {pathToFileURL} from 'node:url'
import {flagValues, hasFlag, splitArguments} from '../../../command/flags.ts'
import {bareName} from '../../../command/launchers.ts'
import type {TestCase} from '../../../results/test.ts'
import type {Driver, Runner} from '../../runner.ts'
import {edited, flagsOnly, hasAny, syntaxOf} from '../arguments.ts'
import {type Choice, exactly, fileOf, filesOf, fitsCommandLine, literal, splitByNamesakes} from '../choice.ts'
import {findCommand} from '../command.ts'
import {Invocation, type Plan, type PlugInLaunch} from '../invocation.ts'
import {type FromJunit, type Names, observe} from '../observation.ts'
import {type Announced, writePlugIn} from '../plug-in.ts'
import {dialect} from './dialect.ts'
import {type NodeSettings, nodeExitWatch, nodeReporter, type NodeSelector as Selector} from './plug-in.ts'

type Test = TestCase<Selector>

const THRESHOLDS = 'test-coverage-branches test-coverage-functions test-coverage-lines'
const COVERAGE = `experimental-test-coverage test-coverage-exclude test-coverage-include ${THRESHOLDS}`
const SYNTAX = {
  ...syntaxOf(`C conditions r require import loader experimental-loader env-file env-file-if-exists disable-warning
    disable-proto dns-result-order experimental-config-file experimental-default-type input-type inspect-port title
    unhandled-rejections redirect-warnings localstorage-file max-http-header-size allow-fs-read allow-fs-write
    icu-data-dir openssl-config diagnostic-dir report-dir cpu-prof-dir heap-prof-dir test-concurrency test-global-setup
    test-isolation experimental-test-isolation test-name-pattern test-random-seed test-reporter
    test-reporter-destination test-rerun-failures test-shard test-skip-pattern test-timeout test-coverage-branches
    test-coverage-exclude test-coverage-functions test-coverage-include test-coverage-lines`),
  stopAtPositional: true
}
const OUTPUTS = `test-reporter test-reporter-destination test-rerun-failures ${COVERAGE}`
const TO_STDOUT = '--test-reporter-destination=stdout'
const UNSEEN =
  "Node's JUnit leaves out failed after hooks and the tests behind a process.exit(); Flakegate assumed that there " +
  'were none. Let it start Node: give its command as `run`.'

export const node: Runner = {
  name: 'node',
  oldest: '20.0',
  dialects: [dialect],
  catching: {programs: {node: ['--test *', '* --test *']}},
  async parse(command, context) {
    const found = await findCommand(command, context, recognise)
    return found && driver(new Invocation(context, found))
  },
  behindScript: context => driver(new Invocation(context))
}

function recognise(program: string, args: readonly string[]): number | undefined {
  const runs = hasAny(args, SYNTAX, 'test') && !hasAny(args, SYNTAX, 'v version h help watch watch-path')
  return bareName(program) === 'node' && runs ? 0 : undefined
}

function driver(invocation: Invocation<Selector>): Driver<Selector, PlugInLaunch<Selector>> {
  const {args, env, command, context} = invocation
  return {
    async plan(request, dir) {
      if (request.kind !== 'first') {
        const plan = (choice: Choice<Selector>, own: string): Promise<Plan> => rerun(invocation, choice, own)
        return invocation.again(request, dir, plan, choice => splitByNamesakes(choice, pattern))
      }
      const flags = await reporterFlags(args, env.NODE_OPTIONS, dir, {})
      // Words after a package script's files would be more files.
      const NODE_OPTIONS = [env.NODE_OPTIONS ?? '', ...flags].join(' ').trim()
      return invocation.first(dir, command?.appendOnly ? {args: [], env: {NODE_OPTIONS}} : {args: flags})
    },
    async read(ended) {
      const fromJunit = (cases: readonly Test[]): FromJunit<Selector> => ({cases, gaps: [], assumptions: [UNSEEN]})
      const seen = await observe(ended, context, {runner: 'node', names, fromJunit})
      // A file that failed only under our filter is run again without it, and that run decides.
      const harmlessExit = seen.harmlessExit || seen.gaps.some(({code}) => code === 'unseen')
      return invocation.close(ended, {...seen, harmlessExit}, [])
    },
    reproduce: (test, {seed}) =>
      invocation.byHand(test, file => [
        ...edited(flagsOnly(args, SYNTAX), SYNTAX, `${OUTPUTS} test-shard test-name-pattern test-random-seed`, []),
        ...(test.hook || test.selector?.whole ? [] : [`--test-name-pattern=^${pattern(test)}$`]),
        ...(seed ? [`--test-random-seed=${seed}`] : []),
        ...(file && isRunnable(test) ? [file] : splitArguments(args, SYNTAX).rest)
      ])
  }
}

async function rerun({args, env, command}: Invocation<Selector>, choice: Choice<Selector>, dir: string): Promise<Plan> {
  const {files, names} = selection(choice, command !== undefined)
  const {seed} = choice.request
  const inContext = choice.kind === 'context'
  const outputs = inContext ? `test-rerun-failures ${THRESHOLDS}` : OUTPUTS
  const dropped = `${outputs} ${files ? 'test-shard' : ''} ${names ? 'test-name-pattern' : ''}`
  const own = edited(files ? flagsOnly(args, SYNTAX) : args, SYNTAX, dropped, [
    ...(names ? [`--test-name-pattern=${names}`] : []),
    ...(seed ? [`--test-random-seed=${seed}`] : [])
  ])
  const settings = inContext ? {} : {retries: true, narrowed: names !== undefined}
  return {args: [...(await reporterFlags(own, env.NODE_OPTIONS, dir, settings)), ...own, ...(files ?? [])]}
}

/** Node wants one destination for each reporter, once there are two. */
async function reporterFlags(
  args: readonly string[],
  options: string | undefined,
  dir: string,
  settings: Pick<NodeSettings, 'narrowed' | 'retries'>
): Promise<string[]> {
  const nodeOptions = options ?? ''
  const own = splitArguments([...nodeOptions.split(/\s+/).filter(Boolean), ...args], {
    ...SYNTAX,
    stopAtPositional: false
  })
  const prints = !hasFlag(own, 'test-reporter')
  const exits = join(dir, 'exits.txt')
  const reporter = await writePlugIn(dir, 'flakegate.mjs', nodeReporter, {
    ...settings,
    prints,
    filtered: hasFlag(own, 'test-name-pattern', 'test-skip-pattern', 'test-only'),
    nodeOptions,
    exits,
    exitWatch: await writePlugIn(dir, 'flakegate-exit.cjs', nodeExitWatch, exits)
  })
  const lacksDestination = !prints && flagValues(own, 'test-reporter-destination').length === 0
  return [`--test-reporter=${pathToFileURL(reporter)}`, TO_STDOUT, ...(lacksDestination ? [TO_STDOUT] : [])]
}

function selection(choice: Choice<Selector>, direct: boolean): {files?: readonly string[]; names?: string} {
  const names = (tests: readonly Test[]): string | undefined => [exactly(tests.map(pattern))].find(fitsCommandLine)
  const files = (tests: readonly Test[]): string[] | undefined =>
    direct && tests.length > 0 && tests.every(isRunnable) ? filesOf(tests) : undefined
  switch (choice.kind) {
    case 'tests':
      return {
        files: files(choice.tests),
        names: choice.tests.some(test => test.selector?.whole) ? undefined : names(choice.tests)
      }
    case 'context': {
      const own = choice.whole ? undefined : files(choice.tests)
      const enough = choice.whole || (own && choice.leftOut.length === 0)
      return {files: own, names: enough ? undefined : names(choice.tests)}
    }
    case 'files': {
      const {request} = choice
      const members = request.known.filter(test => choice.files.includes(fileOf(test) ?? ''))
      const listed = request.kind === 'select' && request.gaps.every(gap => gap.tests)
      const own = files(members)
      return own ? {files: own} : {names: listed ? names(members) : undefined}
    }
    default:
      return {}
  }
}

/** JUnit does not tell a suite from a test with subtests, so only the outermost title is sure to select. */
function pattern({selector, id}: Test): string {
  if (selector?.match !== undefined) return literal(selector.match)
  const [outermost = ''] = id.slice(id.indexOf('::') + 2).split(' > ')
  return `${outermost.split(/\s/).map(literal).join('\\s*')}(?: > .*)?`
}

/** Whether `node --test` can be given this file. From Node 22 on, it reads the name as a glob. */
function isRunnable(test: Test): boolean {
  return !test.selector?.declaredElsewhere && !/[*?[\]{}()!\\]/.test(test.selector?.path ?? '*')
}

function names({titles}: Announced, file: string): Names {
  return {
    suite: titles.at(-2) ?? file,
    classname: 'test',
    name: titles.at(-1) ?? file,
    idName: titles.join(' > ') || file
  }
}

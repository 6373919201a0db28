import {writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {dropPositionals, hasFlag, splitArguments, withFlags, wordsWithout} from '../../command/flags.ts'
import {findProgram, type Launched} from '../../command/launchers.ts'
import type {Description} from '../../results/fold.ts'
import type {Attempt, Gap, Problem, TestCase} from '../../results/test.ts'
import {passExpectedFailures} from '../expected-failures.ts'
import {mayHaveStopped, missedThreshold} from '../findings.ts'
import {foldLaunch, observed} from '../own-results.ts'
import type {Driver, Ended, Observation, Runner, RunnerContext, Selection, Whole} from '../runner.ts'
import {lineIn, rspecDialect} from './dialect.ts'
import source from './flakegate.rb?raw'

/** An example as an earlier run reported it. Only the plug-in gives `place`: its id and its line. */
interface Example {
  readonly file?: string
  readonly name: string
  readonly place?: string
}

/** What a rerun selects. */
interface RspecPlan {
  /** Examples to run, whatever the user's filters say. */
  readonly only: readonly Example[]
  /** Also run what the user's filters select in these files, or in all. */
  readonly rest: readonly string[] | 'all'
  /** Left out of `rest`. */
  readonly except: readonly Example[]
  readonly seed?: string
  /** The user's reports and SimpleCov stay on. */
  readonly whole: boolean
}

interface RspecSelector {
  /** As the plug-in told of it. */
  readonly example?: Example
  /** It is `pending`, and failed as it should. */
  readonly pending?: boolean
}

type RspecCase = TestCase<RspecSelector>

/** An example or a failed hook, as the plug-in describes it. */
interface Announced extends Example, Pick<RspecCase, 'containers' | 'cause'> {
  readonly hook?: string
  readonly pending?: boolean
}

const RUNS_NO_TEST = /^(-[hv]|--(help|version|init|bisect(=.*)?))$/
const BEFORE_SUITE = 'before(:suite) hook'
/** These choose examples by the status that earlier runs left, which each retry changes. */
const BY_STATUS = ['only-failures', 'next-failure', 'n']
/** Flags that only choose examples or say how to report them, with a value and without. */
const INCIDENTAL_WITH_VALUE = 'e example E example-matches t tag P pattern exclude-pattern f format o out'.split(' ')
const INCIDENTAL_SWITCHES = 'fail-fast color no-color force-color tty b backtrace p profile'.split(' ')
const WITH_VALUE = [...INCIDENTAL_WITH_VALUE, 'r', 'require', 'I', 'O', 'options', 'order', 'seed', 'default-path']
/** SimpleCov checks its thresholds as Ruby exits, after the plug-in's last event. */
const COVERAGE_MISSED = /^\w+ coverage .{0,80}(is below the expected minimum coverage|since the last time).*/m

export const rspec: Runner = {
  name: 'rspec',
  oldest: '3.12',
  dialects: [rspecDialect],
  catching: {programs: {rspec: ['*'], bundle: ['exec *rspec *']}},
  bareCommand: () => ['rspec'],
  async parse({argv}, context) {
    const found = findProgram(argv, /^rspec$/)
    // Scripts list examples with a dry run. As the whole step, one must not pass for a test run.
    const idle = found?.args.some(word => RUNS_NO_TEST.test(word) || (context.caught && word === '--dry-run'))
    return found && !idle ? driver(found, context) : undefined
  }
}

function driver({head, args}: Launched, context: RunnerContext): Driver<RspecSelector> {
  const flags = splitArguments(args, {takesValue: name => WITH_VALUE.includes(name)})
  const essential = wordsWithout(dropPositionals(flags), ...INCIDENTAL_WITH_VALUE, ...INCIDENTAL_SWITCHES, ...BY_STATUS)
  return {
    finishesWhileRetrying: true,
    conditions: [...head, ...essential],
    async plan(request, dir) {
      if (request.kind === 'list') return []
      const rerun = request.kind === 'first' ? undefined : choose(request, hasFlag(flags, ...BY_STATUS))
      const added = await installPlugin(dir, rerun)
      return [{args: [...head, ...withFlags(args, added)], eventsFolder: dir, describe, readsStopped: true}]
    },
    read: ended => read(ended, context),
    reproduce(test, {seed}) {
      const id = /^.*?\[[\d:]{1,100}\]/s.exec(test.selector?.example?.place ?? '')?.[0]
      const byName = [...[fileOf(test) ?? []].flat(), ...(test.hook ? [] : ['--example', test.name])]
      return [...head, ...(id ? [id] : byName), ...(seed ? ['--seed', seed] : [])]
    }
  }
}

/** Gives the arguments that load the plug-in. */
async function installPlugin(dir: string, rerun: RspecPlan | undefined): Promise<string[]> {
  // JSON is Ruby too, once nothing in it can interpolate. Its keys become symbols.
  const plan = rerun ? JSON.stringify(rerun).replaceAll('#', '\\#') : 'nil'
  await writeFile(join(dir, 'plan.rb'), `module Flakegate\nRERUN = ${plan}\nend\n`)
  await writeFile(join(dir, 'flakegate.rb'), source)
  return ['--require', join(dir, 'flakegate.rb')]
}

function choose(request: Selection<RspecSelector> | Whole<RspecSelector>, choosesByStatus: boolean): RspecPlan {
  const {tests, groups} = request.kind === 'select' ? request : {tests: [], groups: 'all' as const}
  const except = new Set(request.except)
  const inGroups = request.known.filter(({hook, group = ''}) => !hook && (groups === 'all' || groups.includes(group)))
  return {
    only: [...tests, ...(choosesByStatus ? inGroups : [])].filter(test => !except.has(test)).map(exampleOf),
    // A report may lack the file, without which an example cannot be found.
    rest: tests.every(fileOf) ? groups : 'all',
    except: request.except.map(exampleOf),
    seed: request.seed,
    whole: request.kind === 'whole'
  }
}

async function read(ended: Ended<RspecSelector>, context: RunnerContext): Promise<Observation<RspecSelector>> {
  const folded = await foldLaunch(ended, context, {runner: 'rspec', describe})
  if (!folded) return withoutPlugin(ended)
  // An example without a description gets its name only as it runs, so those that never ran cannot be listed.
  const seen = observed([{...folded, cases: folded.cases.filter(test => !test.attempts[0]?.due)}], ended)
  const cases = passExpectedFailures(seen.cases, ended.request, test => test.selector?.pending === true)
  const setUp = cases.filter(test => test.hook && test.name === BEFORE_SUITE)
  const gap: Gap<RspecSelector> =
    setUp.length > 0
      ? {code: 'set-up', cause: `a ${BEFORE_SUITE} failed`, waitsFor: setUp}
      : {code: folded.gaps[0]?.code ?? 'stopped', cause: 'RSpec stopped early'}
  const problems = [...seen.problems, ...missedThreshold(ended.console, COVERAGE_MISSED)]
  return {...folded, own: seen.own, cases, gaps: folded.gaps.length > 0 ? [gap] : [], problems}
}

/** Under the names that rspec_junit_formatter gives. */
function describe(test: Announced, attempts: readonly Attempt[]): Description<RspecSelector> {
  const {name, file, place, hook, pending, containers, cause} = test
  const backtrace = attempts.findLast(({status}) => status === 'failed')?.detail ?? ''
  return {
    suite: 'rspec',
    classname: file ? classnameOf(file) : 'rspec',
    name: name.replace(/(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]/gu, hexEscape),
    file,
    line: file ? lineIn(file, backtrace) : undefined,
    group: file,
    containers,
    cause,
    hook: hook ? true : undefined,
    selector: {example: {file, name, place}, pending}
  }
}

function classnameOf(file: string): string {
  const dotted = file.replace(/\.[^/.]*$/, '').replaceAll('/', '.')
  return dotted.replace(/^\.+/, '')
}

function hexEscape(character: string): string {
  return `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`
}

/** For an earlier step, or a script that drops `"$@"`. */
function withoutPlugin(ended: Ended<RspecSelector>): Observation<RspecSelector> {
  const {cases, problems} = observed([], ended)
  const output = ended.console
  const quote = /\b\d{1,9} errors? occurred outside of examples/.exec(output)?.[0]
  const said: Problem[] = quote ? [{kind: 'unexplained-exit', code: 'outside-tests', subject: 'RSpec', quote}] : []
  return {
    cases,
    gaps: mayHaveStopped(cases, 'RSpec may have stopped early (--fail-fast)'),
    problems: [...problems, ...said, ...missedThreshold(output, COVERAGE_MISSED)],
    seed: /^Randomized with seed (\d+)/m.exec(output)?.[1]
  }
}

/** The spec file as RSpec spells it. A suite's hook has none. */
function fileOf({file, group}: RspecCase): string | undefined {
  return file === undefined ? undefined : group
}

function exampleOf(test: RspecCase): Example {
  return test.selector?.example ?? {file: fileOf(test), name: test.name}
}

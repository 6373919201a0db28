// Go's test processes as runner events.
import {join, resolve} from 'node:path'
import type {Outcome, RunnerEvent} from '../../results/events.ts'
import {bothEnds, opening, plain} from '../../results/excerpt.ts'
import {reportsRace} from '../../results/failure.ts'
import {type Description, type Folded, foldEvents} from '../../results/fold.ts'
import {SourceFiles} from '../../results/source-files.ts'
import {groupBy} from '../../system/collections.ts'
import type {RunnerContext} from '../runner.ts'
import type {Settled} from './ending.ts'
import {ECHO, ownText, placeOf, readLog} from './log.ts'
import type {TestRun} from './stream.ts'
import {type GoSelector, isBenchmark, topOf} from './subtests.ts'

export interface Repeats {
  /** `-count`. Repeats beyond it are namesakes: `foo` and `foo_test` can each have a `TestX`. */
  readonly count?: number
  /** How many values `-cpu` lists. A test must pass at each, so each is a namesake too. */
  readonly cpus?: number
}

export interface FoldRequest extends Repeats, Pick<RunnerContext, 'cwd' | 'root'> {
  readonly dir: string
  /** A package's later processes are the runner's own retries. */
  readonly retried: boolean
  /** Whether a benchmark's pass matters, as `PACKAGE NAME`. Go itself reports only its failure. */
  readonly benchmarks: ReadonlySet<string>
}

type Ending = Omit<Outcome, 'event' | 'key'> & {readonly file?: string; readonly line?: number}
type Event = RunnerEvent<Description<GoSelector>>

const LOG_LIMIT = 16 * 1024
const QUOTE_LIMIT = 1500

/** Tests get the names that gotestsum gives them, so that ids are the same with either. */
export function foldRuns(runs: readonly Settled[], request: FoldRequest): Promise<Folded<GoSelector>> {
  const {cwd, root, retried, benchmarks} = request
  const files = new SourceFiles(cwd, root)
  const firsts = new Map(runs.toReversed().map(run => [run.path, run]))
  const events = runs.flatMap((run, process): Event[] => {
    if (run.buildError !== undefined) return [notBuilt(run.path, run.buildError)]
    const first = retried ? firsts.get(run.path) : undefined
    const unproven = first && first !== run ? unprovenParents(first) : new Set<string>()
    const tests = run.tests.filter(({status, name}) =>
      status ? status !== 'passed' || !unproven.has(name) : benchmarks.has(`${run.path} ${name}`)
    )
    return eventsOf({...run, tests}, request, files, `${retried ? 0 : process} ${run.path}`)
  })
  return foldEvents(events, {runner: 'go', cwd, root, outputFile: join(request.dir, 'output'), describe: test => test})
}

function notBuilt(subject: string, error: string): Event {
  const quote = opening(plain(error).trim(), QUOTE_LIMIT) || undefined
  return {event: 'problem', kind: 'build-error', code: 'not-built', subject, quote}
}

/** gotestsum reruns a failed subtest alone, which proves nothing of an error of its parent's own. */
function unprovenParents(first: Settled): Set<string> {
  const parents = parentsOfFailures(first)
  return new Set(first.tests.filter(test => parents.has(test.name) && !test.quiet).map(test => test.name))
}

function eventsOf(run: Settled, {count = 1, cpus = 1, root}: FoldRequest, files: SourceFiles, prefix: string): Event[] {
  const {path, suite = path} = run
  const failedParents = parentsOfFailures(run)
  const keyed = [...groupBy(run.tests, test => test.name)].flatMap(([name, copies]) => {
    // Go's loops, from the outermost: -cpu, -count, the tests.
    const namesakes = Math.ceil(copies.length / (count * cpus))
    const keyOf = (turn: number): string => `${name} ${Math.floor(turn / (count * namesakes))} ${turn % namesakes}`
    const turns = copies.map((copy, turn) => ({copy, key: `${prefix} ${keyOf(turn)}`}))
    // With -count any failure fails the run, and the last attempt must account for that.
    return turns.sort((a, b) => Number(a.copy.status === 'failed') - Number(b.copy.status === 'failed'))
  })
  return keyed.flatMap(({copy, key}): Event[] => {
    const {name, parents, status, quiet, ranSuite} = copy
    const {file, line, ...outcome} = outcomeOf(copy, run, failedParents.has(name))
    const test: Description<GoSelector> = {
      suite,
      classname: path,
      name,
      group: path,
      ...(parents.length > 0 && {containers: parents}),
      ...(name === 'TestMain' && {hook: true}),
      ...(file && {file: resolve(root, placeOf(file, path, files)), line}),
      ...(status === 'failed' && failedParents.has(topOf(name)) && {cause: `${path}::${topOf(name)}`}),
      ...(ranSuite && {selector: {suite: status !== 'failed' || quiet ? 'quiet' : 'complaining'}})
    }
    return [
      {event: 'test', key, test},
      {...outcome, event: 'ended', key}
    ]
  })
}

export function parentsOfFailures({tests}: Settled): Set<string> {
  return new Set(tests.flatMap(test => (test.status === 'failed' ? test.parents : [])))
}

function outcomeOf(test: TestRun, {cut}: Settled, hasFailedSubtest: boolean): Ending {
  const {status = 'passed', seconds, startedAt, output} = test
  const common = {status, seconds, startedAt}
  if (test.victim) return {...common, deliberate: false, message: `It did not finish, because ${cut?.cause}.`}
  if (status === 'passed') return {...common, output: isBenchmark(test) ? undefined : output}
  const detail = bothEnds(plain(output), LOG_LIMIT)
  const race = (status === 'failed' && reportsRace(output)) || undefined
  if (test.hang) {
    const {attempt, at} = test.hang
    return {...attempt, ...at, output, race, detail: [attempt.detail, ownText(detail)].filter(Boolean).join('\n\n')}
  }
  const {message, file, line} = readLog(detail, race)
  if (status === 'skipped') return {...common, message: ownText(detail) ? message : 'Skipped'}
  return {
    ...common,
    output,
    detail,
    race,
    file,
    line,
    message: message || 'Failed',
    ...(hasFailedSubtest && test.quiet && ECHO)
  }
}

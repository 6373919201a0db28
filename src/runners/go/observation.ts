import {createReadStream} from 'node:fs'
import {createInterface} from 'node:readline'
import {type IsFresh, markFiles} from '../../junit/fresh.ts'
import {everFailed, hasFailed, hasRun} from '../../results/status.ts'
import type {Attempt, Gap, Report} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {withoutCopies} from '../copies.ts'
import type {Ended, Launch, Observation, RunnerContext} from '../runner.ts'
import {type Settled, STOPPED, settle} from './ending.ts'
import {cutInReport, FAIL_FAST, gapsIn} from './gaps.ts'
import type {GoPackage} from './packages.ts'
import type {Printer} from './printer.ts'
import {foldRuns} from './results.ts'
import type {Choice} from './selection.ts'
import {checksAfterSuccess, hidesBehindSubtests, testFiles} from './sources.ts'
import {EventStream} from './stream.ts'
import {type GoCase, type GoSelector, isBenchmark, parentsOf, topOf} from './subtests.ts'

export interface GoLaunch extends Launch {
  /** Its own folder. */
  readonly dir: string
  /** Missing for the first run. */
  readonly choice?: Choice
  /** Undefined where a script may have set it. */
  readonly failFast?: boolean
  readonly benchmarks?: boolean
  readonly compiled?: boolean
  readonly count?: number
  readonly cpus?: number
  /** The events on its standard output. */
  readonly printed?: EventStream
  /** Where gotestsum saves the events. */
  readonly saved?: {readonly path: string; readonly isFresh: IsFresh}
}

export interface GoObservation extends Observation<GoSelector> {
  /** The packages that its events tell of, once for each process. */
  readonly started: readonly string[]
  readonly byGotestsum: boolean
}

/** Gives the launch's packages, or at least those named; undefined if they cannot be listed. */
export type ListPackages = (named: readonly string[]) => Promise<readonly GoPackage[] | undefined>

type GoEnded = Ended<GoSelector, GoLaunch>

/** Reads events from the launch's standard output. Without a `printer` they are shown as they are. */
export function printingEvents(launch: GoLaunch, printer?: Printer): GoLaunch {
  const printed = new EventStream(launch.choice?.run !== undefined, printer)
  return {...launch, printed, translate: line => printed.read(line)}
}

/** Has gotestsum save its events. */
export function savingEvents(launch: GoLaunch, path: string): GoLaunch {
  return {...launch, env: {...launch.env, GOTESTSUM_JSONFILE: path}, saved: {path, isFresh: markFiles([path])}}
}

export async function observeGo(ended: GoEnded, list: ListPackages, context: RunnerContext): Promise<GoObservation> {
  const {launch, request} = ended
  const {cwd, root} = context
  const known = 'known' in request ? request.known : []
  const {runs, retried} = await runsOf(ended)
  const failing = unique([
    ...runs.flatMap(run => (run.tests.some(test => test.status === 'failed') ? run.path : [])),
    ...(runs.length > 0 ? [] : ended.reports).flatMap(({cases}) => cases.filter(hasFailed).flatMap(groupOf))
  ])
  const stopped = runs.some(run => !run.status)
  const packages = failing.length > 0 || stopped ? await list(failing) : []
  const sources = new Map<string, ReadonlyMap<string, string>>()
  for (const {path, dir} of packages ?? []) if (failing.includes(path)) sources.set(path, await testFiles(dir))
  const benchmarks = new Set(known.filter(isBenchmark).map(({group, name}) => `${group} ${name}`))
  const own =
    launch && runs.length > 0 ? [await foldRuns(runs, {...launch, cwd, root, retried, sources, benchmarks})] : []

  const listed = launch?.choice?.run !== undefined
  const runsByPackage = groupBy(runs, run => run.path)
  const cases: GoCase[] = []
  const gaps: Gap<GoSelector>[] = []
  for (const [group, tests] of groupBy(casesOf(ended, own, runs), test => test.group ?? '')) {
    const processes = runsByPackage.get(group) ?? []
    // What gotestsum reran is only what failed, so its first process tells what was cut off.
    const run = processes.at(retried ? 0 : -1)
    const source = [...(sources.get(group)?.values() ?? [])].join('\n')
    const marked = tests.some(everFailed) ? withNeeds(tests, source, run, launch?.choice, known) : tests
    const failedFast = launch?.failFast && tests.some(retried ? everFailed : hasFailed)
    const cut = (run ? run.cut : cutInReport(tests)) ?? (failedFast ? FAIL_FAST : undefined)
    const rerun = retried && processes.length > 1
    for (const test of marked) cases.push(test)
    gaps.push(...gapsIn({group, cases: marked, cut, listed, rerun, benchmarks: !!launch?.benchmarks}))
  }
  if (stopped || (failing.length > 0 && launch?.failFast)) {
    const cause = stopped ? STOPPED : FAIL_FAST
    const reached = new Set(runs.filter(run => run.status || run.tests.length > 0).map(run => run.path))
    gaps.push(
      ...(packages?.filter(({path}) => !reached.has(path)).map(({path}) => ({...cause, group: path})) ?? [cause])
    )
  }
  if (failing.length > 0 && launch?.failFast === undefined) gaps.push(...hiddenByFailFast(cases, gaps, listed))
  gaps.push(...leftOpen(ended, cases, runs))
  return {
    own,
    cases,
    gaps,
    problems: [...own, ...ended.reports].flatMap(report => problemsOf(report, own.length > 0)),
    seed: seedOf(runs.find(run => run.status === 'failed') ?? runs[0]),
    started: runs.map(run => run.path),
    byGotestsum: retried
  }
}

const groupOf = (test: GoCase): string | never[] => test.group ?? []
const isGo = ({producer}: Report<GoSelector>): boolean => producer === 'go' || producer === 'gotestsum'

async function runsOf({launch, exit}: GoEnded): Promise<{runs: Settled[]; retried: boolean}> {
  const saved = new EventStream(launch?.choice?.run !== undefined)
  if (launch?.saved?.isFresh(launch.saved.path)) {
    for await (const line of createInterface(createReadStream(launch.saved.path))) saved.read(line)
  }
  const retried = saved.packages.length > 0
  const runs = (retried ? saved : launch?.printed)?.packages ?? []
  // After a panic, test2json gives the binary no result of its own.
  for (const run of launch?.compiled && exit?.kind === 'exited' ? runs : []) run.status ??= 'failed'
  return {runs: runs.map(settle), retried}
}

/** gotestsum's header counts any line on standard error as an error. The events tell a build error from a warning. */
function problemsOf(report: Report<GoSelector>, hasEvents: boolean): Report['problems'] {
  const isCopy = hasEvents && !report.fromEvents && isGo(report)
  return isCopy ? report.problems.filter(({kind}) => kind !== 'unreadable-report') : report.problems
}

/** Under `-shuffle=on`, each package draws its own. */
function seedOf(run: Settled | undefined): string | undefined {
  return /^-test\.shuffle (\d+)$/m.exec(run?.output ?? '')?.[1]
}

/** The events are believed over the user's report of the same run, unless such a report gave the tests their names. */
function casesOf({reports, request}: GoEnded, own: readonly Report<GoSelector>[], runs: readonly Settled[]): GoCase[] {
  const known = 'known' in request ? request.known : []
  const shortened = known.some(test => !test.hook && (test.classname !== test.group || test.suite !== test.group))
  const ours = shortened && reports.some(isGo) ? [] : (own[0]?.cases ?? [])
  // A converter's report differs from the events where it knows less: after a crash, and about repeats.
  const isCopy = ({group = ''}: GoCase): boolean => group === '.' || runs.some(({path}) => path.endsWith(group))
  const others = reports.map(report =>
    ours.length > 0 && isGo(report) ? {cases: report.cases.filter(test => !isCopy(test))} : report
  )
  return [...ours, ...others.flatMap(report => withoutCopies(ours, [report])[0]?.cases ?? [])]
}

/** Notes on each failed test what its rerun needs. */
function withNeeds(
  tests: readonly GoCase[],
  source: string,
  run: Settled | undefined,
  choice: Choice | undefined,
  known: readonly GoCase[]
): GoCase[] {
  const seed = seedOf(run)
  const wholePackage = checksAfterSuccess(source) || run?.lateCrash
  const stepwise = hidesBehindSubtests(source)
  const earlier = new Map(known.map(test => [test.id, test]))
  const gist = ({message}: Attempt): string => message.replace(/\d+/g, '')
  // A subtest that fails in a new way without its siblings may depend on them.
  const missedSiblings = (test: GoCase): boolean =>
    (choice?.partial?.includes(topOf(test.name)) ?? false) &&
    !test.attempts.every(attempt => earlier.get(test.id)?.attempts.map(gist).includes(gist(attempt)))
  return tests.map(test => {
    if (!everFailed(test)) return test
    const withSiblings = parentsOf(test).length > 0 && (stepwise || missedSiblings(test))
    const needs = wholePackage ? 'package' : withSiblings ? 'siblings' : undefined
    return {...test, selector: {...test.selector, ...(seed && {seed}), ...(needs && {needs})}}
  })
}

/** `-failfast` leaves no trace, and ends the failed test's parents as well as the run. */
function hiddenByFailFast(
  cases: readonly GoCase[],
  gaps: readonly Gap<GoSelector>[],
  listed: boolean
): Gap<GoSelector>[] {
  const suspicion = {code: 'fail-fast', cause: '-failfast may have stopped the run', suspected: true} as const
  const waiting = new Set(gaps.flatMap(gap => gap.waitsFor ?? []))
  const inParents = cases
    .filter(test => hasFailed(test) && test.name.includes('/') && !test.attempts.at(-1)?.echo && !waiting.has(test))
    .map(test => ({...suspicion, group: test.group, waitsFor: [test]}))
  return listed ? inParents : [...inParents, suspicion]
}

/** The unnamed gaps that the launch was meant to close and never got to. */
function leftOpen({launch, reports}: GoEnded, cases: readonly GoCase[], runs: readonly Settled[]): Gap<GoSelector>[] {
  const started = new Set([
    ...runs.map(run => run.path),
    ...reports.flatMap(({suites}) => suites.map(({name}) => name))
  ])
  const reached = (gap: Gap<GoSelector>): boolean => {
    const tests = cases.filter(test => test.group === gap.group)
    const tops = (gap.waitsFor ?? []).filter(test => test.name.includes('/')).map(test => topOf(test.name))
    if (tops.length > 0 && tests.some(hasFailed))
      return tops.every(top => tests.some(test => test.name === top && hasRun(test)))
    return gap.group === undefined || tests.length > 0 || started.has(gap.group)
  }
  return (launch?.choice?.gaps ?? []).filter(gap => !gap.tests && !reached(gap))
}

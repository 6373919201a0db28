// What a launch of Go tests showed: its events, the user's reports, and what the sources add to them.
import {everFailed, hasFailed} from '../../results/status.ts'
import type {Problem, Report} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {readLines} from '../../system/lines.ts'
import {casesOnce} from '../copies.ts'
import type {Ended, Launch, Observation} from '../runner.ts'
import type {GoInvocation} from './command.ts'
import {type Settled, STOPPED, settle} from './ending.ts'
import {cutInReport, FAIL_FAST, type GoGap, gapsIn, hiddenByFailFast, notReached} from './gaps.ts'
import {TestCode} from './own-errors.ts'
import {FILES, type GoPackage, listDependencies, listPackages} from './packages.ts'
import type {Printer} from './printer.ts'
import {foldRuns, parentsOfFailures, type Repeats} from './results.ts'
import {type Choice, neverPassed} from './selection.ts'
import {checksAfterSuccess, hidesBehindSubtests, testFunctions, testSource} from './sources.ts'
import {EventStream} from './stream.ts'
import {type GoCase, type GoSelector, isBenchmark, parentsOf, topOf, unrunTest} from './subtests.ts'

export interface GoLaunch extends Launch, Repeats {
  /** Its own folder. */
  readonly dir: string
  /** Missing for the first run. */
  readonly choice?: Choice
  /** Missing where they are the command's own. */
  readonly packages?: readonly string[]
  /** A rerun that writes the user's own reports and profiles. */
  readonly writesFiles?: boolean
  /** It takes the place of the user's `-shuffle`. */
  readonly seed?: string
  /** Undefined where a script may have set it. */
  readonly failFast?: boolean
  readonly benchmarks?: boolean
  readonly compiled?: boolean
  /** The events on its standard output, and those that gotestsum saves. */
  readonly stream?: EventStream
  readonly saved?: EventStream
}

type GoEnded = Ended<GoSelector, GoLaunch>
type Listing = readonly GoPackage[] | undefined

/** Go numbers subtests of one name in the order of running, so another run may give the number to another. */
const NUMBERED = /#\d\d+$/
const OVERWRITTEN: Problem = {kind: 'incomplete-run', code: 'report-replaced', subject: 'gotestsum'}

/** Reads events from the launch's standard output. Without a `printer` they are shown as they are. */
export function printingEvents(launch: GoLaunch, printer?: Printer): GoLaunch & {readonly stream: EventStream} {
  const stream = new EventStream(launch.choice?.run !== undefined, printer)
  return {...launch, stream, translate: (line, tell) => stream.read(line, tell)}
}

/** Has gotestsum save its events, and follows them. */
export function savingEvents(launch: GoLaunch, path: string): GoLaunch {
  const saved = new EventStream(launch.choice?.run !== undefined)
  const follow = {path, read: saved.read.bind(saved)}
  return {...launch, env: {...launch.env, GOTESTSUM_JSONFILE: path}, saved, follow}
}

export async function observeGo(ended: GoEnded, invocation: GoInvocation): Promise<Observation<GoSelector>> {
  const {launch, request, reports} = ended
  const {test: goTest, command, context} = invocation
  const {cwd, root} = context
  const inScript = context.scriptLines !== undefined
  const known = 'known' in request ? request.known : []
  const byGotestsum = !!launch?.saved?.packages.length
  const starts = inScript && launch ? countStarts(ended, byGotestsum) : undefined
  const overwritten = byGotestsum && (starts ?? 0) > 1
  const listed = inScript ? undefined : await listPackages(goTest, command, context)
  const runs = runsOf(ended, overwritten, known.find(test => test.suite === FILES)?.group ?? listed?.[0]?.path)
  const failing = unique([
    ...runs.flatMap(run => (run.tests.some(test => test.status === 'failed') ? run.path : [])),
    ...(runs.length > 0 ? [] : reports).flatMap(({cases}) => cases.filter(hasFailed).flatMap(test => test.group ?? []))
  ])
  const stopped = runs.some(run => !run.status)
  const packages =
    inScript && ended.exit && (failing.length > 0 || stopped) ? await listNamed(failing, invocation) : listed
  const folders = new Map(packages?.filter(({path}) => failing.includes(path)).map(({path, dir}) => [path, dir]))
  const benchmarks = new Set(known.filter(isBenchmark).map(({group, name}) => `${group} ${name}`))
  for (const run of runs) await markQuietFailures(run, folders.get(run.path) ?? '', invocation)
  const options = {cwd, root, retried: byGotestsum, benchmarks}
  const own = launch && runs.length > 0 ? [await foldRuns(runs, {...launch, ...options})] : []

  const byName = launch?.choice?.run !== undefined
  const runsByPackage = groupBy(runs, run => run.path)
  const cases: GoCase[] = []
  const gaps: GoGap[] = []
  for (const [group, tests] of groupBy(casesOf(reports, own, runs, known), test => test.group ?? '')) {
    const processes = runsByPackage.get(group) ?? []
    // What gotestsum reran is only what failed, so its first process tells what was cut off.
    const run = processes.at(byGotestsum ? 0 : -1)
    const source = testSource(folders.get(group) ?? '')
    const stepwise = hidesBehindSubtests(source)
    const marked = withRetryNeeds(tests, {stepwise, wholePackage: checksAfterSuccess(source) || !!run?.lateCrash})
    // TestMain can set the flag itself.
    const failsFast = launch?.failFast || source.includes('Set("test.failfast"')
    const failedFast = failsFast && tests.some(byGotestsum ? everFailed : hasFailed)
    const cut = (run ? run.cut : cutInReport(tests)) ?? (failedFast ? FAIL_FAST : undefined)
    const rerun = byGotestsum && processes.length > 1
    for (const test of marked) cases.push(test)
    gaps.push(...gapsIn({group, cases: marked, cut, byName, rerun, stepwise, benchmarks: !!launch?.benchmarks}))
  }
  if (stopped || (failing.length > 0 && launch?.failFast)) {
    const cause = stopped ? STOPPED : FAIL_FAST
    const reached = new Set(runs.filter(run => run.status || run.tests.length > 0).map(run => run.path))
    const due = launch?.packages ?? packages?.map(({path}) => path)
    gaps.push(...(due?.filter(group => !reached.has(group)).map(group => ({...cause, group})) ?? [cause]))
  }
  if (failing.length > 0 && launch?.failFast === undefined) gaps.push(...hiddenByFailFast(cases, gaps, byName))
  gaps.push(...(await leftOpen(ended, cases, runs, invocation)))
  // gotestsum's header counts any line on standard error as an error. The events tell a build error from a warning.
  const problems = [...own, ...reports].flatMap(report =>
    report.problems.filter(({kind}) => !(kind === 'unreadable-report' && own[0] && !report.fromEvents && isGo(report)))
  )
  // Under a script's own `-shuffle=on`, each package draws its own seed.
  const seeded = runs.find(run => run.status === 'failed') ?? runs[0]
  const isRetried = byGotestsum ? runs.length > runsByPackage.size : reports.some(one => one.producer === 'gotestsum')
  return {
    own,
    cases,
    gaps,
    problems: overwritten && cases.some(hasFailed) ? [...problems, OVERWRITTEN] : problems,
    seed: /^-test\.shuffle (\d+)$/m.exec(seeded?.output ?? '')?.[1],
    version: listed?.[0]?.version,
    starts,
    retriedAlone: isRetried
  }
}

const isGo = ({producer}: Report<GoSelector>): boolean => producer === 'go' || producer === 'gotestsum'

/** The packages of a script's command are not known, so those that it has named are listed. */
async function listNamed(packages: readonly string[], {test, command, context}: GoInvocation): Promise<Listing> {
  return listPackages({...test, packages}, {...command}, context)
}

/** `filesPackage` is the package that named files lie in. */
function runsOf({launch, exit, hangs}: GoEnded, overwritten: boolean, filesPackage = FILES): Settled[] {
  let stream = launch?.saved?.packages.length ? launch.saved : launch?.stream
  // What was followed holds chance pieces of each run.
  if (overwritten && launch?.follow) {
    stream = new EventStream(false)
    for (const {text} of readLines(launch.follow.path)) stream.read(text)
  }
  return (stream?.packages ?? []).map(run => {
    // After a panic, test2json gives the binary no result of its own.
    if (launch?.compiled && exit?.kind === 'exited') run.status ??= 'failed'
    return settle(run.path === FILES ? {...run, path: filesPackage, suite: FILES} : run, hangs)
  })
}

/** How often the script started gotestsum, or else any one package. A later command with other packages is finished. */
function countStarts({launch, console}: GoEnded, byGotestsum: boolean): number {
  if (byGotestsum) return console.match(/^DONE \d+ tests?\b/gm)?.length ?? 0
  const told = launch?.stream?.packages.map(run => run.path) ?? []
  const paths = told.length > 0 ? told : (console.match(/(?<=^(?:ok {2}|FAIL)\t)\S+/gm) ?? [])
  return Math.max(0, ...[...groupBy(paths, path => path).values()].map(starts => starts.length))
}

async function markQuietFailures(run: Settled, dir: string, invocation: GoInvocation): Promise<void> {
  const parents = parentsOfFailures(run)
  const code = new TestCode(dir, () => listDependencies(invocation, dir))
  for (const test of run.tests) {
    if (test.status === 'failed' && (test.ranSuite || parents.has(test.name)))
      test.quiet = await code.onlyLogs(test.output)
  }
}

/** The events are believed over the user's report of the same run, unless such a report gave the tests their names. */
function casesOf(
  reports: readonly Report<GoSelector>[],
  own: readonly Report<GoSelector>[],
  runs: readonly Settled[],
  known: readonly GoCase[]
): readonly GoCase[] {
  const isShortened = ({hook, classname, suite, group}: GoCase): boolean =>
    !hook && (classname !== group || (suite !== group && suite !== FILES))
  if (!own[0]?.cases.length || (known.some(isShortened) && reports.some(isGo))) return casesOnce([], reports)
  // A converter's report differs from the events where it knows less: after a crash, and about repeats.
  // But a failure in a package that only passed here comes from another command.
  const isCopy = (test: GoCase): boolean =>
    runs.some(
      ({path, suite = path, status}) =>
        (test.group === '.' || suite.endsWith(test.group ?? '')) &&
        (status !== 'passed' || !hasFailed(test) || isBenchmark(test))
    )
  const others = reports.map(report => (isGo(report) ? {cases: report.cases.filter(test => !isCopy(test))} : report))
  return casesOnce(own, others)
}

/** Notes what each of a package's tests cannot be retried without. */
function withRetryNeeds(
  tests: readonly GoCase[],
  {stepwise, wholePackage}: {readonly stepwise: boolean; readonly wholePackage: boolean}
): GoCase[] {
  const repeated = new Set(tests.filter(({name}) => NUMBERED.test(name)).map(({name}) => name.replace(NUMBERED, '')))
  return tests.map(test => {
    const [top, ...below] = [...parentsOf(test), test.name].map(name => name.replace(NUMBERED, ''))
    const sequence = stepwise && below.length > 0 ? top : below.find(name => repeated.has(name))
    return {
      ...test,
      ...(sequence && {sequence}),
      ...(wholePackage && everFailed(test) && {retryScope: 'group'})
    }
  })
}

/** What the launch was asked to run, and did not. */
async function leftOpen(
  ended: GoEnded,
  cases: readonly GoCase[],
  runs: readonly Settled[],
  invocation: GoInvocation
): Promise<GoGap[]> {
  const {launch, request, reports} = ended
  if (request.kind !== 'select' || !launch?.choice) return []
  const {run, skip} = launch.choice
  const isOurs = (group = ''): boolean => launch.packages?.includes(group) ?? true
  const tests = request.tests.filter(({group, name}) => isOurs(group) && (run?.includes(topOf(name)) ?? true))
  const groups = request.groups === 'all' ? [] : request.groups.filter(isOurs)
  const paths = runs.map(({path}) => path)
  const suites = reports.flatMap(report => report.suites.map(({name}) => name))
  const started = new Set([...paths, ...suites, ...cases.flatMap(({group}) => group ?? [])])
  const gaps = notReached(tests, groups, cases, started)

  // A failure is skipped by its name, which takes along a test of that name that has yet to run elsewhere.
  const skipped = request.except
    .filter(test => neverPassed(test) && skip.includes(test.name))
    .map(test => topOf(test.name))
  if (run || invocation.context.scriptLines === undefined || skipped.length === 0) return gaps
  const cause = 'behind a script, -skip cannot tell it from the failed test of that name in another package'
  for (const {path: group, dir} of (await listNamed(paths, invocation)) ?? []) {
    const known = new Set(request.known.filter(test => test.group === group).map(test => test.name))
    const declared = testFunctions(testSource(dir))
    for (const name of declared.filter(name => skipped.includes(name) && !known.has(name))) {
      gaps.push({code: 'stopped', cause, group, tests: [unrunTest(name, group)]})
    }
  }
  return gaps
}

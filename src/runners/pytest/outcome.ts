import type {Description} from '../../results/fold.ts'
import {everFailed, hasFailed, hasRun, statusOf} from '../../results/status.ts'
import type {Attempt, Gap, Problem} from '../../results/test.ts'
import {groupBy} from '../../system/collections.ts'
import {succeeded} from '../../system/process.ts'
import {passExpectedFailures} from '../expected-failures.ts'
import {missedThreshold} from '../findings.ts'
import {foldLaunch, observed} from '../own-results.ts'
import type {Ended, Launch, Observation, RunnerContext} from '../runner.ts'
import {seedNote} from './hash-seed.ts'
import {fileOf} from './nodes.ts'
import {causeOf, containersOf, moduleOf, ownFrame, type PytestCase, type PytestSelector} from './tests.ts'

export interface PytestLaunch extends Launch {
  /** Where a pytest without the plug-in writes its report, unless the user's flag comes after ours. */
  readonly report: string
  readonly usersReport?: string
  readonly hashSeed?: string
}

/** A test as the plug-in describes it. */
type Announced = PytestSelector & Pick<PytestCase, 'suite' | 'classname' | 'name' | 'sequence' | 'retryScope'>

/** How pytest-dependency, and the `incremental` recipe in pytest's manual, skip a test after a failure. */
const AFTER_FAILURE = /\S depends on \S|previous test failed/
const UNEXPECTED_PASS = /^(\[XPASS\(strict\)\]|(Failed: )?Unexpected success)/
const SUMMARY = /\d (passed|failed|errors?)\b.{0,200} in \d[\d.]{0,12}s/
/** The last line of any run, even of one that selected nothing. `-qq` leaves it out. */
const CLOSING_LINE = /^=* ?(no tests ran|\d{1,9} [a-z].{0,200}) in \d[\d.]{0,12}s/gm
const STOPPED = /^!+ [^!\n]* !+$/m
const COVERAGE_MISSED = /^(FAIL Required test coverage of .*|ERROR: Coverage failure: .*)$/m
const NO_TESTS_COLLECTED = 5

/** `dataFile` is where coverage.py keeps what it measures. */
export async function readOutcome(
  ended: Ended<PytestSelector, PytestLaunch>,
  context: RunnerContext,
  dataFile: string
): Promise<Observation<PytestSelector>> {
  const {request, launch, exit, console: output} = ended
  const folded = await foldLaunch(ended, context, {runner: 'pytest', describe})
  // One of a script's commands may lack the plug-in, while another has it.
  const written = await ended.collect(launch ? [(!folded && launch.usersReport) || launch.report] : [])
  const own = [...(folded ? [folded] : []), ...(await Promise.all(written.map(({copy}) => context.readReport(copy))))]
  const seen = observed(own, ended)
  const isRerun = 'known' in request
  const data = isRerun || seen.cases.some(everFailed) ? await ended.collect([dataFile, `${dataFile}.*`]) : []
  const coverage = isRerun ? undefined : data.find(({path}) => path === dataFile)?.copy
  const cov = !folded && output.includes('coverage: platform')
  let cases: readonly PytestCase[] = seen.cases.map(test => {
    const noted = {...seedNote(test, request, launch?.hashSeed), ...(cov && {cov}), ...(coverage && {coverage})}
    return {...test, containers: containersOf(test), selector: {...test.selector, ...noted}}
  })
  cases = passExpectedFailures(cases, request, failedAsExpected)
  if (request.kind === 'select') cases = keepTeardownFailures(cases, request.tests)
  const failed = cases.filter(hasFailed)
  if (failed.length > 0 || request.kind === 'select') cases = inSequences(cases.map(markHeldBack))
  const cutOff = folded?.gaps ?? (failed.length > 0 ? unseenGap(output) : [])
  return {
    cases,
    own,
    gaps: request.kind === 'list' ? [] : [...heldBackGaps(cases, failed), ...cutOff],
    problems: [...seen.problems, ...(folded ? [] : printedProblems(output))],
    harmlessExit: (context.caught || isRerun) && exit?.kind === 'exited' && exit.code === NO_TESTS_COLLECTED,
    inOrder: own.length === 1 && folded?.starts === 1 && !cases.some(test => test.selector?.inWorker),
    assumptions: folded?.assumptions,
    starts: folded ? countStarts(ended, folded.starts + written.length) : 0,
    version: folded?.version,
    seed: folded?.seed ?? /^Using --randomly-seed=(\d+)/m.exec(output)?.[1]
  }
}

export function describe(test: Announced, attempts: readonly Attempt[]): Description<PytestSelector> {
  const {suite, classname, name, sequence, retryScope, ...selector} = test
  const failure = attempts.findLast(({status}) => status === 'failed')
  const place = {file: fileOf({id: test.node ?? ''}), line: ownFrame(classname, failure?.detail ?? '')?.line}
  const group = moduleOf(classname) || suite
  return {suite, classname, name, ...place, group, sequence, retryScope, cause: causeOf(failure?.message), selector}
}

/** A script's later pytest may lack the plug-in. Closing lines count only after a pass, since a failure may quote some. */
function countStarts({exit, console: output}: Ended, withResults: number): number {
  return Math.max(withResults, exit && succeeded(exit) ? (output.match(CLOSING_LINE)?.length ?? 0) : 0)
}

function failedAsExpected({selector}: PytestCase, {attempts}: PytestCase): boolean {
  if (selector?.xfail !== 'unsure') return selector?.xfail === 'marked'
  return attempts.every(({status, message}) => status !== 'failed' || UNEXPECTED_PASS.test(message))
}

/** With xdist another test may come last in a retry. While the shared tear-down fails, its first victim has not passed. */
function keepTeardownFailures(cases: readonly PytestCase[], retried: readonly PytestCase[]): PytestCase[] {
  const victims = new Set(retried.filter(test => test.retryScope).map(test => test.id))
  const shared = cases.filter(test => hasFailed(test) && test.retryScope)
  return cases.map(test => {
    if (!victims.has(test.id) || hasFailed(test)) return test
    const blamed = shared.find(other => other.retryScope === 'all' || other.group === test.group)
    return blamed ? {...test, attempts: blamed.attempts.slice(-1)} : test
  })
}

function markHeldBack(test: PytestCase): PytestCase {
  const [skip] = test.attempts
  const heldBack = skip && !hasRun(test) && AFTER_FAILURE.test(skip.message)
  return heldBack ? {...test, attempts: [{...skip, deliberate: false}]} : test
}

function isHeldBack(test: PytestCase): boolean {
  return statusOf(test) === 'skipped' && test.attempts[0]?.deliberate === false
}

/** Where no marker says what a test depends on, that may be any test of its file. */
function inSequences(cases: readonly PytestCase[]): PytestCase[] {
  const groups = new Set(cases.filter(test => isHeldBack(test) && !test.sequence).map(test => test.group))
  return cases.map(test => (groups.has(test.group) ? {...test, sequence: 'file'} : test))
}

function heldBackGaps(cases: readonly PytestCase[], failed: readonly PytestCase[]): Gap<PytestSelector>[] {
  const heldBack = cases.filter(isHeldBack)
  const failedIn = groupBy(failed, test => test.group)
  return [...groupBy(heldBack, test => test.group)].map(([group, tests]) => ({
    code: 'sequence',
    cause: 'a test that they depend on failed',
    tests,
    group,
    waitsFor: failedIn.get(group) ?? failed
  }))
}

/** Without the plug-in, only pytest's closing lines tell whether it stopped early. */
function unseenGap(output: string): Gap<PytestSelector>[] {
  if (STOPPED.test(output)) return [{code: 'stopped', cause: 'pytest stopped early'}]
  const cause = 'pytest may have stopped early (-x, --maxfail)'
  return SUMMARY.test(output) ? [] : [{code: 'fail-fast', cause, suspected: true}]
}

function printedProblems(output: string): Problem[] {
  const conftest = /^ImportError while loading conftest '?([^'\n]*)/m.exec(output)?.[1]
  return conftest
    ? [{kind: 'build-error', code: 'not-built', subject: conftest}]
    : missedThreshold(output, COVERAGE_MISSED)
}

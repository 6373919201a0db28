import {join} from 'node:path'
import type {IsFresh} from '../../junit/fresh.ts'
import {type Description, foldEvents, readEvents} from '../../results/fold.ts'
import {hasFailed, hasRun, statusOf} from '../../results/status.ts'
import type {Attempt, Gap, Problem} from '../../results/test.ts'
import {groupBy} from '../../system/collections.ts'
import {casesOnce} from '../copies.ts'
import {passExpectedFailures} from '../expected-failures.ts'
import type {Ended, Launch, Observation, RunnerContext} from '../runner.ts'
import {fileOf} from './nodes.ts'
import {causeOf, containersOf, moduleOf, ownFrame, type PytestCase, type PytestSelector} from './tests.ts'

export interface PytestLaunch extends Launch {
  readonly dir: string
  /** Where a pytest without the plug-in writes its report. */
  readonly report: string
  readonly isFresh: IsFresh
  readonly hashSeed?: string
}

/** A test as the plug-in describes it. */
interface Announced
  extends PytestSelector,
    Pick<PytestCase, 'suite' | 'classname' | 'name' | 'sequence' | 'retryScope'> {
  readonly node: string
}

/** How pytest-dependency, and the `incremental` recipe in pytest's manual, skip a test after a failure. */
const AFTER_FAILURE = /\S depends on \S|previous test failed/
const UNEXPECTED_PASS = /^(\[XPASS\(strict\)\]|(Failed: )?Unexpected success)/
const SUMMARY = /\d (passed|failed|errors?)\b.{0,200} in \d[\d.]{0,12}s/
const STOPPED = /^!+ [^!\n]* !+$/m
const COVERAGE_MISSED = /^(FAIL Required test coverage of .*|ERROR: Coverage failure: .*)$/m
const NO_TESTS_COLLECTED = 5

export async function readOutcome(
  {request, launch, exit, reports, console: output}: Ended<PytestSelector, PytestLaunch>,
  {cwd, root, caught, readReport}: RunnerContext
): Promise<Observation<PytestSelector>> {
  const events = launch ? await readEvents<Announced>(launch.dir) : []
  const folded =
    launch && events.length > 0
      ? await foldEvents(events, {runner: 'pytest', cwd, root, outputFile: join(launch.dir, 'output'), describe})
      : undefined
  // One of a script's commands may lack the plug-in, while another has it.
  const needed = !folded || launch?.report.startsWith(launch.dir)
  const written = needed && launch?.isFresh(launch.report) ? await readReport(launch.report) : undefined
  const own = [folded, written].filter(report => report !== undefined)
  const noted = {hashSeed: launch?.hashSeed, cov: (!folded && output.includes('coverage: platform')) || undefined}
  let cases: readonly PytestCase[] = casesOnce(own, reports)
  if (launch || noted.cov) {
    cases = cases.map(test => ({...test, containers: containersOf(test), selector: {...test.selector, ...noted}}))
  }
  cases = passExpectedFailures(cases, request, failedAsExpected)
  if (request.kind === 'select') cases = keepTeardownFailures(cases, request.tests)
  const failed = cases.filter(hasFailed)
  if (failed.length > 0 || request.kind === 'select') cases = cases.map(markHeldBack)
  const cutOff = folded?.gaps ?? (failed.length > 0 ? unseenGap(output) : [])
  return {
    cases,
    own,
    gaps: request.kind === 'list' ? [] : [...heldBackGaps(cases, failed), ...cutOff],
    problems: [...[...own, ...reports].flatMap(report => report.problems), ...(folded ? [] : printedProblems(output))],
    harmlessExit: (caught || 'known' in request) && exit?.kind === 'exited' && exit.code === NO_TESTS_COLLECTED,
    assumptions: folded?.assumptions,
    starts: folded?.starts,
    version: folded?.version,
    seed: folded?.seed ?? /^Using --randomly-seed=(\d+)/m.exec(output)?.[1]
  }
}

function describe(test: Announced, attempts: readonly Attempt[]): Description<PytestSelector> {
  const {suite, classname, name, sequence, retryScope, ...selector} = test
  const failure = attempts.findLast(({status}) => status === 'failed')
  return {
    suite,
    classname,
    name,
    file: fileOf({id: test.node}),
    line: ownFrame(classname, failure?.detail ?? '')?.line,
    group: moduleOf(classname) || suite,
    sequence,
    retryScope,
    cause: causeOf(failure?.message),
    selector
  }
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
    const heir = shared.find(other => other.retryScope === 'all' || other.group === test.group)
    return heir ? {...test, attempts: heir.attempts.slice(-1)} : test
  })
}

function markHeldBack(test: PytestCase): PytestCase {
  const [skip] = test.attempts
  const heldBack = skip && !hasRun(test) && AFTER_FAILURE.test(skip.message)
  return heldBack ? {...test, attempts: [{...skip, deliberate: false}]} : test
}

function heldBackGaps(cases: readonly PytestCase[], failed: readonly PytestCase[]): Gap<PytestSelector>[] {
  const heldBack = cases.filter(test => statusOf(test) === 'skipped' && test.attempts[0]?.deliberate === false)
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
  const conftest = /^ImportError while loading conftest .*/m.exec(output)?.[0]
  if (conftest) return [{kind: 'build-error', message: `${conftest} See pytest's output, and fix that file.`}]
  const line = COVERAGE_MISSED.exec(output)?.[0]
  return line ? [{kind: 'unexplained-exit', message: `${line}. No retry excuses a missed coverage threshold.`}] : []
}

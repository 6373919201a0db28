import {dirname, relative} from 'node:path'
import type {Hang} from '../../../results/hang.ts'
import {hasFailed, statusOf} from '../../../results/status.ts'
import type {Problem, Report} from '../../../results/test.ts'
import {sum} from '../../../system/collections.ts'
import {succeeded} from '../../../system/process.ts'
import {shorten} from '../../../system/text.ts'
import {withoutCopies} from '../../copies.ts'
import type {Ended, Observation} from '../../runner.ts'
import {gapsOfHang, type JvmCase, type JvmSelector, narrowTo, placed, setUpGaps, stoppedBuild} from '../classes.ts'
import {readTestNg} from '../testng.ts'

export const CLASS_BEGAN = /^\[INFO\] Running ([\w.$]+)$/
const LEVEL = /\[(?:INFO|WARNING|WARN|ERROR)\] |Tests run: /
const FAILED_GOAL = '[ERROR] Failed to execute goal '
const FORK_LOST =
  /The forked VM terminated without properly saying goodbye|There was (a timeout|an error)\b.{0,40} fork/
const TOTALS = /^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$/
const TEST_GOAL = /--- (?:maven-)?(?:surefire|failsafe)(?:-plugin)?:(\d[^\s:]{0,30}):/
/** A method, perhaps with the number of a parameter. Any other name is a label, which several tests may share. */
const UNIQUE_NAME = /^[^\s([]+(\([^)]*\))?(\[\d+(\]|:.*\])){0,9}$/s

interface MavenFacts {
  readonly cwd: string
  /** Copies of the reports that the launch wrote. */
  readonly own: readonly Report<JvmSelector>[]
  /** `skipAfterFailureCount` is set in a pom. */
  readonly failsFast: boolean
}

export function mavenOutcome(ended: Ended<JvmSelector>, {cwd, own, failsFast}: MavenFacts): Observation<JvmSelector> {
  const {console: output, exit, request} = ended
  const ours = own.flatMap(report => report.cases)
  const reports = [...own, ...withoutCopies(ours, ended.reports)]
  const limited = reports.some(({suites}) => Number(suites[0]?.properties['surefire.skipAfterFailureCount']) > 0)
  const mayStop =
    limited || (failsFast && (request.kind === 'first' || reports.some(({cases}) => cases.some(isCutOff))))
  const all = reports.flatMap(report => placeCases(report, cwd, mayStop))
  const {cases, gaps} = readTestNg(exit ? all.map(doubtOwnRerun) : all, false)
  gaps.push(...setUpGaps(cases))
  const problems = reports.flatMap(report => report.problems)
  const seen = {cases, gaps, problems, own, retriedAlone: true}
  if (ended.stopped) {
    // Surefire writes a class's report once the class has ended. The module of a hung one is not known.
    const withHung = [...cases, ...(ended.hangs ?? []).map(hungCase)]
    return {...seen, cases: withHung, gaps: [...gaps, ...gapsOfHang('Maven', withHung)]}
  }
  const failed = cases.filter(hasFailed)
  const lines = output.split('\n').map(withoutTime)
  const goals = failedGoals(lines)
  const builds = lines.filter(line => /^\[INFO\] BUILD (SUCCESS|FAILURE)/.test(line))
  const lost = FORK_LOST.test(output) ? [lostFork(lines)] : exitedInClass(lines)
  const others = lost.length > 0 ? lost : goals.filter(goal => !goal.byTests).map(otherGoal)
  problems.push(...others, ...unreportedFailures(lines, cases))
  if (failed.length > 0 && !narrowTo(request)) {
    const hasSucceeded = (exit && succeeded(exit)) || output.includes('BUILD SUCCESS')
    if (mayStop) gaps.push({code: 'fail-fast', cause: 'skipAfterFailureCount stopped the run'})
    if (goals.some(goal => goal.byTests)) gaps.push(stoppedBuild('Maven', failed))
    else if (!hasSucceeded) gaps.push(stoppedBuild('Maven', failed, true))
  }
  return {
    ...seen,
    seed: /-Dsurefire\.runOrder\.random\.seed=(\d+)/.exec(output)?.[1],
    // Under -q, no build shows its end.
    starts: builds.length,
    statesCause: builds.length + goals.length > 0,
    version: TEST_GOAL.exec(output)?.[1]
  }
}

function hungCase({test, attempt, at}: Hang): JvmCase {
  const {suite, classname, name, hook, selector} = test
  const id = `${classname}::${name}`
  return {id, suite, classname, name, hook, ...at, attempts: [attempt], selector: {...selector, failFast: true}}
}

/** Surefire gives no reason for the tests that it cuts off, or only that they were cancelled or stopped. */
export function isCutOff({attempts}: JvmCase): boolean {
  return attempts.every(
    ({status, message}) => status === 'skipped' && /^\??$|cancel|skipAfter|StoppedByUser/i.test(message)
  )
}

/** A line may start with a time stamp. One with two levels comes from a build that a test started, and keeps both. */
export function withoutTime(line: string): string {
  const at = Math.max(0, line.search(LEVEL))
  const before = line.slice(0, at).split(' ')
  return line.slice(before.every(word => word === '' || /\d/.test(word)) ? at : 0).trimEnd()
}

function failedGoals(lines: readonly string[]): {first: string; byTests: boolean}[] {
  return lines.flatMap((line, index) => {
    if (!line.startsWith(FAILED_GOAL)) return []
    const [, account = ''] = lines
      .slice(index, index + 5)
      .join('\n')
      .split(FAILED_GOAL)
    const byTests = /surefire|failsafe/.test(line) && /individual test results|There are test failures/.test(account)
    return {first: line.slice(FAILED_GOAL.length), byTests}
  })
}

function placeCases({path, suites: [suite], cases}: Report<JvmSelector>, cwd: string, failFast: boolean): JvmCase[] {
  const basedir = suite?.properties.basedir
  const module = basedir === undefined ? undefined : relative(cwd, basedir) || '.'
  const schema = suite?.attributes['xsi:noNamespaceSchemaLocation'] ?? ''
  const failsafe = schema.includes('failsafe') || dirname(path).endsWith('failsafe-reports')
  const selector: JvmSelector = {plugin: failsafe ? 'failsafe' : 'surefire', ...(module && {module}), failFast}
  return cases.map(test => placed(test, module && module !== '.' ? `${module}/` : '', selector))
}

/** With its own reruns on, Surefire scores tests of one name as one, and calls it flaky if any of them passes. */
function doubtOwnRerun(test: JvmCase): JvmCase {
  if (test.attempts.length === 1 || statusOf(test) !== 'passed' || UNIQUE_NAME.test(test.name)) return test
  return {...test, attempts: test.attempts.slice(0, -1)}
}

function lostFork(lines: readonly string[]): Problem {
  const heading = lines.findIndex(line => line.endsWith('Crashed tests:'))
  const crashed = heading < 0 ? undefined : lines[heading + 1]?.split(' ').at(-1)
  return {kind: 'incomplete-run', code: 'jvm-ended', subject: crashed ?? 'Maven'}
}

/** With `forkCount=0`, a test's `System.exit` ends Maven itself, with any code. */
function exitedInClass(lines: readonly string[]): Problem[] {
  const last = lines.findLast(line => CLASS_BEGAN.test(line) || /Tests run: |BUILD (SUCCESS|FAILURE)/.test(line))
  const subject = CLASS_BEGAN.exec(last ?? '')?.[1]
  return subject ? [{kind: 'incomplete-run', code: 'jvm-ended', subject}] : []
}

function otherGoal({first}: {readonly first: string}): Problem {
  const quote = shorten(first.trim(), 400)
  if (/Coverage checks have not been met/.test(first))
    return {kind: 'unexplained-exit', code: 'coverage-threshold', quote}
  return /compile|^on project /i.test(first)
    ? {kind: 'build-error', code: 'not-built', subject: 'A module', quote}
    : {kind: 'unexplained-exit', code: 'outside-tests', subject: 'Maven', quote}
}

/** A report can be lost: a later execution of the same class overwrites it. */
function unreportedFailures(lines: readonly string[], cases: readonly JvmCase[]): Problem[] {
  const counted = sum(lines.flatMap(line => TOTALS.exec(line)?.slice(1) ?? []).map(Number))
  const reported = cases.flatMap(test => test.attempts).filter(({status}) => status === 'failed').length
  if (counted <= reported) return []
  return [{kind: 'no-report', code: 'counts-differ', subject: 'Maven', of: 'failures', counted, reported}]
}

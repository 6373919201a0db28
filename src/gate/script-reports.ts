// A script with `reports`: divides the tests in them among the caught invocations and the script, so that each counts once.
import type {Assumption} from '../results/reasons.ts'
import {everFailed, hasFailed} from '../results/status.ts'
import type {ProblemKind, TestCase} from '../results/test.ts'
import {withoutCopies} from '../runners/copies.ts'
import {assess, type Invocation, nameOf} from './invocation.ts'
import {joinScriptRetries} from './script-retries.ts'
import type {LaunchResult} from './state.ts'

/** An invocation with one of these may be missing from the reports for that very reason. */
const BREAKDOWNS: readonly ProblemKind[] = [
  'build-error',
  'no-report',
  'unreadable-report',
  'unexplained-exit',
  'incomplete-run'
]

type Seen = Omit<LaunchResult, 'exitedZero'>

/** One of the user's reports, and the caught invocation that wrote it, if one did. */
export interface ScriptReport {
  readonly cases: readonly TestCase[]
  readonly writer?: Invocation
}

export interface Division {
  /** The invocations whose verdicts are no part of the step's. */
  readonly uncounted: readonly Invocation[]
  /** What the gate has yet to judge, as the script's own. */
  readonly left: Seen
  /** The caught invocations decide, so running the script again would change nothing. */
  readonly isDecided: boolean
  /** No failure in the reports can have reached the script as an exit code, so none explains an error of its own. */
  readonly mustSucceed: boolean
  readonly assumed: readonly Assumption[]
}

export function divideReports(
  seen: Seen,
  reports: readonly ScriptReport[],
  caught: readonly Invocation[],
  exitedZero: boolean
): Division {
  // A converter's report knows only of an invocation's first run.
  const firstRun = (one: Invocation): readonly TestCase[] => one.rounds[0]?.cases ?? []
  const beside = (ours: readonly TestCase[]): readonly TestCase[] => withoutCopies(ours, [seen])[0]?.cases ?? []
  const writers = new Set(reports.map(({writer}) => writer))
  const parts = joinScriptRetries(caught).map(({joined, tries}) => {
    const {blocks, problems} = assess(joined)
    const isHeld = tries.some(one => writers.has(one) || beside(firstRun(one)).length < seen.cases.length)
    // One that the reports do not hold can still be why the script failed.
    const counts = isHeld || problems.some(({kind}) => BREAKDOWNS.includes(kind)) || (!exitedZero && blocks)
    return {tries, blocks, isHeld, counts, name: joined.caught ? nameOf(joined.caught) : ''}
  })
  const assumed = parts
    .filter(({blocks, counts}) => blocks && !counts)
    .map(({name}) => ({code: 'not-in-reports', invocation: name}) as const)
  const uncounted = parts.flatMap(({counts, tries}) => (counts ? [] : tries))
  const held = parts.flatMap(({isHeld, tries}) => (isHeld ? tries : []))
  const cases = beside(held.flatMap(firstRun))
  const decided = {uncounted, isDecided: true, mustSucceed: true, assumed}
  if (parts.some(({blocks, counts}) => blocks && counts))
    return {...decided, left: {...seen, cases, gaps: [], harmlessExit: true}}

  const groups = new Set(cases.map(test => test.group))
  const gaps = seen.gaps.filter(gap => (gap.group === undefined ? cases.some(everFailed) : groups.has(gap.group)))
  const unjudged = cases.some(hasFailed) || gaps.length > 0
  // A script that converts its runner's output stops at an excused failure there, and only all of it can run again.
  const isConverted = reports.some(({cases, writer}) => !writer && cases.some(hasFailed))
  if (!unjudged && held.length > 0 && (exitedZero || !isConverted))
    return {...decided, left: {...seen, cases, gaps, harmlessExit: true}}
  return {uncounted: caught, left: seen, isDecided: false, mustSucceed: !unjudged, assumed}
}

// A script with `reports`: divides the tests in them among the caught invocations and the script, so that each counts once.
import type {Round} from '../results/round.ts'
import {everFailed, hasFailed} from '../results/status.ts'
import type {Problem, ProblemKind, TestCase} from '../results/test.ts'
import {withoutCopies} from '../runners/copies.ts'
import type {Observation} from '../runners/runner.ts'
import {concatenated} from '../system/collections.ts'
import {blocks, type JudgedPart} from './join.ts'
import {TOLD_ELSEWHERE} from './judge.ts'

/** Keeps the gate from running the script again when a caught invocation has blocked. */
const ALREADY_BLOCKED: Problem = {kind: 'incomplete-run', code: TOLD_ELSEWHERE, message: 'A caught invocation blocks.'}

/** An invocation with one of these may be missing from the reports for that very reason. */
const BREAKDOWNS: readonly ProblemKind[] = [
  'build-error',
  'no-report',
  'unreadable-report',
  'unexplained-exit',
  'incomplete-run'
]

export interface Division<Caught> {
  /** The invocations whose verdicts count. */
  readonly counted: readonly Caught[]
  /** What the gate has yet to judge, as the script's own. */
  readonly left: Observation
  /** No failure in the reports can have reached the script as an exit code, so none explains an error of its own. */
  readonly mustSucceed: boolean
  readonly assumptions: readonly string[]
}

export function divideReports<Caught extends JudgedPart & {readonly rounds: readonly Round[]}>(
  seen: Observation,
  caught: readonly Caught[],
  exitedZero: boolean
): Division<Caught> {
  // The user's reports know only of an invocation's first run.
  const firstRun = (one: Caught): readonly TestCase[] => one.rounds[0]?.cases ?? []
  const beside = (ours: readonly TestCase[]): readonly TestCase[] => withoutCopies(ours, [seen])[0]?.cases ?? []
  const held = caught.filter(one => beside(firstRun(one)).length < seen.cases.length)
  const brokeDown = ({result}: Caught): boolean => result.problems.some(({kind}) => BREAKDOWNS.includes(kind))
  // One that the reports do not hold can still be why the script failed.
  const counted = caught.filter(one => held.includes(one) || brokeDown(one) || (!exitedZero && blocks(one.result)))
  const assumptions = caught
    .filter(one => blocks(one.result) && !counted.includes(one))
    .map(
      ({name}) =>
        `${name} failed, but \`reports\` holds none of its tests, so Flakegate assumed that it does not matter. ` +
        'Add its report, or leave `reports` out.'
    )
  const cases = beside(concatenated(held.map(firstRun)))
  if (counted.some(one => blocks(one.result))) {
    const left = {...seen, cases, gaps: [], problems: [...seen.problems, ALREADY_BLOCKED]}
    return {counted, left, mustSucceed: false, assumptions}
  }
  const groups = new Set(cases.map(test => test.group))
  const gaps = seen.gaps.filter(gap => (gap.group === undefined ? cases.some(everFailed) : groups.has(gap.group)))
  const unjudged = cases.some(hasFailed) || gaps.length > 0
  if (exitedZero && !unjudged && held.length > 0)
    return {counted, left: {...seen, cases, gaps}, mustSucceed: true, assumptions}
  // The script may have to run again as a whole, and that judges all its tests anew.
  return {counted: [], left: seen, mustSucceed: !unjudged, assumptions}
}

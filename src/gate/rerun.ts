// What a round that finishes or retries adds to the state.
import {signatureOf} from '../results/same-failure.ts'
import {everFailed, hasPassed, hasRun, statusOf} from '../results/status.ts'
import {caseKey} from '../results/test.ts'
import type {Selection} from '../runners/runner.ts'
import {sum, unique} from '../system/collections.ts'
import {isCertain, type OpenGap, openGaps, stillOpen, toGap} from './gaps.ts'
import {
  addCases,
  chargeTime,
  endedFailed,
  failingSince,
  failuresOf,
  type Ledger,
  locator,
  outermostParent,
  ranIn,
  testsAt
} from './ledger.ts'
import {namedIn, type RerunPlan} from './plan.ts'
import {underFirstNames} from './renamed.ts'
import {groupsRunWhole, holds, type Wish} from './selection.ts'
import {assumptionsIn, type GateState, isThreshold, type LaunchResult, mayHideAnotherFailure} from './state.ts'

/** A round that has ended. */
interface Ended {
  /** The state that it was planned from. */
  readonly before: GateState
  readonly plan: RerunPlan
  readonly launches: readonly LaunchResult[]
  readonly scope: Wish['scope']
  readonly wallMs: number
}

interface Rerun extends Ended {
  readonly round: number
  /** A failure or a problem may have kept it from doing all that it was asked. */
  readonly metTrouble: boolean
  /** Whether the test at this index had run in an earlier round. */
  hadRun(index: number): boolean
}

export function afterRerun(ended: Ended): GateState {
  const {before, plan, launches, wallMs} = ended
  const {selects, hasRerun} = before.abilities
  const round = before.rounds + 1
  const problems = launches.flatMap(launch => launch.problems)
  const metTrouble = problems.length > 0 || launches.some(launch => launch.cases.some(endedFailed))
  const hadRun = (index: number): boolean => hasRun(before.ledger[index] ?? {attempts: []})
  const rerun = {...ended, round, metTrouble, hadRun}
  // A retry leaves most tests out by design, so its unnamed gaps mean nothing, unless it saw a failure that it cannot name.
  const told = launches
    .flatMap(launch => launch.gaps)
    .filter(gap => gap.tests || plan.gaps.length > 0 || (gap.code === 'unseen' && !gap.suspected))
  const seen = openGaps(addResults(rerun), told)
  const ledger = widenRetries(rerun, noteWhoRanWithout(rerun, countRetries(rerun, seen.ledger)))
  // Tests that run for the first time would have taken this time anyway. The rest is the failures' doing.
  const firstAttempts = ledger.flatMap((test, index) => (hadRun(index) ? [] : test.attempts))
  const finishingMs = Math.min(wallMs, 1000 * sum(firstAttempts.map(({seconds}) => seconds)))
  const causes =
    plan.purpose === 'retry' ? plan.retry : before.ledger.flatMap((test, index) => (everFailed(test) ? index : []))
  return {
    ...before,
    rounds: round,
    ledger: chargeTime(ledger, causes, wallMs - finishingMs),
    gaps: gapsLeft(rerun, ledger, seen.gaps),
    problems: [...before.problems, ...problems.filter(problem => !isThreshold(problem))],
    thresholds: [...(selects === 'everything' ? [] : before.thresholds), ...problems.filter(isThreshold)],
    assumptions: [...before.assumptions, ...launches.flatMap(assumptionsIn)],
    mayHideAnotherFailure:
      before.mayHideAnotherFailure || (plan.purpose === 'finish' && launches.some(mayHideAnotherFailure)),
    reachedEnd: before.reachedEnd || (!hasRerun && launches.some(launch => launch.exitedZero)),
    closings: before.closings + (plan.purpose === 'close' ? 1 : 0),
    narrowRounds: wasNarrow(rerun, ledger) ? [...before.narrowRounds, round] : before.narrowRounds,
    wholeMs: before.wholeMs + finishingMs
  }
}

function wasNarrow({round, hadRun}: Rerun, ledger: Ledger): boolean {
  return ledger.some((test, index) => !test.hook && hadRun(index) && !ranIn(test, round))
}

function addResults(rerun: Rerun): Ledger {
  const {before, plan, launches, round} = rerun
  const due = new Set(before.gaps.flatMap(gap => gap.tests ?? []))
  return launches.reduce((ledger, launch) => {
    // While tests are missing, a new name may be one of those.
    const cases = before.gaps.some(isCertain) ? launch.cases : underFirstNames(launch.cases, ledger, plan.retry)
    return passSilentHooks(addCases(ledger, cases, round, due), launch, groupsCovered(rerun, launch), round)
  }, before.ledger)
}

/** The groups that a launch ran from their start to their end. */
function groupsCovered(
  {before: {abilities, ledger}, plan, scope}: Rerun,
  {cases, exitedZero}: LaunchResult
): Selection['groups'] {
  if (abilities.selects === 'everything') return 'all'
  if (abilities.selects !== 'names') {
    const gaps = plan.gaps.map(gap => toGap(ledger, gap))
    return plan.purpose === 'close' ? [] : groupsRunWhole({tests: testsAt(ledger, plan.retry), scope, gaps})
  }
  // A script that is given names may run whole files. It shows that by passing a test that no name of ours led to.
  if (!exitedZero) return []
  const told = testsAt(ledger, namedIn(plan, ledger)).map(({name}) => name)
  const ran = new Set(cases.filter(hasRun).map(caseKey))
  const partly = new Set(
    ledger.filter(test => !test.hook && hasRun(test) && !ran.has(caseKey(test))).map(({group}) => group)
  )
  const untold = cases.filter(test => !test.hook && hasPassed(test) && !told.some(name => name.includes(test.name)))
  return unique(untold.flatMap(({group}) => (partly.has(group) ? [] : (group ?? []))))
}

/** Most runners write a hook only when it fails, so its absence from a full run of its group is its pass. */
export function passSilentHooks(
  ledger: Ledger,
  {
    cases,
    gaps,
    problems
  }: Pick<LaunchResult, 'cases' | 'problems'> & {gaps: readonly Pick<OpenGap, 'group' | 'suspected'>[]},
  whole: Selection['groups'],
  round: number
): Ledger {
  if (whole.length === 0 || problems.length > 0) return ledger
  return ledger.map(test => {
    if (!test.hook || hasPassed(test) || !hasRun(test) || ranIn(test, round) || !holds(whole, test)) return test
    const isNear = ({group = test.group}): boolean => test.group === undefined || group === test.group
    const near = cases.filter(isNear)
    const passed =
      near.some(other => !other.hook && statusOf(other) === 'passed') &&
      !near.some(other => other.hook && endedFailed(other)) &&
      !gaps.filter(isNear).some(isCertain)
    return passed ? {...test, attempts: [...test.attempts, {status: 'passed', seconds: 0, message: '', round}]} : test
  })
}

/**
 * Each test that ran again uses up a retry, and so does one that was asked for and did not run. But under a script's
 * fail-fast, a failure keeps the others from running. Then only the test that failed is charged; one always is, so
 * the loop ends.
 */
function countRetries({plan, round, hadRun, metTrouble}: Rerun, ledger: Ledger): Ledger {
  const asked = new Set(plan.retry)
  const mayHaveStopped = ledger.some(
    (test, index) => ranIn(test, round) && endedFailed(test) && (asked.has(index) || !hadRun(index))
  )
  const absence = {status: 'skipped', seconds: 0, message: 'The rerun did not run it.', round} as const
  return ledger.map((test, index) => {
    if (!hadRun(index)) return test
    const retries = (test.retries ?? 0) + 1
    if (ranIn(test, round)) return {...test, retries}
    if (mayHaveStopped || !asked.has(index) || plan.purpose === 'close') return test
    return {...test, retries, missed: !metTrouble, attempts: [...test.attempts, absence]}
  })
}

/**
 * A test that fails in a new way alone may need the tests before it. It is retried with its parent test, and then with
 * its whole file or package. The retry that showed this does not count.
 */
function widenRetries({before, plan, scope, round, hadRun}: Rerun, ledger: Ledger): Ledger {
  const asked = new Set(scope === 'test' ? plan.retry : [])
  const ranInPart = new Set(
    ledger.filter(test => !test.hook && hasRun(test) && !ranIn(test, round)).map(test => test.group)
  )
  return ledger.map((test, index) => {
    if (test.retryScope || test.hook || !endedFailed(test) || !ranInPart.has(test.group)) return test
    const withParent = !test.retriedWithParent && outermostParent(test, ledger) && {...test, retriedWithParent: true}
    // A subtest that a sibling had cut off has now had its first run without that sibling.
    if (!hadRun(index)) return withParent || test
    const usual = failuresOf(test, failingSince(test)).map(signatureOf)
    const now = asked.has(index) ? failuresOf(test, round).map(signatureOf) : []
    if (now.length === 0 || now.some(signature => usual.includes(signature))) return test
    return {...(withParent || {...test, retryScope: 'group'}), retries: before.ledger[index]?.retries}
  })
}

/** Marks the tests of an ordered group that had to run without a failed test before them. */
function noteWhoRanWithout({plan, round}: Rerun, ledger: Ledger): Ledger {
  const absent = new Map<number, string>()
  for (const {tests = [], waitsFor} of plan.gaps) {
    const blocker = testsAt(ledger, waitsFor).find(test => !ranIn(test, round))
    if (blocker) for (const index of tests) absent.set(index, blocker.name)
  }
  return ledger.map((test, index) =>
    absent.has(index) && ranIn(test, round) ? {...test, ranWithout: absent.get(index)} : test
  )
}

function gapsLeft(rerun: Rerun, ledger: Ledger, seen: readonly OpenGap[]): OpenGap[] {
  const planned = new Set(rerun.plan.gaps)
  const untouched = rerun.before.gaps.filter(gap => !planned.has(gap))
  const carried = notProvenClosed(rerun, ledger, seen)
  const unnamed = new Set(carried.filter(gap => !gap.tests).map(gap => gap.group))
  const fresh = seen.filter(gap => gap.tests || !unnamed.has(gap.group))
  const stalls = stallsAfter(rerun, ledger)
  return stillOpen(ledger, [...untouched, ...[...carried, ...fresh].map(gap => ({...gap, stalls}))])
}

/** Of the gaps that the round was meant to close, those that may still be open. */
function notProvenClosed(rerun: Rerun, ledger: Ledger, seen: readonly OpenGap[]): OpenGap[] {
  const {before, plan, launches} = rerun
  if (plan.gaps.length === 0) return []
  const {selects} = before.abilities
  const isTrusted = launches.length > 0 && launches.every(launch => launch.problems.length === 0)
  const isWhole = isTrusted && (selects === 'everything' || (selects === 'names' && ranMoreThanTold(rerun, ledger)))
  const covered = isTrusted && selects === 'names' ? launches.map(launch => groupsCovered(rerun, launch)) : []
  const closesUnnamed = (gap: OpenGap): boolean =>
    isWhole || (isTrusted && selects === 'exactly') || covered.some(groups => holds(groups, gap))
  // Skipped in a full run that names it in no gap: the user's own filter leaves it out.
  const listed = isWhole ? unique(launches.flatMap(launch => launch.cases).map(locator(ledger))).flat() : []
  const accounted = new Set([...seen.flatMap(gap => gap.tests ?? []), ...listed])
  return plan.gaps
    .filter(gap => gap.tests || !closesUnnamed(gap))
    .map(gap => ({...gap, tests: gap.tests?.filter(index => !accounted.has(index))}))
}

/** That is how a script that is given names shows that it ran the user's whole command. */
function ranMoreThanTold(rerun: Rerun, ledger: Ledger): boolean {
  const told = new Set(namedIn(rerun.plan, rerun.before.ledger))
  return (
    !wasNarrow(rerun, ledger) &&
    ledger.some((test, index) => !told.has(index) && !test.hook && ranIn(test, rerun.round))
  )
}

/** How many rounds in a row have now tried to close these gaps, and run nothing new. */
function stallsAfter({before, plan, hadRun, metTrouble}: Rerun, ledger: Ledger): number {
  const sofar = plan.gaps.reduce((most, gap) => Math.max(most, gap.stalls), 0)
  // The gaps only came along with a retry.
  if (plan.purpose === 'retry' && before.abilities.selects === 'exactly') return sofar
  if (plan.gaps.length === 0 || ledger.some((test, index) => !test.hook && hasRun(test) && !hadRun(index))) return 0
  // With no failure in its way, another round would do the same again.
  return metTrouble ? sofar + 1 : Number.POSITIVE_INFINITY
}

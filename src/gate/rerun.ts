// What a round that finishes or retries adds to the state.
import {signatureOf} from '../results/same-failure.ts'
import {hasPassed, hasRun, statusOf} from '../results/status.ts'
import {caseKey} from '../results/test.ts'
import type {Selection} from '../runners/runner.ts'
import {groupBy, sum, unique} from '../system/collections.ts'
import {type OpenGap, openGaps, stillOpen, testsAt, toGap} from './gaps.ts'
import {addCases, chargeTime, endedFailed, failuresOf, type Ledger, locator, ranIn, type Tracked} from './ledger.ts'
import type {RerunPlan} from './plan.ts'
import {underFirstNames} from './renamed.ts'
import {namedIn, outermostParent} from './requests.ts'
import {groupsRunWhole, holds, type Wish} from './selection.ts'
import {
  type Abilities,
  assumptionsIn,
  type GateState,
  isThreshold,
  type LaunchResult,
  mayHideAnotherFailure
} from './state.ts'

/** A round that has ended. */
export interface Rerun {
  /** The state that it was planned from. */
  readonly before: GateState
  readonly plan: RerunPlan
  readonly launches: readonly LaunchResult[]
  readonly abilities: Abilities
  readonly scope: Wish['scope']
  readonly wallMs: number
}

export function afterRerun(rerun: Rerun): GateState {
  const {before, plan, launches, abilities} = rerun
  const seen = openGaps(addResults(rerun), gapsSeen(rerun))
  const ledger = widenRetries(rerun, noteWhoRanWithout(rerun, countRetries(rerun, seen.ledger)))
  const problems = launches.flatMap(launch => launch.problems)
  const finishingMs = timeOnNewTests(rerun, ledger)
  return {
    ...before,
    rounds: roundOf(rerun),
    ledger: chargeTime(ledger, causesOf(rerun), rerun.wallMs - finishingMs),
    gaps: gapsLeft(rerun, ledger, seen.gaps),
    problems: [...before.problems, ...problems.filter(problem => !isThreshold(problem))],
    thresholds: [...(abilities.selects === 'everything' ? [] : before.thresholds), ...problems.filter(isThreshold)],
    assumptions: [...before.assumptions, ...launches.flatMap(assumptionsIn)],
    mayHideAnotherFailure:
      before.mayHideAnotherFailure || (plan.purpose === 'finish' && launches.some(mayHideAnotherFailure)),
    reachedEnd: before.reachedEnd || (!abilities.hasRerun && launches.some(launch => launch.exitedZero)),
    closings: before.closings + (plan.purpose === 'close' ? 1 : 0),
    narrowRounds: wasNarrow(rerun, ledger) ? [...before.narrowRounds, roundOf(rerun)] : before.narrowRounds,
    wholeMs: before.wholeMs + finishingMs
  }
}

function roundOf({before}: Rerun): number {
  return before.rounds + 1
}

function ranInEarlierRound({before}: Rerun, index: number): boolean {
  const test = before.ledger[index]
  return test !== undefined && hasRun(test)
}

/** A failure or a problem may have kept the round from doing all that it was asked. */
function metTrouble({launches}: Rerun): boolean {
  return launches.some(launch => launch.cases.some(endedFailed) || launch.problems.length > 0)
}

function wasNarrow(rerun: Rerun, ledger: Ledger): boolean {
  return ledger.some((test, index) => !test.hook && ranInEarlierRound(rerun, index) && !ranIn(test, roundOf(rerun)))
}

function addResults(rerun: Rerun): Ledger {
  const {before, plan, launches} = rerun
  const due = new Set(before.gaps.flatMap(gap => gap.tests ?? []))
  return launches.reduce((ledger, launch) => {
    // While tests are missing, a new name may be one of those.
    const missing = before.gaps.some(gap => !gap.suspected)
    const cases = missing ? launch.cases : underFirstNames(launch.cases, ledger, plan.retry)
    return passSilentHooks(
      addCases(ledger, cases, roundOf(rerun), due),
      launch,
      groupsCovered(rerun, launch),
      roundOf(rerun)
    )
  }, before.ledger)
}

function groupsCovered(rerun: Rerun, launch: LaunchResult): Selection['groups'] {
  const {abilities, before, plan, scope} = rerun
  if (abilities.selects === 'everything') return 'all'
  if (abilities.selects === 'names') return groupsSeenWhole(rerun, launch)
  const gaps = plan.gaps.map(gap => toGap(before.ledger, gap))
  return plan.purpose === 'close' ? [] : groupsRunWhole({tests: testsAt(before.ledger, plan.retry), scope, gaps})
}

/** A script that is given names may run whole files. It shows that by passing a test that no name of ours led to. */
function groupsSeenWhole({abilities, plan, before}: Rerun, {cases, exitedZero}: LaunchResult): string[] {
  if (abilities.selects !== 'names' || !exitedZero) return []
  const told = testsAt(before.ledger, namedIn(plan, before.ledger)).map(({name}) => name)
  const ran = new Set(cases.filter(hasRun).map(caseKey))
  const partly = new Set(
    before.ledger.filter(test => !test.hook && hasRun(test) && !ran.has(caseKey(test))).map(({group}) => group)
  )
  const untold = cases.filter(test => !test.hook && hasPassed(test) && !told.some(name => name.includes(test.name)))
  return unique(untold.flatMap(({group}) => (partly.has(group) ? [] : (group ?? []))))
}

/** Most runners write a hook only when it fails, so its absence from a full run of its group is its pass. */
export function passSilentHooks(
  ledger: Ledger,
  {cases, gaps, problems}: Pick<LaunchResult, 'cases' | 'gaps' | 'problems'>,
  whole: Selection['groups'],
  round: number
): Ledger {
  if (whole.length === 0 || problems.length > 0) return ledger
  return ledger.map(test => {
    if (!test.hook || hasPassed(test) || !hasRun(test) || ranIn(test, round)) return test
    const within = (group: string | undefined): boolean =>
      group === undefined || test.group === undefined || group === test.group
    const passed =
      holds(whole, test) &&
      cases.some(other => within(other.group) && !other.hook && statusOf(other) === 'passed') &&
      !cases.some(other => within(other.group) && other.hook && endedFailed(other)) &&
      !gaps.some(gap => within(gap.group) && !gap.suspected)
    return passed ? {...test, attempts: [...test.attempts, {status: 'passed', seconds: 0, message: '', round}]} : test
  })
}

/** A retry leaves most tests out by design, so its unnamed gaps mean nothing, unless it saw a failure that it cannot name. */
function gapsSeen({launches, plan}: Rerun): LaunchResult['gaps'] {
  const gaps = launches.flatMap(launch => launch.gaps)
  return gaps.filter(gap => gap.tests || plan.gaps.length > 0 || (gap.code === 'unseen' && !gap.suspected))
}

/**
 * Each test that ran again uses up a retry, and so does one that was asked for and did not run. But under a script's
 * fail-fast, a failure keeps the others from running. Then only the test that failed is charged; one always is, so
 * the loop ends.
 */
function countRetries(rerun: Rerun, ledger: Ledger): Ledger {
  const round = roundOf(rerun)
  const asked = new Set(rerun.plan.retry)
  const mayHaveStopped = ledger.some(
    (test, index) => ranIn(test, round) && endedFailed(test) && (asked.has(index) || !ranInEarlierRound(rerun, index))
  )
  const missed = !metTrouble(rerun)
  const absence = {status: 'skipped', seconds: 0, message: 'The rerun did not run it.', round} as const
  return ledger.map((test, index) => {
    if (!ranInEarlierRound(rerun, index)) return test
    const retries = (test.retries ?? 0) + 1
    if (ranIn(test, round)) return {...test, retries}
    if (mayHaveStopped || !asked.has(index) || rerun.plan.purpose === 'close') return test
    return {...test, retries, missed, attempts: [...test.attempts, absence]}
  })
}

/**
 * A test that fails in a new way alone may need the tests before it. It is retried with its parent test, and then with
 * its whole file or package. The retry that showed this does not count.
 */
function widenRetries(rerun: Rerun, ledger: Ledger): Ledger {
  const {before, plan, scope} = rerun
  const round = roundOf(rerun)
  const asked = new Set(scope === 'test' ? plan.retry : [])
  const ranInPart = new Set(
    ledger.filter(test => !test.hook && hasRun(test) && !ranIn(test, round)).map(test => test.group)
  )
  return ledger.map((test, index) => {
    if (test.retryScope || test.hook || !endedFailed(test) || !ranInPart.has(test.group)) return test
    // A subtest that a sibling had cut off has now had its first run without that sibling.
    if (!ranInEarlierRound(rerun, index))
      return outermostParent(test, ledger) ? {...test, retriedWithParent: true} : test
    if (!asked.has(index)) return test
    const inSuite = test.newFailureIn ?? failuresOf(test)[0]?.round ?? 1
    const [earlier = [], now = []] = [inSuite, round].map(at => failuresOf(test).filter(({round = 1}) => round === at))
    if (now.length === 0 || now.some(failure => earlier.some(one => signatureOf(one) === signatureOf(failure))))
      return test
    const wider =
      !test.retriedWithParent && outermostParent(test, ledger)
        ? {retriedWithParent: true}
        : ({retryScope: 'group'} as const)
    return {...test, ...wider, retries: before.ledger[index]?.retries}
  })
}

/** Marks the tests of an ordered group that had to run without a failed test before them. */
function noteWhoRanWithout(rerun: Rerun, ledger: Ledger): Ledger {
  const round = roundOf(rerun)
  const absent = new Map<number, string>()
  for (const {tests = [], waitsFor} of rerun.plan.gaps) {
    const blocker = waitsFor.flatMap(index => ledger[index] ?? []).find(test => !ranIn(test, round))
    if (blocker) for (const index of tests) absent.set(index, blocker.name)
  }
  return ledger.map((test, index) =>
    absent.has(index) && ranIn(test, round) ? {...test, ranWithout: absent.get(index)} : test
  )
}

/** Tests that run for the first time would have taken this time anyway. */
function timeOnNewTests(rerun: Rerun, ledger: Ledger): number {
  const seconds = ledger.flatMap((test, index) =>
    ranInEarlierRound(rerun, index) ? [] : test.attempts.map(a => a.seconds)
  )
  return Math.min(rerun.wallMs, 1000 * sum(seconds))
}

/** The failures that made this round necessary. */
function causesOf({plan, before}: Rerun): readonly number[] {
  if (plan.purpose === 'retry') return plan.retry
  return before.ledger.flatMap((test, index) => (test.attempts.some(({status}) => status === 'failed') ? index : []))
}

function gapsLeft(rerun: Rerun, ledger: Ledger, seen: readonly OpenGap[]): OpenGap[] {
  const planned = new Set(rerun.plan.gaps)
  const untouched = rerun.before.gaps.filter(gap => !planned.has(gap))
  const carried = notProvenClosed(rerun, ledger, seen)
  const unnamed = groupBy(
    carried.filter(gap => !gap.tests),
    gap => gap.group
  )
  const fresh = seen.filter(gap => gap.tests || !unnamed.has(gap.group))
  const stalls = stallsAfter(rerun, ledger)
  return stillOpen(ledger, [...untouched, ...[...carried, ...fresh].map(gap => ({...gap, stalls}))])
}

/** Of the gaps that the round was meant to close, those that may still be open. */
function notProvenClosed(rerun: Rerun, ledger: Ledger, seen: readonly OpenGap[]): OpenGap[] {
  const {plan, launches, abilities} = rerun
  const trusted = launches.length > 0 && launches.every(launch => launch.problems.length === 0)
  const whole = trusted && ranEverything(rerun, ledger)
  const closesUnnamed = whole || (trusted && abilities.selects === 'exactly')
  const wholeGroups: (string | undefined)[] = trusted ? launches.flatMap(launch => groupsSeenWhole(rerun, launch)) : []
  const accounted = new Set(seen.flatMap(gap => gap.tests ?? []))
  if (whole && plan.gaps.length > 0) {
    // Skipped in a full run that names it in no gap: the user's own filter leaves it out.
    const indexesOfEach = new Set(launches.flatMap(launch => launch.cases).map(locator(ledger)))
    for (const indexes of indexesOfEach) for (const index of indexes) accounted.add(index)
  }
  return plan.gaps
    .filter(gap => gap.tests || !(closesUnnamed || wholeGroups.includes(gap.group)))
    .map(gap => ({...gap, tests: gap.tests?.filter(index => !accounted.has(index))}))
}

/** Whether the round ran the user's whole command; a script given names shows that by running more than it was told. */
function ranEverything(rerun: Rerun, ledger: Ledger): boolean {
  const {abilities, plan, before} = rerun
  if (abilities.selects !== 'names') return abilities.selects === 'everything'
  const told = new Set(namedIn(plan, before.ledger))
  const ranUntold = (test: Tracked, index: number): boolean =>
    !told.has(index) && !test.hook && ranIn(test, roundOf(rerun))
  return !wasNarrow(rerun, ledger) && ledger.some(ranUntold)
}

/** How many rounds in a row have now tried to close these gaps, and run nothing new. */
function stallsAfter(rerun: Rerun, ledger: Ledger): number {
  const {plan, abilities} = rerun
  const sofar = plan.gaps.reduce((most, gap) => Math.max(most, gap.stalls), 0)
  // The gaps only came along with a retry.
  if (plan.purpose === 'retry' && abilities.selects === 'exactly') return sofar
  const ranNewTest = ledger.some((test, index) => !test.hook && hasRun(test) && !ranInEarlierRound(rerun, index))
  if (ranNewTest || plan.gaps.length === 0) return 0
  // With no failure in its way, another round would do the same again.
  return metTrouble(rerun) ? sofar + 1 : Number.POSITIVE_INFINITY
}

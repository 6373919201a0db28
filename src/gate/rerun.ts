// What a round that finishes or retries adds to the state.
import {hasPassed, hasRun, statusOf} from '../results/status.ts'
import {caseKey} from '../results/test.ts'
import {groupBy, sum, unique} from '../system/collections.ts'
import {type OpenGap, openGaps, stillOpen, testsAt} from './gaps.ts'
import {addCases, chargeTime, endedFailed, type Ledger, locator, ranIn, type Tracked} from './ledger.ts'
import {underFirstNames} from './renamed.ts'
import {
  type Abilities,
  type GateState,
  hasCrashed,
  type LaunchResult,
  leavesCauseUnstated,
  type RerunPlan
} from './state.ts'

/** A round that has ended. */
export interface Rerun {
  /** The state that it was planned from. */
  readonly before: GateState
  readonly plan: RerunPlan
  readonly launches: readonly LaunchResult[]
  readonly abilities: Abilities
  readonly wallMs: number
}

export function afterRerun(rerun: Rerun): GateState {
  const {before, plan, launches, abilities} = rerun
  const seen = openGaps(addResults(rerun), gapsSeen(rerun))
  const ledger = noteWhoRanWithout(rerun, countRetries(rerun, seen.ledger))
  const finishingMs = timeOnNewTests(rerun, ledger)
  return {
    ...before,
    rounds: roundOf(rerun),
    ledger: chargeTime(ledger, causesOf(rerun), rerun.wallMs - finishingMs),
    gaps: gapsLeft(rerun, ledger, seen.gaps),
    problems: [...before.problems, ...launches.flatMap(launch => launch.problems)],
    assumptions: [...before.assumptions, ...launches.flatMap(launch => launch.assumptions ?? [])],
    causeUnstated: before.causeUnstated || (plan.purpose === 'finish' && launches.some(leavesCauseUnstated)),
    crashed: before.crashed || launches.some(hasCrashed),
    reachedEnd: before.reachedEnd || (abilities.throughRun && launches.some(launch => launch.exitedZero)),
    closings: before.closings + (plan.purpose === 'close' ? 1 : 0),
    narrowRounds: wasNarrow(rerun, ledger) ? [...before.narrowRounds, roundOf(rerun)] : before.narrowRounds,
    wholeMs: before.wholeMs + finishingMs
  }
}

/** The tests that a script is told about: never none, since an empty selector means different things to all. */
export function namedIn(plan: RerunPlan, ledger: Ledger): number[] {
  const named = [...plan.retry, ...plan.gaps.flatMap(gap => gap.tests ?? [])]
  if (named.length > 0) return named
  return [...ledger.entries()].filter(([, test]) => !hasPassed(test)).map(([place]) => place)
}

function roundOf({before}: Rerun): number {
  return before.rounds + 1
}

function ranBefore({before}: Rerun, place: number): boolean {
  const test = before.ledger[place]
  return test !== undefined && hasRun(test)
}

/** A failure or a problem may have kept the round from doing all that it was asked. */
function metTrouble({launches}: Rerun): boolean {
  return launches.some(launch => launch.cases.some(endedFailed) || launch.problems.length > 0)
}

function wasNarrow(rerun: Rerun, ledger: Ledger): boolean {
  return ledger.some((test, place) => !test.hook && ranBefore(rerun, place) && !ranIn(test, roundOf(rerun)))
}

function addResults(rerun: Rerun): Ledger {
  const {before, plan, launches} = rerun
  const due = new Set(before.gaps.flatMap(gap => gap.tests ?? []))
  return launches.reduce((ledger, launch) => {
    // While tests are missing, a new name may be one of those.
    const missing = before.gaps.some(gap => !gap.suspected)
    const cases = missing ? launch.cases : underFirstNames(launch.cases, ledger, plan.retry)
    const covers = launch.covers ?? groupsRunWhole(rerun, launch)
    return passSilentHooks(addCases(ledger, cases, roundOf(rerun), due), {...launch, covers}, roundOf(rerun))
  }, before.ledger)
}

/** A script that is given names may run whole files. It shows that by passing a test that no name of ours led to. */
function groupsRunWhole({abilities, plan, before}: Rerun, {cases, exitedZero}: LaunchResult): string[] {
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
function passSilentHooks(ledger: Ledger, {covers, cases, gaps, problems}: LaunchResult, round: number): Ledger {
  if (!covers?.length || problems.length > 0) return ledger
  return ledger.map(test => {
    if (!test.hook || hasPassed(test) || !hasRun(test) || ranIn(test, round)) return test
    const within = (group: string | undefined): boolean =>
      group === undefined || test.group === undefined || group === test.group
    const passed =
      (covers === 'all' || (test.group !== undefined && covers.includes(test.group))) &&
      cases.some(other => within(other.group) && !other.hook && statusOf(other) === 'passed') &&
      !cases.some(other => within(other.group) && other.hook && endedFailed(other)) &&
      !gaps.some(gap => within(gap.group) && !gap.suspected)
    return passed ? {...test, attempts: [...test.attempts, {status: 'passed', seconds: 0, message: '', round}]} : test
  })
}

/** A retry leaves most tests out by design, so its unnamed gaps mean nothing, unless it saw a failure that it cannot place. */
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
    (test, place) => ranIn(test, round) && endedFailed(test) && (asked.has(place) || !ranBefore(rerun, place))
  )
  const missed = !metTrouble(rerun)
  const absence = {status: 'skipped', seconds: 0, message: 'The rerun did not run it.', round} as const
  return ledger.map((test, place) => {
    if (!ranBefore(rerun, place)) return test
    const retries = (test.retries ?? 0) + 1
    if (ranIn(test, round)) return {...test, retries}
    if (mayHaveStopped || !asked.has(place) || rerun.plan.purpose === 'close') return test
    return {...test, retries, missed, attempts: [...test.attempts, absence]}
  })
}

/** Marks the tests of an ordered group that had to run without a failed test before them. */
function noteWhoRanWithout(rerun: Rerun, ledger: Ledger): Ledger {
  const round = roundOf(rerun)
  const absent = new Map<number, string>()
  for (const {tests = [], waitsFor} of rerun.plan.gaps) {
    const blocker = waitsFor.flatMap(place => ledger[place] ?? []).find(test => !ranIn(test, round))
    if (blocker) for (const place of tests) absent.set(place, blocker.name)
  }
  return ledger.map((test, place) =>
    absent.has(place) && ranIn(test, round) ? {...test, ranWithout: absent.get(place)} : test
  )
}

/** Tests that run for the first time would have taken this time anyway. */
function timeOnNewTests(rerun: Rerun, ledger: Ledger): number {
  const seconds = ledger.flatMap((test, place) => (ranBefore(rerun, place) ? [] : test.attempts.map(a => a.seconds)))
  return Math.min(rerun.wallMs, 1000 * sum(seconds))
}

/** The failures that made this round necessary. */
function causesOf({plan, before}: Rerun): readonly number[] {
  if (plan.purpose === 'retry') return plan.retry
  return before.ledger.flatMap((test, place) => (test.attempts.some(({status}) => status === 'failed') ? place : []))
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
  const wholeGroups: (string | undefined)[] = trusted ? launches.flatMap(launch => groupsRunWhole(rerun, launch)) : []
  const accounted = new Set(seen.flatMap(gap => gap.tests ?? []))
  if (whole && plan.gaps.length > 0) {
    // Skipped in a full run that names it in no gap: the user's own filter leaves it out.
    const placesOfEach = new Set(launches.flatMap(launch => launch.cases).map(locator(ledger)))
    for (const places of placesOfEach) for (const place of places) accounted.add(place)
  }
  return plan.gaps
    .filter(gap => gap.tests || !(closesUnnamed || wholeGroups.includes(gap.group)))
    .map(gap => ({...gap, tests: gap.tests?.filter(place => !accounted.has(place))}))
}

/** Whether the round ran the user's whole command; a script given names shows that by running more than it was told. */
function ranEverything(rerun: Rerun, ledger: Ledger): boolean {
  const {abilities, plan, before} = rerun
  if (abilities.selects !== 'names') return abilities.selects === 'everything'
  const told = new Set(namedIn(plan, before.ledger))
  const ranUntold = (test: Tracked, place: number): boolean =>
    !told.has(place) && !test.hook && ranIn(test, roundOf(rerun))
  return !wasNarrow(rerun, ledger) && ledger.some(ranUntold)
}

/** How many rounds in a row have now tried to close these gaps, and run nothing new. */
function stallsAfter(rerun: Rerun, ledger: Ledger): number {
  const {plan, abilities} = rerun
  const sofar = plan.gaps.reduce((most, gap) => Math.max(most, gap.stalls), 0)
  // The gaps only came along with a retry.
  if (plan.purpose === 'retry' && abilities.selects === 'exactly') return sofar
  const ranNewTest = ledger.some((test, place) => !test.hook && hasRun(test) && !ranBefore(rerun, place))
  if (ranNewTest || plan.gaps.length === 0) return 0
  // With no failure in its way, another round would do the same again.
  return metTrouble(rerun) ? sofar + 1 : Number.POSITIVE_INFINITY
}

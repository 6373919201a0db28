// A narrow retry drops the tests among which a test failed. A confirmation runs the user's whole command again.
import {type Assumption, type Obstacle, type Some, some} from '../results/reasons.ts'
import {failAlike} from '../results/same-failure.ts'
import {everFailed, hasPassed, hasRun} from '../results/status.ts'
import {caseKey, shownName, type TestCase} from '../results/test.ts'
import {sum} from '../system/collections.ts'
import {type FailedTest, failedTests, isCovered, isKnownFlake} from './failed-tests.ts'
import {
  addCases,
  endedFailed,
  failuresOf,
  type Ledger,
  locator,
  ranIn,
  type Tracked,
  type TrackedAttempt,
  usualSeconds
} from './ledger.ts'
import {isBlocked} from './plan.ts'
import type {Policy} from './policy.ts'
import {type Abilities, type GateState, holdsCommand, type LaunchResult, mayHideAnotherFailure} from './state.ts'
import {compareRuns, ranBefore} from './whole-runs.ts'

/** An invocation that took no longer is confirmed even for known flakes. */
export const QUICK_MS = 60_000
/** A known flake is none if chance would so seldom make it fail in every confirmation. */
const UNLIKELY = 0.03
/** Added to a flake's runs, so that one strike in a short history does not pass for a high rate. */
const ASSUMED_CLEAN_RUNS = 20

/** One confirmation that has run. */
export interface Confirmation {
  /** The state that it was planned from. */
  readonly before: GateState
  readonly launches: readonly LaunchResult[]
  /** The quarantined tests that it was to leave out. */
  readonly except: readonly TestCase[]
  /** The earlier confirmations' rounds. */
  readonly earlier: readonly number[]
}

/** How many confirmations may run; none where none is needed. */
export function confirmationsAllowed(state: GateState, policy: Policy, abilities: Abilities): number {
  const {confirm, retries} = policy
  const all = failedTests(state, policy)
  // Where each rerun is all of the script, each is a confirmation already.
  const possible = confirm !== 'never' && holdsCommand(abilities) && ['exactly', 'names'].includes(abilities.selects)
  if (!possible || all.length === 0 || isLost(state, policy)) return 0
  const flakes = all.filter(failed => !isCovered(failed))
  const quarantined = new Set(all.filter(isCovered).map(({test}) => test))
  if (!state.ledger.some(test => hasPassed(test) && !test.hook && !quarantined.has(test))) return 0
  const areKnown = flakes.every(({test}) => isKnownFlake(test, policy))
  // A runner's own reruns or repeats can give a pass even with `retries: 0`.
  const tries = Math.max(confirm === 'always' || !areKnown ? 1 : 0, retries)
  if (state.thresholds.length > 0 || state.first.needsWholeRun) return tries
  // Finishing splits a run over several processes, which can keep one test from breaking another.
  if (flakes.length === 0 && !state.mayHideAnotherFailure && state.rounds === 1) return 0
  if (confirm === 'always') return tries
  const passedByItself =
    state.rounds === 1 && state.reachedEnd && !state.first.failed && state.narrowRounds.length === 0
  // A quarantined test may split every run, so no later one would show what that hides.
  const isSplit = state.ledger.some(test => hasRun(test) && !ranIn(test, 1) && test.ranWithout === undefined)
  const isExcusedByHistory = state.wholeMs > QUICK_MS && areKnown && !(quarantined.size > 0 && isSplit)
  return passedByItself || isExcusedByHistory ? 0 : tries
}

/** A flake that only `on-flaky: known` blocks is still confirmed, since that is how it becomes known. */
export function isLost(state: GateState, policy: Policy): boolean {
  // A build that stops at a missed threshold leaves the rest to the whole run that decides on it.
  const gaps = state.gaps.filter(gap => gap.code !== 'after-tests' || state.thresholds.length === 0)
  return isBlocked({...state, gaps}, policy.onFlaky === 'known' ? {...policy, onFlaky: 'pass'} : policy)
}

/** Adds a confirmation's failures to the ledger. One that a test has not had before must be retried like any other. */
export function withFailures({before, launches, earlier}: Confirmation): GateState {
  const round = before.rounds + 1
  const cases = launches.flatMap(launch => launch.cases)
  // A confirmation that a test only passes adds nothing worth listing.
  const troubled = before.ledger.filter(test => earlier.some(one => failedIn(test, one)))
  const listed = new Set(
    [...troubled, ...cases.filter(test => everFailed(test) && failuresOf(test).length > 0)].map(caseKey)
  )
  const known = new Set(before.ledger.map(caseKey))
  const added = cases.filter(test => listed.has(caseKey(test)) || (before.gaps.length > 0 && !known.has(caseKey(test))))
  const ledger = addCases(before.ledger, added, round, new Set()).map(test => {
    const old = failuresOf(test).filter(failure => failure.round !== round)
    const isNew = failuresOf(test).some(failure => failure.round === round && !old.some(one => failAlike(one, failure)))
    return isNew ? {...test, newFailureIn: round, retries: 0, missed: undefined} : test
  })
  // No later try makes up for a data race.
  const races = launches.flatMap(launch => launch.problems).filter(({code}) => code === 'race-outside-specs')
  // Until the confirmation proves clean, a pass in it says nothing.
  return {
    ...before,
    ledger,
    problems: [...before.problems, ...races],
    rounds: round,
    narrowRounds: [...before.narrowRounds, round]
  }
}

/** What a confirmation showed, once its new failures have been retried. Without an `obstacle`, it is clean. */
export function readConfirmation(
  confirmation: Confirmation,
  retried: GateState,
  {policy, abilities, tries}: {readonly policy: Policy; readonly abilities: Abilities; readonly tries: number}
): {state: GateState; obstacle?: Obstacle} {
  const {before, launches, except, earlier} = confirmation
  const round = before.rounds + 1
  const unrepeatable = failedTests(retried, policy).filter(failed => cannotRunTwice(failed, confirmation))
  const state = setAside(retried, unrepeatable, before)
  const all = failedTests(state, policy)
  const stillFailing = failingIn(launches, state.ledger)
  const failed = all.filter(({test}) => failedIn(test, round) && stillFailing.has(test))
  const isTolerated = ({test}: FailedTest): boolean =>
    isKnownFlake(test, policy) &&
    !([1, ...earlier].every(one => failedIn(test, one)) && rateOf(test, policy) ** tries < UNLIKELY)
  const culprit = failed.find(one => !isCovered(one) && !isTolerated(one))?.test
  if (culprit) return {state, obstacle: failureOf(culprit, round)}
  const [problem] = launches.flatMap(launch => launch.problems)
  if (problem) return {state, obstacle: {is: 'problem', problem}}

  const {missing, skipped, reordered} = compareRuns(before, launches, except)
  const aside = [...unrepeatable.map(({test}) => test), ...skipped]
  const quarantined = failed.filter(isCovered).map(({test}) => test)
  const needsProof = (test: Tracked): boolean => failuresOf(test).length > 0 && !isKnownFlake(test, policy)
  // Only a cut that every try would meet is put up with. The next one leaves out a quarantined test that has now failed.
  const leftOut = new Set(except.map(caseKey))
  const failsForGood = ({test, excuse}: FailedTest): boolean =>
    excuse.kind === 'covered' && (test.hook === true || leftOut.has(caseKey(test)))
  const isCutForGood =
    failed.every(failsForGood) && (aside.length > 0 || (failed.length > 0 && !missing.some(needsProof)))
  if (missing.length > 0 && !isCutForGood) return {state, obstacle: {is: 'missing', tests: names(missing)}}
  // A script that takes no arguments cannot be given a seed.
  const canKeepOrder = abilities.firstRun === 'command' || !abilities.hasRerun
  if (reordered && canKeepOrder) return {state, obstacle: {is: 'order'}}
  const otherOrder = !canKeepOrder && (reordered || launches.some(({seed}) => seed !== before.first.seed))

  const ranAll = except.length === 0 && missing.length === 0
  const exitedZero = launches.every(launch => launch.exitedZero)
  const hidesMore = missing.length > 0 || launches.some(mayHideAnotherFailure)
  const assumptions: Assumption[] = []
  if (aside.length > 0) assumptions.push({code: 'cannot-run-twice', tests: names(aside)})
  else if (quarantined.length > 0 && hidesMore) assumptions.push({code: 'quarantined-ran', tests: names(quarantined)})
  if (otherOrder) assumptions.push({code: 'other-order'})
  const unproven = new Set([...missing, ...aside, ...failed.map(({test}) => test)].map(caseKey))
  const cases = launches.flatMap(launch => launch.cases)
  const passed = new Set(
    all
      .filter(({test, verdict}) => verdict === 'flaky' && !otherOrder && !unproven.has(caseKey(test)))
      .filter(({test}) => !leftOut.has(caseKey(test)) && ranBefore(test, aside, cases))
      .map(({test}) => test)
  )
  return {
    state: {
      ...state,
      ledger: state.ledger.map(test => (passed.has(test) ? {...test, inSuite: 'passed'} : test)),
      assumptions: [...state.assumptions.filter(({code}) => !ranAll || code !== 'runner'), ...assumptions],
      thresholds: ranAll ? [] : state.thresholds,
      gaps: exitedZero ? state.gaps.filter(gap => gap.tests && !gap.suspected) : state.gaps,
      mayHideAnotherFailure: state.mayHideAnotherFailure && hidesMore && assumptions.length === 0,
      reachedEnd: state.reachedEnd || exitedZero
    }
  }
}

/** Blocks, since no confirmation was clean. `rounds` are theirs, and `putBack` the files that were reset for them. */
export function withoutConfirmation(
  state: GateState,
  rounds: readonly number[],
  obstacle: Obstacle,
  putBack: Some | undefined,
  policy: Policy
): GateState {
  const alwaysFails = ({test, verdict}: FailedTest): boolean =>
    verdict === 'flaky' && rounds.every(round => failedIn(test, round)) && (rounds.length > 1 || failedIn(test, 1))
  const suspects = obstacle.is === 'failure' ? failedTests(state, policy).filter(failed => !isCovered(failed)) : []
  const victims = new Set(suspects.filter(alwaysFails).map(({test}) => test))
  if (victims.size > 0) {
    return {
      ...state,
      ledger: state.ledger.map(test => (victims.has(test) ? {...test, inSuite: 'fails', putBack} : test))
    }
  }
  const kind = obstacle.is === 'problem' ? obstacle.problem.kind : 'not-confirmed'
  return {
    ...state,
    thresholds: [],
    problems: [...state.problems, {kind, code: 'not-confirmed', tries: rounds.length, obstacle}]
  }
}

/** Where every rerun is all of the script: a test that failed in the latest, and that has no excuse but a pass in another. */
export function unconfirmedFailure(state: GateState, policy: Policy): Obstacle | undefined {
  const failed = failedTests(state, policy).filter(one => !isCovered(one))
  const latest = failed.find(({test}) => ranIn(test, state.rounds) && endedFailed(test) && !isKnownFlake(test, policy))
  return latest && failureOf(latest.test, state.rounds)
}

export function failureOf(test: Tracked, round: number): Obstacle {
  const failure = failuresOf(test).find(attempt => (attempt.round ?? 1) === round)
  return {is: 'failure', test: shownName(test), failure: failure?.message ?? ''}
}

function failedIn(test: Tracked, round: number): boolean {
  return failuresOf(test).some(failure => (failure.round ?? 1) === round)
}

/** Those that the runner's own retry did not pass in their place. */
function failingIn(launches: readonly LaunchResult[], ledger: Ledger): Set<Tracked | undefined> {
  const cases = launches.flatMap(({cases, retriedAlone}) => cases.filter(retriedAlone ? everFailed : endedFailed))
  return new Set(cases.flatMap(locator(ledger)).map(index => ledger[index]))
}

function rateOf(test: Tracked, {history}: Policy): number {
  const {failures = 0, runs = 0} = history?.baseline(test) ?? {}
  return failures / (runs + ASSUMED_CLEAN_RUNS)
}

/** It had passed, and now fails both in the suite and alone. A tear-down that does so may be a check that a flake hid. */
function cannotRunTwice({test, index, verdict, noRetry}: FailedTest, {before, launches}: Confirmation): boolean {
  const round = before.rounds + 1
  if (verdict !== 'failed' || noRetry || test.newFailureIn !== round) return false
  const earlier = before.ledger[index]
  const inRetries = failuresOf(test).filter(failure => (failure.round ?? 1) > round)
  const isAmong = (failures: readonly TrackedAttempt[]) => (failure: TrackedAttempt) =>
    failures.some(other => failAlike(other, failure))
  const hasComeBack = earlier && inRetries.some(isAmong(failuresOf(earlier)))
  // It failed otherwise alone, and as in the confirmation only once its retry was widened to its neighbours.
  const needsNeighbours = inRetries.findIndex(isAmong(failuresOf(test).filter(one => one.round === round))) > 0
  if (inRetries.length === 0 || hasComeBack || needsNeighbours) return false
  if (!test.hook) return earlier !== undefined && hasPassed(earlier)
  return launches.some(({gaps}) => gaps.some(({code, group = test.group}) => code === 'set-up' && group === test.group))
}

/** Their attempts since `before` stay in the ledger, but are no failures. */
function setAside(state: GateState, tests: readonly FailedTest[], before: GateState): GateState {
  const indexes = new Set(tests.map(({index}) => index))
  const ledger = state.ledger.map((test, index) => {
    if (!indexes.has(index)) return test
    const attempts = test.attempts.map(attempt =>
      (attempt.round ?? 1) > before.rounds ? {...attempt, setAside: true} : attempt
    )
    return {...test, attempts, newFailureIn: before.ledger[index]?.newFailureIn}
  })
  return {...state, ledger}
}

function names(tests: readonly TestCase[]): Some {
  return some(tests.map(shownName))
}

/** A confirmation takes about as long as the first run, unless the suite hangs when it runs twice. */
const CONFIRMATION_SLACK_MS = 10 * 60_000

export function wholeRunLimitMs({wholeMs, ledger}: GateState): number {
  return 2 * Math.max(wholeMs, 1000 * sum(ledger.map(usualSeconds))) + CONFIRMATION_SLACK_MS
}

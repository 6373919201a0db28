// A narrow retry drops the tests among which a test failed. A confirmation runs the user's whole command again.
import type {Failure} from '../results/failure.ts'
import {type Assumption, type Obstacle, type Some, some} from '../results/reasons.ts'
import {failAlike} from '../results/same-failure.ts'
import {everFailed, hasPassed, hasRun} from '../results/status.ts'
import {caseKey, type Problem, shownName, type TestCase} from '../results/test.ts'
import {sum} from '../system/collections.ts'
import {type FailedTest, failedTests, isBlocked, isKnownFlake, tooManyFailures, uncovered} from './failed-tests.ts'
import {stillOpen} from './gaps.ts'
import {
  addCases,
  endedFailed,
  failedIn,
  failuresOf,
  hasOwnFailure,
  locator,
  ranIn,
  roundOf,
  type Tracked,
  usualSeconds
} from './ledger.ts'
import {type GateState, holdsCommand, type LaunchResult, mayHideAnotherFailure, racesIn, withProblem} from './state.ts'
import {compareRuns, ranBefore} from './whole-runs.ts'

/** An invocation that took no longer is confirmed even for known flakes. */
export const QUICK_MS = 60_000
/** A known flake is none if chance would so seldom make it fail in every confirmation. */
const UNLIKELY = 0.03
/** Added to a flake's runs, so that one strike in a short history does not pass for a high rate. */
const ASSUMED_CLEAN_RUNS = 20
/** A confirmation takes about as long as the first run, unless the suite hangs when it runs twice. */
const SLACK_MS = 10 * 60_000

/** One confirmation that has run. */
interface Confirmation {
  /** The state that it was planned from. */
  readonly before: GateState
  readonly launches: readonly LaunchResult[]
  /** The quarantined tests that it was to leave out. */
  readonly except: readonly TestCase[]
  /** The earlier confirmations' rounds. */
  readonly earlier: readonly number[]
  /** How many may run in all. */
  readonly tries: number
}

/** How many confirmations may run; none where none is needed. */
export function allowed(state: GateState): number {
  const {
    policy: {confirm, retries},
    abilities
  } = state
  // Where each rerun is all of the script, each is a confirmation already.
  const possible = confirm !== 'never' && holdsCommand(abilities) && ['exactly', 'names'].includes(abilities.selects)
  const all = possible ? failedTests(state) : []
  if (all.length === 0 || isLost(state)) return 0
  const flakes = uncovered(all)
  const quarantined = new Set(all.flatMap(({test, isCovered}) => (isCovered ? test : [])))
  if (!state.ledger.some(test => hasPassed(test) && !test.hook && !quarantined.has(test))) return 0
  const areKnown = flakes.every(({test}) => isKnownFlake(test, state))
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

/** How long a whole rerun may take. */
export function limitMs({wholeMs, ledger}: GateState): number {
  return 2 * Math.max(wholeMs, 1000 * sum(ledger.map(usualSeconds))) + SLACK_MS
}

/** A flake that only `on-flaky: known` blocks is still confirmed, since that is how it becomes known. */
export function isLost(state: GateState): boolean {
  const {policy} = state
  // A build that stops at a missed threshold leaves the rest to the whole run that decides on it.
  const gaps = state.gaps.filter(gap => gap.code !== 'after-tests' || state.thresholds.length === 0)
  return isBlocked({...state, gaps, policy: policy.onFlaky === 'known' ? {...policy, onFlaky: 'pass'} : policy})
}

/** Adds a confirmation's failures to the ledger. One that a test has not had before must be retried like any other. */
export function withFailures({before, launches, earlier}: Confirmation): GateState {
  const round = before.rounds + 1
  const cases = launches.flatMap(launch => launch.cases)
  // A confirmation that a test only passes adds nothing worth listing.
  const troubled = before.ledger.filter(test => earlier.some(one => failedIn(test, one)))
  const listed = new Set([...troubled, ...cases.filter(hasOwnFailure)].map(caseKey))
  const known = new Set(before.ledger.map(caseKey))
  const added = cases.filter(test => listed.has(caseKey(test)) || (before.gaps.length > 0 && !known.has(caseKey(test))))
  const ledger = addCases(before.ledger, added, round, new Set()).map(test => {
    const old = failuresOf(test).filter(failure => failure.round !== round)
    const isNew = failuresOf(test, round).some(failure => !old.some(one => failAlike(one, failure)))
    return isNew ? {...test, newFailureIn: round, retries: 0, missed: undefined} : test
  })
  const problems = [...before.problems, ...launches.flatMap(racesIn)]
  // Until the confirmation proves clean, a pass in it says nothing.
  const narrowRounds = [...before.narrowRounds, round]
  return {...before, ledger, problems, rounds: round, narrowRounds}
}

/** Too many failures to retry, none of which blocks by itself. */
export function massFailure(state: GateState): Obstacle | undefined {
  const all = failedTests(state)
  if (state.problems.length > 0 || all.some(({noRetry, blocks}) => noRetry && blocks)) return undefined
  const example = tooManyFailures(state, all) && all.find(({verdict}) => verdict === 'failed')
  return example && failureOf(example.test, state.rounds)
}

/** What a confirmation showed, once its new failures have been retried. Without an `obstacle`, it is clean. */
export function read(confirmation: Confirmation, retried: GateState): {state: GateState; obstacle?: Obstacle} {
  const {before, launches, except} = confirmation
  const round = before.rounds + 1
  const unrepeatable = failedTests(retried).filter(failed => cannotRunTwice(failed, confirmation))
  const state = {...setAside(retried, unrepeatable, before), gaps: stillOpen(retried.ledger, before.gaps)}
  const all = failedTests(state)
  // The runner's own retry may have passed a test in its place.
  const leftFailed = launches.flatMap(({cases, retriedAlone}) => cases.filter(retriedAlone ? everFailed : endedFailed))
  const failing = new Set(leftFailed.flatMap(locator(state.ledger)))
  const failed = all.filter(({test, index}) => failedIn(test, round) && failing.has(index))
  const culprit = uncovered(failed).find(({test}) => !isTolerated(test, confirmation))
  if (culprit) return {state, obstacle: failureOf(culprit.test, round)}
  const [problem] = launches.flatMap(launch => launch.problems)
  if (problem) return {state, obstacle: {is: 'problem', problem}}

  const {missing, skipped, reordered} = compareRuns(before, launches, except)
  const aside = [...unrepeatable.map(({test}) => test), ...skipped]
  const needsProof = (test: Tracked): boolean => hasOwnFailure(test) && !isKnownFlake(test, state)
  // Only a cut that every try would meet is put up with. The next one leaves out a quarantined test that has now failed.
  const leftOut = new Set(except.map(caseKey))
  const isCutForGood =
    failed.every(({test, isCovered}) => isCovered && (test.hook || leftOut.has(caseKey(test)))) &&
    (aside.length > 0 || (failed.length > 0 && !missing.some(needsProof)))
  if (missing.length > 0 && !isCutForGood) return {state, obstacle: {is: 'missing', tests: names(missing)}}
  // A script that takes no arguments cannot be given a seed.
  const canKeepOrder = state.abilities.firstRun === 'command' || !state.abilities.hasRerun
  if (reordered && canKeepOrder) return {state, obstacle: {is: 'order'}}
  const otherOrder = !canKeepOrder && (reordered || launches.some(({seed}) => seed !== before.first.seed))

  const ranAll = except.length === 0 && missing.length === 0
  const exitedZero = launches.every(launch => launch.exitedZero)
  const hidesMore = missing.length > 0 || launches.some(mayHideAnotherFailure)
  const quarantined = failed.flatMap(({test, isCovered}) => (isCovered ? test : []))
  const assumptions: Assumption[] = []
  if (aside.length > 0) assumptions.push({code: 'cannot-run-twice', tests: names(aside)})
  else if (quarantined.length > 0 && hidesMore) assumptions.push({code: 'quarantined-ran', tests: names(quarantined)})
  if (otherOrder) assumptions.push({code: 'other-order'})
  const unproven = new Set([...except, ...missing, ...aside, ...failed.map(({test}) => test)].map(caseKey))
  const cases = launches.flatMap(launch => launch.cases)
  const passed = all.filter(
    ({test, verdict}) =>
      verdict === 'flaky' && !otherOrder && !unproven.has(caseKey(test)) && ranBefore(test, aside, cases)
  )
  return {
    state: {
      ...changing(state, passed, () => ({inSuite: 'passed'})),
      assumptions: [...state.assumptions.filter(({code}) => !ranAll || code !== 'runner'), ...assumptions],
      thresholds: ranAll ? [] : state.thresholds,
      gaps: exitedZero ? state.gaps.filter(gap => gap.tests && !gap.suspected) : state.gaps,
      mayHideAnotherFailure: state.mayHideAnotherFailure && hidesMore && assumptions.length === 0,
      reachedEnd: state.reachedEnd || exitedZero
    }
  }
}

/** Blocks, since no confirmation was clean. `rounds` are theirs, and `putBack` the files that were reset for them. */
export function givenUp(state: GateState, rounds: readonly number[], obstacle: Obstacle, putBack?: Some): GateState {
  const alwaysFails = ({test, verdict}: FailedTest): boolean =>
    verdict === 'flaky' && rounds.every(round => failedIn(test, round)) && (rounds.length > 1 || failedIn(test, 1))
  const victims = obstacle.is === 'failure' ? uncovered(failedTests(state)).filter(alwaysFails) : []
  if (victims.length > 0) return changing(state, victims, () => ({inSuite: 'fails', putBack}))
  const kind = obstacle.is === 'problem' ? obstacle.problem.kind : 'not-confirmed'
  return withProblem({...state, thresholds: []}, {kind, code: 'not-confirmed', tries: rounds.length, obstacle})
}

/** Where every rerun is all of the script, a test that failed in the latest is not excused by a pass in another. */
export function unconfirmedScript(state: GateState): Problem | undefined {
  const {policy, rounds} = state
  if (policy.confirm === 'never' || isBlocked(state)) return undefined
  const failed = uncovered(failedTests(state)).find(
    ({test}) => ranIn(test, rounds) && endedFailed(test) && !isKnownFlake(test, state)
  )
  return (
    failed && {
      kind: 'not-confirmed',
      code: 'not-confirmed',
      tries: rounds - 1,
      obstacle: failureOf(failed.test, rounds)
    }
  )
}

function failureOf(test: Tracked, round: number): Obstacle {
  return {is: 'failure', test: shownName(test), failure: failuresOf(test, round)[0]?.message ?? ''}
}

/** A known flake may fail in a confirmation, unless it has failed every whole run and its rate makes that unlikely. */
function isTolerated(test: Tracked, {before, earlier, tries}: Confirmation): boolean {
  const {failures = 0, runs = 0} = before.policy.history?.baseline(test) ?? {}
  const isUnlikely = (failures / (runs + ASSUMED_CLEAN_RUNS)) ** tries < UNLIKELY
  return isKnownFlake(test, before) && !(isUnlikely && [1, ...earlier].every(round => failedIn(test, round)))
}

/** It had passed, and now fails both in the suite and alone. A tear-down that does so may be a check that a flake hid. */
function cannotRunTwice({test, index, verdict, noRetry}: FailedTest, {before, launches}: Confirmation): boolean {
  const round = before.rounds + 1
  if (verdict !== 'failed' || noRetry || test.newFailureIn !== round) return false
  const earlier = before.ledger[index]
  const inRetries = failuresOf(test).filter(failure => roundOf(failure) > round)
  const firstRetryLike = (failures: readonly Failure[]): number =>
    inRetries.findIndex(failure => failures.some(other => failAlike(other, failure)))
  const hasComeBack = earlier && firstRetryLike(failuresOf(earlier)) >= 0
  // It failed otherwise alone, and as in the confirmation only once its retry was widened to its neighbours.
  const needsNeighbours = firstRetryLike(failuresOf(test, round)) > 0
  if (inRetries.length === 0 || hasComeBack || needsNeighbours) return false
  if (!test.hook) return earlier !== undefined && hasPassed(earlier)
  return launches.some(({gaps}) => gaps.some(({code, group = test.group}) => code === 'set-up' && group === test.group))
}

/** Their attempts since `before` stay in the ledger, but are no failures. */
function setAside(state: GateState, tests: readonly FailedTest[], before: GateState): GateState {
  return changing(state, tests, ({test, index}) => ({
    attempts: test.attempts.map(attempt => (roundOf(attempt) > before.rounds ? {...attempt, setAside: true} : attempt)),
    newFailureIn: before.ledger[index]?.newFailureIn
  }))
}

function changing(
  state: GateState,
  tests: readonly FailedTest[],
  change: (failed: FailedTest) => Partial<Tracked>
): GateState {
  const ledger = [...state.ledger]
  for (const failed of tests) ledger[failed.index] = {...failed.test, ...change(failed)}
  return {...state, ledger}
}

const names = (tests: readonly TestCase[]): Some => some(tests.map(shownName))

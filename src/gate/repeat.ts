// `on-flaky: existing`: which tests a change must prove steady, and what their repeats show.
import type {Baseline} from '../results/history-facts.ts'
import {failAlike} from '../results/same-failure.ts'
import {everFailed, hasPassed, hasRun} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import {QUICK_MS} from './confirm.ts'
import {isKnownFlake, passedAlone} from './failed-tests.ts'
import {failuresOf, type Tracked, type TrackedAttempt, usualSeconds} from './ledger.ts'
import {isBlocked} from './plan.ts'
import type {Policy} from './policy.ts'
import {failsMoreOften} from './rates.ts'
import type {Abilities, GateState, LaunchResult} from './state.ts'

/** A test that is new, or that flaked in a way that history does not know. */
export interface Candidate {
  readonly index: number
  readonly test: Tracked
  /** Missing for a new test. */
  readonly baseline?: Baseline
  /** It has passed only alone, so it is repeated among the other tests. */
  readonly inSuite: boolean
  /** One for each repeat. A skip means that it could not be run, which ends them. */
  readonly repeats: readonly TrackedAttempt[]
}

export interface Repeats {
  readonly candidates: readonly Candidate[]
  /** Why new tests are not repeated, if they are not. */
  readonly waived?: 'no-history' | 'mostly-new'
  /** What a round takes beyond its tests' own time. */
  readonly overheadMs: number
}

/** `open` where more repeats could change it. */
export type Answer = 'open' | 'steady' | 'brought' | 'fails-every-repeat' | 'unknown'

export interface RepeatPlan {
  readonly candidates: readonly Candidate[]
  readonly inSuite: boolean
}

/** So many failures in a row, from the first repeat on, are no flake. One of 30% does that twice in a thousand times. */
const EVERY_REPEAT = 5
/** Even where history is too thin to block on, so many tell the author something. */
const FEWEST = 4
/** An old test is steady once this share of `repeats` has passed without a failure. */
const CLEAN_SHARE = 2 / 3

/** Undefined where the policy is another, or the verdict is already a block. */
export function chooseCandidates(state: GateState, policy: Policy, abilities: Abilities): Repeats | undefined {
  const {ledger} = state
  if (policy.onFlaky !== 'existing' || isBlocked(state, policy)) return undefined
  const {history} = policy
  if (!history?.hasBaseline) return {candidates: [], waived: 'no-history', overheadMs: 0}

  const passed = ledger.flatMap((test, index) =>
    hasPassed(test) ? {index, test, baseline: history.baseline(test)} : []
  )
  const tests = passed.filter(({test}) => !test.hook)
  const mostlyNew = 2 * tests.filter(({baseline}) => !baseline).length > tests.length
  const chosen = passed.filter(({test, baseline}) => {
    const failures = everFailed(test) ? failuresOf(test) : []
    // History holds a hook only where its runner reports it, so its absence says nothing.
    if (!baseline && (mostlyNew || test.hook)) return false
    if (failures.length === 0) return !baseline && !policy.isListed(test, ledger)
    return policy.excuse(test, failures, ledger).kind !== 'covered' && !(baseline && isKnownFlake(test, policy))
  })
  const candidates = chosen.map(candidate => ({
    ...candidate,
    inSuite: abilities.firstRun === 'command' && state.wholeMs <= QUICK_MS && passedAlone(candidate.test, state),
    repeats: []
  }))
  return {candidates, waived: mostlyNew ? 'mostly-new' : undefined, overheadMs: 0}
}

export function answerFor({test, baseline, repeats}: Candidate, limit: number): Answer {
  const ran = repeats.filter(({status}) => status !== 'skipped')
  const left = ran.length < repeats.length ? 0 : limit - ran.length
  const failures = ran.filter(({status}) => status === 'failed').length
  if (failures > 0 && failures === ran.length) {
    if (left > 0 && failures < EVERY_REPEAT) return 'open'
    if (failures > 1) return 'fails-every-repeat'
  }
  if (!baseline) {
    if (failures > 0 || (everFailed(test) && failuresOf(test).length > 0)) return 'brought'
    return left > 0 ? 'open' : ran.length === limit ? 'steady' : 'unknown'
  }
  const here = afterPasses(ran)
  if (failsMoreOften(here, baseline)) return 'brought'
  if (failures === 0 && ran.length >= CLEAN_SHARE * limit) return 'steady'
  // At the worst, it fails every other repeat from now on.
  const worst = Math.ceil(left / 2)
  const mayBlock = failsMoreOften({runs: here.runs + worst, failures: here.failures + worst}, baseline)
  return left > 0 && (mayBlock || ran.length < FEWEST) ? 'open' : 'unknown'
}

/** Only a repeat that follows a pass counts, so an outage is one failure however long it lasts. A retry passed first. */
function afterPasses(repeats: readonly TrackedAttempt[]): Baseline {
  const counted = repeats.filter((_, index) => repeats[index - 1]?.status !== 'failed')
  return {runs: counted.length, failures: counted.filter(({status}) => status === 'failed').length}
}

/** Whether the candidate blocks, even if its repeats were cut short. */
export function blocksChange(candidate: Candidate, {repeats: limit}: Policy): boolean {
  const {test, baseline, inSuite, repeats} = candidate
  const answer = answerFor(candidate, limit)
  if (!baseline) return answer === 'brought' || repeats.some(({status}) => status === 'failed')
  if (answer !== 'fails-every-repeat') return answer === 'brought'
  // An outage can do that to an old test. But its own failure, every time in the suite, is no flake.
  return inSuite && repeats.every(failure => failuresOf(test).some(earlier => failAlike(earlier, failure)))
}

/** The cheapest open candidate, with as many more as can have all their repeats in the time that is left. */
export function planRepeat(sofar: Repeats, state: GateState, policy: Policy, leftMs: number): RepeatPlan | undefined {
  const isOpen = (candidate: Candidate): boolean => answerFor(candidate, policy.repeats) === 'open'
  // Once one test blocks, all that is left to learn is why.
  const blocking = sofar.candidates.filter(candidate => blocksChange(candidate, policy))
  const cost = ({test, inSuite}: Candidate): number => (inSuite ? state.wholeMs : 1000 * usualSeconds(test))
  const open = (blocking.length > 0 ? blocking : sofar.candidates).filter(isOpen).sort((a, b) => cost(a) - cost(b))
  const [cheapest] = open
  if (!cheapest || cost(cheapest) + sofar.overheadMs >= leftMs) return undefined
  if (cheapest.inSuite) return {inSuite: true, candidates: open.filter(candidate => candidate.inSuite)}

  let roundMs = sofar.overheadMs
  const candidates = open
    .filter(candidate => !candidate.inSuite)
    .filter(candidate => {
      roundMs += cost(candidate)
      return candidate === cheapest || roundMs * (policy.repeats - candidate.repeats.length) <= leftMs
    })
  return {inSuite: false, candidates}
}

export function afterRepeat(
  sofar: Repeats,
  plan: RepeatPlan,
  launches: readonly LaunchResult[],
  {round, wallMs}: {readonly round: number; readonly wallMs: number}
): Repeats {
  const cases = launches.flatMap(launch => launch.cases).filter(hasRun)
  const byKey = groupBy(cases, caseKey)
  const planned = new Set(plan.candidates)
  // A failure may have kept the others from running, and the next round may not.
  const mayHaveStopped = plan.candidates.some(({test}) => byKey.get(caseKey(test))?.some(everFailed))
  const candidates = sofar.candidates.map(candidate => {
    const attempt = planned.has(candidate) && worstOf(byKey.get(caseKey(candidate.test)) ?? [])
    if (!attempt || (attempt.status === 'skipped' && mayHaveStopped)) return candidate
    return {...candidate, repeats: [...candidate.repeats, {...attempt, round}]}
  })
  const testsMs = cases.reduce((total, test) => total + 1000 * usualSeconds(test), 0)
  return {...sofar, candidates, overheadMs: Math.max(0, wallMs - testsMs)}
}

/** A pass by the runner's own retry does not make up for a failure, and nor does a namesake's. */
function worstOf(cases: readonly TestCase[]): TrackedAttempt {
  const passes = cases.flatMap(test => test.attempts).filter(({status}) => status === 'passed')
  return (
    cases.flatMap(failuresOf)[0] ?? passes[0] ?? {status: 'skipped', seconds: 0, message: 'The repeat did not run it.'}
  )
}

// Whether each failure is excused, and whether the policy allows that.
import {defiesRetry} from '../results/no-retry.ts'
import type {ExcuseNote} from '../results/reasons.ts'
import type {TestVerdict} from '../results/result.ts'
import {countRun} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import type {Failures} from './budget.ts'
import {isCertain} from './gaps.ts'
import {excusingPasses, failuresOf, hasOwnFailure, roundOf, type Tracked} from './ledger.ts'
import {refusesFlake} from './policy.ts'
import type {GateState} from './state.ts'

export interface FailedTest {
  /** In the ledger. */
  readonly index: number
  readonly test: Tracked
  readonly verdict: Exclude<TestVerdict, 'passed' | 'skipped'>
  readonly blocks: boolean
  /** The quarantine list or history excuses it, whether or not it has passed. */
  readonly isCovered: boolean
  /** Why they do, or do not. */
  readonly notes: readonly ExcuseNote[]
  readonly noRetry?: ReturnType<typeof defiesRetry>
  /** It has passed, but history shows that it always does after a first failure. */
  readonly failsEveryFirstAttempt?: boolean
}

/** Every test that has failed at least once. */
export function failedTests({ledger, policy, narrowRounds}: GateState): FailedTest[] {
  return ledger.flatMap((test, index): FailedTest | [] => {
    if (!hasOwnFailure(test)) return []
    const failures = failuresOf(test)
    const {kind, notes = []} = policy.excuse(test, failures, ledger)
    const isCovered = kind === 'covered'
    const noRetry = failures.map(defiesRetry).find(Boolean)
    const passes = excusingPasses(test)
    const passedInPlace = passes.some(pass => roundOf(pass) === 1) && !narrowRounds.includes(1)
    const failsEveryFirstAttempt = passes.length > 0 && !passedInPlace && policy.history?.failsEveryFirstAttempt(test)
    const isFlaky = passes.length > 0 && !noRetry && test.inSuite !== 'fails' && !failsEveryFirstAttempt
    const isAllowed =
      isFlaky &&
      (!refusesFlake(policy, test, failures) || (policy.onFlaky === 'known' && policy.isListed(test, ledger)))
    const verdict = isFlaky ? 'flaky' : isCovered ? 'quarantined' : 'failed'
    return {index, test, verdict, blocks: !isCovered && !isAllowed, isCovered, notes, noRetry, failsEveryFirstAttempt}
  })
}

/** The failed tests that only a pass can excuse. */
export const uncovered = (all: readonly FailedTest[]): FailedTest[] => all.filter(({isCovered}) => !isCovered)

export function isKnownFlake(test: Tracked, {policy}: GateState): boolean {
  return policy.history?.knowsFlake(test, failuresOf(test)) ?? false
}

/** It failed, and has since passed only with fewer tests around it. */
export function passedAlone(test: Tracked, {narrowRounds}: GateState): boolean {
  if (test.inSuite) return test.inSuite === 'fails'
  const passes = excusingPasses(test)
  return hasOwnFailure(test) && passes.length > 0 && passes.every(pass => narrowRounds.includes(roundOf(pass)))
}

/** Whether the verdict is a block, unless further rounds excuse what stands. */
export function isBlocked(state: GateState): boolean {
  return state.problems.length > 0 || state.gaps.some(isCertain) || failedTests(state).some(({blocks}) => blocks)
}

/** Failures of one cause count once. */
export function countFailures(state: GateState, all: readonly FailedTest[] = failedTests(state)): Failures {
  const failed = all.filter(({verdict}) => verdict === 'failed')
  return {failed: new Set(failed.map(({test, index}) => test.cause ?? index)).size, ran: countRun(state.ledger)}
}

export function tooManyFailures(state: GateState, all: readonly FailedTest[]): Problem | undefined {
  const {maxFailures} = state.policy
  const own = countFailures(state, all)
  if (own.failed === 0) return undefined
  const [failed, ran] = [own.failed + state.elsewhere.failed, own.ran + state.elsewhere.ran]
  const problem = {kind: 'too-many-failures', code: 'too-many-failures', failed} as const
  if ('count' in maxFailures) return failed > maxFailures.count ? {...problem, limit: maxFailures.count} : undefined
  // A share of a run that was cut short says nothing yet.
  if (state.gaps.some(isCertain) || failed * 100 <= maxFailures.percent * ran) return undefined
  return {...problem, limit: maxFailures.percent, ran}
}

// Whether each failure is excused, and whether the policy allows that.
import {defiesRetry} from '../junit/no-retry.ts'
import type {TestVerdict} from '../results/result.ts'
import {everFailed} from '../results/status.ts'
import {excusingPasses, failuresOf, type Tracked} from './ledger.ts'
import type {Excuse, Policy} from './policy.ts'
import type {GateState} from './state.ts'

export interface FailedTest {
  /** In the ledger. */
  readonly index: number
  readonly test: Tracked
  readonly verdict: Exclude<TestVerdict, 'passed' | 'skipped'>
  readonly blocks: boolean
  readonly excuse: Excuse
  readonly noRetry: ReturnType<typeof defiesRetry>
  /** It has passed, but history shows that it always does after a first failure. */
  readonly failsEveryFirstAttempt?: boolean
}

/** Every test that has failed at least once. */
export function failedTests(state: GateState, policy: Policy): FailedTest[] {
  const {ledger} = state
  return ledger.flatMap((test, index) => {
    const failures = everFailed(test) ? failuresOf(test) : []
    if (failures.length === 0) return []
    const excuse = policy.excuse(test, failures, ledger)
    const covered = excuse.kind === 'covered'
    const noRetry = failures.map(defiesRetry).find(Boolean)
    const passes = excusingPasses(test)
    const passedInPlace = passes.some(({round = 1}) => round === 1) && !state.narrowRounds.includes(1)
    const failsEveryFirstAttempt = passes.length > 0 && !passedInPlace && policy.history?.failsEveryFirstAttempt(test)
    const flaky = passes.length > 0 && !noRetry && test.inSuite !== 'fails' && !failsEveryFirstAttempt
    // Under `existing`, the repeats have the last word.
    const allowed =
      flaky &&
      (policy.onFlaky === 'known'
        ? isKnownFlake(test, policy) || policy.isListed(test, ledger)
        : policy.onFlaky !== 'fail')
    const verdict = flaky ? 'flaky' : covered ? 'quarantined' : 'failed'
    return {index, test, verdict, blocks: !covered && !allowed, excuse, noRetry, failsEveryFirstAttempt} as const
  })
}

export function isKnownFlake(test: Tracked, {history}: Policy): boolean {
  return history?.knowsFlake(test, failuresOf(test)) ?? false
}

export function isCovered({excuse}: FailedTest): boolean {
  return excuse.kind === 'covered'
}

/** It failed, and has since passed only with fewer tests around it. */
export function passedAlone(test: Tracked, {narrowRounds}: GateState): boolean {
  if (test.inSuite) return test.inSuite === 'fails'
  const passes = excusingPasses(test)
  return failuresOf(test).length > 0 && passes.length > 0 && passes.every(({round = 1}) => narrowRounds.includes(round))
}

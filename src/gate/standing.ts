import {defiesRetry} from '../junit/no-retry.ts'
import type {TestVerdict} from '../results/result.ts'
import {everFailed} from '../results/status.ts'
import type {FailureLimit, Settings} from '../settings/settings.ts'
import {excusingPasses, failuresOf, type Ledger, type Tracked} from './ledger.ts'
import type {Excuse, Policy} from './policy.ts'
import type {Abilities, GateState} from './state.ts'

/** The settings that decisions depend on. */
export interface Rules {
  readonly retries: number
  readonly maxFailures: FailureLimit
  readonly allowEmpty: boolean
  readonly confirm: Settings['confirm']
  readonly repeats: number
  /** As notes name it. */
  readonly defaultBranch: string
  readonly policy: Policy
}

/** Where a test that has failed stands, by rules 4 and 5. */
export interface Standing {
  readonly place: number
  readonly test: Tracked
  readonly verdict: Exclude<TestVerdict, 'passed' | 'skipped'>
  readonly blocks: boolean
  readonly excuse: Excuse
  readonly noRetry: ReturnType<typeof defiesRetry>
}

/** The standing of every test that has failed at least once. */
export function standings(ledger: Ledger, policy: Policy): Standing[] {
  const found: Standing[] = []
  ledger.forEach((test, place) => {
    if (!everFailed(test)) return
    const failures = failuresOf(test)
    if (failures.length === 0) return
    const excuse = policy.excuse(test, failures, ledger)
    const covered = excuse.kind === 'covered'
    const noRetry = failures.map(defiesRetry).find(Boolean)
    const flaky = excusingPasses(test).length > 0 && !noRetry && test.inContext !== 'fails'
    // Under `existing`, the repeats have the last word.
    const allowed = flaky && (policy.onFlaky === 'known' ? policy.knownFlaky(test, ledger) : policy.onFlaky !== 'fail')
    const verdict = flaky ? 'flaky' : covered ? 'quarantined' : 'failed'
    found.push({place, test, verdict, blocks: !covered && !allowed, excuse, noRetry})
  })
  return found
}

/** It failed, and has since passed only with fewer tests around it. A runner's own retry may be as narrow as ours. */
export function passedAlone(test: Tracked, {narrowRounds}: GateState, {runsInContext}: Abilities): boolean {
  if (test.inContext) return test.inContext === 'fails'
  const passes = excusingPasses(test)
  return (
    failuresOf(test).length > 0 &&
    passes.length > 0 &&
    passes.every(({round = 1}) => narrowRounds.includes(round) || (round === 1 && runsInContext))
  )
}

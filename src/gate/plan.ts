import {countRun, everFailed, hasPassed} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import {sum} from '../system/collections.ts'
import type {Failures} from './budget.ts'
import {type FailedTest, failedTests, isCovered} from './failed-tests.ts'
import {type OpenGap, testsAt} from './gaps.ts'
import {endedFailed, excusingPasses, type Tracked} from './ledger.ts'
import type {Policy} from './policy.ts'
import type {Abilities, GateState} from './state.ts'

/** A round that finishes or retries. Numbers are indexes in the ledger. */
export interface RerunPlan {
  /** `close` runs a script once more, for the sake of what follows its tests. */
  readonly purpose: 'retry' | 'finish' | 'close'
  readonly retry: readonly number[]
  readonly gaps: readonly OpenGap[]
  /** Whether it counts against `rerun-timeout`. */
  readonly charged: boolean
  /** It starts from the work tree as the invocation found it. */
  readonly fromFoundTree?: boolean
}

/** The next round that finishes or retries, or nothing once another would decide nothing. */
export function planRerun(state: GateState, policy: Policy, abilities: Abilities): RerunPlan | undefined {
  if (state.problems.length > 0 || abilities.selects === 'nothing') return undefined
  const all = failedTests(state, policy)
  if (tooManyFailures(state, all, policy)) return undefined
  const retry = all.filter(failed => canRetry(failed, policy)).map(({index}) => index)
  const patience = (gap: OpenGap): number => (gap.suspected ? 1 : Math.max(1, policy.retries))
  const gaps = state.gaps.filter(gap => gap.stalls < patience(gap))

  if (abilities.selects !== 'exactly') {
    // Without a selector, one round has to serve both ends.
    if (gaps.some(gap => !gap.suspected)) return {purpose: 'finish', retry, gaps: state.gaps, charged: false}
    return retry.length > 0 ? {purpose: 'retry', retry, gaps: state.gaps, charged: true} : undefined
  }
  const retried = new Set(retry)
  const ready = gaps.filter(gap => !gap.waitsFor.some(index => retried.has(index)))
  // One round then pays for the suite's set-up, where two would pay twice. A crash might cut it short again.
  const together = abilities.finishesWhileRetrying && !ready.some(gap => gap.code === 'crash')
  if (ready.length > 0 && together) return {purpose: 'finish', retry, gaps, charged: false}
  if (ready.length > 0) return {purpose: 'finish', retry: [], gaps: ready, charged: false}
  const along = abilities.finishesWhileRetrying ? gaps : gaps.filter(({code}) => code !== 'after-tests')
  return retry.length > 0 ? {purpose: 'retry', retry, gaps: along, charged: true} : undefined
}

/**
 * Every test has run before, so what a failure cuts off now needs no finishing. A test's last retry does without the
 * confirmation's files, which tells one that another breaks through a file from one that cannot run twice.
 */
export function planRetryOfConfirmation(state: GateState, policy: Policy, abilities: Abilities): RerunPlan | undefined {
  const plan = planRerun({...state, gaps: []}, policy, abilities)
  const isLast = ({retries = 0}: Tracked): boolean => retries + 1 >= policy.retries
  return plan && {...plan, fromFoundTree: testsAt(state.ledger, plan.retry).some(isLast)}
}

function canRetry({verdict, noRetry, test}: FailedTest, {retries}: Policy): boolean {
  const needsPass = verdict === 'failed' && excusingPasses(test).length === 0
  return needsPass && !noRetry && !test.missed && (test.retries ?? 0) < retries
}

/** One more run of a script that has never got past its tests: with one passing test, where it can be told so. */
export function planClosing(
  state: GateState,
  policy: Policy,
  {firstRun, hasRerun, selects}: Abilities
): RerunPlan | undefined {
  const all = failedTests(state, policy)
  if (state.reachedEnd || all.length === 0 || firstRun !== 'script' || hasRerun || isBlocked(state, policy))
    return undefined
  if (selects === 'everything') {
    const flakes = all.filter(failed => !isCovered(failed))
    const hopeful =
      state.rounds <= policy.retries && (flakes.length === all.length || flakes.some(({test}) => endedFailed(test)))
    return hopeful
      ? {purpose: 'close', retry: flakes.map(({index}) => index), gaps: state.gaps, charged: true}
      : undefined
  }
  if (selects === 'nothing' || state.closings >= Math.max(1, policy.retries)) return undefined
  const cost = ({attempts}: Tracked): number =>
    everFailed({attempts}) ? Number.MAX_VALUE : sum(attempts.map(({seconds}) => seconds))
  const [quickest] = [...state.ledger.entries()]
    .filter(([, test]) => hasPassed(test) && !test.hook)
    .sort(([, a], [, b]) => cost(a) - cost(b))
  return quickest && {purpose: 'close', retry: [quickest[0]], gaps: [], charged: false}
}

/** Whether the verdict is a block, whatever further rounds might show. */
export function isBlocked(state: GateState, policy: Policy): boolean {
  const all = failedTests(state, policy)
  const open = state.problems.length > 0 || state.gaps.some(gap => !gap.suspected)
  return open || all.some(({blocks}) => blocks) || tooManyFailures(state, all, policy) !== undefined
}

/** Failures of one cause count once. */
export function failuresIn({ledger}: GateState, all: readonly FailedTest[]): Failures {
  const failed = all.filter(({verdict}) => verdict === 'failed')
  return {failed: new Set(failed.map(({test, index}) => test.cause ?? index)).size, ran: countRun(ledger)}
}

export function tooManyFailures(
  state: GateState,
  all: readonly FailedTest[],
  {maxFailures}: Policy
): Problem | undefined {
  if (!all.some(({verdict}) => verdict === 'failed')) return undefined
  const own = failuresIn(state, all)
  const [failed, ran] = [own.failed + state.elsewhere.failed, own.ran + state.elsewhere.ran]
  const problem = {kind: 'too-many-failures', code: 'too-many-failures', failed} as const
  if ('count' in maxFailures) return failed > maxFailures.count ? {...problem, limit: maxFailures.count} : undefined
  // A share of a run that was cut short says nothing yet.
  if (state.gaps.some(gap => !gap.suspected) || failed * 100 <= maxFailures.percent * ran) return undefined
  return {...problem, limit: maxFailures.percent, ran}
}

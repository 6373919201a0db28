// Which round comes next, and what the gate asks of it.
import {everFailed, hasPassed, hasRun} from '../results/status.ts'
import {shownName, type TestCase} from '../results/test.ts'
import type {Selection, Whole} from '../runners/runner.ts'
import {sum, unique} from '../system/collections.ts'
import {type FailedTest, failedTests, isBlocked, tooManyFailures, uncovered} from './failed-tests.ts'
import {isCertain, type OpenGap, toGap} from './gaps.ts'
import {endedFailed, excusingPasses, type Ledger, outermostParent, type Tracked, testsAt} from './ledger.ts'
import type {NextRound} from './rounds.ts'
import {resolveSelection, type Wish} from './selection.ts'
import type {GateState} from './state.ts'

/** A round that finishes or retries. */
export interface RerunPlan {
  /** `close` runs a script once more, for the sake of what follows its tests. */
  readonly purpose: 'retry' | 'finish' | 'close'
  /** Indexes in the ledger. */
  readonly retry: readonly number[]
  readonly gaps: readonly OpenGap[]
  /** It starts from the work tree as the invocation found it. */
  readonly fromFoundTree?: boolean
}

/** The next round that finishes or retries, or nothing once another would decide nothing. */
export function planRerun(state: GateState): RerunPlan | undefined {
  const {policy, abilities} = state
  if (state.problems.length > 0 || abilities.selects === 'nothing') return undefined
  const all = failedTests(state)
  if (tooManyFailures(state, all)) return undefined
  const canRetry = ({verdict, noRetry, test}: FailedTest): boolean =>
    verdict === 'failed' &&
    excusingPasses(test).length === 0 &&
    !noRetry &&
    !test.missed &&
    (test.retries ?? 0) < policy.retries
  const retry = all.filter(canRetry).map(({index}) => index)
  const retryWith = (gaps: readonly OpenGap[]): RerunPlan | undefined =>
    retry.length > 0 ? {purpose: 'retry', retry, gaps} : undefined
  const gaps = state.gaps.filter(gap => gap.stalls < (gap.suspected ? 1 : Math.max(1, policy.retries)))
  // Without a selector, one round has to serve both ends.
  if (abilities.selects !== 'exactly')
    return gaps.some(isCertain) ? {purpose: 'finish', retry, gaps: state.gaps} : retryWith(state.gaps)

  const retried = new Set(retry)
  const ready = gaps.filter(gap => !gap.waitsFor.some(index => retried.has(index)))
  if (ready.length === 0)
    return retryWith(gaps.filter(({code}) => abilities.finishesWhileRetrying || code !== 'after-tests'))
  // One round then pays for the suite's set-up, where two would pay twice. A crash might cut it short again.
  const together = abilities.finishesWhileRetrying && !ready.some(gap => gap.code === 'crash')
  return together ? {purpose: 'finish', retry, gaps} : {purpose: 'finish', retry: [], gaps: ready}
}

/**
 * Every test has run before, so what a failure cuts off now needs no finishing. A test's last retry does without the
 * confirmation's files, which tells one that another breaks through a file from one that cannot run twice.
 */
export function planRetryOfConfirmation(state: GateState): RerunPlan | undefined {
  const plan = planRerun({...state, gaps: []})
  const isLast = ({retries = 0}: Tracked): boolean => retries + 1 >= state.policy.retries
  return plan && {...plan, fromFoundTree: testsAt(state.ledger, plan.retry).some(isLast)}
}

/** One more run of a script that has never got past its tests: with one passing test, where it can be told so. */
export function planClosing(state: GateState): RerunPlan | undefined {
  const {firstRun, hasRerun, selects} = state.abilities
  if (state.reachedEnd || firstRun !== 'script' || hasRerun || selects === 'nothing' || isBlocked(state))
    return undefined
  const all = failedTests(state)
  if (all.length === 0) return undefined
  if (selects === 'everything') {
    const flakes = uncovered(all)
    const mayGetFurther = flakes.length === all.length || flakes.some(({test}) => endedFailed(test))
    if (!mayGetFurther || state.rounds > state.policy.retries) return undefined
    return {purpose: 'close', retry: flakes.map(({index}) => index), gaps: state.gaps}
  }
  if (state.closings >= Math.max(1, state.policy.retries)) return undefined
  const cost = (test: Tracked): number =>
    everFailed(test) ? Number.MAX_VALUE : sum(test.attempts.map(({seconds}) => seconds))
  const [quickest] = state.ledger.filter(test => hasPassed(test) && !test.hook).sort((a, b) => cost(a) - cost(b))
  return quickest && {purpose: 'close', retry: [state.ledger.indexOf(quickest)], gaps: []}
}

/** The user's command, without the quarantined tests that have failed. A hook cannot be left out. */
export function wholeRequest(state: GateState): Whole {
  const except = failedTests(state).flatMap(({test, isCovered}) => (isCovered && !test.hook ? test : []))
  return {kind: 'whole', known: state.ledger, except, seed: state.first.seed}
}

/** Failures that still stand are left out, unless they are the ones to run. */
export function selectionFor(wish: Pick<Wish, 'tests' | 'scope' | 'gaps'>, state: GateState): Selection {
  const wanted = new Set(wish.tests)
  const avoid = failedTests(state).flatMap(({verdict, test}) =>
    verdict === 'flaky' || test.hook || wanted.has(test) ? [] : test
  )
  return resolveSelection({...wish, known: state.ledger, avoid, seed: state.first.seed})
}

export function rerunRequest(plan: RerunPlan, state: GateState, usualScope: Wish['scope']): NextRound {
  const {purpose, gaps, fromFoundTree} = plan
  const {ledger, abilities} = state
  const retried = testsAt(ledger, plan.retry)
  const parents = retried.flatMap(test => (test.retriedWithParent && outermostParent(test, ledger)) || [])
  const scope = purpose === 'close' ? 'test' : usualScope
  const named = testsAt(ledger, namedIn(plan, ledger))
  const does = purpose === 'retry' && abilities.selects === 'everything' ? 'retry-all' : purpose
  return {
    purpose: purpose === 'retry' ? 'retry' : 'finish',
    announcement: {does, tests: retried.map(shownName), cause: (gaps.find(isCertain) ?? gaps[0])?.cause},
    request: selectionFor(
      {tests: unique([...retried, ...parents]), scope, gaps: gaps.map(gap => toGap(ledger, gap))},
      state
    ),
    fromFoundTree,
    named: abilities.selects === 'names' ? withScope(named, scope, ledger) : named
  }
}

/** The tests that a script is told about: never none, since an empty selector means different things to all. */
export function namedIn(plan: RerunPlan, ledger: Ledger): number[] {
  const named = [...plan.retry, ...plan.gaps.flatMap(gap => gap.tests ?? [])]
  return named.length > 0 ? named : ledger.flatMap((test, index) => (hasPassed(test) ? [] : index))
}

/** A script that only takes names must be told of each test that is to run around these. */
function withScope(tests: readonly Tracked[], scope: Wish['scope'], ledger: Ledger): Tracked[] {
  const groupOf = (test: TestCase): string => test.group ?? test.classname
  const groups = new Set(tests.filter(test => scope === 'group' || test.retryScope).map(groupOf))
  return unique([...tests, ...ledger.filter(test => hasRun(test) && (scope === 'all' || groups.has(groupOf(test))))])
}

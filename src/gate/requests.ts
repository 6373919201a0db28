// What the gate asks of each kind of round.
import {hasPassed, hasRun} from '../results/status.ts'
import {shownName, type TestCase} from '../results/test.ts'
import type {Selection, Whole} from '../runners/runner.ts'
import {unique} from '../system/collections.ts'
import type {Context} from './contexts.ts'
import {failedTests, isCovered} from './failed-tests.ts'
import {testsAt, toGap} from './gaps.ts'
import type {Ledger, Tracked} from './ledger.ts'
import type {RerunPlan} from './plan.ts'
import type {Policy} from './policy.ts'
import type {Announcement, NextRound} from './rounds.ts'
import {resolveSelection, type Wish} from './selection.ts'
import type {Abilities, GateState} from './state.ts'

/** The user's command, without the quarantined tests that have failed. A hook cannot be left out. */
export function wholeRequest(state: GateState, policy: Policy): Whole {
  const except = failedTests(state, policy).flatMap(failed =>
    isCovered(failed) && !failed.test.hook ? failed.test : []
  )
  return {kind: 'whole', known: state.ledger, except, seed: state.first.seed}
}

/** Failures that still stand are left out, unless they are the ones to run. */
function selectionFor(wish: Pick<Wish, 'tests' | 'scope' | 'gaps'>, state: GateState, policy: Policy): Selection {
  const wanted = new Set(wish.tests)
  const standing = failedTests(state, policy).filter(
    ({verdict, test}) => verdict !== 'flaky' && !test.hook && !wanted.has(test)
  )
  return resolveSelection({...wish, known: state.ledger, avoid: standing.map(({test}) => test), seed: state.first.seed})
}

export function rerunRequest(
  plan: RerunPlan,
  state: GateState,
  {policy, abilities}: {readonly policy: Policy; readonly abilities: Abilities},
  scope: Wish['scope']
): NextRound {
  const {ledger} = state
  const retried = testsAt(ledger, plan.retry)
  const parents = retried.flatMap(test => (test.retriedWithParent && outermostParent(test, ledger)) || [])
  const wish = {
    tests: unique([...retried, ...parents]),
    scope: plan.purpose === 'close' ? 'test' : scope,
    gaps: plan.gaps.map(gap => toGap(ledger, gap))
  }
  const named = testsAt(ledger, namedIn(plan, ledger))
  return {
    purpose: plan.purpose === 'retry' ? 'retry' : 'finish',
    announcement: announce(plan, retried, abilities),
    request: selectionFor(wish, state, policy),
    fromFoundTree: plan.fromFoundTree,
    named: abilities.selects === 'names' ? withScope(named, wish.scope, ledger) : named
  }
}

/** All `contexts` are of one scope. Behind a script, a whole run would pay for its set-up again. */
export function repeatRequest(
  tests: readonly Tracked[],
  contexts: readonly Context[],
  state: GateState,
  {policy, abilities}: {readonly policy: Policy; readonly abilities: Abilities}
): Selection | Whole {
  const scope = contexts[0]?.scope ?? 'test'
  if (scope === 'all' && abilities.firstRun === 'command') return wholeRequest(state, policy)
  const asked = unique([...tests, ...contexts.map(({selects}) => selects)])
  return selectionFor({tests: asked, scope: scope === 'parent' ? 'test' : scope, gaps: []}, state, policy)
}

/** The test that holds this one, where its runner lists that as a test too. */
export function outermostParent({group, containers = []}: TestCase, ledger: Ledger): Tracked | undefined {
  return containers.length > 0 ? ledger.find(test => test.group === group && test.name === containers[0]) : undefined
}

/** The tests that a script is told about: never none, since an empty selector means different things to all. */
export function namedIn(plan: RerunPlan, ledger: Ledger): number[] {
  const named = [...plan.retry, ...plan.gaps.flatMap(gap => gap.tests ?? [])]
  if (named.length > 0) return named
  return [...ledger.entries()].filter(([, test]) => !hasPassed(test)).map(([index]) => index)
}

/** A script that only takes names must be told of each test that is to run around these. */
function withScope(tests: readonly Tracked[], scope: Wish['scope'], ledger: Ledger): Tracked[] {
  const groupOf = (test: TestCase): string => test.group ?? test.classname
  const groups = new Set(tests.filter(test => scope === 'group' || test.retryScope).map(groupOf))
  return unique([...tests, ...ledger.filter(test => hasRun(test) && (scope === 'all' || groups.has(groupOf(test))))])
}

function announce({purpose, gaps}: RerunPlan, retried: readonly TestCase[], {selects}: Abilities): Announcement {
  const does = purpose === 'retry' && selects === 'everything' ? 'retry-all' : purpose
  return {does, tests: retried.map(shownName), cause: (gaps.find(({suspected}) => !suspected) ?? gaps[0])?.cause}
}

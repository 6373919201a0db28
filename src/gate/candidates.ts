// Which tests are repeated: those that `on-flaky: existing` holds a change to, and the flakes that it claims to fix.
import type {Baseline} from '../results/history-facts.ts'
import type {Claim, Dose} from '../results/proof.ts'
import type {Round} from '../results/round.ts'
import {everFailed, hasPassed} from '../results/status.ts'
import type {Budget} from './budget.ts'
import {QUICK_MS} from './confirm.ts'
import {type Context, contextFinder, failedAlone} from './contexts.ts'
import {isKnownFlake, passedAlone} from './failed-tests.ts'
import {failuresOf, type Tracked, type TrackedAttempt} from './ledger.ts'
import {isBlocked} from './plan.ts'
import type {Policy} from './policy.ts'
import type {Abilities, GateState} from './state.ts'

export interface Repeat extends TrackedAttempt {
  readonly context: Context
}

export interface Candidate {
  readonly index: number
  readonly test: Tracked
  /** Why `existing` judges it. `flaked`: in a way that history does not know. */
  readonly because?: 'new' | 'edited' | 'flaked'
  /** Missing for a new test. */
  readonly baseline?: Baseline
  readonly claim?: Claim
  /** A live quarantine entry names it. */
  readonly isListed: boolean
  /** It failed, and has since passed only with fewer tests around it. */
  readonly passedAlone: boolean
  /** The widest first, without those in which it could not be run. */
  readonly contexts: readonly Context[]
  /** Each has passed or failed. */
  readonly repeats: readonly Repeat[]
  /** Rounds in a row that another test's failure may have kept it out of. */
  readonly missed: number
  readonly doses: readonly Dose[]
}

export interface Repeats {
  readonly candidates: readonly Candidate[]
  /** Why new tests are not repeated, if they are not. */
  readonly waived?: 'no-history' | 'mostly-new'
  /** The step has yet to run tests that may need the time. */
  readonly sharesTime: boolean
  /** What a round takes beyond its tests' own time. */
  readonly overheadMs: number
  /** How long the latest repeat of all tests took. */
  readonly allMs?: number
}

interface Invocation {
  readonly state: GateState
  readonly policy: Policy
  readonly abilities: Abilities
  readonly rounds: readonly Round[]
}

/** Undefined where nothing asks for repeats, or the verdict is already a block. */
export function chooseCandidates({state, policy, abilities, rounds}: Invocation, budget: Budget): Repeats | undefined {
  const {ledger} = state
  const {history, change} = policy
  if ((policy.onFlaky !== 'existing' && !change) || isBlocked(state, policy)) return undefined
  const judges = policy.onFlaky === 'existing' && history?.hasBaseline === true
  const passed = ledger.flatMap((test, index) =>
    hasPassed(test) ? {index, test, baseline: history?.baseline(test)} : []
  )

  const tests = judges ? passed.filter(({test}) => !test.hook) : []
  const mayBeRenamed = tests.flatMap(({test, baseline}) => (baseline || change?.editOf(test) === 'added' ? [] : test))
  const step = budget.countTests(
    tests.map(({test}) => test),
    mayBeRenamed
  )
  // Later invocations are taken to bring the job's usual tests, unless the change gives others' code new names.
  const looksRenamed = change?.rewrites === true && !mayBeRenamed.some(change.editOf)
  const usual = judges ? history.usualTests() : 0
  const mostlyNew = mayBeRenamed.length > 0 && 2 * step.unknown > Math.max(step.all, looksRenamed ? 0 : usual)

  const reasonFor = (test: Tracked, baseline: Baseline | undefined): Candidate['because'] => {
    const failures = everFailed(test) ? failuresOf(test) : []
    const edit = change?.editOf(test)
    // History holds a hook only where its runner reports it, so its absence says nothing.
    if (!baseline && (test.hook || (mostlyNew && edit !== 'added'))) return undefined
    const because = !baseline
      ? 'new'
      : edit
        ? 'edited'
        : failures.length > 0 && !isKnownFlake(test, policy)
          ? 'flaked'
          : undefined
    if (!because) return undefined
    const isExempt =
      failures.length === 0 ? policy.isListed(test, ledger) : policy.excuse(test, failures, ledger).kind === 'covered'
    return isExempt ? undefined : because
  }
  let contextsOf: ReturnType<typeof contextFinder> | undefined
  const candidates = passed.flatMap(({index, test, baseline}): Candidate[] => {
    const because = judges ? reasonFor(test, baseline) : undefined
    const claim = change?.claimOn(test)
    const hasFailed = everFailed(test) && failuresOf(test).length > 0
    if (!because && (!claim || hasFailed)) return []
    const alone = claim?.failedAlone || failedAlone(test, ledger, rounds)
    contextsOf ??= contextFinder(state, abilities)
    const contexts = contextsOf(test, alone ? 'alone' : hasFailed || claim?.before ? 'suite' : 'nowhere')
    const onlyInSuite = abilities.firstRun === 'command' && state.wholeMs <= QUICK_MS && passedAlone(test, state)
    return [
      {
        ...{index, test, because, claim, repeats: [], missed: 0, doses: []},
        // A flake that only other changes have met is an old flake too.
        baseline: baseline && (claim?.before ?? baseline),
        isListed: policy.isListed(test, ledger),
        passedAlone: onlyInSuite,
        contexts: onlyInSuite ? contexts.slice(0, 1) : contexts
      }
    ]
  })
  const waived = policy.onFlaky === 'existing' && !judges ? 'no-history' : mostlyNew ? 'mostly-new' : undefined
  return {candidates, waived, sharesTime: step.all < usual, overheadMs: 0}
}

/** Failures in a narrow context in which it has never passed may only show that it needs the other tests. */
export function countedRepeats({repeats, contexts}: Candidate): Repeat[] {
  const sound = new Set([contexts[0], ...repeats.flatMap(({status, context}) => (status === 'passed' ? context : []))])
  return repeats.filter(({context}) => sound.has(context))
}

/** How many of its repeats say anything of the failure that is in question. */
export function tellingRepeats(candidate: Candidate): number {
  return countedRepeats(candidate).filter(({context}) => context.isTelling).length
}

export function tally(attempts: readonly TrackedAttempt[]): Baseline {
  const ran = attempts.filter(({status}) => status !== 'skipped')
  return {runs: ran.length, failures: ran.filter(({status}) => status === 'failed').length}
}

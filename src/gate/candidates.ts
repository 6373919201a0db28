// Which tests are repeated: those that `on-flaky: existing` holds a change to, and the flakes that it claims to fix.
import type {Baseline} from '../results/history-facts.ts'
import type {Claim, Dose} from '../results/proof.ts'
import type {Round} from '../results/round.ts'
import {hasPassed} from '../results/status.ts'
import type {Budget} from './budget.ts'
import {QUICK_MS} from './confirm.ts'
import {type Context, contextFinder, failedAlone} from './contexts.ts'
import {isBlocked, isKnownFlake, passedAlone} from './failed-tests.ts'
import {failuresOf, hasOwnFailure, type Tracked, type TrackedAttempt} from './ledger.ts'
import type {GateState} from './state.ts'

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

/** Undefined where nothing asks for repeats, or the verdict is already a block. */
export function chooseCandidates(state: GateState, rounds: readonly Round[], budget: Budget): Repeats | undefined {
  const {ledger, policy, abilities} = state
  const {history, change} = policy
  if ((policy.onFlaky !== 'existing' && !change) || isBlocked(state)) return undefined
  const judges = policy.onFlaky === 'existing' && history?.hasBaseline === true
  const tests = judges ? ledger.filter(test => hasPassed(test) && !test.hook) : []
  const mayBeRenamed = tests.filter(test => !history?.baseline(test) && change?.editOf(test) !== 'added')
  const step = budget.countTests(tests, mayBeRenamed)
  // Later invocations are taken to bring the job's usual tests, unless the change gives others' code new names.
  const looksRenamed = change?.rewrites === true && !mayBeRenamed.some(change.editOf)
  const usual = judges ? history.usualTests() : 0
  const mostlyNew = mayBeRenamed.length > 0 && 2 * step.unknown > Math.max(step.all, looksRenamed ? 0 : usual)

  const reasonFor = (test: Tracked, baseline: Baseline | undefined): Candidate['because'] => {
    const edit = change?.editOf(test)
    // History holds a hook only where its runner reports it, so its absence says nothing.
    if (!baseline) return test.hook || (mostlyNew && edit !== 'added') ? undefined : 'new'
    if (edit) return 'edited'
    return hasOwnFailure(test) && !isKnownFlake(test, state) ? 'flaked' : undefined
  }
  const isExempt = (test: Tracked): boolean =>
    hasOwnFailure(test)
      ? policy.excuse(test, failuresOf(test), ledger).kind === 'covered'
      : policy.isListed(test, ledger)
  let contextsOf: ReturnType<typeof contextFinder> | undefined
  const candidates = ledger.flatMap((test, index): Candidate | [] => {
    if (!hasPassed(test)) return []
    const baseline = history?.baseline(test)
    const reason = judges ? reasonFor(test, baseline) : undefined
    const because = reason && !isExempt(test) ? reason : undefined
    const claim = change?.claimOn(test)
    const hasFailed = hasOwnFailure(test)
    if (!because && (!claim || hasFailed)) return []
    const alone = claim?.failedAlone || failedAlone(test, ledger, rounds)
    contextsOf ??= contextFinder(state)
    const contexts = contextsOf(test, alone ? 'alone' : hasFailed || claim?.before ? 'suite' : 'nowhere')
    const onlyInSuite = abilities.firstRun === 'command' && state.wholeMs <= QUICK_MS && passedAlone(test, state)
    return {
      ...{index, test, because, claim, repeats: [], missed: 0, doses: []},
      // A flake that only other changes have met is an old flake too.
      baseline: baseline && (claim?.before ?? baseline),
      isListed: policy.isListed(test, ledger),
      passedAlone: onlyInSuite,
      contexts: onlyInSuite ? contexts.slice(0, 1) : contexts
    }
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

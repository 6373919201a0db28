// A narrow retry drops the context in which a test failed. A confirmation runs the excused failures in it again.
import {hasPassed, hasRun} from '../results/status.ts'
import {type Attempt, caseKey, type Problem, type TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import {firstLine, shorten} from '../system/text.ts'
import {chooseContexts, type Part} from './contexts.ts'
import {chargeTime, endedFailed, failuresOf, type Ledger, locator, type TrackedAttempt} from './ledger.ts'
import {isBlocked} from './plan.ts'
import type {Policy} from './policy.ts'
import {shapeOf} from './renamed.ts'
import {type Rules, type Standing, standings} from './standing.ts'
import {type Abilities, type GateState, hasCrashed, type LaunchResult} from './state.ts'

/** An invocation that ran all its tests in less is simply run again. */
export const QUICK_MS = 60_000
/** Of a longer invocation's time, what a part of it may take. */
export const PART_SHARE = 0.1

/** A runner's own retries can leave thousands of flakes, whose contexts would not fit anyway. */
const MOST_CONTEXTS = 100

export interface ConfirmPlan {
  /** Without it, the whole invocation. */
  readonly part?: Part
  readonly flakes: readonly Standing[]
  /** Failures that an entry excuses, and that are left out. */
  readonly quarantined: readonly Standing[]
  /** The most confirmations to run. */
  readonly limit: number
}

/** What one confirmation showed. */
export interface Confirmation {
  readonly clean: boolean
  /** By a flake's place: its attempts in this round, or those of the test that took over its failure. */
  readonly attempts: ReadonlyMap<number, readonly TrackedAttempt[]>
  /** The flakes whose failure came back. */
  readonly returned: readonly number[]
  /** A failure that the first run could not show: an exit that no test explains, or a test that it never reached. */
  readonly hidden?: Problem
  /** Why it is not clean. Completes "The confirmation …". */
  readonly obstacle: string
}

export interface Confirmed {
  readonly plan: ConfirmPlan
  readonly confirmations: readonly Confirmation[]
}

/** Undefined where there is nothing to confirm, or no context that is cheap enough. */
export function planConfirmation(state: GateState, rules: Rules, abilities: Abilities): ConfirmPlan | undefined {
  const limit = rules.confirm === 'always' ? Math.max(1, rules.retries) : rules.retries
  if (rules.confirm === 'never' || limit === 0 || !abilities.runsInContext) return undefined
  const all = standings(state.ledger, rules.policy)
  if (all.length === 0 || isBlocked(state, all, rules)) return undefined
  const quarantined = all.filter(({excuse}) => excuse.kind === 'covered')
  const flakes = all.filter(({excuse}) => excuse.kind !== 'covered')
  const left = new Set(quarantined.map(({test}) => test))
  const worthIt = flakes.length > 0 || state.causeUnstated
  if (!worthIt || !state.ledger.some(test => hasPassed(test) && !test.hook && !left.has(test))) return undefined
  if (rules.confirm === 'always' || state.wholeMs < QUICK_MS) return {flakes, quarantined, limit}

  const unknown = flakes.filter(flake => !isKnown(flake, rules)).map(({place}) => place)
  const part = chooseContexts(state.ledger, unknown.slice(0, MOST_CONTEXTS), PART_SHARE)
  if (part.around.length === 0) return undefined
  return {part, flakes: flakes.filter(({place}) => part.around.includes(place)), quarantined, limit}
}

/** Whether another confirmation could still change the verdict. */
export function needsAnother({plan, confirmations}: Confirmed): boolean {
  if (confirmations.length === 0) return true
  if (confirmations.length >= plan.limit || confirmations.some(({clean}) => clean)) return false
  return confirmations.some(({hidden}) => hidden) || alwaysReturned({plan, confirmations}).length > 0
}

export function readConfirmation(
  state: GateState,
  plan: ConfirmPlan,
  launches: readonly LaunchResult[],
  {policy}: Rules
): Confirmation {
  const cases = launches.flatMap(launch => launch.cases).filter(hasRun)
  const quarantined = new Set(plan.quarantined.map(({test}) => caseKey(test)))
  const failed = cases.filter(test => failuresOf(test).length > 0)
  const suspects = failed.filter(test => !quarantined.has(caseKey(test)))
  const crashed = state.crashed && launches.some(hasCrashed)
  const byKey = groupBy(cases, caseKey)
  const attempts = new Map<number, TrackedAttempt[]>()
  const returned: number[] = []
  for (const {place, test: flake} of plan.flakes) {
    const heir = suspects
      .filter(test => areKin(flake, test) || (crashed && flake.group === test.group))
      .find(test => failuresOf(test).some(failure => hasFailedSo(flake, failure, policy)))
    const own = byKey.get(caseKey(flake)) ?? []
    const shown = heir ?? (own.some(test => failuresOf(test).length > 0) ? undefined : own[0])
    if (heir) returned.push(place)
    if (shown) attempts.set(place, inRound(shown, flake, state.rounds + 1))
  }

  const [problem] = launches.flatMap(launch => launch.problems)
  const cut = launches.flatMap(launch => launch.gaps).find(gap => !gap.suspected)
  const ranTests = cases.some(test => !test.hook)
  const absent = plan.flakes.find(({test, place}) => !test.hook && !attempts.has(place) && !shapeOf(test))
  const [other] = [...suspects, ...failed]
  const obstacle =
    (other && `failed too (${quoted(other)})`) ??
    (problem && `ended with a problem (${shorten(firstLine(problem.message), 300)})`) ??
    (cut && `was cut short, because ${cut.cause}`) ??
    (absent && `did not run "${absent.test.name}"`)
  return {
    clean: ranTests && !obstacle,
    attempts,
    returned,
    hidden: ranTests && returned.length === 0 ? hiddenFailure(state.ledger, suspects, launches) : undefined,
    obstacle: obstacle ?? 'did not run any test'
  }
}

/** Blocks what came back every time, and notes what has now passed in its context. */
export function afterConfirmations(state: GateState, confirmed: Confirmed, wallMs: number, rules: Rules): GateState {
  const {plan, confirmations} = confirmed
  const always = new Set(alwaysReturned(confirmed))
  const flakes = new Map(plan.flakes.map(flake => [flake.place, flake]))
  const ledger = state.ledger.map((test, place) => {
    const flake = flakes.get(place)
    if (!flake) return test
    const attempts = confirmations.flatMap(confirmation => confirmation.attempts.get(place) ?? [])
    const passed = confirmations.some(
      ({clean, attempts, returned}) => clean || (attempts.has(place) && !returned.includes(place))
    )
    // A confirmation that only passed adds nothing worth listing.
    const listed = attempts.some(({status}) => status === 'failed') ? attempts : []
    const inContext = passed ? 'passed' : always.has(place) && !isKnown(flake, rules) ? 'fails' : undefined
    return {...test, inContext, attempts: [...test.attempts, ...listed]} as const
  })
  const hidden = confirmations.some(({clean}) => clean) ? undefined : confirmations.find(({hidden}) => hidden)?.hidden
  return {
    ...state,
    ledger: chargeTime(
      ledger,
      [...(plan.flakes.length > 0 ? plan.flakes : plan.quarantined)].map(({place}) => place),
      wallMs
    ),
    problems: hidden ? [...state.problems, hidden] : state.problems
  }
}

export function hasFailedSo(test: TestCase, failure: Attempt, policy: Policy): boolean {
  return failuresOf(test).some(earlier => policy.failAlike(earlier, failure))
}

function alwaysReturned({plan, confirmations}: Confirmed): number[] {
  const places = plan.flakes.map(({place}) => place)
  return confirmations.length === 0
    ? []
    : places.filter(place => confirmations.every(({returned}) => returned.includes(place)))
}

function isKnown({test}: Standing, {policy}: Rules): boolean {
  return policy.past?.knowsFlake(test, failuresOf(test)) ?? false
}

/** The same test, or two under one parent: rows from a map are numbered anew in each run. */
function areKin(flake: TestCase, test: TestCase): boolean {
  if (flake.group !== test.group) return false
  const parent = flake.containers?.at(-1)
  return flake.id === test.id || (parent !== undefined && parent === test.containers?.at(-1))
}

function inRound(test: TestCase, flake: TestCase, round: number): TrackedAttempt[] {
  const message = (said: string): string => (said && test.id !== flake.id ? `As "${test.name}": ${said}` : said)
  return test.attempts.map(attempt => ({...attempt, message: message(attempt.message), round}))
}

/** A test that passed in the first run and fails now may merely be unable to run twice, so it is none of these. */
function hiddenFailure(
  ledger: Ledger,
  suspects: readonly TestCase[],
  launches: readonly LaunchResult[]
): Problem | undefined {
  const locate = locator(ledger)
  const isNew = (test: TestCase): boolean => !locate(test).some(place => hasRun(ledger[place] as TestCase))
  const setUpFailed = launches.some(({gaps}) => gaps.some(gap => gap.code === 'set-up'))
  const stillFailed = suspects.filter(endedFailed)
  const unreached = stillFailed.find(test => !test.hook && isNew(test) && !shapeOf(test))
  const tearDown = setUpFailed || stillFailed.some(test => !test.hook) ? undefined : stillFailed[0]
  const failure = unreached ?? tearDown
  const problem = launches.flatMap(launch =>
    launch.exitedZero || launch.cases.some(endedFailed) ? [] : launch.problems
  )[0]
  const what = failure ? `${quoted(failure)}. Fix that.` : problem?.message
  const message = `The command also fails when no excused test does, which their failures hid. In the confirmation: ${what}`
  return what ? {kind: 'unexplained-exit', code: 'hidden', message} : undefined
}

function quoted(test: TestCase): string {
  return `"${test.name || test.classname}" failed: ${shorten(firstLine(failuresOf(test)[0]?.message ?? ''), 300)}`
}

// One invocation's rounds, in their order: first run, finish and retry, confirm, repeat.
import type {Round} from '../results/round.ts'
import {shownName} from '../results/test.ts'
import type {Selection, Whole} from '../runners/runner.ts'
import {formatSeconds, listSome, plural, shorten} from '../system/text.ts'
import {
  afterConfirmations,
  type Confirmation,
  type Confirmed,
  needsAnother,
  planConfirmation,
  QUICK_MS,
  readConfirmation
} from './confirm.ts'
import type {Part} from './contexts.ts'
import {testsAt, toGap} from './gaps.ts'
import type {Ledger} from './ledger.ts'
import {failuresIn, planRerun} from './plan.ts'
import {afterRepeat, chooseCandidates, planRepeat, type Vetting} from './repeat.ts'
import {afterRerun, namedIn} from './rerun.ts'
import {type RoundOptions, Rounds} from './rounds.ts'
import {groupsRunWhole, resolveSelection, type Wish} from './selection.ts'
import {type Rules, standings} from './standing.ts'
import {type Abilities, afterFirstRun, type GateState, type RerunPlan, withProblem} from './state.ts'

export interface LoopOptions extends RoundOptions {
  /** Asked once, after the first run: a green run seldom needs history. */
  rulesFor(first: Round): Promise<Rules>
  readonly scope: Wish['scope']
}

/** All that an invocation's verdict rests on. */
export interface Played {
  readonly state: GateState
  readonly rules: Rules
  readonly abilities: Abilities
  readonly rounds: readonly Round[]
  readonly confirmed?: Confirmed
  readonly vetting?: Vetting
}

interface Loop {
  readonly options: LoopOptions
  readonly rounds: Rounds
  readonly rules: Rules
  readonly abilities: Abilities
}

/** Runs the tests, and then as many more rounds as the verdict needs. */
export async function playRounds(options: LoopOptions): Promise<Played> {
  const rounds = new Rounds(options)
  const first = await rounds.first()
  const rules = await options.rulesFor(first.round)
  const loop = {options, rounds, rules, abilities: options.tests.abilities()}
  const retried = await finishAndRetry(withProblem(afterFirstRun(first.launch, first.wallMs), first.obstacle), loop)
  const {state: confirmedState, confirmed} = await confirm(retried, loop)
  const {state, vetting} = await repeat(confirmedState, loop)
  return {state, rules, abilities: loop.abilities, rounds: rounds.all, confirmed, vetting}
}

async function finishAndRetry(start: GateState, {options, rounds, rules, abilities}: Loop): Promise<GateState> {
  const {budget} = options
  const invocation = Symbol()
  let state = start
  for (;;) {
    budget.note(invocation, failuresIn(state, standings(state.ledger, rules.policy)))
    state = {...state, elsewhere: budget.failuresBeside(invocation)}
    const plan = planRerun(state, rules, abilities)
    if (!plan) return state
    const {launches, wallMs, obstacle, timedOut} = await rounds.next({
      purpose: plan.purpose === 'retry' ? 'retry' : 'finish',
      announcement: describeRerun(plan, state.ledger, abilities),
      request: toSelection(plan, state, rules, options.scope),
      named: testsAt(state.ledger, namedIn(plan, state.ledger)),
      limitMs: plan.charged ? budget.leftMs.retries : undefined
    })
    if (plan.charged) budget.leftMs.retries -= wallMs
    const limit = formatSeconds(budget.rerunTimeoutMs / 1000)
    const message = `The reruns used up rerun-timeout (${limit}) and were stopped. Raise it, or rerun less.`
    const problem = timedOut ? ({kind: 'rerun-timeout', message} as const) : obstacle
    if (!launches) return withProblem(state, problem)
    const covers =
      abilities.selects === 'everything'
        ? 'all'
        : abilities.selects === 'exactly'
          ? groupsRunWhole({tests: testsAt(state.ledger, plan.retry), scope: options.scope})
          : undefined
    const stop = problem ? [{cases: [], gaps: [], problems: [problem], exitedZero: false}] : []
    state = afterRerun({
      before: state,
      plan,
      launches: [...launches.map(launch => ({...launch, covers: launch.covers ?? covers})), ...stop],
      abilities,
      wallMs
    })
  }
}

async function confirm(
  start: GateState,
  {rounds, rules, abilities}: Loop
): Promise<Pick<Played, 'state' | 'confirmed'>> {
  const plan = planConfirmation(start, rules, abilities)
  if (!plan) return {state: start}
  const confirmations: Confirmation[] = []
  let state = start
  let spentMs = 0
  while (needsAnother({plan, confirmations})) {
    const what = plan.part ? 'the tests around the excused failures' : 'the whole command'
    const {
      launches = [],
      wallMs,
      obstacle,
      timedOut
    } = await rounds.next({
      purpose: 'confirm',
      announcement: `confirming, by running ${what} again`,
      request: inContext(state, rules, plan.part),
      // It takes about as long as the first run, unless the suite hangs when it runs twice.
      limitMs: 2 * state.wholeMs + QUICK_MS
    })
    if (obstacle) return {state: withProblem(state, obstacle)}
    const confirmation = readConfirmation(state, plan, launches, rules)
    state = {...state, rounds: state.rounds + 1}
    spentMs += wallMs
    // What came back before it ran out of time has not been disproved.
    if (timedOut && confirmations.length > 0) break
    confirmations.push(timedOut ? {...confirmation, clean: false, obstacle: 'ran out of time'} : confirmation)
  }
  const confirmed = {plan, confirmations}
  return {state: afterConfirmations(state, confirmed, spentMs, rules), confirmed}
}

async function repeat(
  start: GateState,
  {options, rounds, rules, abilities}: Loop
): Promise<Pick<Played, 'state' | 'vetting'>> {
  const {leftMs} = options.budget
  let state = start
  let vetting = chooseCandidates(state, rules, abilities)
  while (vetting && abilities.selects === 'exactly') {
    const plan = planRepeat(vetting, state, rules, leftMs.repeats)
    if (!plan) break
    const {context} = plan
    const tests = plan.candidates.map(({test}) => test)
    const {launches, wallMs, obstacle, timedOut} = await rounds.next({
      purpose: 'repeat',
      announcement: `repeating ${listTests(tests, 'test')}`,
      request: context
        ? inContext(state, rules, context === 'whole' ? undefined : context)
        : resolveSelection({...rerunOf(state, rules), tests, scope: 'test', gaps: []}),
      named: tests,
      limitMs: leftMs.repeats
    })
    leftMs.repeats -= wallMs
    state = withProblem({...state, rounds: state.rounds + 1}, obstacle)
    if (!launches || timedOut || obstacle) break
    vetting = afterRepeat(vetting, plan, launches, {round: state.rounds, wallMs})
  }
  return {state, vetting}
}

/** Failures that still stand are left out, unless they are the ones to run. A hook cannot be. */
function rerunOf(
  {ledger, seed}: GateState,
  {policy}: Rules,
  wanted: readonly number[] = []
): Pick<Wish, 'known' | 'avoid' | 'seed'> {
  const places = new Set(wanted)
  const standing = standings(ledger, policy).filter(({verdict, place}) => verdict !== 'flaky' && !places.has(place))
  return {known: ledger, avoid: standing.map(({test}) => test).filter(test => !test.hook), seed}
}

function inContext({ledger, seed}: GateState, {policy}: Rules, _: Part | undefined): Whole {
  const quarantined = standings(ledger, policy).filter(({excuse, test}) => excuse.kind === 'covered' && !test.hook)
  const except = quarantined.map(({test}) => test)
  return {kind: 'whole', known: ledger, except, avoid: except, seed}
}

function toSelection(plan: RerunPlan, state: GateState, rules: Rules, scope: Wish['scope']): Selection {
  return resolveSelection({
    ...rerunOf(state, rules, plan.retry),
    tests: testsAt(state.ledger, plan.retry),
    scope: plan.purpose === 'close' ? 'test' : scope,
    gaps: plan.gaps.map(gap => toGap(state.ledger, gap))
  })
}

function describeRerun(plan: RerunPlan, ledger: Ledger, {selects}: Abilities): string {
  if (plan.purpose === 'close') return 'running the script once more, since what follows its tests has not run yet'
  const failed = listTests(testsAt(ledger, plan.retry), 'failed test')
  if (plan.purpose === 'retry')
    return selects === 'everything' ? `running everything again for ${failed}` : `rerunning ${failed}`
  const gap = plan.gaps.find(({suspected}) => !suspected) ?? plan.gaps[0]
  return `finishing the run, because ${gap?.cause}${plan.retry.length > 0 ? `, and rerunning ${failed}` : ''}`
}

function listTests(tests: Ledger, noun: string): string {
  return `${plural(tests.length, noun)}: ${listSome(tests.map(test => shorten(shownName(test), 120)))}`
}

// One invocation's rounds, in their order: first run, finish and retry, confirm, repeat, and last what follows its tests.

import type {Dose} from '../results/proof.ts'
import {type Obstacle, type Some, some} from '../results/reasons.ts'
import type {Round} from '../results/round.ts'
import {hasRun} from '../results/status.ts'
import type {Repeats} from './candidates.ts'
import {
  confirmationsAllowed,
  failureOf,
  isLost,
  readConfirmation,
  unconfirmedFailure,
  wholeRunLimitMs,
  withFailures,
  withoutConfirmation
} from './confirm.ts'
import {failedTests, isCovered} from './failed-tests.ts'
import {stillOpen} from './gaps.ts'
import {chargeTime, type Ledger} from './ledger.ts'
import {
  failuresIn,
  isBlocked,
  planClosing,
  planRerun,
  planRetryOfConfirmation,
  type RerunPlan,
  tooManyFailures
} from './plan.ts'
import type {Policy} from './policy.ts'
import {blocksChange} from './repeat-answer.ts'
import {playRepeats, type RecipeTrial} from './repeat-rounds.ts'
import {rerunRequest, wholeRequest} from './requests.ts'
import {afterRerun} from './rerun.ts'
import {type RoundOptions, Rounds} from './rounds.ts'
import type {Wish} from './selection.ts'
import {type Abilities, afterFirstRun, type GateState, withAssumptions, withProblem} from './state.ts'

export interface LoopOptions extends RoundOptions {
  /** Asked once, after the first run: a green run seldom needs history. */
  policyFor(first: Round): Promise<Policy>
  /** Asked once all tests have run. Where the change touches a test, it takes all of history to judge that. */
  changeFor(tests: Ledger): Promise<Pick<Policy, 'change' | 'history'>>
  tryRecipe(trial: RecipeTrial): Promise<Dose[]>
  readonly scope: Wish['scope']
}

/** All that an invocation's rounds have shown. */
export interface Findings {
  readonly state: GateState
  readonly policy: Policy
  readonly abilities: Abilities
  readonly rounds: readonly Round[]
  readonly repeats?: Repeats
  /** Files of the first run that hold what a narrow rerun wrote. */
  readonly overwritten: readonly string[]
}

export interface Loop {
  readonly options: LoopOptions
  readonly rounds: Rounds
  readonly policy: Policy
  readonly abilities: Abilities
  /** Tells the invocation's failures from those of the others in the step's budget. */
  readonly owner: symbol
}

/** Runs the tests, and then as many more rounds as the verdict needs. */
export async function playRounds(options: LoopOptions): Promise<Findings> {
  const rounds = new Rounds(options)
  const first = await rounds.first()
  const firstPolicy = await options.policyFor(first.round)
  const abilities = options.tests.abilities()
  const loop = {options, rounds, policy: firstPolicy, abilities, owner: Symbol()}
  const start = withProblem(afterFirstRun(first.launch, first.wallMs), first.obstacle)
  const retried = await rerunAsPlanned(start, loop, state => planRerun(state, firstPolicy, abilities))
  const confirmed = await (abilities.selects === 'everything' ? confirmScript : confirm)(retried, loop)
  const policy = {...firstPolicy, ...(await options.changeFor(confirmed.state.ledger))}
  const {state: repeated, repeats} = await playRepeats(confirmed.state, {...loop, policy})
  const isOpen = !repeats?.candidates.some(candidate => blocksChange(candidate, policy))
  const closed = isOpen ? await close(repeated, loop) : repeated
  const overwritten = await options.tests.settleFiles({keepWhole: confirmed.isClean})
  const state = isOpen ? await publish(closed, loop) : closed
  return {state, policy, abilities, rounds: rounds.all, repeats, overwritten}
}

/** Runs one round after another that finishes, retries or closes, until `planNext` has no more. */
async function rerunAsPlanned(
  start: GateState,
  loop: Loop,
  planNext: (state: GateState) => RerunPlan | undefined
): Promise<GateState> {
  const {options, rounds, policy, abilities, owner} = loop
  const {budget, scope} = options
  let state = start
  for (;;) {
    budget.note(owner, failuresIn(state, failedTests(state, policy)))
    state = {...state, elsewhere: budget.failuresBeside(owner)}
    const plan = planNext(state)
    if (!plan) return state
    const round = await rounds.next({
      ...rerunRequest(plan, state, loop, scope),
      limitMs: plan.charged ? budget.leftMs.retries : undefined
    })
    const {launches, wallMs, running} = round
    if (plan.charged) budget.leftMs.retries -= wallMs
    const timeUp = {
      kind: 'rerun-timeout',
      code: 'rerun-timeout',
      seconds: budget.rerunTimeoutMs / 1000,
      running
    } as const
    const problem = round.timedOut ? timeUp : round.obstacle
    if (!launches) return withProblem(state, problem)
    const stop = problem ? [{cases: [], gaps: [], problems: [problem], exitedZero: false}] : []
    state = afterRerun({before: state, plan, launches: [...launches, ...stop], abilities, scope, wallMs})
    state = withLeftovers(state, round.files?.left, policy)
  }
}

interface Confirmed {
  readonly state: GateState
  /** The latest whole run was clean, so its files are the ones to leave. */
  readonly isClean: boolean
}

async function confirm(start: GateState, loop: Loop): Promise<Confirmed> {
  const {rounds, policy, abilities} = loop
  const tries = confirmationsAllowed(start, policy, abilities)
  const causes = failedTests(start, policy)
  const charged = (causes.every(isCovered) ? causes : causes.filter(failed => !isCovered(failed))).map(
    ({index}) => index
  )
  const limitMs = wholeRunLimitMs(start)
  const earlier: number[] = []
  let [state, obstacle, putBack]: [GateState, Obstacle?, Some?] = [start]
  while (earlier.length < tries && obstacle?.is !== 'time') {
    const request = wholeRequest(state, policy)
    const named = abilities.firstRun === 'script' ? state.ledger.filter(test => hasRun(test) && !test.hook) : undefined
    const round = await rounds.next({purpose: 'confirm', announcement: {does: 'confirm'}, request, named, limitMs})
    if (round.obstacle) return {state: withProblem(state, round.obstacle), isClean: false}
    const before = {...state, ledger: chargeTime(state.ledger, charged, round.wallMs)}
    const confirmation = {before, launches: round.launches ?? [], except: request.except, earlier: [...earlier]}
    const failed = withFailures(confirmation)
    earlier.push(failed.rounds)
    putBack ??= round.files?.putBack.length ? some(round.files.putBack) : undefined
    const hopeless = round.timedOut ? ({is: 'time'} as const) : massFailure(failed, policy)
    if (hopeless) {
      // So many failures say nothing of each test.
      ;[state, obstacle] = [{...failed, ledger: before.ledger}, hopeless]
      continue
    }
    const retried = await rerunAsPlanned(failed, loop, now => planRetryOfConfirmation(now, policy, abilities))
    ;({state, obstacle} = readConfirmation(
      confirmation,
      {...retried, gaps: stillOpen(retried.ledger, before.gaps)},
      {policy, abilities, tries}
    ))
    if (isLost(state, policy)) return {state, isClean: false}
    if (!obstacle) return {state: withLeftovers(state, round.files?.left, policy), isClean: !isBlocked(state, policy)}
  }
  return {state: obstacle ? withoutConfirmation(state, earlier, obstacle, putBack, policy) : state, isClean: false}
}

/** Too many failures to retry, none of which blocks by itself. */
function massFailure(state: GateState, policy: Policy): Obstacle | undefined {
  const all = failedTests(state, policy)
  if (state.problems.length > 0 || all.some(({noRetry, blocks}) => noRetry && blocks)) return undefined
  const example = tooManyFailures(state, all, policy) && all.find(({verdict}) => verdict === 'failed')
  return example && failureOf(example.test, state.rounds)
}

/** Each rerun was all of the script, so it runs until one of them is clean. */
async function confirmScript(start: GateState, loop: Loop): Promise<Confirmed> {
  const {policy} = loop
  const state = await close(start, loop)
  const obstacle =
    policy.confirm === 'never' || isBlocked(state, policy) ? undefined : unconfirmedFailure(state, policy)
  const problem =
    obstacle && ({kind: 'not-confirmed', code: 'not-confirmed', tries: state.rounds - 1, obstacle} as const)
  return {state: withProblem(state, problem), isClean: !obstacle && !isBlocked(state, policy)}
}

/** Only a flake's pass can rest on files that an earlier round left. */
function withLeftovers(state: GateState, files: readonly string[] = [], policy: Policy): GateState {
  const matters = files.length > 0 && failedTests(state, policy).some(failed => !isCovered(failed))
  return withAssumptions(state, matters ? [{code: 'files-left', files: some(files)}] : [])
}

/** A failed test stops a script early. It runs once more, so that its later commands run too. */
function close(start: GateState, loop: Loop): Promise<GateState> {
  const {policy, abilities} = loop
  if (!planClosing(start, policy, abilities)) return Promise.resolve(start)
  return rerunAsPlanned(
    start,
    loop,
    state => planRerun(state, policy, abilities) ?? planClosing(state, policy, abilities)
  )
}

/** Nothing is published before the verdict, so this comes last. */
async function publish(state: GateState, {rounds, policy}: Loop): Promise<GateState> {
  const what = state.first.toPublish
  if (what === undefined || isBlocked(state, policy) || state.thresholds.length > 0) return state
  const request = {...wholeRequest(state, policy), kind: 'publish'} as const
  const {launches = [], obstacle} = await rounds.next({
    purpose: 'finish',
    announcement: {does: 'publish', cause: what},
    request
  })
  const problems = [...state.problems, ...launches.flatMap(launch => launch.problems), ...(obstacle ? [obstacle] : [])]
  return withAssumptions({...state, problems}, launches.length > 0 ? [] : [{code: 'not-published', what}])
}

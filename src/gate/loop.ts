// One invocation's rounds, in their order: first run, finish and retry, confirm, repeat, and last what follows its tests.
import type {Dose} from '../results/proof.ts'
import {type Obstacle, type Some, some} from '../results/reasons.ts'
import type {Round} from '../results/round.ts'
import {hasRun} from '../results/status.ts'
import type {Repeats} from './candidates.ts'
import * as confirmations from './confirm.ts'
import {countFailures, failedTests, isBlocked, uncovered} from './failed-tests.ts'
import {chargeTime, type Ledger} from './ledger.ts'
import {planClosing, planRerun, planRetryOfConfirmation, rerunRequest, wholeRequest} from './plan.ts'
import type {Policy} from './policy.ts'
import {blocksChange} from './repeat-answer.ts'
import {playRepeats, type RecipeTrial} from './repeat-rounds.ts'
import {afterRerun} from './rerun.ts'
import {NOTHING, type RoundOptions, Rounds} from './rounds.ts'
import type {Wish} from './selection.ts'
import {afterFirstRun, type GateState, withAssumption, withProblem} from './state.ts'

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
  readonly rounds: readonly Round[]
  readonly repeats?: Repeats
  /** Files of the first run that hold what a narrow rerun wrote. */
  readonly overwritten: readonly string[]
}

export type Loop = LoopOptions & {readonly rounds: Rounds}

/** `isClean`: so was the latest whole run, and its files are the ones to leave. */
type Confirmed = {readonly state: GateState; readonly isClean?: boolean}

/** Runs the tests, and then as many more rounds as the verdict needs. */
export async function playRounds(options: LoopOptions): Promise<Findings> {
  const {tests} = options
  const loop = {...options, rounds: new Rounds(options)}
  const {round, launches: [launch = NOTHING] = [], wallMs, obstacle} = await loop.rounds.first()
  const start = afterFirstRun(launch, wallMs, await options.policyFor(round), tests.abilities())
  const retried = await rerunAsPlanned(withProblem(start, obstacle), loop, planRerun)
  const confirmed = await (start.abilities.selects === 'everything' ? confirmScript : confirm)(retried, loop)
  const policy = {...start.policy, ...(await options.changeFor(confirmed.state.ledger))}
  const {state: repeated, repeats} = await playRepeats({...confirmed.state, policy}, loop)
  const mayPass = !repeats?.candidates.some(candidate => blocksChange(candidate, policy))
  const closed = mayPass ? await close(repeated, loop) : repeated
  const overwritten = await tests.settleFiles({keepWhole: confirmed.isClean === true})
  return {state: mayPass ? await publish(closed, loop) : closed, rounds: loop.rounds.all, repeats, overwritten}
}

/** Runs one round after another that finishes, retries or closes, until `planNext` has no more. */
async function rerunAsPlanned(
  start: GateState,
  {rounds, budget, scope}: Loop,
  planNext: typeof planRerun
): Promise<GateState> {
  let state = start
  for (;;) {
    budget.note(rounds, countFailures(state))
    state = {...state, elsewhere: budget.failuresBeside(rounds)}
    const plan = planNext(state)
    if (!plan) return state
    // What runs for the first time would have taken that time anyway.
    const isCharged = plan.purpose === 'retry' || (plan.purpose === 'close' && state.abilities.selects === 'everything')
    const limitMs = isCharged ? budget.leftMs.retries : undefined
    const {launches, wallMs, running, timedOut, obstacle, files} = await rounds.next({
      ...rerunRequest(plan, state, scope),
      limitMs
    })
    if (isCharged) budget.leftMs.retries -= wallMs
    const seconds = budget.rerunTimeoutMs / 1000
    const problem = timedOut ? ({kind: 'rerun-timeout', code: 'rerun-timeout', seconds, running} as const) : obstacle
    if (!launches) return withProblem(state, problem)
    const all = problem ? [...launches, {...NOTHING, problems: [problem]}] : launches
    state = withLeftovers(afterRerun({before: state, plan, launches: all, scope, wallMs}), files?.left)
  }
}

async function confirm(start: GateState, loop: Loop): Promise<Confirmed> {
  const tries = confirmations.allowed(start)
  if (tries === 0) return {state: start}
  const all = failedTests(start)
  const causes = (uncovered(all).length > 0 ? uncovered(all) : all).map(({index}) => index)
  const limitMs = confirmations.limitMs(start)
  const earlier: number[] = []
  let putBack: Some | undefined
  let tried: {state: GateState; obstacle?: Obstacle} = {state: start}
  for (;;) {
    const {state, obstacle} = tried
    if (obstacle && (earlier.length >= tries || obstacle.is === 'time'))
      return {state: confirmations.givenUp(state, earlier, obstacle, putBack)}
    const request = wholeRequest(state)
    const named =
      state.abilities.firstRun === 'script' ? state.ledger.filter(test => hasRun(test) && !test.hook) : undefined
    const round = await loop.rounds.next({purpose: 'confirm', announcement: {does: 'confirm'}, request, named, limitMs})
    if (round.obstacle) return {state: withProblem(state, round.obstacle)}
    const before = {...state, ledger: chargeTime(state.ledger, causes, round.wallMs)}
    const confirmation = {before, launches: round.launches ?? [], except: request.except, earlier: [...earlier], tries}
    const failed = confirmations.withFailures(confirmation)
    earlier.push(failed.rounds)
    putBack ??= round.files?.putBack.length ? some(round.files.putBack) : undefined
    const hopeless = round.timedOut ? ({is: 'time'} as const) : confirmations.massFailure(failed)
    if (hopeless) {
      // So many failures say nothing of each test.
      tried = {state: {...failed, ledger: before.ledger}, obstacle: hopeless}
      continue
    }
    tried = confirmations.read(confirmation, await rerunAsPlanned(failed, loop, planRetryOfConfirmation))
    if (confirmations.isLost(tried.state)) return tried
    if (!tried.obstacle) return {state: withLeftovers(tried.state, round.files?.left), isClean: !isBlocked(tried.state)}
  }
}

/** Each rerun was all of the script, so it runs until one of them is clean. */
async function confirmScript(start: GateState, loop: Loop): Promise<Confirmed> {
  const closed = await close(start, loop)
  const state = withProblem(closed, confirmations.unconfirmedScript(closed))
  return {state, isClean: !isBlocked(state)}
}

/** Only a flake's pass can rest on files that an earlier round left. */
function withLeftovers(state: GateState, files: readonly string[] = []): GateState {
  const matters = files.length > 0 && uncovered(failedTests(state)).length > 0
  return matters ? withAssumption(state, {code: 'files-left', files: some(files)}) : state
}

/** A failed test stops a script early. It runs once more, so that its later commands run too. */
async function close(start: GateState, loop: Loop): Promise<GateState> {
  return planClosing(start) ? rerunAsPlanned(start, loop, state => planRerun(state) ?? planClosing(state)) : start
}

/** Nothing is published before the verdict, so this comes last. */
async function publish(state: GateState, {rounds}: Loop): Promise<GateState> {
  const what = state.first.toPublish
  if (what === undefined || isBlocked(state) || state.thresholds.length > 0) return state
  const request = {...wholeRequest(state), kind: 'publish'} as const
  const {launches = [], obstacle} = await rounds.next({
    purpose: 'finish',
    announcement: {does: 'publish', cause: what},
    request
  })
  const published = [...launches.flatMap(launch => launch.problems), obstacle].reduce(withProblem, state)
  return launches.length > 0 ? published : withAssumption(published, {code: 'not-published', what})
}

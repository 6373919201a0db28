import type {Recipe} from '../results/recipe.ts'
import {type Attempt, caseKey, shownName} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {chooseCandidates, countedRepeats} from './candidates.ts'
import * as confirmations from './confirm.ts'
import {hasOwnFailure, usualSeconds} from './ledger.ts'
import type {Findings, Loop} from './loop.ts'
import {selectionFor, wholeRequest} from './plan.ts'
import {runsUnder} from './proof.ts'
import {afterRepeat, planRepeat, type Turn, worstOf} from './repeat.ts'
import {blocksChange} from './repeat-answer.ts'
import type {NextRound} from './rounds.ts'
import {type GateState, type LaunchResult, racesIn, withProblem} from './state.ts'

/** A test that is claimed to be fixed, to be run under the recipe of its flake. */
export interface RecipeTrial {
  readonly recipe: Recipe
  /** How often. */
  readonly runs: number
  /** What the test takes without delays. */
  readonly testMs: number
  /** Undefined if it did not run, or the time is over. */
  runOnce(variablesFor: NextRound['variablesFor']): Promise<Attempt | undefined>
}

export async function playRepeats(start: GateState, loop: Loop): Promise<Pick<Findings, 'state' | 'repeats'>> {
  const {rounds, budget} = loop
  const {policy, abilities} = start
  const {leftMs} = budget
  const chosen = chooseCandidates(start, rounds.all, budget)
  if (!chosen || abilities.selects !== 'exactly') return {state: start, repeats: chosen}
  let [state, repeats] = [start, chosen]
  // A proof may take any time, and must not take all from the new tests of later invocations.
  const keptMs = chosen.sharesTime ? leftMs.repeats / 2 : 0
  const spareMs = (): number => leftMs.repeats - keptMs
  const isOver = (): boolean => state.problems.length > 0

  /** Undefined if the round did not come to its end. */
  const play = async (
    turns: readonly Pick<Turn, 'candidate' | 'context'>[],
    more: Pick<NextRound, 'limitMs' | 'variablesFor'>
  ): Promise<{launches: readonly LaunchResult[]; wallMs: number} | undefined> => {
    const named = turns.map(({candidate}) => candidate.test)
    const scope = turns[0]?.context.scope ?? 'test'
    const tests = unique([...named, ...turns.map(({context}) => context.selects)])
    // Behind a script, a whole run would pay for its set-up again.
    const request =
      scope === 'all' && abilities.firstRun === 'command'
        ? wholeRequest(state)
        : selectionFor({tests, scope: scope === 'parent' ? 'test' : scope, gaps: []}, state)
    const announcement = {does: 'repeat', tests: named.map(shownName)} as const
    const {launches, wallMs, obstacle, timedOut} = await rounds.next({
      purpose: 'repeat',
      announcement,
      request,
      named,
      ...more
    })
    leftMs.repeats -= wallMs
    // Ginkgo does not always tell which spec had a race, and the change answers for one of its own tests.
    const isOwn = turns.some(({candidate: {because}}) => because === 'new' || because === 'edited')
    const races = isOwn ? (launches ?? []).flatMap(racesIn) : []
    state = [...races, obstacle].reduce(withProblem, {...state, rounds: state.rounds + (launches ? 1 : 0)})
    return launches && !timedOut && !obstacle ? {launches, wallMs} : undefined
  }
  const playPlanned = async (spare: () => number): Promise<void> => {
    while (!isOver()) {
      const plan = planRepeat(repeats, policy, leftMs.repeats, spare())
      const round =
        plan &&
        (await play(plan, {limitMs: plan[0].purpose === 'check' ? confirmations.limitMs(state) : leftMs.repeats}))
      if (!round) return
      repeats = afterRepeat(repeats, plan, round.launches, {round: state.rounds, wallMs: round.wallMs})
    }
  }

  // What may block comes first, and then the recipes, since a few runs under one say more than many plain ones.
  await playPlanned(() => 0)
  const blocks = repeats.candidates.some(candidate => blocksChange(candidate, policy))
  for (const candidate of blocks ? [] : repeats.candidates) {
    const {test, claim: {recipe} = {}, contexts} = candidate
    const context = contexts.find(({scope}) => scope === 'parent' || scope === 'test')
    const hasFailed = hasOwnFailure({attempts: [...test.attempts, ...countedRepeats(candidate)]})
    if (!recipe || !context || hasFailed || isOver() || spareMs() <= 0) continue
    const runOnce: RecipeTrial['runOnce'] = async variablesFor => {
      const round = await play([{candidate, context}], {limitMs: spareMs(), variablesFor})
      return round && worstOf(round.launches.flatMap(({cases}) => cases).filter(one => caseKey(one) === caseKey(test)))
    }
    const doses = await loop.tryRecipe({recipe, runs: runsUnder(recipe), testMs: 1000 * usualSeconds(test), runOnce})
    repeats = {...repeats, candidates: repeats.candidates.map(one => (one === candidate ? {...one, doses} : one))}
  }
  await playPlanned(spareMs)
  return {state, repeats}
}

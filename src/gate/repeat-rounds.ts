import type {Recipe} from '../results/recipe.ts'
import {type Attempt, caseKey, shownName} from '../results/test.ts'
import {chooseCandidates, countedRepeats} from './candidates.ts'
import {wholeRunLimitMs} from './confirm.ts'
import {failuresOf, usualSeconds} from './ledger.ts'
import type {Findings, Loop} from './loop.ts'
import {runsUnder} from './proof.ts'
import {afterRepeat, planRepeat, type Turn, worstOf} from './repeat.ts'
import {blocksChange} from './repeat-answer.ts'
import {repeatRequest} from './requests.ts'
import type {NextRound} from './rounds.ts'
import {type GateState, type LaunchResult, withProblem} from './state.ts'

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
  const {options, rounds, policy, abilities} = loop
  const {leftMs} = options.budget
  const chosen = chooseCandidates({state: start, policy, abilities, rounds: rounds.all}, options.budget)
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
    const {launches, wallMs, obstacle, timedOut} = await rounds.next({
      purpose: 'repeat',
      announcement: {does: 'repeat', tests: named.map(shownName)},
      request: repeatRequest(
        named,
        turns.map(({context}) => context),
        state,
        loop
      ),
      named,
      ...more
    })
    leftMs.repeats -= wallMs
    state = withProblem({...state, rounds: state.rounds + (launches ? 1 : 0)}, obstacle)
    return launches && !timedOut && !obstacle ? {launches, wallMs} : undefined
  }
  const playPlanned = async (spare: () => number): Promise<void> => {
    while (!isOver()) {
      const plan = planRepeat(repeats, policy, leftMs.repeats, spare())
      const round =
        plan && (await play(plan, {limitMs: plan[0].purpose === 'check' ? wholeRunLimitMs(state) : leftMs.repeats}))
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
    const hasFailed = failuresOf({attempts: [...test.attempts, ...countedRepeats(candidate)]}).length > 0
    if (!recipe || !context || hasFailed || isOver() || spareMs() <= 0) continue
    const runOnce: RecipeTrial['runOnce'] = async variablesFor => {
      const round = await play([{candidate, context}], {limitMs: spareMs(), variablesFor})
      return round && worstOf(round.launches.flatMap(({cases}) => cases).filter(one => caseKey(one) === caseKey(test)))
    }
    const doses = await options.tryRecipe({recipe, runs: runsUnder(recipe), testMs: 1000 * usualSeconds(test), runOnce})
    repeats = {...repeats, candidates: repeats.candidates.map(one => (one === candidate ? {...one, doses} : one))}
  }
  await playPlanned(spareMs)
  return {state, repeats}
}

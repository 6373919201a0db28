// `completeness` is `verified` only on proof. Each sentence here says what was assumed, and how to remove that.
import {unique} from '../system/collections.ts'
import {howToFinish, wayToCatch} from './fixes.ts'
import {gapAssumption} from './gaps.ts'
import type {Played} from './loop.ts'
import type {Standing} from './standing.ts'

export function assumptionsOf(played: Played, all: readonly Standing[]): string[] {
  const {state, abilities} = played
  const assumptions: string[] = []
  if (!abilities.exitKnown) {
    assumptions.push(
      'The reports were judged alone, so a crash that left no failed test would go unseen. ' +
        "Set `test-outcome` to the test step's outcome, or give the command as `run`."
    )
  }
  if (abilities.selects === 'everything' && state.reachedEnd && state.rounds > 1) return assumptions
  if (state.firstFailed) assumptions.push(...aboutTheRest(played))
  const excused = all.length > 0 && !all.some(({blocks}) => blocks) && state.problems.length === 0
  if (excused && assumptions.length === 0) assumptions.push(...aboutTheContext(played))
  return unique(assumptions)
}

/** What a failure may have kept from running. */
function aboutTheRest({state, abilities}: Played): string[] {
  const assumptions: string[] = []
  if (!abilities.runnerKnown) {
    assumptions.push(
      'The test runner is unknown, so Flakegate assumed that the failure did not cut the run short. ' +
        `Set \`runner\`, or ${wayToCatch(abilities)}.`
    )
  }
  if (abilities.script && !state.reachedEnd) {
    assumptions.push(
      '`run` never exited with 0, so whatever follows the failing command in it never ran; Flakegate assumed ' +
        `that nothing does. Move such commands to a step of their own${abilities.throughRun ? '' : ', or put "$@" in `run` and leave `rerun` out'}.`
    )
  }
  const suspected = state.gaps
    .filter(gap => gap.suspected)
    .map(gap => gapAssumption(state.ledger, gap, howToFinish(abilities)))
  return [...assumptions, ...suspected, ...state.assumptions]
}

/** What an excused failure may have hidden, such as a leak check that fails too. */
function aboutTheContext({state, abilities, confirmed}: Played): string[] {
  const last = confirmed?.confirmations.at(-1)
  if (last && !last.clean) {
    return [
      `The confirmation ${last.obstacle}, so it proves nothing; Flakegate assumed that the excused failures hid no ` +
        'other. If the suite cannot run twice, reset what it leaves behind in `before-rerun`.'
    ]
  }
  if ((last && !confirmed?.plan.part) || !state.causeUnstated) return []
  const fix = abilities.runsInContext
    ? 'Set `confirm: always` to run the whole command again.'
    : `To let Flakegate check that, ${wayToCatch(abilities)}.`
  return [`The tests never passed all together, so Flakegate assumed that the excused failures hid no other. ${fix}`]
}

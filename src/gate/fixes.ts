// What a user can change so that Flakegate holds the runner's own command. That depends on what they gave it.
import type {Abilities} from './state.ts'

/** The end of a sentence. */
export function wayToCatch({script, throughRun, selects}: Abilities): string {
  if (!throughRun) return 'give the whole test step as `run`, with no `rerun`'
  if (!script) return 'give the test step as `run`'
  if (selects !== 'everything') return 'take "$@" out of `run`'
  return 'put `$FLAKEGATE_EXEC` before the runner in the script, with `intercept` on'
}

/** For tests that never ran. */
export function howToFinish(abilities: Abilities): string {
  return abilities.selects === 'exactly'
    ? 'Flakegate could not finish the run: fix what stops it.'
    : `To let Flakegate finish the run, ${wayToCatch(abilities)}.`
}

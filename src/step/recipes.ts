// Tries a claimed fix under the delays that made its flake fail, and then under longer ones, which outlast a mere sleep.
import {delayText, parseDelay} from '../clusters/delays/delay.ts'
import {type DelayOptions, openDelays} from '../clusters/delays/delays.ts'
import type {RecipeTrial} from '../gate/repeat-rounds.ts'
import type {Dose} from '../results/proof.ts'
import type {Delay} from '../results/recipe.ts'
import {gaveUp} from '../results/same-failure.ts'
import {messageOf} from '../system/errors.ts'

const HIGHER = 3
const RUNS_AT_HIGHER = 2
/** An admission webhook may hold a request for 30 s. */
const LONGEST_MS = 25_000

/** No sleep in a test is longer than the test, so the last dose is longer than that. */
export function dosesOf(recipe: readonly Delay[], testMs: number): Delay[][] {
  const longest = Math.max(...recipe.map(({ms}) => ms))
  const doses = [longest, HIGHER * longest, longest + 100 * Math.ceil(testMs / 80)].map(ms =>
    Math.min(ms, Math.max(longest, LONGEST_MS))
  )
  return doses
    .filter((ms, index) => doses.slice(0, index).every(lower => ms > lower))
    .map(ms => recipe.map(delay => ({...delay, ms: Math.round((delay.ms * ms) / longest)})))
}

/** Stops at the first dose that does not pass, or when the time is over. It is only advice, so it never rejects. */
export async function tryRecipe({recipe, runs, testMs, runOnce}: RecipeTrial, options: DelayOptions): Promise<Dose[]> {
  const tried: Dose[] = []
  try {
    const delays = await openDelays(options)
    try {
      delays.variables(options)
      for (const [level, dose] of dosesOf(recipe.delays.map(parseDelay), testMs).entries()) {
        for (let run = 1; run <= (level === 0 ? runs : RUNS_AT_HIGHER); run++) {
          await delays.set(dose)
          const attempt = await runOnce(delays.variables)
          if (!attempt) return tried
          const ifFailed = level > 0 && gaveUp(attempt) ? 'time-out' : 'failed'
          const outcome = delays.trace().held === 0 ? 'not-applied' : attempt.status === 'passed' ? 'passed' : ifFailed
          tried[level] = {delays: dose.map(delayText), runs: run, outcome}
          if (outcome !== 'passed') return tried
        }
      }
    } finally {
      await delays.close()
    }
  } catch (error) {
    options.log.warn(`A flake's recipe could not be applied: ${messageOf(error)}`)
  }
  return tried
}

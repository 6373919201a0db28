import type {Baseline} from '../results/history-facts.ts'

/** How unlikely a difference must be by chance to count as clear. */
const SIGNIFICANCE = 0.01

/** Whether `here` fails clearly more often than `there`, by Fisher's exact test. One failure never does. */
export function failsMoreOften(here: Baseline, there: Baseline, significance = SIGNIFICANCE): boolean {
  if (here.failures < 2) return false
  const runs = here.runs + there.runs
  const failures = here.failures + there.failures
  let chance = 0
  for (let count = here.failures; count <= Math.min(failures, here.runs); count++) {
    chance += Math.exp(
      logChoose(here.runs, count) + logChoose(there.runs, failures - count) - logChoose(runs, failures)
    )
  }
  return chance < significance
}

/** Clean runs in a row that rule out a rate of failure at 95% confidence. A short history makes a rate seem higher than it is. */
export function runsToRuleOut({runs, failures}: Baseline, highestRate = 0.5): number {
  return Math.ceil(Math.log(0.05) / Math.log1p(-Math.min(highestRate, failures / runs)))
}

/** The highest rate of failure that so many clean runs would miss one time in twenty. */
export function highestHiddenRate(cleanRuns: number): number {
  return 1 - 0.05 ** (1 / cleanRuns)
}

function logChoose(total: number, chosen: number): number {
  let log = 0
  for (let index = 1; index <= Math.min(chosen, total - chosen); index++) log += Math.log((total - index + 1) / index)
  return log
}

import {runsToRuleOut} from '../gate/rates.ts'

const Z_95 = 1.959964

/** A rate with its 95% Wilson interval. */
export function wilson(events: number, runs: number): {value: number; low: number; high: number} {
  if (runs === 0) return {value: 0, low: 0, high: 1}
  const value = Math.min(1, events / runs)
  const spread = Z_95 ** 2 / runs
  const centre = (value + spread / 2) / (1 + spread)
  const half = Math.sqrt(spread * value * (1 - value) + spread ** 2 / 4) / (1 + spread)
  return {value, low: value === 0 ? 0 : centre - half, high: value === 1 ? 1 : centre + half}
}

/** Clean runs in a row that reject a failure rate at 95% confidence; never fewer than the 59 that reject 5%. */
export function cleanRunsToReject(rate: number): number {
  return runsToRuleOut({runs: 1, failures: rate > 0 ? Math.min(rate, 0.05) : 0.05})
}

/** `3.3%`, `40%`, `0.02%`. */
export function formatRate(rate: number): string {
  return `${rate >= 0.1 ? Math.round(rate * 100) : Number((rate * 100).toPrecision(2))}%`
}

/** `3.3% (1.6%–6.7%)`. */
export function formatInterval({value, low, high}: ReturnType<typeof wilson>): string {
  return `${formatRate(value)} (${formatRate(low)}–${formatRate(high)})`
}

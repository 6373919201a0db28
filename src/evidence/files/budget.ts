import {sum} from '../../system/collections.ts'

export interface WeightedFile {
  readonly size: number
  /** A file of twice the weight may keep twice the bytes. */
  readonly weight?: number
}

/** Less than this of a file is of no use. */
const LEAST_BYTES = 4096

export function sizeOf(files: readonly WeightedFile[]): number {
  return sum(files.map(({size}) => size))
}

/**
 * Bytes for each claim, `budget` at most in all. Small files stay whole and large ones share the rest.
 * Where there are too many files for that, the last ones get nothing: put those nearest the failures first.
 */
export function allot(claims: readonly WeightedFile[], budget: number): number[] {
  if (sizeOf(claims) <= budget) return claims.map(({size}) => size)
  const shares = claims.map(() => 0)
  const admitted: {readonly index: number; readonly wanted: number; readonly weight: number}[] = []
  let left = budget
  let wantedAhead = 0
  for (const [index, {size, weight = 1}] of claims.entries()) {
    const least = Math.min(size, LEAST_BYTES)
    // Reserve up to half of the budget for large, important files, so that many small ones cannot use it up.
    if (least > left - Math.min(wantedAhead, budget / 2)) continue
    wantedAhead += size - least
    shares[index] = least
    left -= least
    admitted.push({index, weight, wanted: size - least})
  }
  let weights = sum(admitted.map(({weight}) => weight))
  for (const {index, wanted, weight} of admitted.sort((a, b) => a.wanted / a.weight - b.wanted / b.weight)) {
    const more = Math.min(wanted, Math.floor((left * weight) / weights))
    shares[index] = (shares[index] ?? 0) + more
    left -= more
    weights -= weight
  }
  return shares
}

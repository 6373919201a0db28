// What users call a round. Its number in these names is always `FLAKEGATE_ATTEMPT`.

export interface RoundName {
  readonly attempt: number
  /** Missing for the step's own command. */
  readonly invocation?: number
}

/** Matches what `roundFolder` gives. */
export const ROUND_FOLDER = String.raw`(?:invocation-\d+-)?attempt-\d+`

/** `attempt-2`, or `invocation-1-attempt-2`. */
export function roundFolder({attempt, invocation}: RoundName): string {
  return `${invocation === undefined ? '' : `invocation-${invocation}-`}attempt-${attempt}`
}

/** `attempt 2`, or `attempt 2 of invocation 1`. */
export function describeRound({attempt, invocation}: RoundName): string {
  return `attempt ${attempt}${invocation === undefined ? '' : ` of invocation ${invocation}`}`
}

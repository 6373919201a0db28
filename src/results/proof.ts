import {groupBy} from '../system/collections.ts'
import type {Baseline} from './history-facts.ts'
import type {Recipe} from './recipe.ts'

/** A change's claim to fix a flake, with what history knows of that flake. */
export interface Claim {
  /** Missing if history has no failure of the test. */
  readonly before?: Baseline & {
    /** Set if these are the runs of the default branch alone. */
    readonly branch?: string
  }
  /** It has failed without its neighbours too, so passes without them count. */
  readonly failedAlone: boolean
  readonly recipe?: Recipe
}

/** The runs under a recipe's delays, or under a multiple of them. */
export interface Dose {
  readonly delays: readonly string[]
  readonly runs: number
  /** `time-out`: enough delay fails any test, so that shows nothing. `not-applied`: no request was held. */
  readonly outcome: 'passed' | 'failed' | 'time-out' | 'not-applied'
}

/** The worst first. `hidden`: it passes plainly, but still fails under its recipe. */
export const PROOF_OUTCOMES = ['failed', 'hidden', 'not-run', 'unproved', 'proved'] as const

/** What a run showed of a flake that the change claims to fix. */
export interface Proof extends Pick<Claim, 'before'> {
  readonly id: string
  /** What history knows the test by. */
  readonly key?: string
  readonly outcome: (typeof PROOF_OUTCOMES)[number]
  /** The runs that count, the first included. */
  readonly here: Baseline
  /** Further runs without its neighbours, which do not count. */
  readonly alone?: number
  /** How many more clean runs would rule out the earlier rate. */
  readonly missing?: number
  readonly doses?: readonly Dose[]
}

/** Of several proofs for one test, as of namesakes or of several invocations, the worst speaks. */
export function worstProofs<T extends Proof>(proofs: readonly T[]): T[] {
  const rank = ({outcome}: Proof): number => PROOF_OUTCOMES.indexOf(outcome)
  const sorted = proofs.toSorted((a, b) => rank(a) - rank(b))
  return [...groupBy(sorted, ({id}) => id).values()].flatMap(([worst]) => worst ?? [])
}

/** Digests of lines that a file has only since the change. */
export interface ChangeMark {
  readonly file: string
  readonly keys: readonly string[]
}

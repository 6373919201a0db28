// What a run shows of a flake that the change claims to fix.
import type {Claim, Dose, Proof} from '../results/proof.ts'
import type {Recipe} from '../results/recipe.ts'
import {hasRun} from '../results/status.ts'
import {type Candidate, countedRepeats, type Repeats, tally, tellingRepeats} from './candidates.ts'
import {hasOwnFailure, type Tracked} from './ledger.ts'
import {runsToRuleOut} from './rates.ts'
import type {GateState} from './state.ts'

/** A search calls a recipe found at 8 failures in 10. */
const HIGHEST_RECIPE_RATE = 0.8
const MOST_RECIPE_RUNS = 10

/** The clean repeats that a claim still needs, after its first run. With no failure on record, `limit` stands in. */
export function runsMissing(candidate: Candidate, limit: number): number {
  const before = candidate.claim?.before
  if (isHidden(candidate.doses)) return 0
  return Math.max(0, (before ? runsToRuleOut(before) - 1 : limit) - tellingRepeats(candidate))
}

const runsToRuleOutRecipe = ({withDelays: {runs, failed}}: Recipe): number =>
  runsToRuleOut({runs, failures: failed}, HIGHEST_RECIPE_RATE)

/** How often to run a test under its recipe. */
export const runsUnder = (recipe: Recipe): number => Math.min(MOST_RECIPE_RUNS, runsToRuleOutRecipe(recipe))

const isHidden = (doses: readonly Dose[]): boolean => doses.some(({outcome}) => outcome === 'failed')

/** One for each test of the ledger that the change has a claim on. */
export function proofsOf({ledger, policy}: GateState, repeats: Repeats | undefined): Proof[] {
  const candidates = new Map(repeats?.candidates.map(candidate => [candidate.index, candidate]))
  return ledger.flatMap((test, index) => {
    const claim = hasRun(test) ? policy.change?.claimOn(test) : undefined
    return claim ? proofOf(test, claim, candidates.get(index)) : []
  })
}

function proofOf(test: Tracked, {before, recipe}: Claim, candidate: Candidate | undefined): Proof {
  const repeats = candidate ? countedRepeats(candidate) : []
  const common = {id: test.id, before}
  const attempts = [...test.attempts.filter(({setAside, echo}) => !setAside && !echo), ...repeats]
  if (hasOwnFailure({attempts})) return {...common, outcome: 'failed', here: tally(attempts)}

  const telling = candidate ? tellingRepeats(candidate) : 0
  const missing = before && Math.max(0, runsToRuleOut(before) - 1 - telling)
  const doses = candidate?.doses ?? []
  const [first, higher] = doses
  const passesRecipe = recipe && first && higher && first.runs >= runsToRuleOutRecipe(recipe)
  return {
    ...common,
    outcome: isHidden(doses) ? 'hidden' : missing === 0 || passesRecipe ? 'proved' : 'unproved',
    here: {runs: 1 + telling, failures: 0},
    alone: repeats.length - telling || undefined,
    missing: missing || undefined,
    doses: first && doses
  }
}

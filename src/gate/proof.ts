// What a run shows of a flake that the change claims to fix.
import type {Claim, Proof} from '../results/proof.ts'
import {hasRun} from '../results/status.ts'
import {type Candidate, countedRepeats, type Repeats, tally, tellingRepeats} from './candidates.ts'
import {failuresOf, type Ledger, type Tracked} from './ledger.ts'
import type {Policy} from './policy.ts'
import {runsToRuleOut} from './rates.ts'

/** The clean runs, its first included, that a claim still needs. With no failure on record, `limit` repeats stand in. */
export function runsMissing(candidate: Candidate, limit: number): number {
  const before = candidate.claim?.before
  const needed = before ? runsToRuleOut(before) : limit + 1
  return Math.max(0, needed - 1 - tellingRepeats(candidate))
}

/** One for each test of the ledger that the change has a claim on. */
export function proofsOf(ledger: Ledger, repeats: Repeats | undefined, policy: Policy): Proof[] {
  const candidates = new Map(repeats?.candidates.map(candidate => [candidate.index, candidate]))
  return ledger.flatMap((test, index) => {
    const claim = hasRun(test) ? policy.change?.claimOn(test) : undefined
    return claim ? proofOf(test, claim, candidates.get(index)) : []
  })
}

function proofOf(test: Tracked, {before}: Claim, candidate: Candidate | undefined): Proof {
  const repeats = candidate ? countedRepeats(candidate) : []
  const common = {id: test.id, before}
  const attempts = [...test.attempts.filter(({setAside, echo}) => !setAside && !echo), ...repeats]
  if (failuresOf({attempts}).length > 0) return {...common, outcome: 'failed', here: tally(attempts)}

  const telling = candidate ? tellingRepeats(candidate) : 0
  const missing = before && Math.max(0, runsToRuleOut(before) - 1 - telling)
  return {
    ...common,
    outcome: missing === 0 ? 'proved' : 'unproved',
    here: {runs: 1 + telling, failures: 0},
    alone: repeats.length - telling || undefined,
    missing: missing || undefined
  }
}

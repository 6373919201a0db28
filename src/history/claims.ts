// Fixes for flakes: what history says of one that a change claims, and what it keeps of the proof.
import {runsToRuleOut} from '../gate/rates.ts'
import type {Baseline} from '../results/history-facts.ts'
import type {Claim} from '../results/proof.ts'
import type {ProofEntry, Run, TestEntry} from './format.ts'
import {forkOwner} from './jobs.ts'
import type {TestHistory} from './test-history.ts'

const MOST_PROOFS = 3

interface Grounds {
  /** The change removes its quarantine entry or closes its issue, which makes a claim even for no known flake. */
  readonly isNamed: boolean
  readonly isListed?: boolean
  /** On the default branch, which is named `branch`. */
  readonly baseline?: Baseline
  readonly branch?: string
  /** As the store has this job. */
  readonly label?: string
}

/** For a test that the change edits or names. Undefined if it is no flake, or none that this job could show. */
export function claimFor(testHistory: TestHistory | undefined, grounds: Grounds): Claim | undefined {
  const {isNamed, isListed, baseline, branch, label = ''} = grounds
  if (!testHistory) return isNamed ? {failedAlone: false} : undefined
  const {state, runs, flakes, labels, failedAlone = false, recipe} = testHistory
  if (state === 'recovered' || !(isNamed || isListed || state === 'flaky' || state === 'order-dependent'))
    return undefined
  const before = baseline?.failures ? {...baseline, branch} : flakes > 0 ? {runs, failures: flakes} : undefined
  const own = labels[label]
  const neverFailsHere = before && own && own.flakes + own.failures === 0 && own.runs >= runsToRuleOut(before)
  return neverFailsHere && !recipe ? undefined : {before, failedAlone, recipe}
}

/** Each change speaks by its latest commit. Of the jobs that test one commit, one failure outweighs any proof. */
export function foldProof(entry: TestEntry, run: Run, {outcome, text}: Pick<ProofEntry, 'outcome' | 'text'>): void {
  // A fork's results can be forged, with the fingerprint of code that the default branch has already.
  if (forkOwner(run) !== undefined) return
  const {pullRequest, branch, commit, fingerprint} = run
  const all = entry.proofs ?? []
  const known = all.find(one => (pullRequest === undefined ? one.branch === branch : one.pullRequest === pullRequest))
  if (known && known.commit === commit && (known.outcome === 'refuted' || outcome === 'open')) return
  const proof = {pullRequest, branch, commit, outcome, ...(outcome === 'proved' && {text, fingerprint})}
  entry.proofs = [...all.filter(one => one !== known), proof].slice(-MOST_PROOFS)
}

// What changes have shown of their fixes for a flake. An issue closes on that once the change is merged.
import type {ProofEntry, Run, TestEntry} from './format.ts'
import {forkOwner} from './jobs.ts'

const MOST_PROOFS = 3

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

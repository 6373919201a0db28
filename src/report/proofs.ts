// The words for what a run showed of a claimed fix.
import type {Dose, Proof} from '../results/proof.ts'
import {plural} from '../system/text.ts'

const LEADS: Readonly<Record<Proof['outcome'], string>> = {
  proved: 'Fixed',
  unproved: 'Not shown to be fixed',
  failed: 'Not fixed',
  hidden: 'Probably only hidden',
  'not-run': 'Not run, so not fixed'
}

export const leadOf = ({outcome}: Pick<Proof, 'outcome'>): string => LEADS[outcome]

export function describeProof(proof: Proof): string {
  const {outcome, before, here, alone, missing, doses = []} = proof
  if (outcome === 'not-run') return 'This change skips, renames or deletes it.'
  const counts = before
    ? `It failed ${before.failures} of ${plural(before.runs, 'run')} ${before.branch ? `on ${before.branch}` : 'before'}, and ${here.failures || 'none'} of ${here.runs} here.`
    : `It failed ${here.failures || 'none'} of ${plural(here.runs, 'run')} here, and history has no failure to compare that with.`
  return [
    counts,
    outcome === 'proved' && !missing && 'That rules out the earlier rate, with 95% confidence.',
    alone && `It also passed ${plural(alone, 'run')} alone, which shows nothing: it has failed only in its suite.`,
    outcome === 'unproved' &&
      missing &&
      `Ruling out the earlier rate would take ${plural(missing, 'more clean run')}${alone ? ' there' : ''}.`,
    ...doses.map(describeDose),
    outcome === 'hidden' && 'A sleep does that: wait for the condition itself.'
  ]
    .filter(Boolean)
    .join(' ')
}

function describeDose({delays, runs, outcome}: Dose, index: number): string {
  const under = `${index === 0 ? 'Under its recipe' : 'At a higher dose'} (${delays.join(', ')})`
  return {
    passed: `${under}, it passed ${runs} of ${plural(runs, 'run')}.`,
    failed: `${under}, it still fails.`,
    'time-out': `${under}, it ran into a time limit, as any test will with enough delay.`,
    'not-applied': `${under}, no request could be delayed here, so that shows nothing.`
  }[outcome]
}

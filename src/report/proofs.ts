// The words for what a run showed of a claimed fix.

import {code, prose} from '../markup/markdown.ts'
import type {Dose, Proof} from '../results/proof.ts'
import type {ResultProof} from '../results/result.ts'
import {plural, shorten} from '../system/text.ts'

const LEADS: Readonly<Record<Proof['outcome'], string>> = {
  proved: 'The fix holds',
  unproved: 'Not proved yet',
  failed: 'It still fails',
  hidden: 'The flake is probably only hidden',
  'not-run': 'Not run, which is no fix'
}

export const leadOf = ({outcome}: Pick<Proof, 'outcome'>): string => LEADS[outcome]

export const withText = (proof: Proof): ResultProof => ({...proof, text: describeProof(proof)})

/** An item of a list in Markdown. */
export function proofAsMarkdown(proof: ResultProof): string {
  const job = proof.label ? ` in ${code(shorten(proof.label, 100))}` : ''
  return `- **${leadOf(proof)}.** ${code(shorten(proof.id, 300))}${job}<br>${prose(shorten(proof.text, 1000))}`
}

function describeProof(proof: Proof): string {
  const {outcome, before, here, alone, missing, doses = []} = proof
  if (outcome === 'not-run') return 'It did not run here. This change may skip, rename or delete it.'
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
    outcome === 'hidden' && 'If the fix adds a sleep, wait for the condition itself instead.'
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

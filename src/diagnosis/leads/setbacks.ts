// Leads from objects whose phase or condition got worse.
import {describeChange} from '../../clusters/history-lines.ts'
import {groupBy} from '../../system/collections.ts'
import {isPhase, setbackIn} from '../changes.ts'
import {contrastOf} from '../contrast.ts'
import {workloadOf} from '../series.ts'
import {holds} from '../windows.ts'
import type {LeadCandidate, LeadSearch} from './search.ts'
import {countedWhenOf, subjectOf} from './wording.ts'

const WEIGHTS = {phase: 1, condition: 0.4}

export function setbackLeads({lives, comparison, relevance}: LeadSearch): LeadCandidate[] {
  const setbacks = lives.flatMap(({changes, deletion}) =>
    changes.flatMap(entry => {
      // On its way out, everything stops being ready.
      const change = deletion && entry.time >= deletion.time ? undefined : setbackIn(entry)
      return change ? [{entry, change}] : []
    })
  )
  const groups = groupBy(setbacks, ({entry, change}) => `${workloadOf(entry)} ${change.path} ${change.after}`)
  return [...groups].flatMap(([key, group]) => {
    const times = group.map(({entry}) => entry.time).sort((a, b) => a - b)
    const contrast = contrastOf({type: 'change', times}, comparison)
    const [best] = group
      .filter(({entry}) => contrast && holds(contrast.zone, entry.time))
      .sort((a, b) => relevance.ofObject(b.entry) - relevance.ofObject(a.entry))
    if (!contrast || !best) return []
    const {entry, change} = best
    const beside = change.path.replace(/\.\w+$/, '.message')
    const why = entry.changes?.filter(({path, after}) => path === beside && after !== undefined) ?? []
    const weight = isPhase(change) ? WEIGHTS.phase : WEIGHTS.condition
    return {
      key,
      text: `${subjectOf(entry)} went into a worse state ${countedWhenOf(contrast)}:`,
      quote: [describeChange(change), ...why.map(({after}) => `${after}`)].join(', '),
      attempt: contrast.failed[0],
      entry,
      score: weight * contrast.strength * relevance.ofObject(entry),
      topics: [`state ${workloadOf(entry)}`]
    }
  })
}

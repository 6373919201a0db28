// Leads from the states of objects: one got worse, never reached the state of the pass, or reached it unnoticed.

import {describeChange} from '../../clusters/history-lines.ts'
import {groupBy} from '../../system/collections.ts'
import {formatSeconds} from '../../system/text.ts'
import {isCreation, isDeletion, isPhase, setbackIn, statesIn} from '../changes.ts'
import {contrastOf, mostOf} from '../contrast.ts'
import type {TimelineEntry} from '../entry.ts'
import {kindOf} from '../mentions.ts'
import type {TimedAttempt} from '../model.ts'
import {workloadOf} from '../series.ts'
import {holds, lengthOf} from '../windows.ts'
import {TIES} from './relevance.ts'
import {isTimeOut, type LeadCandidate, type LeadSearch} from './search.ts'
import {countedWhenOf, labelsOf, subjectOf} from './wording.ts'

const WEIGHTS = {phase: 1, condition: 0.4}
/** These say where it went wrong, not why, so any sign of a cause comes first. */
const SCORES = {stalled: 0.56, missed: 0.9}
const LEAST_SILENCE_MS = 3000

export function progressLeads(search: LeadSearch): LeadCandidate[] {
  return [...setbackLeads(search), ...(search.waited ? waitLeads(search) : [])]
}

function setbackLeads({histories, comparison, relevance}: LeadSearch): LeadCandidate[] {
  const setbacks = [...histories.values()].flatMap(history => {
    // On its way out, everything stops being ready.
    let isGoing = false
    return history.flatMap(entry => {
      isGoing = isDeletion(entry) || (isGoing && !isCreation(entry))
      const change = isGoing ? undefined : setbackIn(entry)
      return change ? [{entry, change}] : []
    })
  })
  const groups = groupBy(setbacks, ({entry, change}) => `${workloadOf(entry)} ${change.path} ${change.after}`)
  return [...groups.values()].flatMap(group => {
    const times = group.map(({entry}) => entry.time).sort((a, b) => a - b)
    const contrast = contrastOf({type: 'change', times}, comparison)
    const [best] = group
      .filter(({entry}) => contrast && holds(contrast.zone, entry.time))
      .sort((a, b) => relevance.ofObject(b.entry) - relevance.ofObject(a.entry))
    if (!contrast || !best) return []
    const {entry, change} = best
    const beside = change.path.replace(/\.\w+$/, '.message')
    const why = entry.changes?.filter(({path, after}) => path === beside && after !== undefined) ?? []
    const weight = isPhase(change) ? WEIGHTS.phase : WEIGHTS.condition * (why.length > 0 ? 1.2 : 1)
    return {
      text: `${subjectOf(entry)} went into a worse state ${countedWhenOf(contrast)}:`,
      quote: [describeChange(change), ...why.map(({after}) => `${after}`)].join(', '),
      attempt: contrast.failed[0],
      entry,
      score: weight * contrast.strength * relevance.ofObject(entry),
      topics: [`state ${workloadOf(entry)}`]
    }
  })
}

/** What became of the object that a test waited for. */
function waitLeads({histories, comparison, relevance}: LeadSearch): LeadCandidate[] {
  const isTied = (entry: TimelineEntry): boolean => {
    const tie = relevance.ofObject(entry)
    return tie === TIES.named || (tie !== TIES.foreign && relevance.isOfNamedKind(entry))
  }
  // The pass has the same objects under other generated names.
  const byWorkload = groupBy(histories.values(), ([first]) => first && workloadOf(first))
  const workloads = [...byWorkload.values()].filter(all => all.some(([first]) => first && isTied(first)))
  const within = (changes: readonly TimelineEntry[], {window, endedAt}: TimedAttempt): TimelineEntry[] => {
    // Where nothing says when the clean-up began, it is the last moments.
    const to = endedAt < window.to ? endedAt : endedAt - lengthOf(window) / 20
    return changes.filter(change => holds({from: window.from, to}, change.time) && !isDeletion(change))
  }
  return comparison.alike.flatMap(alike => {
    const [attempt] = alike
    if (attempt?.timing !== 'test') return []
    const active = workloads.flatMap(all => {
      const own = all
        .flat()
        .filter(change => relevance.ofObject(change) !== TIES.foreign)
        .sort((a, b) => a.time - b.time)
      const last = within(own, attempt).at(-1)
      return last ? [{changes: own, last}] : []
    })
    const named = active.filter(({last}) => relevance.ofObject(last) === TIES.named)
    const ofKind = (named.length > 0 ? named : active).filter(({last}) => relevance.isOfNamedKind(last))
    // Among several that nothing names, a choice would be a guess.
    const awaited = named.length > 0 ? (ofKind.length > 0 ? ofKind : named) : ofKind.length === 1 ? ofKind : []
    const found = awaited.flatMap(({changes, last}): LeadCandidate[] => {
      if (kindOf(last.object) === 'Namespace') return []
      const statesOf = (one: TimedAttempt): Map<string, string> => {
        const seen =
          one.status === 'passed'
            ? changes.filter(({time}) => holds({...one.window, to: one.endedAt}, time))
            : within(changes, one)
        return new Map(
          seen
            .filter(change => !isDeletion(change))
            .flatMap(statesIn)
            .map(state => [state.slice(0, state.indexOf(' ')), state])
        )
      }
      const [pass] = comparison.passed
      const goals = pass ? [...statesOf(pass).values()] : []
      const lacks = (one: TimedAttempt, state: string): boolean => ![...statesOf(one).values()].includes(state)
      const missing = goals.find(state => mostOf(alike, one => lacks(one, state)))
      const silence = attempt.endedAt - last.time
      const isSilent = silence >= Math.max(LEAST_SILENCE_MS, lengthOf(attempt.window) / 2)
      const [subject, ago] = [subjectOf(last), formatSeconds(silence / 1000)]
      const lead = (text: string, score: number): LeadCandidate[] => [
        {text, quote: last.text, attempt, entry: last, score, topics: [`state ${workloadOf(last)}`, 'wait']}
      ]
      if (missing) {
        const goal = `did not reach ${missing} in ${attempt.label}, as it did in ${labelsOf(pass ? [pass] : [])}`
        return lead(`${subject} ${goal}. Its last change came ${ago} before the test failed:`, SCORES.stalled)
      }
      if (!isSilent) return []
      if (goals.length > 0) {
        // A test that went on to another step had seen the change.
        const since = attempt.steps.find(({failed}) => failed)?.startedAt ?? 0
        if (last.time < since || !isTimeOut(attempt)) return []
        const state = `reached the same state in ${attempt.label} as when the test passed, ${ago} before the test gave up`
        return lead(`${subject} ${state}. The test may have missed this change:`, SCORES.missed)
      }
      if (pass) return []
      return lead(
        `${subject} did not change in the last ${ago} before ${attempt.label} failed. Its last change was:`,
        SCORES.stalled
      )
    })
    // An object that is stuck explains more than one whose change the test may have missed.
    const stalled = found.filter(({score}) => score === SCORES.stalled)
    return stalled.length > 0 ? stalled : found
  })
}

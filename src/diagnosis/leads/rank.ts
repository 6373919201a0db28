import {digest} from '../../system/digest.ts'
import {shorten} from '../../system/text.ts'
import {type Comparison, compare, contrastOf} from '../contrast.ts'
import {pathOf} from '../entry.ts'
import {mentionsIn} from '../mentions.ts'
import type {Lead, StepRow, TimedAttempt} from '../model.ts'
import {countIn} from '../windows.ts'
import {limitLeads} from './limit.ts'
import {isRunnerTalk, lineLeads, passLineLeads} from './lines.ts'
import {machineLeads} from './machine.ts'
import {relevanceFor} from './relevance.ts'
import {isTimeOut, type LeadCandidate, type LeadSearch, type RunRecord} from './search.ts'
import {stateLeads} from './states.ts'
import {setbackLeads, troubleLeads} from './troubles.ts'
import {writeLeads} from './writes.ts'

const SEARCHES = [
  troubleLeads,
  writeLeads,
  lineLeads,
  setbackLeads,
  stateLeads,
  passLineLeads,
  limitLeads,
  machineLeads
]
const MOST_LEADS = 5
/** Below this a candidate does not stand out. Beside a strong lead, a far weaker one only distracts. */
const LEAST = {score: 0.5, shareOfBest: 0.15}
const MAX_QUOTE = 1000

/** The possible causes of one test's failures, the best first. None if nothing stands out. */
export function findLeads(attempts: readonly TimedAttempt[], steps: readonly StepRow[], recorded: RunRecord): Lead[] {
  const comparison = compare(attempts, recorded)
  const relevance = relevanceFor(attempts, steps, recorded)
  const waited = steps.some(({slowIn}) => slowIn.length > 0) || hasWaited(comparison)
  const search: LeadSearch = {...recorded, attempts, steps, comparison, relevance, waited}
  const all = SEARCHES.flatMap(find => find(search))
  const ranked = withCausesFirst(all.filter(({score}) => score >= LEAST.score)).sort((a, b) => b.score - a.score)
  const covered = new Set<string>()
  const distinct = ranked.filter(({key, score, topics: others}) => {
    const topics = [key, ...others]
    if (topics.some(topic => covered.has(topic)) || score < LEAST.shareOfBest * (ranked[0]?.score ?? 0)) return false
    for (const topic of topics) covered.add(topic)
    return true
  })
  return distinct.slice(0, MOST_LEADS).map(({key, text, quote, attempt, entry}) => ({
    ...{key: digest(key, 12), text, quote: quote && shorten(quote, MAX_QUOTE), file: pathOf(entry)},
    ...{attempt: attempts.indexOf(attempt), entry}
  }))
}

function hasWaited({failed, passed}: Comparison): boolean {
  const usual = Math.max(...passed.map(({seconds}) => seconds))
  const isSlow = (seconds: number): boolean => passed.length > 0 && seconds >= Math.max(2 * usual, usual + 1)
  return failed.some(attempt => isTimeOut(attempt) || isSlow(attempt.seconds))
}

/** "cannot reach db" is an effect of what happened to `db`, which therefore goes before it. */
function withCausesFirst(candidates: readonly LeadCandidate[]): LeadCandidate[] {
  const effects = candidates
    .filter(({quote, isOutage}) => quote && !isOutage)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_LEADS)
    .map(({quote = '', score}) => ({mentions: mentionsIn(quote), score}))
  return candidates.map(candidate => {
    const effect = candidate.isOutage && effects.find(({mentions}) => mentions(candidate.entry) >= 2)
    return effect
      ? {...candidate, score: Math.max(candidate.score, effect.score * 1.01 + candidate.score / 100)}
      : candidate
  })
}

/** For each attempt, the series that it has and that the attempts which ended the other way, and the quiet time, lack. */
export function findDifferences(attempts: readonly TimedAttempt[], recorded: RunRecord): number[][] {
  const whole = compare(attempts, recorded)
  return attempts.map(attempt => {
    const present = recorded.series.filter(series => countIn(series.times, attempt.view) > 0 && !isRunnerTalk(series))
    const differing =
      attempt.status === 'failed'
        ? present.filter(series => contrastOf(series, {...whole, alike: [[attempt]]}))
        : present.filter(({times}) => whole.failed.every(({view}) => countIn(times, view) === 0))
    return differing.map(({id}) => id)
  })
}

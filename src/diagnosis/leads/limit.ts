// The lead that a time limit is too tight: the wait that ran out takes most of it in a pass too.
import {formatSeconds, shorten} from '../../system/text.ts'
import {lengthOf} from '../windows.ts'
import {failedPartOf, type LeadCandidate, type LeadSearch} from './search.ts'

const SCORE = 1.2
const MOST_OF_LIMIT = 2 / 3
const RAN_OUT = /timed? ?out|deadline/i
/** As in "Timed out after 10.001s" and "Exceeded timeout of 5000 ms". */
const LIMIT = /\b(?:after|of|in|within|timeout) \(?>?(\d{1,9}(?:\.\d{1,9})?) ?(ms|milli|s|m)/i
const UNIT_MS: Readonly<Record<string, number>> = {ms: 1, milli: 1, s: 1000, m: 60_000}

export function limitLeads(search: LeadSearch): LeadCandidate[] {
  const {alike, passed} = search.comparison
  return alike.flatMap(([attempt]) => {
    if (!attempt || !RAN_OUT.test(attempt.message)) return []
    const [, amount, unit = ''] = LIMIT.exec(attempt.message) ?? []
    return passed.flatMap(pass => {
      const {step, inFailure, inPass} = failedPartOf(attempt, pass, search)
      const took = lengthOf(inFailure)
      const stated = Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? Number.NaN)
      // With no limit stated, a step that is always as long may have failed for any reason.
      const limit = stated || (step ? took : 0)
      // What came before the wait takes as long in the pass.
      const waited = lengthOf(inPass) - Math.max(0, took - limit)
      if (limit < 500 || took < 0.9 * limit || waited < MOST_OF_LIMIT * limit || waited >= limit) return []
      const subject = step ? `The step "${shorten(step, 120)}"` : 'The test'
      const share = `${formatSeconds(lengthOf(inPass) / 1000)}, or ${Math.floor((100 * waited) / limit)}% of that limit`
      const text = `${subject} timed out after ${formatSeconds(limit / 1000)} in ${attempt.label}, and took ${share}, in ${pass.label}, which passed. The limit is too tight.`
      const file = attempt.outputFile ?? attempt.consoleFile ?? 'result.json'
      const entry = {time: attempt.endedAt, type: 'output' as const, object: 'test', text: `${subject} timed out`, file}
      return [{key: 'limit', text, attempt, entry, score: SCORE, topics: []}]
    })
  })
}

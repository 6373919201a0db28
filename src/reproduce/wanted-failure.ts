// Enough delay fails any test, so a search counts only the failure that it is after.
import {type Failure, locate, printLocation, statementOf} from '../results/failure.ts'
import {gaveUp, signatureOf, withoutVarying} from '../results/same-failure.ts'
import {duration} from '../settings/values.ts'
import {unique} from '../system/collections.ts'

export type IsWanted = (failure: Failure) => boolean

/** History keeps no more of a message than this, and the rest is mostly a dump of some object. */
const COMPARED_CHARACTERS = 200
const SHARED_WORDS = 3 / 4
const LEADING_LOCATION = /^\S{1,300}\.\w{1,6}:\d+(?::\s*|\s+|$)/
/** A `file:line` that has not been cut short. */
const LINE = /(?<![\w.-])[\w.-]{1,100}\.[a-z]{1,6}:\d+(?![\d…])/g
const WAITED = /\b(?:after|within|of|timeout) \(?(\d[\d.hm]{0,20} ?(?:ms|s|m|h|seconds?|minutes?))\b/i

const locationOf = (failure: Failure): string => printLocation(failure.location ?? locate(failure))
const plainly = (failure: Failure): string => withoutVarying(failure).replace(LEADING_LOCATION, '')
const tokensOf = (text: string): string[] => unique(text.match(/[\p{L}\p{N}]+/gu) ?? [])

const linesIn = (failure: Failure): string[] => [locationOf(failure), ...(withoutVarying(failure).match(LINE) ?? [])]

/** The same lines, and nearly the same words. Gomega gives the line of a wait, and names that of the check inside it. */
export function failureLike(wanted: Failure): IsWanted {
  const words = tokensOf(plainly(wanted).slice(0, COMPARED_CHARACTERS))
  return failure => {
    const said = new Set(tokensOf(plainly(failure)))
    const shared = words.filter(word => said.has(word)).length
    return linesIn(wanted).every(line => linesIn(failure).includes(line)) && shared >= SHARED_WORDS * words.length
  }
}

/** A cause in history, whose text may be cut short or redacted. */
export function causeLike({signature, text}: {readonly signature: string; readonly text: string}): IsWanted {
  const isLike = failureLike({message: text})
  return failure => signatureOf(failure) === signature || (text !== '' && isLike(failure))
}

/** `--failure`: a part of the message, its `file:line`, or both. */
export function textLike(text: string): IsWanted {
  const wanted = {message: text.replace(/^\s*\[FAILED\]/, '')}
  if (locationOf(wanted) !== '' && LEADING_LOCATION.test(statementOf(wanted))) return failureLike(wanted)
  const isPasted = locationOf(wanted) === '' ? () => false : failureLike({...wanted, detail: wanted.message})
  return failure =>
    isPasted(failure) ||
    `${locationOf(failure)}: ${statementOf(failure)}`.includes(statementOf(wanted)) ||
    withoutVarying(failure).includes(withoutVarying(wanted))
}

/** How long the test waited before it gave up, if it did. Where its words give no time, that is `seconds`. */
export function limitOf(failure: Failure, seconds = 0): number | undefined {
  if (!gaveUp(failure)) return undefined
  const words = statementOf(failure).slice(0, COMPARED_CHARACTERS)
  return duration.parse(WAITED.exec(words)?.[1] ?? '') ?? (1000 * seconds || undefined)
}

// Whether two failures are the same. Each answer here sets aside the same things: those that vary from run to run.
import {unique} from '../system/collections.ts'
import {digest} from '../system/digest.ts'
import {firstLine} from '../system/text.ts'
import {
  DETAIL_READ,
  type Failure,
  locate,
  loggedLines,
  printLocation,
  SOURCE_FOLDERS,
  saysNothing,
  statementOf
} from './failure.ts'

/** What differs between two failures of one cause. Small numbers stay: status 404 is not status 500. */
const VARYING: readonly (readonly [RegExp, string])[] = [
  [/\bthread '[^']{0,300}'(?: \(\d+\))? panicked/g, 'panicked'],
  [
    /\b\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z| ?[+-]\d\d:?\d\d)?(?: [A-Z]{3,4}\b)?)?/g,
    '<time>'
  ],
  [
    /\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d\d? )?(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) +\d+\b/g,
    '<time>'
  ],
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '<id>'],
  [/\[[\da-f]*:[\da-f:.]*(?:%\w+)?\]:\d+|\b(?:[\da-f]{1,4}:){5,7}[\da-f]{1,4}\b/gi, '<address>'],
  [
    /(?<![\w:])(?=[\da-f:]{0,40}\d)(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,6})?::[\da-f]{1,4}(?::[\da-f]{1,4}){0,6}\b/gi,
    '<address>'
  ],
  [/\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?\b|\blocalhost:\d+/g, '<address>'],
  [/\b\d\d\/\d\d\/\d\d(?:\d\d)?\b|\b(?:[IWEF]\d{4} )?\d\d?:\d\d:\d\d(?:[.,]\d+)?|\bm=[+-][\d.]+/g, '<time>'],
  [
    /(?:\/private)?(?:\/var\/folders\/[^/\s]+\/[^/\s]+\/T|\/tmp|\/_temp|\\Temp)[/\\](?:pytest-of-[^/\s]+\/[^/\s]+\/)?[^/\\\s'":]+/g,
    '<temp>'
  ],
  [/\b0x[\da-f]+\b|(?<=\w@)[\da-f]{5,8}\b/gi, '<address>'],
  [/(?<![\w.])(?:\d+(?:\.\d+)? ?(?:ns|[µμu]s|ms|(?:milli)?seconds?|secs?|minutes?|s|m|h))+\b/g, '<duration>'],
  // Kubernetes makes suffixes without vowels.
  [/(?<=[a-z\d])(?:-[bcdfghj-np-tv-z\d]{8,10})?-(?!https\b)[bcdfghj-np-tv-xz2-9]{5}\b/g, '-<id>'],
  [/(?<=[a-z>])-\d+\b|(?<=[a-z\d>])[-_](?:\d{3,}|(?=[a-z]{0,30}\d)[a-z\d]{5,})\b/gi, '-<id>'],
  [/\b(?=[a-f]{0,64}\d)[\da-f]{7,}\b|\b(?=(?:[a-z]{0,30}\d+[a-z]){2})[a-z\d]{12,}\b|(?<=[a-z:#/])\d{5,}/gi, '<id>'],
  [/\b(goroutine|pid|port|process|thread|id|resourceVersion|seed)([ =:#"]{1,3})\d+/gi, '$1$2<id>'],
  [/(:\/\/[\w.<>-]+):(?:\d+|<id>)/g, '$1'],
  [SOURCE_FOLDERS, '']
]

const COMPLAINT = /\b(?:want|got|(?:un)?expect|err|fail|mismatch|wrong|should|invalid|missing|cannot|could not|unable)/i
const ERROR_CLASS = /^(?:[\w$]{1,100}(?:\.|::)){0,20}([A-Z]\w{0,100}(?:Error|Exception))\b/
const TIME_OUT = /\btimed?[ -]?out\b|\bdeadline exceeded\b/i
const GAVE_UP = /\btimed?[ -]?out\b|\bdeadline exceeded\b|\bnever\b|\bgave up\b|\bin time\b|\bwithin \d/i
const CRASH = /^(?:panic|fatal error|Test Panicked)\b|ended while this test was running/
/** A word that holds a mark of `VARYING`, a number, a path or a redaction. */
const CHANGING_WORD = /<[a-z]+>|[\d/\\…]|\*\*\*|\[REDACTED\]/

export function withoutVarying(failure: Failure): string {
  return VARYING.reduce((text, [pattern, mark]) => text.replace(pattern, mark), statementOf(failure))
}

/**
 * Equal for failures that differ only in times, ids, addresses and generated names. Users' stores hold these, so it
 * goes by the text alone, whatever else a runner tells.
 */
export function signatureOf(failure: Failure): string {
  const where = printLocation(locate(failure))
  // A Go test goes on after `t.Error`, so a new error can stand beside the usual one. Only its words tell it from a log.
  const logged = loggedLines((failure.detail ?? '').slice(0, DETAIL_READ))
  const errors = logged.length < 2 ? [] : logged.filter(({text}) => COMPLAINT.test(text)).map(printLocation)
  return digest(
    [withoutVarying(failure), where, ...unique(errors.filter(other => other !== where)).sort()].join('\n'),
    8
  )
}

/**
 * Whether a failure has come back, within one run. A message may quote anything, such as random names, so one line
 * and one kind of error are enough. Where no line is known, half of the words must be the same.
 */
export function failAlike(a: Failure, b: Failure): boolean {
  const [here, there] = [a, b].map(failure => printLocation(failure.location ?? locate(failure)))
  if (here !== there || kindOf(a) !== kindOf(b)) return false
  if (here) return true
  const [ours = [], theirs = []] = [a, b].map(failure => unique(withoutVarying(failure).match(/\p{L}+/gu) ?? []))
  return 2 * ours.filter(word => theirs.includes(word)).length >= unique([...ours, ...theirs]).length
}

/** The class of what was thrown, a time-out, a crash, or else a failed check. */
function kindOf(failure: Failure): string {
  const statement = statementOf(failure)
  const detail = (failure.detail ?? '').slice(0, DETAIL_READ)
  // A report may name the class only in the body: at its start, or on a line of its own.
  const texts = [statement, firstLine(detail), /^[A-Z][\w:]{1,200}:$/m.exec(detail)?.[0] ?? '']
  const thrown = texts.map(text => ERROR_CLASS.exec(text)?.[1]).find(Boolean)
  if (/^assert/i.test(thrown ?? statement)) return 'check'
  return thrown ?? (CRASH.test(statement) ? 'crash' : TIME_OUT.test(statement) ? 'time-out' : 'check')
}

/** Whether its first words say that the test waited for something in vain. */
export function gaveUp(failure: Failure): boolean {
  return GAVE_UP.test(statementOf(failure).slice(0, 200))
}

/** The stretches of a failure's words that will be the same next time, longest first. */
export function lastingStretches(failure: Failure): string[] {
  return withoutVarying(failure)
    .split(' ')
    .map(word => (CHANGING_WORD.test(word) ? '\n' : word))
    .join(' ')
    .split('\n')
    .map(stretch => stretch.trim())
    .filter(stretch => stretch.length >= 4 && !saysNothing(stretch))
    .sort((a, b) => b.length - a.length)
}

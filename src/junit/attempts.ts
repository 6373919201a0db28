import {bothEnds, plain, shortMessage} from '../results/excerpt.ts'
import {RACE_REPORT} from '../results/failure.ts'
import type {Attempt, OutputSpan, Status} from '../results/test.ts'
import {firstLine} from '../system/text.ts'
import type {Range} from './cut-output.ts'
import {DETAIL_LIMIT} from './document.ts'
import type {CaseElement, ResultElement} from './elements.ts'
import type {ReportFile} from './file.ts'

export type Mutable<T> = {-readonly [K in keyof T]: T[K]}
export type DraftAttempt = Mutable<Attempt>

const FAILED = /fail|error|panic|time[d_ -]*out|interrupt|abort|broken|crash|cancel/i
const SKIPPED = /skip|not[_ -]?(run|executed)|disable|pending|ignore|suppress|todo|untested|filtered|inconclusive/i
/** CTest writes these as skips, though it fails the run for them. */
const COULD_NOT_RUN = /^(Unable to find executable|Fixture dependency failed|Required Files Missing)/

/** Takes `1,234.56`, `1.234,56` and `0,5`: the last separator is the decimal one. */
function parseSeconds(text: string | undefined): number {
  if (!text) return 0
  let seconds = Number(text)
  if (Number.isNaN(seconds)) {
    const digits = text.replace(/[\s']|[.,](?=[^.,]*[.,])/g, '').replace(',', '.')
    seconds = Number.parseFloat(digits) / (text.endsWith('ms') ? 1000 : 1)
  }
  return seconds > 0 && Number.isFinite(seconds) ? seconds : 0
}

/** What the `status` and `result` attributes say, where that is not a pass. */
export function statedStatus({attributes: {status, result}}: Pick<CaseElement, 'attributes'>): Status | undefined {
  if (status === undefined && result === undefined) return undefined
  const words = `${status ?? ''} ${result ?? ''}`.replace(/xfail|expected[_ -]?fail/i, 'skip')
  return FAILED.test(words) ? 'failed' : SKIPPED.test(words) ? 'skipped' : undefined
}

/** One failed or skipped attempt, from all the elements that tell of it. */
export function attemptFrom(status: Status, results: readonly ResultElement[], seconds: number): DraftAttempt {
  const messages = results.map(result => plain(result.attributes.message ?? '').trim())
  const stated = messages.find(Boolean) ?? firstLine(results.find(result => result.text)?.text ?? '')
  const attempt: DraftAttempt = {status, seconds, message: shortMessage(stated || (results[0]?.attributes.type ?? ''))}
  // A quarantine entry's `when` may name any part of any message, so what `message` lacks goes into the detail.
  const parts = results.flatMap(({text}, index) => {
    const message = messages[index] ?? ''
    return message === attempt.message || text.includes(message) ? [text] : [bothEnds(message, DETAIL_LIMIT / 2), text]
  })
  const detail = parts.filter(Boolean).join('\n\n')
  if (detail) attempt.detail = bothEnds(detail, 2 * DETAIL_LIMIT)
  if (status === 'failed' && results.some(result => result.race)) attempt.race = true
  return attempt
}

export function attachOutput(attempt: DraftAttempt, output: readonly Range[] | undefined, file: ReportFile): void {
  if (!output?.length) return
  const {width} = file.encoding
  attempt.output = output.map(
    ({start, end}): OutputSpan => ({path: file.path, start: start * width, end: end * width, xml: true})
  )
  if (attempt.status !== 'failed') return
  if (output.some(({start, end}) => file.find(RACE_REPORT, start, end) !== undefined)) attempt.race = true
}

/** A case's attempts, oldest first, with no dialect's rules. */
export function attemptsOf(element: CaseElement, file: ReportFile): DraftAttempt[] {
  const {attributes, results, output} = element
  const seconds = parseSeconds(attributes.time)
  const stated = statedStatus(element)
  const ofKind = (kind: ResultElement['kind']): ResultElement[] => results?.filter(result => result.kind === kind) ?? []
  const retried = (result: ResultElement): DraftAttempt => {
    const attempt = attemptFrom('failed', [result], parseSeconds(result.attributes.time))
    attachOutput(attempt, result.output, file)
    return stamped(attempt, result.attributes.timestamp)
  }
  const earlier = ofKind('flaky').map(retried)
  const later = ofKind('rerun').map(retried)
  const failures = ofKind('failure')
  const skips = ofKind('skipped')
  const inner = failures.flatMap(failure => failure.output ?? [])
  const blocked = stated === 'skipped' && COULD_NOT_RUN.test(skips[0]?.attributes.message ?? '')

  let main: DraftAttempt
  if (attributes.flaky === 'true' && !stated && later.length + skips.length === 0) {
    // Firebase Test Lab and Flank leave the failures in place on a test that passed in the end.
    earlier.push(...failures.map(retried))
    if (earlier.length === 0) earlier.push({status: 'failed', seconds: 0, message: 'The report marks it as flaky.'})
    main = {status: 'passed', seconds, message: ''}
  } else if (failures.length > 0 || stated === 'failed' || blocked || attributes.failure) {
    main = attemptFrom('failed', failures.length > 0 ? failures : skips, seconds)
    if (failures.length === 0)
      main.message ||= shortMessage(attributes.failure ?? attributes.status ?? attributes.result ?? '')
  } else if (later.length > 0) {
    // Failed reruns with no first failure are still no pass.
    return [...earlier, ...later]
  } else main = attemptFrom(skips.length > 0 || stated ? 'skipped' : 'passed', skips, seconds)
  if (main.status === 'skipped' && /disabled|pending|todo/.test(attributes.status ?? '')) main.deliberate = true
  attachOutput(main, main.status === 'failed' ? [...inner, ...(output ?? [])] : output, file)
  return [...earlier, stamped(main, attributes.timestamp), ...later]
}

/** A time without a zone could be anyone's local time, and is left out. */
function stamped(attempt: DraftAttempt, timestamp: string | undefined): DraftAttempt {
  const time = timestamp && /(Z|[+-]\d\d:\d\d)$/.test(timestamp) ? Date.parse(timestamp) : 0
  if (time > 0) attempt.startedAt = time
  return attempt
}

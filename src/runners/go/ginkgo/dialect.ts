import {attachOutput, type DraftAttempt, shortMessage} from '../../../junit/attempts.ts'
import {type CaseElement, GINKGO_RETRY, type OutputElement, type SuiteElement} from '../../../junit/elements.ts'
import {type Dialect, type Draft, failureText, lastFailure, type ReportReader} from '../../../junit/reading.ts'
import type {XmlFile} from '../../../junit/xml/file.ts'
import {plain} from '../../../results/excerpt.ts'
import {hasFailed, statusOf} from '../../../results/status.ts'
import {caseKey, type ProblemKind} from '../../../results/test.ts'
import {ginkgoV1Reports} from '../ginkgo-v1/dialect.ts'

const SUITE_NODE = /^\[((Synchronized|Report)?(Before|After)Suite|DeferCleanup( \(Suite\))?|CleanupAfterSuite)\]/
const PLACE = /^In \[[^\]\n]{0,100}\] at: (.{1,1000}?):(\d+)(?: @ .{0,100})?$/m
/**
 * Skips that the spec did not ask for: a bare one, those after a failure in an Ordered container, and an interruption
 * that a suite's own reporter writes as a skip.
 */
const IMPOSED =
  /^(skipped)?$|^(skipped - )?(Spec skipped because (an earlier spec|a BeforeAll node)|Interrupted by |A suite timeout)/
const SUITE_SKIPPED = 'Suite skipped in BeforeSuite'
const RECORDED = 'Failure recorded during attempt '
const RETRY_LINE = /^Attempt #(\d+) Failed\. {2}Retrying/
const FAILURE_UNITS = 16 * 1024
const LISTED = {status: 'skipped', seconds: 0, message: 'dry run', due: true} as const

/** The problems of a report that a driver can settle. */
export type SuiteProblem = 'dry-run' | 'cut-short' | 'empty'

export const ginkgoReports: Dialect = {
  runners: ['ginkgo'],
  wrote: ({properties, cases}) =>
    'SuiteSucceeded' in properties ||
    cases.slice(0, 100).some(({attributes: {name, status}}) => status !== undefined && name?.startsWith('[It] ')),
  read(suite, reader) {
    // `runner: ginkgo` does not say which version.
    const {cases, attributes} = suite
    const isV2 =
      ginkgoReports.wrote(suite) ||
      'package' in attributes ||
      cases.some(test => /^\[It\] /.test(test.attributes.name ?? ''))
    if (!isV2) return ginkgoV1Reports.read(suite, reader)
    const tests = cases.map(element => readSpec(element, suite, reader))
    checkSuite(suite, tests, reader)
    return tests
  }
}

function readSpec(element: CaseElement, suite: SuiteElement, reader: ReportReader): Draft {
  const test = reader.draft(element, suite)
  test.id = reader.id(test.classname || suite.name, test.name.replace(/^\[It\] /, ''))
  test.group = suite.attributes.package || test.group
  if (SUITE_NODE.test(test.name) || test.name === '') {
    test.hook = true
    // It is written once for each parallel process.
    test.cause = caseKey(test)
  }
  const [attempt] = test.attempts
  if (!attempt || test.attempts.length > 1) return test
  const {status} = element.attributes
  if (attempt.status === 'failed') {
    // Kubernetes leaves the message out, so that it is the first line of the detail.
    attempt.message = attempt.message.replace(/^\[(FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\] /, '')
    if (status === 'aborted') test.selector = {aborted: true}
  } else if (attempt.status === 'skipped') {
    // A parallel process that is interrupted before its BeforeSuite gives this reason too, beside the real one.
    const {SpecialSuiteFailureReason: reason, SuiteSucceeded: succeeded} = suite.properties
    const wholeSuite = reason === SUITE_SKIPPED && succeeded === 'true'
    if (wholeSuite || !IMPOSED.test(attempt.message)) attempt.deliberate = true
  } else if (suite.properties.DryRun === 'true') test.attempts = [LISTED]
  splitRetries(test, attempt, element.output ?? [], reader.file)
  if (lastFailure(test)) {
    const [, file, line] = PLACE.exec(failureText(test)) ?? []
    reader.locate(test, file, line)
  }
  return test
}

/** With --flake-attempts, earlier attempts show only in the timeline, each ended by a line that says so. */
function splitRetries(test: Draft, last: DraftAttempt, output: readonly OutputElement[], file: XmlFile): void {
  const timeline = output.findLast(({landmarks}) => landmarks.some(({phrase}) => phrase === GINKGO_RETRY))
  if (!timeline) return
  const earlier: DraftAttempt[] = []
  // A CDATA section cannot be cut in two, so there all attempts share the output.
  const divisible = !/^\s*<!\[CDATA\[/.test(file.raw(timeline.start, timeline.start + 100))
  let start = timeline.start
  const part = (end: number): OutputElement => {
    const landmarks = timeline.landmarks.filter(({offset}) => offset >= start && offset < end)
    return divisible ? {start, end, landmarks} : {...timeline, landmarks}
  }
  for (const {phrase, offset: middle} of timeline.landmarks) {
    if (phrase !== GINKGO_RETRY) continue
    const near = Math.max(start, middle - 100)
    const offset = near + file.raw(near, middle).lastIndexOf('Attempt #')
    if (offset < near) continue
    const number = RETRY_LINE.exec(plain(file.text(offset, offset + 100)))?.[1]
    if (Number(number) !== earlier.length + 1) continue
    const own = part(offset)
    const at = file.find(RECORDED, start, offset)
    const attempt = recordedFailure(at === undefined ? '' : file.text(at, Math.min(offset, at + FAILURE_UNITS)))
    attempt.message ||= `Attempt #${number} failed.`
    attachOutput(attempt, [own], file)
    earlier.push(attempt)
    start = offset
  }
  if (earlier.length === 0) return
  const rest = output.map(element => (element === timeline ? part(timeline.end) : element))
  attachOutput(last, rest, file)
  test.attempts = [...earlier, last]
}

/** From `Failure recorded during attempt 1:` to the line with the failure's place, or with a panic's value. */
function recordedFailure(timeline: string): DraftAttempt {
  const text = plain(timeline).replace(/^.*\n?/, '')
  const place = PLACE.exec(text)
  const said = text.slice(0, place?.index).trim()
  const after = place ? text.slice(place.index + place[0].length) : ''
  const panic = said === 'Test Panicked' ? before(after, '\nFull Stack Trace')?.trim() : undefined
  const detail = [said, place?.[0], panic].filter(Boolean).join('\n')
  return {status: 'failed', seconds: 0, message: shortMessage(panic ?? said), ...(detail && {detail})}
}

function before(text: string, end: string): string | undefined {
  return text.includes(end) ? text.slice(0, text.indexOf(end)) : undefined
}

/** What only the suite's properties tell. */
function checkSuite({name, attributes, properties}: SuiteElement, tests: readonly Draft[], reader: ReportReader): void {
  const suite = `the suite ${[name && `"${name}"`, attributes.package && `in ${attributes.package}`].filter(Boolean).join(' ')}`
  const reasons = (properties.SpecialSuiteFailureReason ?? '').split(',').filter(part => part !== SUITE_SKIPPED)
  const reason = reasons.join()
  const problem = (kind: ProblemKind, code: SuiteProblem, sentence: string): void => {
    reader.problems.push({kind, code, message: `${reader.name}: ${suite} ${sentence}`})
  }
  if (properties.SuiteHasProgrammaticFocus === 'true') {
    reader.problem(
      'incomplete-run',
      `${suite} has focused specs, so its other specs never ran. Remove FIt, FDescribe and Focus; \`ginkgo unfocus\` does that.`
    )
  }
  if (properties.DryRun === 'true') problem('no-tests', 'dry-run', 'was a dry run, so no spec ran. Remove --dry-run.')
  if (properties.SuiteSucceeded !== 'false') return
  const failed = tests.some(hasFailed)
  if (reason.startsWith('Failed to compile')) {
    reader.problem('build-error', `${suite} could not be built, so its specs never ran. Fix this error:`, reason)
  } else if (reason.startsWith('Suite did not run')) {
    const fix = reason.includes('timeout') ? 'Raise --timeout.' : 'Add --keep-going.'
    problem('incomplete-run', 'cut-short', `never ran (${reason}). ${fix}`)
  } else if (reason !== '' && reasons.every(part => /Interrupted by|Timeout Elapsed/.test(part))) {
    const unreached = tests.some(test => statusOf(test) === 'skipped' && !test.attempts.at(-1)?.deliberate)
    if (failed && !unreached) return
    const fix = reason.includes('Timeout') ? 'Raise --timeout.' : 'See the end of its log.'
    problem('incomplete-run', 'cut-short', `was cut short (${reason}), so some specs may never have run. ${fix}`)
  } else if (reason.includes('--fail-on-empty')) {
    problem('no-tests', 'empty', `failed for a reason that no retry can settle:\n${reason}`)
  } else if (reason) {
    reader.problem('unexplained-exit', `${suite} failed for a reason that no retry can settle:`, reason)
  } else if (!failed) {
    reader.problem(
      'unexplained-exit',
      `${suite} did not succeed, though none of its specs failed. See the end of its log.`
    )
  }
}

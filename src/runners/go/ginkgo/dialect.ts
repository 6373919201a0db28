import {attachOutput, type DraftAttempt} from '../../../junit/attempts.ts'
import type {CaseElement, SuiteElement} from '../../../junit/elements.ts'
import {type Dialect, type Draft, failureText, lastFailure, type ReportReader} from '../../../junit/reading.ts'
import {plain} from '../../../results/excerpt.ts'
import {caseKey} from '../../../results/test.ts'
import {ginkgoV1Reports} from '../ginkgo-v1/dialect.ts'
import {isDeliberate, problemsOf} from './suite-properties.ts'
import {PLACE, RECORDED, recordedFailure} from './timeline.ts'

const SUITE_NODE = /^\[((Synchronized|Report)?(Before|After)Suite|DeferCleanup( \(Suite\))?|CleanupAfterSuite)\]/
const RETRYING = '.  Retrying'
const RETRY_LINE = /^Attempt #(\d+) Failed\. {2}Retrying/
const FAILURE_UNITS = 16 * 1024
const LISTED = {status: 'skipped', seconds: 0, message: 'dry run', due: true} as const

export const ginkgoReports: Dialect = {
  runners: ['ginkgo'],
  wrote: ({properties, cases}) =>
    'SuiteSucceeded' in properties ||
    cases.slice(0, 100).some(({attributes: {name, status}}) => status !== undefined && name?.startsWith('[It] ')),
  read(suite, reader) {
    // `runner: ginkgo` does not say which version.
    const {cases, attributes, properties} = suite
    const hasSpecs = cases.some(test => test.attributes.name?.startsWith('[It] '))
    if (!hasSpecs && !('SuiteSucceeded' in properties) && !('package' in attributes))
      return ginkgoV1Reports.read(suite, reader)
    const tests = cases.map(element => readSpec(element, suite, reader))
    reader.problems.push(...problemsOf(suite, tests, reader.name))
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
    if (isDeliberate(attempt.message, suite)) attempt.deliberate = true
  } else if (suite.properties.DryRun === 'true') test.attempts = [LISTED]
  splitRetries(test, attempt, element, reader)
  if (lastFailure(test)) {
    const [, file, line] = PLACE.exec(failureText(test)) ?? []
    reader.locate(test, file, line)
  }
  return test
}

/** With --flake-attempts, earlier attempts show only in the timeline, each ended by a line that says so. */
function splitRetries(test: Draft, last: DraftAttempt, {output = []}: CaseElement, {file}: ReportReader): void {
  const timeline = output.findLast(({start, end}) => file.find(RETRYING, start, end) !== undefined)
  if (!timeline) return
  const earlier: DraftAttempt[] = []
  // A CDATA section cannot be cut in two, so there all attempts share the output.
  const divisible = !/^\s*<!\[CDATA\[/.test(file.raw(timeline.start, timeline.start + 100))
  let start = timeline.start
  const part = (end: number): typeof timeline => (divisible ? {...timeline, start, end} : timeline)
  for (const middle of [...file.findAll(RETRYING, timeline.start, timeline.end)]) {
    const near = Math.max(start, middle - 100)
    const offset = near + file.raw(near, middle).lastIndexOf('Attempt #')
    if (offset < near) continue
    const number = RETRY_LINE.exec(plain(file.text(offset, offset + 100)))?.[1]
    if (Number(number) !== earlier.length + 1) continue
    const own = part(offset)
    const at = file.find(RECORDED, start, offset)
    const recorded = at === undefined ? '' : file.text(at, Math.min(offset, at + FAILURE_UNITS))
    const attempt: DraftAttempt = {status: 'failed', seconds: 0, ...recordedFailure(recorded, earlier.length + 1)}
    attachOutput(attempt, [own], file)
    earlier.push(attempt)
    start = offset
  }
  if (earlier.length === 0) return
  const rest = output.map(element => (element === timeline ? part(timeline.end) : element))
  attachOutput(last, rest, file)
  test.attempts = [...earlier, last]
}

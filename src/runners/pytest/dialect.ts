import type {DraftAttempt} from '../../junit/attempts.ts'
import {DETAIL_LIMIT} from '../../junit/document.ts'
import type {CaseElement} from '../../junit/elements.ts'
import {
  attributeNames,
  type Dialect,
  type Draft,
  failureText,
  lastFailure,
  markSkipDeliberate,
  type ReportReader
} from '../../junit/reading.ts'
import {allAttempts, foldRepeats} from '../../junit/repeats.ts'
import {bothEnds} from '../../results/excerpt.ts'
import {hasFailed, statusOf} from '../../results/status.ts'
import {causeOf, moduleOf, ownFrame} from './tests.ts'

const TEARDOWN = /^(failed on teardown|test teardown failure)/
const RERUN = 'pytest ran it again; its report does not describe this failure.'

export const pytestDialect: Dialect = {
  runners: ['pytest'],
  wrote: suite =>
    suite.name === 'pytest' ||
    suite.root.name === 'pytest tests' ||
    (suite.parent !== undefined &&
      attributeNames(suite) === 'name errors failures skipped tests time timestamp hostname'),
  read(suite, reader) {
    const cases: Draft[] = []
    const latest = new Map<string, Draft>()
    for (const [index, element] of suite.cases.entries()) {
      const test = reader.draft(element, suite)
      if (isPseudoTest(test, reader)) continue
      // pytest counts lines from 0.
      reader.locate(test, element.attributes.file, Number(element.attributes.line) + 1)
      markSkipDeliberate(test)
      const previous = cases.at(-1)
      if (test.classname)
        test.group = previous?.classname === test.classname ? previous.group : moduleOf(test.classname)
      if (element.results?.some(({attributes}) => attributes.type === 'pytest.xfail')) test.selector = {xfail: 'unsure'}
      const failure = lastFailure(test)
      const before = latest.get(test.id)
      if (failure && TEARDOWN.test(failure.message)) {
        const retryScope = scopeEndedBy(element, suite.cases[index + 1])
        const blamed = before && hasFailed(before) ? before : test
        if (retryScope) blamed.retryScope = retryScope
        if (before && addTeardown(before, failure)) continue
      }
      if (failure) {
        const frame = ownFrame(test.classname, failureText(test))
        reader.locate(test, frame?.file, frame?.line)
        test.cause = causeOf(failure.message)
      }
      latest.set(test.id, test)
      cases.push(test)
    }
    // pytest-rerunfailures writes each failed attempt but the last as an empty case, which the header does not count.
    const uncounted = Number(suite.attributes.tests) !== cases.length
    return foldRepeats(cases, copies => {
      const earlier = copies.slice(0, -1)
      if (!earlier.every(copy => statusOf(copy) === 'passed') || !(uncounted || copies.some(hasFailed)))
        return undefined
      const failures = allAttempts(earlier).map(
        (attempt): DraftAttempt => ({...attempt, status: 'failed', message: RERUN})
      )
      const last = allAttempts(copies.slice(-1))
      // The last failure's words serve for the others, so that a quarantine entry's `when` can match them all.
      const {message, detail} = last.find(attempt => attempt.status === 'failed') ?? {}
      return [...failures.map(attempt => (message ? {...attempt, message, ...(detail && {detail})} : attempt)), ...last]
    })
  }
}

/** Shared fixtures are torn down with the last test of their module, or of all. */
function scopeEndedBy({attributes}: CaseElement, next: CaseElement | undefined): Draft['retryScope'] {
  if (!next) return 'all'
  return next.attributes.classname === attributes.classname ? undefined : 'group'
}

function isPseudoTest(test: Draft, reader: ReportReader): boolean {
  const message = lastFailure(test)?.message
  if (message === 'collection failure') reader.notLoaded([test.classname, test.name].filter(Boolean).join('.'), test)
  else if (message === 'internal error' && test.name === 'internal') {
    reader.problem({kind: 'unexplained-exit', code: 'outside-tests', subject: 'pytest', quote: failureText(test)})
  } else if (test.name === '' && message === undefined) {
    // A signal or `pytest.exit` stopped it in the middle of a test.
    reader.problem({kind: 'incomplete-run', code: 'cut-short', subject: 'pytest'})
  } else return false
  return true
}

/** A test that fails, and whose fixture then fails too, is written as two cases. */
function addTeardown(test: Draft, teardown: DraftAttempt): boolean {
  const failure = lastFailure(test)
  if (!failure) return false
  const parts = [failure.detail, teardown.message, teardown.detail]
  failure.detail = bothEnds(parts.filter(Boolean).join('\n\n'), DETAIL_LIMIT)
  failure.seconds += teardown.seconds
  if (teardown.output) failure.output = [...(failure.output ?? []), ...teardown.output]
  return true
}

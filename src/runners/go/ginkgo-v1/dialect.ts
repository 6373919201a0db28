import type {CaseElement} from '../../../junit/elements.ts'
import {type Dialect, type Draft, lastFailure, type ReportReader} from '../../../junit/reading.ts'
import {noteUnfolded} from '../../../junit/repeats.ts'
import {shortMessage} from '../../../results/excerpt.ts'
import {hasFailed} from '../../../results/status.ts'

/** The spec's place, the message, and the place of the failure. */
const FAILURE = /^.+\.go:\d+\n([\s\S]*?)\n(.+\.go):(\d+)(?:\n\nPanic: (.*)|$)/

function failedLikeV1({results = []}: CaseElement): boolean {
  return results.some(
    one => /^(Failure|Panic|Timeout)$/.test(one.attributes.type ?? '') && /^.+\.go:\d+\n/.test(one.text)
  )
}

export const ginkgoV1Reports: Dialect = {
  runners: ['ginkgo-v1'],
  byShape: true,
  wrote: suite => suite.cases.some(failedLikeV1),
  read(suite, reader) {
    const cases = reader.drafts(suite)
    for (const test of cases) describe(test, reader)
    // -flakeAttempts writes attempts one after another, but so are a table's entries of one name.
    // The header tells them apart: it counts the specs that failed in the end.
    const folded: Draft[] = []
    for (const test of cases) {
      const before = folded.at(-1)
      if (before?.id === test.id && !test.hook && hasFailed(before)) {
        folded[folded.length - 1] = {...before, attempts: [...before.attempts, ...test.attempts]}
      } else folded.push(test)
    }
    const failures = folded.filter(test => !test.hook && hasFailed(test)).length
    const claimed = Number(suite.attributes.failures ?? (reader.runner?.startsWith('ginkgo') ? failures : undefined))
    const tests = claimed === failures ? folded : cases
    noteUnfolded(tests, reader, "The suite's header does not count them as retries; give each spec a name of its own.")
    return tests
  }
}

function describe(test: Draft, reader: ReportReader): void {
  if (test.name === 'BeforeSuite' || test.name === 'AfterSuite') test.hook = true
  const [first] = test.attempts
  if (first?.status === 'skipped' && first.message) first.deliberate = true
  const failure = lastFailure(test)
  const [, message, file, line, panic] = FAILURE.exec(failure?.detail ?? '') ?? []
  if (failure && message) failure.message = shortMessage(panic ?? message)
  reader.locate(test, file, line)
}

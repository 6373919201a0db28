import {remembering, sum} from '../system/collections.ts'
import {attemptFrom, statedStatus} from './attempts.ts'
import type {CaseElement, SuiteElement} from './elements.ts'
import {attributeNames, type ReportReader} from './reading.ts'

function failuresIn(element: CaseElement): number {
  const elements = element.results?.filter(result => result.kind !== 'skipped').length
  return elements || Number(statedStatus(element) === 'failed')
}

/** What a suite holds, with the suites inside it. `failures` include the errors. */
type Contents = Record<'tests' | 'failures' | 'errors', number>

/** Web Test Runner, and at one time Mocha's xunit reporter, count each failure as an error too. */
function countsTwice(suite: SuiteElement): boolean {
  return suite.root.name === 'Mocha Tests' || attributeNames(suite) === 'name id tests skipped errors failures time'
}

function claimedBy(suite: SuiteElement, shown: Contents): number {
  const {attributes} = suite
  const [tests, failures = 0, errors = 0] = [attributes.tests, attributes.failures, attributes.errors].map(count =>
    Math.max(0, Number(count?.replace(/[,.](?=\d{3})/g, '')) || 0)
  )
  // Minitest counts an error among the failures too. That is believed only where all three counts then fit exactly.
  const overlap = tests === shown.tests && failures === shown.failures && errors === shown.errors
  const counted = overlap || countsTwice(suite) ? Math.max(failures, errors) : failures + errors
  return counted || Number(statedStatus({attributes}) === 'failed')
}

function describe(suite: SuiteElement): string {
  return suite.attributes.name ? `<${suite.tag}> "${suite.attributes.name}"` : `<${suite.tag}>`
}

/** Blocks on failures that belong to no test: those directly under a suite, and those that only a header counts. */
export function checkSuites(suites: readonly SuiteElement[], reader: ReportReader): void {
  const contentsOf = remembering((_: SuiteElement | undefined): Contents => ({tests: 0, failures: 0, errors: 0}))
  const unexplained: {suite: SuiteElement; claimed: number; shown: number}[] = []
  for (const suite of suites.toReversed()) {
    const own = suite.results.filter(result => result.kind !== 'skipped')
    const [contents, outer] = [contentsOf(suite), contentsOf(suite.parent)]
    contents.tests += suite.cases.length
    contents.failures += own.length + sum(suite.cases.map(failuresIn))
    contents.errors += suite.errors
    const [claimed, shown] = [claimedBy(suite, contents), contents.failures]
    if (claimed > shown) unexplained.push({suite, claimed, shown})
    outer.tests += contents.tests
    // What one suite cannot explain is not held against those around it as well.
    outer.failures += Math.max(claimed, shown)
    outer.errors += contents.errors
    if (own.length === 0) continue
    const {message, detail = ''} = attemptFrom('failed', own, 0)
    reader.problem({
      kind: suite.cases.length === 0 ? 'build-error' : 'unexplained-exit',
      code: 'outside-tests',
      subject: describe(suite),
      quote: detail.includes(message) ? detail : `${message}\n${detail}`
    })
  }
  const first = unexplained.at(-1)
  if (!first) return
  reader.problems.push({
    kind: 'unreadable-report',
    code: 'header-differs',
    file: reader.name,
    line: first.suite.line(),
    subject: describe(first.suite),
    counted: first.claimed,
    reported: first.shown,
    moreSuites: unexplained.length - 1
  })
}

import type {DraftAttempt} from '../../junit/attempts.ts'
import type {SuiteElement} from '../../junit/elements.ts'
import {
  type Dialect,
  type Draft,
  failureText,
  lastFailure,
  markSkipDeliberate,
  type ReportReader
} from '../../junit/reading.ts'
import {allAttempts, foldRepeats, noteUnfolded} from '../../junit/repeats.ts'
import {hasFailed, statusOf} from '../../results/status.ts'
import {ECHO, ownText, placeOf, readLog} from './log.ts'
import {prefixesOf, topOf} from './subtests.ts'

const GO_NAME = /^((Test|Benchmark|Example|Fuzz)\S*|\[(build|setup) failed\])$/
const NOT_BUILT = /^FAIL\s.*\[(build|setup) failed\]/m
const PLACEHOLDER = /^(Failed|Skipped|No test result found|Runtime error|)$/

export const goJunitReport: Dialect = {
  runners: ['go'],
  wrote: ({name, attributes, properties, cases}) =>
    'go.version' in properties ||
    ('id' in attributes &&
      cases.length > 0 &&
      cases.every(test => test.attributes.classname === name && GO_NAME.test(test.attributes.name ?? ''))),
  read: (suite, reader) => readPackage(suite, reader, false)
}

export const gotestsumReports: Dialect = {
  runners: ['gotestsum'],
  // go-junit-report numbers its suites from version 2, and gave them no timestamp before.
  wrote: ({attributes, properties}) => 'go.version' in properties && !('id' in attributes) && 'timestamp' in attributes,
  read: (suite, reader) => readPackage(suite, reader, true)
}

/** `retries`: its producer can rerun failures. */
function readPackage(suite: SuiteElement, reader: ReportReader, retries: boolean): Draft[] {
  const cases = reader.drafts(suite).filter(test => {
    // gotestsum can be told to shorten either name.
    test.group = test.classname.length > suite.name.length ? test.classname : suite.name
    const failure = lastFailure(test)
    const pseudo = test.name === 'TestMain' || (test.name === 'Failure' && failure !== undefined)
    const isUnbuilt = /\[(build|setup) failed\]$/.test(test.name) || (pseudo && NOT_BUILT.test(failureText(test)))
    if (failure && (isUnbuilt || failure.message === 'Build error')) {
      reader.notLoaded(test.group, test)
      return false
    }
    if (pseudo) test.hook = true
    markSkipDeliberate(test)
    for (const attempt of test.attempts) if (attempt.status !== 'passed') describe(attempt, test, reader)
    return true
  })
  const parents = new Set(cases.flatMap(test => prefixesOf(test.name)))
  const {runner} = reader
  const tests = foldRepeats(cases, copies => {
    const attempts = allAttempts(copies)
    // With -count, any failure fails the run, and it is the last attempt that accounts for the exit code.
    if (runner === 'go') return attempts.sort((a, b) => Number(a.status === 'failed') - Number(b.status === 'failed'))
    if (runner === 'gotestsum' || !copies.some(hasFailed)) return attempts
    // --rerun-fails stops at a test's first pass. More passes may be those of its namesake in the _test package.
    const name = copies[0]?.name ?? ''
    const passes = copies.filter(copy => statusOf(copy) === 'passed').length
    return passes === 0 || (retries && (passes === 1 || name.includes('/') || parents.has(name))) ? attempts : undefined
  })
  relateSubtests(tests)
  noteUnfolded(tests, reader, 'If these are repeats from `-count`, set `runner: go`.')
  return tests
}

/** Both converters give "Failed" as the message; the real one is in the test's log. */
function describe(attempt: DraftAttempt, test: Draft, reader: ReportReader): void {
  const framed = attempt.message.startsWith('=== RUN')
  const log = attempt.detail ?? (framed ? attempt.message : '')
  const {message, file, line} = readLog(log, attempt.race)
  if (framed || PLACEHOLDER.test(attempt.message)) attempt.message = message || (framed ? '' : attempt.message)
  if (attempt.status === 'failed' && file) Object.assign(test, {file: placeOf(file, test.group, reader.sources), line})
}

/** A failing subtest fails every test above it. So a test that passed is no parent of one that failed. */
function relateSubtests(tests: readonly Draft[]): void {
  const failed = tests.filter(lastFailure)
  if (failed.length === 0) return
  const all = new Set(tests.map(test => test.name))
  const failedNames = new Set(failed.map(test => test.name))
  for (const test of tests) {
    const names = lastFailure(test) ? failedNames : all
    // A converter may leave parents out, but a top-level name never holds a slash.
    const containers = prefixesOf(test.name).filter((name, depth) => depth === 0 || names.has(name) || !all.has(name))
    if (containers.length > 0) test.containers = containers
  }
  const parents = new Set(failed.flatMap(test => test.containers ?? []))
  for (const test of failed) {
    if (parents.has(topOf(test.name))) test.cause = `${test.group}::${topOf(test.name)}`
    if (!parents.has(test.name)) continue
    for (const attempt of test.attempts) {
      const silent = PLACEHOLDER.test(attempt.message) && ownText(attempt.detail ?? '') === ''
      if (attempt.status === 'failed' && silent && !attempt.race) Object.assign(attempt, ECHO)
    }
  }
}

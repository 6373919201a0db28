import {expect, it} from 'vitest'
import {otherFailures} from '../../../../src/runners/jvm/gradle/outcome.ts'

const failure = (task, why) => `* What went wrong:\nExecution failed for task '${task}'.\n> ${why}\n\n* Try:\n> Run\n`
const TESTS = 'There were failing tests. See the report at: file:///x'

it('takes failing tests for the cause, though standard output breaks into the line', () => {
  expect(otherFailures(failure(':test', `\n> Task :test FAILED\n${TESTS}`))).toEqual([])
})

it.each([
  [':b:compileTestJava', 'Compilation failed', 'build-error', 'not-built'],
  [':b:test', 'Test process encountered an unexpected problem.', 'incomplete-run', 'jvm-ended'],
  [':jacocoTestCoverageVerification', 'Rule violated for bundle a', 'unexplained-exit', 'coverage-threshold'],
  [':lint', 'untidy', 'unexplained-exit', 'outside-tests']
])('finds %s beside failing tests', (task, why, kind, code) => {
  const output = failure(task, `\n> Task :x FAILED\n${why}`) + failure(':test', TESTS)
  expect(otherFailures(output)).toEqual([{kind, code, subject: `Gradle's task ${task}`, quote: why}])
})

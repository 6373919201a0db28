// What a test's attempts add up to.
import type {Status, TestCase} from './test.ts'

type Tried = Pick<TestCase, 'attempts'>

/** How the runner left the test: its last attempt. */
export function statusOf(test: Tried): Status {
  return test.attempts.at(-1)?.status ?? 'skipped'
}

export function everFailed(test: Tried): boolean {
  return test.attempts.some(attempt => attempt.status === 'failed')
}

/** Whether the test has passed or failed at least once. */
export function hasRun(test: Tried): boolean {
  return test.attempts.some(attempt => attempt.status !== 'skipped')
}

/** In its last attempt. */
export function hasFailed(test: Tried): boolean {
  return statusOf(test) === 'failed'
}

/** In any attempt. */
export function hasPassed(test: Tried): boolean {
  return test.attempts.some(attempt => attempt.status === 'passed')
}

/** Whether the test asked to be skipped, and so was neither cut off nor filtered out. */
export function skippedItself(test: Tried): boolean {
  return test.attempts.some(attempt => attempt.deliberate)
}

/** It ran or skipped itself. Any other test was cut off or filtered out. */
export function hadItsTurn(test: Tried): boolean {
  return hasRun(test) || skippedItself(test)
}

export function countRun(tests: readonly Tried[]): number {
  return tests.reduce((total, test) => total + (hasRun(test) ? 1 : 0), 0)
}

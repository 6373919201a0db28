import {statusOf, type TestCase} from '../../junit/model.ts'

/** How the runner left it. */
export const hasFailed = (test: TestCase): boolean => statusOf(test) === 'failed'

/** In any attempt. */
export const hasPassed = (test: TestCase): boolean => test.attempts.some(attempt => attempt.status === 'passed')

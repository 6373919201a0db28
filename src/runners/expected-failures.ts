import {everFailed, statusOf} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import type {Request} from './runner.ts'

/**
 * pytest's `xfail` and RSpec's `pending` count a test as skipped when it fails as expected. After an attempt that went
 * otherwise, that is the pass which a retry looks for. `isExpected` also gets the test as it was when it failed.
 */
export function passExpectedFailures<S extends object>(
  cases: readonly TestCase<S>[],
  request: Request<S>,
  isExpected: (test: TestCase<S>, failed: TestCase<S>) => boolean
): TestCase<S>[] {
  const known = 'known' in request ? request.known : []
  const failures = new Map(known.filter(everFailed).map(test => [caseKey(test), test]))
  return cases.map(test => {
    if (statusOf(test) !== 'skipped') return test
    const failed = everFailed(test) ? test : failures.get(caseKey(test))
    const last = test.attempts.at(-1)
    if (!failed || !last || !isExpected(test, failed)) return test
    return {...test, attempts: test.attempts.with(-1, {...last, status: 'passed', message: '', deliberate: undefined})}
  })
}

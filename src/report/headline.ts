import type {Result, ResultProblem} from '../results/result.ts'
import {isScriptPart} from '../results/script-failure.ts'
import type {ProblemKind} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {listAll, plural} from '../system/text.ts'

const PROBLEMS: Readonly<Record<ProblemKind, string>> = {
  'no-report': 'a report is missing',
  'unreadable-report': 'a report cannot be read',
  'no-tests': 'no test ran',
  'incomplete-run': 'the run is incomplete',
  'unexplained-exit': 'a command exited with an error that no failed test explains',
  'build-error': 'something failed to build or load',
  'too-many-failures': 'too many tests failed to rerun them',
  'not-confirmed': 'the command never passed as a whole',
  'missing-job': "a job's result is missing",
  'rerun-timeout': 'the reruns ran out of time',
  'before-rerun-failed': 'before-rerun failed',
  cancelled: 'the run was cancelled'
}

/** Without those that only repeat a failure of the script, which is listed with the tests. */
export function problemsBesideScript({problems, tests}: Result): readonly ResultProblem[] {
  const hasFailed = tests.some(test => isScriptPart(test) && test.verdict === 'failed')
  return problems.filter(({kind}) => !hasFailed || (kind !== 'unexplained-exit' && kind !== 'no-report'))
}

/** The verdict and its reason in one plain sentence, free of users' text. */
export function headline(result: Result): string {
  const {verdict, counts, tests, invocations} = result
  const parts = (wanted: string, blocks: boolean): string[] =>
    unique(
      tests
        .filter(test => isScriptPart(test) && test.verdict === wanted && test.blocks === blocks)
        .map(({id}) => `the script's ${id.replace('step::', '')}`)
    )
  const some = (count: number, text: string): string[] => (count > 0 ? [text] : [])
  const be = (count: number): string => `${plural(count, 'test')} ${count === 1 ? 'is' : 'are'}`
  if (verdict === 'fail') {
    // Only stress and provoke, which gate nothing, list a test that failed and does not block.
    if (tests.length > 0 && tests.every(test => test.verdict === 'failed' && !test.blocks))
      return `Reproduced: ${plural(counts.failed, 'test')} failed.`
    const flakes = tests.filter(test => test.blocks && test.verdict === 'flaky' && !isScriptPart(test)).length
    const reasons = [
      ...some(counts.failed, `${plural(counts.failed, 'test')} failed`),
      ...parts('failed', true).map(part => `${part} failed`),
      ...parts('flaky', true).map(part => `${part} is flaky, which on-flaky does not allow`),
      ...unique(problemsBesideScript(result).map(problem => PROBLEMS[problem.kind])),
      ...some(flakes, `${be(flakes)} flaky, which on-flaky does not allow`)
    ]
    return `Blocked: ${listAll(reasons) || 'a job was blocked'}.`
  }
  const excused = [
    ...parts('flaky', false).map(part => `${part} is flaky`),
    ...some(counts.flaky, `${be(counts.flaky)} flaky`),
    ...some(counts.quarantined, `${be(counts.quarantined)} quarantined`)
  ]
  if (excused.length > 0) return `Passed: ${listAll(excused)}, and nothing else failed.`
  if (invocations?.length === 0) return 'Passed: the step exited with 0, and no test runner was caught.'
  return counts.passed > 0
    ? `Passed: ${plural(counts.passed, 'test')} ran, and none failed.`
    : 'Passed: no test ran, which allow-empty allows.'
}

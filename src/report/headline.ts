import type {Result} from '../results/result.ts'
import type {ProblemKind} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {plural} from '../system/text.ts'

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

function joined(parts: readonly string[]): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts[parts.length - 1]}` : (parts[0] ?? '')
}

/** The verdict and its reason in one plain sentence, free of users' text. */
export function headline({verdict, counts, tests, problems, invocations}: Result): string {
  const some = (count: number, text: string): string[] => (count > 0 ? [text] : [])
  const be = (count: number): string => `${plural(count, 'test')} ${count === 1 ? 'is' : 'are'}`
  if (verdict === 'fail') {
    const flakes = tests.filter(test => test.blocks && test.verdict === 'flaky').length
    const reasons = [
      ...some(counts.failed, `${plural(counts.failed, 'test')} failed`),
      ...unique(problems.map(problem => PROBLEMS[problem.kind])),
      ...some(flakes, `${be(flakes)} flaky, which on-flaky does not allow`)
    ]
    return `Blocked: ${joined(reasons) || 'a job was blocked'}.`
  }
  const excused = [
    ...some(counts.flaky, `${be(counts.flaky)} flaky`),
    ...some(counts.quarantined, `${be(counts.quarantined)} quarantined`)
  ]
  if (excused.length > 0) return `Passed: ${joined(excused)}, and nothing else failed.`
  if (invocations?.length === 0) return 'Passed: the step exited with 0, and no test runner was caught.'
  return counts.passed > 0
    ? `Passed: ${plural(counts.passed, 'test')} ran, and none failed.`
    : 'Passed: no test ran, which allow-empty allows.'
}

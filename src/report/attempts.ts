import type {Result, ResultAttempt, ResultTest} from '../results/result.ts'
import {formatSeconds} from '../system/text.ts'

const MOST_ATTEMPTS = 12

/** `failed (7m 3s), passed (5s)`. */
export function describeAttempts({attempts}: ResultTest): string {
  const shown = attempts
    .slice(0, MOST_ATTEMPTS)
    .map(({status, seconds}) => (status === 'skipped' ? 'did not run' : `${status} (${formatSeconds(seconds)})`))
  return shown.join(', ') + (attempts.length > MOST_ATTEMPTS ? ` and ${attempts.length - MOST_ATTEMPTS} more` : '')
}

/** The message and the body, without saying one thing twice. */
export function failureText({message, detail = ''}: Pick<ResultAttempt, 'message' | 'detail'>, joint = '\n'): string {
  if (detail.includes(message.replace(/…$/, '').trim())) return detail.trim()
  return `${message.trim()}${joint}${detail.trim()}`.trim()
}

/** `file.go:12`, where the file is known. */
export const locationOf = ({file, line}: {readonly file?: string; readonly line?: number}): string | undefined =>
  file && line ? `${file}:${line}` : file

export function failures({attempts}: ResultTest): ResultAttempt[] {
  return attempts.filter(attempt => attempt.status === 'failed')
}

/** Those that block, then the flaky, then the quarantined. */
export function byImportance(tests: readonly ResultTest[]): ResultTest[] {
  const rank = (test: ResultTest): number => (test.blocks ? 0 : test.verdict === 'flaky' ? 1 : 2)
  return tests.toSorted((a, b) => rank(a) - rank(b))
}

/** A blocked run in which nothing was excused rests on none. */
export function assumptionsThatMatter({verdict, counts, assumptions, assumed}: Result): readonly string[] {
  if (verdict === 'pass' || counts.flaky + counts.quarantined > 0) return assumptions
  // Its failure may have been a flake.
  return assumptions.filter((_, index) => assumed?.[index]?.code === 'uncaught')
}

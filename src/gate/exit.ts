// A non-zero exit blocks unless a failed test explains it.
import type {Problem} from '../results/test.ts'
import type {Exit} from '../system/process.ts'
import {endedFailed} from './ledger.ts'
import type {LaunchResult} from './state.ts'

type Seen = Pick<LaunchResult, 'cases' | 'problems' | 'harmlessExit'>

/** For a command that Flakegate ran. */
export function exitProblem(exit: Exit, seen: Seen, attempt: number): Problem | undefined {
  const problem = {kind: 'unexplained-exit', code: 'unexplained-exit', exit, attempt} as const
  if (exit.kind !== 'exited') return {...problem, suggests: exit.kind === 'not-started' ? 'no-program' : 'limit'}
  if (exit.code === 0 || seen.harmlessExit) return undefined
  // Shells report a child that a signal ended as 128 plus its number; `timeout` uses 124.
  if (exit.code === 124 || (exit.code > 128 && exit.code < 160)) return {...problem, suggests: 'limit'}
  if (exit.code === 126 || exit.code === 127) return {...problem, suggests: 'no-program'}
  return isExplained(seen) ? undefined : {...problem, suggests: 'other-failure'}
}

/** For an earlier step. */
export function outcomeProblem(
  outcome: 'success' | 'failure' | 'cancelled' | 'skipped' | undefined,
  seen: Seen
): Problem | undefined {
  if (outcome === 'cancelled' || outcome === 'skipped') return {kind: 'incomplete-run', code: 'earlier-step', outcome}
  return outcome === 'failure' && !isExplained(seen)
    ? {kind: 'unexplained-exit', code: 'earlier-step', outcome}
    : undefined
}

function isExplained({cases, problems}: Seen): boolean {
  const isAboutFiles = ({kind}: Problem): boolean => kind === 'no-report' || kind === 'unreadable-report'
  return cases.some(endedFailed) || problems.some(problem => !isAboutFiles(problem))
}

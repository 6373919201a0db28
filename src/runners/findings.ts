// What several drivers conclude alike from a launch.
import {hasFailed} from '../results/status.ts'
import type {Gap, Problem, TestCase} from '../results/test.ts'

/** For results in which a run that stopped at a failure looks like one that ended. */
export function mayHaveStopped(cases: readonly TestCase[], cause: string): Gap<never>[] {
  return cases.some(hasFailed) ? [{code: 'fail-fast', cause, suspected: true}] : []
}

/** `line` matches what the coverage tool prints. */
export function missedThreshold(output: string, line: RegExp): Problem[] {
  const quote = line.exec(output)?.[0]
  return quote ? [{kind: 'unexplained-exit', code: 'coverage-threshold', quote}] : []
}

/** The `containers` of a test that lies within these, outermost first. */
export function nested(parts: readonly string[], separator: string): string[] {
  return parts.map((_, index) => parts.slice(0, index + 1).join(separator))
}

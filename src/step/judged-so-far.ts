// A cancelled step has no time to write history. It leaves what it had judged in a file, for its post step.
import {join} from 'node:path'
import type {Invocation} from '../gate/invocation.ts'
import type {Recording} from '../history/recording.ts'
import {testKey} from '../history/stored-names.ts'
import type {Result} from '../results/result.ts'
import {redactRecording, redactResult} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import {tolerating} from '../system/errors.ts'
import {replaceFile} from '../system/files.ts'
import type {Host} from './host.ts'

/** The content of `judged.json` in the work folder. */
export interface LeftToRecord {
  readonly settings: Settings
  readonly recording: Recording
}

export function leaveToRecord(
  {result, passed}: Recording,
  invocations: readonly Invocation[],
  settings: Settings,
  {work, secrets}: Pick<Host, 'work' | 'secrets'>
): void {
  const judged = judgedSoFar(result, invocations)
  if (!judged) return
  const scripts = {run: undefined, rerun: undefined, beforeRerun: undefined, capture: undefined}
  const left: LeftToRecord = {
    // Each of these may hold a secret.
    settings: {...settings, ...scripts, token: undefined, matrix: undefined, redact: []},
    recording: redactRecording({result: redactResult(judged, secrets), passed}, secrets, testKey).value
  }
  tolerating(() => replaceFile(join(work, 'judged.json'), JSON.stringify(left), 0o600))
}

/**
 * The result without the failures that the cancel kept from being retried: they may be flakes. Undefined if nothing
 * had been judged.
 */
function judgedSoFar(result: Result, invocations: readonly Invocation[]): Result | undefined {
  if (!result.problems.some(({kind}) => kind === 'cancelled')) return result
  const finished = invocations.filter(({state}) => !state.problems.some(({kind}) => kind === 'cancelled'))
  const numbers = finished.flatMap(({caught}) => caught?.number ?? [])
  const tests = result.tests.filter(({verdict, invocation = 0}) => verdict !== 'failed' || numbers.includes(invocation))
  if (tests.length === 0 && finished.length === 0) return undefined
  const {counts} = result
  const unjudged = Math.min(counts.failed, result.tests.length - tests.length)
  return {
    ...result,
    tests,
    counts: {...counts, failed: counts.failed - unjudged, skipped: counts.skipped + unjudged},
    // The job's slowest test may not have run.
    longestTestMinutes: undefined
  }
}

import type {Evidence} from '../evidence/evidence.ts'
import type {Round} from '../results/round.ts'
import {describeRound} from '../results/round-names.ts'
import type {Settings} from '../settings/settings.ts'
import {describeExit, type Exit, succeeded} from '../system/process.ts'
import type {ProcessStart} from './console.ts'
import type {Host} from './host.ts'

const CAPTURE_TIMEOUT_MS = 10 * 60_000

export interface Capturing {
  readonly settings: Settings
  readonly host: Host
  readonly evidence: Evidence
  script(source: string, start: Pick<ProcessStart, 'env' | 'deadline'>): Promise<Exit>
}

/** After a failed attempt: first what is fleeting, the clusters and the logs, and then the user's `capture`. */
export async function captureFailure(
  {number, reports}: Pick<Round, 'number' | 'reports'>,
  {settings, host, evidence, script}: Capturing
): Promise<void> {
  await evidence.afterFailure(number, reports)
  if (settings.capture === undefined) return
  const env = {FLAKEGATE_EVIDENCE: await evidence.captureDir(number)}
  const exit = await script(settings.capture, {env, deadline: Date.now() + CAPTURE_TIMEOUT_MS})
  if (succeeded(exit) || exit.kind === 'cancelled') return
  host.log.warn(
    `capture ${describeExit(exit)} after ${describeRound(evidence.nameOf(number))}. What it wrote is kept; see its output.`
  )
}

// Runs `before-rerun` and `capture`.
import type {RoundNumbers} from '../gate/rounds.ts'
import type {Round} from '../results/round.ts'
import {describeRound} from '../results/round-names.ts'
import {describeExit, type Exit, succeeded} from '../system/process.ts'
import {scriptArgv} from '../system/shell.ts'
import type {ProcessStart} from './console.ts'
import type {Step} from './invocation.ts'

const CAPTURE_TIMEOUT_MS = 10 * 60_000

/** Undefined if there is no `before-rerun`. */
export async function runBeforeRerun(
  step: Step,
  {attempt, number: round}: RoundNumbers,
  deadline: number | undefined
): Promise<Exit | undefined> {
  const source = step.settings.beforeRerun
  return source === undefined ? undefined : runUserScript(step, source, {attempt, round, deadline})
}

/** After a failed attempt: first what is fleeting, the clusters and the logs, and then the user's `capture`. */
export async function captureFailure(
  step: Step,
  {number: round, attempt = round, reports}: Pick<Round, 'number' | 'attempt' | 'reports'>
): Promise<void> {
  const {settings, host, evidence} = step
  await evidence.afterFailure(round, reports)
  if (settings.capture === undefined) return
  const env = {FLAKEGATE_EVIDENCE: await evidence.captureDir(round)}
  const deadline = Date.now() + CAPTURE_TIMEOUT_MS
  const exit = await runUserScript(step, settings.capture, {attempt, round, env, deadline})
  if (succeeded(exit) || exit.kind === 'cancelled') return
  host.log.warn(
    `capture ${describeExit(exit)} after ${describeRound(evidence.nameOf(round))}. What it wrote is kept; see its output.`
  )
}

async function runUserScript(step: Step, source: string, start: Omit<ProcessStart, 'argv'>): Promise<Exit> {
  return (await step.console.run({...start, argv: await scriptArgv(step.settings.shell, source, step.host.work)})).exit
}

// Runs the script, and again after a temporary failure of its set-up.
import {setTimeout as sleep} from 'node:timers/promises'
import type {StepFindings} from '../../gate/judge.ts'
import {
  failedInSetUp,
  judgeParts,
  partsOf,
  type ScriptTry,
  whyNoRetry,
  withoutLeftover
} from '../../gate/script-tries.ts'
import type {Round} from '../../results/round.ts'
import type {Problem} from '../../results/test.ts'
import {succeeded} from '../../system/process.ts'
import {firstLine, formatSeconds} from '../../system/text.ts'
import type {Step} from '../invocation.ts'
import {runBeforeRerun} from '../user-scripts.ts'

export type Ran = Omit<StepFindings, 'allowEmpty'> & {readonly rounds: readonly Round[]}

/** One try, with all that its runners have shown. */
export interface Tried {
  readonly ran: Ran
  readonly own: ScriptTry
}

/** The wait doubles with each try. */
const WAIT_MS = {first: 5000, most: 60_000}

export async function runTries(step: Step, tryOnce: (attempt: number) => Promise<Tried>): Promise<Ran> {
  const {settings, records} = step
  let last = await tryOnce(1)
  const all = [last]
  const policy = failedInSetUp(last.own) ? await records.policy(true) : undefined
  let obstacle: Problem | undefined
  while (all.length <= settings.setupRetries && failedInSetUp(last.own) && !whyNoRetry(last.own, policy?.history)) {
    obstacle = await prepare(step, all.length + 1, last.own.failure.message)
    if (obstacle) break
    last = await tryOnce(all.length + 1)
    all.push(last)
  }
  const tries = all.map(({own}) => own)
  const {ran} = all[withoutLeftover(tries).length - 1] ?? last
  const {onFlaky = 'pass', history} = policy ?? {}
  const parts = judgeParts(tries, {onFlaky, history, hasBeforeRerun: settings.beforeRerun !== undefined})
  const rounds = all.flatMap(one => (parts.failed.length > 0 ? roundsWithParts(one) : one.ran.rounds))
  return {...ran, rounds, scriptParts: {...parts, obstacle}}
}

/** Waits, and runs `before-rerun`. Gives what keeps the next try from starting. */
async function prepare(step: Step, attempt: number, cause: string): Promise<Problem | undefined> {
  const {settings, host} = step
  const waitMs = Math.min(WAIT_MS.most, WAIT_MS.first * 2 ** (attempt - 2))
  host.log.info(
    `Attempt ${attempt}: running the script again in ${formatSeconds(waitMs / 1000)}, since its set-up failed: ${firstLine(cause)}`
  )
  await sleep(waitMs, undefined, {signal: host.signal}).catch(() => {})
  const round = {attempt, number: step.numberRound(attempt)}
  const exit = await runBeforeRerun(step, round, Date.now() + settings.rerunTimeoutMs)
  if (host.signal.aborted) return {kind: 'cancelled', code: 'cancelled'}
  return exit && !succeeded(exit)
    ? {kind: 'before-rerun-failed', code: 'before-rerun-failed', exit, attempt}
    : undefined
}

/** The evidence studies whatever a round's cases hold, and so finds leads for these as for a test. */
function roundsWithParts({ran, own}: Tried): Round[] {
  const isTheScript = ({attempt, invocation}: Round): boolean => invocation === undefined && attempt === own.attempt
  return ran.rounds.map(round => (isTheScript(round) ? {...round, cases: [...round.cases, ...partsOf(own)]} : round))
}

import type {Evidence} from '../evidence/evidence.ts'
import type {Budget} from '../gate/budget.ts'
import {judge} from '../gate/judge.ts'
import type {Ledger} from '../gate/ledger.ts'
import {playRounds} from '../gate/loop.ts'
import type {Result} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import type {Settings} from '../settings/settings.ts'
import type {Exit} from '../system/process.ts'
import {scriptArgv} from '../system/shell.ts'
import {captureFailure} from './capture.ts'
import type {Commands} from './commands.ts'
import type {Console, ProcessStart} from './console.ts'
import type {Copies} from './files/copies.ts'
import type {Host} from './host.ts'
import type {Knowledge} from './knowledge.ts'
import {Launches} from './launches.ts'

/** What all the invocations of a step share. */
export interface Step {
  readonly settings: Settings
  readonly host: Host
  readonly evidence: Evidence
  readonly knowledge: Knowledge
  readonly budget: Budget
  readonly copies: Copies
  readonly console: Pick<Console, 'run'>
  /** Gives a round a number that no other round of the step has. */
  numberRound(attempt: number): number
}

export interface Invoked {
  /** Not yet redacted. */
  readonly result: Result
  readonly ledger: Ledger
  readonly rounds: readonly Round[]
}

/** Runs `before-rerun` or `capture`. */
export async function runUserScript(step: Step, source: string, start: Omit<ProcessStart, 'argv'>): Promise<Exit> {
  return (await step.console.run({...start, argv: await scriptArgv(step.settings.shell, source, step.host.work)})).exit
}

/** Runs all the rounds of one invocation, and judges it. `console` starts the runner's launches. */
export async function runInvocation(step: Step, commands: Commands, console = step.console): Promise<Invoked> {
  const {settings, host, evidence, knowledge, budget} = step
  const launches = new Launches({settings, host, commands, console, copies: step.copies})
  try {
    const played = await playRounds({
      tests: launches,
      budget,
      scope: settings.rerunScope,
      log: {...host.log, info: message => host.log.info(host.secrets.redact(message))},
      now: Date.now,
      numberRound: attempt => step.numberRound(attempt),
      rulesFor: first => knowledge.rules(first.failed, settings),
      beforeRerun: async ({attempt, number: round}, deadline) =>
        settings.beforeRerun === undefined
          ? undefined
          : runUserScript(step, settings.beforeRerun, {attempt, round, deadline}),
      afterPass: ({number}) => evidence.afterPass(number),
      afterFailure: ({number: round, attempt = round, reports}) =>
        captureFailure(
          {number: round, reports},
          {settings, host, evidence, script: (source, start) => runUserScript(step, source, {...start, attempt, round})}
        )
    })
    if (!host.signal.aborted) await evidence.afterInvocation(played.rounds.at(-1)?.endedAt ?? 0)
    return {result: judge(played, launches, host.run), ledger: played.state.ledger, rounds: played.rounds}
  } finally {
    await launches.settleFiles({keepWhole: false})
  }
}

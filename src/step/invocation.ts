import type {Evidence} from '../evidence/evidence.ts'
import type {Budget} from '../gate/budget.ts'
import type {Invocation} from '../gate/invocation.ts'
import {playRounds} from '../gate/loop.ts'
import {announceRound} from '../report/rounds.ts'
import type {Settings} from '../settings/settings.ts'
import type {Exit} from '../system/process.ts'
import {scriptArgv} from '../system/shell.ts'
import {captureFailure} from './capture.ts'
import type {Commands} from './commands.ts'
import type {Console, ProcessStart} from './console.ts'
import type {Copies} from './files/copies.ts'
import type {HangTimeout} from './hang-timeout.ts'
import type {Host} from './host.ts'
import {Launches} from './launches.ts'
import type {Records} from './records.ts'

/** What all the invocations of a step share. */
export interface Step {
  readonly settings: Settings
  readonly host: Host
  readonly evidence: Evidence
  readonly records: Records
  readonly budget: Budget
  readonly copies: Copies
  /** Without it, no test is stopped. */
  readonly hangTimeout?: HangTimeout
  readonly console: Pick<Console, 'run'>
  /** Gives a round a number that no other round of the step has. */
  numberRound(attempt: number): number
}

/** Runs `before-rerun` or `capture`. */
export async function runUserScript(step: Step, source: string, start: Omit<ProcessStart, 'argv'>): Promise<Exit> {
  return (await step.console.run({...start, argv: await scriptArgv(step.settings.shell, source, step.host.work)})).exit
}

/** Runs all the rounds of one invocation. `console` starts the runner's launches. */
export async function runInvocation(
  step: Step,
  commands: Commands,
  console = step.console,
  earlierTries = 0
): Promise<Invocation> {
  const {settings, host, evidence, records, budget} = step
  const launches = new Launches({
    settings,
    host,
    commands,
    console,
    copies: step.copies,
    hangTimeout: step.hangTimeout,
    evidence
  })
  const testsEnded = host.screen.holdErrors?.()
  let failed = true
  try {
    const findings = await playRounds({
      tests: launches,
      budget,
      earlierTries,
      scope: settings.rerunScope,
      announce: (attempt, announcement) => host.log.info(announceRound(attempt, announcement, host.secrets)),
      now: Date.now,
      numberRound: attempt => step.numberRound(attempt),
      policyFor: first => records.policy(first.failed, settings, first.cases),
      changeFor: tests => records.change(tests),
      tryRecipe: async trial =>
        (await import('./recipes.ts')).tryRecipe(trial, {
          env: host.testEnv,
          cwd: settings.cwd,
          log: host.log,
          contexts: settings.contexts
        }),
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
    failed = findings.rounds.some(round => round.failed)
    if (!host.signal.aborted) await evidence.afterInvocation(findings.rounds.at(-1)?.endedAt ?? 0)
    const {runner, argv = []} = commands.direct ?? {}
    const foundNothing = findings.state.ledger.length + findings.state.problems.length === 0
    const mayBeEmpty = foundNothing && runner?.allowsNoTests?.(argv.join(' '))
    return {...findings, mayBeEmpty, byHand: launches}
  } finally {
    testsEnded?.(failed)
    await launches.settleFiles({keepWhole: false})
  }
}

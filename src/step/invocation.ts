import type {Evidence} from '../evidence/evidence.ts'
import type {Budget} from '../gate/budget.ts'
import type {Invocation} from '../gate/invocation.ts'
import {playRounds} from '../gate/loop.ts'
import {announceRound} from '../report/rounds.ts'
import type {Settings} from '../settings/settings.ts'
import type {Commands} from './commands.ts'
import type {Console} from './console.ts'
import type {Copies} from './files/copies.ts'
import type {HangTimeout} from './hang-timeout.ts'
import type {Host} from './host.ts'
import {Launches} from './launches.ts'
import type {Records} from './records.ts'
import {captureFailure, runBeforeRerun} from './user-scripts.ts'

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

/** Runs all the rounds of one invocation. `console` starts the runner's launches. */
export async function runInvocation(
  step: Step,
  commands: Commands,
  console = step.console,
  earlierTries = 0
): Promise<Invocation> {
  const {settings, host, evidence, records, budget} = step
  const launches = new Launches({...step, commands, console})
  const testsEnded = host.screen.holdErrors?.()
  const delayOptions = {env: host.testEnv, cwd: settings.cwd, log: host.log, contexts: settings.contexts}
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
      policyFor: first => records.policy(first.failed, first.cases),
      changeFor: tests => records.changeFor(tests),
      tryRecipe: async trial => (await import('./recipes.ts')).tryRecipe(trial, delayOptions),
      beforeRerun: (round, deadline) => runBeforeRerun(step, round, deadline),
      afterPass: ({number}) => evidence.afterPass(number),
      afterFailure: round => captureFailure(step, round)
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

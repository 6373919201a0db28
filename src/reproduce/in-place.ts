// Takes the step as it is. A script runs once, and its runners are experimented on while it waits for them.

import type {Evidence} from '../evidence/evidence.ts'
import {Budget} from '../gate/budget.ts'
import {WAYS_TO_CATCH} from '../report/problems.ts'
import type {Settings} from '../settings/settings.ts'
import {openCatcher, type TakeOver} from '../step/catcher.ts'
import {forRounds} from '../step/caught.ts'
import {findCommands, requireResults, type Script, scriptToCatchIn} from '../step/commands.ts'
import {Copies} from '../step/files/copies.ts'
import {learnSecrets} from '../step/flow.ts'
import type {Host} from '../step/host.ts'
import {openRecords} from '../step/records.ts'
import {UsageError} from '../system/errors.ts'
import {describeExit, succeeded} from '../system/process.ts'
import {openExperimentConsole} from './console.ts'
import {Experiment, type ExperimentOptions, type RunOptions, type Sample} from './experiment.ts'
import {lastLines} from './outcome.ts'

export interface InPlace extends RunOptions {
  readonly settings: Settings
  readonly host: Host
  readonly evidence: Evidence
}

/** Gets one invocation after another, until it gives true. */
export type Visit = (experiment: Experiment) => Promise<boolean>

/** Gives what kept a script from reaching all its runners, if anything did. */
export async function inPlace(
  {settings, host, evidence, ...runOptions}: InPlace,
  visit: Visit
): Promise<string | undefined> {
  learnSecrets(settings, host)
  const commands = await findCommands(settings, host)
  const console = openExperimentConsole(settings.cwd, host, evidence)
  const step = {
    ...{settings, host, evidence, console},
    records: openRecords({...settings, store: {kind: 'none'}}, host, []),
    budget: new Budget(settings.rerunTimeoutMs, settings.repeatTimeoutMs),
    copies: new Copies(host.work),
    numberRound: (attempt: number) => evidence.numberRound({attempt})
  }
  const own = await Experiment.open({...runOptions, step, commands, stepConsole: console})
  try {
    const script = scriptToCatchIn(commands)
    if (script) return await new HookedScript(script, own, visit).run()
    requireResults(commands, settings)
    await visit(own)
    return undefined
  } finally {
    await own.close()
    await console.close()
  }
}

class HookedScript {
  #caught = 0
  #isDone = false
  #error: unknown
  /** Runners that a script starts at once take turns. */
  #turn: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly script: Script,
    private readonly own: Experiment,
    private readonly visit: Visit
  ) {}

  async run(): Promise<string | undefined> {
    const {settings, host} = this.own.options.step
    let run = await this.#runOnce({skipsOthers: true})
    if (!this.#isDone && this.#caught > 0 && hasFailed(run)) {
      this.#caught = 0
      host.log.info('The command failed without the tests that were left out, so it runs again with them.')
      run = await this.#runOnce({skipsOthers: false})
    }
    if (this.#error) throw this.#error
    if (run.stopped) return undefined
    const ending = run.exit && hasFailed(run) ? `The command ${describeExit(run.exit)}` : undefined
    if (this.#isDone) {
      if (ending) host.log.info(`${ending} after the runs, which leave no reports for it. Check that it tidied up.`)
      return undefined
    }
    // The user's reports may hold tests of a runner that cannot be caught.
    if (settings.reports.length > 0) return void (await this.visit(this.own))
    const trouble = ending && [`${ending} before it got to the test.`, ...lastLines(run)].join('\n')
    if (this.#caught > 0) return trouble
    throw new UsageError(
      trouble ??
        'The command started no test runner that Flakegate can catch. Name the JUnit files that it writes in ' +
          `\`reports\`, or ${WAYS_TO_CATCH['use-exec']}.`
    )
  }

  async #runOnce({skipsOthers}: {readonly skipsOthers: boolean}): Promise<Sample> {
    const takeOver: TakeOver = async taken => {
      const number = ++this.#caught
      const {step, console} = forRounds(taken, number)
      const options = {...this.own.options, step, commands: taken.commands, caught: {number, console}}
      this.#turn = this.#turn.then(() => this.#experimentOn(options))
      await this.#turn
      // With 0, the script goes on to its other runners and to its tear-down.
      return this.#isDone || skipsOthers ? {kind: 'exited', code: 0} : undefined
    }
    const {step} = this.own.options
    const catcher = await openCatcher({...step, takeOver}, this.script)
    const run = await this.own.wholeWithHooks(catcher)
    await catcher.end(run.exit ?? {kind: 'cancelled'})
    return run
  }

  async #experimentOn(options: ExperimentOptions): Promise<void> {
    const {invocation, caught} = options
    if (this.#isDone || (invocation !== undefined && invocation !== caught?.number)) return
    try {
      const experiment = await Experiment.open(options)
      this.#isDone = await this.visit(experiment).finally(() => experiment.close())
    } catch (error) {
      this.#error = error
      this.#isDone = true
    }
  }
}

function hasFailed({exit, stopped}: Sample): boolean {
  return !stopped && exit !== undefined && !succeeded(exit)
}

// Takes the step as it is. A script runs once, and its runners are experimented on while it waits for them.

import type {Evidence} from '../evidence/evidence.ts'
import {Budget} from '../gate/budget.ts'
import {WAYS_TO_CATCH} from '../report/problems.ts'
import type {Settings} from '../settings/settings.ts'
import {openCatcher, type TakeOver} from '../step/catcher.ts'
import {forRounds} from '../step/caught.ts'
import {findCommands, requireResults, type Script, scriptToCatchIn} from '../step/commands.ts'
import {openConsole} from '../step/console.ts'
import {Copies} from '../step/files/copies.ts'
import {learnSecrets} from '../step/flow.ts'
import type {Host} from '../step/host.ts'
import {Records} from '../step/records.ts'
import {UsageError} from '../system/errors.ts'
import {describeExit, succeeded} from '../system/process.ts'
import {Experiment, type RunOptions, type Sample, UNKEPT_ROUND} from './experiment.ts'
import {lastLines} from './outcome.ts'

export interface InPlace extends RunOptions {
  readonly settings: Settings
  readonly host: Host
  readonly evidence: Evidence
}

/** Gets one invocation after another, until it gives true. */
type Visit = (experiment: Experiment) => Promise<boolean>

/** Gives what kept a script from reaching all its runners, if anything did. */
export async function inPlace(
  {settings, host, evidence, ...runOptions}: InPlace,
  visit: Visit
): Promise<string | undefined> {
  learnSecrets(settings, host)
  const commands = await findCommands(settings, host)
  const console = openConsole(settings.cwd, host, {
    console: round => (round === UNKEPT_ROUND ? {write(): void {}, close: async () => {}} : evidence.console(round)),
    watch: evidence.watch
  })
  const step = {
    ...{settings, host, evidence, console},
    records: new Records({...settings, store: {kind: 'none'}}, host, []),
    budget: new Budget(settings.rerunTimeoutMs, settings.repeatTimeoutMs),
    copies: new Copies(host.work),
    numberRound: (attempt: number) => evidence.numberRound({attempt})
  }
  const own = await Experiment.open({
    ...runOptions,
    step,
    commands,
    stepSettings: settings,
    closeConsole: console.close
  })
  try {
    const script = scriptToCatchIn(commands)
    if (script) return await inScript(script, own, visit)
    requireResults(commands, settings)
    await visit(own)
    return undefined
  } finally {
    await own.close()
    await console.close()
  }
}

async function inScript(script: Script, own: Experiment, visit: Visit): Promise<string | undefined> {
  let pass = await runScript(script, own, visit, {skipsOthers: true})
  if (!pass.isDone && pass.caught > 0 && pass.failure) {
    own.host.log.info('The command failed without the tests that were left out, so it runs again with them.')
    pass = await runScript(script, own, visit, {skipsOthers: false})
  }
  const {run, failure} = pass
  if (run.stopped) return undefined
  if (pass.isDone) {
    if (failure) own.host.log.info(`${failure} after the runs, which leave no reports for it. Check that it tidied up.`)
    return undefined
  }
  // The user's reports may hold tests of a runner that cannot be caught.
  if (own.options.stepSettings.reports.length > 0) return void (await visit(own))
  const trouble = failure && [`${failure} before it got to the test.`, ...lastLines(run)].join('\n')
  if (pass.caught > 0) return trouble
  throw new UsageError(
    trouble ??
      'The command started no test runner that Flakegate can catch. Name the JUnit files that it writes in ' +
        `\`reports\`, or ${WAYS_TO_CATCH['use-exec']}.`
  )
}

/** Runs the script once, and visits its runners. An error of a visit is thrown only after the script's tear-down. */
async function runScript(
  script: Script,
  own: Experiment,
  visit: Visit,
  {skipsOthers}: {readonly skipsOthers: boolean}
): Promise<{run: Sample; caught: number; isDone: boolean; failure?: string}> {
  const {step, invocation} = own.options
  let caught = 0
  // Runners that a script starts at once take turns.
  let done = Promise.resolve(false)
  const takeOver: TakeOver = async taken => {
    const number = ++caught
    const {step, console} = forRounds(taken, number)
    done = done.then(async isDone => {
      if (isDone || number !== (invocation ?? number)) return isDone
      const experiment = await Experiment.open({
        ...own.options,
        step,
        commands: taken.commands,
        caught: {number, console}
      })
      return visit(experiment).finally(() => experiment.close())
    })
    // With 0, the script goes on to its other runners and to its tear-down.
    return (await done.catch(() => true)) || skipsOthers ? {kind: 'exited', code: 0} : undefined
  }
  const catcher = await openCatcher({...step, takeOver}, script)
  const run = await own.wholeWithHooks(catcher)
  await catcher.end(run.exit ?? {kind: 'cancelled'})
  const failure = run.exit && !run.stopped && !succeeded(run.exit) ? `The command ${describeExit(run.exit)}` : undefined
  return {run, caught, isDone: await done, failure}
}

// One runner that was caught inside the script: all its rounds, in its folder and environment, while the script waits.
import {basename, isAbsolute, relative, sep} from 'node:path'
import {assess, type Invocation, nameOf} from '../gate/invocation.ts'
import type {Hooks} from '../places/catch/hooks.ts'
import type {Call} from '../places/catch/server.ts'
import {scriptRunsMore} from '../places/neighbours.ts'
import {keepOutOfTaskCaches} from '../places/task-caches.ts'
import {everFailed, hasRun} from '../results/status.ts'
import type {TestCase} from '../results/test.ts'
import {redactingScreen} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import {type Environment, type Exit, findOnPath, succeeded} from '../system/process.ts'
import type {Screen} from '../system/screen.ts'
import {type Commands, type Direct, parseCommand, runnerContext} from './commands.ts'
import type {Console, Place, ProcessStart} from './console.ts'
import {choosing, folderOf, publicSettings, throughStep} from './hand-commands.ts'
import {runInvocation, type Step} from './invocation.ts'
import {scriptExpects} from './no-tests.ts'
import {shownCommand} from './shown-command.ts'

/** A call that a driver has taken. */
export interface Taken {
  readonly call: Call
  readonly hooks: Hooks
  readonly step: Step
  /** The step's own, of which `run` is the script. */
  readonly scriptSettings: Settings
  readonly commands: Commands & {readonly direct: Direct}
  /** Set once a launch has started, so that the call can no longer pass through. */
  hasStarted: boolean
}

/** Where an invocation stands among those of its step. */
interface Position {
  /** From 1. */
  readonly number: number
  earlier(): readonly Invocation[]
}

/** A shell sets these by itself, so they say nothing of how the tests are run. */
const SHELLS_OWN = ['_', 'SHLVL', 'OLDPWD', 'PWD']
/** A script's second try often adds these, which change only what is printed or cached. */
const SAME_TESTS = /^(-v+|-q+|--verbose|--quiet|-count=1)$/

/** Undefined if no driver takes the command. `overlaps` tells whether another invocation has run since this one began. */
export async function takeCall(
  shared: Step,
  call: Call,
  hooks: Hooks,
  overlaps: () => boolean
): Promise<Taken | undefined> {
  const env = hooks.without(call.env)
  const settings = {
    ...shared.settings,
    cwd: call.cwd,
    run: undefined,
    reports: [],
    // It would make a script's other commands, such as its plain `go test`, pass for that runner.
    runner: call.way === 'word' ? shared.settings.runner : undefined
  }
  const host = {...shared.host, testEnv: env}
  const context = {...runnerContext(settings, host), caught: true}
  const direct = await parseCommand({argv: asTyped(call, env), env: {}}, context)
  // A script that has stopped the runner may have gone on.
  const hasCompany = (): boolean => overlaps() || scriptRunsMore(call) || signalFromScript(call, shared) !== undefined
  return (
    direct && {
      call,
      hooks,
      step: {...shared, settings, host},
      scriptSettings: shared.settings,
      commands: {context, direct, hasCompany},
      hasStarted: false
    }
  )
}

/** What its rounds run in. `number` counts from 1 in the step, and `console` starts launches that the script does not see. */
export function forRounds(taken: Taken, number: number): {step: Step; console: Pick<Console, 'run'>} {
  const {step, commands} = taken
  const {host, settings} = step
  const {runner, argv} = commands.direct
  const name = nameOf({number, runner: runner.name, folder: folderOf(settings)})
  host.secrets.learnCommand({argv, env: host.testEnv})
  return {
    step: {
      ...step,
      numberRound: attempt => step.evidence.numberRound({attempt, invocation: number}),
      host: {...host, log: {...host.log, info: message => host.log.info(`${name}. ${message}`)}},
      // `capture` and `before-rerun` get the script's variables, such as its KUBECONFIG.
      console: {run: start => step.console.run({...start, env: {...host.testEnv, PWD: undefined, ...start.env}})}
    },
    console: {run: start => runAgain(taken, start)}
  }
}

/**
 * Runs all its rounds. `exit` is what the script is to get.
 * `served` means that the script left it running, or ended it, while it ran no test.
 */
export async function judgeCall(
  taken: Taken,
  position: Position,
  shownAs?: readonly string[]
): Promise<{invocation: Invocation; exit: Exit; served?: boolean}> {
  const {number} = position
  const {call, step, commands} = taken
  const {host, settings} = step
  const {runner, argv, driver} = commands.direct
  const folder = folderOf(settings)
  let firstExit: Exit | undefined
  const launches: Pick<Console, 'run'> = {
    async run(start) {
      taken.hasStarted = true
      const ended = await (start.attempt === 1 || start.publishes ? runForScript : runAgain)(taken, start)
      if (start.attempt === 1 && (!firstExit || succeeded(firstExit))) firstExit = ended.exit
      return ended
    }
  }
  const invoked = await runInvocation(forRounds(taken, number).step, commands, launches)
  const started = shownAs?.map(word => word.replace(`${settings.root}${sep}`, '')) ?? argv
  const variables = Object.entries(host.testEnv).filter(([name]) => !SHELLS_OWN.includes(name))
  const keyOf = (words: readonly string[]): string => JSON.stringify([runner.name, folder, variables.sort(), words])
  const signal = signalFromScript(call, step)
  const invocation: Invocation = {
    ...invoked,
    state: signal ? stoppedBy(signal, invoked) : invoked.state,
    mayBeEmpty:
      firstExit?.kind === 'exited' && firstExit.code !== 0
        ? !invoked.state.ledger.some(hasRun) && scriptExpects(firstExit.code, call, settings.root)
        : invoked.mayBeEmpty,
    rounds: invoked.rounds.map(round => ({...round, invocation: number})),
    byHand: byHand(taken, position),
    caught: {
      ...{number, runner: runner.name, folder},
      command: shownCommand(started, call.cwd, host.secrets),
      conditions: keyOf(shownAs ?? driver.conditions ?? argv),
      words: keyOf(started.filter(word => !SAME_TESTS.test(word)))
    }
  }
  if (driver.mayServe && signal && ranNoTestWhenStopped(invoked)) {
    const state = {...invoked.state, problems: []}
    const rounds = invocation.rounds.map(round => ({...round, failed: round.cases.some(everFailed)}))
    return {invocation: {...invocation, state, rounds, mayBeEmpty: true}, exit: {kind: 'killed', signal}, served: true}
  }
  if (assess(invocation).counts.quarantined > 0 && !keepOutOfTaskCaches(call, taken.hooks.home)) {
    host.log.warn('Nx would cache a quarantined failure as a success, so its task fails. Give Nx --skip-nx-cache.')
    return {invocation, exit: {kind: 'exited', code: 1}}
  }
  return {invocation, exit: exitFor(invocation, firstExit)}
}

/** The runner's own command would lack all that the script has set up for it. */
function byHand({scriptSettings, commands}: Taken, {number, earlier}: Position): Invocation['byHand'] {
  const settings = {...publicSettings(scriptSettings), reports: []}
  const ranEarlier = ({id}: TestCase): boolean =>
    earlier().some(({state}) => state.ledger.some(test => test.id === id && hasRun(test)))
  const through =
    (name: string) =>
    (test: TestCase, seed: string | undefined): string | undefined => {
      const words = [name, ...choosing(test, {seed, invocation: ranEarlier(test) ? number : undefined})]
      return test.hook ? undefined : throughStep(words, settings)
    }
  return {reproduce: through('stress'), bisect: commands.direct.driver.order && through('bisect')}
}

/** A runner that found no tests keeps its own exit code, since the script may expect that. */
function exitFor(invocation: Invocation, firstExit: Exit | undefined): Exit {
  const {blocks, counts} = assess(invocation)
  if (blocks) return firstExit && !succeeded(firstExit) ? firstExit : {kind: 'exited', code: 1}
  return counts.total === counts.skipped && firstExit ? firstExit : {kind: 'exited', code: 0}
}

/** The first run and the publishing are what the script asked for, so the script gets their output. */
function runForScript(taken: Taken, start: ProcessStart): ReturnType<Console['run']> {
  const {call, step} = taken
  let text = ''
  const print = (): Promise<void> | undefined => {
    const pending = text === '' ? undefined : call.print(text)
    text = ''
    return pending
  }
  const translate = (line: string): string | undefined => {
    const shown = start.translate?.(line)
    if (shown !== undefined) text += shown.endsWith('\n') ? shown : `${shown}\n`
    return shown
  }
  const place = placeOf(taken, start.translate ? ['stderr'] : ['stdout', 'stderr'], {
    show: print,
    end: print,
    mask() {}
  })
  return step.console.run({...start, translate: start.translate && translate}, place)
}

/**
 * A rerun's output goes to the step's log, since the script may be parsing its own stream, and expects one run there.
 * So it is redacted: the script's own filters do not see it.
 */
function runAgain(taken: Taken, start: ProcessStart): ReturnType<Console['run']> {
  const {step} = taken
  return step.console.run(start, placeOf(taken, [], redactingScreen(step.host.screen, step.host.secrets)))
}

function placeOf(
  {call, step: {host}, commands}: Taken,
  toScript: readonly ('stdout' | 'stderr')[],
  screen: Screen
): Place {
  return {
    cwd: call.cwd,
    env: host.testEnv,
    screen,
    async start(request, onOutput) {
      const exit = await call.run({...request, toScript}, onOutput)
      // A server leaves no results, and a launch that is cancelled tells whether any test was running.
      if (host.signal.aborted || (call.stopped.aborted && commands.direct.driver.mayServe)) return {kind: 'cancelled'}
      // Whatever the runner makes of the signal, no round may follow.
      return call.stopped.aborted ? {kind: 'killed', signal: String(call.stopped.reason)} : exit
    }
  }
}

/** The signal with which the script has stopped the runner, as `timeout` does. A cancel is not the script's doing. */
function signalFromScript({stopped}: Call, {host}: Step): string | undefined {
  return stopped.aborted && !host.signal.aborted ? String(stopped.reason) : undefined
}

function ranNoTestWhenStopped({state}: Invocation): boolean {
  return state.problems.every(problem => problem.code === 'cancelled' && !problem.running?.length)
}

/** The signal explains its exit, and why it left no report. */
function stoppedBy(signal: string, {state}: Invocation): Invocation['state'] {
  const others = state.problems.filter(({kind}) => !['unexplained-exit', 'no-report', 'cancelled'].includes(kind))
  return {...state, problems: [{kind: 'incomplete-run', code: 'stopped-by-script', signal}, ...others]}
}

/** Hooks give whole paths. A program on PATH goes by its name, and one in the folder by a relative path. */
function asTyped({argv, cwd}: Call, env: Environment): string[] {
  const near = (word: string): string => {
    const path = word.startsWith(cwd + sep) ? relative(cwd, word) : word
    return path === word || path.includes(sep) ? path : `./${path}`
  }
  const [program = '', ...args] = argv
  const byName = isAbsolute(program) && findOnPath(basename(program), env.PATH) === program
  const script = basename(program) === 'node' ? args.findIndex(word => !word.startsWith('-')) : -1
  return [byName ? basename(program) : near(program), ...args.map((word, at) => (at === script ? near(word) : word))]
}

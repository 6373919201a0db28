// Catches the runners that a script starts, from before it starts until it has ended.

import {basename, resolve} from 'node:path'
import type {Invocation} from '../gate/invocation.ts'
import {familiesOf, needsLoaderVariables} from '../places/catch/families.ts'
import {GinkgoByPath} from '../places/catch/ginkgo-by-path.ts'
import {type Hooks, installHooks} from '../places/catch/hooks.ts'
import {type Call, listen, type Server} from '../places/catch/server.ts'
import {isWrapper} from '../places/catch/wrappers.ts'
import {describeAssumption} from '../report/reasons.ts'
import type {Assumption} from '../results/reasons.ts'
import type {Problem} from '../results/test.ts'
import {describeError, messageOf} from '../system/errors.ts'
import {type Environment, type Exit, MAX_TIMER_MS, succeeded} from '../system/process.ts'
import {languageOf, scriptArgv} from '../system/shell.ts'
import {judgeCall, type Taken, takeCall} from './caught.ts'
import type {Script} from './commands.ts'
import type {ProcessStart} from './console.ts'
import type {Step} from './invocation.ts'
import {shownCommand} from './shown-command.ts'
import {type Uncaught, UncaughtRunners} from './uncaught.ts'

export interface Catch {
  /** In the order of their start. */
  readonly caught: readonly Invocation[]
  /** What went wrong outside any invocation. */
  readonly problems: readonly Problem[]
  readonly assumed: readonly Assumption[]
  readonly uncaught: Uncaught
}

export interface Catcher {
  /** The script's start, changed so that its runners are caught. */
  withHooks(start: ProcessStart): ProcessStart
  /** Call it when the script has ended. It waits for any test run that the script left running. */
  end(exit: Exit): Promise<Catch>
}

/** Follows the script while it runs. */
export interface ScriptListener {
  printed(line: string): void
  /** Called as an invocation begins. What it gives is called at the end, before the script goes on. */
  caught(): (invocation: Invocation) => Promise<void>
}

/** Runs a caught runner's tests in place of the gate. Gives what the script is to get, or undefined to let it run. */
export type TakeOver = (taken: Taken) => Promise<Exit | undefined>

type CatchingStep = Step & {readonly takeOver?: TakeOver}

const NOTHING: Catch = {caught: [], problems: [], assumed: [], uncaught: {any: false, named: [], failures: []}}

/** Never rejects: a script whose runners cannot be caught still runs. */
export async function openCatcher(step: CatchingStep, script: Script, listener?: ScriptListener): Promise<Catcher> {
  const uncaught = process.platform === 'win32' ? undefined : new UncaughtRunners(step)
  const hooked = uncaught && (await openHooks(step, script, uncaught, listener))
  return {
    withHooks: start => ({
      ...start,
      argv: hooked?.argv ?? start.argv,
      env: {...start.env, ...hooked?.variables},
      watch(line) {
        start.watch?.(line)
        listener?.printed(line)
        uncaught?.hear(line)
      }
    }),
    async end(exit) {
      const all = {...NOTHING, ...(await hooked?.end(exit))}
      const seen = (await uncaught?.end(script.text)) ?? all.uncaught
      // With no hooks, no change to the script would help.
      return {...all, uncaught: hooked ? seen : {...all.uncaught, any: seen.any}}
    }
  }
}

interface Hooked {
  readonly argv?: readonly string[]
  readonly variables: Environment
  end(exit: Exit): Promise<Omit<Catch, 'uncaught'>>
}

async function openHooks(
  step: CatchingStep,
  script: Script,
  uncaught: UncaughtRunners,
  listener: ScriptListener | undefined
): Promise<Hooked | undefined> {
  const {settings, host} = step
  if (!settings.intercept || host.testEnv.FLAKEGATE_INTERCEPT === 'off') return undefined
  const place = {...settings, env: host.testEnv}
  if (await needsLoaderVariables(script.text, place)) {
    host.log.warn('No runner is caught, since macOS would keep the DYLD_ variables from it. Set `reports` instead.')
    return undefined
  }
  try {
    const hooks = installHooks(host.work, host.testEnv, await familiesOf(script.text, place))
    const argv = await argvWithHooks(step, script, hooks)
    const calls = new Calls(step, hooks, uncaught, listener)
    const server = await listen(hooks.socket, call => calls.answer(call))
    return {argv, variables: hooks.variables, end: exit => calls.end(exit, server)}
  } catch (error) {
    host.log.warn(
      `Test runners inside the script cannot be caught (${messageOf(error)}). Give Flakegate a temporary folder ` +
        'in which it may write and run programs.'
    )
    return undefined
  }
}

/** Undefined where the shims on PATH are enough. */
async function argvWithHooks({settings, host}: Step, script: Script, hooks: Hooks): Promise<string[] | undefined> {
  if (typeof settings.run !== 'string') {
    const [program = '', ...args] = await script.argv([])
    const isByPath = program.includes('/') && hooks.names.includes(basename(program))
    return isByPath ? [`${hooks.home}/front`, program, ...args] : undefined
  }
  if (languageOf(settings.shell) !== 'sh' || hooks.names.length === 0) return undefined
  const edited = (await import('../places/catch/step-text.ts')).leadToHooks(script.text, hooks)
  return edited === script.text ? undefined : scriptArgv(settings.shell, edited, host.work)
}

class Calls {
  readonly #caught: Invocation[] = []
  readonly #problems: Problem[] = []
  readonly #missed = new Map<string, Assumption>()
  readonly #ginkgo: GinkgoByPath
  readonly #servers: Call[] = []
  #hasScriptEnded = false
  #count = 0
  #running = 0

  constructor(
    private readonly step: CatchingStep,
    private readonly hooks: Hooks,
    private readonly uncaught: UncaughtRunners,
    private readonly listener: ScriptListener | undefined
  ) {
    this.#ginkgo = new GinkgoByPath({
      hooks,
      inOneProcess: step.takeOver !== undefined,
      judge: (call, shownAs) => this.#judge(call, shownAs)
    })
  }

  async answer(unwatched: Call): Promise<void> {
    const isWrapped =
      unwatched.way === 'shim' && isWrapper(resolve(unwatched.cwd, unwatched.argv[0] ?? ''), this.step.settings.root)
    const ifPassed = isWrapped ? 'wrapper' : this.#ginkgo.isSuite(unwatched) ? 'missed' : undefined
    const call = this.uncaught.follow(unwatched, ifPassed)
    try {
      if (await this.uncaught.isBelowTest(call)) return call.pass(this.hooks.without(call.env))
      if (isWrapped) return call.pass(call.env)
      if (!(await this.#ginkgo.take(call))) await this.#judge(call)
    } catch (error) {
      const command = this.#describe(call)
      this.#problems.push({kind: 'incomplete-run', code: 'own-error', command, error: describeError(error)})
      call.exit({kind: 'exited', code: 1})
    }
  }

  /** Waits for the test runs that a script which passed has left running. What may be a server is left to later steps. */
  async end(exit: Exit, server: Server): ReturnType<Hooked['end']> {
    const {settings, host} = this.step
    this.#hasScriptEnded = true
    if (!host.signal.aborted) for (const call of this.#servers) call.release()
    const timer = setTimeout(server.stopCalls, succeeded(exit) ? Math.min(settings.rerunTimeoutMs, MAX_TIMER_MS) : 0)
    host.signal.addEventListener('abort', server.stopCalls)
    await server.close()
    clearTimeout(timer)
    this.hooks.stop()
    const problems = [...this.#problems, ...(await this.#ginkgo.end())]
    return {caught: this.#caught.filter(Boolean), problems, assumed: [...this.#missed.values()]}
  }

  async #judge(call: Call, shownAs?: readonly string[]): Promise<void> {
    let taken: Taken | undefined
    let number = 0
    const overlaps = (): boolean => this.#running > 1 || this.#count > number
    try {
      taken = await takeCall(this.step, call, this.hooks, overlaps)
      if (taken?.commands.direct.driver.mayServe) {
        if (this.#hasScriptEnded) return call.pass(this.hooks.without(call.env))
        this.#servers.push(call)
      }
      if (taken && this.step.takeOver) {
        const exit = await this.step.takeOver(taken)
        return exit ? call.exit(exit) : call.pass(this.hooks.without(call.env))
      }
      if (taken) {
        number = ++this.#count
        const onEnd = this.listener?.caught()
        this.#running++
        const position = {number, earlier: () => this.#caught.slice(0, number - 1).filter(Boolean)}
        const {invocation, exit, served} = await judgeCall(taken, position, shownAs).finally(() => this.#running--)
        this.#caught[number - 1] = invocation
        if (served) this.#missed.set(`${number}`, {code: 'server', command: this.#describe(call)})
        await onEnd?.(invocation)
        return call.exit(exit)
      }
      if (call.way === 'word') this.#miss(call)
    } catch (error) {
      if (taken?.hasStarted) throw error
      if (number > 0 && number === this.#count) this.#count--
      this.#miss(call, messageOf(error))
    }
    // It may yet start a runner that we know.
    call.pass(call.env)
  }

  #miss(call: Call, error?: string): void {
    const assumption = {code: 'not-caught', command: this.#describe(call), error} as const
    const text = describeAssumption(assumption)
    if (!this.#missed.has(text)) this.step.host.log.warn(text)
    this.#missed.set(text, assumption)
  }

  #describe(call: Call): string {
    const {secrets} = this.step.host
    secrets.learnCommand(call)
    return shownCommand(call.argv, call.cwd, secrets)
  }
}

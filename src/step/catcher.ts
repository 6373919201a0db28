// Catches the runners that a script starts, from before it starts until it has ended.

import {basename, resolve} from 'node:path'
import type {Invocation} from '../gate/invocation.ts'
import {familiesOf, needsLoaderVariables} from '../places/catch/families.ts'
import {GinkgoByPath} from '../places/catch/ginkgo-by-path.ts'
import {type Hooks, installHooks} from '../places/catch/hooks.ts'
import {type Call, listen} from '../places/catch/server.ts'
import {isWrapper} from '../places/catch/wrappers.ts'
import {describeAssumption} from '../report/reasons.ts'
import type {Assumption} from '../results/reasons.ts'
import type {Problem} from '../results/test.ts'
import {describeError, messageOf} from '../system/errors.ts'
import {type Exit, succeeded} from '../system/process.ts'
import {languageOf, scriptArgv} from '../system/shell.ts'
import {judgeCall, type Taken, takeCall} from './caught.ts'
import type {Script} from './commands.ts'
import type {ProcessStart} from './console.ts'
import type {Step} from './invocation.ts'
import {shownCommand} from './shown-command.ts'
import {UncaughtRunners} from './uncaught.ts'

export interface Catch {
  /** In the order of their start. */
  readonly caught: readonly Invocation[]
  /** What went wrong outside any invocation. */
  readonly problems: readonly Problem[]
  readonly assumed: readonly Assumption[]
  /** A known runner ran in the script without being caught. */
  readonly hasUncaught: boolean
}

export interface Catcher {
  /** The script's start, changed so that its runners are caught. */
  withHooks(start: ProcessStart): ProcessStart
  /** Call it when the script has ended. It waits for any test run that the script left running. */
  end(exit: Exit): Promise<Catch>
}

/** Called as an invocation begins. What it gives is called at the end, before the script goes on. */
type OnCaught = () => (invocation: Invocation) => Promise<void>

/** Runs a caught runner's tests in place of the gate. Gives what the script is to get, or undefined to let it run. */
export type TakeOver = (taken: Taken) => Promise<Exit | undefined>

type CatchingStep = Step & {readonly takeOver?: TakeOver}

const NOTHING: Catch = {caught: [], problems: [], assumed: [], hasUncaught: false}

/** Never rejects: a script whose runners cannot be caught still runs. */
export async function openCatcher(step: CatchingStep, script: Script, onCaught?: OnCaught): Promise<Catcher> {
  if (process.platform === 'win32') return {withHooks: start => start, end: async () => NOTHING}
  const watch = new UncaughtRunners(step)
  const hooked = await openHooks(step, script, watch, onCaught)
  return {
    withHooks: start => hooked?.withHooks(start) ?? start,
    async end(exit) {
      const all = (await hooked?.end(exit)) ?? NOTHING
      const {hasUncaught, assumed} = await watch.end(script.text)
      // With no hooks, no change to the script would help.
      return {...all, hasUncaught, assumed: hooked ? [...all.assumed, ...assumed] : []}
    }
  }
}

async function openHooks(
  step: CatchingStep,
  script: Script,
  watch: UncaughtRunners,
  onCaught: OnCaught | undefined
): Promise<Catcher | undefined> {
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
    const calls = new Calls(step, hooks, watch, onCaught)
    const server = await listen(hooks.socket, call => calls.answer(call))
    return {
      withHooks: start => ({...start, argv: argv ?? start.argv, env: {...start.env, ...hooks.variables}}),
      async end(exit) {
        if (!host.signal.aborted) calls.releaseServers()
        const stopWaiting = new AbortController()
        const stop = (): void => stopWaiting.abort()
        const timer = setTimeout(stop, succeeded(exit) ? Math.min(settings.rerunTimeoutMs, 2 ** 31 - 1) : 0)
        host.signal.addEventListener('abort', stop)
        await server.close(stopWaiting.signal)
        clearTimeout(timer)
        hooks.stop()
        return calls.end()
      }
    }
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
    private readonly watch: UncaughtRunners,
    private readonly onCaught: OnCaught | undefined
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
    const call = this.watch.follow(unwatched, isWrapped ? 'wrapper' : undefined)
    try {
      if (await this.watch.isBelowTest(call)) return call.pass(this.hooks.without(call.env))
      if (isWrapped) return call.pass(call.env)
      if (!(await this.#ginkgo.take(call))) await this.#judge(call)
    } catch (error) {
      this.#problems.push({
        kind: 'incomplete-run',
        code: 'own-error',
        command: this.#describe(call),
        error: describeError(error)
      })
      call.exit({kind: 'exited', code: 1})
    }
  }

  /** What may be a server is left to the later steps. */
  releaseServers(): void {
    this.#hasScriptEnded = true
    for (const call of this.#servers) call.release()
  }

  async end(): Promise<Catch> {
    const theirs = await this.#ginkgo.end()
    return {
      ...NOTHING,
      caught: this.#caught.filter(Boolean),
      problems: [...this.#problems, ...theirs],
      assumed: [...this.#missed.values()]
    }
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
        const onEnd = this.onCaught?.()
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

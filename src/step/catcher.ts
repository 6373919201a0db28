// Catches the runners that a script starts, from before it starts until it has ended.

import type {Invocation} from '../gate/invocation.ts'
import type {ChildCatcher, Hooks, ShownAs} from '../places/catch/catching.ts'
import {GinkgoByPath} from '../places/catch/ginkgo-by-path.ts'
import {installHooks} from '../places/catch/hooks.ts'
import {type Call, listen} from '../places/catch/server.ts'
import {describeAssumption} from '../report/reasons.ts'
import type {Assumption} from '../results/reasons.ts'
import type {Problem} from '../results/test.ts'
import {RUNNERS} from '../runners/registry.ts'
import {describeError, messageOf} from '../system/errors.ts'
import {type Environment, type Exit, succeeded} from '../system/process.ts'
import {judgeCall, type Taken, takeCall} from './caught.ts'
import type {Step} from './invocation.ts'
import {shownCommand} from './shown-command.ts'

export interface Catch {
  /** In the order of their start. */
  readonly caught: readonly Invocation[]
  /** What went wrong outside any invocation. */
  readonly problems: readonly Problem[]
  readonly assumed: readonly Assumption[]
  /** The known runners that ran in the script without being caught. */
  readonly uncaught: readonly {readonly runner: string; readonly command: string}[]
}

export interface Catcher {
  /** To add to the script's environment. */
  readonly variables: Environment
  /** Call it when the script has ended. It waits for any runner that the script left running. */
  end(exit: Exit): Promise<Catch>
}

/** Called as an invocation begins. What it gives is called at the end, before the script goes on. */
type OnCaught = () => (invocation: Invocation) => Promise<void>

/** Runs a caught runner's tests in place of the gate. Gives what the script is to get, or undefined to let it run. */
export type TakeOver = (taken: Taken) => Promise<Exit | undefined>

type CatchingStep = Step & {readonly takeOver?: TakeOver}

const NO_CATCHER: Catcher = {variables: {}, end: async () => ({caught: [], problems: [], assumed: [], uncaught: []})}

/** Never rejects: a script whose runners cannot be caught still runs. */
export async function openCatcher(step: CatchingStep, onCaught?: OnCaught): Promise<Catcher> {
  const {settings, host} = step
  if (!settings.intercept || host.testEnv.FLAKEGATE_INTERCEPT === 'off' || process.platform === 'win32')
    return NO_CATCHER
  try {
    const hooks = installHooks(
      host.work,
      host.testEnv,
      RUNNERS.flatMap(runner => runner.catching ?? [])
    )
    const calls = new Calls(step, hooks, onCaught)
    const server = await listen(hooks.socket, call => calls.answer(call))
    return {
      variables: hooks.variables,
      async end(exit) {
        const stopWaiting = new AbortController()
        const stop = (): void => stopWaiting.abort()
        const timer = setTimeout(stop, succeeded(exit) ? Math.min(settings.rerunTimeoutMs, 2 ** 31 - 1) : 0)
        host.signal.addEventListener('abort', stop)
        await server.close(stopWaiting.signal)
        clearTimeout(timer)
        const all = await calls.end()
        hooks.remove()
        return all
      }
    }
  } catch (error) {
    host.log.warn(
      `Test runners inside the script cannot be caught (${messageOf(error)}). Give Flakegate a temporary folder ` +
        'in which it may write and run programs.'
    )
    return NO_CATCHER
  }
}

class Calls {
  readonly #caught: Invocation[] = []
  readonly #problems: Problem[] = []
  readonly #missed = new Map<string, Assumption>()
  readonly #byChildren: readonly ChildCatcher[]
  #count = 0
  #running = 0

  constructor(
    private readonly step: CatchingStep,
    private readonly hooks: Hooks,
    private readonly onCaught: OnCaught | undefined
  ) {
    const judge = (call: Call, shownAs?: ShownAs): Promise<void> => this.#judge(call, shownAs)
    this.#byChildren = [new GinkgoByPath({hooks, judge}, {inOneProcess: step.takeOver !== undefined})]
  }

  async answer(call: Call): Promise<void> {
    try {
      if (isBelowTest(call)) return call.pass(this.hooks.without(call.env))
      for (const catcher of this.#byChildren) if (await catcher.take(call)) return
      await this.#judge(call)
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

  async end(): Promise<Catch> {
    const theirs = await Promise.all(this.#byChildren.map(catcher => catcher.end?.() ?? []))
    return {
      caught: this.#caught.filter(Boolean),
      problems: [...this.#problems, ...theirs.flat()],
      assumed: [...this.#missed.values()],
      uncaught: []
    }
  }

  async #judge(call: Call, shownAs?: ShownAs): Promise<void> {
    let taken: Taken | undefined
    let number = 0
    const overlaps = (): boolean => this.#running > 1 || this.#count > number
    try {
      taken = await takeCall(this.step, call, this.hooks, overlaps)
      if (taken && this.step.takeOver) {
        const exit = await this.step.takeOver(taken)
        return exit ? call.exit(exit) : call.pass(this.hooks.without(call.env))
      }
      if (taken) {
        number = ++this.#count
        const onEnd = this.onCaught?.()
        this.#running++
        const {invocation, exit} = await judgeCall(taken, number, shownAs).finally(() => this.#running--)
        this.#caught[number - 1] = invocation
        await onEnd?.(invocation)
        return call.exit(exit)
      }
      if (call.way === 'word') this.#miss(call)
    } catch (error) {
      if (taken?.hasStarted) throw error
      if (number > 0 && number === this.#count) this.#count--
      this.#miss(call, messageOf(error))
    }
    // A hook inside the runner would hand it over again. Anything else may yet start a runner that we know.
    call.pass(call.way === 'hook' ? this.hooks.without(call.env) : call.env)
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

/** Tests start runners too, and may expect them to fail. Below a caught runner no hook is left; this is for the rest. */
function isBelowTest({ancestors}: Call): boolean {
  const ours = ancestors.findIndex(({pid}) => pid === process.pid)
  return ancestors.slice(0, ours < 0 ? undefined : ours).some(({program}) => program.endsWith('.test'))
}

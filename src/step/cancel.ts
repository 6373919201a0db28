// A cancel leaves a step some seconds. First the running commands are looked at, and only then are they stopped.
import {setTimeout} from 'node:timers/promises'
import type {Exit} from '../system/process.ts'
import {listProcesses, treeOf} from '../system/process-tree.ts'
import type {Host} from './host.ts'
import {shownCommand} from './shown-command.ts'

/** Follows one command while it runs. */
export interface Supervisor {
  onStart(pid: number): void
  /** The command is stopped once this has resolved, or has taken too long. */
  beforeCancel(takesStacks: boolean): Promise<void>
  /** What its exit counts as. */
  exitFor(exit: Exit): Exit
}

/** GitHub kills a step ten seconds after its SIGINT, and a command is given five to end. */
const LOOKING_MS = 2500

/** A script and the runners that it has started are stopped as one, so each waits for all the looks. */
export class Cancel {
  readonly #looks = new Set<() => Promise<unknown>>()
  #looked: Promise<unknown> | undefined

  constructor(private readonly host: Pick<Host, 'signal' | 'secrets' | 'inCi'>) {}

  /** `start` is given the signal that is to stop the command. A cancelled exit names what the command was running. */
  async around(
    cwd: string,
    supervisor: Supervisor | undefined,
    start: (control: {readonly signal: AbortSignal; onStart(pid: number): void}) => Promise<Exit>
  ): Promise<Exit> {
    const {signal, secrets, inCi} = this.host
    const stop = new AbortController()
    let pid: number | undefined
    let command: string | undefined
    const look = async (): Promise<void> => {
      const youngest = treeOf(listProcesses(), pid).at(-1)
      command = youngest && shownCommand(youngest.argv, cwd, secrets)
      // Whoever presses Ctrl-C wants an end at once.
      await supervisor?.beforeCancel(inCi)
    }
    const onCancel = (): void => void this.#lookAtAll().then(() => stop.abort(signal.reason))
    const onStart = (started: number): void => {
      pid = started
      supervisor?.onStart(started)
    }
    this.#looks.add(look)
    signal.addEventListener('abort', onCancel)
    try {
      const exit = await start({signal: signal.aborted ? signal : stop.signal, onStart})
      return signal.aborted ? {kind: 'cancelled', command} : (supervisor?.exitFor(exit) ?? exit)
    } finally {
      this.#looks.delete(look)
      signal.removeEventListener('abort', onCancel)
    }
  }

  #lookAtAll(): Promise<unknown> {
    this.#looked ??= Promise.race([
      Promise.allSettled([...this.#looks].map(look => look())),
      setTimeout(LOOKING_MS, undefined, {ref: false})
    ])
    return this.#looked
  }
}

import {setMaxListeners} from 'node:events'
import {setTimeout} from 'node:timers/promises'
import type {Caller} from '../clusters/recording.ts'
import type {Evidence} from '../evidence/evidence.ts'
import type {HangWatch} from '../places/hang-watch.ts'
import {Masks} from '../secrets/masks.ts'
import {type Environment, type Exit, type ProcessRequest, runProcess, type Stream} from '../system/process.ts'
import {listProcesses, treeOf} from '../system/process-tree.ts'
import type {Screen} from '../system/screen.ts'
import type {Host} from './host.ts'
import {Output} from './output.ts'
import {shownCommand} from './shown-command.ts'

export interface ProcessStart {
  readonly argv: readonly string[]
  /** `FLAKEGATE_ATTEMPT`. */
  readonly attempt: number
  /** Whose console file gets the output, if not the attempt's. */
  readonly round?: number
  /** It runs no test, only what the command does after them. */
  readonly publishes?: boolean
  readonly env?: Environment
  /** Epoch milliseconds. */
  readonly deadline?: number
  /** Adds to the environment, after the cluster recorder has. */
  variablesFor?(caller: Caller): Environment
  readonly hangWatch?: HangWatch
  translate?(line: string): string | undefined
  watch?(line: string): void
}

/** Where a command runs, and where its output is shown. */
export interface Place {
  readonly cwd: string
  readonly env: Environment
  readonly screen: Screen
  start(
    request: Pick<ProcessRequest, 'argv' | 'env' | 'timeoutMs' | 'onStart'>,
    onOutput: (text: string, stream: Stream) => unknown
  ): Promise<Exit>
}

/** Runs the user's commands in plain sight: their output is shown live, and kept. */
export interface Console {
  /** By default in `working-directory`, with the step's environment. */
  run(start: ProcessStart, place?: Place): Promise<{readonly exit: Exit; readonly tail: string}>
  /** Closes the file of one round, or else of all. */
  close(round?: number): Promise<void>
}

/** GitHub kills a step ten seconds after its SIGINT, and a command is given five to end. */
const LOOKING_MS = 2500

export function openConsole(
  cwd: string,
  host: Host,
  evidence: Pick<Evidence, 'console'> & Partial<Pick<Evidence, 'watch'>>
): Console {
  const masks = new Masks(value => {
    host.screen.mask(value)
    host.secrets.add(value)
  })
  const files = new Map<number, ReturnType<Evidence['console']>>()
  // On a cancel, all running commands are looked at first, since a script and its runners are stopped as one.
  const looks = new Set<() => Promise<void>>()
  const stop = new AbortController()
  setMaxListeners(0, stop.signal)
  host.signal.addEventListener('abort', async () => {
    const looked = Promise.allSettled([...looks].map(look => look()))
    await Promise.race([looked, setTimeout(LOOKING_MS, undefined, {ref: false})])
    stop.abort(host.signal.reason)
  })
  const here = (descriptors: readonly number[]): Place => ({
    cwd,
    env: {...host.testEnv, PWD: cwd},
    screen: host.screen,
    start(request, onOutput) {
      const signal = host.signal.aborted ? host.signal : stop.signal
      return runProcess({...request, cwd, signal, pipes: 'two', descriptors, onOutput})
    }
  })
  return {
    async run(
      {argv, attempt, round = attempt, env, deadline, hangWatch, variablesFor, translate, watch},
      place = here(host.sharesInput && attempt === 1 ? [0] : [])
    ) {
      const file = files.get(round) ?? evidence.console(round)
      files.set(round, file)
      const output = new Output({screen: place.screen, masks, keep: text => file.write(text), translate, watch})
      const inherited = {...place.env, ...env, FLAKEGATE_ATTEMPT: String(attempt)}
      const recorded = {...inherited, ...(await evidence.watch?.({env: inherited, cwd: place.cwd}))}
      let pid: number | undefined
      let command: string | undefined
      const look = async (): Promise<void> => {
        const youngest = treeOf(listProcesses(), pid).at(-1)
        command = youngest && shownCommand(youngest.argv, place.cwd, host.secrets)
        // Whoever presses Ctrl-C wants an end at once, and no stacks.
        await hangWatch?.beforeCancel(host.inCi)
      }
      const request = {
        argv,
        env: {...recorded, ...variablesFor?.({env: recorded, cwd: place.cwd})},
        timeoutMs: deadline === undefined ? undefined : Math.max(0, deadline - Date.now()),
        onStart(started: number) {
          pid = started
          hangWatch?.onStart(started)
        }
      }
      looks.add(look)
      const own = await place.start(request, (text, stream) => output.write(text, stream))
      looks.delete(look)
      const exit: Exit = host.signal.aborted ? {kind: 'cancelled', command} : (hangWatch?.exitFor(own) ?? own)
      return {exit, tail: output.end()}
    },
    async close(only) {
      for (const [round, file] of files) {
        if (only !== undefined && round !== only) continue
        files.delete(round)
        await file.close()
      }
    }
  }
}

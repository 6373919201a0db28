import type {Caller} from '../clusters/recording.ts'
import type {Evidence} from '../evidence/evidence.ts'
import {Masks} from '../secrets/masks.ts'
import {type Environment, type Exit, type ProcessRequest, runProcess, type Stream} from '../system/process.ts'
import type {Screen} from '../system/screen.ts'
import {Cancel, type Supervisor} from './cancel.ts'
import type {Host} from './host.ts'
import {Output} from './output.ts'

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
  readonly supervisor?: Supervisor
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
    onOutput: (text: string, stream: Stream) => unknown,
    signal: AbortSignal
  ): Promise<Exit>
}

/** Runs the user's commands in plain sight: their output is shown live, and kept. */
export interface Console {
  /** By default in `working-directory`, with the step's environment. */
  run(start: ProcessStart, place?: Place): Promise<{readonly exit: Exit; readonly tail: string}>
  close(): Promise<void>
}

export function openConsole(
  cwd: string,
  host: Host,
  evidence: Pick<Evidence, 'console'> & Partial<Pick<Evidence, 'watch'>>
): Console {
  const masks = new Masks(value => {
    host.screen.mask(value)
    host.secrets.add(value)
  })
  const cancel = new Cancel(host)
  const files = new Map<number, ReturnType<Evidence['console']>>()
  const here = (descriptors: readonly number[]): Place => ({
    cwd,
    env: {...host.testEnv, PWD: cwd},
    screen: host.screen,
    start: (request, onOutput, signal) => runProcess({...request, cwd, signal, pipes: 'two', descriptors, onOutput})
  })
  return {
    async run(
      {argv, attempt, round = attempt, env, deadline, supervisor, variablesFor, translate, watch},
      place = here(host.sharesInput && attempt === 1 ? [0] : [])
    ) {
      const file = files.get(round) ?? evidence.console(round)
      files.set(round, file)
      const output = new Output({screen: place.screen, masks, keep: text => file.write(text), translate, watch})
      const inherited = {...place.env, ...env, FLAKEGATE_ATTEMPT: String(attempt)}
      const recorded = {...inherited, ...(await evidence.watch?.({env: inherited, cwd: place.cwd}))}
      const request = {
        argv,
        env: {...recorded, ...variablesFor?.({env: recorded, cwd: place.cwd})},
        timeoutMs: deadline === undefined ? undefined : Math.max(0, deadline - Date.now())
      }
      const exit = await cancel.around(place.cwd, supervisor, ({signal, onStart}) =>
        place.start({...request, onStart}, (text, stream) => output.write(text, stream), signal)
      )
      return {exit, tail: output.end()}
    },
    async close(): Promise<void> {
      await Promise.all([...files.values()].map(file => file.close()))
    }
  }
}

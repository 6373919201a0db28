import type {ConsoleFile} from '../evidence/console.ts'
import type {Evidence} from '../evidence/evidence.ts'
import {type Console, openConsole} from '../step/console.ts'
import type {Host} from '../step/host.ts'

/** The number of a round whose output is no evidence, such as a listing. */
export const UNKEPT_ROUND = 0

/** The step's console, for any number of rounds. */
export interface ExperimentConsole extends Console {
  closeRound(round: number): Promise<void>
}

export function openExperimentConsole(cwd: string, host: Host, evidence: Evidence): ExperimentConsole {
  const files = new Map<number, ConsoleFile>()
  const console: ExperimentConsole = {
    ...openConsole(cwd, host, {
      console(round) {
        if (round !== UNKEPT_ROUND) files.set(round, evidence.console(round))
        return {write: text => files.get(round)?.write(text), close: () => console.closeRound(round)}
      },
      watch: evidence.watch
    }),
    async closeRound(round) {
      const file = files.get(round)
      files.delete(round)
      await file?.close()
    }
  }
  return console
}

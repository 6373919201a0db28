import {type Command, Option} from 'commander'
import {parseDelay} from '../../clusters/delays/delay.ts'
import {stress} from '../../reproduce/stress.ts'
import {renderStress} from '../../reproduce/stress-text.ts'
import type {Delay} from '../../results/recipe.ts'
import {duration, wholeNumber} from '../../settings/values.ts'
import {checkedOption, defineExperiment} from '../reproducing.ts'
import type {Terminal} from '../terminal.ts'

interface Flags {
  readonly count?: number
  readonly duration?: number
  readonly untilFailure?: boolean
  readonly delay?: readonly Delay[]
  readonly parallel: number
}

export function define(command: Command, terminal: Terminal): void {
  command.description('Runs one test many times. Exits with 0 if every run was clean, and otherwise with 1.')
  defineExperiment(command, terminal, {
    options: [
      checkedOption(
        '--count <runs>',
        wholeNumber(1, 1_000_000),
        "stop after this many runs (default: enough to rule out the test's rate in history, or else 20)"
      ),
      checkedOption('--duration <time>', duration, 'stop after this time, such as 10m'),
      new Option('--until-failure', 'stop at the first failure'),
      new Option(
        '--delay <delay>',
        'make the API server late: write:RESOURCE=TIME, watch:RESOURCE=TIME or start=TIME (repeatable)'
      ).argParser((text, earlier: readonly Delay[] = []) => [...earlier, parseDelay(text.trim())]),
      checkedOption('--parallel <copies>', wholeNumber(1, 256), 'run this many copies at once').default(1)
    ],
    keepsEvidence: true,
    run(subject, settings, host) {
      const {count, duration: durationMs, untilFailure, delay: delays = [], parallel} = command.opts<Flags>()
      return stress({...subject, count, durationMs, untilFailure, delays, parallel}, settings, host)
    },
    render: renderStress,
    hasFailed: ({failed, uncounted, hung, ended}) => failed + uncounted > 0 || hung || ended === 'interrupted'
  })
}

import type {Command} from 'commander'
import {parseDelay} from '../../clusters/delays/delay.ts'
import type {Delay} from '../../results/recipe.ts'
import {duration, wholeNumber} from '../../settings/values.ts'
import {
  addCommonFlags,
  EVIDENCE_INPUTS,
  flagOf,
  historyFor,
  type ReproducingFlags,
  reproduceWith,
  reproducingCommand
} from '../reproducing.ts'
import type {Terminal} from '../terminal.ts'

interface Flags extends ReproducingFlags {
  readonly count?: number
  readonly duration?: number
  readonly untilFailure?: boolean
  readonly delay?: readonly Delay[]
  readonly parallel?: number
}

export function register(program: Command, terminal: Terminal): void {
  const command = reproducingCommand(program, 'stress')
    .summary('run one test many times, and measure how often it fails')
    .description('Runs one test many times. Exits with 0 if every run was clean, and otherwise with 1.')
    .option(
      '--count <runs>',
      'stop after this many runs (default: as many as show a fix where history knows the test, else 20)',
      flagOf('--count', wholeNumber(1, 1_000_000))
    )
    .option('--duration <time>', 'stop after this time, such as 10m', flagOf('--duration', duration))
    .option('--until-failure', 'stop at the first failure')
    .option(
      '--delay <delay>',
      'make the API server late: write:RESOURCE=TIME, watch:RESOURCE=TIME or start=TIME (repeatable)',
      (text, earlier: readonly Delay[] = []) => [...earlier, parseDelay(text.trim())]
    )
    .option('--parallel <copies>', 'run this many copies at once', flagOf('--parallel', wholeNumber(1, 256)))
    .option('--evidence-dir <path>', 'where evidence goes (default: a temporary folder)')
    .action((_: string[], flags: Flags) => runStress(command, flags, terminal))
  addCommonFlags(command, EVIDENCE_INPUTS)
}

async function runStress(command: Command, flags: Flags, terminal: Terminal): Promise<void> {
  const [{stress}, {renderStress}] = await Promise.all([
    import('../../reproduce/stress.ts'),
    import('../../reproduce/stress-text.ts')
  ])
  const {
    test: name,
    count,
    duration: durationMs,
    untilFailure,
    seed,
    invocation,
    delay: delays = [],
    parallel = 1
  } = flags
  const result = await reproduceWith(command, terminal, async (settings, host) => {
    const history = await historyFor(flags, settings, {...terminal, log: host.log})
    return stress({name, count, durationMs, untilFailure, history, seed, invocation, delays, parallel}, settings, host)
  })
  if (!result) return
  terminal.print(flags.json ? JSON.stringify(result, undefined, 2) : renderStress(result))
  if (result.failed > 0 || result.uncounted > 0 || result.hung || result.ended === 'interrupted') terminal.fail()
}

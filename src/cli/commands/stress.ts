import type {Command} from 'commander'
import {duration, wholeNumber} from '../../settings/values.ts'
import {addCommonFlags, flagOf, type ReproducingFlags, reproduceWith, reproducingCommand} from '../reproducing.ts'
import type {Terminal} from '../terminal.ts'

interface Flags extends ReproducingFlags {
  readonly count?: number
  readonly duration?: number
  readonly untilFailure?: boolean
  readonly store?: string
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
    .option('--evidence-dir <path>', 'where evidence goes (default: a temporary folder)')
    .action((_: string[], flags: Flags) => runStress(command, flags, terminal))
  addCommonFlags(command, ['store', 'kubeconfig', 'contexts', 'namespaces', 'logs', 'capture', 'evidence-limit'])
}

async function runStress(command: Command, flags: Flags, terminal: Terminal): Promise<void> {
  const [{stress}, {renderStress}, {readHistory}] = await Promise.all([
    import('../../reproduce/stress.ts'),
    import('../../reproduce/stress-text.ts'),
    import('../read-history.ts')
  ])
  const {test: name, count, duration: durationMs, untilFailure, store} = flags
  const result = await reproduceWith(command, terminal, async (settings, host) => {
    // Having no history is usual here, and worth a word only if the user named one.
    const reader = {...terminal, log: store ? host.log : {...host.log, info(): void {}}}
    const history = settings.store.kind === 'none' ? undefined : await readHistory(store, settings.root, reader)
    return stress({name, count, durationMs, untilFailure, history}, settings, host)
  })
  if (!result) return
  terminal.print(flags.json ? JSON.stringify(result, undefined, 2) : renderStress(result))
  if (result.failed > 0 || result.uncounted > 0 || result.hung || result.ended === 'interrupted') terminal.fail()
}

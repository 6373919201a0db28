import type {Command} from 'commander'
import {wholeNumber} from '../../settings/values.ts'
import {addCommonFlags, flagOf, type ReproducingFlags, reproduceWith, reproducingCommand} from '../reproducing.ts'
import type {Terminal} from '../terminal.ts'

interface Flags extends ReproducingFlags {
  readonly tries: number
  readonly orders: number
}

export function register(program: Command, terminal: Terminal): void {
  const command = reproducingCommand(program, 'bisect')
    .summary('find the earlier test that makes one fail')
    .description(
      'Finds the earlier test that makes one fail, for Ginkgo, go test and pytest. Exits with 0 if it found it, and otherwise with 1.'
    )
    .option(
      '--tries <count>',
      'runs that must all pass to clear a selection, for a failure that comes only now and then',
      flagOf('--tries', wholeNumber(1, 1000)),
      1
    )
    .option(
      '--orders <count>',
      'random orders to try, where the command gives no seed',
      flagOf('--orders', wholeNumber(1, 1000)),
      3
    )
    .action((_: string[], flags: Flags) => runBisect(command, flags, terminal))
  addCommonFlags(command)
}

async function runBisect(
  command: Command,
  {test: name, tries, orders, seed, invocation, json}: Flags,
  terminal: Terminal
): Promise<void> {
  const [{bisect}, {renderBisect}] = await Promise.all([
    import('../../reproduce/bisect.ts'),
    import('../../reproduce/bisect-result.ts')
  ])
  const result = await reproduceWith(command, terminal, (settings, host) =>
    bisect({name, tries, orders, seed, invocation}, settings, host)
  )
  if (!result) return
  terminal.print(json ? JSON.stringify(result, undefined, 2) : renderBisect(result))
  if (result.outcome !== 'found') terminal.fail()
}

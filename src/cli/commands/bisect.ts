import type {Command} from 'commander'
import {bisect} from '../../reproduce/bisect.ts'
import {renderBisect} from '../../reproduce/bisect-result.ts'
import {wholeNumber} from '../../settings/values.ts'
import {checkedOption, defineExperiment} from '../reproducing.ts'
import type {Terminal} from '../terminal.ts'

export function define(command: Command, terminal: Terminal): void {
  command.description(
    'Finds the earlier test that makes one fail, for Ginkgo, go test and pytest. Exits with 0 if it found it, and otherwise with 1.'
  )
  const count = wholeNumber(1, 1000)
  defineExperiment(command, terminal, {
    options: [
      checkedOption('--tries <count>', count, 'runs of each selection of tests; raise it for a rare failure').default(
        1
      ),
      checkedOption('--orders <count>', count, 'random orders to try, where the command gives no seed').default(3)
    ],
    run(subject, settings, host) {
      const {tries, orders} = command.opts<{tries: number; orders: number}>()
      return bisect({...subject, tries, orders}, settings, host)
    },
    render: renderBisect,
    hasFailed: result => result.outcome !== 'found'
  })
}

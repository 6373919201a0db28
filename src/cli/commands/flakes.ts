import type {Command} from 'commander'
import {printable} from '../../markup/terminal.ts'
import {UsageError} from '../../system/errors.ts'
import {findRoot} from '../checkout.ts'
import {addInputFlags} from '../flags.ts'
import type {Terminal} from '../terminal.ts'

interface Flags {
  readonly store?: string
  readonly json?: boolean
}

export function register(program: Command, terminal: Terminal): void {
  const command = program
    .command('flakes')
    .description('rank flaky and failing tests by cost, or show all that is known of one, as Markdown')
    .argument('[name]', "a test's id or name, or a part of it")
  addInputFlags(command, ['store'])
    .option('--json', 'print JSON: an array of tests')
    .action((name: string | undefined, flags: Flags) => showFlakes(name, flags, terminal))
}

async function showFlakes(name: string | undefined, {store, json}: Flags, terminal: Terminal): Promise<void> {
  const {readHistory} = await import('../read-history.ts')
  const {findTests} = await import('../../history/find.ts')
  const {renderRanking} = await import('../../history/flakes-text.ts')
  const {renderFlake} = await import('../../report/flake-brief.ts')
  const all = (await readHistory(store, await findRoot(terminal), terminal))?.testHistories()
  if (!all) return terminal.fail()
  const testHistories = name === undefined ? all : findTests(all, name)
  const [first] = testHistories
  if (name !== undefined && !first) {
    const near = (await import('../../quarantine/nearest.ts')).nearest(
      name,
      all.map(testHistory => testHistory.name)
    )
    const hint = near
      ? `Did you mean "${printable(near)}"?`
      : 'It holds only tests that have failed or flaked; see `flakegate flakes`.'
    throw new UsageError(`History has no test "${name}". ${hint}`)
  }
  if (json) terminal.print(JSON.stringify(testHistories, null, 2))
  else if (!first) terminal.print('No test has failed or flaked.')
  else if (name === undefined || testHistories.length > 1) terminal.print(renderRanking(testHistories))
  else terminal.print(renderFlake(first).split('\n').map(printable).join('\n'))
}

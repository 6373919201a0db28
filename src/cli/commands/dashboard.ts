import {mkdir, writeFile} from 'node:fs/promises'
import {dirname, resolve} from 'node:path'
import type {Command} from 'commander'
import {loadQuarantine} from '../../quarantine/load.ts'
import {renderDashboard} from '../../report/dashboard/page.ts'
import {readWrittenDays} from '../../report/dashboard/written.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import {addInputFlags, readSettings} from '../flags.ts'
import {readHistory, STORE_FLAG} from '../read-history.ts'
import type {Terminal} from '../terminal.ts'

export function define(command: Command, terminal: Terminal): void {
  addInputFlags(command, ['quarantine', 'quarantine-file'])
    .description('Writes history and the quarantine list as one HTML file, and prints its path.')
    .option(...STORE_FLAG)
    .option('-o, --output <path>', 'the file to write, or - for standard output', 'flakegate-dashboard.html')
    .option('--json', 'print the path as JSON')
    .action(async ({store, output, json}: {store?: string; output: string; json?: boolean}) => {
      const settings = await readSettings(command, terminal, {argv: []})
      const entries = await loadQuarantine(settings)
      const history = await readHistory(store, settings.root, terminal)
      if (!history) return terminal.fail()
      const written = await readWrittenDays(entries, settings.root, terminal.env)
      const page = renderDashboard({history, entries, written, now: new Date()})
      if (output === '-') return terminal.print(page)
      const path = resolve(terminal.cwd, output)
      try {
        await mkdir(dirname(path), {recursive: true})
        await writeFile(path, page)
      } catch (error) {
        throw new UsageError(
          `The dashboard could not be written (${messageOf(error)}). Name another file with --output.`
        )
      }
      terminal.print(json ? JSON.stringify({path}) : path)
    })
}

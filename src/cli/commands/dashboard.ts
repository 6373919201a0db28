import {mkdir, writeFile} from 'node:fs/promises'
import {dirname, resolve} from 'node:path'
import type {Command} from 'commander'
import {DEFAULTS} from '../../settings/inputs.ts'
import {messageOf, UsageError} from '../../system/errors.ts'
import {findRoot} from '../checkout.ts'
import {addInputFlags} from '../flags.ts'
import type {Terminal} from '../terminal.ts'

interface Flags {
  readonly store?: string
  readonly quarantine?: string
  readonly quarantineFile?: string
  readonly output: string
  readonly json?: boolean
}

export function register(program: Command, terminal: Terminal): void {
  const command = program.command('dashboard').description('write history and the quarantine list as one HTML file')
  addInputFlags(command, ['store', 'quarantine', 'quarantine-file'])
    .option('-o, --output <path>', 'the file to write, or - for standard output', 'flakegate-dashboard.html')
    .option('--json', 'print the path as JSON')
    .action((flags: Flags) => writeDashboard(flags, terminal))
}

async function writeDashboard(flags: Flags, terminal: Terminal): Promise<void> {
  const {readHistory} = await import('../read-history.ts')
  const {loadQuarantine} = await import('../../quarantine/load.ts')
  const {renderDashboard} = await import('../../report/dashboard/page.ts')
  const {readWrittenDays} = await import('../../report/dashboard/written.ts')
  const root = await findRoot(terminal)
  const entries = await loadQuarantine({
    root,
    quarantine: flags.quarantine ?? '',
    quarantineFile: resolve(root, flags.quarantineFile ?? DEFAULTS['quarantine-file']),
    quarantineFileNamed: flags.quarantineFile !== undefined
  })
  const history = await readHistory(flags.store, root, terminal)
  if (!history) return terminal.fail()
  const written = await readWrittenDays(entries, root, terminal.env)
  const page = renderDashboard({history, entries, written, now: new Date()})
  if (flags.output === '-') return terminal.print(page)
  const path = resolve(terminal.cwd, flags.output)
  try {
    await mkdir(dirname(path), {recursive: true})
    await writeFile(path, page)
  } catch (error) {
    throw new UsageError(`The dashboard could not be written (${messageOf(error)}). Name another file with --output.`)
  }
  terminal.print(flags.json ? JSON.stringify({path}) : path)
}

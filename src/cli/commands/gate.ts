import type {Command} from 'commander'
import {INPUT_NAMES, type InputName} from '../../settings/inputs.ts'
import type {Settings} from '../../settings/settings.ts'
import {UsageError} from '../../system/errors.ts'
import {addInputFlags, readSettings, testCommandOf} from '../flags.ts'
import type {HostFlags} from '../host.ts'
import type {Terminal} from '../terminal.ts'

export function register(program: Command, terminal: Terminal): void {
  const run = program
    .command('run')
    .summary('run the tests, rerun what failed, and judge')
    .description('Runs the tests, reruns what failed, and exits with 0 (pass) or 1 (blocked).')
    .usage('[options] -- COMMAND…')
    .argument('[command...]', "the test command; a word '$@' marks where a script takes the selector")
    .passThroughOptions()
    .action(async (_: string[], flags: HostFlags, command: Command) =>
      gate(await readSettings(command, terminal, {argv: testCommandOf(command)}), flags, terminal)
    )
  addFlags(run, 'test-outcome')

  const check = program
    .command('check')
    .summary('judge existing JUnit reports')
    .description('Judges existing JUnit reports, and exits with 0 (pass) or 1 (blocked).')
    .argument('[report...]', 'JUnit files or globs')
    .action(async (reports: string[], flags: HostFlags & {readonly reports?: string}, command: Command) => {
      if (reports.length === 0 && !flags.reports)
        throw new UsageError('Name the reports, as in `flakegate check junit.xml`.')
      await gate(await readSettings(command, terminal, {reports}), flags, terminal)
    })
  addFlags(check, 'run')
}

function addFlags(command: Command, except: InputName): void {
  const inputs = INPUT_NAMES.filter(name => name !== except)
  addInputFlags(command, inputs)
    .option('--junit-file <path>', 'write all attempts as one JUnit file')
    .option('--evidence-dir <path>', 'where evidence goes (default: a temporary folder)')
    .option('--json', 'print the result as JSON')
}

async function gate(settings: Settings, flags: HostFlags, terminal: Terminal): Promise<void> {
  const [{withHost}, {runGate}, {renderTerminal}] = await Promise.all([
    import('../host.ts'),
    import('../../step/flow.ts'),
    import('../../report/terminal.ts')
  ])
  const {result, evidenceDir} = await withHost(settings, flags, terminal, host =>
    runGate(settings, {...host, sharesInput: true})
  )
  if (evidenceDir) terminal.log.info(`Evidence: ${evidenceDir}`)
  terminal.print(flags.json ? JSON.stringify(result.value, undefined, 2) : renderTerminal(result, terminal))
  if (result.value.verdict === 'fail' && (settings.enforce || terminal.signal.aborted)) terminal.fail()
}

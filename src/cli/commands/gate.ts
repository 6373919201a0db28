// `flakegate run` and `flakegate check`.
import type {Command} from 'commander'
import {renderTerminal} from '../../report/terminal.ts'
import {INPUT_NAMES} from '../../settings/inputs.ts'
import {runGate} from '../../step/flow.ts'
import {UsageError} from '../../system/errors.ts'
import {addInputFlags, EVIDENCE_FLAG, readSettings, takeTestCommand, testCommandOf} from '../flags.ts'
import {type HostFlags, withHost} from '../host.ts'
import type {Terminal} from '../terminal.ts'

export function define(command: Command, terminal: Terminal): void {
  const runsTests = command.name() === 'run'
  if (runsTests) {
    takeTestCommand(command).description('Runs the tests, reruns what failed, and exits with 0 (pass) or 1 (blocked).')
  } else {
    command
      .description('Judges existing JUnit reports, and exits with 0 (pass) or 1 (blocked).')
      .argument('[report...]', 'JUnit files or globs')
  }
  const inputs = INPUT_NAMES.filter(name => name !== (runsTests ? 'test-outcome' : 'run'))
  addInputFlags(command, inputs)
    .option('--junit-file <path>', 'write all attempts as one JUnit file')
    .option(...EVIDENCE_FLAG)
    .option('--json', 'print the result as JSON')
    .action(async (words: string[], flags: HostFlags & {readonly reports?: string}) => {
      if (!runsTests && words.length === 0 && !flags.reports) {
        throw new UsageError('Name the reports, as in `flakegate check junit.xml`.')
      }
      const given = runsTests ? {argv: testCommandOf(command)} : {reports: words}
      const settings = await readSettings(command, terminal, given)
      const {result, evidenceDir} = await withHost(settings, flags, terminal, host =>
        runGate(settings, {...host, sharesInput: true})
      )
      if (evidenceDir) terminal.log.info(`Evidence: ${evidenceDir}`)
      terminal.print(flags.json ? JSON.stringify(result.value, undefined, 2) : renderTerminal(result, terminal))
      if (result.value.verdict === 'fail' && (settings.enforce || terminal.signal.aborted)) terminal.fail()
    })
}

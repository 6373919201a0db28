import {UsageError} from '../../../system/errors.ts'
import type {Runner, RunnerContext} from '../../runner.ts'
import {isOn} from '../command.ts'
import {type GinkgoCommand, orderOf, readGinkgoCommand, settingOf} from '../ginkgo/command.ts'
import {type Edition, ginkgoDriver} from '../ginkgo/driver.ts'
import {uniqueName} from '../ginkgo/launch.ts'
import type {Spec} from '../ginkgo/specs.ts'
import {literal} from '../patterns.ts'
import {ginkgoV1Reports} from './dialect.ts'
import {observe} from './observation.ts'

const ONE_FILE =
  "Ginkgo v1's parallel nodes would overwrite one another's report. Give the suite a JUnit reporter with a file for " +
  'each node and set `reports`, or run without -p and -nodes.'

export const ginkgoV1: Runner = {
  name: 'ginkgo-v1',
  isolatesGroups: true,
  oldest: '1.16.5',
  dialects: [ginkgoV1Reports],
  bareCommand: () => ['ginkgo'],
  async parse(command, context) {
    const read = await readGinkgoCommand(command, context)
    return read?.major === 1 ? ginkgoDriver(read, command, context, version1(read, context)) : undefined
  }
}

/** Version 1 has a root container, and with -regexScansFilePath the file follows. */
function pattern(test: Spec): string {
  return `^${literal(`${test.classname} [Top Level] ${test.name}`).replaceAll('\ufffd', '.')}(?: (?:/|\\w:/).*\\.go)?$`
}

function version1(user: GinkgoCommand, context: RunnerContext): Edition {
  const {hasReports, cwd} = context
  const inScript = user.script !== undefined
  const failFast = isOn(user.flags, 'failFast') || isOn(user.passed, 'ginkgo.failFast')
  return {
    spelling: {keepGoing: 'keepGoing', dryRun: 'dryRun', failFast: 'failFast'},
    // Before 1.15 only the last -focus or -skip counts.
    flagsEach: 1,
    pattern,
    reproducing: pattern,
    async reporting(command, {kind}) {
      const {parallel} = orderOf(command)
      if (parallel && !hasReports && !inScript) throw new UsageError(ONE_FILE)
      const theirs = settingOf(command, 'reportFile')
      // Ours would replace the file of the suite's own reporter, which only a script's narrow rerun can do without.
      const replaces = inScript ? kind === 'select' && !parallel && !theirs : settingOf(user, 'reportFile')
      if (hasReports && !replaces) return {flags: [], files: []}
      const ours = inScript || !theirs
      // A relative name lands in each suite's folder.
      const name = ours ? uniqueName('xml') : theirs
      const file = {format: 'xml', name, ours, bases: name.startsWith('/') ? ['/'] : [], roots: [cwd]} as const
      return {flags: ours ? [`reportFile=${name}`] : [], files: [file]}
    },
    read: async ended => ({
      ...(await observe(ended, context, inScript ? undefined : failFast && !ended.launch?.selection)),
      starts: inScript ? ended.launch?.transcript.starts.commands : undefined,
      version: user.version
    })
  }
}

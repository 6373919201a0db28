import {join} from 'node:path'
import {flagValue, flagValues, splitArguments} from '../../command/flags.ts'
import {findProgram} from '../../command/launchers.ts'
import {escapeRegExp} from '../../system/text.ts'
import type {Runner, Tell} from '../runner.ts'
import {SimpleDriver, type SimpleRunner} from '../simple.ts'
import {ctestDialect} from './dialect.ts'
import {reportOfPreset} from './presets.ts'

const WITH_VALUE = /^([RITO]|preset|tests-(regex|information|from-file)|test-(action|dir)|output-(junit|log))$/
/** Listings, and the modes that build, or submit to a dashboard. */
const NO_PLAIN_RUN =
  /^(-(N|h|H|help|version|D|M|S|SP)|--(show-only|help|version|print-labels|list-presets|dashboard|test-model|script|build-and-test)\b.*)$/

const FACTS: SimpleRunner = {
  name: 'ctest',
  title: 'CTest',
  // CTest allows only nine groups in a pattern. It cannot compile a much longer one, and then runs nothing.
  patternOf: ({name}) => `^${escapeRegExp(name)}$`,
  limit: 4000,
  select: patterns => ['-R', patterns.join('|')],
  // A label or an exclusion holds for any of the first run's tests, so it stays.
  choosing: ['R', 'tests-regex', 'I', 'tests-information', 'tests-from-file', 'rerun-failed', 'U', 'union'],
  reporting: ['O', 'output-log', 'output-on-failure', 'V', 'VV', 'verbose', 'extra-verbose', 'progress', 'Q', 'quiet'],
  reportFlag: 'output-junit',
  failFastFlag: 'stop-on-failure',
  listing: {
    flags: ['--show-only=json-v1'],
    read: stdout => JSON.parse(stdout).tests.map((test: {name: string}) => test.name)
  },
  banner: /^Test project (.+)/,
  total: /^ *\d+\/(\d+) Test +#/m,
  watch,
  logs: (folder, flags) => [join(folder, 'Testing/Temporary/*Test*'), ...flagValues(flags, 'O', 'output-log')],
  testsFailedCode: 8
}

export const ctest: Runner = {
  name: 'ctest',
  oldest: '3.21',
  dialects: [ctestDialect],
  catching: {programs: {ctest: ['*']}},
  allowsNoTests: command => command.includes('--no-tests=ignore'),
  bareCommand: () => ['ctest'],
  async parse({argv, env}, context) {
    const found = findProgram(argv, /^ctest3?$/)
    if (!found || found.args.some(word => NO_PLAIN_RUN.test(word))) return undefined
    const flags = splitArguments(found.args, {takesValue: name => WITH_VALUE.test(name), style: 'go'})
    if (flagValues(flags, 'T', 'test-action').some(step => !/^(test|memcheck)$/i.test(step))) return undefined
    const [folder, preset] = [flagValue(flags, 'test-dir'), flagValue(flags, 'preset')]
    const report = preset && reportOfPreset(preset, context.cwd, {...context.env, ...env})
    return new SimpleDriver(FACTS, {...found, flags, env, folder, report, hasHiddenFlags: !!preset}, context)
  }
}

function watch(line: string, tell: Tell): void {
  const [, begun, name] = /^ *Start +(\d+): (.*)/.exec(line) ?? []
  if (begun) {
    tell({event: 'test', key: begun, test: {suite: name, classname: name, name}})
    tell({event: 'began', key: begun})
  }
  // As in `3/7 Test #3: name .....***Failed    0.01 sec`. The line of a repeat has no count.
  const [, key, result = ''] = /^ *(?:\d+\/\d+ )?Test +#(\d+): (.*)/.exec(line) ?? []
  const status = /\*\*\*(Failed|Timeout|Exception)|Subprocess aborted/.test(result) ? 'failed' : 'passed'
  // The report has each test's last attempt, so this message is shown only for an earlier one.
  if (key) tell({event: 'ended', key, status, message: 'It failed, and --repeat ran it again.'})
}

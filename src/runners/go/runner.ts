import {join} from 'node:path'
import {hasFlag, isOn} from '../../command/flags.ts'
import type {Runner, RunnerContext} from '../runner.ts'
import {invocationOf, readGoTest} from './command.ts'
import {compiledDriver} from './compiled.ts'
import {goJunitReport} from './dialect.ts'
import {commandOf, goTests, startedBy} from './driver.ts'
import {withSuites} from './ginkgo/among-go-tests.ts'
import {printingEvents, savingEvents} from './observation.ts'
import {Printer} from './printer.ts'

export const goTest: Runner = {
  name: 'go',
  isolatesGroups: true,
  oldest: '1.20',
  language: 'go',
  dialects: [goJunitReport],
  catching: {programs: {go: ['test *', '-C* test *', 'tool test2json *']}},
  bareCommand: () => ['go', 'test'],
  async parse(command, context) {
    const test = readGoTest(command.argv)
    if (!test) return compiledDriver(command, context)
    const invocation = await invocationOf(test, command, context)
    const {flags, goFlags} = invocation
    const inScript = context.scriptLines !== undefined
    const live = (test.packages.length === 0 && !inScript) || hasFlag(flags, 'bench')
    const reader = readerOfOutput(context)
    return startedBy(inScript ? goTests(invocation) : await withSuites(invocation), planned => {
      // Any script may turn out to start gotestsum.
      const launch = inScript ? savingEvents(planned, join(planned.dir, 'events.json')) : planned
      if (reader === 'gotestsum-flags') {
        return {...launch, args: test.head, env: {...launch.env, GOFLAGS: [goFlags, ...launch.args].join(' ').trim()}}
      }
      if (reader) return {...launch, args: commandOf(test, launch, ...(reader === 'converter' ? ['-v'] : []))}
      const printer = isOn(flags, 'json') ? undefined : new Printer({verbose: isOn(flags, 'v'), live})
      return printingEvents({...launch, args: commandOf(test, launch, '-json')}, printer)
    })
  }
}

/**
 * What reads the output of a script's `go test`. A converter reads text, and would find no test in events. With
 * `gotestsum-flags`, "$@" stands where gotestsum would take our flags for its own.
 */
function readerOfOutput({
  scriptLines: lines,
  hasReports
}: RunnerContext): 'gotestsum' | 'gotestsum-flags' | 'converter' | undefined {
  if (lines === undefined) return undefined
  const ownFlags = lines.split('\n').map(line => line.split('gotestsum')[1]?.split(' -- ')[0] ?? '')
  if (ownFlags.some(text => /\$\{?@/.test(text))) return 'gotestsum-flags'
  if (lines.includes('gotestsum')) return 'gotestsum'
  return lines.includes('junit-report') || (hasReports && !/\bgo test\b/.test(lines)) ? 'converter' : undefined
}

import {hasFlag} from '../../command/flags.ts'
import type {Runner} from '../runner.ts'
import {isOn, readGoTest} from './command.ts'
import {commandOf, compiledDriver} from './compiled.ts'
import {goJunitReport} from './dialect.ts'
import {goTests, startedBy} from './direct.ts'
import {withSuites} from './ginkgo/among-go-tests.ts'
import {printingEvents} from './observation.ts'
import {Printer} from './printer.ts'
import {scriptedDriver} from './scripted.ts'

export const goTest: Runner = {
  name: 'go',
  oldest: '1.20',
  dialects: [goJunitReport],
  catching: {programs: {go: ['test *', '-C* test *', 'tool test2json *']}},
  async parse(command, context) {
    const test = readGoTest(command.argv)
    if (!test) return compiledDriver(command, context)
    const goFlags = command.env.GOFLAGS ?? context.env.GOFLAGS ?? ''
    const asks = (flag: string): boolean => isOn(test.flags, flag) || goFlags.split(/\s+/).includes(`-${flag}`)
    const style = {verbose: asks('v'), live: test.packages.length === 0 || hasFlag(test.flags, 'bench')}
    return startedBy(await withSuites(goTests(test, command, context), test, command, context), launch =>
      printingEvents({...launch, args: commandOf(test, launch, '-json')}, asks('json') ? undefined : new Printer(style))
    )
  },
  behindScript: scriptedDriver
}

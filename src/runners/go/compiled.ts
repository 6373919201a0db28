// Test binaries from `go test -c`, which may run where there is no Go.
import {dropFlags, isOn, programName, splitArguments} from '../../command/flags.ts'
import {launched} from '../../command/launchers.ts'
import {succeeded} from '../../system/process.ts'
import type {Command, Ended, RunnerContext, Tell} from '../runner.ts'
import {type GoTest, invocationOf, readCompiled} from './command.ts'
import {commandOf, type GoDriver, goTests, startedBy} from './driver.ts'
import {CRASH} from './ending.ts'
import {type GoLaunch, printingEvents} from './observation.ts'
import {Printer} from './printer.ts'
import {searchProgram} from './sources.ts'
import {type EventStream, RACE_WARNING, type TestEvent} from './stream.ts'

/** With this flag, a binary puts `MARK` before each line that tells of a test's start or end. */
const MARKED = '-test.v=test2json'
const MARK = '\x16'
const FRAME = /^(?:=== (RUN|PAUSE|CONT|NAME) +(\S*)|--- (PASS|FAIL|SKIP): (\S+)(?: \(([\d.]+)s\))?)/

/** The tests behind `go tool test2json BINARY`, whose head ends in the binary. */
export function readTest2json(argv: readonly string[]): GoTest | undefined {
  const {program, args} = launched(argv)
  if (program !== 'test2json') return undefined
  const {rest} = splitArguments(args, {style: 'go', takesValue: name => name === 'p', stopAtPositional: true})
  const test = rest.length > 0 ? readCompiled(argv.slice(0, argv.length - rest.length + 1), rest.slice(1)) : undefined
  // Without it the binary names no test that passed.
  return test && isOn(test.flags, 'v') ? test : undefined
}

export async function compiledDriver(command: Command, context: RunnerContext): Promise<GoDriver | undefined> {
  const converted = readTest2json(command.argv)
  if (converted) {
    const driver = goTests(await invocationOf(converted, command, context))
    return startedBy(driver, launch => printingEvents({...launch, args: commandOf(converted, launch)}))
  }
  const [program = '', ...args] = command.argv
  const test = readCompiled([program], args)
  const likely = /\.test(\.exe)?$/.test(program) || args.some(word => /^--?test\./.test(word)) || context.named === 'go'
  if (!test || !likely || !(await searchProgram(command, context, /testing\.MainStart/))) return undefined
  // One from before Go 1.20 would refuse the flag.
  if (!(await searchProgram(command, context, /test2json/))) return undefined
  // Go notes the package in the binary, so its tests have the ids that `go test` gives them.
  const path = (await searchProgram(command, context, /path\t(\S{1,500})\.test\n/))?.[1]
  const group = path ?? programName(program).replace(/\.test$/, '')
  const quiet = {...test, flags: dropFlags(test.flags, 'v')}
  const driver = startedBy(goTests(await invocationOf(quiet, command, context)), planned => {
    const printer = new Printer({verbose: isOn(test.flags, 'v'), live: true})
    const launch = printingEvents({...planned, args: commandOf(quiet, planned, MARKED)}, printer)
    return {...launch, translate: markedLines(launch.stream, group)}
  })
  return {
    ...driver,
    read(ended) {
      for (const event of lastEvents(ended)) ended.launch?.stream?.add({...event, Package: group})
      return driver.read(ended)
    }
  }
}

/** Does the work of test2json. */
function markedLines(stream: EventStream, group: string): (line: string, tell: Tell) => string | undefined {
  let current: string | undefined
  return (line, tell) => {
    const add = (event: TestEvent): string[] => {
      const shown = stream.add({Time: new Date().toISOString(), Package: group, Test: current, ...event}, tell)
      return shown === undefined ? [] : [shown]
    }
    const [before = '', marked] = line.split(MARK, 2)
    const shown = before || marked === undefined ? add({Action: 'output', Output: `${before}\n`}) : []
    if (marked !== undefined) {
      const [frame, progress, name, result, ended, seconds] = FRAME.exec(marked) ?? []
      if (frame || /^(PASS|FAIL)$/.test(marked)) current = name || ended
      if (progress && progress !== 'NAME') add({Action: progress.toLowerCase()})
      if (progress !== 'NAME') shown.push(...add({Action: 'output', Output: `${marked}\n`}))
      if (result) shown.push(...add({Action: result.toLowerCase(), Elapsed: Number(seconds ?? 0)}))
    }
    return shown.length > 0 ? shown.join('\n') : undefined
  }
}

/** What the binary wrote to standard error, and how it ended. */
function lastEvents({launch, exit, console}: Ended<object, GoLaunch>): TestEvent[] {
  const run = launch?.stream?.packages.at(-1)
  const events: TestEvent[] = []
  if (console.includes(`${RACE_WARNING}\n`)) events.push({Action: 'output', Output: `${RACE_WARNING}\n`})
  // Once the tests are over, what they printed was no crash.
  const said = run?.afterTests === undefined ? console : (console.split(/^\W?(?:PASS|FAIL)$/m).at(-1) ?? '')
  const crash = said.search(CRASH)
  if (crash >= 0 && exit && !succeeded(exit)) {
    // A test that panics is reported as failed just before, and its top-level test last.
    const last = run?.afterTests === undefined ? run?.tests.findLast(test => test.parents.length === 0) : undefined
    events.push({Action: 'output', Test: last?.status === 'passed' ? undefined : last?.name, Output: said.slice(crash)})
  }
  if (exit?.kind === 'exited') events.push({Action: succeeded(exit) ? 'pass' : 'fail', Time: new Date().toISOString()})
  return events
}

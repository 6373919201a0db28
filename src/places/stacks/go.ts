// On SIGQUIT, a Go program prints its goroutines and exits. On SIGINT, a Ginkgo suite prints its progress report, cleans
// up, and writes its reports. Neither needs to be armed.
import {basename} from 'node:path'
import {plain} from '../../results/excerpt.ts'
import type {Frame, Stack} from '../../results/hang.ts'
import {unique} from '../../system/collections.ts'
import {tryParseJson} from '../../system/errors.ts'
import {cwdOf, isAlive, type LiveProcess, signalEach} from '../../system/process-tree.ts'
import {pollFor} from '../../system/waiting.ts'
import type {RunningTest} from '../live-events.ts'
import type {StackRequest, TakenStacks} from './stack-taker.ts'

const DUMP_MS = 1500
const HEADING = /^\s*goroutine \d+ (?:gp=.{1,80}? )?\[([^\],]+)(?:, (\d+) minutes)?/
const SOURCE = /^\s+(\S.{0,1000}?\.(?:go|s)):(\d+)(?: \+0x| fp=|$)/

export async function takeStacks({tests, processes, isHang, events}: StackRequest): Promise<TakenStacks> {
  const printed = events.listen()
  // Only Ginkgo's plug-in tells its process.
  const isSpec = (test: RunningTest): boolean => test.pid !== undefined
  const homes = new Map(
    tests.map(test => [test, isSpec(test) ? processes.find(({pid}) => pid === test.pid) : binaryOf(test, processes)])
  )
  const homesOf = (some: readonly RunningTest[]): LiveProcess[] => unique(some.flatMap(test => homes.get(test) ?? []))
  const binaries = homesOf(tests.filter(test => !isSpec(test)))
  signalEach(binaries, 'SIGQUIT')
  // A cancel brings an interrupt of its own, and a second one would skip the clean-up.
  if (isHang) signalEach(homesOf(tests.filter(isSpec)), 'SIGINT')
  await pollFor(DUMP_MS, () => !binaries.some(({pid}) => isAlive(pid)))
  return {
    text: () => outputIn(printed),
    stacksOf: test =>
      isSpec(test)
        ? stacksOfSpec(outputIn(printed), test)
        : stacksOfTest(outputIn(printed, test.test.group), test.test.name),
    endedProcessOf: test => homes.get(test)?.pid
  }
}

/** `go test` names a binary for the end of its package's path, and starts it in the package's folder. */
function binaryOf({test: {group = ''}}: RunningTest, processes: readonly LiveProcess[]): LiveProcess | undefined {
  const isBinary = ({argv: [program = '', flag = '']}: LiveProcess): boolean =>
    program.endsWith('.test') || flag.startsWith('-test.')
  const all = processes.filter(isBinary)
  const parts = group.split('/').reverse()
  const likeness = ({pid, argv: [program = '']}: LiveProcess): number => {
    const folders = (cwdOf(pid) ?? '').split('/').reverse()
    const shared = [...parts, undefined].findIndex((part, index) => part !== folders[index])
    return shared + Number(basename(program) === `${parts[0]}.test`)
  }
  // A test may start its own binary again, as a helper.
  return all.filter(({parent}) => !all.some(({pid}) => pid === parent)).sort((a, b) => likeness(b) - likeness(a))[0]
}

/** Under `-json`, the text is inside events. With `group`, those of other packages are left out. */
function outputIn(lines: readonly string[], group?: string): string {
  const texts = lines.map(line => {
    const event = line.startsWith('{') ? (tryParseJson(line) as Record<string, string> | undefined) : undefined
    if (!event?.Action) return `${line.trimEnd()}\n`
    return group && event.Package && ![group, 'command-line-arguments'].includes(event.Package) ? '' : event.Output
  })
  return plain(texts.join(''))
}

interface Goroutine extends Stack {
  readonly minutes: number
  /** The line before its heading. */
  readonly caption: string
}

/** The runtime and Ginkgo both print a call on one line, and its source on the next. */
function goroutinesIn(text: string): Goroutine[] {
  const found: (Goroutine & {readonly frames: Frame[]})[] = []
  let previous = ''
  for (const line of text.split('\n')) {
    const [, state, minutes = 0] = HEADING.exec(line) ?? []
    if (state) found.push({title: `goroutine [${state}]`, minutes: Number(minutes), caption: previous, frames: []})
    const [, file, number] = SOURCE.exec(line) ?? []
    const call = /^(?:> )?(\S+)\([^()]*\)$/.exec(previous)?.[1]
    if (file && call)
      found.at(-1)?.frames.push({name: call.slice(call.lastIndexOf('/') + 1), file, line: Number(number)})
    previous = line.trim()
  }
  return found
}

/** No goroutine bears a test's name, and parallel subtests share one function. The one that has waited longest is taken. */
function stacksOfTest(text: string, name: string): Stack[] {
  const all = goroutinesIn(text)
  const has = ({frames}: Stack, wanted: (name: string) => boolean): boolean => frames.some(({name}) => wanted(name))
  const waitsForOthers = (one: Stack): boolean => has(one, name => /^testing\.\(\*T\)\.(Run|Parallel)$/.test(name))
  const inFunction = (one: Stack): boolean => has(one, call => call.split('.').includes(name.split('/')[0] ?? ''))
  const [own] = all
    .filter(one => has(one, name => name === 'testing.tRunner') && !waitsForOthers(one))
    .filter(({frames}) => frames.some(({name}) => !/^(testing|runtime)\./.test(name)))
    .sort((a, b) => Number(inFunction(b)) - Number(inFunction(a)) || b.minutes - a.minutes)
  return all.map(one => ({...one, isTests: one === own}))
}

/** Each interrupted process prints a report, which names its spec before the goroutines. */
function stacksOfSpec(text: string, {test}: RunningTest): Stack[] {
  const reports = text.split(/^(?=\s{0,20}Interrupted by User)/m).filter(part => /^ {0,20}goroutine \d/m.test(part))
  const words = test.name.replace(/^\[\w+\] ?/, '').split(' [')[0] ?? ''
  const all = goroutinesIn(reports.find(report => report.includes(words)) ?? reports[0] ?? '')
  const own =
    all.find(({caption}) => caption === 'Spec Goroutine') ??
    all.find(({frames}) => frames.some(({name}) => /\.runNode\.func\d/.test(name)))
  return all.map(one => ({...one, isTests: one === own}))
}

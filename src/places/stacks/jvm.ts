// jcmd asks a JVM for its threads, and leaves it running.
import {basename, dirname, join} from 'node:path'
import type {Description} from '../../results/fold.ts'
import type {Frame, Stack} from '../../results/hang.ts'
import {remembering, unique} from '../../system/collections.ts'
import {tryReadText} from '../../system/files.ts'
import {projectFiles} from '../../system/glob.ts'
import {slashed} from '../../system/paths.ts'
import {ask} from '../../system/process.ts'
import {type LiveProcess, listProcesses, programOf, treeOf} from '../../system/process-tree.ts'
import {escapeRegExp} from '../../system/text.ts'
import type {RunningTest} from '../live-events.ts'
import type {StackRequest, TakenStacks} from './stack-taker.ts'

const FRAME = /^\tat (\S{1,1000})\((?:[^()/]{1,100}\/)?([^():]{1,200})(?::(\d+))?\)$/gm
const FRAMEWORK = /^org\.(junit|testng|spockframework)\./
/** JUnit 5 and 4 call a test, as against its set-up or one of its parameters. */
const CALLS_TEST = /\.interceptTestMethod$|\.statements\.InvokeMethod\.evaluate$/

export async function takeStacks({tests, processes, root, env}: StackRequest): Promise<TakenStacks> {
  // Gradle's workers belong to its daemon, which tells of their tests.
  const all = listProcesses()
  const workers = tests.flatMap(({pid}) => treeOf(all, pid)).filter(({argv}) => /Test Executor/.test(argv.join(' ')))
  const isJava = ({argv: [program = '']}: LiveProcess): boolean => basename(program) === 'java'
  const dumps = await Promise.all(
    (workers.length > 0 ? unique(workers) : processes).filter(isJava).map(async ({pid}) => {
      return (await ask([join(dirname(programOf(pid)), 'jcmd'), String(pid), 'Thread.print'], {cwd: root, env})) ?? ''
    })
  )
  const sources = await projectFiles(root, ['**/*.{java,kt,scala,groovy}'])
  const sourceOf = remembering((tail: string) => sources.find(path => slashed(path).endsWith(`/${tail}`)))
  const threads = dumps.map(dump => threadsIn(dump, sourceOf))
  return {
    text: () => dumps.join('\n\n'),
    stacksOf(test) {
      const own = threadOf(test, threads.flat())
      const jvm = threads.find(some => own && some.includes(own)) ?? threads.flat()
      return jvm.map(one => ({...one, isTests: one === own}))
    },
    testWithin: test => testIn(threadOf(test, threads.flat()), test)
  }
}

/** A frame has a `file` only if the project holds its source. */
function threadsIn(dump: string, sourceOf: (tail: string) => string | undefined): Stack[] {
  return dump
    .split(/^(?=")/m)
    .map(part => ({
      title: `thread [${/Thread\.State: (\w+)/.exec(part)?.[1]}]`,
      frames: [...part.matchAll(FRAME)].map(([, name = '', file = '', line]) => ({
        name,
        file: sourceOf([...name.split('.').slice(0, -2), file].join('/')) ?? '',
        line: Number(line)
      }))
    }))
    .filter(({frames}) => frames.length > 0)
}

const classOf = ({name}: Frame): string => name.slice(0, name.lastIndexOf('.'))
const methodOf = ({name}: Frame): string => name.slice(name.lastIndexOf('.') + 1)

/** An inherited test shows the class that declares it, so the only thread with a test in it will do. */
function threadOf({test}: RunningTest, threads: readonly Stack[]): Stack | undefined {
  const testing = threads.filter(
    ({frames}) => frames.some(({name}) => FRAMEWORK.test(name)) && frames.some(f => f.file)
  )
  const having = (wanted: (frame: Frame) => boolean): Stack | undefined =>
    testing.find(({frames}) => frames.some(wanted))
  return (
    having(({name}) => name === `${test.classname}.${test.name.split(/[([]/)[0]}`) ??
    having(frame => classOf(frame) === test.classname) ??
    (testing.length === 1 ? testing[0] : undefined)
  )
}

/** Only a plain method is sure to have its own name in the reports. Anything else counts as a hook of its class. */
function testIn(thread: Stack | undefined, {test}: RunningTest): Description<object> | undefined {
  const running = test.classname
  const frames = thread?.frames ?? []
  const caller = frames.findLastIndex(({name}) => CALLS_TEST.test(name))
  const entry = frames.slice(0, caller < 0 ? undefined : caller).findLast(({file}) => file)
  if (!entry) return undefined
  const name = methodOf(entry)
  // TestNG's classes all run as one, and a nested class runs within its outer one.
  const classname = running === 'TestSuite' || classOf(entry).startsWith(`${running}$`) ? classOf(entry) : running
  const source = tryReadText(entry.file) ?? ''
  const takesNothing = new RegExp(`\\b${escapeRegExp(name)}\\s*\\(\\s*\\)`).test(source)
  const isPlain = caller >= 0 && takesNothing && !source.includes('Parameterized.class')
  return {...test, suite: classname, classname, name, ...(!isPlain && {hook: true})}
}

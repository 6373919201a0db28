// On SIGWINCH, which a process otherwise ignores, pytest's plug-in writes the stacks of its threads and tasks to a file.
import {existsSync, truncateSync} from 'node:fs'
import {join} from 'node:path'
import type {Stack} from '../../results/hang.ts'
import {tryReadText} from '../../system/files.ts'
import {signalEach} from '../../system/process-tree.ts'
import {pollFor} from '../../system/waiting.ts'
import type {StackRequest, TakenStacks} from './stack-taker.ts'

const DUMP_MS = 1000
/** The plug-in's last line. It never comes from a process that is stuck in native code. */
const END = 'End of stacks'
const FRAME = /^ {2}File "(.{1,1000})", line (\d+) in (.*)$/gm

export async function takeStacks({processes, folder}: StackRequest): Promise<TakenStacks> {
  const pathOf = ({pid}: {readonly pid: number}): string => join(folder, `stacks-${pid}.txt`)
  const armed = processes.filter(one => existsSync(pathOf(one)))
  const texts = (): string[] => armed.map(one => tryReadText(pathOf(one)) ?? '')
  // A terminal sends that signal too.
  for (const one of armed) truncateSync(pathOf(one))
  signalEach(armed, 'SIGWINCH')
  await pollFor(DUMP_MS, () => texts().every(text => text.includes(END)))
  const dumps = texts()
  return {
    text: () => dumps.join('\n'),
    stacksOf({test}) {
      // Each of xdist's workers says which test it has.
      const own = dumps.find(dump => dump.includes(`::${test.name}\n`)) ?? dumps.join('\n')
      return stacksIn(own, test.name.split('[')[0] ?? '')
    }
  }
}

/** Tests and fixtures run in the thread of pytest's own loop. While that runs an idle event loop, a task is waiting. */
function stacksIn(dump: string, testFunction: string): Stack[] {
  const all = dump.split(/^(?=Thread |Current thread |Task$)/m).map(part => ({
    title: part.startsWith('Task') ? 'task' : 'thread',
    frames: [...part.matchAll(FRAME)].map(([, file = '', line, name = '']) => ({name, file, line: Number(line)}))
  }))
  const calls = (wanted: string) => (one: Stack) => one.frames.some(({name}) => name === wanted)
  const thread = all.find(calls('pytest_runtest_protocol'))
  const tasks = thread?.frames[0]?.file.endsWith('selectors.py') ? all.filter(({title}) => title === 'task') : []
  const task = tasks.find(calls(testFunction)) ?? tasks[0]
  const own = {
    title: (task ?? thread)?.title ?? '',
    frames: [task, thread].flatMap(one => one?.frames ?? []),
    isTests: true
  }
  return [own, ...all.filter(one => one !== thread && one !== task)].filter(({frames}) => frames.length > 0)
}

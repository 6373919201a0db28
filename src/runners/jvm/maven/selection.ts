import {writeFile} from 'node:fs/promises'
import {join, sep} from 'node:path'
import {everFailed, hasRun} from '../../../results/status.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {projectFiles} from '../../../system/glob.ts'
import {escapeRegExp} from '../../../system/text.ts'
import {inBatches} from '../../selection.ts'
import {type Chosen, classOf, isWholeMethod, type JvmCase, type JvmRerun, methodOf, outerClassOf} from '../classes.ts'
import type {MavenCommand} from './command.ts'
import {isCutOff} from './outcome.ts'

type Plugin = 'surefire' | 'failsafe'

export const NO_TEST = 'FlakegateSelectsNone'
const TEST_PROPERTY = {surefire: 'Dtest', failsafe: 'Dit.test'}

export function pluginOf(test: JvmCase): Plugin {
  return test.selector?.plugin === 'failsafe' ? 'failsafe' : 'surefire'
}

/** One test's part of `-Dtest`. Surefire cannot select one invocation of a parameterised method. */
export function patternOf({test, wholeClass}: Chosen): string {
  const method = methodOf(test)
  if (wholeClass || !method) return outerClassOf(test)
  // JUnit 4's parameters are part of the method's name.
  return `${test.classname}#${method}${test.name.startsWith(`${method}[`) ? `+${method}[*]` : ''}`
}

/** Properties that run just these tests, in whichever modules have them. */
export function selecting(chosen: readonly Chosen[]): string[] {
  const of = (plugin: Plugin): string =>
    unique(chosen.filter(({test}) => pluginOf(test) === plugin).map(patternOf)).join(',')
  // -DskipTests would stop Failsafe too.
  return [`-Dtest=${of('surefire') || NO_TEST}`, of('failsafe') ? `-Dit.test=${of('failsafe')}` : '-DskipITs']
}

/** Properties that leave out what need not run again: finished classes, or in a whole run the methods of `except`. */
export async function leavingOut(
  request: JvmRerun,
  command: MavenCommand,
  {root, dir}: {readonly root: string; readonly dir: string}
): Promise<string[]> {
  const sources = request.kind === 'select' ? await sourceCounter(root) : undefined
  const added: string[] = []
  for (const plugin of ['surefire', 'failsafe'] as const) {
    const patterns = sources ? finishedClasses(request, plugin, sources) : methodsToLeaveOut(request, plugin)
    const users = command.value(TEST_PROPERTY[plugin])
    if (patterns.length === 0 || command.value(`D${plugin}.excludesFile`)) continue
    if (users) {
      // Maven ignores excludes beside -Dtest. What does not fit on the command line runs again.
      const [some = []] = inBatches(patterns, pattern => `!${pattern}`)
      added.push(`-${TEST_PROPERTY[plugin]}=${[users, ...some].join(',!')}`)
    } else {
      const file = join(dir, `${plugin}-excludes.txt`)
      await writeFile(file, `${patterns.join('\n')}\n`)
      added.push(`-D${plugin}.excludesFile=${file}`)
    }
  }
  return added
}

/** Patterns for the classes that need not run again. `sources` counts a class's source files in all modules. */
export function finishedClasses(request: JvmRerun, plugin: Plugin, sources: (className: string) => number): string[] {
  const [done, wanted] = [new Set(request.except), new Set('tests' in request ? request.tests : [])]
  const isOpen = (test: JvmCase): boolean =>
    wanted.has(test) ||
    (!test.hook && hasRun(test) && !done.has(test)) ||
    (test.selector?.failFast === true && (isCutOff(test) || everFailed(test)))
  const own = request.known.filter(test => pluginOf(test) === plugin)
  return [...groupBy(own, test => (classOf(test) ? outerClassOf(test) : ''))]
    .filter(([name, tests]) => name !== '' && tests.some(test => done.has(test) && hasRun(test)) && !tests.some(isOpen))
    .filter(([name, tests]) => sources(name) <= unique(tests.map(test => test.group)).length)
    .map(([name]) => `%regex[${escapeRegExp(name.replaceAll('.', '/'))}(\\$.*)?.class]`)
}

/** Patterns for those of `except` that can be left out alone. A pattern holds in every module. */
function methodsToLeaveOut({known, except}: JvmRerun, plugin: Plugin): string[] {
  const patterns = (tests: readonly JvmCase[]): string[] => tests.map(test => patternOf({test, wholeClass: false}))
  const unwanted = new Set(except)
  const wanted = new Set(patterns(known.filter(test => !unwanted.has(test))))
  const own = except.filter(test => pluginOf(test) === plugin && isWholeMethod(test))
  return unique(patterns(own)).filter(pattern => !wanted.has(pattern))
}

/** Counts the source files of a class, over all modules. */
async function sourceCounter(root: string): Promise<(className: string) => number> {
  const counts = new Map<string, number>()
  for (const path of await projectFiles(root, ['**/*.{java,kt,groovy,scala}', '!**/target'])) {
    const parts = path.replace(/\.\w+$/, '').split(sep)
    for (const start of parts.keys()) {
      const name = parts.slice(start).join('.')
      counts.set(name, (counts.get(name) ?? 0) + 1)
    }
  }
  return className => counts.get(className) ?? 0
}

import {everFailed, hasRun} from '../../../results/status.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {escapeRegExp} from '../../../system/text.ts'
import {classOf, isWholeMethod, type JvmCase, methodOf, outerClass} from '../classes.ts'
import {isCutOff} from './outcome.ts'

export type Plugin = 'surefire' | 'failsafe'

export const TEST_PROPERTY: Readonly<Record<Plugin, string>> = {surefire: 'test', failsafe: 'it.test'}

export function pluginOf(test: JvmCase): Plugin {
  return test.selector?.plugin === 'failsafe' ? 'failsafe' : 'surefire'
}

/** One test's part of `-Dtest`. Surefire cannot select one invocation of a parameterised method. */
export function patternOf(test: JvmCase, wholeClass: boolean): string {
  const method = methodOf(test)
  if (wholeClass || !method) return outerClass(classOf(test) ?? '')
  // JUnit 4's parameters are part of the method's name.
  return `${test.classname}#${method}${test.name.startsWith(`${method}[`) ? `+${method}[*]` : ''}`
}

/** Properties that run just these tests, in whichever modules have them. */
export function selecting(tests: readonly JvmCase[], wholeClass: boolean, except: readonly string[] = []): string[] {
  const of = (plugin: Plugin): string => {
    const patterns = unique(tests.filter(test => pluginOf(test) === plugin).map(test => patternOf(test, wholeClass)))
    return patterns.length > 0 ? [...patterns, ...except.map(pattern => `!${pattern}`)].join(',') : ''
  }
  // -DskipTests would stop Failsafe too.
  return [
    `-Dtest=${of('surefire') || 'FlakegateSelectsNone'}`,
    of('failsafe') ? `-Dit.test=${of('failsafe')}` : '-DskipITs'
  ]
}

/** Patterns for the classes that need not run again. `sources` counts a class's source files in all modules. */
export function finishedClasses(
  known: readonly JvmCase[],
  {failsFast, sources}: {readonly failsFast: boolean; readonly sources: (className: string) => number}
): string[] {
  return [...groupBy(known, test => outerClass(classOf(test) ?? ''))]
    .filter(([name, tests]) => {
      const cut = failsFast && tests.some(test => isCutOff(test) || everFailed(test))
      const reached = tests.some(test => !test.hook && hasRun(test))
      return name !== '' && reached && !cut && sources(name) <= unique(tests.map(test => test.group)).length
    })
    .map(([name]) => `%regex[${escapeRegExp(name.replaceAll('.', '/'))}(\\$.*)?.class]`)
}

/** Patterns for those of `unwanted` that can be left out alone. A pattern holds in every module. */
export function avoidable(unwanted: readonly JvmCase[], known: readonly JvmCase[]): string[] {
  const avoided = new Set(unwanted)
  const wanted = new Set(known.filter(test => !avoided.has(test)).map(test => patternOf(test, false)))
  return unique(unwanted.filter(isWholeMethod).map(test => patternOf(test, false))).filter(each => !wanted.has(each))
}

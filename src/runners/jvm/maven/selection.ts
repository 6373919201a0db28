import {everFailed, hasRun} from '../../../results/status.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {escapeRegExp} from '../../../system/text.ts'
import type {Selection, Whole} from '../../runner.ts'
import {type Chosen, classOf, isWholeMethod, type JvmCase, type JvmSelector, methodOf, outerClass} from '../classes.ts'
import {isCutOff} from './outcome.ts'

export type Plugin = 'surefire' | 'failsafe'

export const NO_TEST = 'FlakegateSelectsNone'
export const TEST_PROPERTY: Readonly<Record<Plugin, string>> = {surefire: 'test', failsafe: 'it.test'}

export function pluginOf(test: JvmCase): Plugin {
  return test.selector?.plugin === 'failsafe' ? 'failsafe' : 'surefire'
}

/** One test's part of `-Dtest`. Surefire cannot select one invocation of a parameterised method. */
export function patternOf({test, wholeClass}: Chosen): string {
  const method = methodOf(test)
  if (wholeClass || !method) return outerClass(classOf(test) ?? '')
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

/** Patterns for the classes that need not run again. `sources` counts a class's source files in all modules. */
export function finishedClasses(
  {known, except, tests: asked}: Selection<JvmSelector>,
  plugin: Plugin,
  sources: (className: string) => number
): string[] {
  const [done, wanted] = [new Set(except), new Set(asked)]
  const isOpen = (test: JvmCase): boolean =>
    wanted.has(test) ||
    (!test.hook && hasRun(test) && !done.has(test)) ||
    (test.selector?.failFast === true && (isCutOff(test) || everFailed(test)))
  const own = known.filter(test => pluginOf(test) === plugin)
  return [...groupBy(own, test => outerClass(classOf(test) ?? ''))]
    .filter(([name, tests]) => name !== '' && tests.some(test => done.has(test) && hasRun(test)) && !tests.some(isOpen))
    .filter(([name, tests]) => sources(name) <= unique(tests.map(test => test.group)).length)
    .map(([name]) => `%regex[${escapeRegExp(name.replaceAll('.', '/'))}(\\$.*)?.class]`)
}

/** Patterns for those of `except` that can be left out alone. A pattern holds in every module. */
export function methodsToLeaveOut({known, except}: Whole<JvmSelector>, plugin: Plugin): string[] {
  const patterns = (tests: readonly JvmCase[]): string[] => tests.map(test => patternOf({test, wholeClass: false}))
  const unwanted = new Set(except)
  const wanted = new Set(patterns(known.filter(test => !unwanted.has(test))))
  const own = except.filter(test => pluginOf(test) === plugin && isWholeMethod(test))
  return unique(patterns(own)).filter(pattern => !wanted.has(pattern))
}

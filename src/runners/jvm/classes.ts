// What Maven and Gradle have in common: how JUnit and TestNG name tests, and how a class's set-up fails.

import {hasFailed, hasPassed, hasRun} from '../../results/status.ts'
import type {Gap, TestCase} from '../../results/test.ts'
import {groupBy} from '../../system/collections.ts'
import type {Selection, Whole} from '../runner.ts'
import {testsInPart} from '../selection.ts'

export interface JvmSelector {
  readonly testNg?: boolean
  /** Maven's module, as a path. */
  readonly module?: string
  readonly plugin?: 'surefire' | 'failsafe'
  /** Gradle's task, such as `:core:test`. */
  readonly task?: string
  /** That task stops at its first failure. */
  readonly failFast?: boolean
}

export type JvmCase = TestCase<JvmSelector>
export type JvmRerun = Selection<JvmSelector> | Whole<JvmSelector>

const IDENTIFIER = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`
const CLASS = new RegExp(String.raw`^${IDENTIFIER}(\.${IDENTIFIER})*$`, 'u')
const METHOD = new RegExp(`^(${IDENTIFIER})(?:$|[([{])`, 'u')

/** Undefined where the report holds a display name in place of the class. */
export function classOf(test: JvmCase): string | undefined {
  return [test.classname, test.suite].find(name => CLASS.test(name))
}

/** The method of `a`, `a()`, `a(int)[2]` or `a[0]`. Undefined for a hook or a display name. */
export function methodOf(test: JvmCase): string | undefined {
  return test.hook || !CLASS.test(test.classname) ? undefined : METHOD.exec(test.name)?.[1]
}

/** Whether the test is all that its method holds, so that leaving out the method leaves out no other. */
export function isWholeMethod(test: JvmCase): boolean {
  return !test.selector?.testNg && test.name.replace(/\(\)$/, '') === methodOf(test)
}

export function outerClass(name: string): string {
  return name.split('$')[0] ?? ''
}

/** Its nested classes, and for a parameter its method. */
export function containersOf(test: JvmCase): string[] {
  const method = test.name.includes('[') ? methodOf(test) : undefined
  const parts = [...test.classname.split('$').slice(1), ...(method ? [`${method}()`] : [])]
  return parts.map((_, index) => parts.slice(0, index + 1).join('.'))
}

/** Whether a test or hook that this round does not retry has failed and never passed. */
export function othersStillFail(request: JvmRerun): boolean {
  const retried = new Set(request.kind === 'select' ? request.tests : [])
  return request.known.some(test => !retried.has(test) && hasRun(test) && !hasPassed(test))
}

/** The tests to select, and which of them need their whole class. Undefined means all. Held-back tests ride along. */
export function selectionOf(request: JvmRerun): {tests: JvmCase[]; wholeClass(test: JvmCase): boolean} | undefined {
  const {scope = 'test', gaps = []} = request.kind === 'select' ? request : {}
  const named = request.kind === 'select' ? request.tests : testsInPart(request)
  if (!named?.every(classOf) || scope === 'all') return undefined
  const heldBack = gaps.flatMap(gap => gap.tests ?? [])
  // TestNG refuses to run a method without those that it depends on.
  const needy = [...heldBack, ...named.filter(test => test.hook || test.selector?.testNg)]
  const groups = request.kind === 'whole' ? (request.part?.groups ?? []) : []
  const whole = new Set([...groups, ...needy.map(test => test.group)])
  return {tests: [...named, ...heldBack], wholeClass: test => scope === 'group' || whole.has(test.group)}
}

/** A class whose set-up failed is reported as that one failure, without its tests. */
export function setUpGaps(cases: readonly JvmCase[]): Gap<JvmSelector>[] {
  const hooks = cases.filter(test => test.hook && hasFailed(test))
  const ran = groupBy(hooks.length > 0 ? cases.filter(test => !test.hook && hasRun(test)) : [], test => test.group)
  return hooks
    .filter(hook => !ran.get(hook.group)?.some(test => `${test.classname}$`.startsWith(`${hook.classname}$`)))
    .map(hook => ({
      code: 'set-up',
      cause: `the set-up of ${hook.classname} failed`,
      group: hook.group,
      waitsFor: [hook]
    }))
}

/** The gap of a build that a failed test stopped, which a narrow retry leaves open. */
export function stoppedBuild(tool: string, waitsFor: readonly JvmCase[], suspected = false): Gap<JvmSelector> {
  const cause = suspected ? `${tool} may have stopped at the failure` : `${tool} stopped at the failure`
  // No test is in this group, so the gap does not keep a class's hook from counting as passed.
  return {code: 'after-tests', cause, waitsFor, suspected, group: 'the rest of the build'}
}

/** Of the gaps that ride along with a retry, those that it does not close: all but a class's own. */
export function carriedOver(gaps: readonly Gap<JvmSelector>[], failed: readonly JvmCase[]): Gap<JvmSelector>[] {
  return gaps
    .filter(({code}) => code === 'after-tests' || code === 'fail-fast')
    .map(gap => ({...gap, waitsFor: failed}))
}

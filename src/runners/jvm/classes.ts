// What Maven and Gradle have in common: how JUnit and TestNG name tests, and how a class's set-up fails.

import {HUNG} from '../../results/hang.ts'
import {hasFailed, hasPassed, hasRun} from '../../results/status.ts'
import type {Gap, TestCase} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {nested} from '../findings.ts'
import type {Request, Selection, Whole} from '../runner.ts'

export interface JvmSelector {
  readonly testNg?: boolean
  /** Maven's module, as a path. */
  readonly module?: string
  readonly plugin?: 'surefire' | 'failsafe'
  /** Gradle's task, such as `:core:test`. */
  readonly task?: string
  /** Its task or build stops at a failure, perhaps in the middle of a class. */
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

/** The top-level class, which is what a rerun of the test's group selects. */
export function outerClassOf(test: JvmCase): string {
  return (classOf(test) ?? test.classname).split('$')[0] ?? ''
}

/** Two modules or tasks can hold classes of one name, so `prefix` tells their groups apart. */
export function placed(test: JvmCase, prefix: string, selector: JvmSelector): JvmCase {
  const method = test.name.includes('[') ? methodOf(test) : undefined
  const containers = nested([...test.classname.split('$').slice(1), ...(method ? [`${method}()`] : [])], '.')
  return {...test, group: prefix + outerClassOf(test), containers, selector}
}

/** Whether a test or hook that this round does not retry has failed and never passed. */
export function othersStillFail(request: JvmRerun): boolean {
  const except = new Set(request.except)
  const retried = new Set(narrowTo(request)?.map(({test}) => test))
  return request.known.some(test => stillFails(test) && (except.has(test) || (test.hook && !retried.has(test))))
}

export function stillFails(test: JvmCase): boolean {
  return hasRun(test) && !hasPassed(test)
}

/** One test to run, or its whole class. */
export interface Chosen {
  readonly test: JvmCase
  readonly wholeClass: boolean
}

/** What a narrow rerun selects. Undefined where the build runs all its tests, less those to leave out. */
export function narrowTo(request: Request<JvmSelector>): Chosen[] | undefined {
  if (request.kind !== 'select' || request.groups === 'all') return undefined
  // TestNG refuses to run a method without those that it depends on.
  const ofTestNg = request.tests.filter(test => test.selector?.testNg)
  const whole = new Set([...request.groups, ...ofTestNg.map(test => test.group)])
  const tests = unique([...request.tests, ...request.known.filter(test => whole.has(test.group))])
  return tests.every(classOf) ? tests.map(test => ({test, wholeClass: whole.has(test.group)})) : undefined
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

/** A build that was stopped for a hang has tests left, and then all that follows them. */
export function gapsOfHang(tool: string, cases: readonly JvmCase[]): Gap<JvmSelector>[] {
  return [HUNG, stoppedBuild(tool, cases.filter(hasFailed))]
}

/** The gap of a build that a failed test stopped, which a narrow retry leaves open. */
export function stoppedBuild(tool: string, waitsFor: readonly JvmCase[], suspected = false): Gap<JvmSelector> {
  const cause = suspected ? `${tool} may have stopped at the failure` : `${tool} stopped at the failure`
  return {code: 'after-tests', cause, waitsFor, suspected}
}

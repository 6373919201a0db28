// TestNG writes a failed set-up method as a test, and the tests that a failure held back as skipped.

import {hasFailed, hasRun} from '../../results/status.ts'
import type {Gap} from '../../results/test.ts'
import {groupBy} from '../../system/collections.ts'
import type {JvmCase, JvmSelector} from './classes.ts'

const DEPENDS = /depends on not successfully finished/
const CONFIGURATION = /org\.testng\.[\w.$]{1,100}\.invokeConfigurations\(/

/** Marks hooks and held-back tests. Cases that TestNG did not run, as far as can be told, stay as they are. */
export function readTestNg(all: readonly JvmCase[], known: boolean): {cases: JvmCase[]; gaps: Gap<JvmSelector>[]} {
  const failed = all.filter(hasFailed)
  const endings = failed.flatMap(test => test.attempts.slice(-1))
  const testNg =
    known || all.some(({suite}) => suite === 'TestSuite') || endings.some(({detail}) => detail?.includes('org.testng.'))
  if (!testNg) return {cases: [...all], gaps: []}
  // A set-up method's message is repeated on each test that it held back.
  const messages = new Set(endings.flatMap(({message}) => ['', message]))
  const ran = new Set(all.filter(hasRun).map(test => test.id))
  const heldBack = ({id, attempts}: JvmCase): boolean =>
    !ran.has(id) && attempts.some(({message}) => DEPENDS.test(message) || messages.has(message))
  const cases = all.map((reported): JvmCase => {
    const test = {...reported, selector: {...reported.selector, testNg: true}}
    if (hasRun(test))
      return test.attempts.some(({detail}) => CONFIGURATION.test(detail ?? '')) ? {...test, hook: true} : test
    return {...test, attempts: test.attempts.map(attempt => ({...attempt, deliberate: !heldBack(test)}))}
  })
  const gaps = [...groupBy(cases.filter(heldBack), test => test.group)].map(([group, tests]) => ({
    code: 'sequence' as const,
    cause: 'a test or set-up method that they depend on failed',
    group,
    tests,
    waitsFor: cases.filter(hasFailed)
  }))
  return {cases, gaps}
}

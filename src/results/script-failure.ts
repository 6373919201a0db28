// A failure of the step's own script is listed like a test, so that history, issues and reports need nothing of their own.
import type {TestIdentity} from './test.ts'

const identityOf = (name: string): TestIdentity => ({id: `step::${name}`, suite: 'step', classname: 'step', name})

/** What the script does before any test has started. */
export const SET_UP = identityOf('set-up')
/** What it does after a test runner has ended. */
export const TEAR_DOWN = identityOf('tear-down')

/** Whether this stands for a part of the script, and so is in none of the counts of tests. */
export function isScriptPart({id}: Pick<TestIdentity, 'id'>): boolean {
  return id === SET_UP.id || id === TEAR_DOWN.id
}

// Among which other tests a test is repeated. It may need some of them, or fail only because of them.
import type {Round} from '../results/round.ts'
import {everFailed, hasPassed, hasRun} from '../results/status.ts'
import {groupBy, sum} from '../system/collections.ts'
import {failuresOf, type Ledger, nameKey, parentKeys, roundOf, type Tracked, usualSeconds} from './ledger.ts'
import type {GateState} from './state.ts'

export interface Context {
  /** All the invocation's tests, its file or package, its parent test with all subtests, or the test alone. */
  readonly scope: 'all' | 'group' | 'parent' | 'test'
  /** The test to ask for. Tests that share it are repeated at the cost of one. */
  readonly selects: Tracked
  /** The tests' own time. */
  readonly ms: number
  /** Whether passes here say anything of the failure that is in question. */
  readonly isTelling: boolean
}

/** Where the test is known to have failed: `alone` too, only in its `suite`, or `nowhere`. */
type Failed = 'alone' | 'suite' | 'nowhere'

/** Gives a test's contexts, the widest first. */
export function contextFinder({ledger, wholeMs, abilities}: GateState): (test: Tracked, failed: Failed) => Context[] {
  const {isolatesGroups} = abilities
  const ran = ledger.filter(hasRun)
  const msOf = (tests: readonly Tracked[]): number => 1000 * sum(tests.map(usualSeconds))
  // Asking for a test whose failure stands would run it again.
  const standInFor = (tests: readonly Tracked[]): Tracked | undefined =>
    tests.find(test => !test.hook && hasPassed(test))
  const groups = new Map(
    [...groupBy(ran, test => test.group)].map(([group, tests]) => [group, {tests, ms: msOf(tests)}])
  )
  const byName = new Map(ran.map(test => [nameKey(test), test]))
  // A cached result took no time in the first run.
  const allMs = Math.max(wholeMs, msOf(ran))
  return (test, failed) => {
    const group = test.group !== undefined && groups.size > 1 ? groups.get(test.group) : undefined
    const parent = byName.get(parentKeys(test)[0] ?? '')
    const isTelling = failed !== 'suite'
    const contexts: Context[] = []
    if (!(group && isolatesGroups && failed === 'nowhere'))
      contexts.push({scope: 'all', selects: standInFor(ran) ?? test, ms: allMs, isTelling: true})
    if (group) {
      const selects = standInFor(group.tests) ?? test
      contexts.push({scope: 'group', selects, ms: group.ms, isTelling: isTelling || isolatesGroups === true})
    }
    if (parent) contexts.push({scope: 'parent', selects: parent, ms: msOf([parent]), isTelling})
    return [...contexts, {scope: 'test', selects: test, ms: msOf([test]), isTelling}]
  }
}

/** Whether it failed a retry in which only failed tests ran. */
export function failedAlone(test: Tracked, ledger: Ledger, rounds: readonly Round[]): boolean {
  const retries = failuresOf(test)
    .flatMap(failure => rounds[roundOf(failure) - 1] ?? [])
    .filter(({purpose}) => purpose === 'retry')
  return retries.some(
    ({cases}) => cases.filter(one => hasRun(one) && !one.hook).length <= ledger.filter(everFailed).length
  )
}

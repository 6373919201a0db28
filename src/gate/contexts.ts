// Among which other tests a test is repeated. It may need some of them, or fail only because of them.
import type {Round} from '../results/round.ts'
import {everFailed, hasPassed, hasRun} from '../results/status.ts'
import {groupBy, sum} from '../system/collections.ts'
import {failuresOf, type Ledger, type Tracked, usualSeconds} from './ledger.ts'
import type {Abilities, GateState} from './state.ts'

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
export type Failed = 'alone' | 'suite' | 'nowhere'

/** Gives a test's contexts, the widest first. */
export function contextFinder(
  {ledger, wholeMs}: GateState,
  {isolatesGroups}: Abilities
): (test: Tracked, failed: Failed) => Context[] {
  const ran = ledger.filter(hasRun)
  const msOf = (tests: readonly Tracked[]): number => 1000 * sum(tests.map(usualSeconds))
  // Asking for a test whose failure stands would run it again.
  const standInFor = (tests: readonly Tracked[]): Tracked | undefined =>
    tests.find(test => !test.hook && hasPassed(test))
  const groups = new Map(
    [...groupBy(ran, test => test.group)].map(([group, tests]) => [group, {tests, ms: msOf(tests)}])
  )
  const byName = new Map(ran.map(test => [`${test.group}\0${test.name}`, test]))
  // A cached result took no time in the first run.
  const allMs = Math.max(wholeMs, msOf(ran))
  return (test, failed) => {
    const group = test.group !== undefined && groups.size > 1 ? groups.get(test.group) : undefined
    const parent = byName.get(`${test.group}\0${test.containers?.[0]}`)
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
  return failuresOf(test).some(({round = 1}) => {
    const {purpose, cases = []} = rounds[round - 1] ?? {}
    return (
      purpose === 'retry' && cases.filter(one => hasRun(one) && !one.hook).length <= ledger.filter(everFailed).length
    )
  })
}

// Whether a whole rerun ran the first run's tests, in their order.
import {hadItsTurn, hasRun} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import {groupBy, unique} from '../system/collections.ts'
import {failuresOf, ranIn, type Tracked} from './ledger.ts'
import type {GateState, LaunchResult} from './state.ts'

export interface Comparison {
  /** Tests that had run before, and now did not get their turn. */
  readonly missing: readonly Tracked[]
  /** Those that now skipped themselves, as one may that finds its work done. */
  readonly skipped: readonly Tracked[]
  readonly reordered: boolean
}

export function compareRuns(
  {ledger, first}: GateState,
  launches: readonly LaunchResult[],
  except: readonly TestCase[]
): Comparison {
  const cases = launches.flatMap(launch => launch.cases).filter(test => !test.hook)
  const isLeftOut = leftOutWith(except)
  const due = ledger.filter(test => !test.hook && hasRun(test) && !isLeftOut(test))
  const now = groupBy(cases.filter(hadItsTurn), caseKey)
  const absent = due.filter(test => !now.has(caseKey(test)))
  // A name that holds a generated value is new in each round, so one new name stands for one of each earlier round.
  const known = new Set(ledger.map(caseKey))
  const renamed = groupBy(
    cases.filter(test => hasRun(test) && !known.has(caseKey(test))),
    test => test.group
  )
  const gone = groupBy(absent, ({group, attempts}) => `${group}\0${attempts[0]?.round}`)
  const cutGroups = new Set(
    [...gone.values()].flatMap(tests => tests.slice(renamed.get(tests[0]?.group)?.length)).map(test => test.group)
  )
  const checksOrder = first.inOrder === true && launches.every(launch => launch.inOrder)
  return {
    missing: absent.filter(test => cutGroups.has(test.group)),
    skipped: due.filter(test => now.get(caseKey(test))?.some(hasRun) === false),
    reordered:
      checksOrder &&
      isReordered(
        due.filter(test => ranIn(test, 1)),
        cases.filter(hasRun)
      )
  }
}

/** Whether the test was over before any of `others` began, so that their trouble cannot have shielded it. */
export function ranBefore(test: TestCase, others: readonly TestCase[], cases: readonly TestCase[]): boolean {
  const find = (wanted: TestCase): number => cases.findIndex(one => caseKey(one) === caseKey(wanted))
  return others.every(other => {
    const [ours, theirs] = [find(test), find(other)]
    const [began, otherBegan] = [ours, theirs].map(index => cases[index]?.attempts[0]?.startedAt)
    if (ours < 0 || other.hook || test.hook || failuresOf(cases[ours] ?? test).length > 0) return false
    return began && otherBegan ? began < otherBegan : ours < theirs
  })
}

/** A test that is left out takes along its subtests, and a parent that has no other. */
function leftOutWith(except: readonly TestCase[]): (test: TestCase) => boolean {
  const keyOf = (group: string | undefined, name: string): string => `${group}\0${name}`
  const names = new Set(except.map(({group, name}) => keyOf(group, name)))
  const parents = new Set(except.flatMap(({group, containers = []}) => containers.map(name => keyOf(group, name))))
  return ({group, name, containers = [], outer}) =>
    parents.has(keyOf(group, name)) ||
    [name, ...containers, outer?.name ?? name].some(one => names.has(keyOf(group, one)))
}

/** Subtests do not count: a parent may make them in any order, such as that of a map. */
function isReordered(before: readonly TestCase[], now: readonly TestCase[]): boolean {
  const parents = new Set(before.map(({group, name}) => `${group}\0${name}`))
  const isOuter = ({group, containers = []}: TestCase): boolean =>
    !containers.some(name => parents.has(`${group}\0${name}`))
  const [earlier, later] = [before, now].map(tests => groupBy(tests.filter(isOuter), test => test.group))
  return [...(earlier ?? [])].some(([group, tests]) => {
    const [ids = [], laterIds = []] = [tests, later?.get(group) ?? []].map(some => unique(some.map(test => test.id)))
    const [inFirst, inLater] = [new Set(ids), new Set(laterIds)]
    return ids.filter(id => inLater.has(id)).join('\0') !== laterIds.filter(id => inFirst.has(id)).join('\0')
  })
}

// Whether a whole rerun ran the first run's tests, in their order.
import {hadItsTurn, hasRun} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import {groupBy, unique} from '../system/collections.ts'
import {hasOwnFailure, nameKey, parentKeys, ranIn, type Tracked} from './ledger.ts'
import type {GateState, LaunchResult} from './state.ts'

interface Comparison {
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
  const inFirstRun = due.filter(test => ranIn(test, 1))
  return {
    missing: absent.filter(test => cutGroups.has(test.group)),
    skipped: due.filter(test => now.get(caseKey(test))?.some(hasRun) === false),
    reordered: checksOrder && isReordered(inFirstRun, cases.filter(hasRun))
  }
}

/** Whether the test was over before any of `others` began, so that their trouble cannot have shielded it. */
export function ranBefore(test: TestCase, others: readonly TestCase[], cases: readonly TestCase[]): boolean {
  const find = (wanted: TestCase): number => cases.findIndex(one => caseKey(one) === caseKey(wanted))
  return others.every(other => {
    const [ours, theirs] = [find(test), find(other)]
    const [began, otherBegan] = [ours, theirs].map(index => cases[index]?.attempts[0]?.startedAt)
    if (ours < 0 || other.hook || test.hook || hasOwnFailure(cases[ours] ?? test)) return false
    return began && otherBegan ? began < otherBegan : ours < theirs
  })
}

/** A test that is left out takes along its subtests, and a parent that has no other. */
function leftOutWith(except: readonly TestCase[]): (test: TestCase) => boolean {
  const names = new Set(except.map(nameKey))
  const parents = new Set(except.flatMap(parentKeys))
  return test =>
    parents.has(nameKey(test)) ||
    [nameKey(test), nameKey({group: test.group, name: (test.outer ?? test).name}), ...parentKeys(test)].some(key =>
      names.has(key)
    )
}

/** Subtests do not count: a parent may make them in any order, such as that of a map. */
function isReordered(before: readonly TestCase[], now: readonly TestCase[]): boolean {
  const parents = new Set(before.map(nameKey))
  const isOuter = (test: TestCase): boolean => !parentKeys(test).some(key => parents.has(key))
  const [earlier, later] = [before, now].map(tests => groupBy(tests.filter(isOuter), test => test.group))
  return [...(earlier ?? [])].some(([group, tests]) => {
    const [ids = [], laterIds = []] = [tests, later?.get(group) ?? []].map(some => unique(some.map(test => test.id)))
    const [inFirst, inLater] = [new Set(ids), new Set(laterIds)]
    return ids.filter(id => inLater.has(id)).join('\0') !== laterIds.filter(id => inFirst.has(id)).join('\0')
  })
}

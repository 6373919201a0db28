import {hasRun, skippedItself} from '../results/status.ts'
import {caseKey, type TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import {isSelected} from './locate.ts'
import {distinct, isBelow} from './names.ts'

/** Tests that run together or not at all. */
export interface Suspect {
  /** One test, or the specs of an Ordered container. */
  readonly tests: readonly TestCase[]
  /** What it consists of, where each may depend on those before: those specs, or a Go test's subtests. */
  readonly steps: readonly TestCase[]
}

/** Go rounds a test's time to this. */
const ROUNDING_MS = 10

const startOf = (test: TestCase): number | undefined => test.attempts.find(({startedAt}) => startedAt)?.startedAt
const parentOf = ({containers}: TestCase): string => containers?.at(-1) ?? ''

/** The tests that ran or would run, by their start where the runner tells it, and else as the report has them. */
function inOrder(cases: readonly TestCase[]): TestCase[] {
  const tests = cases.filter(test => !test.hook && isSelected(test))
  const timed = tests.every(test => startOf(test) !== undefined)
  return distinct(timed ? tests.toSorted((a, b) => (startOf(a) ?? 0) - (startOf(b) ?? 0)) : tests)
}

/** The tests that started before the victim was over, in their order. */
function before(victim: TestCase | undefined, cases: readonly TestCase[]): TestCase[] {
  const order = inOrder(cases)
  const at = order.findIndex(test => victim && caseKey(test) === caseKey(victim))
  const seen = order[at]
  if (!seen) return []
  const end = (startOf(seen) ?? 0) + 1000 * (seen.attempts[0]?.seconds ?? 0) - ROUNDING_MS
  return order.filter((test, index) => index < at || (index > at && (startOf(test) ?? end) < end))
}

/** `nested`: a test can hold subtests. */
export function suspectsOf(victim: TestCase, cases: readonly TestCase[], nested: boolean): Suspect[] {
  const earlier = before(victim, cases)
  if (nested) return nestedSuspects(victim, earlier, cases)
  // The specs of the victim's own container can be left out one by one, since it passed without them.
  const containerOf = ({group, sequence}: TestCase): string | undefined =>
    sequence === undefined ? undefined : `${group}\0${sequence}`
  const units = groupBy(earlier, test => (containerOf(test) !== containerOf(victim) && containerOf(test)) || test)
  return [...units.values()].map(tests => ({tests, steps: tests}))
}

/** Top-level tests, and the siblings of the victim and of its parents. Other packages come first. */
function nestedSuspects(victim: TestCase, earlier: readonly TestCase[], cases: readonly TestCase[]): Suspect[] {
  const children = groupBy(distinct(cases.filter(hasRun)), test => `${test.group}\0${parentOf(test)}`)
  const isOwn = (test: TestCase): boolean => test.group === victim.group
  const isSuspect = (test: TestCase): boolean =>
    !isBelow(victim, test) &&
    !isBelow(test, victim) &&
    (test.containers ?? []).every(parent => isOwn(test) && victim.containers?.includes(parent))
  return earlier
    .filter(isSuspect)
    .toSorted((a, b) => Number(isOwn(a)) - Number(isOwn(b)))
    .map(test => ({tests: [test], steps: children.get(`${test.group}\0${test.name}`) ?? []}))
}

/** The tests that a run of `chosen` must leave out, though a driver would add them as company. */
export function allBut(chosen: readonly TestCase[], known: readonly TestCase[]): TestCase[] {
  const keys = new Set(chosen.map(caseKey))
  const names = new Set(chosen.map(test => test.name))
  const isWithin = ({containers = []}: TestCase): boolean => containers.some(parent => names.has(parent))
  return known.filter(test => !test.hook && !keys.has(caseKey(test)) && !isWithin(test))
}

/** How a run differed from the plan, whose last test is the victim. */
export interface Deviation {
  /** Planned tests that did not run, or only after the victim. */
  readonly missing: readonly TestCase[]
  /** Tests that ran before the victim and were not planned. */
  readonly extra: readonly TestCase[]
  readonly reordered: boolean
}

export function deviationOf(plan: readonly TestCase[], cases: readonly TestCase[]): Deviation {
  const order = before(plan.at(-1), cases.filter(hasRun))
  const indexes = new Map(order.map((test, index) => [caseKey(test), index]))
  const indexOf = (test: TestCase): number => indexes.get(caseKey(test)) ?? -1
  const declined = new Set(cases.filter(skippedItself).map(caseKey))
  const suspects = plan.slice(0, -1).filter(test => !declined.has(caseKey(test)))
  const kept = suspects.filter(test => indexOf(test) >= 0)
  const lastIn = new Map<string | undefined, number>()
  // A namesake in another package may come along, as do a Go test's parents.
  const related = (test: TestCase): boolean =>
    plan.some(({name, containers}) => name === test.name || containers?.includes(test.name))
  return {
    missing: suspects.filter(test => indexOf(test) < 0),
    extra: allBut(plan, order).filter(test => !related(test)),
    reordered: kept.some(test => {
      const last = lastIn.get(test.group) ?? -1
      lastIn.set(test.group, indexOf(test))
      return indexOf(test) < last
    })
  }
}

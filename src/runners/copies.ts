// A launch may write one run twice: to the results that Flakegate asked for, and to the user's own reports.
import {everFailed, hasFailed, hasRun} from '../results/status.ts'
import type {Report, TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'

type Cases<S extends object> = Pick<Report<S>, 'cases'>

/** The launch's own cases, and those of the user's that are no copy of them. */
export function casesOnce<S extends object>(
  own: readonly Cases<S>[],
  users: readonly Cases<S>[]
): readonly TestCase<S>[] {
  const ours = own.flatMap(report => report.cases)
  return [...ours, ...withoutCopies(ours, users).flatMap(report => report.cases)]
}

/**
 * The user's reports, in their order, without the cases that repeat `ours`. A case with one of our ids is a copy. What
 * is left of a report is a copy under other names if enough of our tests are still unaccounted for, and each failure
 * bears the name of one of their failures. `nameOf` gives the part of our test's name that any reporter keeps.
 */
export function withoutCopies<S extends object, R extends Cases<S>>(
  ours: readonly TestCase<S>[],
  users: readonly R[],
  nameOf: (test: TestCase<S>) => string = test => test.name
): R[] {
  if (ours.length === 0 || users.length === 0) return [...users]
  const hookFailed = ours.some(test => test.hook && hasFailed(test))
  // Some reporters write the tests behind a failed hook as failed.
  const mayShowAsFailed = (test: TestCase<S>): boolean => everFailed(test) || (hookFailed && !hasRun(test))
  const ourIds = new Set(ours.map(test => test.id))
  const failedIds = groupBy(ours.filter(mayShowAsFailed), test => test.id)
  const theirIds = new Set(users.flatMap(report => report.cases.map(test => test.id)))
  let unmatched = ours.filter(test => !theirIds.has(test.id))

  return users.map(report => {
    const failures = groupBy(report.cases.filter(hasFailed), test => test.id)
    const isOurs = ({id}: TestCase<S>): boolean =>
      ourIds.has(id) && (failures.get(id)?.length ?? 0) <= (failedIds.get(id)?.length ?? 0)
    const rest = report.cases.filter(test => !isOurs(test) && !(test.hook && hookFailed && unmatched.length > 0))
    const ran = rest.filter(test => (test.hook ? hasFailed(test) : hasRun(test)))
    if (unmatched.length === 0 || ran.length > unmatched.length) return {...report, cases: rest}
    const originals = new Set(ran.some(hasFailed) ? unmatched.filter(mayShowAsFailed) : [])
    const taken = new Set<TestCase<S>>()
    for (const failure of ran.filter(hasFailed)) {
      const original = findNamesake(failure, originals, nameOf)
      if (!original) return {...report, cases: rest}
      originals.delete(original)
      taken.add(original)
    }
    if (taken.size > 0) unmatched = unmatched.filter(test => !taken.has(test))
    return {...report, cases: []}
  })
}

/** A reporter may lengthen or shorten a name. Both lists are in the order of the run, so the search is short. */
function findNamesake<T extends TestCase>(theirs: T, ours: Iterable<T>, nameOf: (test: T) => string): T | undefined {
  const [long, short] = [words(`${theirs.classname} ${theirs.name}`), words(theirs.name)]
  for (const test of ours) {
    const name = words(nameOf(test))
    if (long.includes(name) || name.includes(short)) return test
  }
  return undefined
}

function words(name: string): string {
  return ` ${name} `.replace(/[\s\p{P}\p{Cc}>]+/gu, ' ')
}

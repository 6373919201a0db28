// One test has different names in different reports. This finds which are the same.
import type {Report, RunnerName} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {withoutCopies} from '../copies.ts'
import {fileOf, isSameFile, type Selector, type Test} from './choice.ts'

/** jest-junit fills in its template with `replace`, which turns `$&` into the placeholder. */
export function unmangled(name: string): string {
  return name.replace(/\{(title|classname)\}/g, '$$&')
}

/** A name without what reporters and their templates differ in. */
function loosely(name: string): string {
  return unmangled(name)
    .replace(/[\s\p{Cc}>›]+/gu, ' ')
    .trim()
}

/** The ways in which a report may have written the whole of a test's titles. */
function spellings({id, classname, name}: Test): string[] {
  return unique([name, `${classname} ${name}`, id.slice(id.indexOf('::') + 2)].map(loosely))
}

function ownKey({selector}: Test): string | undefined {
  return selector?.titles && `${selector.path}\0${selector.project}\0${JSON.stringify(selector.titles)}`
}

function mayShareFile(own: Test, other: Test): boolean {
  const file = fileOf(other)
  return file === undefined || isSameFile(fileOf(own) ?? '', file)
}

/**
 * Gives a plug-in's tests the identities that they have in `others`: earlier rounds, or the user's own report.
 * A loose match counts only if it is the only one, and no other test has a better claim to it.
 */
export function adoptIdentities<S extends Selector>(own: readonly Test<S>[], others: readonly Test<S>[]): Test<S>[] {
  const byKey = groupBy(others, ownKey)
  const foreign = others.filter(test => !ownKey(test))
  const byId = groupBy(foreign, test => test.id)
  const claimed = new Set(own.map(test => test.id))
  const unclaimed = foreign.filter(test => !claimed.has(test.id))
  const bySpelling = groupBy(
    unclaimed.flatMap(test => spellings(test).map(spelling => ({spelling, test}))),
    ({spelling}) => spelling
  )
  const ofEachFile = [...groupBy(others, fileOf)].flatMap(([file, tests]) => (file && tests[0]) || [])
  const groups = new Map<string | undefined, string | undefined>()

  const sole = (test: Test, candidates: readonly Test<S>[] = []): Test<S> | undefined => {
    const fitting = candidates.filter(
      other => mayShareFile(test, other) && other.selector?.project === test.selector?.project
    )
    // Both a.js and lib/a.js are ends of lib/a.js.
    const longest = Math.max(0, ...fitting.map(other => fileOf(other)?.length ?? 0))
    const best = fitting.filter(other => (fileOf(other)?.length ?? 0) === longest)
    return unique(best.map(other => other.id)).length === 1 ? best[0] : undefined
  }
  const spelled = (test: Test, name = ''): Test<S> | undefined =>
    sole(
      test,
      bySpelling.get(loosely(name))?.map(found => found.test)
    )
  const groupOf = (test: Test): string | undefined => {
    const file = fileOf(test)
    if (!groups.has(file)) {
      const near = ofEachFile.filter(other => mayShareFile(test, other))
      groups.set(file, near.find(other => other.group === test.group)?.group ?? absolute(near))
    }
    return groups.get(file) ?? test.group
  }

  return own.map(test => {
    const titles = test.selector?.titles ?? []
    const same =
      byKey.get(ownKey(test))?.[0] ??
      sole(test, byId.get(test.id)) ??
      spelled(test, titles.join(' ')) ??
      spelled(test, titles.at(-1))
    if (!same) return {...test, group: groupOf(test)}
    const {id, suite, classname, name, group} = same
    // Namesakes from a report without files stay together, since a pass counts only if all of them ran.
    return {...test, id, suite, classname, name, group, selector: fileOf(same) ? test.selector : same.selector}
  })
}

/** Mocha's and Node's reports name a group by its absolute path, where a plug-in has a relative one. */
function absolute(tests: readonly Test[]): string | undefined {
  return tests.find(({group}) => /^(\/|\w:)/.test(group ?? ''))?.group
}

/** Sorts the user's reports into copies of the plug-in's results, and the cases that are something else. */
export function sortReports<S extends Selector>(
  reports: readonly Report<S>[],
  own: readonly Test<S>[],
  runner: RunnerName
): {copies: Report<S>[]; others: Test<S>[]} {
  const comparable = (test: Test<S>): Test<S> & {readonly read: Test<S>} => ({
    ...test,
    name: unmangled(test.name),
    hook: test.hook || /\.[cm]?[jt]sx?$|"(before|after) (all|each)" hook/.test(test.name),
    read: test
  })
  const candidates = reports.filter(({producer = runner}) => producer === runner)
  const rests = withoutCopies(
    own,
    candidates.map(report => ({cases: report.cases.map(comparable)})),
    test => test.selector?.titles?.at(-1) ?? test.name
  )
  const restOf = new Map(candidates.map((report, index) => [report, rests[index]?.cases.map(({read}) => read)]))
  return {
    copies: candidates.filter(report => restOf.get(report)?.length === 0),
    others: reports.flatMap(report => restOf.get(report) ?? report.cases)
  }
}

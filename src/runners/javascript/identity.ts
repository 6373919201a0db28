// A test keeps the id that the user's own report gives it, which a template may have changed.
import {isAbsolute} from 'node:path'
import {groupBy, unique} from '../../system/collections.ts'
import {slashed} from '../../system/paths.ts'
import {fileOf, type Selector, type Test} from './choice.ts'
import {isSameFile} from './file-choice.ts'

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
  const claimed = new Set(own.map(test => test.id))
  const names = (byKey.get(undefined) ?? []).flatMap(test =>
    (claimed.has(test.id) ? [`\0${test.id}`] : spellings(test)).map(name => ({name, test}))
  )
  const byName = groupBy(names, ({name}) => name)
  const groupOf = groupFinder(others)

  return own.map(test => {
    const titles = test.selector?.titles ?? []
    const [same] =
      byKey.get(ownKey(test)) ??
      [`\0${test.id}`, loosely(titles.join(' ')), loosely(titles.at(-1) ?? '')].flatMap(
        name => soleMatch(test, byName.get(name)?.map(found => found.test) ?? []) ?? []
      )
    if (!same) return {...test, group: groupOf(test)}
    const {id, suite, classname, name, group} = same
    // Namesakes from a report without files stay together, since a pass counts only if all of them ran.
    return {...test, id, suite, classname, name, group, selector: fileOf(same) ? test.selector : same.selector}
  })
}

function soleMatch<T extends Test>(test: Test, candidates: readonly T[]): T | undefined {
  const fitting = candidates.filter(
    other => mayShareFile(test, other) && other.selector?.project === test.selector?.project
  )
  // Both a.js and lib/a.js are ends of lib/a.js.
  const longest = Math.max(0, ...fitting.map(other => fileOf(other)?.length ?? 0))
  const best = fitting.filter(other => (fileOf(other)?.length ?? 0) === longest)
  return unique(best.map(other => other.id)).length === 1 ? best[0] : undefined
}

/** Mocha's and Node's reports name a group by its absolute path, where a plug-in has a relative one. */
function groupFinder(others: readonly Test[]): (test: Test) => string | undefined {
  const absolute = others.filter(test => isAbsolute(test.group ?? ''))
  const groups = new Map(absolute.map(test => [slashed(test.group ?? ''), test.group]))
  return test => groups.get(fileOf(test) ?? '') ?? test.group
}

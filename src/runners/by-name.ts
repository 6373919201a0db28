// Selections for a runner that can be told which tests to run, but not which to leave out.

import type {TestCase} from '../results/test.ts'
import {groupBy, unique} from '../system/collections.ts'
import type {Request, Selection} from './runner.ts'
import {inBatches} from './selection.ts'

export interface Naming<S extends object> {
  /** What selects this test on a command line. */
  patternOf(test: Pick<TestCase<S>, 'name'> & Partial<TestCase<S>>): string
  /** The most bytes of patterns that one launch takes. */
  readonly limit?: number
  /** The names of all tests that the user's command selects. Without them, finishing a run repeats it. */
  list?(): Promise<readonly string[] | undefined>
}

/** The patterns of each launch. A launch without any runs what the user's command selects. */
export async function patternsFor<S extends object>(request: Request<S>, naming: Naming<S>): Promise<string[][]> {
  if (request.kind === 'list') return []
  if (request.kind === 'first') return [[]]
  const inLaunches = (tests: readonly Pick<TestCase, 'name'>[]): string[][] =>
    inBatches(unique(tests.map(test => naming.patternOf(test))), pattern => pattern, naming.limit)
  const except = new Set(request.except)
  const kept = request.known.filter(test => !except.has(test))
  if (request.kind === 'whole') {
    // In several launches it would be no whole run, so then it leaves nothing out.
    const launches = except.size > 0 ? inLaunches(kept) : []
    return launches.length === 1 ? launches : [[]]
  }
  if (request.groups === 'all') {
    const listed = except.size > 0 ? await naming.list?.() : undefined
    return listed ? inLaunches(namesLeft(listed, request)) : [[]]
  }
  const [groups, named] = [new Set<string | undefined>(request.groups), request.tests.filter(test => !except.has(test))]
  return inLaunches([...named, ...kept.filter(test => groups.has(test.group))])
}

/** A name that several tests share is left out only if all of them are. */
function namesLeft(listed: readonly string[], {except}: Pick<Selection, 'except'>): Pick<TestCase, 'name'>[] {
  const leftOut = groupBy(except, test => test.name)
  return listed.filter(name => !leftOut.get(name)?.pop()).map(name => ({name}))
}

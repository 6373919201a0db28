// Turns the tests to run into `-run` and `-skip`.
import {hadItsTurn, hasPassed} from '../../results/status.ts'
import {groupBy, unique} from '../../system/collections.ts'
import type {Selection} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {literal, mayMatch} from './patterns.ts'
import {type GoCase, type GoSelector, hasOwnFailure, parentsOf, prefixesOf, topOf} from './subtests.ts'

/** What a rerun is to run. */
export type Work = Pick<Selection<GoSelector>, 'tests' | 'groups' | 'except' | 'known'>

/** How one `go test` selects that. */
export interface Choice {
  /** Top-level tests; without them, all that the user's own `-run` selects. */
  readonly run?: readonly string[]
  /** Tests at any depth, those that matter most first. */
  readonly skip: readonly string[]
}

/** The work of each package. Those of `all` are the ones that are known. */
export function byPackage({tests, groups, except, known}: Work): [string, Work][] {
  const groupOf = ({group = ''}: GoCase): string => group
  const [asked, excepted, seen] = [groupBy(tests, groupOf), groupBy(except, groupOf), groupBy(known, groupOf)]
  const inFull = new Set(groups === 'all' ? seen.keys() : groups)
  return unique([...asked.keys(), ...inFull]).map(group => {
    const own = (all: Map<string, GoCase[]>): GoCase[] => all.get(group) ?? []
    return [
      group,
      {tests: own(asked), groups: inFull.has(group) ? [group] : [], except: own(excepted), known: own(seen)}
    ]
  })
}

/**
 * A subtest is selected by skipping its finished siblings, so that any that its failure cut off run with it. The rest
 * of a package is selected by skipping too. `declared` counts a name's declarations, where one `-skip` reaches packages
 * that have yet to run.
 */
export function choose({tests, groups, except, known}: Work, declared?: ReadonlyMap<string, number>): Choice {
  const run = groups.length === 0 ? unique(tests.map(test => topOf(test.name))) : undefined
  const [isAsked, isExcepted] = [isWithin(tests), isWithin(except)]
  const inGroups = ({group = ''}: GoCase): boolean => groups === 'all' || groups.includes(group)
  const isSelected = (test: GoCase): boolean => inGroups(test) || isAsked(test)
  const excepted = new Set(except.map(keyOf))
  const wanted = [
    ...tests.filter(test => !excepted.has(keyOf(test))),
    ...known.filter(test => isSelected(test) && !isExcepted(test))
  ]
  // A pattern also matches a test's subtests, and its namesakes in other packages.
  const needed = new Set([
    ...wanted.map(({name}) => name),
    ...[...wanted, ...tests].flatMap(({name}) => prefixesOf(name))
  ])
  const copies = groupBy(known, test => test.name)
  const hasUnrunNamesake = (top: string): boolean => (declared?.get(top) ?? 0) > (copies.get(top)?.length ?? 0)
  const finished = [...except, ...known.filter(test => !isSelected(test) && hadItsTurn(test))]
  const tops = run && new Set(run)
  const names = new Set(
    [...except.filter(neverPassed), ...finished.filter(test => !hasUnrunNamesake(topOf(test.name)))]
      .filter(({name, hook}) => !hook && !needed.has(name) && (tops?.has(topOf(name)) ?? true))
      .map(test => test.name)
  )
  return {run, skip: [...names].filter(name => !prefixesOf(name).some(prefix => names.has(prefix)))}
}

/** Such a test is skipped even with its unrun namesakes, since it would stop a `-failfast` run again. */
export function neverPassed(test: GoCase): boolean {
  return hasOwnFailure(test) && !hasPassed(test)
}

const keyOf = ({group, name}: Pick<GoCase, 'group' | 'name'>): string => `${group} ${name}`

/** Whether a test is one of these, or a subtest of one. */
function isWithin(tests: readonly GoCase[]): (test: GoCase) => boolean {
  const keys = new Set(tests.map(keyOf))
  return test => [...parentsOf(test), test.name].some(name => keys.has(keyOf({group: test.group, name})))
}

/** Splits a long choice. What does not fit into `-skip` merely runs again. */
export function inParts(choice: Choice): Choice[] {
  const [skip = []] = inBatches(choice.skip, exactly)
  return choice.run ? inBatches(choice.run, exactly).map(run => ({run, skip})) : [{skip}]
}

/** `run=` and `skip=`, of which only the last counts, so each takes in the user's own. */
export function selectorFlags({run, skip}: Choice, user: {readonly run?: string; readonly skip?: string}): string[] {
  const only = run ? run.flatMap(top => within(top, user.run ?? '')).join('|') : user.run
  // Go compiles each alternative anew for every test, so siblings share one.
  const families = [...groupBy(skip, name => prefixesOf(name).at(-1))].map(([parent, names]) => {
    const ends = names.map(name => literal(name.slice(name.lastIndexOf('/') + 1)))
    return `${parent === undefined ? '' : `${exactly(parent)}/`}^${ends.length > 1 ? `(${ends.join('|')})` : ends[0]}$`
  })
  const without = [...families, ...(user.skip ? [user.skip] : [])].join('|')
  return [...(only ? [`run=${only}`] : []), ...(without ? [`skip=${without}`] : [])]
}

/** Go matches each level of a name on its own. */
function exactly(name: string): string {
  return name
    .split('/')
    .map(part => `^${literal(part)}$`)
    .join('/')
}

/** Patterns for one top-level test that keep the user's choice of its subtests. */
function within(top: string, userRun: string): string[] {
  const tails = levelsOf(userRun)
    .filter(([first = '']) => mayMatch(first, top))
    .map(([, ...below]) => below)
  return (tails.length > 0 ? tails : [[]]).map(below => [exactly(top), ...below].join('/'))
}

/** Whether the user's own `-run` and `-skip` let a top-level test run. */
export function isChosenBy({run = '', skip}: {readonly run?: string; readonly skip?: string}, top: string): boolean {
  const isSkipped = !!skip && levelsOf(skip).some(([first = '', below]) => below === undefined && mayMatch(first, top))
  return !isSkipped && levelsOf(run).some(([first = '']) => mayMatch(first, top))
}

/** A pattern's alternatives, each with its levels. `testing` does not split inside brackets or parentheses. */
function levelsOf(pattern: string): string[][] {
  return splitOutsideGroups(pattern, '|').map(alternative => splitOutsideGroups(alternative, '/'))
}

function splitOutsideGroups(pattern: string, separator: string): string[] {
  const parts = ['']
  let depth = 0
  for (const [token] of pattern.matchAll(/\\.|\[(?:\\.|[^\]\\]){0,200}\]|./gs)) {
    depth += Number(token === '(') - Number(token === ')')
    if (token === separator && depth === 0) parts.push('')
    else parts[parts.length - 1] += token
  }
  return parts
}

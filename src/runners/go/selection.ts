import {hadItsTurn} from '../../results/status.ts'
import type {Gap} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import type {Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {hasOwnFailure} from './gaps.ts'
import {literal, mayMatch} from './patterns.ts'
import {type GoCase, type GoSelector, isBenchmark, parentsOf, prefixesOf, topOf} from './subtests.ts'

/** What one `go test` is to run. */
export interface Choice {
  /** Top-level tests; without them, all that the user's own `-run` selects. */
  readonly run?: readonly string[]
  /** Tests at any depth, those that matter most first. */
  readonly skip: readonly string[]
  /** The top-level tests that run without subtests that have had their turn. */
  readonly partial?: readonly string[]
  readonly benchmarks?: boolean
  /** The packages that run in full. */
  readonly covers: readonly string[] | 'all'
  /** The gaps that it is meant to close. */
  readonly gaps: readonly Gap<GoSelector>[]
}

type Request = Selection<GoSelector>

/** Go numbers subtests of one name in the order of running, so another run may give the number to another. */
const NUMBERED = /#\d\d+$/

/** The part of a request that concerns one package. */
export function inPackage<S extends object>(request: Selection<S>, group: string | undefined): Selection<S> {
  const within = (item: {readonly group?: string}): boolean => item.group === group
  const {tests, gaps, known, avoid} = request
  return {
    ...request,
    tests: tests.filter(within),
    gaps: gaps.filter(within),
    known: known.filter(within),
    avoid: avoid.filter(within)
  }
}

/**
 * A subtest is selected by skipping its finished siblings, so that any that its failure cut off run with it. The rest
 * of a package is selected by skipping too. `declared` counts a name's declarations, where one `-skip` reaches packages
 * that have yet to run.
 */
export function choose(request: Request, declared?: ReadonlyMap<string, number>): Choice {
  const {tests, gaps, known, scope} = request
  const wanted = [...tests, ...gaps.flatMap(gap => gap.tests ?? gap.waitsFor ?? [])]
  const widened = [
    ...(scope === 'test' ? [] : tests),
    ...wanted.filter(test => test.hook || test.selector?.needs === 'package')
  ]
  const covers = scope === 'all' && tests.length > 0 ? 'all' : unique(widened.flatMap(test => test.group ?? []))
  const tops = new Set(wanted.filter(test => !test.hook).map(test => topOf(test.name)))
  const avoid = skippable(request.avoid, wanted)
  const siblings = widened.length > 0 || declared ? [] : skippable(finishedSiblings(wanted, known), wanted)
  const common = {
    covers,
    gaps,
    partial: unique(siblings.filter(name => !avoid.includes(name)).map(topOf)),
    benchmarks: wanted.some(test => test.hook || isBenchmark(test)) || gaps.some(({code}) => code === 'after-tests')
  } as const
  if (widened.length === 0 && gaps.every(gap => gap.tests || gap.waitsFor?.length)) {
    return {...common, run: [...tops], skip: unique([...avoid.filter(name => tops.has(topOf(name))), ...siblings])}
  }
  const finished = (test: GoCase): boolean => hadItsTurn(test) && covers !== 'all' && !covers.includes(test.group ?? '')
  const topLevel = known.filter(test => !test.hook && !test.name.includes('/') && !tops.has(test.name))
  const done = [...groupBy(topLevel, test => test.name)]
    .filter(([name, copies]) => copies.every(finished) && (declared?.get(name) ?? 0) <= copies.length)
    .map(([name]) => name)
  return {...common, skip: unique([...avoid, ...done, ...siblings])}
}

/** All that the request runs in `groups`, or anywhere, with one `-run` and one `-skip`. */
export function chooseInContext({part, known, avoid}: Whole<GoSelector>, groups?: readonly string[]): Choice {
  const within = (test: GoCase): boolean => !groups || groups.includes(test.group ?? '')
  const left = new Set(avoid.map(keyOf))
  const whole = known.filter(test => within(test) && (!part || part.groups.includes(test.group ?? '')))
  const isLeft = (test: GoCase): boolean =>
    [...parentsOf(test), test.name].some(name => left.has(keyOf({group: test.group, name})))
  const wanted = [...whole, ...(part?.tests.filter(within) ?? [])].filter(test => !test.hook && !isLeft(test))
  const skip = skippable(avoid.filter(within), wanted)
  if (!part || groups?.every(group => part.groups.includes(group))) return {skip, covers: groups ?? 'all', gaps: []}
  const others = skippable(finishedSiblings(wanted, known.filter(within)), wanted)
  const run = unique(wanted.map(test => topOf(test.name)))
  return {run, skip: unique([...skip, ...others]), covers: part.groups, gaps: []}
}

const keyOf = ({group, name}: Pick<GoCase, 'group' | 'name'>): string => `${group} ${name}`

/** The names of those `tests` whose pattern takes along no wanted test: one below them, or a namesake elsewhere. */
function skippable(tests: readonly GoCase[], wanted: readonly GoCase[]): string[] {
  const leftOut = new Set(tests.map(keyOf))
  const others = wanted.filter(test => !leftOut.has(keyOf(test)))
  const needed = new Set([...others.map(test => test.name), ...wanted.flatMap(test => prefixesOf(test.name))])
  return unique(tests.filter(test => !test.hook && !needed.has(test.name)).map(test => test.name))
}

/** The subtests beside the wanted ones and their parents that need not run again. */
function finishedSiblings(wanted: readonly GoCase[], known: readonly GoCase[]): GoCase[] {
  const above = (test: GoCase): string[] => parentsOf(test).map(name => keyOf({group: test.group, name}))
  const byKey = new Map(known.map(test => [keyOf(test), test]))
  const keys = new Set(wanted.map(keyOf))
  const parents = new Set(wanted.flatMap(above))
  // These run with all their subtests.
  const whole = new Set([
    ...keys,
    ...known.filter(test => parents.has(keyOf(test)) && hasOwnFailure(test)).map(keyOf),
    ...wanted.flatMap(test => (test.selector?.needs ? above(test) : numberingParents(test, byKey)))
  ])
  return known.filter(
    test =>
      parents.has(above(test).at(-1) ?? '') &&
      !keys.has(keyOf(test)) &&
      !above(test).some(key => whole.has(key)) &&
      hadItsTurn(test)
  )
}

/** The keys of those parents whose child on the way to `test` is one of several with one name. */
function numberingParents(test: GoCase, known: ReadonlyMap<string, GoCase>): string[] {
  const {group} = test
  const path = [...parentsOf(test), test.name]
  return parentsOf(test).flatMap((name, depth) => {
    const child = path[depth + 1] ?? ''
    const numbered = NUMBERED.test(child) || known.has(keyOf({group, name: `${child}#01`}))
    return numbered ? keyOf({group, name}) : []
  })
}

/** Splits a long choice. What does not fit into `-skip` merely runs again. */
export function inParts(choice: Choice): Choice[] {
  const [skip = []] = inBatches(choice.skip, exactly)
  if (!choice.run) return [{...choice, skip}]
  return inBatches(choice.run, exactly).map(run => {
    const gaps = choice.gaps.filter(gap => gap.waitsFor?.some(test => run.includes(topOf(test.name))))
    return {...choice, run, skip, gaps}
  })
}

/** `run=` and `skip=`, of which only the last counts, so each takes in the user's own. */
export function selectorFlags(
  {run, skip}: Pick<Choice, 'run' | 'skip'>,
  user: {readonly run?: string; readonly skip?: string}
): string[] {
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
  const tails = splitOutsideGroups(userRun, '|')
    .map(alternative => splitOutsideGroups(alternative, '/'))
    .filter(([first = '']) => mayMatch(first, top))
    .map(([, ...below]) => below)
  return (tails.length > 0 ? tails : [[]]).map(below => [exactly(top), ...below].join('/'))
}

/** As `testing` splits `-run`: not inside brackets or parentheses. */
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

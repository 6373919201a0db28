// A test's contexts are the containers around it, and then its group: a parent test, a file or a package.
import {hasRun} from '../results/status.ts'
import type {TestCase} from '../results/test.ts'
import type {Whole} from '../runners/runner.ts'
import {groupBy, sum, unique} from '../system/collections.ts'
import {testsAt} from './gaps.ts'
import type {Ledger} from './ledger.ts'

interface Context {
  readonly group: string
  /** Missing for the whole group. */
  readonly container?: string
  /** Places in the ledger. */
  readonly members: readonly number[]
}

/** Some contexts to run, and the tests that they were chosen for. */
export interface Part {
  readonly contexts: readonly Context[]
  readonly around: readonly number[]
  /** Of the time that all tests take. */
  readonly share: number
}

/**
 * Gives as many of the tests as possible their innermost context, and then widens each, while all together stay
 * within `most` of the time of all tests.
 */
export function chooseContexts(ledger: Ledger, places: readonly number[], most: number): Part {
  const groups = groupBy(
    [...ledger.keys()].filter(place => hasRun(ledger[place] as TestCase)),
    place => ledger[place]?.group
  )
  const ladders = new Map(places.map(place => [place, contextsOf(place, ledger, groups)]))
  const shareOf = shares(ledger, groups)
  const cheapestFirst = places.toSorted(
    (a, b) => shareOf(ladders.get(a)?.slice(0, 1) ?? []) - shareOf(ladders.get(b)?.slice(0, 1) ?? [])
  )
  let chosen = new Map<number, Context>()
  for (let rung = 0; [...ladders.values()].some(ladder => rung < ladder.length); rung++) {
    for (const place of cheapestFirst) {
      const context = ladders.get(place)?.[rung]
      const wider = context && new Map([...chosen, [place, context]])
      if (wider && shareOf([...wider.values()]) <= most) chosen = wider
    }
  }
  const contexts = [...chosen.values()]
  return {contexts, around: [...chosen.keys()], share: shareOf(contexts)}
}

/** A part as a runner takes it. */
export function toRequestPart(ledger: Ledger, {contexts}: Part): Whole['part'] {
  const groups = unique(contexts.filter(({container}) => container === undefined).map(({group}) => group))
  const members = contexts.filter(({group}) => !groups.includes(group)).flatMap(context => context.members)
  return {groups, tests: testsAt(ledger, unique(members))}
}

/** From the inside out. A container that holds nothing else is no more of a context than the test alone. */
function contextsOf(place: number, ledger: Ledger, groups: ReadonlyMap<string | undefined, number[]>): Context[] {
  const {group, containers = []} = ledger[place] as TestCase
  if (group === undefined) return []
  const all = groups.get(group) ?? []
  const inner = containers.toReversed().map(container => ({
    group,
    container,
    members: all.filter(other => ledger[other]?.containers?.includes(container))
  }))
  return [...inner.filter(({members}) => members.length > 1), {group, members: all}]
}

/** Measures contexts, with their groups' hooks, against all tests. */
function shares(
  ledger: Ledger,
  groups: ReadonlyMap<string | undefined, number[]>
): (contexts: readonly Context[]) => number {
  const seconds = ownSeconds(ledger)
  const total = sum(seconds)
  return contexts => {
    const hooks = unique(contexts.map(({group}) => group))
      .flatMap(group => groups.get(group) ?? [])
      .filter(place => ledger[place]?.hook)
    const places = unique([...hooks, ...contexts.flatMap(({members}) => members)])
    return total > 0 ? sum(places.map(place => seconds[place] ?? 0)) / total : places.length / ledger.length
  }
}

/** What each test takes when it passes. A parent's time holds its children's, which must not count twice. */
function ownSeconds(ledger: Ledger): number[] {
  const inChildren = new Map<string, number>()
  for (const test of ledger) {
    const key = `${test.group}\0${test.containers?.at(-1)}`
    inChildren.set(key, (inChildren.get(key) ?? 0) + usualSeconds(test))
  }
  return ledger.map(test => Math.max(0, usualSeconds(test) - (inChildren.get(`${test.group}\0${test.name}`) ?? 0)))
}

/** A failure often waits for a time-out, so a pass tells better. */
export function usualSeconds({attempts}: TestCase): number {
  return (attempts.find(({status}) => status === 'passed') ?? attempts[0])?.seconds ?? 0
}

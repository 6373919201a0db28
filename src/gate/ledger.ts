import type {Some} from '../results/reasons.ts'
import {hasFailed, hasPassed, hasRun, skippedItself} from '../results/status.ts'
import {type Attempt, caseKey, type TestCase} from '../results/test.ts'
import {groupBy, remembering} from '../system/collections.ts'

export interface TrackedAttempt extends Attempt {
  /** Missing for the first run. */
  readonly round?: number
  /** It only shows that the test cannot run twice, so it is no failure. */
  readonly setAside?: boolean
}

/** One test across all rounds. Its index in the ledger never changes, and tells it from a namesake. */
export interface Tracked extends TestCase {
  readonly attempts: readonly TrackedAttempt[]
  /** Rounds since its first run that ran it or were meant to. */
  readonly retries?: number
  /** A retry that nothing else disturbed did not run it, so another would not either. */
  readonly missed?: boolean
  /** A failure in its ordered group, without which it was run. */
  readonly ranWithout?: string
  /** What confirmations showed: a pass among the other tests, or a failure every time. */
  readonly inSuite?: 'passed' | 'fails'
  /** Where it `fails`: the files that were put back for those confirmations. */
  readonly putBack?: Some
  /** The round of a confirmation in which it failed in a new way. Only a later pass excuses that. */
  readonly newFailureIn?: number
  /** It failed in a new way without its siblings, so its retries run all of its parent test. */
  readonly retriedWithParent?: boolean
  /** It passed when the script started its runner again. */
  readonly retriedByScript?: boolean
  /** Its share of the wall time of the rounds that its failure caused. */
  readonly rerunMs?: number
}

export type Ledger = readonly Tracked[]

type Tried = Pick<Tracked, 'attempts'>

export const roundOf = ({round = 1}: Pick<TrackedAttempt, 'round'> = {}): number => round

/** One that only repeats a child's is not its own. */
const isOwnFailure = ({status, echo, setAside}: TrackedAttempt): boolean => status === 'failed' && !echo && !setAside

export const hasOwnFailure = (test: Tried): boolean => test.attempts.some(isOwnFailure)

/** Its own failures: all, or those of one round. */
export function failuresOf(test: Tried, round?: number): TrackedAttempt[] {
  return test.attempts.filter(attempt => isOwnFailure(attempt) && (round === undefined || roundOf(attempt) === round))
}

export const failedIn = (test: Tried, round: number): boolean => failuresOf(test, round).length > 0

export function ranIn(test: Tried, round: number): boolean {
  return test.attempts.some(attempt => attempt.status !== 'skipped' && roundOf(attempt) === round)
}

/** The round of the failure that a pass has to excuse. */
export const failingSince = (test: Tracked): number => test.newFailureIn ?? roundOf(failuresOf(test)[0])

/** A pass from before the round of its first failure excuses nothing: that failure may have come to stay. */
export function excusingPasses(test: Tracked): TrackedAttempt[] {
  const since = failingSince(test)
  return test.attempts.filter(attempt => attempt.status === 'passed' && roundOf(attempt) >= since)
}

/** Whether the runner left it failed, so that it explains a non-zero exit. */
export function endedFailed(test: TestCase): boolean {
  const last = test.attempts.at(-1)
  return last?.status === 'failed' && !last.echo
}

/** The second and later of one id get ` (2)` and so on. */
export function numbered(ids: readonly string[]): string[] {
  const seen = new Map<string, number>()
  return ids.map(id => {
    const count = (seen.get(id) ?? 0) + 1
    seen.set(id, count)
    return count === 1 ? id : `${id} (${count})`
  })
}

/** Ids under which a test passed, and none ever failed by itself. */
export function cleanPasses(ledger: Ledger): string[] {
  const troubled = new Set(ledger.filter(hasOwnFailure).map(({id}) => id))
  return numbered(ledger.filter(test => hasPassed(test) && !troubled.has(test.id)).map(({id}) => id))
}

/** A failure often waits for a time-out, so a pass tells better. */
export function usualSeconds({attempts}: TestCase): number {
  return (attempts.find(({status}) => status === 'passed') ?? attempts[0])?.seconds ?? 0
}

/** What a test's subtests have among their `parentKeys`. */
export const nameKey = ({group, name}: Pick<TestCase, 'group' | 'name'>): string => `${group}\0${name}`

export const parentKeys = ({group, containers = []}: TestCase): string[] =>
  containers.map(name => nameKey({group, name}))

/** The test that holds this one, where its runner lists that as a test too. */
export function outermostParent({group, containers = []}: TestCase, ledger: Ledger): Tracked | undefined {
  return containers.length > 0 ? ledger.find(test => test.group === group && test.name === containers[0]) : undefined
}

export function testsAt(ledger: Ledger, indexes: readonly number[]): Tracked[] {
  return indexes.flatMap(index => ledger[index] ?? [])
}

/** Finds the indexes in the ledger that a reported case may belong to. Namesakes share one array. */
export function locator(ledger: Ledger): (test: TestCase) => number[] {
  const byId = groupBy(ledger.keys(), index => ledger[index]?.id)
  const groupsOf = remembering((id: string) => groupBy(byId.get(id) ?? [], index => ledger[index]?.group))
  return ({id, group}) =>
    groupsOf(id).get(group) ?? (group === undefined ? byId.get(id) : groupsOf(id).get(undefined)) ?? []
}

/** Shares the time of a round among the tests that caused it. */
export function chargeTime(ledger: Ledger, causes: readonly number[], wallMs: number): Ledger {
  const indexes = new Set(causes)
  return ledger.map((test, index) =>
    indexes.has(index) ? {...test, rerunMs: (test.rerunMs ?? 0) + wallMs / indexes.size} : test
  )
}

/** Adds a rerun's cases. `owed` holds the indexes of tests that are known to be still due. */
export function addCases(ledger: Ledger, cases: readonly TestCase[], round: number, owed: ReadonlySet<number>): Ledger {
  const next = [...ledger]
  const locate = locator(ledger)
  for (const namesakes of groupBy(cases, caseKey).values()) {
    const indexes = namesakes[0] ? locate(namesakes[0]) : []
    const pairs = indexes.length === 0 ? namesakes.map(asNew) : pairNamesakes(ledger, indexes, namesakes, owed)
    for (const [index, test] of pairs) {
      const attempts = test.attempts.map(attempt => ({...attempt, round}))
      const known = index === undefined ? undefined : next[index]
      if (index === undefined || !known) next.push({...test, attempts})
      else next[index] = merge(known, test, attempts)
    }
  }
  return next
}

type Pair = readonly [index: number | undefined, test: TestCase]

const asNew = (test: TestCase): Pair => [undefined, test]

function merge(known: Tracked, test: TestCase, attempts: readonly TrackedAttempt[]): Tracked {
  const selector = (known.selector ?? test.selector) && {...known.selector, ...test.selector}
  // A test that was cut off had no attempt, only a placeholder.
  const earlier = hasRun(known) ? known.attempts : []
  const retryScope = known.retryScope === 'all' ? 'all' : (test.retryScope ?? known.retryScope)
  return {...test, ...known, selector, retryScope, attempts: [...earlier, ...attempts]}
}

/**
 * Tests of one name cannot be told apart, so the worst results go to the namesakes that are worst off,
 * and a pass counts only if all of them ran.
 */
function pairNamesakes(ledger: Ledger, indexes: number[], namesakes: TestCase[], owed: ReadonlySet<number>): Pair[] {
  const where = (wanted: (test: Tracked, index: number) => boolean): number[] =>
    indexes.filter(index => ledger[index] !== undefined && wanted(ledger[index], index))
  const failing = where(test => hasRun(test) && excusingPasses(test).length === 0)
  const due = where((test, index) => !hasRun(test) && owed.has(index))
  const idle = where((test, index) => !hasRun(test) && !owed.has(index))
  const passing = where(test => excusingPasses(test).length > 0)

  const failed = namesakes.filter(hasFailed)
  const passed = namesakes.filter(test => hasRun(test) && !hasFailed(test))
  const declined = namesakes.filter(test => !hasRun(test) && skippedItself(test))
  const spare = failed.length + passed.length - failing.length - due.length - passing.length

  if (spare >= 0) {
    // A failure may belong to a namesake that had not run yet, rather than to one that has passed.
    const unclaimed = Math.min(idle.length, failed.length - failing.length - due.length)
    const extra = Array.from({length: Math.max(spare, unclaimed)}, (_, index) => idle[index])
    const order = [...failing, ...due, ...extra, ...passing]
    return [...failed, ...passed].map((test, index) => [order[index], test])
  }
  // A hook is written once for each parallel process, and a rerun may use fewer.
  const [hook] = passed
  if (hook?.hook && failed.length === 0) return failing.map(index => [index, hook])
  const skips = due.slice(0, declined.length)
  const allSeen = spare + skips.length >= 0
  const order = allSeen ? [...failing, ...due.slice(skips.length), ...passing] : [...failing, ...passing, ...due]
  const trusted = allSeen ? [...failed, ...passed] : failed
  return [
    ...trusted.map((test, index): Pair => [order[index], test]),
    ...declined.slice(0, skips.length).map((test, index): Pair => [skips[index], test])
  ]
}

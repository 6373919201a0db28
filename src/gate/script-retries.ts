// A script may try its tests again itself, as in `pytest || pytest --lf`. The two invocations are then judged as one.
import {hasRun} from '../results/status.ts'
import {caseKey} from '../results/test.ts'
import {failedTests, isBlocked} from './failed-tests.ts'
import {stillOpen} from './gaps.ts'
import type {Invocation} from './invocation.ts'
import {
  addCases,
  excusingPasses,
  failingSince,
  hasOwnFailure,
  locator,
  nameKey,
  parentKeys,
  roundOf,
  type Tracked,
  testsAt
} from './ledger.ts'
import {passSilentHooks} from './rerun.ts'
import {racesIn} from './state.ts'

interface Tries {
  readonly joined: Invocation
  readonly tries: readonly Invocation[]
}

export function joinScriptRetries(invocations: readonly Invocation[]): Tries[] {
  const all: Tries[] = []
  const blocked = new Set<number>()
  for (const later of invocations) {
    const index = [...blocked].findLast(at => all[at] && isRetryOf(all[at].joined, later)) ?? all.length
    const earlier = all[index]
    const joined = earlier ? join(earlier.joined, later) : later
    all[index] = {joined, tries: [...(earlier?.tries ?? []), later]}
    blocked.delete(index)
    if (invocations.length > 1 && isBlocked(joined.state)) blocked.add(index)
  }
  return all
}

/** Under other flags or variables, the same tests may try something else, as they do in a loop over databases. */
function isRetryOf(earlier: Invocation, later: Invocation): boolean {
  if (!earlier.caught || earlier.caught.conditions !== later.caught?.conditions) return false
  if ((later.rounds[0]?.startedAt ?? 0) < (earlier.rounds.at(-1)?.endedAt ?? 0)) return false
  const ran = new Set(later.state.ledger.filter(hasRun).map(caseKey))
  const failing = failedTests(earlier.state).filter(({blocks}) => blocks)
  return earlier.caught.words === later.caught.words || failing.some(({test}) => ran.has(caseKey(test)))
}

function join(earlier: Invocation, later: Invocation): Invocation {
  const offset = earlier.rounds.length
  // The very same command ran everything anew, so only the failures of the earlier try still matter.
  const isWhole = earlier.caught?.words === later.caught?.words
  const ran = new Set(later.state.ledger.filter(hasRun).map(caseKey))
  // A parent's own error may come from a subtest that the retry left out.
  const leftOut = earlier.state.ledger.filter(test => !isWhole && hasRun(test) && !ran.has(caseKey(test)))
  const ranInPart = new Set(leftOut.flatMap(parentKeys))
  const retried = later.state.ledger.filter(test => hasOwnFailure(test) || !ranInPart.has(nameKey(test)))
  let ledger = earlier.state.ledger
  for (let round = 1; round <= later.rounds.length; round++) {
    const cases = retried.flatMap(test => {
      const attempts = test.attempts.filter(attempt => roundOf(attempt) === round)
      return attempts.length > 0 ? {...test, attempts} : []
    })
    ledger = addCases(ledger, cases, offset + round, new Set())
  }
  if (isWhole) ledger = passSilentHooks(ledger, {...later.state, cases: later.state.ledger}, 'all', offset + 1)
  const locate = locator(later.state.ledger)
  const afterRetry = (test: Tracked): Tracked => {
    const again = hasOwnFailure(test) ? later.state.ledger[locate(test)[0] ?? -1] : undefined
    if (!again || !hasRun(again)) return test
    const newFailureIn = hasOwnFailure(again) ? offset + failingSince(again) : test.newFailureIn
    const inSuite = again.inSuite === 'fails' || isWhole ? again.inSuite : test.inSuite
    return {...test, newFailureIn, inSuite, missed: undefined, retriedByScript: excusingPasses(again).length > 0}
  }
  ledger = ledger.map(afterRetry)
  const moved = locator(ledger)
  const indexesOf = (indexes: readonly number[]): number[] => testsAt(later.state.ledger, indexes).flatMap(moved)
  const gaps = later.state.gaps.map(gap => ({
    ...gap,
    tests: gap.tests && indexesOf(gap.tests),
    waitsFor: indexesOf(gap.waitsFor)
  }))
  const narrow = isWhole ? later.state.narrowRounds : later.rounds.map((_, index) => index + 1)
  const both = isWhole ? [later.state] : [earlier.state, later.state]
  const candidates = later.repeats?.candidates.map(one => ({
    ...one,
    index: moved(one.test)[0] ?? one.index,
    repeats: one.repeats.map(repeat => ({...repeat, round: offset + roundOf(repeat)}))
  }))
  return {
    ...earlier,
    rounds: [...earlier.rounds, ...later.rounds],
    repeats: later.repeats && candidates && {...later.repeats, candidates},
    state: {
      ...earlier.state,
      ledger,
      rounds: offset + later.state.rounds,
      gaps: stillOpen(ledger, [...(isWhole ? [] : earlier.state.gaps), ...gaps]),
      problems: [...(isWhole ? racesIn(earlier.state) : earlier.state.problems), ...later.state.problems],
      thresholds: both.flatMap(state => state.thresholds),
      assumptions: both.flatMap(state => state.assumptions),
      mayHideAnotherFailure: both.some(state => state.mayHideAnotherFailure),
      narrowRounds: [...earlier.state.narrowRounds, ...narrow.map(round => offset + round)]
    }
  }
}

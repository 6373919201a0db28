// `completeness` is `verified` only on proof. These are the things that an invocation's verdict takes on trust.
import {type Assumption, some} from '../results/reasons.ts'
import {shownName} from '../results/test.ts'
import {type FailedTest, isKnownFlake, passedAlone, uncovered} from './failed-tests.ts'
import {unrunIn} from './gaps.ts'
import {type GateState, holdsCommand, wayToCatch} from './state.ts'

export function assumptionsOf(state: GateState, all: readonly FailedTest[]): Assumption[] {
  const {firstRun, selects, hasRerun, runnerKnown} = state.abilities
  const passedWhole = selects === 'everything' && state.reachedEnd && state.rounds > 1
  if (passedWhole) return state.assumptions.filter(({code}) => code !== 'runner')
  const way = wayToCatch(state.abilities)
  const assumptions: Assumption[] = firstRun === 'reports-alone' ? [{code: 'reports-alone'}] : []
  // What a failure may have kept from running.
  if (state.first.failed) {
    if (!runnerKnown) assumptions.push({code: 'unknown-runner', fix: way})
    if (firstRun === 'script' && !state.reachedEnd) assumptions.push({code: 'script-never-ended', hasRerun})
    const fix = selects === 'exactly' ? 'runner' : way
    for (const gap of state.gaps)
      if (gap.suspected) assumptions.push({code: 'may-never-have-run', ...unrunIn(state.ledger, gap), fix})
  }
  if (all.length === 0) return assumptions
  assumptions.push(...state.assumptions)
  if (assumptions.length > 0 || state.problems.length > 0 || all.some(({blocks}) => blocks)) return assumptions

  // What only a whole run would show: a test that another breaks, or a leak check that fails too.
  const fix = holdsCommand(state.abilities) && selects !== 'everything' ? 'confirm' : way
  const alone = uncovered(all).filter(({test}) => passedAlone(test, state) && !isKnownFlake(test, state))
  if (alone.length > 0) return [{code: 'passed-alone', tests: some(alone.map(({test}) => shownName(test))), fix}]
  return state.mayHideAnotherFailure ? [{code: 'never-passed-whole', fix}] : []
}

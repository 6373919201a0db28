// `completeness` is `verified` only on proof. These are the things that an invocation's verdict takes on trust.
import {type Assumption, some} from '../results/reasons.ts'
import {shownName} from '../results/test.ts'
import {type FailedTest, isCovered, isKnownFlake, passedAlone} from './failed-tests.ts'
import {unrunIn} from './gaps.ts'
import type {Findings} from './loop.ts'
import {holdsCommand, wayToCatch} from './state.ts'

export function assumptionsOf(findings: Findings, all: readonly FailedTest[]): Assumption[] {
  const {state, abilities} = findings
  const assumptions: Assumption[] = abilities.firstRun === 'reports-alone' ? [{code: 'reports-alone'}] : []
  const passedWhole = abilities.selects === 'everything' && state.reachedEnd && state.rounds > 1
  if (passedWhole) return state.assumptions.filter(({code}) => code !== 'runner')
  if (state.first.failed) assumptions.push(...aboutTheRest(findings))
  if (all.length > 0) assumptions.push(...state.assumptions)
  const excused = all.length > 0 && !all.some(({blocks}) => blocks) && state.problems.length === 0
  return excused && assumptions.length === 0 ? aboutTheWhole(findings, all) : assumptions
}

/** What a failure may have kept from running. */
function aboutTheRest({state, abilities}: Findings): Assumption[] {
  const fix = wayToCatch(abilities)
  const assumptions: Assumption[] = abilities.runnerKnown ? [] : [{code: 'unknown-runner', fix}]
  if (abilities.firstRun === 'script' && !state.reachedEnd) {
    assumptions.push({code: 'script-never-ended', hasRerun: abilities.hasRerun})
  }
  for (const gap of state.gaps.filter(gap => gap.suspected)) {
    assumptions.push({
      code: 'may-never-have-run',
      ...unrunIn(state.ledger, gap),
      fix: abilities.selects === 'exactly' ? 'runner' : fix
    })
  }
  return assumptions
}

/** What only a whole run would show: a test that another breaks, or a leak check that fails too. */
function aboutTheWhole({state, policy, abilities}: Findings, all: readonly FailedTest[]): Assumption[] {
  const fix = holdsCommand(abilities) && abilities.selects !== 'everything' ? 'confirm' : wayToCatch(abilities)
  const alone = all.filter(
    failed => !isCovered(failed) && passedAlone(failed.test, state) && !isKnownFlake(failed.test, policy)
  )
  if (alone.length > 0) return [{code: 'passed-alone', tests: some(alone.map(({test}) => shownName(test))), fix}]
  return state.mayHideAnotherFailure ? [{code: 'never-passed-whole', fix}] : []
}

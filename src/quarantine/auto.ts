import type {Excuse} from '../gate/policy.ts'
import type {TestHistory} from '../history/test-history.ts'
import {exampleOf, saysNothing} from '../results/failure.ts'
import type {NotAutoQuarantined} from '../results/reasons.ts'
import type {Attempt} from '../results/test.ts'

/** Excuses the failures of a known flake, though it has not passed here. */
export function autoExcuse(testHistory: TestHistory, failures: readonly Attempt[], isKnownFlake: boolean): Excuse {
  const finding = obstacle(testHistory, failures, isKnownFlake)
  if (finding) return {kind: 'refused', notes: [{code: 'not-auto-quarantined', finding}]}
  const {flakes, runs, cleanRunsNeeded} = testHistory
  return isKnownFlake
    ? {kind: 'covered', notes: [{code: 'auto-quarantined', flakes, runs, cleanRunsNeeded}]}
    : {kind: 'none'}
}

/** Nothing is said of a test that nobody would take for a flake. */
function obstacle(
  {state, onlyAlone, failsTooOften}: TestHistory,
  failures: readonly Attempt[],
  isKnownFlake: boolean
): NotAutoQuarantined | undefined {
  if (isKnownFlake) return failures.some(failure => saysNothing(exampleOf(failure))) ? 'no-message' : undefined
  if (state === 'broken' || state === 'recovered') return state
  if (failsTooOften) return 'fails-too-often'
  if (onlyAlone) return 'only-alone'
  if (state === 'failing') return undefined
  return failures.some(failure => failure.race) ? 'data-race' : 'new-failure'
}

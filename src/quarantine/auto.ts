import type {Excuse} from '../gate/policy.ts'
import type {TestStory} from '../history/story.ts'
import {exampleOf, saysNothing} from '../results/failure.ts'
import type {Attempt} from '../results/test.ts'
import {plural} from '../system/text.ts'

/** Excuses the failures of a known flake, though it has not passed here. */
export function autoExcuse(story: TestStory, failures: readonly Attempt[], isKnownFlake: boolean): Excuse {
  if (!isKnownFlake) {
    const reason = whyUnknown(story, failures)
    return reason ? {kind: 'refused', why: `Not auto-quarantined: ${reason}.`} : {kind: 'none'}
  }
  if (failures.some(failure => saysNothing(exampleOf(failure)))) {
    return {kind: 'refused', why: 'Not auto-quarantined: a failure without a message cannot be told from a new one.'}
  }
  const record = `${plural(story.flakes, 'time')} in ${plural(story.runs, 'run')}`
  const end = `That ends when it has had ${story.cleanRunsNeeded} clean runs in a row.`
  return {
    kind: 'covered',
    why: `Auto-quarantined: it is a known flake with this failure, and has flaked ${record}. ${end}`
  }
}

/** Nothing for a test that nobody would take for a flake. */
function whyUnknown({state, onlyAlone, failsTooOften}: TestStory, failures: readonly Attempt[]): string | undefined {
  if (state === 'broken') return 'the test is broken on the default branch'
  if (state === 'recovered') return 'the test had recovered'
  if (failsTooOften) return 'the test now fails far more often than it did'
  if (onlyAlone) return 'the test has passed only when rerun alone, so another test may be breaking it'
  if (state === 'failing') return undefined
  if (failures.some(failure => failure.race)) return 'only an entry in the list excuses a data race'
  return 'the test has not flaked with this failure on the default branch, or in 2 other pull requests'
}

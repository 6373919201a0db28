// What a test's repeats show under `on-flaky`.
import type {Baseline} from '../results/history-facts.ts'
import {failAlike} from '../results/same-failure.ts'
import {type Candidate, countedRepeats, tally} from './candidates.ts'
import {failuresOf, type TrackedAttempt} from './ledger.ts'
import type {Policy} from './policy.ts'
import {failsMoreOften} from './rates.ts'

/** `open` where more repeats could change it. */
export type Answer = 'open' | 'steady' | 'brought' | 'fails-every-repeat' | 'unknown'

/** So many failures in a row, from the first repeat on, are no flake. One of 30% does that twice in a thousand times. */
export const EVERY_REPEAT = 5
/** An old flake is expected to fail, and is judged anew after each repeat. So a fix that fell short is seldom blamed. */
const WORSE_BY_CHANCE = 0.002
/** Even where history is too thin to block on, so many tell the author something. */
const FEWEST = 4
/** A test that the change does not touch is steady once this share of `repeats` has passed without a failure. */
export const CLEAN_SHARE = 2 / 3

export function answerFor(candidate: Candidate, limit: number): Answer {
  const {test, because, baseline, repeats, contexts} = candidate
  const ran = countedRepeats(candidate)
  const left = contexts.length === 0 ? 0 : Math.max(0, limit - ran.length)
  const {failures} = tally(ran)
  const isEdited = because === 'edited'
  const hadFailed = failuresOf(test).length > 0
  if (isEdited && ran.some(({race}) => race)) return 'brought'
  if (failures > 0 && failures === ran.length) {
    // An edit may have made it fail nearly every time, which only a pass tells from a test that cannot run twice.
    if (left > 0 && (isEdited || failures < EVERY_REPEAT)) return 'open'
    if (repeats.length > 1) return 'fails-every-repeat'
  }
  if (!baseline) {
    if (failures > 0 || hadFailed) return 'brought'
    return left > 0 ? 'open' : ran.length >= limit ? 'steady' : 'unknown'
  }
  // The first run of a test that was chosen for failing it is no fair sample.
  const counted = afterPasses(ran)
  const here = isEdited ? {runs: counted.runs + 1, failures: counted.failures + Number(hadFailed)} : counted
  // However short its history: an edited test that had never failed is as good as new, but for one stroke of bad luck.
  const isWorse = (now: Baseline): boolean =>
    isEdited && baseline.failures === 0
      ? now.failures > 1
      : failsMoreOften(now, baseline, isEdited ? WORSE_BY_CHANCE : undefined)
  if (isWorse(here)) return 'brought'
  if (failures === 0 && ran.length >= (isEdited ? limit : CLEAN_SHARE * limit)) return 'steady'
  // At the worst, it fails every other repeat from now on.
  const worst = Math.ceil(left / 2)
  const mayBlock = isWorse({runs: here.runs + worst, failures: here.failures + worst})
  const isClean = isEdited && baseline.failures === 0
  return left > 0 && (mayBlock || isClean || ran.length < FEWEST) ? 'open' : 'unknown'
}

/** Only a repeat that follows a pass counts, so an outage is one failure however long it lasts. A retry passed first. */
function afterPasses(repeats: readonly TrackedAttempt[]): Baseline {
  return tally(repeats.filter((_, index) => repeats[index - 1]?.status !== 'failed'))
}

/** It has both failed and passed in its repeats. */
export function flakedInRepeats(candidate: Candidate): boolean {
  const {runs, failures} = tally(countedRepeats(candidate))
  return failures > 0 && failures < runs
}

/** Whether the candidate blocks, even if its repeats were cut short. */
export function blocksChange(candidate: Candidate, policy: Policy): boolean {
  const {test, because, baseline, passedAlone, isListed} = candidate
  const failures = failuresOf({attempts: countedRepeats(candidate)})
  if (!because) {
    // A flake that a proof brings out is held to `on-flaky`, as one of the first run is.
    const isRefused =
      policy.onFlaky === 'known' ? !policy.history?.knowsFlake(test, failures) : policy.onFlaky === 'fail'
    return isRefused && !isListed && flakedInRepeats(candidate)
  }
  const answer = answerFor(candidate, policy.repeats)
  if (!baseline) return answer === 'brought' || failures.length > 0
  if (answer !== 'fails-every-repeat') return answer === 'brought'
  // An outage can do that to an old test. But the failure of its first run, again and again, is no flake.
  const isAsAtFirst = failures.every(failure => failuresOf(test).some(earlier => failAlike(earlier, failure)))
  return (passedAlone || because === 'edited') && isAsAtFirst
}

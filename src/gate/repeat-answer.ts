// What a test's repeats show under `on-flaky`.
import type {Baseline} from '../results/history-facts.ts'
import {type Note, type Remark, some} from '../results/reasons.ts'
import {failAlike} from '../results/same-failure.ts'
import {everFailed} from '../results/status.ts'
import {shownName} from '../results/test.ts'
import {type Candidate, countedRepeats, type Repeats, tally, tellingRepeats} from './candidates.ts'
import {failuresOf, hasOwnFailure} from './ledger.ts'
import {type Policy, refusesFlake} from './policy.ts'
import {failsMoreOften} from './rates.ts'

/** `open` where more repeats could change it. */
type Answer = 'open' | 'steady' | 'brought' | 'fails-every-repeat' | 'unknown'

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
  const {failures} = tally(ran)
  const isEdited = because === 'edited'
  const wasClean = isEdited && baseline?.failures === 0
  // To tell a worse rate from an old one takes more runs than to show a first failure.
  const most = isEdited && !wasClean && flakedInRepeats(candidate) ? 2 * limit : limit
  const left = contexts.length === 0 ? 0 : Math.max(0, most - ran.length)
  const hadFailed = hasOwnFailure(test)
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
  // Only a repeat that follows a pass counts, so an outage is one failure however long it lasts.
  const counted = tally(ran.filter((_, index) => ran[index - 1]?.status !== 'failed'))
  // The first run of a test that was chosen for failing it is no fair sample.
  const here = isEdited ? {runs: counted.runs + 1, failures: counted.failures + Number(hadFailed)} : counted
  // However short its history: an edited test that had never failed is as good as new, but for one stroke of bad luck.
  const isWorse = (now: Baseline): boolean =>
    wasClean ? now.failures > 1 : failsMoreOften(now, baseline, isEdited ? WORSE_BY_CHANCE : undefined)
  if (isWorse(here)) return 'brought'
  if (failures === 0 && ran.length >= (isEdited ? limit : CLEAN_SHARE * limit)) return 'steady'
  // At the worst, it fails every other repeat from now on.
  const worst = Math.ceil(left / 2)
  const mayBlock = isWorse({runs: here.runs + worst, failures: here.failures + worst})
  return left > 0 && (mayBlock || wasClean || ran.length < FEWEST) ? 'open' : 'unknown'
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
  // A flake that a proof brings out is held to `on-flaky`, as one of the first run is.
  if (!because) return !isListed && flakedInRepeats(candidate) && refusesFlake(policy, test, failures)
  const answer = answerFor(candidate, policy.repeats)
  if (!baseline) return answer === 'brought' || failures.length > 0
  if (answer !== 'fails-every-repeat') return answer === 'brought'
  // An outage can do that to an old test. But the failure of its first run, again and again, is no flake.
  const isAsAtFirst = failures.every(failure => failuresOf(test).some(earlier => failAlike(earlier, failure)))
  return (passedAlone || because === 'edited') && isAsAtFirst
}

/** What the repeats showed, under `on-flaky: existing`. */
export function repeatNote(candidate: Candidate, policy: Policy): Note {
  const {test, baseline} = candidate
  const ran = countedRepeats(candidate)
  const blocks = blocksChange(candidate, policy)
  if (answerFor(candidate, policy.repeats) === 'fails-every-repeat') {
    return {code: 'fails-every-repeat', repeats: candidate.repeats.length, inSuite: baseline !== undefined && blocks}
  }
  const rates = {...tally([...test.attempts, ...ran]), branch: policy.defaultBranch}
  if (!baseline) return {code: 'new-and-flaky', ...rates}
  const telling = tellingRepeats(candidate)
  const ifClean = telling > 0 ? 'clean' : ran.length > 0 ? 'clean-alone' : 'not-repeated'
  const finding = blocks ? 'made-flaky' : everFailed({attempts: ran}) ? 'too-little' : ifClean
  return {code: 'repeated', ...rates, baseline, finding, repeats: finding === 'clean' ? telling : ran.length}
}

/** How far the new and the edited tests were repeated. */
export function repeatRemarks({candidates, waived}: Repeats, policy: Policy): Remark[] {
  const remarks: Remark[] = waived ? [{code: waived, branch: policy.defaultBranch}] : []
  if (policy.onFlaky === 'existing' && policy.change?.unread) remarks.push(policy.change.unread)
  if (candidates.some(candidate => blocksChange(candidate, policy))) return remarks
  const steady = candidates.filter(({test, claim}) => !claim && !hasOwnFailure(test))
  for (const kind of ['new', 'edited'] as const) {
    const passes = steady
      .filter(candidate => candidate.because === kind && !everFailed({attempts: countedRepeats(candidate)}))
      .map(candidate => countedRepeats(candidate).length)
    const fewest = passes.reduce((least, count) => Math.min(least, count), policy.repeats)
    const atLeast = passes.length > 1 && fewest < policy.repeats
    if (passes.length > 0) remarks.push({code: `${kind}-tests`, tests: passes.length, cleanRepeats: fewest, atLeast})
  }
  const once = steady.filter(
    candidate => everFailed({attempts: countedRepeats(candidate)}) && !flakedInRepeats(candidate)
  )
  if (once.length > 0) remarks.push({code: 'cannot-repeat', tests: some(once.map(({test}) => shownName(test)))})
  return remarks
}

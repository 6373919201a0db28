// The reasons why a test is excused, or why it blocks.
import {type Note, type Remark, some} from '../results/reasons.ts'
import {everFailed} from '../results/status.ts'
import {shownName} from '../results/test.ts'
import {type Candidate, countedRepeats, type Repeats, tally, tellingRepeats} from './candidates.ts'
import type {FailedTest} from './failed-tests.ts'
import {failuresOf} from './ledger.ts'
import type {Policy} from './policy.ts'
import {answerFor, blocksChange, flakedInRepeats} from './repeat-answer.ts'

export function notesOn(failed: FailedTest, {onFlaky}: Policy, canBisect: boolean): Note[] {
  const {test, verdict, blocks, excuse, noRetry} = failed
  const notes: Note[] = []
  if (test.inSuite === 'fails') notes.push({code: 'fails-in-suite', canBisect, files: test.putBack})
  if (excuse.kind !== 'none') notes.push(...excuse.notes)
  if (test.retriedByScript && verdict === 'flaky') notes.push({code: 'script-retried'})
  if (!blocks) return notes
  if (noRetry) notes.push({code: noRetry})
  if (failed.failsEveryFirstAttempt) notes.push({code: 'fails-every-first-attempt'})
  if (verdict === 'flaky' && (onFlaky === 'known' || onFlaky === 'fail'))
    notes.push({code: 'on-flaky', policy: onFlaky})
  if (test.missed) notes.push({code: 'missed'})
  if (test.ranWithout !== undefined && verdict === 'failed') notes.push({code: 'ran-without', test: test.ranWithout})
  return notes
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
  const error = policy.onFlaky === 'existing' && policy.change?.unread
  if (error) remarks.push({code: 'no-diff', error})
  if (candidates.some(candidate => blocksChange(candidate, policy))) return remarks
  const steady = candidates.filter(({test, claim}) => !claim && failuresOf(test).length === 0)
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

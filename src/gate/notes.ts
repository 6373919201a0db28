// The reasons why a test is excused, or why it blocks.
import type {Note, Remark} from '../results/reasons.ts'
import {everFailed} from '../results/status.ts'
import type {FailedTest} from './failed-tests.ts'
import type {Policy} from './policy.ts'
import {answerFor, blocksChange, type Candidate, type Repeats} from './repeat.ts'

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
  const ran = candidate.repeats.filter(({status}) => status !== 'skipped')
  const blocks = blocksChange(candidate, policy)
  if (answerFor(candidate, policy.repeats) === 'fails-every-repeat') {
    return {code: 'fails-every-repeat', repeats: ran.length, inSuite: baseline !== undefined && blocks}
  }
  const all = [...test.attempts, ...ran].filter(({status}) => status !== 'skipped')
  const rates = {
    failures: all.filter(({status}) => status === 'failed').length,
    runs: all.length,
    branch: policy.defaultBranch
  }
  if (!baseline) return {code: 'new-and-flaky', ...rates}
  const finding = blocks
    ? 'made-flaky'
    : ran.length === 0
      ? 'not-repeated'
      : everFailed({attempts: ran})
        ? 'too-little'
        : 'clean'
  return {code: 'repeated', ...rates, baseline, finding, repeats: ran.length}
}

/** How far the new tests were repeated. */
export function repeatRemarks({candidates, waived}: Repeats, policy: Policy): Remark[] {
  if (waived) return [{code: waived, branch: policy.defaultBranch}]
  const fresh = candidates.filter(({baseline}) => !baseline)
  if (fresh.length === 0 || candidates.some(candidate => blocksChange(candidate, policy))) return []
  const fewest = fresh.reduce(
    (least, {repeats}) => Math.min(least, repeats.filter(({status}) => status === 'passed').length),
    policy.repeats
  )
  return [
    {code: 'new-tests', tests: fresh.length, cleanRepeats: fewest, atLeast: fresh.length > 1 && fewest < policy.repeats}
  ]
}

// The sentences that say why a test is excused, or why it blocks.
import {everFailed} from '../results/status.ts'
import {plural, shorten} from '../system/text.ts'
import type {Policy} from './policy.ts'
import {highestHiddenRate} from './rates.ts'
import {answerFor, blocksChange, type Candidate, type Vetting} from './repeat.ts'
import type {Rules, Standing} from './standing.ts'

const NO_RETRY = {
  race: 'It has a data race, which no retry excuses. Fix it, or quarantine the test.',
  snapshot: 'It wrote a missing snapshot, which any retry would match. Check that snapshot, and commit it.'
}

export function notesOn({test, verdict, blocks, excuse, noRetry}: Standing, {onFlaky}: Policy): string[] {
  const notes = excuse.kind === 'none' ? [] : [excuse.why]
  if (!blocks) return notes
  if (noRetry) notes.push(NO_RETRY[noRetry])
  if (verdict === 'flaky' && onFlaky !== 'existing') {
    const reason = onFlaky === 'known' ? 'neither history nor the list knew it as flaky' : 'every flake blocks'
    notes.push(`It is flaky, and with on-flaky: ${onFlaky}, ${reason}. Fix it, or quarantine it.`)
  }
  if (test.missed) {
    notes.push('The rerun did not run it, and that is no pass. Check that the rerun selects it under the same name.')
  }
  if (test.ranWithout !== undefined && verdict === 'failed') {
    notes.push(
      `It ran without "${shorten(test.ranWithout, 200)}", which comes before it in an ordered group and did not pass. ` +
        'If it depends on that test, quarantine the whole group with a pattern.'
    )
  }
  return notes
}

export function contextNote(canBisect: boolean): string {
  const fix = canBisect ? '`flakegate bisect` finds the test that breaks it.' : 'Look for state that tests share.'
  return `It passes alone and fails in the suite, in the same way every time, so it is no flake. ${fix}`
}

/** What the repeats showed, under `on-flaky: existing`. */
export function repeatNote(candidate: Candidate, rules: Rules): string {
  const {test, baseline, repeats} = candidate
  const main = rules.defaultBranch
  const ran = repeats.filter(({status}) => status !== 'skipped')
  if (answerFor(candidate, rules.repeats) === 'fails-every-repeat') {
    const said = `It passed once, and then failed all of its ${plural(ran.length, 'repeat')}.`
    if (baseline && blocksChange(candidate, rules)) return `${said} It passes only without the tests around it.`
    return `${said} It may be unable to run twice in one environment, or without the tests before it. Reset what it leaves behind in \`before-rerun\`.`
  }
  const all = [...test.attempts, ...ran].filter(({status}) => status !== 'skipped')
  const here = `Failed ${all.filter(({status}) => status === 'failed').length} of ${plural(all.length, 'run')} here`
  if (!baseline) return `${here}, and it is new: it has never run on ${main}. Fix it, or quarantine it.`
  const evidence = `${here}, and ${baseline.failures || 'none'} of ${baseline.runs} on ${main}.`
  if (blocksChange(candidate, rules)) return `${evidence} This change makes it flaky. Fix that, or quarantine it.`
  if (ran.length === 0) return `${evidence} It was not repeated, so it is not known whether this change made it flaky.`
  return everFailed({attempts: ran})
    ? `${evidence} That is too little to blame this change.`
    : `${evidence} ${cleanRepeats(ran.length)}.`
}

/** One line on what was left unvetted. */
export function vettingRemarks({candidates, waived}: Vetting, rules: Rules): string[] {
  const main = rules.defaultBranch
  if (waived === 'no-history')
    return [`This job has no history on ${main} yet, so no test counts as new and flakes pass.`]
  if (waived) return [`Most tests here have never run on ${main}, as after a rename, so none was repeated as new.`]
  const fresh = candidates.filter(({baseline}) => !baseline)
  if (fresh.length === 0 || candidates.some(candidate => blocksChange(candidate, rules))) return []
  const fewest = fresh.reduce(
    (least, {repeats}) => Math.min(least, repeats.filter(({status}) => status === 'passed').length),
    rules.repeats
  )
  const tests = plural(fresh.length, 'new test')
  if (fewest > 0)
    return [`${tests} had ${fresh.length > 1 && fewest < rules.repeats ? 'at least ' : ''}${cleanRepeats(fewest)}.`]
  return [
    `Of ${tests}, not all could be repeated: that takes a runner that Flakegate can select in, and time within repeat-timeout.`
  ]
}

function cleanRepeats(count: number): string {
  return `${plural(count, 'clean repeat')}; a flake of up to ${Math.round(100 * highestHiddenRate(count))}% would not show`
}

// The words for why a test, or the script's set-up, is excused or blocks.
import {highestHiddenRate} from '../gate/rates.ts'
import {describeEntry, placeOf} from '../quarantine/entry.ts'
import type {CitedEntry, NotAutoQuarantined, Note} from '../results/reasons.ts'
import {firstLine, plural, shorten} from '../system/text.ts'
import {listOf} from './problems.ts'
import type {Wording} from './wording.ts'

export const RESET = 'Reset what it leaves behind in `before-rerun`.'

const NOT_AUTO_QUARANTINED: Readonly<Record<NotAutoQuarantined, string>> = {
  broken: 'the test is broken on the default branch',
  recovered: 'the test had recovered',
  'fails-too-often': 'the test now fails far more often than it did',
  'only-alone': 'the test has passed only when rerun alone, so another test may be breaking it',
  'data-race': 'only an entry in the list excuses a data race',
  'no-message': 'a failure without a message cannot be told from a new one',
  'new-failure': 'the test has not flaked with this failure on the default branch, or in 2 other pull requests'
}

const NOT_RETRIED = {
  lasting: 'another try would fail too, as it does after a compile error or a 401, 403 or 404.',
  tests: 'what failed may be a test runner that Flakegate did not catch.',
  unknown: 'the failure does not look temporary, and history does not know it as a flake.'
}

export const NOTES: Wording<Note> = {
  quarantined: ({entry}) =>
    `Quarantined${entry.when ? ` for a failure that contains "${entry.when}"` : ''} by ${cite(entry)}.`,
  'entry-expired': ({entry}) => `Its quarantine has expired: ${cite(entry)}.`,
  'other-failure': ({entries, failure}) => {
    const allowed = entries.map(entry => `"${entry.when}" (${placeOf(entry)})`).join(' or ')
    const seen = failure ? `with "${failure}"` : 'without a message'
    return `It is quarantined only for a failure that contains ${allowed}, but failed ${seen}.`
  },
  'change-quarantines': ({branch}) => `This change quarantines it: on ${branch} it has only ever passed.`,
  'auto-quarantined': ({flakes, runs, cleanRunsNeeded}) =>
    `Auto-quarantined: it is a known flake with this failure, and has flaked ${plural(flakes, 'time')} in ` +
    `${plural(runs, 'run')}. That ends when it has had ${cleanRunsNeeded} clean runs in a row.`,
  'not-auto-quarantined': ({finding}) => `Not auto-quarantined: ${NOT_AUTO_QUARANTINED[finding]}.`,
  'broken-on-default': ({branch, commit, since}) => {
    const start = commit ? `commit ${commit.slice(0, 7)}` : since.slice(0, 10)
    return `It is broken in the same way on ${branch}, since ${start}, so on-broken: pass excuses it.`
  },

  'set-up-retried': () => 'It failed before any test had started, and passed when the whole script ran again.',
  'set-up-not-retried': ({finding}) => `The script did not run again: ${NOT_RETRIED[finding]}`,
  'set-up-on-flaky': ({policy}) =>
    `It is flaky, and with on-flaky: ${policy}, ${policy === 'known' ? 'history did not know it as flaky' : 'every flake blocks'}. ` +
    'Make the command that failed try again by itself.',
  'may-be-a-test': ({sawTests}) =>
    sawTests
      ? 'The script passed when it ran again, but it has tests that Flakegate did not catch, and the failure may have been theirs.'
      : 'The script passed when it ran again, but Flakegate saw no test run. The tests may have failed in the first ' +
        'try, and been skipped in the second. If the first try leaves something behind, remove it in `before-rerun`.',
  'may-be-a-runner': () =>
    'The script passed when it ran again, but what failed is a program of this repository, and may be a test runner ' +
    'that Flakegate does not know. If it is set-up, say so in its name, as in setup.sh or cluster-up.',
  'tripped-over-leftover': ({failure}) =>
    'The script ran again, and failed on something that the first try had left behind. Remove that in `before-rerun`. ' +
    `It said: ${shorten(firstLine(failure), 300)}`,
  'failed-another-way': () =>
    'The script ran again, and failed in another way. If the first try left something behind that causes this, remove it in `before-rerun`.',

  race: () => "It has a data race or a sanitizer's report, which no retry excuses. Fix it, or quarantine the test.",
  snapshot: () => 'It wrote a missing snapshot, which any retry would match. Check that snapshot, and commit it.',
  missed: () => 'The rerun did not run it, and that is no pass. Check that the rerun selects it under the same name.',
  'fails-every-first-attempt': () =>
    'Its first attempt has failed in every recent run, so a later pass shows no flake. Look for something that it ' +
    'needs, and that only a first run leaves behind.',
  'script-retried': () => "It passed in the script's own retry.",
  'on-flaky': ({policy}) =>
    `It is flaky, and with on-flaky: ${policy}, ${policy === 'known' ? 'neither history nor the list knew it as flaky' : 'every flake blocks'}. ` +
    'Fix it, or quarantine it.',
  'ran-without': ({test}) =>
    `It ran without "${shorten(test, 200)}", which comes before it in an ordered group and did not pass. ` +
    'If it depends on that test, quarantine the whole group with a pattern.',
  'fails-in-suite': ({canBisect, files}) =>
    'It passes alone and fails in the suite every time, so it is no flake. ' +
    (files ? `Its retry may have passed through what the first run did to ${listOf(files)}. If not: ` : '') +
    (canBisect ? '`flakegate bisect` finds the test that breaks it.' : 'Look for state that tests share.'),
  'fails-every-repeat': ({repeats, inSuite}) =>
    `It passed once, and then failed all of its ${plural(repeats, 'repeat')}. ` +
    (inSuite
      ? 'It passes only without the tests around it.'
      : `It may be unable to run twice in one environment. ${RESET}`),
  'new-and-flaky': ({failures, runs, branch}) =>
    `Failed ${failures} of ${plural(runs, 'run')} here, and it is new: it has never run on ${branch}. Fix it, or quarantine it.`,
  repeated({failures, runs, branch, baseline, finding, repeats}) {
    const findings = {
      'made-flaky': 'This change makes it flaky. Fix that, or quarantine it.',
      'not-repeated': 'It was not repeated, so it is not known whether this change made it flaky.',
      'too-little': 'That is too little to blame this change.',
      clean: `It passed ${cleanRepeats(repeats)}`,
      'clean-alone':
        'There was time to repeat it only alone, and it has failed only in its suite, so it is not known whether this change made it flaky.'
    }
    return `Failed ${failures} of ${plural(runs, 'run')} here, and ${baseline.failures || 'none'} of ${baseline.runs} on ${branch}. ${findings[finding]}`
  }
}

function cite(entry: CitedEntry): string {
  const details = describeEntry(entry)
  return details ? `${placeOf(entry)} (${details})` : placeOf(entry)
}

export function cleanRepeats(count: number): string {
  return `${plural(count, 'more run')}. That does not rule out a test that fails up to ${Math.round(100 * highestHiddenRate(count))}% of the time.`
}

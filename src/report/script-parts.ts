// The words for what became of a failed set-up.
import type {SetUpNote} from '../results/reasons.ts'
import {firstLine, shorten} from '../system/text.ts'
import type {Wording} from './wording.ts'

const NOT_RETRIED = {
  lasting: 'another try would fail too, as it does after a compile error or a 401, 403 or 404.',
  tests: 'what failed may be a test runner that Flakegate did not catch.',
  unknown: 'the failure does not look temporary, and history does not know it as a flake.'
}

export const SET_UP_NOTES: Wording<SetUpNote> = {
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
  'tripped-over-leftover': ({failure}) =>
    'The script ran again, and failed on something that the first try had left behind. Remove that in `before-rerun`. ' +
    `It said: ${shorten(firstLine(failure), 300)}`,
  'failed-another-way': () =>
    'The script ran again, and failed in another way. If the first try left something behind that causes this, remove it in `before-rerun`.'
}

// The words for what a verdict assumed, and for advice.
import type {Assumption, Note, Remark, WayToCatch} from '../results/reasons.ts'
import {plural, shorten} from '../system/text.ts'
import {cleanRepeats, NOTES, RESET} from './notes.ts'
import {howToFinish, listOf, subjectOf, testsIn, WAYS_TO_CATCH} from './problems.ts'
import {describeRunnerReason} from './runner-reasons.ts'
import {type Wording, word} from './wording.ts'

const WHY_UNCAUGHT = {
  missed: 'Put `$FLAKEGATE_EXEC` before it in the script.',
  wrapper: 'It is a script that starts the runner in its own way, so name its JUnit files in `reports`.',
  'without-driver': 'Flakegate does not support that runner, so name its JUnit files in `reports`.'
}

/** Each says what was assumed, and how to remove that. */
const ASSUMPTIONS: Wording<Assumption> = {
  'reports-alone': () =>
    'The reports were judged alone, so a crash that left no failed test would go unseen. ' +
    "Set `test-outcome` to the test step's outcome, or give the command as `run`.",
  'nothing-caught': () =>
    "No test runner was caught and there is no `reports`, so the step's exit code is the verdict. " +
    `Name its JUnit files in \`reports\`, or ${WAYS_TO_CATCH['use-exec']}.`,
  uncaught: ({command, is, change}) =>
    `"${command}" ran uncaught, so none of its tests was rerun or recorded, and only the script saw how it ended. ` +
    (change
      ? `Change line ${change.line} of ${change.file ?? '`run`'} to: \`${shorten(change.text, 300)}\``
      : WHY_UNCAUGHT[is]),
  'not-caught': ({command, error = 'It is no test command of a runner that Flakegate knows.'}) =>
    `"${command}" was not caught, so only the script saw how it ended. ${error}`,
  server: ({command}) =>
    `"${command}" never ended by itself and was running no test, so Flakegate assumed that it is a server. If it is, ` +
    'put FLAKEGATE_INTERCEPT=off before it.',
  'not-in-reports': ({invocation}) =>
    `${invocation} failed, but \`reports\` holds none of its tests, so Flakegate assumed that it does not matter. ` +
    'Add its report, or leave `reports` out.',
  'unknown-runner': ({fix}) =>
    'The test runner is unknown, so Flakegate assumed that the failure did not cut the run short. ' +
    `Set \`runner\`, or ${WAYS_TO_CATCH[fix]}.`,
  'script-never-ended': ({hasRerun}) =>
    '`run` never exited with 0, so whatever follows the failing command in it never ran; Flakegate assumed that ' +
    `nothing does. Move such commands to a step of their own${hasRerun ? ', or put "$@" in `run` and leave `rerun` out' : ''}.`,
  'may-never-have-run': unrun =>
    `${subjectOf(unrun)} may never have run, because ${unrun.cause}; Flakegate assumed that all did. ${howToFinish(unrun)}`,
  'never-passed-whole': ({fix}) =>
    `The suite never passed as a whole, so another failure may be hidden behind the excused tests. ${howToConfirm(fix)}`,
  'passed-alone': ({tests, fix}) =>
    `${testsIn(tests)} passed only without the other tests, and may fail every time among them. ${howToConfirm(fix)}`,
  'cannot-run-twice': ({tests}) =>
    `${testsIn(tests)} passed at first but could not run a second time, so the suite was not confirmed as a whole. ${RESET}`,
  'quarantined-ran': ({tests}) =>
    `${testsIn(tests)} could not be left out of the confirmation and failed in it, so another failure may be hidden ` +
    'behind the quarantined tests. Skip them in the suite itself.',
  'other-order': () =>
    "The confirmation could not keep the first run's order, so a test may still fail every time in that order. " +
    'Give the runner a fixed seed, or leave `rerun` out.',
  'files-left': ({files}) =>
    `The tests changed ${listOf(files)}, and a later pass may rest on that. Flakegate puts such files back only in CI, ` +
    'for a runner that it starts or catches, while nothing else of the step is running. Have git ignore them, or reset them in `before-rerun`.',
  'not-published': ({what}) => `After the failure, ${what} never ran. Run that in a step of its own.`,
  'jobs-not-counted': () =>
    'A job that left no result would go unseen. Set `expect-jobs` to the number of jobs, or to their labels.',
  runner: ({reason}) => describeRunnerReason(reason)
}

const REMARKS: Wording<Remark> = {
  'no-history': ({branch}) => `This job has no history on ${branch} yet, so no test counts as new and flakes pass.`,
  'mostly-new': ({branch}) =>
    `Most tests here have never run on ${branch}, as after a rename, so none was repeated as new.`,
  'new-tests': remark => repeatedTests('new test', remark),
  'edited-tests': remark => repeatedTests('edited test', remark),
  'cannot-repeat': ({tests}) =>
    `${testsIn(tests)} passed once and then failed every repeat, so it is not known whether this change made a flake. ${RESET}`,
  'no-diff': ({error}) =>
    `This change could not be compared with its base (${error}), so the tests that it edits were not repeated. ` +
    'Let the job fetch from the repository, or check out with `fetch-depth: 0`.',
  'no-default-branch': () =>
    'The default branch is not known, so the tests that this change edits were not repeated. Set FLAKEGATE_DEFAULT_BRANCH.',
  'large-change': () =>
    'This change touches too many files to be compared, so the tests that it edits were not repeated. Edit those in a smaller one.',
  'whole-reruns': ({fix}) => `Each rerun ran the whole of \`run\`. To rerun only what failed, ${WAYS_TO_CATCH[fix]}.`,
  overwritten: ({files}) =>
    `A rerun of only some tests wrote ${listOf(files)} again, so what the first run had written there may be gone.`
}

export const describeAssumption = (assumption: Assumption): string => word(ASSUMPTIONS, assumption)
export const describeNote = (note: Note): string => word(NOTES, note)
export const describeRemark = (remark: Remark): string => word(REMARKS, remark)

function howToConfirm(fix: WayToCatch | 'confirm'): string {
  return fix === 'confirm'
    ? 'Set `confirm: always` to run the whole command again.'
    : `To let Flakegate check that, ${WAYS_TO_CATCH[fix]}.`
}

function repeatedTests(
  kind: string,
  {tests, cleanRepeats: count, atLeast}: Extract<Remark, {atLeast: boolean}>
): string {
  return count > 0
    ? `${plural(tests, kind)} passed ${atLeast ? 'at least ' : ''}${cleanRepeats(count)}`
    : `Of ${plural(tests, kind)}, not all could be repeated: either repeat-timeout ran out, or Flakegate cannot choose which tests this runner runs.`
}

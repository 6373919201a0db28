// The words for what a runner or a report tells of: the cause, and then the fix.
import type {RunnerReason} from '../results/runner-reasons/all.ts'
import {listSome, plural} from '../system/text.ts'
import {JUNIT} from './junit-reasons.ts'
import {type Wording, word} from './wording.ts'

const WAYS_TO_FINISH = {
  'time-out': 'Raise --timeout.',
  'earlier-suite': 'Add --keep-going.',
  interrupt: 'See the end of its log.'
}

const REASONS: Wording<RunnerReason> = {
  ...JUNIT,
  'not-built': ({subject}) => `${subject} could not be built or loaded, so its tests never ran. Fix that error.`,
  'outside-tests': ({subject}) => `${subject} failed outside any test, which no retry excuses. Fix that error.`,
  'cut-short': ({subject}) => `${subject} was cut short, so some tests may never have run. See the end of its output.`,
  focus: ({subject}) => `${subject} has a focused test, so other tests never ran. Remove the focus.`,
  'dry-run': ({subject}) => `${subject} made a dry run, so no test ran. Remove --dry-run.`,
  'nothing-selected': ({subject}) => `${subject} found no test to run. Check the command's filters.`,
  died: ({subject, hadLoaded}) =>
    `${subject} stopped ${hadLoaded ? 'before the end of its run, outside any test' : 'before it reported any test, as after a load error'}. ` +
    'See the end of its output, and fix the cause.',
  'counts-differ': ({subject, of, counted, reported}) =>
    `${subject} counted ${counted} ${of}, but its reports hold ${reported}. Make sure that no report replaces another, or lies elsewhere.`,
  'report-replaced': ({subject}) =>
    `The script gives "$@" to ${subject} more than once, so one report replaced another. Use one step for each.`,
  'coverage-threshold': () => 'A coverage threshold was missed, and no whole run has met it. Add tests, or lower it.',
  'threshold-unchecked': ({subject}) =>
    `${subject} checks no coverage threshold once a test has failed, so Flakegate assumed that it was met. Set \`confirm: always\`, or check it in a later step.`,
  'events-cut-off': () => 'The results were cut off. Check for a full disk.',

  'suite-unfinished': ({subject, by}) =>
    `${subject} was cut short, so some specs may never have run. ${WAYS_TO_FINISH[by]}`,
  'race-outside-specs': () =>
    'A data race was detected, which no retry excuses. Look for "WARNING: DATA RACE" in the output, and fix it. ' +
    'Only a parallel run tells which spec had it.',
  'failures-beside-specs': ({failures}) =>
    `More failed than Ginkgo's reports show (${listSome(failures, 5)}): a plain Go test or TestMain failed, a suite ` +
    'crashed or ran out of time, or a second ginkgo command overwrote the report. See the output, and fix that.',
  'suite-only-in-rerun': ({subject}) =>
    `The rerun found a suite in ${subject} that the first reports lack. Flakegate assumed that it was not meant to ` +
    'run, though a suite that crashes leaves no report either. Give `rerun` the packages of the first run.',

  'js-reporter-missing': ({reporter, package: name}) =>
    `The reporter ${reporter} could not be loaded, so no test was started. Install it: npm install --save-dev ${name}`,
  'node-exited-early': ({file}) =>
    `${file} called process.exit() in a test or hook, before Node had reported all of its tests. Remove the call, or set process.exitCode.`,
  'node-parent-failed': ({failures}) =>
    `Its closing comments count ${plural(failures, 'failure')} more than its tests show: a test failed though its subtests passed. See the runner's log.`,
  'node-junit-alone': () =>
    "Node's JUnit leaves out failed after hooks and the tests behind a process.exit(); Flakegate assumed that there " +
    'were none. Let it start Node: give its command as `run`.',

  'jvm-ended': ({subject}) =>
    `A test JVM of ${subject} crashed, exited or timed out, so its other tests never ran. Look for a dump file beside the reports, or a call of System.exit.`,
  'junit-seed-unknown': () =>
    "JUnit shuffled the first run's tests with an unknown seed, so no later run had their order. Set `runner`."
}

export function isRunnerReason(reason: {readonly code: string}): reason is RunnerReason {
  return Object.hasOwn(REASONS, reason.code)
}

export function describeRunnerReason(reason: RunnerReason): string {
  const {report, quote} = reason
  return `${report ? `${report}: ` : ''}${word(REASONS, reason)}${quote ? `\n${quote}` : ''}`
}

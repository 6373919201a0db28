// The words for what a runner or a report tells of: the cause, and then the fix.
import type {RunnerReason} from '../../results/runner-reasons/all.ts'
import {type Wording, word} from '../wording.ts'
import {GINKGO} from './ginkgo.ts'
import {JAVASCRIPT} from './javascript.ts'
import {JUNIT} from './junit.ts'
import {JVM} from './jvm.ts'

const REASONS: Wording<RunnerReason> = {
  ...GINKGO,
  ...JAVASCRIPT,
  ...JVM,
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
  'events-cut-off': () => 'The results were cut off. Check for a full disk.'
}

export function isRunnerReason(reason: {readonly code: string}): reason is RunnerReason {
  return Object.hasOwn(REASONS, reason.code)
}

export function describeRunnerReason(reason: RunnerReason): string {
  const {report, quote} = reason
  return `${report ? `${report}: ` : ''}${word(REASONS, reason)}${quote ? `\n${quote}` : ''}`
}

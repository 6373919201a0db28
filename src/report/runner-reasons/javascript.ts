import type {JavaScriptReason} from '../../results/runner-reasons/javascript.ts'
import {plural} from '../../system/text.ts'
import type {Wording} from '../wording.ts'

export const JAVASCRIPT: Wording<JavaScriptReason> = {
  'js-reporter-missing': ({reporter, package: name}) =>
    `The reporter ${reporter} could not be loaded, so no test was started. Install it: npm install --save-dev ${name}`,
  'node-exited-early': ({file}) =>
    `${file} called process.exit() in a test or hook, before Node had reported any of its tests. Remove the call, or set process.exitCode.`,
  'node-parent-failed': ({failures}) =>
    `Its closing comments count ${plural(failures, 'failure')} more than its tests show: a test failed though its subtests passed. See the runner's log.`,
  'node-junit-alone': () =>
    "Node's JUnit leaves out failed after hooks and the tests behind a process.exit(); Flakegate assumed that there " +
    'were none. Let it start Node: give its command as `run`.'
}

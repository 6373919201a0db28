import type {GinkgoReason} from '../../results/runner-reasons/ginkgo.ts'
import {listSome} from '../../system/text.ts'
import type {Wording} from '../wording.ts'

const FIXES = {
  'time-out': 'Raise --timeout.',
  'earlier-suite': 'Add --keep-going.',
  interrupt: 'See the end of its log.'
}

export const GINKGO: Wording<GinkgoReason> = {
  'suite-unfinished': ({subject, by}) => `${subject} was cut short, so some specs may never have run. ${FIXES[by]}`,
  'race-outside-specs': () =>
    'A data race was detected, which no retry excuses. Look for "WARNING: DATA RACE" in the output, and fix it. ' +
    'Only a parallel run tells which spec had it.',
  'failures-beside-specs': ({failures}) =>
    `More failed than Ginkgo's reports show (${listSome(failures, 5)}): a plain Go test or TestMain failed, a suite ` +
    'crashed or ran out of time, or a second ginkgo command overwrote the report. See the output, and fix that.',
  'suite-only-in-rerun': ({subject}) =>
    `The rerun found a suite in ${subject} that the first reports lack. Flakegate assumed that it was not meant to ` +
    'run, though a suite that crashes leaves no report either. Give `rerun` the packages of the first run.'
}

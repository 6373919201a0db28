import {hasFailed} from '../results/status.ts'
import {shownName, type TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import type {Ended, Observation} from './runner.ts'
import {inBatches} from './selection.ts'

/** For a runner without a driver, the selector is the tests' names. Namesakes stay in one batch. */
export function inBatchesOfNames(tests: readonly TestCase[]): {args: string[]; named: TestCase[]}[] {
  return inBatches([...groupBy(tests, test => test.name)], ([name]) => name).map(batch => ({
    args: batch.map(([name]) => name),
    named: batch.flatMap(([, namesakes]) => namesakes)
  }))
}

/** Without a driver the reports are taken at their word, except that a failed set-up has kept tests from running. */
export function readUnknown({reports}: Pick<Ended, 'reports'>): Observation {
  const cases = reports.flatMap(report => report.cases)
  const setUps = cases.filter(test => test.hook && hasFailed(test) && !/after|tear ?down|clean/i.test(test.name))
  return {
    cases,
    problems: reports.flatMap(report => report.problems),
    gaps: setUps.map(hook => ({code: 'set-up', group: hook.group, cause: `the hook "${shownName(hook)}" failed`}))
  }
}

import {groupBy, sum} from '../system/collections.ts'
import type {Cause, TestHistory} from './test-history.ts'

/** Tests that fail alike. */
export interface CauseGroup {
  readonly signature: string
  readonly text: string
  /** Flakes and failures, of all its tests. */
  readonly count: number
  readonly testHistories: readonly TestHistory[]
}

/** The causes behind tests that have not recovered; those with most tests first. */
export function groupByCause(testHistories: readonly TestHistory[]): CauseGroup[] {
  const pairs = testHistories
    .filter(testHistory => testHistory.state !== 'recovered')
    .flatMap(testHistory => testHistory.causes.map(cause => ({testHistory, cause})))
  return [...groupBy(pairs, ({cause}) => cause.signature)]
    .map(([signature, group]) => ({
      signature,
      text: group[0]?.cause.text ?? '',
      count: sum(group.map(({cause}) => cause.count)),
      testHistories: group.map(({testHistory}) => testHistory)
    }))
    .sort((a, b) => b.testHistories.length - a.testHistories.length || b.count - a.count)
}

/** The failure that the test most often flakes with. */
export function mainCause({causes}: TestHistory): Cause | undefined {
  return causes.find(cause => cause.defaultBranchFlakes + cause.pullRequests.length > 0) ?? causes[0]
}

import type {Cause, TestHistory} from './test-history.ts'

/** The failure that the test most often flakes with. */
export function mainCause({causes}: TestHistory): Cause | undefined {
  return causes.find(cause => cause.defaultBranchFlakes + cause.pullRequests.length > 0) ?? causes[0]
}

import type {HistoryFacts} from '../results/history-facts.ts'
import type {Claim} from '../results/proof.ts'
import type {ExcuseNote, Remark} from '../results/reasons.ts'
import type {Attempt, TestCase, TestIdentity} from '../results/test.ts'
import type {FailureLimit, Settings} from '../settings/settings.ts'

/** What the quarantine list, or auto-quarantine, says of a test's failures. */
export type Excuse =
  | {readonly kind: 'none'; readonly notes?: undefined}
  /** `refused`: an entry names the test but does not apply. It has expired, or `when` does not match. */
  | {readonly kind: 'covered' | 'refused'; readonly notes: readonly ExcuseNote[]}

/** What the change under test does to an invocation's tests. */
export interface ChangeFacts {
  /** Whether it touches the test's own lines. `added`: and takes nothing from that file, so it renames no test there. */
  editOf(test: TestCase): 'added' | 'edited' | undefined
  claimOn(test: TestCase): Claim | undefined
  /** It replaces or moves something, and so may give old tests new ids. */
  readonly rewrites: boolean
  /** Why its diff is not known. */
  readonly unread?: Remark
}

/** What the gate decides by: the settings, the quarantine list and history. */
export interface Policy {
  readonly retries: number
  readonly maxFailures: FailureLimit
  readonly confirm: Settings['confirm']
  readonly repeats: number
  /** `existing` only where a change is under test. */
  readonly onFlaky: 'pass' | 'known' | 'existing' | 'fail'
  /** As notes name it. */
  readonly defaultBranch: string
  /** Missing where history was not needed, or could not be read. */
  readonly history?: HistoryFacts
  /** Known once all tests have run, and only where a change is under test. */
  readonly change?: ChangeFacts
  /** `covered` only if every one of the failures is. `tests` is the whole run, to tell similar names apart. */
  excuse(test: TestIdentity, failures: readonly Attempt[], tests: readonly TestIdentity[]): Excuse
  /** Whether a live quarantine entry names the test. */
  isListed(test: TestIdentity, tests: readonly TestIdentity[]): boolean
}

/** Whether `on-flaky` blocks a flake with these failures. Under `existing`, its repeats decide that. */
export function refusesFlake(
  {onFlaky, history}: Pick<Policy, 'onFlaky' | 'history'>,
  test: TestIdentity,
  failures: readonly Attempt[]
): boolean {
  return onFlaky === 'fail' || (onFlaky === 'known' && !history?.knowsFlake(test, failures))
}

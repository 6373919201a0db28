import type {Past} from '../results/past.ts'
import type {Attempt, TestCase, TestIdentity} from '../results/test.ts'

/** What the quarantine list, or auto-quarantine, says of a test's failures. `why` is a sentence for the summary. */
export type Excuse =
  | {readonly kind: 'none'}
  | {readonly kind: 'covered'; readonly why: string}
  /** An entry names the test but does not apply: it has expired, or `when` does not match. */
  | {readonly kind: 'refused'; readonly why: string}

export interface Policy {
  /** `existing` only where a change is under test. */
  readonly onFlaky: 'pass' | 'known' | 'existing' | 'fail'
  /** Missing where history was not needed, or could not be read. */
  readonly past?: Past
  /** `covered` only if every one of the failures is. `tests` is the whole run, to tell similar names apart. */
  excuse(test: TestIdentity, failures: readonly Attempt[], tests: readonly TestIdentity[]): Excuse
  /** What `on-flaky: known` lets pass: a known flake, or a test with a live quarantine entry. */
  knownFlaky(test: TestCase, tests: readonly TestIdentity[]): boolean
  /** Whether a live quarantine entry names the test. */
  isListed(test: TestIdentity, tests: readonly TestIdentity[]): boolean
  /** Whether two failures are of one kind, also where they strike different tests. */
  failAlike(a: Attempt, b: Attempt): boolean
}

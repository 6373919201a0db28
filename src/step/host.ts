import type {Proposal} from '../change/read.ts'
import type {Recording} from '../history/recording.ts'
import type {History} from '../history/test-history.ts'
import type {Artifact, Result, RunIdentity} from '../results/result.ts'
import type {Redacted} from '../secrets/redacted.ts'
import type {Secrets} from '../secrets/secrets.ts'
import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'
import type {Screen} from '../system/screen.ts'

/** What a step gets from the action or the CLI. */
export interface Host {
  readonly run: RunIdentity
  /** What the user's commands inherit. */
  readonly testEnv: Environment
  /** The work tree is a job's, which nobody is editing. */
  readonly inCi: boolean
  /** A private folder for this run. */
  readonly work: string
  readonly evidenceDir: string
  /** Where the merged report goes, if anywhere. */
  readonly junitFile?: string
  readonly secrets: Secrets
  /** It redacts every message. */
  readonly log: Log
  readonly screen: Screen
  /** The first run gets this process's input and terminal. */
  readonly sharesInput?: boolean
  readonly signal: AbortSignal
  /** Asked only where a change is under test. */
  proposal?(): Promise<Proposal>
  /** Missing outside a workflow. */
  readonly github?: GitHub
}

/** What a workflow run adds. Apart from `collect`, nothing here rejects: trouble is a warning. */
export interface GitHub {
  /** The repository that holds a `branch:` store. */
  readonly remote: {readonly url: string; readonly token?: string; readonly defaultBranch?: string}
  /** The token cannot write, as on a fork's pull request. */
  readonly readOnly: boolean
  /** It can write only if the workflow's `permissions` say so, as for Dependabot. */
  readonly mayBeReadOnly?: boolean
  /** `page` is the path of the failure page that stands alone. */
  upload(dir: string, files: readonly string[], page?: string): Promise<Artifact | undefined>
  /** Leaves the result for a `collect` job. */
  handOver(recording: Redacted<Recording>): Promise<void>
  collect(): Promise<{readonly result: Result; readonly recordings: readonly Recording[]; readonly calledOff: boolean}>
  /** Whether one of these issues lists the test of an id. Undefined if none lists any. */
  testsOfIssues(numbers: readonly number[]): Promise<((id: string) => boolean) | undefined>
  comment(result: Redacted<Result>): Promise<void>
  updateIssues(history: History, result: Redacted<Result>): Promise<void>
}

import type {RunnerName} from '../results/test.ts'

export type StoreLocation =
  | {readonly kind: 'none'}
  /** `path` is absolute. */
  | {readonly kind: 'file'; readonly path: string}
  | {readonly kind: 'branch'; readonly branch: string}

export type FailureLimit = {readonly count: number} | {readonly percent: number}

/** Every input, validated. Lists hold no blank lines; in globs `~` is expanded, and the rest is relative to `cwd`. */
export interface Settings {
  /** The repository's root, absolute. */
  readonly root: string
  /** The job's folder: `root`, or one that holds it, perhaps beside other checkouts. */
  readonly workspace: string
  /** `working-directory`, absolute. */
  readonly cwd: string
  readonly mode: 'gate' | 'collect' | 'dashboard' | 'provoke'
  /** A shell script, or the words after the CLI's `--`. */
  readonly run?: string | readonly string[]
  readonly rerun?: string
  readonly reports: readonly string[]
  readonly testOutcome?: 'success' | 'failure' | 'cancelled' | 'skipped'
  readonly runner?: RunnerName
  /** Missing for that of a plain step. */
  readonly shell?: string
  readonly intercept: boolean
  readonly retries: number
  readonly setupRetries: number
  readonly maxFailures: FailureLimit
  readonly rerunTimeoutMs: number
  /** In milliseconds. */
  readonly hangTimeout: number | 'auto' | 'never'
  readonly rerunScope: 'test' | 'group' | 'all'
  readonly beforeRerun?: string
  readonly confirm: 'auto' | 'always' | 'never'
  readonly onFlaky: 'pass' | 'known' | 'existing' | 'fail'
  readonly repeats: number
  readonly repeatTimeoutMs: number
  readonly onBroken: 'fail' | 'pass'
  readonly allowEmpty: boolean
  readonly enforce: boolean
  /** The inline list, as given. */
  readonly quarantine: string
  /** Absolute. */
  readonly quarantineFile: string
  /** The user chose `quarantineFile`, so it is a mistake if it is missing. */
  readonly quarantineFileNamed: boolean
  readonly autoQuarantine: boolean
  readonly store: StoreLocation
  readonly record: 'auto' | 'write' | 'artifact' | 'never'
  readonly kubeconfig: readonly string[]
  readonly contexts: readonly string[]
  readonly namespaces: readonly string[]
  readonly logs: readonly string[]
  readonly capture?: string
  readonly upload: 'on-failure' | 'always' | 'never'
  readonly retentionDays?: number
  readonly redact: readonly (string | RegExp)[]
  readonly evidenceLimitBytes: number
  readonly label?: string
  readonly expectJobs?: number | readonly string[]
  readonly comment: boolean
  readonly issues: boolean
  readonly token?: string
}

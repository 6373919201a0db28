import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'

/** What a command gets from the process that it runs in. */
export interface Terminal {
  readonly cwd: string
  readonly env: Environment
  /** Aborted by SIGINT, SIGTERM or SIGHUP, with the signal's name as its reason. */
  readonly signal: AbortSignal
  /** Progress and warnings, on standard error. */
  readonly log: Log
  /** The command's answer, on standard output. A newline is added. */
  print(text: string): void
  /** Whether standard output takes colour. */
  readonly colour: boolean
  /** Exit with 1 rather than 0. For 2, throw a UsageError. */
  fail(): void
}

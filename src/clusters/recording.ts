// How the recorder is started and driven. It is apart from recorder.ts, which is loaded only when needed.
import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'
import type {Connection} from './api/connection.ts'
import type {FollowSlots} from './logs/follow-slots.ts'
import type {Timing} from './waits.ts'
import type {RecordWriter} from './writer.ts'

export interface RecorderOptions {
  /** A private folder. What is written here is redacted on its way to the evidence's `clusters/`, layout kept. */
  readonly dir: string
  /** Files or globs, relative to `cwd`, or `auto`. */
  readonly kubeconfig: readonly string[]
  readonly contexts: readonly string[]
  readonly namespaces: readonly string[]
  /** False where the tests ran in an earlier step: only snapshots are taken. */
  readonly watch: boolean
  readonly limitBytes: number
  readonly cwd: string
  readonly env: Environment
  readonly log: Log
  /** Gets each Secret's value and kubeconfig credential, to be kept out of all evidence. */
  readonly onSecret: (value: string) => void
}

/** Where a command of the user's is about to start. */
export interface Caller {
  readonly env: Environment
  readonly cwd: string
}

/** No method rejects, and each ends within a bounded time. */
export interface Recorder {
  /** Attaches to the clusters that the caller would use. Gives what to add to its environment. */
  watch(caller: Caller): Promise<Environment>
  snapshot(attempt: number, invocation?: number): Promise<void>
  /** Reads the logs that are not followed, the kubelets' and those that are polled, unless they reach to `time`. */
  catchUp(time: number): Promise<void>
  /** With `drain`, for a record that will be kept, the logs are read to their end first. */
  stop(options?: {readonly drain: boolean}): Promise<void>
}

/** What the recorders of all clusters share. */
export interface Recording {
  readonly writer: RecordWriter
  readonly options: RecorderOptions
  /** For a node, by its boot id. */
  readonly followSlots: (bootId: string | undefined) => FollowSlots
  readonly timing: Timing
  /** These say each `topic` once. */
  warn(topic: string, message: string): void
  notice(topic: string, message: string): void
  /** Aborts when recording stops. */
  readonly signal: AbortSignal
}

/** What the parts that record one cluster share. */
export interface RecordedCluster extends Recording {
  /** The cluster's folder. */
  readonly name: string
  readonly connection: Connection
  /** The resources that its user may not read. */
  readonly refused: Set<string>
  /** False if another address has turned out to be the same cluster, which is recorded already. */
  claim(uid: string): boolean
  /** It has been deleted. */
  release(): void
}

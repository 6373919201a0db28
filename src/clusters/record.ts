import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'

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
  snapshot(attempt: number): Promise<void>
  /** Reads the logs that are not followed, the kubelets' and those that are polled, unless they reach to `time`. */
  catchUp(time: number): Promise<void>
  /** With `drain`, for a record that will be kept, the logs are read to their end first. */
  stop(options?: {readonly drain: boolean}): Promise<void>
}

/** Something that the evidence lacks. */
export interface EvidenceGap {
  readonly kind: 'forbidden' | 'timed-out' | 'cut-short' | 'over-budget' | 'unreachable' | 'withheld'
  readonly what: string
  readonly detail: string
}

export interface FieldChange {
  /** Such as `status.phase`. */
  readonly path: string
  readonly before?: unknown
  readonly after?: unknown
}

/** The state that a container entered. */
export interface ContainerChange {
  readonly container: string
  readonly state: 'waiting' | 'running' | 'terminated'
  /** Such as `OOMKilled` or `CrashLoopBackOff`. */
  readonly reason?: string
  readonly exitCode?: number
}

/** One thing that happened in a cluster. */
export interface ClusterEntry {
  /** Epoch milliseconds. */
  readonly time: number
  readonly type: 'event' | 'change' | 'restart' | 'log' | 'node-log'
  readonly cluster: string
  readonly namespace?: string
  /** `Kind/name`: what changed, what the event is about, or whose log this is. */
  readonly object: string
  readonly container?: string
  /** One line for people. */
  readonly text: string
  readonly changes?: readonly FieldChange[]
  /** The field manager of the write, such as `kubelet`. Kubernetes names none for a deletion, or a write that only removes. */
  readonly manager?: string
  /** In a change of a pod: the containers whose state changed. */
  readonly containers?: readonly ContainerChange[]
  /** The full record, relative to the recorder's folder, with forward slashes. */
  readonly file: string
}

/** The bad states of an object that are noted in a cluster's leads.log. */
export const TROUBLE_KINDS = [
  'unschedulable',
  'image-pull',
  'cannot-start',
  'exited',
  'crash-loop',
  'oom-killed',
  'evicted',
  'node-not-ready',
  'node-pressure',
  'stuck-finalizer'
] as const
export type TroubleKind = (typeof TROUBLE_KINDS)[number]

/** Epoch milliseconds, both ends included. */
export interface TimeWindow {
  readonly from: number
  readonly to: number
}

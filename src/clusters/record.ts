// What the record of the clusters holds.

/** Something that the evidence lacks. */
export interface Omission {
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
  readonly type: 'event' | 'request' | 'change' | 'restart' | 'log' | 'node-log'
  readonly cluster: string
  readonly namespace?: string
  /** `Kind/name`: what changed, what the event or request is about, or whose log this is. */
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

import type {Connection} from './api/connection.ts'
import type {FollowSlots} from './logs/follow-slots.ts'
import type {RecorderOptions} from './recording.ts'
import type {Timing} from './waits.ts'
import type {RecordWriter} from './writer.ts'

/** What the parts that record one cluster share. */
export interface RecordedCluster {
  /** The cluster's folder. */
  readonly name: string
  readonly connection: Connection
  readonly writer: RecordWriter
  readonly options: RecorderOptions
  /** For a node, by its boot id. All clusters share them. */
  readonly followSlots: (bootId: string | undefined) => FollowSlots
  readonly timing: Timing
  /** Says each `topic` once. */
  warn(topic: string, message: string): void
  /** Aborts when recording stops. */
  readonly signal: AbortSignal
}

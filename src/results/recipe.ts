/** Something that an API server is made to do late. A `resource` is written as in a request's path. */
export type Delay =
  | {readonly kind: 'write' | 'watch'; readonly resource: string; readonly ms: number}
  | {readonly kind: 'start'; readonly ms: number}

/** A delay as `--delay` takes it: its kind and its resource, unless it is `start`, and its time. */
export const DELAY_FORM = /^(?:start|(write|watch):([a-z0-9-]+(?:\/[a-z0-9-]+)?))=(.+)$/

export interface FailedRuns {
  readonly runs: number
  readonly failed: number
}

/** The delays that make a flake fail, and how often they do. */
export interface Recipe {
  readonly outcome: 'found' | 'raised'
  /** As `--delay` takes them. */
  readonly delays: readonly string[]
  readonly withDelays: FailedRuns
  readonly without: FailedRuns
  /** The `stress` command that applies them. */
  readonly command?: string
}

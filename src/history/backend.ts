// What the two places of a store, a file and a branch, have in common.
import {setTimeout as sleep} from 'node:timers/promises'
import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'
import type {StoreContent} from './format.ts'
import type {Batch} from './recording.ts'

export interface StoreAccess {
  readonly root: string
  readonly env: Environment
  readonly log: Log
  /** A folder for the scratch repository. */
  readonly scratch: string
  readonly signal?: AbortSignal
  /** Without it, the branch is reached through `origin` of `root`, with the user's own credentials. */
  readonly remote?: {readonly url: string; readonly token?: string; readonly defaultBranch?: string}
  /** How long one exchange with the remote may take. */
  readonly timeoutMs?: number
}

/** Where the store is kept. All methods throw on trouble. */
export interface Backend {
  read(): Promise<StoreContent>
  /** May leave out all but which tests each job has run on the default branch. */
  readBaseline(): Promise<StoreContent>
  /** Whether reading costs little traffic, or has been paid for already. */
  isCheap(): Promise<boolean>
  write(batch: Batch): Promise<void>
}

/** Why the store cannot be used. The message completes "History could not be read: …"; `fix` is a sentence. */
export class StoreTrouble extends Error {
  constructor(
    cause: string,
    readonly fix: string
  ) {
    super(cause)
  }
}

const PATIENCE_MS = 300_000
const LONGEST_PAUSE_MS = 15_000

/**
 * Repeats a compare-and-swap until it gives a value. Pauses are random, and grow from the time that an attempt
 * takes: that is the window in which two writers collide, on a fast disk as on a slow network.
 */
export async function contend<T>(attempt: () => Promise<T | undefined>, signal: AbortSignal | undefined): Promise<T> {
  const deadline = performance.now() + PATIENCE_MS
  for (let losses = 1; performance.now() < deadline; losses++) {
    const started = performance.now()
    const value = await attempt()
    if (value !== undefined) return value
    const window = Math.max(20, performance.now() - started) * Math.min(2 ** losses, 16)
    await sleep(Math.random() * Math.min(window, LONGEST_PAUSE_MS), undefined, {signal})
  }
  throw new StoreTrouble(
    'other writers kept getting there first',
    'With this many jobs, give them "record: artifact" and add one job with "mode: collect".'
  )
}

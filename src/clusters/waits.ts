import {setMaxListeners} from 'node:events'
import {setTimeout as sleep} from 'node:timers/promises'

/** Every wait of the recorder, in milliseconds. */
export interface Timing {
  /** For the first listing, before the tests start. */
  readonly start: number
  /** For the next byte of an answer. */
  readonly request: number
  /** For the next byte of a watch or a followed log, which is then opened again. */
  readonly stream: number
  readonly snapshot: number
  /** Between looks at the kubeconfig files. */
  readonly scan: number
  /** Between checks that a cluster answers. A server that is shutting down waits this long for our watches to end. */
  readonly probe: number
}

export const TIMING: Timing = {
  start: 15_000,
  request: 10_000,
  stream: 180_000,
  snapshot: 60_000,
  scan: 500,
  probe: 1000
}

/** Ends early, and without an error, when the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, {signal}).catch(() => {})
}

/** Waits for the work, but no longer than `ms`. The work goes on. */
export async function within(ms: number, work: Promise<unknown>): Promise<void> {
  const done = new AbortController()
  await Promise.race([work, pause(ms, done.signal)]).finally(() => done.abort())
}

/** Doubles with each failure in a row. */
export function backoff(failures: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** Math.max(failures - 1, 0), longestMs)
}

/** A controller that aborts with its parent, and lets go of the parent when aborted. Any number may listen to it. */
export function scope(parent?: AbortSignal): AbortController {
  const controller = new AbortController()
  const {signal} = controller
  setMaxListeners(0, signal)
  const abort = (): void => {
    parent?.removeEventListener('abort', abort)
    controller.abort()
  }
  if (parent?.aborted) abort()
  else parent?.addEventListener('abort', abort)
  return {signal, abort}
}

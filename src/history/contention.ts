import {setTimeout as sleep} from 'node:timers/promises'
import {StoreTrouble} from './trouble.ts'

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

import {setTimeout} from 'node:timers/promises'

const POLL_MS = 50

/** Asks again and again until the answer is truthy, or the time is up. Gives the last answer. */
export async function pollFor<T>(ms: number, ask: () => T | Promise<T>): Promise<T> {
  const deadline = performance.now() + ms
  for (;;) {
    const answer = await ask()
    if (answer || performance.now() >= deadline) return answer
    await setTimeout(POLL_MS)
  }
}

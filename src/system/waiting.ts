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

/** Looks every `ms` until `running` has ended, and then once more, even if it ended during a look. */
export async function lookDuring<T>(running: Promise<T>, ms: number, look: () => Promise<void>): Promise<T> {
  const over = new AbortController()
  const looking = async (): Promise<void> => {
    for (let isLast = false; !isLast; ) {
      await setTimeout(ms, undefined, {signal: over.signal}).catch(() => {})
      isLast = over.signal.aborted
      await look()
    }
  }
  return (await Promise.all([running.finally(() => over.abort()), looking()]))[0]
}

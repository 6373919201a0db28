// Which requests a delay holds, and what a round asked of its API servers.
import {setTimeout as sleep} from 'node:timers/promises'
import type {Delay} from '../../results/recipe.ts'

/** What the API servers were asked since the delays were set. Resources are in the order of their first use. */
export interface Trace {
  /** Whether there was any API server at which a delay could work. */
  readonly reached: boolean
  readonly written: readonly string[]
  /** Those of `written` that were written only before the test began. */
  readonly setUp: readonly string[]
  readonly watched: readonly string[]
  /** Whether an informer started. */
  readonly informers: boolean
  /** How many requests and watch events the delays held. */
  readonly held: number
  /** For how long any informer was held. Some ask twice, and some start only after others. */
  readonly startMs: number
}

/** A request that a delay of that kind would hold. */
export interface Use {
  readonly kind: Delay['kind']
  readonly resource: string
  /** It deletes a whole collection, as a clean-up does with many kinds of which the test made nothing. */
  readonly sweeps?: boolean
}

/** To hold these makes a suite's set-up fail, or a controller lose its lead, and shows no race. */
const NOT_TRACED = /^(customresourcedefinitions|(mutating|validating)webhookconfigurations|leases)(\/|$)/
const WRITES = ['POST', 'PUT', 'PATCH', 'DELETE']
/** Writes or events that come within this share of their delay are let go together. */
export const TOGETHER = 1 / 4
/** Enough for one write to land before the next is sent. */
const WRITE_GAP_MS = 100

export class Traffic {
  /** When each resource was last used. */
  readonly #used = {
    write: new Map<string, number>(),
    watch: new Map<string, number>(),
    start: new Map<string, number>()
  }
  /** By resource, the held writes that a new one would join, the latest first. */
  readonly #together = new Map<string, {readonly due: number; readonly release: () => void}[]>()
  #held = 0
  #startMs = 0
  #startsDue = 0

  constructor(private readonly delays: readonly Delay[] = []) {}

  /** Notes the use, and gives its delay. */
  delayMs({kind, resource, sweeps}: Use): number {
    if (!sweeps && !NOT_TRACED.test(resource)) this.#used[kind].set(resource, Date.now())
    const fitting = this.delays.filter(it => it.kind === kind && (it.kind === 'start' || it.resource === resource))
    if (fitting.length > 0) this.#held++
    return Math.max(0, ...fitting.map(({ms}) => ms))
  }

  /** Notes a request, and resolves when it may go on. */
  async hold(use: Use): Promise<void> {
    const ms = this.delayMs(use)
    if (ms > 0) await (use.kind === 'write' ? this.#holdWrite(use.resource, ms) : this.#holdStart(ms))
  }

  trace(testBegan = 0): Omit<Trace, 'reached'> {
    const {write, watch, start} = this.#used
    return {
      written: [...write.keys()],
      setUp: [...write].filter(([, time]) => time < testBegan).map(([resource]) => resource),
      watched: [...watch.keys()],
      informers: start.size > 0,
      held: this.#held,
      startMs: this.#startMs
    }
  }

  #holdStart(ms: number): Promise<void> {
    const due = Date.now() + ms
    this.#startMs += Math.min(ms, due - this.#startsDue)
    this.#startsDue = due
    return sleep(ms, undefined, {ref: false})
  }

  /**
   * An equal delay would keep a test's write and a controller's in their usual order, in which the test passes.
   * So writes that come together land in reverse.
   */
  #holdWrite(resource: string, ms: number): Promise<void> {
    const writes = this.#together.get(resource) ?? []
    const schedule = (): void => {
      this.#together.delete(resource)
      const left = (writes[0]?.due ?? 0) - performance.now()
      const gap = Math.min(WRITE_GAP_MS, (ms * TOGETHER) / writes.length)
      for (const [turn, {release}] of writes.entries()) setTimeout(release, left + turn * gap).unref()
    }
    if (writes.length === 0) setTimeout(schedule, ms * TOGETHER).unref()
    this.#together.set(resource, writes)
    return new Promise(release => writes.unshift({due: performance.now() + ms, release}))
  }
}

/** What may hold a request before it is sent, and what may hold the pieces of its answer. */
export function usesOf(method: string, url: string): {readonly request?: Use; readonly answer?: Use} {
  const [path = '', search] = url.split('?', 2)
  const [whole, name, part] = objectOf(path)
  if (!whole) return {}
  const resource = part ? `${whole}/${part}` : whole
  if (WRITES.includes(method)) return {request: {kind: 'write', resource, sweeps: method === 'DELETE' && !name}}
  const query = new URLSearchParams(search)
  const startsInformer = query.get('resourceVersion') === '0' || query.get('sendInitialEvents') === 'true'
  return {
    request: startsInformer ? {kind: 'start', resource} : undefined,
    answer: ['true', '1'].includes(query.get('watch') ?? '') ? {kind: 'watch', resource} : undefined
  }
}

/** Its resource, name and subresource, as far as it has them. Discovery and the server's other pages have none. */
function objectOf(path: string): string[] {
  const [, root, ...rest] = path.split('/')
  if (root !== 'api' && root !== 'apis') return []
  const parts = rest.slice(root === 'api' ? 1 : 2)
  const isInNamespace = parts[0] === 'namespaces' && parts[2] && !['status', 'finalize'].includes(parts[2])
  return isInNamespace ? parts.slice(2) : parts
}

// Which requests a delay holds, and what a round asked of its API servers.
import type {Delay} from '../../results/recipe.ts'

/** What the API servers were asked since the delays were set. Resources are in the order of their first use. */
export interface Trace {
  /** Whether there was any API server at which a delay could work. */
  readonly reached: boolean
  readonly written: readonly string[]
  readonly watched: readonly string[]
  /** Whether an informer started. */
  readonly informers: boolean
  /** How many requests and watch events the delays held. */
  readonly held: number
}

/** A request that a delay of that kind would hold. */
export interface Use {
  readonly kind: Delay['kind']
  readonly resource: string
}

/** To hold these makes a suite's set-up fail, or a controller lose its lead, and shows no race. */
const NOT_TRACED = /^(customresourcedefinitions|(mutating|validating)webhookconfigurations|leases)(\/|$)/
const WRITES = ['POST', 'PUT', 'PATCH', 'DELETE']

export class Traffic {
  readonly #used = {write: new Set<string>(), watch: new Set<string>(), start: new Set<string>()}
  #held = 0

  constructor(private readonly delays: readonly Delay[] = []) {}

  /** Notes the use, and gives the time for which to hold it. */
  holdMs({kind, resource}: Use): number {
    if (!NOT_TRACED.test(resource)) this.#used[kind].add(resource)
    const fitting = this.delays.filter(it => it.kind === kind && (it.kind === 'start' || it.resource === resource))
    if (fitting.length > 0) this.#held++
    return Math.max(0, ...fitting.map(({ms}) => ms))
  }

  trace(): Omit<Trace, 'reached'> {
    const {write, watch, start} = this.#used
    return {written: [...write], watched: [...watch], informers: start.size > 0, held: this.#held}
  }
}

/** What may hold a request before it is sent, and what may hold the pieces of its answer. */
export function usesOf(method: string, url: string): {readonly request?: Use; readonly answer?: Use} {
  const [path = '', search] = url.split('?', 2)
  const resource = resourceOf(path)
  if (!resource) return {}
  if (WRITES.includes(method)) return {request: {kind: 'write', resource}}
  const query = new URLSearchParams(search)
  const startsInformer = query.get('resourceVersion') === '0' || query.get('sendInitialEvents') === 'true'
  return {
    request: startsInformer ? {kind: 'start', resource} : undefined,
    answer: ['true', '1'].includes(query.get('watch') ?? '') ? {kind: 'watch', resource} : undefined
  }
}

/** Such as `pods` or `pods/status`. Undefined for discovery and the server's other pages. */
function resourceOf(path: string): string | undefined {
  const [, root, ...rest] = path.split('/')
  if (root !== 'api' && root !== 'apis') return undefined
  const parts = rest.slice(root === 'api' ? 1 : 2)
  const isInNamespace = parts[0] === 'namespaces' && parts[2] && !['status', 'finalize'].includes(parts[2])
  const [resource, , subresource] = isInNamespace ? parts.slice(2) : parts
  return subresource ? `${resource}/${subresource}` : resource
}

// The single delays that are worth trying on a test, the likeliest first.
import type {Trace} from '../clusters/delays/traffic.ts'
import type {Delay} from '../results/recipe.ts'
import {sum} from '../system/collections.ts'

/** A delay that has no dose yet. */
export interface Candidate {
  readonly kind: Delay['kind']
  readonly resource: string
  /** Time that would pass anyway, and is added to the dose. */
  readonly hiddenMs?: number
  /** How often such a delay shows a race. One with none is tried after all doses of the others. */
  readonly promise: number
}

/** An API server holds a create for this long while its CRD is new. In a test that runs alone, informers start meanwhile. */
const NEW_CRD_MS = 2000

/** A controller's writes are what tests forget to wait for, and it alone writes a status or an event. */
const PROMISE = {controllersWrite: 4, start: 3, watch: 2, write: 1, none: 0}

export function delayOf({kind, resource, hiddenMs = 0}: Candidate, doseMs: number): Delay {
  return kind === 'start' ? {kind, ms: hiddenMs + doseMs} : {kind, resource, ms: doseMs}
}

const kindOf = (resource: string): string => resource.split('/')[0] ?? resource

export function candidatesFor({written, setUp, watched, informers}: Trace, hints: readonly string[]): Candidate[] {
  const own = written.filter(resource => !setUp.includes(resource))
  const write = (resource: string): Candidate => {
    const promise = resource.includes('/') || resource === 'events' ? PROMISE.controllersWrite : PROMISE.write
    return {kind: 'write', resource, promise: own.includes(resource) ? promise : PROMISE.none}
  }
  const watch = (resource: string): Candidate => {
    return {kind: 'watch', resource, promise: own.map(kindOf).includes(resource) ? PROMISE.watch : PROMISE.none}
  }
  const start = (hiddenMs: number): Candidate => ({kind: 'start', resource: '', hiddenMs, promise: PROMISE.start})

  const texts = hints.map(hint => hint.toLowerCase().replace(/[\s_-]/g, ''))
  const weightOf = (word: string): number => sum(texts.map((text, index) => (text.includes(word) ? 2 ** -index : 0)))
  const mentions = ({kind, resource, promise}: Candidate): number => {
    if (promise === PROMISE.none) return 0
    // No failure names this one, and it covers every kind at once.
    if (kind === 'start') return 2 ** -hints.length
    const [whole = '', part] = resource.split('/')
    return weightOf(whole.replace(/ies$|(?<=ss)es$|s$/, '')) + (part ? (weightOf(part) + weightOf('condition')) / 4 : 0)
  }
  const all = [...written.map(write), ...watched.map(watch), ...(informers ? [0, NEW_CRD_MS] : []).map(start)]
  return all.sort((a, b) => mentions(b) - mentions(a) || b.promise - a.promise)
}

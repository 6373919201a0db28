// The single delays that are worth trying on a test, the likeliest first.
import type {Trace} from '../clusters/delays/traffic.ts'
import {sum} from '../system/collections.ts'

/** A delay that has no dose yet. */
export type Candidate = {readonly kind: 'write' | 'watch'; readonly resource: string} | {readonly kind: 'start'}

const kindOf = (resource: string): string => resource.split('/')[0] ?? resource

/** `hints` are texts that may name the kind at fault, the most telling first. */
export function candidatesFor(
  {written, watched, informers}: Pick<Trace, 'written' | 'watched' | 'informers'>,
  hints: readonly string[]
): Candidate[] {
  const texts = hints.map(hint => hint.toLowerCase().replace(/[\s_-]/g, ''))
  const weightOf = (word: string): number => sum(texts.map((text, index) => (text.includes(word) ? 2 ** -index : 0)))
  const mentions = (resource: string): number => {
    const [kind = '', part] = resource.split('/')
    const named = weightOf(kind.replace(/ies$|(?<=ss)es$|s$/, ''))
    return named + (part ? (weightOf(part) + weightOf('condition')) / 4 : 0)
  }
  const changed = new Set(written.map(kindOf))
  // A controller's writes are what tests forget to wait for, and it alone writes a status or an event.
  const isControllers = (resource: string): boolean => resource.includes('/') || resource === 'events'
  const scored: readonly (readonly [Candidate, number, number])[] = [
    ...written.map(
      resource => [{kind: 'write', resource}, mentions(resource), isControllers(resource) ? 4 : 1] as const
    ),
    ...watched.map(resource =>
      changed.has(resource)
        ? ([{kind: 'watch', resource}, mentions(resource), 2] as const)
        : ([{kind: 'watch', resource}, 0, 0] as const)
    ),
    // No failure names this one, and it covers every kind at once.
    ...(informers ? [[{kind: 'start'}, 2 ** -hints.length, 3] as const] : [])
  ]
  return scored.toSorted((a, b) => b[1] - a[1] || b[2] - a[2]).map(([candidate]) => candidate)
}

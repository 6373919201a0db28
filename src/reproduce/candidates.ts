// The single delays that are worth trying on a test, the likeliest first.
import type {Trace} from '../clusters/delays/traffic.ts'
import type {Delay} from '../results/recipe.ts'
import {sum} from '../system/collections.ts'

/** A delay that has no dose yet. */
export type DelayCandidate =
  {readonly kind: 'write' | 'watch'; readonly resource: string} | {readonly kind: 'start'; readonly hiddenMs: number}

/** An API server holds a create for this long while its CRD is new. In a test that runs alone, informers start meanwhile. */
const NEW_CRD_MS = 2000

export function delayOf(candidate: DelayCandidate, doseMs: number): Delay {
  return candidate.kind === 'start' ? {kind: 'start', ms: candidate.hiddenMs + doseMs} : {...candidate, ms: doseMs}
}

const kindOf = (resource: string): string => resource.split('/')[0] ?? resource

/** `hints` are texts that may name the kind at fault, the most telling first. */
export function candidatesFor(
  {written, setUp, watched, informers}: Omit<Trace, 'reached' | 'held'>,
  hints: readonly string[]
): DelayCandidate[] {
  const texts = hints.map(hint => hint.toLowerCase().replace(/[\s_-]/g, ''))
  const weightOf = (word: string): number => sum(texts.map((text, index) => (text.includes(word) ? 2 ** -index : 0)))
  const mentions = (resource: string): number => {
    const [kind = '', part] = resource.split('/')
    const named = weightOf(kind.replace(/ies$|(?<=ss)es$|s$/, ''))
    return named + (part ? (weightOf(part) + weightOf('condition')) / 4 : 0)
  }
  const own = written.filter(resource => !setUp.includes(resource))
  const changed = new Set(own.map(kindOf))
  // A controller's writes are what tests forget to wait for, and it alone writes a status or an event.
  const isControllers = (resource: string): boolean => resource.includes('/') || resource === 'events'
  const scored: readonly (readonly [DelayCandidate, number, number])[] = [
    ...own.map(resource => [{kind: 'write', resource}, mentions(resource), isControllers(resource) ? 4 : 1] as const),
    // These seldom race with the test, and a set-up that makes many objects is slow to try.
    ...setUp.map(resource => [{kind: 'write', resource}, 0, 0] as const),
    ...watched.map(resource =>
      changed.has(resource)
        ? ([{kind: 'watch', resource}, mentions(resource), 2] as const)
        : ([{kind: 'watch', resource}, 0, 0] as const)
    ),
    // No failure names this one, and it covers every kind at once.
    ...(informers ? [0, NEW_CRD_MS] : []).map(hiddenMs => [{kind: 'start', hiddenMs}, 2 ** -hints.length, 3] as const)
  ]
  return scored.toSorted((a, b) => b[1] - a[1] || b[2] - a[2]).map(([candidate]) => candidate)
}

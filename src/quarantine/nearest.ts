import {distance} from 'fastest-levenshtein'
import type {TestIdentity} from '../results/test.ts'

const PIECES = 12
const SHORTLIST = 200

/** A sentence that gives the nearest of the tests' names, or of their ids if `wanted` looks like one. */
export function nearestTest(wanted: string, tests: readonly TestIdentity[]): string | undefined {
  const names = tests.map(test => (wanted.includes('::') ? test.id : test.name))
  const near = nearest(wanted, names)
  return near && `The nearest name is "${near}".`
}

/** The name most like `wanted`, if one is near enough to be what was meant. */
export function nearest(wanted: string, names: readonly string[]): string | undefined {
  // An edit distance to each of 100,000 names takes seconds, so first keep those that share most pieces with it.
  const size = Math.max(3, Math.ceil(wanted.length / PIECES))
  const pieces = wanted.match(new RegExp(`.{1,${size}}`, 'g')) ?? []
  const byShared: string[][] = Array.from({length: pieces.length + 1}, () => [])
  for (const name of names) {
    let shared = 0
    for (const piece of pieces) if (name.includes(piece)) shared++
    const alike = byShared[pieces.length - shared]
    if (alike && alike.length < SHORTLIST) alike.push(name)
  }
  const text = wanted.toLowerCase()
  let best: string | undefined
  let least = Infinity
  for (const name of byShared.flat().slice(0, SHORTLIST)) {
    const edits = distance(text, name.toLowerCase())
    const near = edits <= Math.max(name.length, text.length) * 0.4 || name.toLowerCase().includes(text)
    if (near && edits < least) [best, least] = [name, edits]
  }
  return best
}

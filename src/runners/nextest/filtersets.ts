import {type Arguments, dropPositionals, flagValues, withFlags, wordsWithout} from '../../command/flags.ts'
import type {TestIdentity} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'

export const FILTERS = ['E', 'filterset', 'filter-expr']

/** A filterset for exactly these tests. */
export function testsAre(tests: readonly TestIdentity[]): string {
  return [...groupBy(tests, test => test.classname)]
    .map(([, own]) => `(${binariesOf(own)} & (${own.map(test => `test(=${literal(test.name)})`).join(' | ')}))`)
    .join(' | ')
}

export function binariesOf(tests: readonly TestIdentity[]): string {
  return unique(tests.map(test => `binary_id(=${literal(test.classname)})`)).join(' | ')
}

/** Several filtersets add up, so ours must go inside the user's. */
export function narrowed(base: Arguments, filterset: string): string[] {
  const users = flagValues(base, ...FILTERS).map(each => `(${each})`)
  const both = users.length > 0 ? `(${users.join(' | ')}) & (${filterset})` : filterset
  return withFlags(wordsWithout(base, ...FILTERS), ['-E', both])
}

/** Arguments for just these tests. A script's own -E adds to ours, but names narrow both. */
export function exactly(base: Arguments, tests: readonly TestIdentity[]): string[] {
  const names = tests.some(({name}) => name.startsWith('-')) ? [] : unique(tests.map(test => test.name))
  return withFlags(wordsWithout(dropPositionals(base), ...FILTERS, 'partition'), ['-E', testsAre(tests), ...names])
}

export function literal(text: string): string {
  return text.replace(/[^\w:-]/gu, character => `\\u{${character.codePointAt(0)?.toString(16)}}`)
}

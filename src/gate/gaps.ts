import {hadItsTurn} from '../results/status.ts'
import type {Gap, Problem, TestCase} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {listSome, plural} from '../system/text.ts'
import {type Ledger, locator, type Tracked} from './ledger.ts'

/** A gap whose tests are places in the ledger. */
export interface OpenGap extends Omit<Gap, 'tests' | 'waitsFor'> {
  readonly tests?: readonly number[]
  readonly waitsFor: readonly number[]
  /** Rounds in a row that were meant to close it and ran nothing new. */
  readonly stalls: number
}

export function testsAt(ledger: Ledger, places: readonly number[]): Tracked[] {
  return places.flatMap(place => ledger[place] ?? [])
}

/** Places the tests that gaps name, adding those that no report listed. */
export function openGaps(ledger: Ledger, gaps: readonly Gap[]): {ledger: Ledger; gaps: OpenGap[]} {
  if (gaps.length === 0) return {ledger, gaps: []}
  const grown = [...ledger]
  const locate = locator(ledger)
  const place = (test: TestCase): number[] => {
    const places = locate(test)
    if (places.length > 0) return places
    return [grown.push({...test, attempts: [{status: 'skipped', seconds: 0, message: 'never ran'}]}) - 1]
  }
  const open = gaps.map(gap => ({
    ...gap,
    tests: gap.tests && unique(unique(gap.tests.map(place)).flat()),
    waitsFor: unique((gap.waitsFor ?? []).map(locate)).flat(),
    stalls: 0
  }))
  return {ledger: grown, gaps: stillOpen(grown, open)}
}

/** Drops the named tests that have run since, and the gaps that this empties. */
export function stillOpen(ledger: Ledger, gaps: readonly OpenGap[]): OpenGap[] {
  const settled = (test: Tracked | undefined): boolean => test !== undefined && hadItsTurn(test)
  return gaps
    .map(gap => ({...gap, tests: gap.tests?.filter(place => !settled(ledger[place]))}))
    .filter(gap => gap.tests === undefined || gap.tests.length > 0)
}

/** A gap as a runner takes it. */
export function toGap(ledger: Ledger, {code, cause, group, suspected, tests, waitsFor}: OpenGap): Gap {
  return {code, cause, group, suspected, tests: tests && testsAt(ledger, tests), waitsFor: testsAt(ledger, waitsFor)}
}

function subject(ledger: Ledger, gap: OpenGap): string {
  if (!gap.tests) return gap.group === undefined ? 'Some tests' : `Some tests of ${gap.group}`
  const names = testsAt(ledger, gap.tests).map(test => `"${test.name}"`)
  return `${plural(names.length, 'test')} (${listSome(names)})`
}

export function gapProblem(ledger: Ledger, gap: OpenGap, fix: string): Problem {
  return {kind: 'incomplete-run', message: `${subject(ledger, gap)} never ran, because ${gap.cause}. ${fix}`}
}

export function gapAssumption(ledger: Ledger, gap: OpenGap, fix: string): string {
  return `${subject(ledger, gap)} may never have run, because ${gap.cause}; Flakegate assumed that all did. ${fix}`
}

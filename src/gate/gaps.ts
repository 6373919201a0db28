import {type Some, some} from '../results/reasons.ts'
import {hadItsTurn} from '../results/status.ts'
import type {Gap, TestCase} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {type Ledger, locator, testsAt} from './ledger.ts'

/** A gap whose tests are indexes in the ledger. */
export interface OpenGap extends Omit<Gap, 'tests' | 'waitsFor'> {
  readonly tests?: readonly number[]
  readonly waitsFor: readonly number[]
  /** Rounds in a row that were meant to close it and ran nothing new. */
  readonly stalls: number
}

/** Finds the tests that gaps name, adding those that no report listed. */
export function openGaps(ledger: Ledger, gaps: readonly Gap[]): {ledger: Ledger; gaps: OpenGap[]} {
  if (gaps.length === 0) return {ledger, gaps: []}
  const grown = [...ledger]
  const locate = locator(ledger)
  const indexesOf = (test: TestCase): number[] => {
    const indexes = locate(test)
    if (indexes.length > 0) return indexes
    return [grown.push({...test, attempts: [{status: 'skipped', seconds: 0, message: 'never ran'}]}) - 1]
  }
  const open = gaps.map(gap => ({
    ...gap,
    tests: gap.tests && unique(unique(gap.tests.map(indexesOf)).flat()),
    waitsFor: unique((gap.waitsFor ?? []).map(locate)).flat(),
    stalls: 0
  }))
  return {ledger: grown, gaps: stillOpen(grown, open)}
}

/** Drops the named tests that have run since, and the gaps that this empties. */
export function stillOpen(ledger: Ledger, gaps: readonly OpenGap[]): OpenGap[] {
  return gaps
    .map(gap => ({...gap, tests: gap.tests?.filter(index => !testsAt(ledger, [index]).some(hadItsTurn))}))
    .filter(gap => gap.tests === undefined || gap.tests.length > 0)
}

/** A gap that is only suspected does not block. */
export const isCertain = (gap: Pick<Gap, 'suspected'>): boolean => !gap.suspected

/** A gap as a runner takes it. */
export function toGap(ledger: Ledger, {code, cause, group, suspected, tests, waitsFor}: OpenGap): Gap {
  return {code, cause, group, suspected, tests: tests && testsAt(ledger, tests), waitsFor: testsAt(ledger, waitsFor)}
}

/** What a reason says of a gap. */
export function unrunIn(ledger: Ledger, {tests, group, cause}: OpenGap): {tests?: Some; group?: string; cause: string} {
  return {tests: tests && some(testsAt(ledger, tests).map(test => test.name)), group, cause}
}

import {hasFailed, statusOf} from '../results/status.ts'
import {groupBy} from '../system/collections.ts'
import {listSome} from '../system/text.ts'
import type {DraftAttempt} from './attempts.ts'
import type {Draft, ReportReader} from './reading.ts'

/**
 * Makes one test of cases that share an id, where `fold` gives their attempts.
 * Where it gives none, they may be different tests of one name, and stay apart.
 */
export function foldRepeats(tests: Draft[], fold: (copies: readonly Draft[]) => DraftAttempt[] | undefined): Draft[] {
  const byId = groupBy(tests, test => test.id)
  if (byId.size === tests.length) return tests
  const folded = new Set<Draft>()
  for (const copies of byId.values()) {
    const attempts = copies.length > 1 ? fold(copies) : undefined
    if (!attempts) continue
    // The copy that failed knows the place of the failure.
    const kept = copies.find(hasFailed) ?? copies[0]
    for (const copy of copies) {
      if (copy === kept) copy.attempts = attempts
      else folded.add(copy)
    }
  }
  return tests.filter(test => !folded.has(test))
}

export function allAttempts(copies: readonly Draft[]): DraftAttempt[] {
  return copies.flatMap(copy => copy.attempts)
}

/** A runner retries only after a failure. */
export function looksRetried(copies: readonly Draft[]): boolean {
  return copies.slice(0, -1).every(hasFailed)
}

/** Tells of tests that both failed and passed under one name, and were not taken for retries. */
export function noteUnfolded(tests: readonly Draft[], reader: ReportReader, advice: string): void {
  const failed = tests.filter(hasFailed)
  if (failed.length === 0) return
  const ids = new Set(failed.map(test => test.id))
  const names = tests.filter(test => statusOf(test) === 'passed' && ids.delete(test.id)).map(test => `"${test.name}"`)
  if (names.length === 0) return
  reader.notices.push(
    `${reader.name} lists ${listSome(names)} as both failed and passed. Two tests can share a name, so the failure stands. ${advice}`
  )
}

import type {History, TestHistory} from '../history/test-history.ts'
import {groupBy} from '../system/collections.ts'
import {daysLeft} from './dates.ts'
import type {Entry} from './entry.ts'
import {matcher} from './match.ts'

const NOTICE_DAYS = 7

export interface EntryStatus {
  readonly entry: Entry
  /** `recovered`: history knows tests that it names, and all have recovered. `expiring`: within a week. */
  readonly state: 'expired' | 'recovered' | 'expiring' | 'live'
  /** 0 on its last day, negative after it, and Infinity without `until`. */
  readonly daysLeft: number
  /** What history knows of the tests that it names. */
  readonly testHistories: readonly TestHistory[]
}

/** In the list's order. */
export function entryStatuses(entries: readonly Entry[], history: History | undefined, now: Date): EntryStatus[] {
  const known = entries.length > 0 ? (history?.identities?.() ?? history?.testHistories() ?? []) : []
  const entriesFor = matcher(entries, known)
  const named = groupBy(
    known.flatMap(test => entriesFor(test).map(entry => ({entry, test}))),
    ({entry}) => entry
  )
  return entries.map(entry => {
    const testHistories = named.get(entry)?.flatMap(({test}) => history?.testHistory(test.id, test.key) ?? []) ?? []
    const left = daysLeft(entry, now)
    const recovered = testHistories.length > 0 && testHistories.every(testHistory => testHistory.state === 'recovered')
    const state = left < 0 ? 'expired' : recovered ? 'recovered' : left <= NOTICE_DAYS ? 'expiring' : 'live'
    return {entry, state, daysLeft: left, testHistories}
  })
}

/** `today`, `in 3 days`, `2 days ago`. */
export function relativeDay(days: number): string {
  return new Intl.RelativeTimeFormat('en', {numeric: 'auto'}).format(days, 'day')
}

import type {TimeWindow} from '../clusters/record.ts'
import {shorten} from '../system/text.ts'
import {isLogLine, type TimelineEntry} from './entry.ts'
import type {Mentions} from './mentions.ts'
import type {TimedAttempt, TimelineRow} from './model.ts'
import type {Series} from './series.ts'
import {holds, holdsAny, joined} from './windows.ts'

const MAX_ROWS = 250_000
/** Where nothing says when the tests ran, most of the window has nothing to do with them. */
const MAX_GUESSED_ROWS = 10_000
const TIER = 1e10
/** Ranks an entry from a passing attempt behind all of a failed one. */
const OUTSIDE = 4 * TIER
const MAX_TEXT = 2000
/** The console is one plain file in the evidence, so a flood in it need not fill the page. */
const MAX_CONSOLE_BYTES = 4 * 1024 * 1024
/** What an entry takes besides its text, in the page or in a line of a file. */
const ENTRY_BYTES = 40

export interface TestFocus {
  readonly attempts: readonly TimedAttempt[]
  readonly mentions: Mentions
}

const bytesOf = ({text, changes}: TimelineEntry): number =>
  ENTRY_BYTES + Buffer.byteLength(changes ? JSON.stringify(changes) : text)

/** From 0, which is kept first, to 3: changes and events before log lines, and what a test names before the rest. */
export const tierOf = (entry: TimelineEntry, {isNamed}: {readonly isNamed: boolean}): number =>
  (isLogLine(entry) ? 2 : 0) + (isNamed ? 0 : 1)

interface RankedRow {
  readonly entry: TimelineEntry
  /** Its id is final only once all entries have been read. */
  readonly series: Pick<Series, 'id' | 'level'>
  readonly rank: number
  readonly order: number
  readonly bytes: number
}

/** Keeps those entries of the attempts' time that fit: by tier, the first lines of each kind, and the near before the far. */
export class RowPicker {
  readonly #views: readonly TimeWindow[]
  readonly #failed: readonly TimeWindow[]
  readonly #most: number
  #kept: RankedRow[] = []
  #bytes = 0
  #consoleBytes = 0
  #seen = 0
  #worst = Number.POSITIVE_INFINITY

  constructor(
    private readonly interests: readonly TestFocus[],
    private readonly budget: number
  ) {
    const attempts = interests.flatMap(interest => interest.attempts)
    const failed = attempts.filter(({status}) => status === 'failed').map(({view}) => view)
    this.#views = joined(attempts.map(({view}) => view))
    this.#failed = [...new Map(failed.map(view => [`${view.from} ${view.to}`, view])).values()]
    this.#most = attempts.every(({timing}) => timing === 'guess') ? MAX_GUESSED_ROWS : MAX_ROWS
  }

  add(entry: TimelineEntry, series: Pick<Series, 'id' | 'level' | 'samples'>): void {
    const {time} = entry
    if (!holdsAny(this.#views, time)) return
    let distance = OUTSIDE
    for (const view of this.#failed) if (holds(view, time)) distance = Math.min(distance, view.to - time)
    const tier = tierOf(entry, {isNamed: this.interests.some(({mentions}) => mentions(entry) > 0)})
    const rank = (series.samples.at(-1) === entry ? Math.min(1, tier) : tier) * TIER + distance
    const order = this.#seen++
    if (rank >= this.#worst) return
    const bytes = Math.min(2 * MAX_TEXT, bytesOf(entry))
    this.#kept.push({entry, series, rank, order, bytes})
    this.#bytes += bytes
    if (entry.type === 'console') this.#consoleBytes += bytes
    if (this.#consoleBytes > 2 * MAX_CONSOLE_BYTES) this.#cut()
    if (this.#bytes > 1.5 * this.budget || this.#kept.length > 1.5 * this.#most) this.#cut()
  }

  /** By time. `needed` are kept whatever their time and size, since leads point to them. */
  finish(needed: readonly TimelineRow[]): {readonly rows: TimelineRow[]; readonly dropped: number} {
    if (this.#bytes > this.budget || this.#kept.length > this.#most) this.#cut()
    const missing = new Map(needed.map(row => [row.entry, row]))
    for (const {entry} of this.#kept) missing.delete(entry)
    const dropped = this.#seen - this.#kept.length
    const kept = this.#kept.map(({entry, series: {id, level}, order}) => ({entry, series: id, level, order}))
    const rows = [...kept, ...[...missing.values()].map(row => ({...row, order: -1}))]
    return {rows: rows.sort((a, b) => a.entry.time - b.entry.time || a.order - b.order), dropped}
  }

  #cut(): void {
    this.#kept.sort((a, b) => a.rank - b.rank)
    let onConsole = 0
    this.#kept = this.#kept.filter(({entry, bytes}) => {
      if (entry.type === 'console') onConsole += bytes
      return entry.type !== 'console' || onConsole <= MAX_CONSOLE_BYTES
    })
    this.#consoleBytes = Math.min(onConsole, MAX_CONSOLE_BYTES)
    this.#bytes = 0
    const end = this.#kept.findIndex(({bytes}, index) => {
      if (index >= this.#most || this.#bytes + bytes > this.budget) return true
      this.#bytes += bytes
      return false
    })
    this.#worst = this.#kept[end]?.rank ?? this.#worst
    if (end >= 0) this.#kept = this.#kept.slice(0, end)
  }
}

/** An entry's text, as long as the page and the tests' folders show it. */
export const shownText = ({text}: TimelineEntry): string => shorten(text, MAX_TEXT)

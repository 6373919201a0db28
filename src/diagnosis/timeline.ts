import type {TimeWindow} from '../clusters/record.ts'
import {groupBy} from '../system/collections.ts'
import {shorten} from '../system/text.ts'
import {isLogLine, type TimelineEntry} from './entry.ts'
import type {Mentions} from './mentions.ts'
import type {TimedAttempt, TimelineRow} from './model.ts'
import type {Series} from './series.ts'
import {holds, holdsAny, joined} from './windows.ts'

const MAX_ROWS = 250_000
/** Where nothing says when the tests ran, most of the window has nothing to do with them. */
const MAX_GUESSED_ROWS = 10_000
/** More seconds than any attempt takes. */
const TIER = 1_000_000
/** Ranks an entry from a passing attempt behind all of a failed one. */
const OUTSIDE = 4 * TIER
const MAX_TEXT = 2000
/** The console is one plain file in the evidence, so a flood in it need not fill the page. */
const MAX_CONSOLE_BYTES = 4 * 1024 * 1024
/** What an entry takes besides its text, in the page or in a line of a file. */
const ENTRY_BYTES = 40

/** An entry's text, as long as the page and the tests' folders show it. */
export const shownText = ({text}: TimelineEntry): string => shorten(text, MAX_TEXT)

/** From 0, which is kept first, to 3: changes and events before log lines, and what a test names before the rest. */
export const tierOf = (entry: TimelineEntry, {isNamed}: {readonly isNamed: boolean}): number =>
  (isLogLine(entry) ? 2 : 0) + (isNamed ? 0 : 1)

interface RankedRow extends TimelineRow {
  readonly rank: number
  readonly bytes: number
  fits: boolean
}

/** Keeps those entries of the attempts' time that fit: by tier, the first lines of each kind, and the near before the far. */
export class RowPicker {
  readonly #views: readonly TimeWindow[]
  readonly #failed: readonly TimeWindow[]
  readonly #most: number
  #kept: RankedRow[] = []
  #bytes = 0
  #consoleBytesSinceCut = 0
  #seen = 0

  constructor(
    private readonly tests: readonly {readonly attempts: readonly TimedAttempt[]; readonly mentions: Mentions}[],
    private readonly budget: number
  ) {
    const attempts = tests.flatMap(test => test.attempts)
    const failed = attempts.filter(({status}) => status === 'failed').map(({view}) => view)
    this.#views = joined(attempts.map(({view}) => view))
    this.#failed = [...new Map(failed.map(view => [`${view.from} ${view.to}`, view])).values()]
    this.#most = attempts.every(({timing}) => timing === 'guess') ? MAX_GUESSED_ROWS : MAX_ROWS
  }

  add(entry: TimelineEntry, series: Omit<Series, 'times'>): void {
    const {time, text, changes} = entry
    if (!holdsAny(this.#views, time)) return
    let seconds = OUTSIDE
    for (const view of this.#failed)
      if (holds(view, time)) seconds = Math.min(seconds, Math.floor((view.to - time) / 1000))
    const tier = tierOf(entry, {isNamed: this.tests.some(({mentions}) => mentions(entry) > 0)})
    const rank = (series.samples.at(-1) === entry ? Math.min(1, tier) : tier) * TIER + seconds
    const bytes = Math.min(2 * MAX_TEXT, ENTRY_BYTES + Buffer.byteLength(changes ? JSON.stringify(changes) : text))
    this.#kept.push({entry, series, rank, bytes, fits: true})
    this.#bytes += bytes
    if (entry.type === 'console') this.#consoleBytesSinceCut += bytes
    this.#seen++
    const isFull = this.#bytes > 2 * this.budget || this.#kept.length > 2 * this.#most
    if (isFull || this.#consoleBytesSinceCut > MAX_CONSOLE_BYTES) this.#cut()
  }

  /** By time. `needed` are kept whatever their time and size, since leads point to them. */
  finish(needed: readonly TimelineRow[]): {readonly rows: TimelineRow[]; readonly dropped: number} {
    this.#cut()
    const missing = new Map(needed.map(row => [row.entry, row]))
    for (const {entry} of this.#kept) missing.delete(entry)
    const rows = [...missing.values(), ...this.#kept].sort((a, b) => a.entry.time - b.entry.time)
    return {rows, dropped: this.#seen - this.#kept.length}
  }

  #cut(): void {
    let [count, onConsole] = [0, 0]
    this.#bytes = 0
    this.#consoleBytesSinceCut = 0
    for (const [, rows] of [...groupBy(this.#kept, row => row.rank)].sort(([a], [b]) => a - b)) {
      for (const row of rows) {
        if (row.entry.type === 'console') onConsole += row.bytes
        const isFlood = row.entry.type === 'console' && onConsole > MAX_CONSOLE_BYTES
        row.fits = !isFlood && this.#bytes + row.bytes <= this.budget && count++ < this.#most
        if (row.fits) this.#bytes += row.bytes
      }
    }
    this.#kept = this.#kept.filter(row => row.fits)
  }
}

import type {TimeWindow} from '../clusters/record.ts'
import {shorten} from '../system/text.ts'
import type {Mentions} from './mentions.ts'
import {type Entry, isLogLine, placeOf, type Row, type TimedAttempt} from './model.ts'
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

export interface Interest {
  readonly attempts: readonly TimedAttempt[]
  readonly mentions: Mentions
}

/** Computes something only once for all the lines of a log. */
export function perLog<T>(compute: (entry: Entry) => T): (entry: Entry) => T {
  const known = new Map<string, T>()
  return entry => {
    if (!isLogLine(entry)) return compute(entry)
    if (!known.has(entry.file)) known.set(entry.file, compute(entry))
    return known.get(entry.file) as T
  }
}

const bytesOf = ({text, changes}: Entry): number =>
  ENTRY_BYTES + Buffer.byteLength(changes ? JSON.stringify(changes) : text)

interface Ranked extends Row {
  readonly rank: number
  readonly order: number
  readonly bytes: number
}

/**
 * Keeps those entries of the attempts' time that fit: changes, events and the first lines of each kind before other
 * log lines, what the tests name before the rest, the near before the far.
 */
export class RowPicker {
  readonly #views: readonly TimeWindow[]
  readonly #failed: readonly TimeWindow[]
  readonly #most: number
  readonly #tierOf: (entry: Entry) => number
  #kept: Ranked[] = []
  #bytes = 0
  #consoleBytes = 0
  #seen = 0
  #worst = Number.POSITIVE_INFINITY

  constructor(
    interests: readonly Interest[],
    private readonly budget: number
  ) {
    const attempts = interests.flatMap(interest => interest.attempts)
    const failed = attempts.filter(({status}) => status === 'failed').map(({view}) => view)
    this.#views = joined(attempts.map(({view}) => view))
    this.#failed = [...new Map(failed.map(view => [`${view.from} ${view.to}`, view])).values()]
    this.#most = attempts.every(({timing}) => timing === 'guess') ? MAX_GUESSED_ROWS : MAX_ROWS
    this.#tierOf = perLog(
      entry => (isLogLine(entry) ? 2 : 0) + (interests.some(({mentions}) => mentions(entry) > 0) ? 0 : 1)
    )
  }

  add(entry: Entry, {id, level, samples}: Pick<Series, 'id' | 'level' | 'samples'>): void {
    const {time} = entry
    if (!holdsAny(this.#views, time)) return
    let distance = OUTSIDE
    for (const view of this.#failed) if (holds(view, time)) distance = Math.min(distance, view.to - time)
    const tier = this.#tierOf(entry)
    const rank = (samples.at(-1) === entry ? Math.min(1, tier) : tier) * TIER + distance
    const order = this.#seen++
    if (rank >= this.#worst) return
    const bytes = Math.min(2 * MAX_TEXT, bytesOf(entry))
    this.#kept.push({entry, series: id, level, rank, order, bytes})
    this.#bytes += bytes
    if (entry.type === 'console') this.#consoleBytes += bytes
    if (this.#consoleBytes > 2 * MAX_CONSOLE_BYTES) this.#cut()
    if (this.#bytes > 1.5 * this.budget || this.#kept.length > 1.5 * this.#most) this.#cut()
  }

  /** By time. `needed` are kept whatever their time and size, since leads point to them. */
  finish(needed: readonly Row[]): {readonly rows: Row[]; readonly dropped: number} {
    if (this.#bytes > this.budget || this.#kept.length > this.#most) this.#cut()
    const missing = new Map(needed.map(row => [row.entry, row]))
    for (const {entry} of this.#kept) missing.delete(entry)
    const dropped = this.#seen - this.#kept.length
    const rows = [...this.#kept, ...[...missing.values()].map(row => ({...row, order: -1}))]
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
export const shownText = ({text}: Entry): string => shorten(text, MAX_TEXT)

/** Named or not, and a log line or not: the order in which entries get room. */
const PASSES = [
  [true, false],
  [false, false],
  [true, true],
  [false, true]
] as const

/** The slice of one attempt as text, in about `limit` bytes. What the test names comes first, and the latest is kept. */
export function renderSlice(
  entries: readonly Entry[],
  mentions: Mentions,
  limit: number
): {text: string; dropped: number} {
  const isNamed = perLog(entry => mentions(entry) > 0)
  const prefixOf = perLog(entry => `${entry.type} ${placeOf(entry)}${entry.container ? ` [${entry.container}]` : ''}: `)
  const named = entries.map(isNamed)
  const lines: (string | undefined)[] = new Array(entries.length)
  let left = limit
  let dropped = entries.length
  let stamp = {second: 0, text: ''}
  for (const [wantNamed, wantLog] of PASSES) {
    for (let index = entries.length - 1; index >= 0 && left >= 0; index--) {
      const entry = entries[index] as Entry
      if (named[index] !== wantNamed || isLogLine(entry) !== wantLog) continue
      const second = Math.floor(entry.time / 1000)
      if (stamp.second !== second) stamp = {second, text: new Date(entry.time).toISOString().slice(0, 20)}
      const line = `${stamp.text}${`${entry.time % 1000}`.padStart(3, '0')}Z ${prefixOf(entry)}${shownText(entry)}\n`
      left -= Buffer.byteLength(line)
      if (left < 0) break
      lines[index] = line
      dropped--
    }
  }
  const section = (title: string, wanted: boolean): (string | undefined)[] => {
    const body = lines.filter((_, index) => named[index] === wanted)
    return body.length > 0 ? [`# ${title}\n`, ...body, '\n'] : []
  }
  return {text: section('What the test names', true).concat(section('Everything else', false)).join(''), dropped}
}

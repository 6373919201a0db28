import type {TimeWindow} from '../clusters/record.ts'
import {sum, unique} from '../system/collections.ts'
import {levelOfChange} from './changes.ts'
import {type Entry, isLogLine, type Level, placeOf} from './entry.ts'
import {levelOf} from './log-line.ts'
import {stemOf, templateOf} from './template.ts'
import {countBefore, holdsAny, merged} from './windows.ts'

/** One log, or the events or changes of one object. Pods that differ only in a generated name are one source. */
export interface Source extends TimeWindow {
  readonly series: ReadonlyMap<number, Series>
}

/** The entries of one source that share a template. */
export interface Series {
  readonly id: number
  readonly source: Source
  readonly type: Entry['type']
  readonly template: number
  readonly level: Level
  /** Ascending. */
  readonly times: readonly number[]
  /** The same times, by their object's place. */
  readonly byPlace: ReadonlyMap<string, readonly number[]>
  /** Its first entries in each failed attempt, by time. */
  readonly samples: readonly Entry[]
}

interface OpenSeries extends Series {
  readonly source: OpenSource
  times: readonly number[]
  byPlace: Map<string, number[]>
  samples: Entry[]
  /** Which object and stretch of time the last samples are from, and how many there are. */
  sampling: {place: string; stretch: number; count: number}
}

interface OpenSource extends Source {
  from: number
  to: number
  series: Map<number, OpenSeries>
}

/** Past this, a source prints data, not messages, and only its errors are still told apart. */
const MOST_TEMPLATES = 5000
const MOST_CHANGES = 200_000
const SAMPLES = {routine: 2, other: 30}

/** The key under which the same thing is found again in another attempt, where generated names differ. */
export function workloadOf({cluster = '', namespace = '', object}: Entry): string {
  return cluster ? `${stemOf(cluster)} ${stemOf(namespace)} ${stemOf(object)}` : object
}

/** Sorts entries into series as they are read, keeping their times and only a few of their texts. */
export class Tally {
  readonly #sources = new Map<string, OpenSource>()
  readonly #series: OpenSeries[] = []
  readonly #changes: Entry[] = []
  readonly #bounds: readonly number[]
  readonly #isFailing: readonly boolean[]
  /** A log's lines come in a row. Working out each one's source anew would cost seconds. */
  #last?: {readonly entry: Entry; readonly source: OpenSource; readonly place: string}

  /** Samples are kept from the `failing` windows. */
  constructor(failing: readonly TimeWindow[]) {
    const bounds = unique(failing.flatMap(({from, to}) => [from, to + 1])).sort((a, b) => a - b)
    this.#bounds = bounds
    this.#isFailing = [false, ...bounds.map(bound => holdsAny(failing, bound))]
  }

  add(entry: Entry): Series {
    const {source, place} = this.#sourceOf(entry)
    const series = this.#seriesOf(entry, source)
    const {time} = entry
    source.from = Math.min(source.from, time)
    source.to = Math.max(source.to, time)
    const times = series.byPlace.get(place)
    if (times) times.push(time)
    else series.byPlace.set(place, [time])
    if (entry.type === 'change' && this.#changes.length < MOST_CHANGES) this.#changes.push(entry)
    const stretch = countBefore(this.#bounds, time + 1)
    if (!this.#isFailing[stretch]) return series
    if (series.sampling.stretch !== stretch || series.sampling.place !== place)
      series.sampling = {place, stretch, count: 0}
    if (series.sampling.count++ < (series.level === 'info' ? SAMPLES.routine : SAMPLES.other))
      series.samples.push(entry)
    return series
  }

  /** Every series, and every change of an object, by time. */
  finish(): {readonly series: readonly Series[]; readonly changes: readonly Entry[]} {
    const byTime = (a: Entry, b: Entry): number => a.time - b.time
    for (const series of this.#series) {
      series.samples.sort(byTime)
      series.times = merged([...series.byPlace.values()])
    }
    return {series: this.#series, changes: this.#changes.sort(byTime)}
  }

  #sourceOf(entry: Entry): {readonly source: OpenSource; readonly place: string} {
    const last = this.#last
    if (last?.entry.file === entry.file && last.entry.object === entry.object && last.entry.type === entry.type)
      return last
    const key = `${entry.type} ${workloadOf(entry)} ${isLogLine(entry) ? (entry.container ?? '') : ''}`
    const source = this.#sources.get(key) ?? {from: entry.time, to: entry.time, series: new Map()}
    this.#sources.set(key, source)
    this.#last = {entry, source, place: placeOf(entry)}
    return this.#last
  }

  #seriesOf(entry: Entry, source: OpenSource): OpenSeries {
    let template = templateOfEntry(entry)
    const known = source.series.get(template)
    if (known) return known
    const level = levelOfEntry(entry)
    if (source.series.size >= MOST_TEMPLATES * (level === 'info' ? 1 : 2)) template = level === 'info' ? -1 : -2
    const {type} = entry
    const series = source.series.get(template) ?? {
      ...{id: this.#series.length, source, type, template, level},
      ...{times: [], byPlace: new Map(), samples: [], sampling: {place: '', stretch: -1, count: 0}}
    }
    if (series.id === this.#series.length) this.#series.push(series)
    source.series.set(template, series)
    return series
  }
}

function templateOfEntry({type, text, changes, manager = ''}: Entry): number {
  // An event gains its count when it is repeated.
  if (type === 'event') return templateOf(text.replace(/ \([^()]*\)$/, ''))
  if (!changes) return templateOf(text)
  const fields = changes.map(({path, after}) => `${path} ${typeof after === 'object' ? '' : after}`)
  return sum([manager.replaceAll('-', ' '), ...fields].map(templateOf))
}

function levelOfEntry(entry: Entry): Level {
  const {type, text} = entry
  if (isLogLine(entry)) return levelOf(text)
  if (type === 'change') return levelOfChange(entry)
  if (type === 'event') return text.startsWith('Warning ') ? 'warning' : 'info'
  return type === 'restart' && / \(exit code 0\)$/.test(text) ? 'warning' : 'error'
}

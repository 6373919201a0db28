import type {TimeWindow} from '../clusters/record.ts'
import {groupBy, sum, unique} from '../system/collections.ts'
import {levelOfChange} from './changes.ts'
import {isLogLine, type Level, objectKeyOf, type TimelineEntry} from './entry.ts'
import {levelOf} from './log-line.ts'
import {learnTemplates, stemOf, templateOf} from './template.ts'
import {countBefore, holdsAny, merged} from './windows.ts'

/** The entries of one source that share a template. */
export interface Series {
  /** Final only once all entries have been read. */
  id: number
  readonly template: number
  /** When its source was heard from: one log, or the events or changes of one object, but for generated names. */
  readonly source: TimeWindow
  readonly type: TimelineEntry['type']
  readonly level: Level
  /** Ascending. */
  readonly times: readonly number[]
  /** The same times in any order, by `objectKeyOf`. */
  readonly byObject: Map<string, number[]>
  /** Its first entries in each attempt, by time. */
  readonly samples: TimelineEntry[]
}

interface OpenSeries extends Omit<Series, 'times'> {
  /** Which object and stretch of time the last samples are from, and how many there are. */
  sampling?: {objectKey: string; stretch: number; count: number}
}

interface Source {
  from: number
  to: number
  readonly series: Map<number, OpenSeries>
}

/** Past this, a source prints data, not messages, and only its errors are still told apart. */
const MOST_TEMPLATES = 5000
const MOST_CHANGES = 200_000
const SAMPLES = {routine: 2, other: 30}

/** The key under which the same thing is found again in another attempt, where generated names differ. */
export function workloadOf({cluster = '', namespace = '', object}: TimelineEntry): string {
  return cluster ? `${stemOf(cluster)} ${stemOf(namespace)} ${stemOf(object)}` : object
}

/** Sorts entries into series as they are read, keeping their times and only a few of their texts. */
export class SeriesCollector {
  readonly #sources = new Map<string, Source>()
  readonly #changes: TimelineEntry[] = []
  /** One line of each template. */
  readonly #lines = new Map<number, string>()
  readonly #bounds: readonly number[]
  readonly #isSampled: readonly boolean[]
  /** A log's lines come in a row. Working out each one's source anew would cost seconds. */
  #last?: {readonly entry: TimelineEntry; readonly source: Source; readonly objectKey: string}

  /** Samples are kept from each stretch of the `sampled` windows. */
  constructor(sampled: readonly TimeWindow[]) {
    const bounds = unique(sampled.flatMap(({from, to}) => [from, to + 1])).sort((a, b) => a - b)
    this.#bounds = bounds
    this.#isSampled = [false, ...bounds.map(bound => holdsAny(sampled, bound))]
  }

  add(entry: TimelineEntry): Omit<Series, 'times'> {
    const {source, objectKey} = this.#sourceOf(entry)
    const series = this.#seriesOf(entry, source)
    const {time} = entry
    source.from = Math.min(source.from, time)
    source.to = Math.max(source.to, time)
    const times = series.byObject.get(objectKey)
    if (times) times.push(time)
    else series.byObject.set(objectKey, [time])
    if (entry.type === 'change' && this.#changes.length < MOST_CHANGES) this.#changes.push(entry)
    const stretch = countBefore(this.#bounds, time + 1)
    if (!this.#isSampled[stretch]) return series
    if (series.sampling?.stretch !== stretch || series.sampling.objectKey !== objectKey)
      series.sampling = {objectKey, stretch, count: 0}
    if (series.sampling.count++ < (series.level === 'info' ? SAMPLES.routine : SAMPLES.other))
      series.samples.push(entry)
    return series
  }

  /**
   * Every series, and every change of an object, by time. Series that differ only in words that vary become one, and
   * those that `add` gave get its id. `routine` has lines from elsewhere, by their templates, which are given back as learned.
   */
  finish(routine: ReadonlyMap<number, string>): {
    readonly series: readonly Series[]
    readonly changes: readonly TimelineEntry[]
    readonly routine: ReadonlySet<number>
  } {
    const byTime = (a: TimelineEntry, b: TimelineEntry): number => a.time - b.time
    const learned = learnTemplates(new Map([...routine, ...this.#lines]))
    const groups = [...this.#sources.values()].flatMap(source => [
      ...groupBy(source.series.values(), ({template, level}) => `${learned(template)} ${level}`).values()
    ])
    const series = groups.map((parts, id): Series => {
      const byObject = new Map<string, number[]>()
      for (const part of parts) {
        part.id = id
        for (const [key, times] of part.byObject) byObject.set(key, byObject.get(key)?.concat(times) ?? times)
      }
      const first = parts[0] as OpenSeries
      const samples = parts.flatMap(part => part.samples).sort(byTime)
      return {...first, template: learned(first.template), byObject, times: merged([...byObject.values()]), samples}
    })
    return {series, changes: this.#changes.sort(byTime), routine: new Set([...routine.keys()].map(learned))}
  }

  #sourceOf(entry: TimelineEntry): {readonly source: Source; readonly objectKey: string} {
    const last = this.#last
    if (last?.entry.file === entry.file && last.entry.object === entry.object && last.entry.type === entry.type)
      return last
    const key = `${entry.type} ${workloadOf(entry)} ${isLogLine(entry) ? (entry.container ?? '') : ''}`
    const source = this.#sources.get(key) ?? {from: entry.time, to: entry.time, series: new Map()}
    this.#sources.set(key, source)
    this.#last = {entry, source, objectKey: objectKeyOf(entry)}
    return this.#last
  }

  #seriesOf(entry: TimelineEntry, source: Source): OpenSeries {
    let template = templateOfEntry(entry)
    const known = source.series.get(template)
    if (known) return known
    const level = levelOfEntry(entry)
    if (source.series.size >= MOST_TEMPLATES * (level === 'info' ? 1 : 2)) template = level === 'info' ? -1 : -2
    else if (isLogLine(entry) || entry.type === 'event') this.#lines.set(template, entry.text)
    const {type} = entry
    const series = source.series.get(template) ?? {
      id: 0,
      source,
      type,
      template,
      level,
      byObject: new Map(),
      samples: []
    }
    source.series.set(template, series)
    return series
  }
}

function templateOfEntry({type, text, changes, manager = ''}: TimelineEntry): number {
  // An event gains its count when it is repeated.
  if (type === 'event') return templateOf(text.replace(/ \([^()]*\)$/, ''))
  if (!changes) return templateOf(text)
  const fields = changes.map(({path, after}) => `${path} ${typeof after === 'object' ? '' : after}`)
  return sum([manager.replaceAll('-', ' '), ...fields].map(part => templateOf(part)))
}

function levelOfEntry(entry: TimelineEntry): Level {
  const {type, text} = entry
  if (isLogLine(entry)) return levelOf(text)
  if (type === 'change') return levelOfChange(entry)
  if (type === 'event') return text.startsWith('Warning ') ? 'warning' : 'info'
  if (type === 'request') return text.startsWith('refused ') ? 'warning' : 'info'
  return type === 'restart' && / \(exit code 0\)$/.test(text) ? 'warning' : 'error'
}

import type {Trial} from '../../report/failure-page/model.ts'
import {shorten} from '../../system/text.ts'
import type {ClusterEntry, TimeWindow} from '../cluster/record.ts'
import type {Mentions} from './mentions.ts'

/** Events are stamped to the second, and a cause comes a little before its effect. */
const MARGIN_MS = 2000
const MAX_ENTRIES = 250_000
const MAX_TEXT = 2000
/** What an entry takes besides its text, in the page or in a line of a file. */
const ENTRY_BYTES = 40

/** An attempt's time with a margin, which does not reach into the attempt before or after it. */
export function viewOf(trials: readonly Pick<Trial, 'window'>[], index: number): TimeWindow {
  const {from, to} = (trials[index] as Trial).window
  const before = Math.min(from, (trials[index - 1]?.window.to ?? 0) + 1)
  const after = Math.max(to, (trials[index + 1]?.window.from ?? Number.POSITIVE_INFINITY) - 1)
  return {from: Math.max(from - MARGIN_MS, before), to: Math.min(to + MARGIN_MS, after)}
}

export interface Interest {
  readonly trials: readonly Trial[]
  readonly mentions: Mentions
}

export interface Timeline {
  /** By time. */
  readonly entries: readonly ClusterEntry[]
  readonly dropped: number
}

const bytesOf = ({text, changes}: ClusterEntry): number =>
  ENTRY_BYTES + Buffer.byteLength(JSON.stringify(changes ? [text, changes] : text))

/** Keeps what fits: changes and events before log lines, what the tests name before the rest, the near before the far. */
export async function selectEntries(
  all: AsyncIterable<ClusterEntry>,
  interests: readonly Interest[],
  budget: number
): Promise<Timeline> {
  const failed = interests.flatMap(({trials}) =>
    trials.flatMap(({status}, index) => (status === 'failed' ? [viewOf(trials, index)] : []))
  )
  const named = new Map<string, boolean>()
  const rankOf = (entry: ClusterEntry): number => {
    const key = `${entry.namespace} ${entry.object}`
    if (!named.has(key))
      named.set(
        key,
        interests.some(({mentions}) => mentions(entry) > 0)
      )
    const inside = failed.filter(({from, to}) => entry.time >= from && entry.time <= to)
    const distance = inside.reduce((least, {to}) => Math.min(least, to - entry.time), 1e9)
    const tier = (inside.length > 0 ? 0 : 4) + (entry.type.endsWith('log') ? 2 : 0) + (named.get(key) ? 0 : 1)
    return tier * 1e10 + distance
  }
  let kept: {entry: ClusterEntry; bytes: number; order: number; rank?: number}[] = []
  let bytes = 0
  let seen = 0
  const cut = (): void => {
    for (const item of kept) item.rank ??= rankOf(item.entry)
    let total = 0
    kept = kept
      .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
      .filter((item, index) => {
        total += item.bytes
        return total <= budget && index < MAX_ENTRIES
      })
    bytes = Math.min(total, budget)
  }
  for await (const whole of all) {
    const entry = whole.text.length > MAX_TEXT ? {...whole, text: shorten(whole.text, MAX_TEXT)} : whole
    const item = {entry, bytes: bytesOf(entry), order: seen++}
    kept.push(item)
    bytes += item.bytes
    if (bytes > 1.5 * budget + 1e6 || kept.length > 1.5 * MAX_ENTRIES) cut()
  }
  if (bytes > budget || kept.length > MAX_ENTRIES) cut()
  const entries = kept.sort((a, b) => a.entry.time - b.entry.time || a.order - b.order).map(({entry}) => entry)
  return {entries, dropped: seen - entries.length}
}

export function during(entries: readonly ClusterEntry[], {from, to}: TimeWindow): ClusterEntry[] {
  return entries.filter(({time}) => time >= from && time <= to)
}

export function placeOf({cluster, namespace, object}: ClusterEntry): string {
  return [cluster, namespace, object].filter(Boolean).join(' ')
}

/** The slice of one attempt as text, in about `limit` bytes. What the test names comes first, and the latest is kept. */
export function renderSlice(
  entries: readonly ClusterEntry[],
  mentions: Mentions,
  limit: number
): {text: string; dropped: number} {
  let left = limit
  let dropped = entries.length
  const section = (title: string, some: readonly ClusterEntry[]): string => {
    const lines = new Map<ClusterEntry, string>()
    const latestFirst = some.toReversed()
    const isLog = ({type}: ClusterEntry): boolean => type.endsWith('log')
    for (const entry of [...latestFirst.filter(entry => !isLog(entry)), ...latestFirst.filter(isLog)]) {
      const {time, type, container, text} = entry
      const line = `${new Date(time).toISOString()} ${type} ${placeOf(entry)}${container ? ` [${container}]` : ''}: ${text}\n`
      left -= Buffer.byteLength(line)
      if (left < 0) break
      lines.set(entry, line)
    }
    dropped -= lines.size
    return lines.size > 0 ? `# ${title}\n${some.map(entry => lines.get(entry) ?? '').join('')}\n` : ''
  }
  const text =
    section(
      'What the test names',
      entries.filter(entry => mentions(entry) > 0)
    ) +
    section(
      'Everything else',
      entries.filter(entry => mentions(entry) === 0)
    )
  return {text, dropped}
}

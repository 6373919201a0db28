// What happened during one attempt, as a text file in the test's folder.
import {objectKeyOf, type TimelineEntry} from '../../diagnosis/entry.ts'
import type {Mentions} from '../../diagnosis/mentions.ts'
import {shownText, tierOf} from '../../diagnosis/timeline.ts'
import {groupBy, remembering} from '../../system/collections.ts'

/** `2026-03-04T12:00:02.`, which is slow to work out for each of many lines. */
const secondOf = remembering((second: number) => new Date(second * 1000).toISOString().slice(0, 20))

function lineOf(entry: TimelineEntry): string {
  const time = `${secondOf(Math.floor(entry.time / 1000))}${`${Math.floor(entry.time % 1000)}`.padStart(3, '0')}Z`
  const container = entry.container ? ` [${entry.container}]` : ''
  return `${time} ${entry.type} ${objectKeyOf(entry)}${container}: ${shownText(entry)}\n`
}

/** The slice of one attempt as text, in about `limit` bytes. What the test names comes first, and the latest is kept. */
export function renderSlice(
  entries: readonly TimelineEntry[],
  mentions: Mentions,
  limit: number
): {text: string; dropped: number} {
  const lines = entries.map(entry => ({entry, isNamed: mentions(entry) > 0, text: ''}))
  const byTier = groupBy(lines, line => tierOf(line.entry, line))
  let [left, dropped] = [limit, 0]
  for (const tier of [0, 1, 2, 3]) {
    for (const line of byTier.get(tier)?.reverse() ?? []) {
      const text = left < 0 ? '' : lineOf(line.entry)
      left -= Buffer.byteLength(text)
      if (left < 0) dropped++
      else line.text = text
    }
  }
  const section = (title: string, isNamed: boolean): string => {
    const body = lines.map(line => (line.isNamed === isNamed ? line.text : '')).join('')
    return body && `# ${title}\n${body}\n`
  }
  return {text: section('What the test names', true) + section('Everything else', false), dropped}
}

// What happened during one attempt, as a text file in the test's folder.
import {objectKeyOf, type TimelineEntry} from '../../diagnosis/entry.ts'
import type {Mentions} from '../../diagnosis/mentions.ts'
import {shownText, tierOf} from '../../diagnosis/timeline.ts'
import {groupBy} from '../../system/collections.ts'

function lineOf(entry: TimelineEntry): string {
  const container = entry.container ? ` [${entry.container}]` : ''
  return `${new Date(entry.time).toISOString()} ${entry.type} ${objectKeyOf(entry)}${container}: ${shownText(entry)}\n`
}

/** The slice of one attempt as text, in about `limit` bytes. What the test names comes first, and the latest is kept. */
export function renderSlice(
  entries: readonly TimelineEntry[],
  mentions: Mentions,
  limit: number
): {text: string; dropped: number} {
  const isNamed = (entry: TimelineEntry): boolean => mentions(entry) > 0
  const byTier = groupBy(entries.toReversed(), entry => tierOf(entry, {isNamed: isNamed(entry)}))
  const lines = new Map<TimelineEntry, string>()
  let left = limit
  for (const entry of [0, 1, 2, 3].flatMap(tier => byTier.get(tier) ?? [])) {
    const line = lineOf(entry)
    left -= Buffer.byteLength(line)
    if (left < 0) break
    lines.set(entry, line)
  }
  const section = (title: string, named: boolean): string => {
    const body = entries.map(entry => (isNamed(entry) === named && lines.get(entry)) || '').join('')
    return body && `# ${title}\n${body}\n`
  }
  const text = section('What the test names', true) + section('Everything else', false)
  return {text, dropped: entries.length - lines.size}
}

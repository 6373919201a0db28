// The entries, and each one's words as the timeline shows them. Search and Copy use the same words.

import {isLogLine, LEVELS} from '../../../diagnosis/entry.ts'
import {withoutTime} from '../../../diagnosis/log-line.ts'
import type {Diff, EntrySource, TimelineData} from '../data.ts'

export interface Entries extends TimelineData {
  /** Epoch milliseconds, ascending. */
  readonly times: readonly number[]
}

export const KINDS: Readonly<Record<EntrySource['type'], string>> = {
  trouble: 'trouble',
  event: 'event',
  request: 'request',
  change: 'change',
  restart: 'restart',
  log: 'log',
  'node-log': 'node log',
  file: 'log file',
  console: 'console',
  output: 'test output',
  machine: 'machine'
}

export function withTimes(data: TimelineData): Entries {
  let time = 0
  return {...data, times: data.delays.map(delay => (time += delay))}
}

export const sourceOf = ({sources, sourceIndexes}: Entries, index: number): EntrySource =>
  sources[sourceIndexes[index] ?? 0] as EntrySource

export function nameOf({type, cluster, object}: EntrySource): string {
  return cluster !== undefined || type === 'file' ? object : KINDS[type]
}

export function whereOf({type, cluster, namespace, container}: EntrySource): string {
  return cluster === undefined ? '' : [KINDS[type], container, namespace, cluster].filter(Boolean).join(' · ')
}

export function markOf({levels}: Entries, index: number): 'error' | 'warning' | '' {
  const level = LEVELS[Number(levels[index])]
  return level === 'fatal' || level === 'error' ? 'error' : level === 'warning' ? level : ''
}

function describeDiff([path, before, after]: Diff): string {
  return `${path}: ${before === null ? '' : `${before} → `}${after ?? 'removed'}`
}

/** As it was recorded. */
export function textOf({contents}: Entries, index: number): string {
  const content = contents[index] ?? ''
  if (typeof content === 'string') return content
  const {summary, manager, diffs} = content
  return [summary, ...diffs.map(describeDiff), manager && `by ${manager}`].filter(Boolean).join(', ')
}

export function shownTextOf(entries: Entries, index: number): string {
  const text = textOf(entries, index)
  return isLogLine(sourceOf(entries, index)) ? withoutTime(text) : text
}

/** `+1:02.5`, from the attempt's start. */
export function offsetOf(milliseconds: number): string {
  const tenths = Math.round(Math.abs(milliseconds) / 100)
  const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, '0')
  return `${milliseconds < 0 && tenths > 0 ? '−' : '+'}${Math.floor(tenths / 600)}:${seconds}`
}

export const clockOf = (time: number): string => new Date(time).toISOString().slice(11, 23)

// The page's data, and each entry's words as the timeline shows them. Search and Copy use the same words.
import {objectKeyOf} from '../../../diagnosis/entry.ts'
import {DATA_ID, type Diff, type EntrySource, type Mark, type ObjectWrite, type TimelineData} from '../data.ts'

export interface Source extends EntrySource {
  readonly key: string
  readonly name: string
  readonly where: string
}

export interface Entry {
  readonly id: string
  readonly time: number
  readonly source: Source
  readonly series: number | null
  readonly mark: Mark
  readonly content: string | ObjectWrite
}

export function kindOf(type: Source['type']): string {
  return type === 'file' ? 'log file' : type === 'output' ? 'test output' : type.replace('-', ' ')
}

function describe(source: EntrySource): Source {
  const {type, cluster, namespace, object, container} = source
  const where = cluster ? [kindOf(type), container, namespace, cluster].filter(Boolean).join(' · ') : ''
  return {...source, key: objectKeyOf(source), name: cluster || type === 'file' ? object : kindOf(type), where}
}

export const data: TimelineData = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '')
export const sources = data.sources.map(describe)
export const entries = data.entries.map(([time, source, series, mark, content], index): Entry => {
  return {id: `${index}`, time, source: sources[source] as Source, series, mark, content}
})
export const entryOf = (id: string | undefined): Entry | undefined => entries[Number(id)]

function describeDiff([path, before, after]: Diff): string {
  return `${path}: ${before === null ? '' : `${before} → `}${after ?? 'removed'}`
}

/** As it was recorded. */
export function textOf({content}: Entry): string {
  if (typeof content === 'string') return content
  const {summary, manager, diffs} = content
  return [summary, ...diffs.map(describeDiff), manager && `by ${manager}`].filter(Boolean).join(', ')
}

/** `+1:02.5`, from the attempt's start. */
export function offsetOf(milliseconds: number): string {
  const tenths = Math.round(Math.abs(milliseconds) / 100)
  const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, '0')
  return `${milliseconds < 0 && tenths > 0 ? '−' : '+'}${Math.floor(tenths / 600)}:${seconds}`
}

export const clockOf = (time: number): string => new Date(time).toISOString().slice(11, 23)

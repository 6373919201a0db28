// What the page's script is given.
import type {TimeWindow} from '../../clusters/record.ts'
import type {TimelineEntry} from '../../diagnosis/entry.ts'
import type {NamedObjects} from '../../diagnosis/mentions.ts'

export const DATA_ID = 'timeline-data'

export interface EntrySource extends Pick<TimelineEntry, 'type' | 'cluster' | 'namespace' | 'object' | 'container'> {
  readonly href: string
}

/** One write to an object. */
export interface ObjectWrite {
  /** What became of a pod's containers, which says more than its fields. */
  readonly summary?: string
  readonly manager?: string
  /** The most telling first. */
  readonly diffs: readonly Diff[]
}

/** A missing value is null. */
export type Diff = readonly [path: string, before: string | null, after: string | null, isBad: boolean]

export type Mark = 'error' | 'warning' | ''

/** Entries of one series say the same, but for names and numbers. */
export type PackedEntry = readonly [time: number, source: number, series: number | null, Mark, string | ObjectWrite]

/** A step of the test, or the attempt's start or end. */
export interface Milestone {
  /** `s` and its number in the attempt. */
  readonly id: string
  readonly time: number
  readonly label: 'start' | 'step' | 'end'
  readonly text: string
  /** Such as `took 7m 3s, slow`. */
  readonly note?: string
  readonly tone?: 'good' | 'warn' | 'bad'
  readonly until?: number
  /** At the end of an attempt that failed: the whole text. */
  readonly failure?: string
}

export interface AttemptData extends TimeWindow {
  readonly label: string
  readonly startedAt: number
  /** By time. */
  readonly milestones: readonly Milestone[]
  /** The ids of the entries that its leads point to. They may lie before `from`. */
  readonly leads: readonly string[]
  /** The series that set it apart, and in words what from. */
  readonly differences: readonly number[]
  readonly differsFrom: string
}

export interface TestData {
  readonly folder: string
  readonly named: NamedObjects
  readonly attempts: readonly AttemptData[]
}

export interface TimelineData {
  readonly sources: readonly EntrySource[]
  /** By time. An entry's id is its index. */
  readonly entries: readonly PackedEntry[]
  readonly outages: readonly (TimeWindow & {readonly id: string})[]
  /** Percentages. */
  readonly load: readonly (TimeWindow & {readonly cpu: number; readonly memory: number})[]
  readonly tests: readonly TestData[]
}

// What the page's script is given. Entries are in columns, which parse several times faster than objects.
import type {TimelineEntry} from '../../diagnosis/entry.ts'
import type {NamedObjects} from '../../diagnosis/mentions.ts'

export const DATA_ID = 'timeline-data'

/** `file` is relative to the evidence's root. */
export type EntrySource = Pick<TimelineEntry, 'type' | 'cluster' | 'namespace' | 'object' | 'container' | 'file'>

/** A missing value is null. */
export type Diff = readonly [path: string, before: string | null, after: string | null, bad?: 1]

/** One write to an object. */
export interface ObjectWrite {
  /** What became of a pod's containers, which says more than its fields. */
  readonly summary?: string
  readonly manager?: string
  /** The most telling first. */
  readonly diffs: readonly Diff[]
}

/** A step of the test, or the attempt's start or end. */
export interface Milestone {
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

export interface AttemptData {
  readonly label: string
  readonly startedAt: number
  readonly from: number
  readonly to: number
  /** By time. */
  readonly milestones: readonly Milestone[]
  /** The entries of its leads that lie before `from`. */
  readonly earlierLeads: readonly number[]
  /** The series that set it apart, and in words what from. */
  readonly differences: readonly number[]
  readonly differsFrom: string
}

export interface TestData {
  readonly folder: string
  readonly named: NamedObjects
  /** The entries that its leads point to. */
  readonly leads: readonly number[]
  readonly attempts: readonly AttemptData[]
  /** The first that failed. */
  readonly first: number
}

export interface TimelineData {
  readonly sources: readonly EntrySource[]
  /** For each entry: milliseconds since the one before, its source, its series, its index in `LEVELS`, its content. */
  readonly delays: readonly number[]
  readonly sourceIndexes: readonly number[]
  readonly series: readonly number[]
  readonly levels: string
  readonly contents: readonly (string | ObjectWrite)[]
  readonly outages: readonly (readonly [from: number, to: number, entry: number])[]
  /** Percentages. */
  readonly load: readonly (readonly [from: number, to: number, cpu: number, memory: number])[]
  readonly tests: readonly TestData[]
}

export function hrefOf(file: string): string {
  return file.split('/').map(encodeURIComponent).join('/')
}

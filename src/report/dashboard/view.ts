// What the page and its script agree on.

/** A test in one job, or in all. */
export interface RowFigures {
  /** Its state, then its marks. */
  readonly states: readonly string[]
  /** The signatures of its failures in the period. */
  readonly causes: readonly string[]
  readonly order: Readonly<Record<string, number>>
  /** The markup of its cells. */
  readonly recent: string
  readonly allTime: string
}

/** A test, as the script finds and orders it. */
export interface TestRow {
  /** Its element has the id `test=KEY`, so that a link to it works without the script too. */
  readonly key: string
  /** Its names, its failures and their jobs, in lower case. */
  readonly text: string
  /** For a row that is not in the page to begin with. */
  readonly markup?: string
}

/** What the page shows for one job, or for all. */
export interface JobData {
  /** The markup of each part that follows the job, by its element's id. */
  readonly parts: Readonly<Record<string, string>>
  /** By key. */
  readonly tests: Readonly<Record<string, RowFigures>>
}

export interface PageData {
  readonly rows: readonly TestRow[]
  /** By label; that of all jobs is empty. */
  readonly jobs: readonly (readonly [string, JobData])[]
  /** The text of each cause, by signature. */
  readonly causes: Readonly<Record<string, string>>
}

/** With these orders, the rows give figures of all time. */
export const ALL_TIME_ORDERS = {cost: 'time lost', rate: 'flake rate'}

export const FIELDS = ['find', 'state', 'job', 'cause', 'order', 'rows', 'test'] as const

/** All that the reader has chosen. It lives in the address, after the `#`. */
export type DashboardView = Partial<Record<(typeof FIELDS)[number], string>>

export function addressOf(view: DashboardView): string {
  return `#${new URLSearchParams(FIELDS.flatMap((field): [string, string][] => (view[field] ? [[field, view[field]]] : [])))}`
}

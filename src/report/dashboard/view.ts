// What the page and its script agree on.

/** A test, as the script finds and orders it. */
export interface TestRow {
  /** Its element has the id `test=KEY`, so that a link to it works without the script too. */
  readonly key: string
  /** Its state, and `quarantined` if it is. */
  readonly states: readonly string[]
  /** The jobs in which it has failed or flaked. */
  readonly jobs: readonly string[]
  /** Its names and failures, in lower case. */
  readonly text: string
  readonly order: Readonly<Record<string, number>>
  /** For a row that is not in the page to begin with. */
  readonly markup?: string
}

export const FIELDS = ['find', 'state', 'job', 'order', 'rows', 'test'] as const

/** All that the reader has chosen. It lives in the address, after the `#`. */
export type DashboardView = Partial<Record<(typeof FIELDS)[number], string>>

export function addressOf(view: DashboardView): string {
  return `#${new URLSearchParams(FIELDS.flatMap((field): [string, string][] => (view[field] ? [[field, view[field]]] : [])))}`
}

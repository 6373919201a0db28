export const DETAIL_KEYS = ['suite', 'when', 'until', 'owner', 'issue', 'reason'] as const
export const ENTRY_KEYS = ['test', 'pattern', ...DETAIL_KEYS] as const
export type EntryKey = (typeof ENTRY_KEYS)[number]

/** What a user writes: one of `test` and `pattern`, `until` as YYYY-MM-DD, and `issue` without its `#`. */
export type EntryFields = {readonly [key in EntryKey]?: string}

export interface Entry extends EntryFields {
  /** The list's path from the repository's root, or `quarantine input`. */
  readonly source: string
  readonly line: number
}

export function nameOf(entry: EntryFields): string {
  return entry.test ?? entry.pattern ?? ''
}

export function placeOf(entry: Pick<Entry, 'source' | 'line'>): string {
  return `${entry.source}:${entry.line}`
}

/** `#123`, or a URL or another tracker's key as it is. */
export function issueOf({issue}: EntryFields): string | undefined {
  return issue && /^\d+$/.test(issue) ? `#${issue}` : issue
}

/** Its owner, issue, last day and reason, as far as it has them. */
export function describeEntry(entry: EntryFields): string {
  const {owner, issue, until, reason} = entry
  return [owner && `owner ${owner}`, issue && `issue ${issueOf(entry)}`, until && `until ${until}`, reason]
    .filter(Boolean)
    .join(', ')
}

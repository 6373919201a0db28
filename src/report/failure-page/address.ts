// What the page shows, as the fragment of its address: `#test-2&attempt=1&search=refused&row=417`.

export interface View {
  /** From 0, like `attempt`. The address counts both from 1. */
  readonly test: number
  readonly attempt?: number
  /** Without it, the timeline shows what differs, unless nothing does or the user looks for something. */
  readonly show?: 'all' | 'differs'
  readonly search?: string
  readonly cluster?: string
  readonly object?: string
  /** Kinds of entry. */
  readonly hide?: readonly string[]
  readonly named?: boolean
  /** Series whose repeats are unfolded. */
  readonly unfold?: readonly string[]
  /** An entry's number, or `s` and a milestone's. */
  readonly row?: string
}

export const sectionIdOf = (test: number): string => `test-${test + 1}`

export function addressOf({test, attempt, show, search, cluster, object, hide, named, unfold, row}: View): string {
  const filters = {search, cluster, object, hide, named: named ? 'yes' : ''}
  const values = {attempt: attempt === undefined ? '' : attempt + 1, show, ...filters, unfold, row}
  const given = Object.entries(values).filter(([, value]) => value !== undefined && `${value}` !== '')
  const query = new URLSearchParams(given.map(([name, value]): [string, string] => [name, `${value}`])).toString()
  return `#${sectionIdOf(test)}${query && `&${query}`}`
}

export function viewAt(address: string): View | undefined {
  const [, test, query] = /^#test-(\d+)(?:&(.*))?$/s.exec(address) ?? []
  if (!test) return undefined
  const values = new URLSearchParams(query)
  const text = (name: string): string | undefined => values.get(name) || undefined
  return {
    test: Number(test) - 1,
    attempt: text('attempt') ? Number(text('attempt')) - 1 : undefined,
    show: (['all', 'differs'] as const).find(scope => scope === text('show')),
    search: text('search'),
    cluster: text('cluster'),
    object: text('object'),
    hide: text('hide')?.split(','),
    named: text('named') === 'yes',
    unfold: text('unfold')?.split(','),
    row: text('row')
  }
}

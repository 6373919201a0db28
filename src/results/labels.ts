// Ginkgo writes a spec's labels into its name, and so into its id, though they are no part of what the spec is.
import {groupBy} from '../system/collections.ts'
import type {TestCase, TestIdentity} from './test.ts'

export type Labelled = TestIdentity & Pick<TestCase, 'labels'>

/** One way to read a name, which may end in brackets of its own. */
interface Reading {
  readonly name: string
  readonly text: string
  readonly labels: readonly string[]
}

/** Labels, and then two kinds of version constraints. */
const MOST_BRACKETS = 3

export const isSpec = ({name}: Pick<TestIdentity, 'name'>): boolean => name.startsWith('[It] ')

/** `known` is how the name ends in labels, where the runner has told. */
export function readingsOf(name: string, known?: string): Reading[] {
  const cutAt = (end: number): Reading => ({
    name,
    text: name.slice(0, end),
    labels: name
      .slice(end)
      .split(/ \[|\]|, /)
      .filter(Boolean)
  })
  if (known !== undefined && name.endsWith(known)) return [cutAt(name.length - known.length)]
  const ends = [name.length]
  for (let text = name; ends.length <= MOST_BRACKETS && text.endsWith(']') && text.includes(' ['); ) {
    text = text.slice(0, text.lastIndexOf(' ['))
    ends.push(text.length)
  }
  return ends.map(cutAt)
}

/**
 * For each spec whose labels have changed, the one of the `earlier` names that it had. A name that a spec of this run
 * still has is that spec's, and a name that two specs could have had is neither's. `change: 'added'` takes only labels
 * that were added, for names that may be those of deleted specs.
 */
export function earlierNames(
  tests: readonly Labelled[],
  nameOf: (test: Labelled) => string,
  earlier: ReadonlySet<string>,
  change: 'added' | 'any'
): Map<string, string> {
  const specs = tests.filter(isSpec)
  const fresh = specs.filter(spec => !earlier.has(nameOf(spec)))
  if (fresh.length === 0) return new Map()
  const present = new Set(tests.map(nameOf))
  const gone = groupBy(
    [...earlier].flatMap(name => (present.has(name) ? [] : readingsOf(name))),
    ({text}) => text
  )
  const holds = (all: Reading, some: Reading): boolean => some.labels.every(label => all.labels.includes(label))
  const pairs = fresh.flatMap(spec =>
    readingsOf(nameOf(spec), spec.labels).flatMap(now => {
      const all = gone.get(now.text) ?? []
      const near = all.filter(old => holds(now, old) || (change === 'any' && holds(old, now)))
      const mayBeReplaced = change === 'any' && spec.labels !== undefined && near.length === 0
      return (mayBeReplaced ? all : near).map(old => [now.name, old.name] as const)
    })
  )
  const [byNow, byOld] = [groupBy(pairs, ([now]) => now), groupBy(pairs, ([, old]) => old)]
  return new Map(
    pairs.filter(([now, old]) =>
      [byNow.get(now), byOld.get(old)].flat().every(one => one?.[0] === now && one[1] === old)
    )
  )
}

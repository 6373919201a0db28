// A Ginkgo spec keeps its history when its labels change, though its id changes with them.
import {earlierNames, isSpec, type Labelled} from '../results/labels.ts'
import type {Run, StoreContent} from './format.ts'
import {splitId, testKey} from './stored-names.ts'

/** The ids that history has for those of a run's specs whose labels have changed, by their own. */
export function formerIds({suite, tests}: StoreContent, ran: readonly Labelled[]): Map<string, string> {
  if (!ran.some(isSpec)) return new Map()
  // A spec that first failed in the change that relabels it has that change's id under the default branch's key.
  const stored = new Map([...tests, ...suite].flatMap(({key, id}) => (id === undefined ? [] : [[key, id]])))
  return earlierNames(ran, ({id}) => id, new Set(stored.values()), 'any')
}

/** Moves what is known of each spec that the default branch has relabelled to its new key. `ids` has the new ids. */
export function renameRelabelled({suite, tests}: StoreContent, runs: readonly Run[], ids: readonly string[]): void {
  // Labels that were only tried there move back with its next run.
  const merged = runs.filter(run => run.onDefault)
  const keys = new Map(merged.flatMap(run => run.relabelled ?? []).map(({key, formerKey}) => [formerKey, key]))
  if (keys.size === 0) return
  const idOf = new Map(ids.map(id => [testKey(id), id]))
  /** A key that is taken already stays with what it has. */
  const movesIn = <T extends {key: string}>(rows: readonly T[]): [T, string][] => {
    const taken = new Set(rows.map(({key}) => key))
    return rows.flatMap(row => {
      const key = keys.get(row.key)
      if (key === undefined || taken.has(key)) return []
      taken.add(key)
      return [[row, key]]
    })
  }
  for (const [row, key] of movesIn(suite)) Object.assign(row, {key, id: idOf.get(key)})
  for (const [test, key] of movesIn(tests)) {
    const id = idOf.get(key) ?? test.id
    Object.assign(test, {key, id, name: `[It] ${splitId(id)[1]}`, formerId: test.id})
  }
}

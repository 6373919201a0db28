// A Ginkgo spec keeps its history when its labels change, though its id changes with them.
import {earlierNames, isSpec, type Labelled} from '../results/labels.ts'
import type {StoreContent} from './format.ts'

/** The ids that history has for those of a run's specs whose labels have changed, by their own. */
export function formerIds({suite, tests}: StoreContent, ran: readonly Labelled[]): Map<string, string> {
  if (!ran.some(isSpec)) return new Map()
  const stored = new Set([...suite, ...tests].flatMap(({id}) => id ?? []))
  return earlierNames(ran, ({id}) => id, stored, 'any')
}

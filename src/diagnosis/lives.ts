// Each object from its creation to its end. A name that is used again starts another life.
import type {TimeWindow} from '../clusters/record.ts'
import {groupBy} from '../system/collections.ts'
import {isCreation, isDeletion} from './changes.ts'
import {objectKeyOf, type TimelineEntry} from './entry.ts'
import {kindOf} from './mentions.ts'
import {workloadOf} from './series.ts'
import {holds} from './windows.ts'

/** It begins with minus infinity if the object is older than the record. */
export interface Life extends TimeWindow {
  /** The first of its `changes`, which is its creation if that is on record. */
  readonly entry: TimelineEntry
  readonly changes: readonly TimelineEntry[]
  readonly kind: string
  readonly workload: string
  readonly creator?: string
  /** When its deletion began, and by whom if an audit log says so. */
  readonly deletion?: TimelineEntry
  /** When the next life of this name begins, or its cluster ends. */
  readonly replacedAt: number
}

const NEVER = Number.POSITIVE_INFINITY
/** A change is heard of after its request. */
const HEARD_MS = 5000

/** By `objectKeyOf`, in order. `changes` are by time, and `requests` are the ones that deleted something. */
export function livesOf(changes: readonly TimelineEntry[], requests: readonly TimelineEntry[]): Map<string, Life[]> {
  const ends = endsOfClusters(changes)
  const requestsFor = groupBy(requests, objectKeyOf)
  function withAuthor(deletion: TimelineEntry): TimelineEntry {
    const before = {from: deletion.time - HEARD_MS, to: deletion.time}
    const request = [deletion.object, `${kindOf(deletion.object)}/*`]
      .flatMap(object => requestsFor.get(objectKeyOf({...deletion, object})) ?? [])
      .find(({time}) => holds(before, time))
    return {...deletion, manager: request?.text.replace('deleted by ', '')}
  }
  const lives = new Map<string, Life[]>()
  for (const [key, history] of groupBy(changes, objectKeyOf)) {
    let births = 0
    const parts = [...groupBy(history, entry => (isCreation(entry) ? ++births : births)).values()]
    const all = parts.map((own, index): Life => {
      const entry = own[0] as TimelineEntry
      const deletion = own.find(isDeletion)
      const replacedAt = parts[index + 1]?.[0]?.time ?? ends.get(entry.cluster) ?? NEVER
      return {
        ...{entry, changes: own, kind: kindOf(entry.object), workload: workloadOf(entry), replacedAt},
        from: isCreation(entry) ? entry.time : -NEVER,
        to: own.find(change => isDeletion(change) && !change.changes)?.time ?? replacedAt,
        creator: isCreation(entry) ? entry.manager : undefined,
        deletion: deletion && withAuthor(deletion)
      }
    })
    lives.set(key, all)
  }
  return lives
}

/** A cluster that is made anew for each round, as envtest's is, deletes nothing. Its objects end when `NAME-2` begins. */
function endsOfClusters(changes: readonly TimelineEntry[]): Map<string | undefined, number | undefined> {
  const clusters = [...groupBy(changes, ({cluster = ''}) => cluster)]
  const baseOf = (name: string): string => name.replace(/-\d+$/, '')
  return new Map(
    clusters.map(([name, own]) => {
      const starts = clusters.flatMap(([other, [first]]) => (baseOf(other) === baseOf(name) && first?.time) || [])
      return [name, starts.find(start => start > (own.at(-1)?.time ?? NEVER))]
    })
  )
}

// Whose an object is: this test's, another test's, or the whole suite's.
import {groupBy, remembering} from '../../system/collections.ts'
import {objectKeyOf, type TimelineEntry} from '../entry.ts'
import type {Life} from '../lives.ts'
import {type Mentions, mentionsIn, nameOf} from '../mentions.ts'
import type {OtherTest, TimedAttempt} from '../model.ts'
import {isSameProcess} from '../processes.ts'
import {stemOf} from '../template.ts'
import {holds, overlapOf} from '../windows.ts'
import type {RunRecord} from './search.ts'

export type Owner = 'this test' | 'another test' | 'suite'

export interface Owners {
  of(life: Life): Owner
  /** Also for an entry whose object has no history. */
  ofEntry(entry: TimelineEntry): Owner
  /** Whether this test makes objects in the entry's namespace, or names it. */
  usesNamespaceOf(entry: TimelineEntry): boolean
  /** The other tests that ran at a time, and that could reach this one's clusters. */
  othersAt(time: number): readonly OtherTest[]
  /** Those that ran at the entry's time and name its object. */
  namersOf(entry: TimelineEntry): readonly OtherTest[]
}

/** A namespace counts as inside itself. */
export const namespaceOf = ({namespace, object}: TimelineEntry): string | undefined =>
  object.startsWith('Namespace/') ? nameOf(object) : namespace

/** `mentions` are those of this test's failures and output. */
export function ownersFor(attempts: readonly TimedAttempt[], mentions: Mentions, recorded: RunRecord): Owners {
  const {lives, byObject, hasOwnCluster} = recorded
  const timed = attempts.filter(({timing, round}) => timing === 'test' || round.tests === 1)
  const attemptAt = (time: number): TimedAttempt | undefined => timed.find(({window}) => holds(window, time))
  function othersAt(time: number): readonly OtherTest[] {
    const attempt = attempts.find(({round}) => holds(round, time))
    return (
      attempt?.othersAt(time).filter(({process}) => !hasOwnCluster || isSameProcess(process, attempt.process)) ?? []
    )
  }
  const mentionsOf = remembering((test: OtherTest) => mentionsIn(`${test.name}\n${test.output()}`))
  const namersOf = (entry: TimelineEntry): OtherTest[] =>
    othersAt(entry.time).filter(test => mentionsOf(test)(entry) >= 3)
  const lifeAt = (entry: TimelineEntry): Life | undefined => {
    const all = byObject.get(objectKeyOf(entry))
    return all?.findLast(({from}) => from <= entry.time) ?? all?.[0]
  }
  const homeOf = (entry: TimelineEntry): Life | undefined =>
    lifeAt({...entry, namespace: undefined, object: `Namespace/${namespaceOf(entry)}`})
  const namesNamespace = (by: Mentions, entry: TimelineEntry): boolean =>
    by({object: '/', namespace: namespaceOf(entry)}) > 0

  // What appears while the test runs alone shows what it makes.
  const madeAlone = lives.filter(({from}) => attemptAt(from) && othersAt(from).length === 0)
  const workloads = new Set(madeAlone.map(({workload}) => workload))
  const contents = groupBy(lives, ({entry}) => entry.namespace)

  /** Who ran when it was made. Among tests that ran together, by who names it, or by what this one makes alone. */
  const makerOf = remembering((life: Life): Owner => {
    const [attempt, others] = [attemptAt(life.from), othersAt(life.from)]
    if (others.length === 0) return attempt ? 'this test' : 'suite'
    if (!attempt) return 'another test'
    if (mentions(life.entry) >= 3) return 'this test'
    if (namersOf(life.entry).length > 0) return 'another test'
    if (life.kind !== 'Namespace')
      return workloads.has(life.workload) ? 'this test' : workloads.size > 0 ? 'another test' : 'suite'
    const inside = contents.get(nameOf(life.entry.object)) ?? []
    if (workloads.size > 0 && !inside.some(({workload}) => workloads.has(workload))) return 'another test'
    // A test makes its namespace as it begins, and deletes it as it ends.
    const distanceOf = ({from, to}: OtherTest | TimedAttempt['window']): number =>
      life.from - from + Math.abs((life.deletion?.time ?? to) - to)
    return others.some(other => distanceOf(other) < distanceOf(attempt.window)) ? 'another test' : 'this test'
  })

  const ownNamespaces = lives.filter(life => life.kind === 'Namespace' && makerOf(life) === 'this test')
  const ownStems = new Set(ownNamespaces.map(({entry}) => stemOf(nameOf(entry.object))))
  const failed = attempts.filter(({status}) => status === 'failed')
  const failedAt = Math.max(...failed.map(({endedAt}) => endedAt))
  const passes = attempts.filter(({status}) => status === 'passed')
  const isInPass = (life: Life): boolean => passes.some(({window}) => overlapOf(life, window) > 0)
  const inPasses = new Set(lives.filter(isInPass).map(({workload}) => workload))
  const isGoing = ({deletion}: Life): boolean => deletion !== undefined && deletion.time < failedAt
  /** Another test's namespace that is on its way out, or of the sort that each test makes for itself. */
  const isPrivate = (home: Life | undefined): boolean =>
    home !== undefined &&
    makerOf(home) === 'another test' &&
    (isGoing(home) || ownStems.has(stemOf(nameOf(home.entry.object))))
  const used = new Set(
    [...ownNamespaces, ...madeAlone.filter(({entry}) => !isPrivate(homeOf(entry)))].map(({entry}) => namespaceOf(entry))
  )
  const usesNamespaceOf = (entry: TimelineEntry): boolean =>
    namespaceOf(entry) !== undefined && (used.has(namespaceOf(entry)) || namesNamespace(mentions, entry))

  const of = remembering((life: Life): Owner => {
    const home = homeOf(life.entry)
    if (isPrivate(home) && !usesNamespaceOf(life.entry)) return 'another test'
    const maker = home && attemptAt(life.from) && makerOf(home) === 'this test' ? 'this test' : makerOf(life)
    if (maker !== 'another test' || isGoing(life) || attemptAt(life.from)) return maker
    // The first test may install an operator for all, which the passes then have too.
    return passes.length === 0 || inPasses.has(life.workload) ? 'suite' : maker
  })

  function ofEntry(entry: TimelineEntry): Owner {
    const life = lifeAt(entry)
    if (life) return of(life)
    if (usesNamespaceOf(entry)) return 'suite'
    const home = homeOf(entry)
    const isTheirs = home ? isPrivate(home) : othersAt(entry.time).some(test => namesNamespace(mentionsOf(test), entry))
    return isTheirs ? 'another test' : 'suite'
  }
  return {of, ofEntry, usesNamespaceOf, othersAt, namersOf}
}

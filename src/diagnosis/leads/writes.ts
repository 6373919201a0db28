// Leads from what was done to objects: by another manager, or by a test that ran at the same time.

import {describeChange} from '../../clusters/history-lines.ts'
import type {FieldChange} from '../../clusters/record.ts'
import {groupBy} from '../../system/collections.ts'
import {listSome, shorten} from '../../system/text.ts'
import {intentIn, isCreation, isDeletion} from '../changes.ts'
import {type Contrast, contrastOf, mostOf} from '../contrast.ts'
import {objectKeyOf, type TimelineEntry} from '../entry.ts'
import {kindOf, type Mentions, mentionsIn} from '../mentions.ts'
import type {ConcurrentTest, TimedAttempt} from '../model.ts'
import {workloadOf} from '../series.ts'
import {templateOf} from '../template.ts'
import {holds, lengthOf} from '../windows.ts'
import {isMadeInRun, TIES} from './relevance.ts'
import type {LeadCandidate, LeadSearch} from './search.ts'
import {labelsOf, subjectOf, whenOf} from './wording.ts'

const WEIGHTS = {otherManager: 1.3, otherTest: 1.4, unknownWriter: 1.1, sameManager: 0.4, sharedName: 0.5}
/** For an object of the whole cluster that no test names. */
const SHARED_TIE = 0.55
const SAYS_MISSING = /not ?found|\b404\b|does not exist|no such/i
/** Controllers keep these up to date by themselves. */
const DERIVED = /^(?:Endpoints|EndpointSlice|Lease|ReplicaSet|ControllerRevision|Event)$/

interface Write {
  readonly entry: TimelineEntry
  /** When it was written over, or its object went. */
  readonly until: number
  readonly creator?: string
}

const mentionsOf = new WeakMap<ConcurrentTest, Mentions>()

/** The tests that ran beside an attempt and name this very object. */
function rivalsIn({concurrent}: TimedAttempt, entry: TimelineEntry, {histories}: LeadSearch): string[] {
  const isUnique = (): boolean =>
    [...histories.values()].every(([other]) => other?.object !== entry.object || other.namespace === entry.namespace)
  return concurrent.flatMap(test => {
    const mentions = mentionsOf.get(test) ?? mentionsIn(`${test.name}\n${test.output}`)
    mentionsOf.set(test, mentions)
    const closeness = mentions(entry)
    return closeness > 3 || (closeness === 3 && isUnique()) ? [test.name] : []
  })
}

function describeRivals(names: readonly string[]): string {
  const quoted = listSome(
    names.map(name => `"${shorten(name.replace(/^\[It\] /, ''), 120)}"`),
    2
  )
  return names.length === 1
    ? `The test ${quoted} ran at the same time and names it`
    : `The tests ${quoted} ran at the same time and name it`
}

export function writeLeads(search: LeadSearch): LeadCandidate[] {
  const {histories, comparison, relevance} = search
  const hasPass = comparison.passed.length > 0
  const writes = [...histories.values()].flatMap(history => writesIn(history, search))
  const keyOf = ({entry}: Write): string => {
    const fields = isDeletion(entry) ? 'deleted' : intentIn(entry).map(fieldKeyOf)
    // With no pass to compare with, what is done to every object of its kind is routine.
    return `${hasPass ? workloadOf(entry) : kindOf(entry.object)} ${entry.manager} ${fields}`
  }
  const leads = [...groupBy(writes, keyOf).values()].flatMap(group => {
    const isTied = ({entry}: Write): boolean => relevance.isNamed(entry) || isShared(entry, search)
    const tied = group.filter(isTied)
    if (tied.length === 0) return []
    const isPassing = ({entry}: Write): boolean => comparison.passed.some(({view}) => holds(view, entry.time))
    const compared = hasPass ? group.filter(write => isTied(write) || isPassing(write)) : group
    const times = compared.flatMap(write => timesOf(write, search)).sort((a, b) => a - b)
    const contrast = contrastOf({type: 'change', times}, comparison)
    const write = tied.find(one => timesOf(one, search).some(time => contrast && holds(contrast.zone, time)))
    return contrast && write ? describeWrite(write, contrast, search) : []
  })
  return [...leads, ...sharedNameLeads(search)]
}

/** Setting a field and setting it back are two different writes, but times and generated names are never the same twice. */
function fieldKeyOf({path, after}: FieldChange): string {
  const value =
    typeof after === 'number' && after < 1e4 ? after : templateOf(`${JSON.stringify(after)}`.replace(/["=]/g, ' '))
  return `${path.replace(/\d+/g, '')} ${value}`
}

/** An object of the whole cluster that no test made is every test's concern. */
function isShared(entry: TimelineEntry, search: LeadSearch): boolean {
  return entry.namespace === undefined && !isMadeInRun(entry, search)
}

function writesIn(history: readonly TimelineEntry[], search: LeadSearch): Write[] {
  if (DERIVED.test(kindOf(history[0]?.object ?? ''))) return []
  const writes: Write[] = []
  const writtenAt = new Map<string, number>()
  let goneAt = Number.POSITIVE_INFINITY
  const creator = history.find(isCreation)?.manager
  for (const [index, entry] of [...history.entries()].reverse()) {
    const paths = intentIn(entry).map(({path}) => path)
    if (isDeletion(entry)) {
      goneAt = entry.time
      const before = history.slice(Math.max(0, index - 20), index).findLast(one => isCreation(one) || isDeletion(one))
      if (!(before && isDeletion(before)) && isUntimely(entry, search)) writes.push({entry, until: entry.time})
    } else if (paths.length > 0 && entry.time >= search.span.from) {
      writes.push({entry, creator, until: Math.min(goneAt, ...paths.map(path => writtenAt.get(path) ?? goneAt))})
      for (const path of paths) writtenAt.set(path, entry.time)
    }
  }
  return writes.reverse()
}

/** A deletion as an attempt ends is its own clean-up, unless the failure is that the object is missing. */
function isUntimely({time}: TimelineEntry, {attempts}: LeadSearch): boolean {
  const attempt = attempts.find(({view}) => holds(view, time))
  if (!attempt) return false
  const isMissed = attempt.status === 'failed' && SAYS_MISSING.test(`${attempt.message} ${attempt.detail}`)
  return time < attempt.endedAt - (isMissed ? 0 : Math.max(1000, lengthOf(attempt.window) / 10))
}

/** A write counts at the start of each later attempt until it is undone. One made during an attempt counts only for failures. */
function timesOf({entry: {time}, until}: Write, {attempts, comparison}: LeadSearch): number[] {
  const during = attempts.find(({window}) => holds(window, time))
  if (!during && comparison.passed.length === 0) return [time]
  const later = attempts.filter(({status, window}) => {
    return time < window.from && until > window.from && (status === 'failed' || !during)
  })
  return [...(during ? [time] : []), ...later.map(({window}) => window.from)]
}

function describeWrite({entry, creator}: Write, contrast: Contrast, search: LeadSearch): LeadCandidate[] {
  const {relevance, comparison} = search
  const [attempt] = contrast.failed
  const [change] = intentIn(entry)
  const deleted = isDeletion(entry)
  const rivals = rivalsIn(attempt, entry, search)
  const isOther = entry.manager !== undefined && creator !== undefined && entry.manager !== creator
  const isCompared = comparison.passed.length > 0
  // With no pass, only a value that was written over is unusual.
  if (!isCompared && rivals.length === 0 && !(isOther && change?.before !== undefined)) return []
  const isNamed = relevance.isNamed(entry)
  const unknownWriter = creator === undefined ? WEIGHTS.unknownWriter : WEIGHTS.sameManager
  const weight = rivals[0] ? WEIGHTS.otherTest : isOther ? WEIGHTS.otherManager : unknownWriter
  const tie = isNamed ? relevance.ofObject(entry) : rivals[0] ? TIES.none : SHARED_TIE
  const by = entry.manager === undefined || deleted ? '' : ` by ${entry.manager}`
  const isEarlier = entry.time < attempt.window.from
  const when = isEarlier
    ? `before ${attempt.label} began${isCompared ? `, and that was undone before ${labelsOf(contrast.passed)}, which passed` : ''}`
    : whenOf(contrast)
  const sentences = [
    `${subjectOf(entry)}${isOther ? `, which ${creator} created,` : ''} was ${deleted ? 'deleted' : 'changed'}${by} ${when}`,
    ...(rivals.length > 0 ? [describeRivals(rivals)] : []),
    ...(rivals.length > 0 && !deleted ? ['The change was'] : [])
  ]
  return [
    {
      text: `${sentences.join('. ')}${change && !deleted ? ':' : '.'}`,
      quote: change && !deleted ? describeChange(change) : undefined,
      ...{
        attempt,
        entry,
        score: weight * tie * contrast.strength,
        topics: [`write ${objectKeyOf(entry)}`, ...(deleted ? [`state ${workloadOf(entry)}`] : [])],
        isOutage: true
      }
    }
  ]
}

/** Two tests that use one object may get in each other's way, even if each does what it always does. */
function sharedNameLeads(search: LeadSearch): LeadCandidate[] {
  const {histories, comparison, relevance} = search
  return [...histories.values()].flatMap(history => {
    const [first] = history
    if (!first || !relevance.isNamed(first) || kindOf(first.object) === 'Namespace') return []
    if (comparison.passed.some(pass => rivalsIn(pass, first, search).length > 0)) return []
    return comparison.alike.flatMap(alike => {
      const [attempt] = mostOf(alike, one => rivalsIn(one, first, search).length > 0) ?? []
      const isTouch = (one: TimelineEntry): boolean => isCreation(one) || isDeletion(one) || intentIn(one).length > 0
      const entry =
        attempt && history.find(one => isTouch(one) && holds({...attempt.view, to: attempt.endedAt}, one.time))
      if (!attempt || !entry) return []
      return {
        text: `This test names ${subjectOf(entry)}, which changed in ${attempt.label}. ${describeRivals(rivalsIn(attempt, first, search))} too.`,
        ...{
          attempt,
          entry,
          score: WEIGHTS.sharedName * relevance.ofObject(entry),
          topics: [`write ${objectKeyOf(entry)}`]
        }
      }
    })
  })
}

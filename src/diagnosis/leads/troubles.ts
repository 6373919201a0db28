// Leads from bad states: crashes, evictions, nodes that are down, and phases or conditions that got worse.
import {describeChange} from '../../clusters/history-lines.ts'
import type {TimeWindow, TroubleKind} from '../../clusters/record.ts'
import {groupBy, sum} from '../../system/collections.ts'
import {formatSeconds} from '../../system/text.ts'
import {isPhase, setbackIn} from '../changes.ts'
import {bestOverGroups, type Contrast, contrastOf, mostOf, usualOf, zoneOf} from '../contrast.ts'
import {LEVELS, objectKeyOf, type TimelineEntry} from '../entry.ts'
import type {TimedAttempt} from '../model.ts'
import {workloadOf} from '../series.ts'
import {holds, joined, lengthOf, merged, overlapOf} from '../windows.ts'
import {type Relevance, TIES} from './relevance.ts'
import type {LeadCandidate, LeadSearch, TroublePeriod} from './search.ts'
import {countedWhenOf, subjectOf, whenOf} from './wording.ts'

const WEIGHTS: Readonly<Record<TroubleKind, number>> = {
  'node-not-ready': 2.6,
  'node-pressure': 1.6,
  'oom-killed': 2,
  evicted: 2,
  'cannot-start': 1.8,
  'image-pull': 1.8,
  unschedulable: 1.6,
  exited: 1.55,
  'crash-loop': 1.5,
  'stuck-finalizer': 1.4
}
const SETBACKS = {phase: 1, condition: 0.4}
/** Nearly every finalizer holds its object for a moment. */
const STUCK_MS = 10_000
/** A crash loop and a failing pull come and go. */
const RELAPSE_MS = 20_000
/** What began this long before the test, while other tests passed, is unlikely to be the cause. */
const CHRONIC = {ms: 30_000, strength: 0.25}
const CRASHES: readonly TroubleKind[] = ['exited', 'crash-loop', 'oom-killed']

/** Of one kind, in one workload. */
type Troubles = readonly TroublePeriod[]

const spellOf = ({entry, until = entry.time}: TroublePeriod): TimeWindow => ({from: entry.time, to: until})

const timesOf = (group: readonly {readonly entry: TimelineEntry}[]): readonly number[] =>
  merged([group.map(({entry}) => entry.time)])

function closestOf<T extends {readonly entry: TimelineEntry}>(group: T[], {ofObject}: Relevance): T | undefined {
  return group.sort((a, b) => ofObject(b.entry) - ofObject(a.entry))[0]
}

export function troubleLeads(search: LeadSearch): LeadCandidate[] {
  const {troubles, comparison, relevance} = search
  const groups = groupBy(troubles, ({kind, entry}) => `${kind} ${workloadOf(entry)} ${entry.container}`)
  return [...groups].flatMap(([key, all]) => {
    // Another test's object of the same name is not this one's.
    const group = all.filter(({entry}) => relevance.ofObject(entry) !== TIES.foreign)
    const isMoment = group[0]?.until === undefined
    const times = timesOf(group)
    const contrast = isMoment ? contrastOf({type: 'trouble', times}, comparison) : contrastOfSpells(group, search)
    if (!contrast) return []
    const {zone, strength, failed} = contrast
    const inZone = group.filter(one => spellOf(one).from <= zone.to && spellOf(one).to >= zone.from)
    const trouble = closestOf(inZone, relevance)
    if (!trouble) return []
    const {kind, entry} = trouble
    const lasted = heldIn(group, {from: entry.time, to: Math.max(failed[0].endedAt, entry.time + 1000)})
    const when = isMoment ? countedWhenOf(contrast) : `for ${formatSeconds(lasted / 1000)} ${whenOf(contrast)}`
    const lastWords = CRASHES.includes(kind) ? lastErrorOf(entry, failed[0], search) : undefined
    const [, state, message] = /^(.*?)(?:: (.*))?$/s.exec(entry.text) ?? []
    const ending = lastWords ? '. Its last error was:' : message ? ':' : '.'
    return {
      key,
      text: `${subjectOf(entry)} ${state} ${when}${ending}`,
      quote: lastWords ?? message,
      attempt: failed[0],
      entry,
      score: WEIGHTS[kind] * strength * relevance.ofObject(entry),
      topics: [`state ${workloadOf(entry)}`, ...(lastWords ? [`log ${workloadOf(entry)}`] : [])],
      isOutage: true
    }
  })
}

function heldIn(group: Troubles, window: TimeWindow): number {
  return sum(joined(group.map(spellOf), RELAPSE_MS).map(spell => overlapOf(spell, window)))
}

function contrastOfSpells(group: Troubles, search: LeadSearch): Contrast | undefined {
  const spells = joined(group.map(spellOf), RELAPSE_MS)
  const isFinalizer = group[0]?.kind === 'stuck-finalizer'
  const holdsIn = (attempt: TimedAttempt): boolean => {
    const zone = zoneOf(attempt, 'change')
    const held = heldIn(group, zone)
    if (isFinalizer) return held > 0 && heldIn(group, {from: 0, to: zone.to}) >= Math.min(STUCK_MS, lengthOf(zone) / 2)
    const late = zoneOf(attempt, 'trouble')
    return held > lengthOf(zone) / 10 || spells.some(spell => spell.to >= zone.to && spell.from <= late.to)
  }
  return bestOverGroups(search.comparison, 'trouble', (alike, passed) => {
    const failed = mostOf(alike, holdsIn)
    if (!failed) return undefined
    const zone = zoneOf(failed[0], 'trouble')
    const held = heldIn(group, zone)
    if (usualOf(passed.map(pass => Number(isRefutedBy(pass, group, held, search)))) > 0) return undefined
    const since = spells.find(spell => spell.to >= zone.from)?.from ?? zone.from
    const isChronic = since < zone.from - CHRONIC.ms && passed.length === 0 && failed[0].round.passes > 0
    return {strength: isChronic ? CHRONIC.strength : 1, failed, zone, count: 1, passed, inPass: 0}
  })
}

/** A state is no cause if a pass ran under it to the end, or for longer than a failure took, or caused it itself. */
function isRefutedBy(pass: TimedAttempt, group: Troubles, heldInFailure: number, search: LeadSearch): boolean {
  const {lives, byObject, comparison} = search
  const workload = group[0] && workloadOf(group[0].entry)
  const isMadeAnew = lives.some(life => life.workload === workload && holds(pass.view, life.from))
  // A failed attempt may leave its broken pod behind, while the pass makes another.
  const isLeftOver = ({entry}: TroublePeriod): boolean =>
    isMadeAnew &&
    entry.time < pass.window.from &&
    comparison.failed.some(({view}) => byObject.get(objectKeyOf(entry))?.some(({from}) => holds(view, from)))
  const current = group.filter(trouble => !isLeftOver(trouble))
  const begun = current.filter(({entry}) => holds(pass.window, entry.time))
  const older = current.filter(({entry}) => entry.time < pass.window.from)
  const outlasts = joined(current.map(spellOf), RELAPSE_MS).some(
    ({from, to}) => from < pass.window.from && to >= pass.endedAt
  )
  const longestFailure = Math.max(...comparison.failed.map(({window}) => lengthOf(window)))
  const isEndured = outlasts || heldIn(current, pass.window) > Math.max(RELAPSE_MS, longestFailure)
  return (older.length > 0 && isEndured) || (begun.length > 0 && heldIn(begun, pass.view) >= heldInFailure / 3)
}

/** The gravest line that a container logged shortly before it ended. */
function lastErrorOf(crash: TimelineEntry, {view}: TimedAttempt, {series}: LeadSearch): string | undefined {
  const objectKey = objectKeyOf(crash)
  const window = {from: view.from, to: Math.max(crash.time, view.from) + 1000}
  const lines = series.flatMap(({type, level, samples}) => {
    if (type !== 'log' || level === 'info') return []
    const own = samples.findLast(
      line => holds(window, line.time) && line.container === crash.container && objectKeyOf(line) === objectKey
    )
    return own ? [{line: own, rank: LEVELS.indexOf(level)}] : []
  })
  return lines.sort((a, b) => b.rank - a.rank || b.line.time - a.line.time)[0]?.line.text.trim()
}

export function setbackLeads({lives, comparison, relevance}: LeadSearch): LeadCandidate[] {
  const setbacks = lives.flatMap(({changes, deletion}) =>
    changes.flatMap(entry => {
      // On its way out, everything stops being ready.
      const change = deletion && entry.time >= deletion.time ? undefined : setbackIn(entry)
      return change ? [{entry, change}] : []
    })
  )
  const groups = groupBy(setbacks, ({entry, change}) => `${workloadOf(entry)} ${change.path} ${change.after}`)
  return [...groups].flatMap(([key, group]) => {
    const contrast = contrastOf({type: 'change', times: timesOf(group)}, comparison)
    const inZone = group.filter(({entry}) => contrast && holds(contrast.zone, entry.time))
    const best = closestOf(inZone, relevance)
    if (!contrast || !best) return []
    const {entry, change} = best
    const beside = change.path.replace(/\.\w+$/, '.message')
    const why = entry.changes?.filter(({path, after}) => path === beside && after !== undefined) ?? []
    const weight = isPhase(change) ? SETBACKS.phase : SETBACKS.condition
    return {
      key,
      text: `${subjectOf(entry)} went into a worse state ${countedWhenOf(contrast)}:`,
      quote: [describeChange(change), ...why.map(({after}) => `${after}`)].join(', '),
      attempt: contrast.failed[0],
      entry,
      score: weight * contrast.strength * relevance.ofObject(entry),
      topics: [`state ${workloadOf(entry)}`]
    }
  })
}

// Leads from the machine that ran the tests: too little CPU, memory or disk in the failure, and enough in the pass.
import type {TimeWindow} from '../../clusters/record.ts'
import {sum} from '../../system/collections.ts'
import {bestOverGroups, contrastOf, mostOf, quietTimeOf, usualOf, zoneOf} from '../contrast.ts'
import type {TimelineEntry} from '../entry.ts'
import {MACHINE_FILE, type MachineSample, type TimedAttempt} from '../model.ts'
import {holds, lengthOf, overlapOf} from '../windows.ts'
import type {LeadCandidate, LeadSearch} from './search.ts'
import {labelsOf, whenOf} from './wording.ts'

interface Shortage {
  readonly field: Exclude<keyof MachineSample, 'from' | 'to'>
  /** The percentage from which it slows tests down. */
  readonly level: number
  readonly resource: string
  /** Completes "N% of …". */
  readonly measure: string
}

const SHORTAGES: readonly Shortage[] = [
  {field: 'cpuPressure', level: 50, resource: 'CPU', measure: 'the time, processes were waiting for one'},
  {field: 'cpuSteal', level: 20, resource: 'CPU', measure: 'its CPU time went to other virtual machines'},
  {field: 'memoryPressure', level: 15, resource: 'memory', measure: 'the time, processes were waiting for it'},
  {field: 'diskPressure', level: 40, resource: 'disk speed', measure: 'the time, processes were waiting for the disk'},
  {field: 'cpuBusy', level: 97, resource: 'CPU', measure: 'its CPU time was in use'},
  {field: 'memoryUsed', level: 97, resource: 'memory', measure: 'it was in use'}
]
const SCORES = {shortage: 1.7, oomKill: 1.9, fullDisk: 2.6}
/** A shortage explains a time-out, and seldom a wrong value. It says less if other tests passed under the same load. */
const DOUBTS = {noWait: 0.25, usualLoad: 0.4}
/** Samples come once a second. */
const SHORTEST_MS = 1500
const FULL_DISK_MB = 100

function meanOf(samples: readonly MachineSample[], field: Shortage['field'], windows: readonly TimeWindow[]): number {
  const weights = samples.map(sample =>
    sample[field] === undefined ? 0 : sum(windows.map(window => overlapOf(sample, {...window, to: window.to + 1})))
  )
  return sum(samples.map((sample, index) => (sample[field] ?? 0) * (weights[index] as number))) / sum(weights)
}

/** The step that failed, if it was long enough to be measured. */
function waitOf(attempt: TimedAttempt): TimeWindow {
  const zone = zoneOf(attempt, 'machine')
  const step = {...zone, from: attempt.steps.find(({failed}) => failed)?.startedAt ?? zone.from}
  return lengthOf(step) >= SHORTEST_MS ? step : zone
}

function entryAt(time: number, text: string): TimelineEntry {
  return {time, type: 'machine', object: 'machine', text, file: MACHINE_FILE}
}

export function machineLeads(search: LeadSearch): LeadCandidate[] {
  const hasPressure = search.machine.some(({cpuPressure}) => cpuPressure !== undefined)
  // A busy CPU is no shortage, but it is all that some systems tell.
  const shortages = SHORTAGES.filter(({field}) => field !== 'cpuBusy' || !hasPressure)
  // The pods of a local cluster count too, and their own lead says more.
  const ofPods = search.troubles.filter(({kind}) => kind === 'oom-killed').map(({entry}) => entry.time)
  const kills = search.machine.filter(({oomKills, to}) => oomKills && ofPods.every(time => Math.abs(time - to) > 5000))
  const full = search.machine.filter(({diskFreeMb = FULL_DISK_MB}) => diskFreeMb < FULL_DISK_MB)
  return [
    ...shortages.flatMap(shortage => shortageLead(shortage, search)),
    ...momentLead(kills, 'The machine killed a process for lack of memory', SCORES.oomKill, search),
    ...momentLead(full, `The machine's disk had less than ${FULL_DISK_MB} MB free`, SCORES.fullDisk, search)
  ]
}

function shortageLead({field, level, resource, measure}: Shortage, search: LeadSearch): LeadCandidate[] {
  const {machine, comparison, waited} = search
  const during = (attempt: TimedAttempt): number => meanOf(machine, field, [waitOf(attempt)])
  const quiet = meanOf(machine, field, quietTimeOf(comparison))
  const usualIn = (passed: readonly TimedAttempt[]): number => (passed.length > 0 ? usualOf(passed.map(during)) : quiet)
  const contrast = bestOverGroups(comparison, 'machine', (alike, passed) => {
    const failed = mostOf(alike, attempt => lengthOf(waitOf(attempt)) >= SHORTEST_MS && during(attempt) >= level)
    if (!failed) return undefined
    const isFarLess = (other: number): boolean => other <= (level > 90 ? level - 20 : during(failed[0]) / 2)
    if (!isFarLess(usualIn(passed))) return undefined
    const strength = (waited ? 1 : DOUBTS.noWait) * (Number.isNaN(quiet) || isFarLess(quiet) ? 1 : DOUBTS.usualLoad)
    return {strength, failed, zone: waitOf(failed[0]), count: 1, passed, inPass: 0}
  })
  if (!contrast) return []
  const {failed, passed, zone, strength} = contrast
  const usual = Math.round(usualIn(passed))
  const against = passed.length > 0 ? `in ${labelsOf(passed)}, which passed` : 'in the time around it'
  const figure = `${Math.round(during(failed[0]))}% of ${measure}`
  const text = `The machine was short of ${resource} in ${labelsOf(failed)}: ${figure}. It was ${usual}% ${against}.`
  const entry = entryAt(zone.from, `Short of ${resource}: ${figure}`)
  return [{key: `machine ${resource}`, text, entry, attempt: failed[0], score: SCORES.shortage * strength, topics: []}]
}

/** What shows in a sample happened at some time in it, so it is dated as late as that allows within an attempt. */
function momentsOf(samples: readonly MachineSample[], {attempts}: LeadSearch): number[] {
  return samples.map(sample => {
    const attempt = attempts.find(({window}) => sample.to >= window.from && sample.from < window.to)
    return attempt ? Math.min(sample.to, attempt.endedAt) : sample.to
  })
}

function momentLead(
  samples: readonly MachineSample[],
  what: string,
  score: number,
  search: LeadSearch
): LeadCandidate[] {
  const times = momentsOf(samples, search).sort((a, b) => a - b)
  const contrast = contrastOf({type: 'machine', times}, search.comparison)
  const time = times.find(moment => contrast && holds(contrast.zone, moment))
  if (!contrast || time === undefined) return []
  const text = `${what} ${whenOf(contrast)}.`
  const [attempt] = contrast.failed
  return [{key: what, text, entry: entryAt(time, what), attempt, score: score * contrast.strength, topics: []}]
}

import type {FieldChange, TimeWindow} from '../../clusters/record.ts'
import {isBadValue, setbackIn} from '../../diagnosis/changes.ts'
import {pathOf, type TimelineEntry} from '../../diagnosis/entry.ts'
import type {FailurePage, StudiedFailure, TestStep, TimedAttempt, TimelineRow} from '../../diagnosis/model.ts'
import {shownText} from '../../diagnosis/timeline.ts'
import {joined, overlapOf} from '../../diagnosis/windows.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {formatSeconds, shorten} from '../../system/text.ts'
import {failureText} from '../attempts.ts'
import type {AttemptData, Diff, EntrySource, Mark, Milestone, ObjectWrite, PackedEntry, TimelineData} from './data.ts'
import {hrefOf, type Layout} from './parts.ts'

const MAX_VALUE = 1000

export function timelineData({rows, failures, machine, outages}: FailurePage, idOf: Layout['idOf']): TimelineData {
  const sources: EntrySource[] = []
  const indexes = new Map<string, number>()
  const entries = rows.map((row): PackedEntry => {
    const {entry} = row
    const {time, type, cluster, namespace, object, container, file, changes} = entry
    const key = `${type} ${object} ${container} ${file}`
    const source =
      indexes.get(key) ?? sources.push({type, cluster, namespace, object, container, href: hrefOf(pathOf(entry))}) - 1
    indexes.set(key, source)
    return [
      time,
      source,
      row.series?.id ?? null,
      markOf(row),
      changes?.length ? changeOf(entry, changes) : shownText(entry)
    ]
  })
  const views = joined(failures.flatMap(({attempts}) => attempts.map(({view}) => view)))
  const isShown = (window: TimeWindow): boolean => views.some(view => overlapOf(view, window) > 0)
  return {
    sources,
    entries,
    outages: outages.map(({from, to, entry}) => ({from, to, id: idOf(entry)})),
    load: machine
      .filter(isShown)
      .map(({from, to, cpuBusy: cpu = 0, memoryUsed: memory = 0}) => ({from, to, cpu, memory})),
    tests: failures.map(failure => ({
      folder: failure.folder,
      named: failure.named,
      attempts: failure.attempts.map((_, column) => attemptData(column, failure, idOf))
    }))
  }
}

function markOf({entry, series}: TimelineRow): Mark {
  const level = series?.level ?? (entry.type === 'change' ? 'info' : 'error')
  return level === 'fatal' || level === 'error' ? 'error' : level === 'warning' ? level : ''
}

function changeOf(entry: TimelineEntry, changes: readonly FieldChange[]): ObjectWrite {
  const {manager, containers, text} = entry
  const setback = setbackIn(entry)
  const show = (value: unknown): string | null =>
    value === undefined ? null : shorten(JSON.stringify(value), MAX_VALUE)
  const isBad = (change: FieldChange): boolean => change === setback || isBadValue(change.after)
  const rank = (change: FieldChange): number => (isBad(change) ? 0 : /generation$|Time$|At$/i.test(change.path) ? 2 : 1)
  const diffs = changes
    .toSorted((a, b) => rank(a) - rank(b))
    .map((change): Diff => [change.path, show(change.before), show(change.after), isBad(change)])
  return containers?.length ? {summary: text, diffs} : {manager, diffs}
}

type Draft = Omit<Milestone, 'id'> & {readonly step?: TestStep}

/** By time. */
export function milestonesOf(column: number, {test, steps: rows, attempts}: StudiedFailure): (Draft & Milestone)[] {
  const {status, message, detail, window, endedAt, timing} = attempts[column] as TimedAttempt
  const steps = rows.flatMap(({steps, slowIn}): Draft[] => {
    const step = steps[column]
    if (step?.startedAt === undefined) return []
    const {startedAt: time, seconds = 0, text, failed} = step
    const slow = slowIn.includes(column)
    const note = [`took ${formatSeconds(seconds)}`, slow && 'slow', failed && 'failed here'].filter(Boolean).join(', ')
    const tone = failed ? 'bad' : slow ? 'warn' : undefined
    return [{step, time, until: time + seconds * 1000, label: 'step', text, note, tone}]
  })
  const subject = isScriptPart(test) ? 'The script' : 'The test'
  const [started, ended] = {
    test: [`${subject} started`, `${subject} ${status}`],
    command: ['The command started', 'The command ended'],
    guess: ['The report has no times; this is an hour before it was read', 'The report was read']
  }[timing] as [string, string]
  const start: Draft = {time: window.from, label: 'start', text: started}
  const end: Draft =
    status === 'failed'
      ? {time: endedAt, label: 'end', text: ended, tone: 'bad', failure: failureText({message, detail})}
      : {time: window.to, label: 'end', text: ended, tone: 'good'}
  // The clean-up may start in the very millisecond of the failure.
  const isBefore = ({time, tone}: Draft): boolean => time < end.time || tone === 'bad' || status !== 'failed'
  return [start, ...steps.filter(isBefore), end, ...steps.filter(step => !isBefore(step))]
    .sort((a, b) => a.time - b.time)
    .map((milestone, index) => ({...milestone, id: `s${index}`}))
}

function attemptData(column: number, failure: StudiedFailure, idOf: Layout['idOf']): AttemptData {
  const {attempts, leads = [], differences} = failure
  const {label, status, window, view} = attempts[column] as TimedAttempt
  const hasPassed = attempts.some(attempt => attempt.status === 'passed')
  return {
    ...view,
    label: `${label}: ${status}`,
    startedAt: window.from,
    milestones: milestonesOf(column, failure).map(({step: _, ...milestone}) => milestone),
    leads: leads.filter(({attempt}) => attempt === column).map(({entry}) => idOf(entry)),
    differences: differences[column] ?? [],
    differsFrom: status === 'passed' ? 'the failure' : hasPassed ? 'the pass' : 'the time around'
  }
}

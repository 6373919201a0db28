import type {FieldChange} from '../../clusters/record.ts'
import {isBadValue, setbackIn} from '../../diagnosis/changes.ts'
import {LEVELS, pathOf, type TimelineEntry} from '../../diagnosis/entry.ts'
import type {FailurePage, StudiedFailure, TestStep, TimedAttempt} from '../../diagnosis/model.ts'
import {shownText} from '../../diagnosis/timeline.ts'
import {joined, overlapOf} from '../../diagnosis/windows.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {formatSeconds, shorten} from '../../system/text.ts'
import {failureText} from '../attempts.ts'
import type {AttemptData, Diff, Milestone, ObjectWrite, TimelineData} from './data.ts'

const MAX_VALUE = 1000

/** `rowNumberOf` gives the number of a lead's or an outage's entry. */
export function timelineData(page: FailurePage, rowNumberOf: (entry: TimelineEntry) => number): TimelineData {
  const {rows, failures, machine, outages} = page
  const indexes = new Map<string, number>()
  const firsts: TimelineEntry[] = []
  const sourceIndexes = rows.map(({entry}) => {
    const key = `${entry.type} ${entry.object} ${entry.container} ${entry.file}`
    const index = indexes.get(key) ?? firsts.push(entry) - 1
    indexes.set(key, index)
    return index
  })
  const views = joined(failures.flatMap(({attempts}) => attempts.map(({view}) => view)))
  const isShown = (window: {from: number; to: number}): boolean => views.some(view => overlapOf(view, window) > 0)
  return {
    sources: firsts.map(entry => {
      const {type, cluster, namespace, object, container} = entry
      return {type, cluster, namespace, object, container, file: pathOf(entry)}
    }),
    delays: rows.map(({entry}, index) => entry.time - (rows[index - 1]?.entry.time ?? 0)),
    sourceIndexes,
    series: rows.map(({series}) => series),
    levels: rows.map(({level}) => LEVELS.indexOf(level)).join(''),
    contents: rows.map(({entry}) => (entry.changes?.length ? changeOf(entry, entry.changes) : shownText(entry))),
    outages: outages.map(({from, to, entry}) => [from, to, rowNumberOf(entry)]),
    load: machine.filter(isShown).map(({from, to, cpuBusy = 0, memoryUsed = 0}) => [from, to, cpuBusy, memoryUsed]),
    tests: failures.map(failure => ({
      folder: failure.folder,
      named: failure.named,
      leads: (failure.leads ?? []).map(({entry}) => rowNumberOf(entry)),
      attempts: failure.attempts.map((attempt, column) => attemptData(attempt, column, failure, rowNumberOf)),
      first: Math.max(
        0,
        failure.attempts.findIndex(({status}) => status === 'failed')
      )
    }))
  }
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
    .map((change): Diff => {
      const diff = [change.path, show(change.before), show(change.after)] as const
      return isBad(change) ? [...diff, 1] : diff
    })
  return containers?.length ? {summary: text, diffs} : {manager, diffs}
}

/** By time, so that a step's index in it is its row's number. */
export function milestonesOf(
  column: number,
  {test, steps: rows, attempts}: StudiedFailure
): (Milestone & {step?: TestStep})[] {
  const {status, message, detail, window, endedAt, timing} = attempts[column] as TimedAttempt
  const steps = rows.flatMap(({steps, slowIn}): (Milestone & {step: TestStep})[] => {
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
  const start: Milestone = {time: window.from, label: 'start', text: started}
  const end: Milestone =
    status === 'failed'
      ? {time: endedAt, label: 'end', text: ended, tone: 'bad', failure: failureText({message, detail})}
      : {time: window.to, label: 'end', text: ended, tone: 'good'}
  // The clean-up may start in the very millisecond of the failure.
  const isBefore = ({time, tone}: Milestone): boolean => time < end.time || tone === 'bad' || status !== 'failed'
  return [start, ...steps.filter(isBefore), end, ...steps.filter(step => !isBefore(step))].sort(
    (a, b) => a.time - b.time
  )
}

function attemptData(
  {label, status, window, view}: TimedAttempt,
  column: number,
  failure: StudiedFailure,
  rowNumberOf: (entry: TimelineEntry) => number
): AttemptData {
  const earlier = failure.leads?.filter(({attempt, entry}) => attempt === column && entry.time < view.from) ?? []
  const hasPassed = failure.attempts.some(attempt => attempt.status === 'passed')
  return {
    ...{label: `${label}: ${status}`, startedAt: window.from, ...view},
    milestones: milestonesOf(column, failure).map(({step: _, ...milestone}) => milestone),
    earlierLeads: earlier.map(({entry}) => rowNumberOf(entry)),
    differences: failure.differences[column] ?? [],
    differsFrom: status === 'passed' ? 'the failure' : hasPassed ? 'the pass' : 'the time around'
  }
}

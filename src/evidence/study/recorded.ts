// Reads all that was recorded, once, into the series that leads come from and the rows of the timeline.

import {join} from 'node:path'
import {readEntries} from '../../clusters/entries.ts'
import {inOrder} from '../../clusters/files.ts'
import {fieldsAt} from '../../clusters/past-fields.ts'
import {windowOf} from '../../diagnosis/attempts.ts'
import {lineClockFor} from '../../diagnosis/clock.ts'
import type {TimelineEntry} from '../../diagnosis/entry.ts'
import type {RunRecord} from '../../diagnosis/leads/search.ts'
import {livesOf} from '../../diagnosis/lives.ts'
import {MACHINE_FILE, type TimedAttempt} from '../../diagnosis/model.ts'
import {SeriesCollector} from '../../diagnosis/series.ts'
import {outputLinesOf} from '../../diagnosis/steps.ts'
import type {RowPicker} from '../../diagnosis/timeline.ts'
import {holds, holdsAny, joined, spanOf} from '../../diagnosis/windows.ts'
import type {Round} from '../../results/round.ts'
import {groupBy} from '../../system/collections.ts'
import type {EvidenceFolder} from '../files/folder.ts'
import type {Note} from '../staging.ts'
import {readSamples} from '../watch/machine.ts'
import {listPlainLogs, readPlainLog} from './plain-logs.ts'
import {readTroubles} from './troubles.ts'

/** How much of the time before and after an attempt shows what is usual. */
const QUIET_MS = 10 * 60_000
/** Gives the folder of the object whose history a file holds. */
const HISTORY = /^((?:[^/]+\/){4})history\.[^/]+$/
const MOST_REMEMBERED = 200_000

export interface StudyInput {
  /** Of every test, with their `outputFile`. */
  readonly attempts: readonly TimedAttempt[]
  readonly rounds: readonly Round[]
  readonly routine: ReadonlyMap<number, string>
  readonly notes: readonly Note[]
  readonly folder: EvidenceFolder
  readonly picker: RowPicker
  redact(text: string): string
}

const linesIn = (texts: readonly (string | undefined)[]): string[] =>
  texts.flatMap(text => text?.split('\n') ?? []).map(line => line.trim())

/** Only the redacted copies are read: a private key spans lines, so a line alone could not be redacted. */
export function readRecorded(material: StudyInput): RunRecord {
  const {attempts, rounds, folder, picker} = material
  const views = attempts.map(({view}) => view)
  const failedViews = attempts.flatMap(({status, view}) => (status === 'failed' ? [view] : []))
  const failures = joined(failedViews)
  const around = joined(views.map(({from, to}) => ({from: from - QUIET_MS, to: to + QUIET_MS})))
  const tally = new SeriesCollector([...views, ...attempts.map(({window}) => window)])
  const deletions: TimelineEntry[] = []
  const echoes = new Set(linesIn(attempts.flatMap(({message, detail, output}) => [message, detail, output])))
  const isEcho = (line: string): boolean => echoes.has(line.trim())
  const add = (entry: TimelineEntry): void => {
    const series = tally.add(entry)
    if (entry.type === 'request' && series.level === 'info') deletions.push(entry)
    if (entry.type !== 'console' || !isEcho(entry.text)) picker.add(entry, series)
  }

  const ran = spanOf(rounds.map(windowOf))
  const logs = folder.files.flatMap(file => /^clusters\/(.+\.log)$/s.exec(file)?.[1] ?? [])
  const record = {dir: join(folder.dir, 'clusters'), files: inOrder(logs)}
  const histories = groupBy(record.files, file => HISTORY.exec(file)?.[1])
  for (const [object, files] of histories) {
    // What an earlier test left behind counts however long ago that was.
    for (const entry of readEntries({...record, files}, object ? [ran, ...around] : around)) add(entry)
  }
  readPlainLogs(material, entry => holdsAny(around, entry.time) && add(entry))
  for (const attempt of attempts) readOwnOutput(attempt, add)

  const {series, changes, routine} = tally.finish(material.routine)
  const byObject = livesOf(changes, deletions)
  const read = spanOf(around)
  return {
    ...{series, failures, isEcho, byObject},
    lives: [...byObject.values()].flat(),
    troubles: readTroubles(record),
    fieldsAt: ({entry}, time) => fieldsAt(record.dir, histories.get(HISTORY.exec(entry.file)?.[1] ?? '') ?? [], time),
    machine: folder.files.includes(MACHINE_FILE) ? readSamples(join(folder.dir, MACHINE_FILE)) : [],
    routine,
    ran,
    span: {from: Math.max(ran.from, read.from), to: Math.min(ran.to, read.to)}
  }
}

function readPlainLogs({notes, folder, rounds, redact}: StudyInput, add: (entry: TimelineEntry) => void): void {
  const logs = listPlainLogs(notes, folder)
  // A script passes on what the runners in it print. The rest is its own, such as a server's log.
  const lastTry = rounds.findLast(({purpose, invocation}) => purpose === 'first' && invocation === undefined)
  const isScript = ({file}: {readonly file: string}): boolean =>
    file === `attempt-${lastTry?.attempt ?? 1}/console.log` && rounds.some(round => round.invocation !== undefined)
  const from = {dir: folder.dir, redact}
  const script = logs.find(isScript)
  const printed = new Set<string>()
  for (const log of logs.filter(log => log !== script)) {
    readPlainLog(log, from, entry => {
      if (script && log.type === 'console' && printed.size < MOST_REMEMBERED) printed.add(entry.text)
      add(entry)
    })
  }
  if (script) readPlainLog(script, from, entry => printed.has(entry.text) || add(entry))
}

function readOwnOutput(attempt: TimedAttempt, add: (entry: TimelineEntry) => void): void {
  const {outputFile, studied, window} = attempt
  if (!outputFile || !studied) return
  const lines = outputLinesOf(attempt)
  const timeOf = lineClockFor(
    lines.slice(-50).map(({text}) => text),
    window.to
  )
  // One object for all of a test's attempts, so that they can be compared.
  const object = outputFile.slice(0, outputFile.lastIndexOf('/'))
  for (const {text, after = window.from} of lines) {
    const stamped = timeOf(text, window.to + 1)
    const time = Math.min(window.to, Math.max(window.from, after, holds(window, stamped) ? stamped : 0))
    add({time, type: 'output', object, text, file: outputFile})
  }
}

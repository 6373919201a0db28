import {join} from 'node:path'
import {DISORDER_MS, type RecordFiles, readBytePieces} from './files.ts'
import {describeChanges, parseChange, parseContainerChange, parseCreation} from './history-lines.ts'
import {subjectOf} from './layout.ts'
import type {ClusterEntry, ContainerChange, FieldChange, TimeWindow} from './record.ts'
import {createStampReader} from './stamps.ts'

const readStamp = createStampReader()

interface Line {
  readonly time: number
  readonly text: string
}

/** Is offered a log's line as bytes. True if that is enough, so that no entry is made of it. */
type Skim = (time: number, bytes: Buffer, from: number, to: number) => boolean
export type SkimOf = (log: Omit<ClusterEntry, 'time' | 'text'>) => Skim

/** What happened inside any of the windows, file by file. Lines that do not parse are skipped. */
export function* readEntries(
  {dir, files}: RecordFiles,
  windows: readonly TimeWindow[],
  skimOf?: SkimOf
): Generator<ClusterEntry> {
  if (windows.length === 0) return
  const since = Math.min(...windows.map(({from}) => from)) - DISORDER_MS
  for (const file of files) {
    const subject = subjectOf(file)
    if (!subject) continue
    const {cluster, namespace} = subject
    const lines = (skim?: Skim): Iterable<Line> =>
      linesWithin(readBytePieces(join(dir, file), subject.holds === 'log' ? since : undefined), windows, skim)
    if (subject.holds === 'history') {
      const place = {cluster, namespace, object: subject.object, file}
      for (const write of byTime(lines())) yield* historyEntries(place, write)
    } else if (subject.holds === 'events') {
      for (const {time, text: line} of lines()) {
        const [, object, text] = /^([^\s/]+\/\S*) (.*)$/s.exec(line) ?? []
        if (object && text) yield {time, type: 'event', cluster, namespace, object, text, file}
      }
    } else {
      const {holds: type, object, container} = subject
      for (const {time, text} of lines(skimOf?.({type, cluster, namespace, object, container, file})))
        yield {time, type, cluster, namespace, object, container, text, file}
    }
  }
}

function* linesWithin(pieces: Iterable<Buffer>, windows: readonly TimeWindow[], skim?: Skim): Generator<Line> {
  for (const bytes of pieces) {
    // One character for each byte.
    const piece = bytes.toString('latin1')
    for (let at = 0, end = 0; at < piece.length; at = end + 1) {
      end = piece.indexOf('\n', at)
      const time = Math.floor(readStamp(piece, at) ?? Number.NaN)
      if (!windows.some(({from, to}) => time >= from && time <= to)) continue
      const start = Math.min(piece.indexOf(' ', at) + 1 || end, end)
      if (!skim?.(time, bytes, start, end)) yield {time, text: bytes.toString('utf8', start, end)}
    }
  }
}

/** The lines of one write have the same time. */
function* byTime(lines: Iterable<Line>): Generator<Line[]> {
  let held: Line[] = []
  for (const line of lines) {
    if (held[0] && held[0].time !== line.time) {
      yield held
      held = []
    }
    held.push(line)
  }
  yield held
}

function historyEntries(place: Omit<ClusterEntry, 'time' | 'type' | 'text'>, lines: readonly Line[]): ClusterEntry[] {
  const entries: ClusterEntry[] = []
  let open: {readonly version: string; readonly time: number; readonly changes: FieldChange[]} | undefined
  // These lines come just before the fields of their write.
  const containers: ContainerChange[] = []
  for (const {time, text} of lines) {
    const parsed = parseChange(text)
    if (parsed) {
      const {version, change, ...manager} = parsed
      if (open?.version !== version || open.time !== time) {
        open = {version, time, changes: []}
        const states = containers.length > 0 && {containers: containers.splice(0)}
        entries.push({...place, time, type: 'change', text: '', changes: open.changes, ...manager, ...states})
      }
      open.changes.push(change)
      continue
    }
    const [state, creation] = [parseContainerChange(text), parseCreation(text)]
    const container = /^restarted (\S+):/.exec(text)?.[1]
    if (state) containers.push(state)
    else if (creation) entries.push({...place, time, type: 'change', text: 'created', ...creation})
    else if (container) entries.push({...place, time, type: 'restart', container, text})
    else if (text.startsWith('deleted ')) entries.push({...place, time, type: 'change', text: 'deleted'})
  }
  return entries.map(entry => {
    const text = entry.changes ? describeChanges(entry.changes, entry.containers) : entry.text
    return {...entry, text: entry.manager ? `${text} (by ${entry.manager})` : text}
  })
}

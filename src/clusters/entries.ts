import {join} from 'node:path'
import {DISORDER_MS, type RecordFiles, readLog, readStamp} from './files.ts'
import {describeChanges, parseChange, parseContainerChange, parseCreation} from './history-lines.ts'
import {subjectOf} from './layout.ts'
import type {ClusterEntry, ContainerChange, FieldChange, TimeWindow} from './record.ts'

interface TimedLine {
  readonly time: number
  readonly text: string
}

/** What happened inside any of the windows, file by file. Lines that do not parse are skipped. */
export function* readEntries({dir, files}: RecordFiles, windows: readonly TimeWindow[]): Generator<ClusterEntry> {
  const since = Math.min(...windows.map(({from}) => from)) - DISORDER_MS
  for (const file of files) {
    const subject = subjectOf(file)
    if (!subject) continue
    const {cluster, namespace} = subject
    const lines = linesWithin(readLog(join(dir, file), subject.holds === 'log' ? since : undefined), windows)
    if (subject.holds === 'history') {
      yield* historyEntries({cluster, namespace, object: subject.object, file}, lines)
    } else if (!('object' in subject)) {
      for (const {time, text: line} of lines) {
        const [, object, text] = /^([^\s/]+\/\S*) (.*)$/s.exec(line) ?? []
        if (object && text) yield {time, type: subject.holds, cluster, namespace, object, text, file}
      }
    } else {
      const {holds: type, object, container} = subject
      for (const {time, text} of lines) yield {time, type, cluster, namespace, object, container, text, file}
    }
  }
}

/** The recorder splits a log into parts of a few megabytes, so the lines of one file fit in memory. */
function linesWithin(lines: Iterable<string>, windows: readonly TimeWindow[]): TimedLine[] {
  const within: TimedLine[] = []
  for (const line of lines) {
    const time = Math.floor(readStamp(line) ?? Number.NaN)
    if (windows.some(({from, to}) => time >= from && time <= to))
      within.push({time, text: line.slice(line.indexOf(' ') + 1 || line.length)})
  }
  return within
}

function historyEntries(
  about: Omit<ClusterEntry, 'time' | 'type' | 'text'>,
  lines: readonly TimedLine[]
): ClusterEntry[] {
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
        entries.push({...about, time, type: 'change', text: '', changes: open.changes, ...manager, ...states})
      }
      open.changes.push(change)
      continue
    }
    const [state, creation] = [parseContainerChange(text), parseCreation(text)]
    const container = /^restarted (\S+):/.exec(text)?.[1]
    if (state) containers.push(state)
    else if (creation) entries.push({...about, time, type: 'change', text: 'created', ...creation})
    else if (container) entries.push({...about, time, type: 'restart', container, text})
    else if (text.startsWith('deleted ')) entries.push({...about, time, type: 'change', text: 'deleted'})
  }
  return entries.map(entry => {
    const text = entry.changes ? describeChanges(entry.changes, entry.containers) : entry.text
    return {...entry, text: entry.manager ? `${text} (by ${entry.manager})` : text}
  })
}

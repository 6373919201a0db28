// Reads the console and the `logs` files back from the evidence, where they are redacted, as dated entries.

import {statSync} from 'node:fs'
import {join} from 'node:path'
import {lineClockFor} from '../../diagnosis/clock.ts'
import type {TimelineEntry} from '../../diagnosis/entry.ts'
import {plain} from '../../results/excerpt.ts'
import {readBytes, withFile} from '../../system/files.ts'
import {readLines} from '../../system/lines.ts'
import {isConsole} from '../console.ts'
import type {EvidenceFolder} from '../files/folder.ts'
import type {Growth, Note} from '../staging.ts'

const PROBE_BYTES = 8192
const CUT = /^… \[flakegate: (\d+) bytes left out\]$/
/** Pages, data and sources that `logs` may match as well. */
const NO_LOG = /\.(?:html?|xml|ya?ml|[cm]?[jt]s|css|svg|md|csv|map|har|zip|trace)$/i

/** One file of the evidence, and what is known of when its bytes were written. */
export interface PlainLog {
  readonly type: 'console' | 'file'
  readonly object: string
  readonly file: string
  /** In order. Sizes are from before redaction. */
  readonly growth?: readonly Pick<Growth, 'size' | 'at'>[]
  /** So many of its bytes are in an earlier copy too. */
  readonly known?: number
}

/** The consoles first, and each log's copies in order. */
export function listPlainLogs(notes: readonly Note[], folder: EvidenceFolder): PlainLog[] {
  const growth = new Map<string, Pick<Growth, 'size' | 'at'>[]>()
  const known = new Map<string, number>()
  const files: PlainLog[] = []
  for (const note of notes) {
    if ('grew' in note) {
      if (note.putBack) known.set(note.grew, note.size)
      else if (note.anew) known.delete(note.grew)
      if (note.anew || !growth.has(note.grew)) growth.set(note.grew, [])
      growth.get(note.grew)?.push(note)
    }
    for (const {origin, name, size, changedAt} of 'keptLogs' in note ? note.files : []) {
      const file = folder.pathOf(name) ?? folder.pathOf(name.replace(/\.gz$/, ''))
      const earlier = known.get(origin) ?? 0
      known.set(origin, size)
      if (!file || NO_LOG.test(file)) continue
      const marks = [...(growth.get(origin) ?? []).filter(mark => mark.size < size), {size, at: Math.ceil(changedAt)}]
      const object = file.replace(/^[^/]+\/logs\//, '')
      files.push({type: 'file', object, file, growth: marks, known: earlier < size ? earlier : 0})
    }
  }
  const consoleLog = (file: string): PlainLog => ({type: 'console', object: 'console', file, growth: growth.get(file)})
  return [...folder.files.filter(isConsole).map(consoleLog), ...files]
}

export function readPlainLog(
  log: PlainLog,
  {dir, redact}: {readonly dir: string; readonly redact: (text: string) => string},
  onEntry: (entry: TimelineEntry) => void
): void {
  const {type, object, file, growth = [], known = 0} = log
  const last = growth.at(-1)
  if (!last) return
  const path = join(dir, file)
  const {size} = statSync(path)
  const probe = (start: number): Buffer => withFile(path, fd => readBytes(fd, start, PROBE_BYTES))
  if (type === 'file' && probe(0).includes(0)) return
  const timeOf = lineClockFor(plain(probe(Math.max(0, size - PROBE_BYTES)).toString()).split('\n'), last.at)
  // Masks are longer or shorter than their secrets. Where much is missing, a cut says how much instead.
  const scale = Math.abs(last.size - size) < size / 2 ? last.size / size : 1
  let [cut, mark] = [0, 0]
  for (const {text: raw, end} of readLines(path)) {
    const line = raw.replace(/\r$/, '')
    const lost = CUT.exec(line)?.[1]
    if (lost) cut += Number(lost)
    const offset = cut > 0 ? end + cut : Math.round(end * scale)
    if (lost || offset <= known || line.trim() === '') continue
    while (mark < growth.length - 1 && (growth[mark]?.size ?? 0) < offset) mark++
    // Colours may have hidden a secret from redaction.
    const text = line.includes('\x1b') ? redact(plain(line)) : line
    onEntry({time: timeOf(text, growth[mark]?.at ?? last.at), type, object, text, file})
  }
}

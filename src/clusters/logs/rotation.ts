// A kubelet rotates a log at 10 MiB, and serves only the current file. A follower that lags can skip whole files with no
// sign of it, so the record is compared with the rotated files on the node.
import {messageOf} from '../../system/errors.ts'
import {plural} from '../../system/text.ts'
import {ApiError} from '../api/request.ts'
import {readStamp, stamp} from '../files.ts'
import type {RecordedCluster} from '../recording.ts'
import type {LogCursor} from './cursor.ts'
import type {LogAddress} from './instances.ts'

interface RotatedFile {
  readonly first: number
  last: number
  lines: number
  /** Its last line goes on in the next file. */
  unfinished?: boolean
  compared?: boolean
}

/** Far less than any kubelet lets a log grow. */
export const SHORT_BYTES = 256 * 1024
const ADVICE = "To keep more, raise the kubelet's containerLogMaxSize, or log less."

/** Lists, as omissions, the lines that one log has lost to rotation. */
export class RotationCheck {
  readonly #files = new Map<string, RotatedFile>()
  /** The times of lines after which the next answer did not go on. */
  readonly #breaks = new Set<number>()
  #lost: {lines: number; first: number; last: number} | undefined
  #checking = Promise.resolve()

  constructor(
    private readonly cluster: RecordedCluster,
    private readonly address: LogAddress
  ) {}

  /** False if this break is known already. */
  noteBreak(time: number): boolean {
    const isNew = !this.#breaks.has(time)
    this.#breaks.add(time)
    return isNew
  }

  /** False for a short log that has gone on unbroken from its container's first second. The node need not be asked. */
  isPossible({firstTime, bytes}: LogCursor, startedAt: number | undefined): boolean {
    const fromStart = firstTime !== undefined && startedAt !== undefined && firstTime < startedAt + 1000
    return !fromStart || bytes >= SHORT_BYTES || this.#breaks.size > 0
  }

  /** With `caughtUp`, no line that was written so far is still on its way. One check runs at a time. */
  check(cursor: LogCursor, signal: AbortSignal, {caughtUp}: {caughtUp: boolean}): Promise<void> {
    const what = `${this.address.file}: the check for rotated lines`
    this.#checking = this.#checking
      .then(async () => {
        await this.#readNewFiles(cursor, signal)
        if (this.cluster.signal.aborted) return
        for (const file of this.#files.values())
          if (!file.compared && (caughtUp || file.last < cursor.time)) this.#compare(file)
        this.#noteBreaks()
      })
      .catch(error => this.cluster.writer.omissions.add({kind: 'cut-short', what, detail: messageOf(error)}))
    return this.#checking
  }

  async #readNewFiles(cursor: LogCursor, signal: AbortSignal): Promise<void> {
    const {nodeFiles, nodeFolder, restart} = this.address
    const names = (await nodeFiles.list(nodeFolder, signal)) ?? []
    const rotated = names.filter(name => name.startsWith(`${restart}.log.`) && !name.endsWith('.tmp')).sort()
    // Until the runtime has opened a new file, it writes on in the one that was renamed.
    if (!names.includes(`${restart}.log`)) rotated.pop()
    for (const name of rotated) {
      const key = name.replace(/\.gz$/, '')
      if (this.#files.has(key)) continue
      // It may be compressed at any moment.
      const file = (await this.#measure(name, cursor, signal)) ?? (await this.#measure(`${key}.gz`, cursor, signal))
      if (file) this.#files.set(key, file)
    }
  }

  async #measure(name: string, cursor: LogCursor, signal: AbortSignal): Promise<RotatedFile | undefined> {
    const {nodeFiles, nodeFolder, file: log} = this.address
    let file: RotatedFile | undefined
    let inLine = !![...this.#files.values()].at(-1)?.unfinished
    const onText = (text: string): void => {
      for (let at = 0; at < text.length; ) {
        const time = inLine ? undefined : readStamp(text.slice(at))
        if (time !== undefined) {
          file ??= {first: time, last: time, lines: 0}
          file.last = Math.max(file.last, time)
          file.lines++
        }
        at = text.indexOf('\n', at) + 1 || text.length
        inLine = text[at - 1] !== '\n'
      }
      if (!file || file.first >= (cursor.firstTime ?? Number.POSITIVE_INFINITY)) return
      file.compared = true
      throw new ApiError('cut-short', 'The rest is not needed.')
    }
    try {
      await nodeFiles.read(`${nodeFolder}/${name}`, signal, onText)
      return file ? {...file, unfinished: inLine} : {first: 0, last: 0, lines: 0, compared: true}
    } catch {
      if (!file?.compared) return undefined
      const detail = `The kubelet had rotated the start of this log away before it was first read. ${ADVICE}`
      this.cluster.writer.omissions.add({kind: 'cut-short', what: `${log}: earlier lines`, detail})
      return file
    }
  }

  #compare(file: RotatedFile): void {
    const {writer} = this.cluster
    file.compared = true
    // What went over evidence-limit is an omission already.
    const missing = file.lines - (writer.countLines(this.address.file, {from: file.first, to: file.last}) ?? file.lines)
    if (missing <= 0) return
    const {lines = 0, first = file.first} = this.#lost ?? {}
    this.#lost = {lines: lines + missing, first, last: file.last}
    const span = `from between ${stamp(first)} and ${stamp(file.last)}`
    const detail = `The kubelet rotated away ${plural(lines + missing, 'line')} ${span} before they were read. ${ADVICE}`
    writer.omissions.add({kind: 'cut-short', what: `${this.address.file}: rotated lines`, detail})
  }

  /** A break inside a file that can be compared needs no guess. */
  #noteBreaks(): void {
    const files = [...this.#files.values()]
    const [open] = [...this.#breaks].filter(time => !files.some(({first, last}) => first <= time && time <= last))
    const what = `${this.address.file}: lines around a rotation`
    const {omissions} = this.cluster.writer
    if (open === undefined) omissions.remove(what)
    else {
      const detail = `The kubelet rotated this log while it was not being read, so lines after ${stamp(open)} may be missing. ${ADVICE}`
      omissions.add({kind: 'cut-short', what, detail})
    }
  }
}

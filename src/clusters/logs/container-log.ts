import {type ApiError, isAboutRequest} from '../api/request.ts'
import {stamp} from '../files.ts'
import type {RecordedCluster} from '../recording.ts'
import {backoff, pause, scope} from '../waits.ts'
import type {FollowSlots, Urgency} from './follow-slots.ts'
import type {Instance, LogAddress} from './instances.ts'
import {hasEnded, LogReader, type LogState, type ReadResult} from './log-reader.ts'
import type {NodeFiles} from './node-files.ts'

/** `slow` is for a pod that was there before the tests and logs little, and so is unlikely to go or to rotate its log. */
export type Pace = 'slow' | 'quick'

/** What the logs of one node share. */
export interface LogHost {
  readonly files: NodeFiles
  slots(): FollowSlots
  /** Runs a request that ends by itself, when the node has room for it. */
  inTurn<T>(request: () => Promise<T>): Promise<T>
  /** Waits for the next poll of a log that has no slot. */
  awaitPoll(pace: Pace, signal: AbortSignal): Promise<void>
}

/** A container that is deleted by force still has two seconds. */
const LAST_WORDS_MS = 3000
/** Bytes a second. A kubelet rotates a log at 10 MiB. */
const BUSY_RATE = 10_000

/**
 * When to read the log of one instance of one container: it is followed if there is a slot, and otherwise polled.
 * A stream is left for the kubelet to end, since it logs an error for each one that is closed on it.
 */
export class ContainerLog {
  #reader: LogReader
  #state: LogState = 'waiting'
  #endedAt: number | undefined
  #retiredAt = 0
  /** Only a container that is known to have run can have an omission. */
  #started = false
  #whole = false
  #stream: AbortController | undefined
  #recording: Promise<void> | undefined
  #resting: AbortController | undefined
  /** A stream has been answered since the last poll. */
  #followed = false
  #polled: {readonly at: number; readonly bytes: number} | undefined

  constructor(
    private readonly cluster: RecordedCluster,
    private readonly address: LogAddress,
    private readonly host: LogHost,
    private urgency: Urgency
  ) {
    this.#reader = new LogReader(cluster, address)
  }

  update({state, startedAt, endedAt}: Omit<Instance, 'container' | 'restart'>): void {
    // A pod that goes back to Pending loses its statuses for a while.
    if (state === 'waiting' || this.#state === 'gone') return
    // A container that crashes at once may be replaced before our request arrives, which then reads its successor.
    const readSuccessor = endedAt !== undefined && (this.#reader.cursor.firstTime ?? 0) > endedAt + 2000
    if (readSuccessor && state === 'previous' && this.#state === 'running') {
      this.#stream?.abort()
      this.#reader = new LogReader(this.cluster, this.address)
    }
    this.#reader.startedAt ??= startedAt
    this.#endedAt = endedAt ?? this.#endedAt
    this.#started = true
    this.#enter(state)
  }

  get isPolled(): boolean {
    return this.#state === 'running' && !this.#reader.streaming
  }

  /** How far the record reaches, for a running container whose lines no stream brings. */
  get readUntil(): number | undefined {
    if (this.#state !== 'running' || this.#followed || !this.#recording) return undefined
    return this.#polled?.at ?? this.#reader.startedAt ?? 0
  }

  /** For the `Started` event, which comes before the status. */
  noteStarted(): void {
    if (this.#started) return
    this.#started = true
    if (this.#state === 'waiting') this.#enter('starting')
    else this.#wake()
  }

  /** Its pod is about to go, so polling may miss its last lines. */
  hurry(): void {
    if (this.urgency === 'deleting') return
    this.urgency = 'deleting'
    this.#resting?.abort()
  }

  /** Its pod is deleted, or it has been replaced twice. Ends when nothing more will be read. */
  async retire(): Promise<void> {
    this.#retiredAt = Date.now()
    this.#enter('gone')
    await this.#recording
  }

  /** Reads up to now. Gives what went wrong, if anything did. */
  async catchUp(signal: AbortSignal): Promise<ApiError | undefined> {
    if (this.#whole) return undefined
    const first = await this.#read(signal)
    const {aheadAt} = first
    if (aheadAt !== undefined)
      await this.#waitWhile(() => this.#reader.streaming && this.#reader.cursor.time < aheadAt, signal)
    const {error} = aheadAt !== undefined || first.error?.kind === 'cut-short' ? await this.#read(signal) : first
    if (error) this.#noteFailure(error)
    else await this.host.inTurn(() => this.#reader.checkRotation(signal))
    return error
  }

  /** For a retired log: waits for the lines that are still on their way. */
  drain(signal: AbortSignal): Promise<void> {
    return this.#waitWhile(() => this.#isDraining(), signal)
  }

  /** For a retired log, when recording stops. */
  noteCutOff(): void {
    if (this.#isDraining()) this.#noteLost('Recording stopped while its last lines were still arriving')
  }

  #isDraining(): boolean {
    const patience = this.#resting ? LAST_WORDS_MS : this.cluster.timing.request
    return !!this.#recording && this.#silenceSince(this.#retiredAt) < patience
  }

  #silenceSince(time: number): number {
    return Date.now() - Math.max(time, this.#reader.heardAt)
  }

  /** Gives up on a log that has gone silent. */
  async #waitWhile(condition: () => boolean, signal: AbortSignal): Promise<void> {
    const began = Date.now()
    while (condition() && this.#silenceSince(began) < this.cluster.timing.request && !signal.aborted)
      await pause(20, signal)
  }

  #enter(state: LogState): void {
    if (state === this.#state) return
    this.#state = state
    this.#wake()
  }

  #wake(): void {
    this.#resting?.abort()
    if (this.#whole || !this.cluster.options.watch) return
    this.#recording ??= this.#record().finally(() => {
      this.#recording = undefined
    })
  }

  async #rest(wait: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const resting = scope(this.cluster.signal)
    this.#resting = resting
    await wait(resting.signal)
    this.#resting = undefined
    resting.abort()
  }

  async #record(): Promise<void> {
    const {signal} = this.cluster
    for (let [idle, mayFollow] = [0, true]; !signal.aborted && !this.#whole; ) {
      const followed = mayFollow && this.#state === 'running' && (await this.#follow())
      if (signal.aborted) return
      if (this.#state === 'gone') return this.#readLastWords()
      const [state, lines, began] = [this.#state, this.#reader.cursor.lines, Date.now()]
      const {error, named = false} = await this.#read(signal)
      if (error && isAboutRequest(error)) this.#noteFailure(error)
      if (!error && (this.#whole || this.#reader.isCheckDue())) await this.#reader.checkRotation(signal)
      mayFollow = named || state === 'starting'
      idle = this.#reader.cursor.lines > lines ? 1 : idle + 1
      if (this.#whole || this.#state !== state) continue
      if (error?.kind === 'forbidden' || (hasEnded(state) && idle > 4)) return
      const polled = state === 'running' && named && !followed
      const wait = Math.max(backoff(idle, 250, state === 'starting' ? 500 : 5000), (Date.now() - began) * 3)
      await this.#rest(resting => (polled ? this.host.awaitPoll(this.#pace(), resting) : pause(wait, resting)))
    }
  }

  /** Goes by what the log has grown since the last poll. */
  #pace(): Pace {
    const [before, now] = [this.#polled, {at: Date.now(), bytes: this.#reader.cursor.bytes}]
    this.#polled = now
    this.#followed = false
    const isQuiet = before && now.bytes - before.bytes <= (BUSY_RATE * (now.at - before.at)) / 1000
    return this.urgency === 'found' && isQuiet ? 'slow' : 'quick'
  }

  /** Ends when the stream does. False if there was no slot, or the stream failed. */
  async #follow(): Promise<boolean> {
    const slots = this.host.slots()
    if (!slots.take(this.urgency)) return false
    const stream = scope(this.cluster.signal)
    this.#stream = stream
    void this.#guard(stream)
    const error = await this.#reader.follow(stream.signal, () => {
      this.#followed = true
      this.#polled = undefined
    })
    if (error?.message.includes('fsnotify')) slots.ranOut()
    slots.giveBack()
    stream.abort()
    return !error
  }

  /** A quiet stream and a dead one look alike, until a second request brings lines that the stream has not. */
  async #guard(stream: AbortController): Promise<void> {
    const {signal} = stream
    const {timing} = this.cluster
    for (let since = Date.now(); !signal.aborted; ) {
      await pause(Math.min(timing.request, timing.stream), signal)
      if (signal.aborted || this.#silenceSince(since) < (hasEnded(this.#state) ? timing.request : timing.stream))
        continue
      const [state, lines] = [this.#state, this.#reader.cursor.lines]
      const {aheadAt = 0} = await this.#read(signal)
      const {cursor} = this.#reader
      if (state !== 'running' || cursor.lines > lines || aheadAt > cursor.time) stream.abort()
      since = Date.now()
    }
  }

  #read(signal: AbortSignal): Promise<ReadResult> {
    return this.host.inTurn(async () => {
      const state = this.#state
      const result = await this.#reader.read(state, this.#endedAt, signal)
      // If the container was replaced meanwhile, the answer may have been about its successor.
      this.#whole ||= !!result.current && hasEnded(state) && this.#state === state
      if (result.current) this.cluster.writer.omissions.remove(this.address.file)
      return result
    })
  }

  /** The container may still be running, and its file stays on the node for a moment after that. */
  async #readLastWords(): Promise<void> {
    const {signal, timing, writer} = this.cluster
    const reader = this.#reader
    const ended = this.#endedAt !== undefined
    let complete = reader.followedToEnd
    for (let turn = 1; !reader.followedToEnd && !signal.aborted; turn++) {
      const [lines, began] = [reader.cursor.lines, Date.now()]
      if (!(await this.host.inTurn(() => reader.readFile(signal, {last: ended})))) break
      this.#started = true
      complete = ended || reader.cursor.lines === lines
      if (ended || this.#silenceSince(this.#retiredAt) > timing.request * 3) break
      await this.#rest(resting => pause(Math.max(Date.now() - began, backoff(turn / 10, 200, 2000)), resting))
    }
    if (signal.aborted) return
    this.#whole ||= complete
    if (this.#whole) writer.omissions.remove(this.address.file)
    else this.#noteLost('The container was removed before its log was read to the end')
    if (this.#started) await reader.checkRotation(signal)
  }

  #noteFailure({kind, message}: ApiError): void {
    if (kind === 'forbidden') this.cluster.refused.add('pods/log')
    if (this.#whole || !this.#started || this.cluster.signal.aborted) return
    this.cluster.writer.omissions.add({kind, what: this.address.file, detail: message})
  }

  #noteLost(cause: string): void {
    if (!this.#started || this.#whole) return
    const {omissions} = this.cluster.writer
    const {lines, time} = this.#reader.cursor
    const loss = lines > 0 ? `lines after ${stamp(time)} may be missing` : 'all of it is missing'
    // A later pod of the same name has the same file, and must not take this omission back.
    omissions.remove(this.address.file)
    omissions.add({kind: 'cut-short', what: `${this.address.file}: its last lines`, detail: `${cause}, so ${loss}.`})
  }
}

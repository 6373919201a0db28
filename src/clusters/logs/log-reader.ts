import {ApiError, type ApiRequest, asApiError} from '../api/request.ts'
import type {KubeObject} from '../objects.ts'
import type {RecordedCluster} from '../recording.ts'
import {type LogAnswer, LogCursor} from './cursor.ts'
import {type Instance, instancesOf, type LogAddress} from './instances.ts'
import {RotationCheck, SHORT_BYTES} from './rotation.ts'

/** `starting`: an event says that it runs, and the status does not yet. `gone`: the API no longer knows it. */
export type LogState = Instance['state'] | 'starting' | 'gone'

export interface ReadResult {
  readonly error?: ApiError
  /** Every line so far is on record. */
  readonly current?: boolean
  /** The log API still gives this instance's log for the container's name. */
  readonly named?: boolean
  /** The log was rotated, and starts at this time now. The open stream has yet to bring the lines before it. */
  readonly aheadAt?: number
}

/** A log is checked for rotation whenever it has grown by more than a short one holds, but not more often than this. */
const CHECK_MS = 2000
const OLD_LINES = 10_000
/** A followed log may be quiet for any time. */
const LONGEST_TIMER_MS = 2 ** 31 - 1

export function hasEnded(state: LogState): boolean {
  return state === 'ended' || state === 'previous'
}

/** The kubelet has no log for the name, as opposed to not answering. */
function noLog(message: string): ApiError {
  return new ApiError('unreachable', message, 404)
}

/** Brings one instance's log into the record: each line once, and none of another instance's. */
export class LogReader {
  readonly cursor: LogCursor
  /** When a line last came. */
  heardAt = 0
  /** When the container started. */
  startedAt: number | undefined
  streaming = false
  /** The last stream ended as it does when the container has, and nothing has happened since to cast doubt on that. */
  followedToEnd = false
  readonly #rotation: RotationCheck
  #asked = false
  #checked: {readonly at: number; readonly bytes: number} | undefined

  constructor(
    private readonly cluster: RecordedCluster,
    private readonly address: LogAddress
  ) {
    this.#rotation = new RotationCheck(cluster, address)
    this.cursor = new LogCursor((lines, time) => {
      this.heardAt = Date.now()
      cluster.writer.append(address.file, lines, time)
    })
  }

  /** Ends when the stream does. Gives what went wrong, if anything did. */
  async follow(signal: AbortSignal, onOpen: () => void): Promise<ApiError | undefined> {
    const answer = this.#trustedAnswer({follow: true})
    const onText = (text: string): void => {
      answer.push(text)
      if (this.cursor.lines > 0 && this.isCheckDue()) void this.checkRotation(this.cluster.signal)
    }
    this.streaming = true
    this.followedToEnd = false
    this.#asked = true
    const request = {signal, silenceMs: LONGEST_TIMER_MS, onOpen, onText}
    const error = await this.#request('&follow=true', request).then(() => undefined, asApiError)
    this.streaming = false
    const {cut, message} = answer.end({last: false})
    if (error) return error
    // Having sent all, the kubelet asks the runtime whether the container still runs, and it may have been removed.
    if (message && !message.includes('code = NotFound')) return noLog(message)
    this.followedToEnd = !cut
    return undefined
  }

  /** Reads what is there now, from the log API or else from the node's file. */
  async read(state: LogState, endedAt: number | undefined, signal: AbortSignal): Promise<ReadResult> {
    const lines = this.cursor.lines
    try {
      if (state === 'gone') throw noLog('Its pod was deleted.')
      const result = await this.#readApi(state, endedAt, signal)
      if (this.cursor.lines > lines) this.followedToEnd = false
      return result
    } catch (cause) {
      const error = asApiError(cause)
      if (error.status !== 400 && error.status !== 404) {
        this.followedToEnd = false
        return {error}
      }
      // A stream that is open, or that ran to the end, has what the kubelet no longer finds.
      if (this.streaming || this.followedToEnd) return {current: !this.streaming}
      return (await this.readFile(signal, {last: hasEnded(state)})) ? {current: true} : {error}
    }
  }

  /** False if the node does not give the file. With `last`, the container has ended. */
  async readFile(signal: AbortSignal, {last}: {last: boolean}): Promise<boolean> {
    const {nodeFiles, nodeFolder, restart} = this.address
    if (!(await nodeFiles.list(nodeFolder, signal))?.includes(`${restart}.log`)) return false
    const answer = this.#trustedAnswer()
    const error = await nodeFiles.read(`${nodeFolder}/${restart}.log`, signal, answer.push).catch(asApiError)
    if (!error) answer.end({last, sure: true})
    return !error
  }

  isCheckDue(): boolean {
    if (!this.#checked) return true
    return this.cursor.bytes - this.#checked.bytes > SHORT_BYTES && Date.now() - this.#checked.at > CHECK_MS
  }

  checkRotation(signal: AbortSignal): Promise<void> {
    this.#checked = {at: Date.now(), bytes: this.cursor.bytes}
    if (!this.#rotation.isPossible(this.cursor, this.startedAt)) return Promise.resolve()
    return this.#rotation.check(this.cursor, signal, {caughtUp: !this.streaming})
  }

  async #readApi(
    state: Exclude<LogState, 'gone'>,
    endedAt: number | undefined,
    signal: AbortSignal
  ): Promise<ReadResult> {
    const {cursor} = this
    const ask = async (answer: LogAnswer): Promise<LogAnswer> => {
      await this.#request(state === 'previous' ? '&previous=true' : '', {signal, onText: answer.push})
      const {cut, message} = answer.end({last: hasEnded(state)})
      if (message) throw noLog(message)
      if (cut) throw new ApiError('cut-short', 'The log ended in the middle of a line.')
      return answer
    }
    const first = !this.#asked
    this.#asked = true
    // The API gives the end in whole seconds.
    const startsInTime = (time: number): boolean => first && time < (endedAt ?? Number.POSITIVE_INFINITY) + 1000
    const {accepted, firstTime} = await ask(
      cursor.read({accepts: time => (cursor.lines > 0 ? time <= cursor.time : startsInTime(time))})
    )
    const stillEmpty = firstTime === undefined && cursor.lines === 0 && !this.followedToEnd
    if (accepted || stillEmpty) return {current: true, named: true}
    // The answer does not go on from our last line. Either the log was rotated, or the name is another instance's by now.
    if (this.streaming && cursor.lines > 0) return {named: true, aheadAt: firstTime ?? cursor.time}
    if (!(await this.#isNamed({previous: state === 'previous'}, signal))) {
      throw noLog('The container was replaced before its log was read to the end.')
    }
    if (firstTime === undefined) this.#noteBreak()
    else await ask(this.#trustedAnswer())
    return {current: true, named: true}
  }

  /** Asks the log API, which goes by name, and so may answer for the instance's successor. */
  #request(options: string, request: Pick<ApiRequest, 'signal' | 'onText'> & Partial<ApiRequest>): Promise<void> {
    const {cursor, cluster} = this
    const {podPath, container, old, file} = this.address
    const askedAt = Date.now()
    let mayBeCut = old && !cursor.since
    const start = cursor.since ? `&sinceTime=${cursor.since}` : old ? `&tailLines=${OLD_LINES}` : ''
    const onText = (text: string): void => {
      request.onText(text)
      if (!mayBeCut || cursor.lines < OLD_LINES) return
      mayBeCut = false
      // A followed log may reach that length later.
      if (cursor.time > askedAt + 1000) return
      const detail = `The pod is older than the recording, so its log starts at most ${OLD_LINES} lines before it.`
      cluster.writer.omissions.add({kind: 'over-budget', what: `${file}: earlier lines`, detail})
    }
    const path = `${podPath}/log?timestamps=true&container=${encodeURIComponent(container)}${options}${start}`
    return cluster.connection.stream({...request, path, onText})
  }

  /** Whether the log API's answer is about this instance. The watch may be behind. */
  async #isNamed({previous}: {previous: boolean}, signal: AbortSignal): Promise<boolean> {
    const {podPath, uid, container, restart, nodeFiles, nodeFolder} = this.address
    const pod = await this.cluster.connection.json<KubeObject>(podPath, signal)
    if (pod.metadata.uid !== uid) return false
    const instances = instancesOf(pod).filter(it => it.container === container)
    const own = instances.find(it => it.restart === restart)
    if (previous) return own?.state === 'previous'
    if (instances.some(it => it.restart > restart)) return false
    // The status may be behind the kubelet, too.
    return !(await nodeFiles.list(nodeFolder, signal))?.some(name => Number.parseInt(name, 10) > restart)
  }

  /** For an answer that is known to be this instance's. */
  #trustedAnswer({follow = false} = {}): LogAnswer {
    const accepts = (firstTime: number): boolean => {
      if (firstTime > this.cursor.time) this.#noteBreak()
      return true
    }
    return this.cursor.read({accepts, follow})
  }

  #noteBreak(): void {
    if (this.cursor.lines > 0 && this.#rotation.noteBreak(this.cursor.time)) this.#checked = undefined
  }
}

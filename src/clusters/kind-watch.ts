import {LineSplitter} from '../system/lines.ts'
import {parseAnswer} from './api/connection.ts'
import {type KindScope, listObjects, listPath, type ResourceKind} from './api/kinds.ts'
import {type ApiError, asApiError, statusError} from './api/request.ts'
import {stamp} from './files.ts'
import type {Sighting} from './history.ts'
import type {KubeObject} from './objects.ts'
import type {RecordedCluster} from './recording.ts'
import {backoff, pause, scope} from './waits.ts'

/** The version of a server that holds nothing yet. */
const FIRST_VERSION = '1'
/** A server keeps a kind's changes from the first request for it on, and says from which version. */
const OLDEST_KEPT = /too old resource version: \d+ \((\d+)\)/

export interface WatchListener {
  onObject(object: KubeObject, how: Sighting): void
  /** An object was deleted while no watch saw it. */
  onMissing(metadata: KubeObject['metadata']): void
  /** The kind can be read, after it was refused. */
  onGranted(): void
  /** `failures` counts those in a row. */
  onError(error: ApiError, failures: number): void
}

interface WatchEvent {
  readonly type: string
  readonly object: KubeObject & {readonly code?: number; readonly message?: string}
}

export function nameOfWatch({kind, namespace}: KindScope): string {
  return namespace ? `${kind.id} in ${namespace}` : kind.id
}

/** Lists, then watches until it is stopped: it resumes a closed watch, and lists again when it cannot. */
export class KindWatch implements KindScope {
  /** No watch has been open since the start, or since the server refused to go on from our version. */
  isBehind = true
  /** Both hold until the next listing. */
  failing = false
  refused = false
  #settle = (): void => {}
  /** Its first listing has come or failed. */
  readonly settled = new Promise<void>(resolve => (this.#settle = resolve))
  readonly #stop: AbortController
  readonly #present = new Set<string>()
  #listed = false
  #version: string | undefined
  /** For the next listing, if it is not to be of the present. */
  #listAt: string | undefined
  #heardAt = 0
  #stale = false
  #watching: AbortController | undefined
  #resting: AbortController | undefined

  constructor(
    private readonly cluster: RecordedCluster,
    readonly kind: ResourceKind,
    readonly namespace: string | undefined,
    private readonly listener: WatchListener
  ) {
    this.#stop = scope(cluster.signal)
    this.#stop.signal.addEventListener('abort', this.#settle)
  }

  /** Lists again, for a server that is not the one it was. */
  renew(): void {
    this.#stale = true
    this.#watching?.abort()
    this.wake()
  }

  /** Ends any wait after a failure. */
  wake(): void {
    this.#resting?.abort()
  }

  stop(): void {
    this.#stop.abort()
  }

  /** With `rewind`, it starts with the oldest changes that the server has. */
  async run({rewind}: {rewind: boolean}): Promise<void> {
    const {signal} = this.#stop
    if (rewind) this.#version = FIRST_VERSION
    for (let failures = 0; !signal.aborted; ) {
      const began = Date.now()
      try {
        if (this.#version === undefined || this.#stale) await this.#list()
        if (!this.#stale) await this.#watch()
        failures = 0
        // A server that closes every watch at once must not be asked in a tight loop.
        if (Date.now() - began < 250) await pause(250, signal)
      } catch (cause) {
        if (signal.aborted) return
        const error = asApiError(cause)
        if (Date.now() - began > this.cluster.timing.request) failures = 0
        if (error.status === 410 || /too large resource version/i.test(error.message)) {
          this.#expire(error)
          if (this.#listAt) continue
        } else if (error.kind !== 'timed-out' || this.#version === undefined) {
          this.failing = true
          this.refused ||= error.kind === 'forbidden'
          this.listener.onError(error, failures + 1)
          this.#settle()
        }
        failures++
        this.#resting = scope(signal)
        const rest = error.kind === 'forbidden' ? backoff(failures, 2000, 120_000) : backoff(failures, 50, 5000)
        await pause(rest, this.#resting.signal)
        this.#resting.abort()
      }
    }
  }

  /** The server does not have the changes since our version. */
  #expire({message}: ApiError): void {
    const {name, writer} = this.cluster
    if (this.#version === FIRST_VERSION) this.#listAt = OLDEST_KEPT.exec(message)?.[1]
    else if (this.#version !== undefined) {
      const detail = `The server had forgotten the changes from ${stamp(this.#heardAt)} to ${stamp(Date.now())}. They appear as one, at the end of that time.`
      writer.omissions.add({kind: 'cut-short', what: `${name}: changes of ${nameOfWatch(this)}`, detail})
    }
    this.#version = undefined
    this.isBehind = true
  }

  async #list(): Promise<void> {
    const at = this.#stale ? undefined : this.#listAt
    this.#stale = false
    this.#version = undefined
    this.#listAt = undefined
    const missing = new Set(this.#present)
    const source = {connection: this.cluster.connection, signal: this.#stop.signal}
    const version = await listObjects(source, this, object => missing.delete(this.#see(object, 'listed')), at)
    for (const key of missing) {
      const [namespace, name = ''] = key.split('/')
      this.#present.delete(key)
      this.listener.onMissing({name, namespace: namespace || undefined})
    }
    this.#version = version
    this.#heardAt = Date.now()
    this.#noteListed()
  }

  #noteListed(): void {
    if (this.refused) this.listener.onGranted()
    // A server that was still starting had no changes to miss.
    else if (!this.#listed) this.cluster.writer.omissions.remove(`${this.cluster.name}: ${nameOfWatch(this)}`)
    this.#listed = true
    this.failing = this.refused = false
    this.#settle()
  }

  #watch(): Promise<void> {
    const {connection, timing} = this.cluster
    const watching = scope(this.#stop.signal)
    this.#watching = watching
    const query = `watch=true&allowWatchBookmarks=true&resourceVersion=${encodeURIComponent(this.#version ?? '')}`
    const splitter = new LineSplitter()
    const onText = (text: string): void => {
      for (const line of splitter.push(text)) {
        if (line.trim() === '') continue
        const {type, object} = parseAnswer<WatchEvent>(line)
        if (type === 'ERROR') throw statusError(object.code ?? 500, object.message ?? 'The watch failed.')
        // Moving on first means that an object which cannot be handled costs only itself.
        this.#version = object.metadata.resourceVersion ?? this.#version
        this.#heardAt = Date.now()
        if (type !== 'BOOKMARK') this.#see(object, type === 'DELETED' ? 'deleted' : 'watched')
      }
    }
    const path = `${listPath(this)}?${query}`
    const onOpen = (): void => {
      this.isBehind = false
      if (this.#version === FIRST_VERSION) this.#noteListed()
    }
    return connection
      .stream({path, signal: watching.signal, silenceMs: timing.stream, onOpen, onText})
      .finally(() => watching.abort())
  }

  #see(object: KubeObject, how: Sighting): string {
    const key = `${object.metadata.namespace ?? ''}/${object.metadata.name}`
    if (how === 'deleted') this.#present.delete(key)
    else this.#present.add(key)
    this.listener.onObject(object, how)
    return key
  }
}

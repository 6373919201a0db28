import {LineSplitter} from '../../system/lines.ts'
import type {Sighting} from '../history.ts'
import type {KubeObject} from '../objects.ts'
import {backoff, pause, scope, type Timing} from '../waits.ts'
import {type Connection, parseAnswer} from './connection.ts'
import {listPath, type ResourceKind} from './kinds.ts'
import {type ApiError, asApiError, statusError} from './request.ts'

/** One kind, in one namespace or in all. */
export interface WatchTarget {
  readonly connection: Connection
  readonly kind: ResourceKind
  readonly namespace?: string
  readonly signal: AbortSignal
}

/** The version of a server that holds nothing yet. */
const FIRST_VERSION = '1'
/** A server keeps a kind's changes from the first request for it on, and says from which version. */
const OLDEST_KEPT = /too old resource version: \d+ \((\d+)\)/

export interface WatchListener {
  onObject(object: KubeObject, how: Sighting): void
  /** An object was deleted while no watch saw it. */
  onMissing(metadata: KubeObject['metadata']): void
  onListed(): void
  /** The server no longer has the changes since `time`. */
  onExpired(time: number): void
  /** `failures` counts those in a row. */
  onError(error: ApiError, failures: number): void
}

interface ListPage {
  readonly metadata?: {readonly resourceVersion?: string; readonly continue?: string}
  readonly items?: readonly KubeObject[] | null
}

interface WatchEvent {
  readonly type: string
  readonly object: KubeObject & {readonly code?: number; readonly message?: string}
}

/** Lists page by page, as things are or as they were at `version`. Gives the version to watch from. */
export async function listObjects(
  {connection, kind, namespace, signal}: WatchTarget,
  onObject: (object: KubeObject) => void,
  version?: string
): Promise<string> {
  for (let from = version ? `&resourceVersion=${version}&resourceVersionMatch=Exact` : ''; ; ) {
    const {items, metadata} = await connection.json<ListPage>(`${listPath(kind, namespace)}?limit=250${from}`, signal)
    // Items of built-in kinds do not say what they are.
    const type = {kind: kind.kind, apiVersion: kind.apiVersion}
    for (const item of items ?? []) onObject({...type, ...item})
    if (!metadata?.continue) return metadata?.resourceVersion ?? ''
    from = `&continue=${encodeURIComponent(metadata.continue)}`
  }
}

/** Lists, then watches until the signal aborts: it resumes a closed watch, and lists again when it cannot. */
export class KindWatch {
  /** No watch has been open since the start, or since the server refused to go on from our version. */
  isBehind = true
  readonly #present = new Set<string>()
  #version: string | undefined
  /** For the next listing, if it is not to be of the present. */
  #listAt: string | undefined
  #heardAt = 0
  #stale = false
  #watching: AbortController | undefined
  #resting: AbortController | undefined

  constructor(
    private readonly source: WatchTarget,
    private readonly timing: Timing,
    private readonly listener: WatchListener
  ) {}

  /** For a kind that is new, or whose server is: starts with the oldest changes that the server has. */
  rewind(): void {
    this.#version = FIRST_VERSION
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

  async run(): Promise<void> {
    const {signal} = this.source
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
        if (Date.now() - began > this.timing.request) failures = 0
        if (error.status === 410 || /too large resource version/i.test(error.message)) {
          if (this.#version === FIRST_VERSION) this.#listAt = OLDEST_KEPT.exec(error.message)?.[1]
          else if (this.#version !== undefined) this.listener.onExpired(this.#heardAt)
          this.#version = undefined
          this.isBehind = true
          if (this.#listAt) continue
        } else if (error.kind !== 'timed-out' || this.#version === undefined) this.listener.onError(error, failures + 1)
        failures++
        await this.#rest(error.kind === 'forbidden' ? backoff(failures, 2000, 120_000) : backoff(failures, 50, 5000))
      }
    }
  }

  async #rest(ms: number): Promise<void> {
    this.#resting = scope(this.source.signal)
    await pause(ms, this.#resting.signal)
    this.#resting.abort()
  }

  async #list(): Promise<void> {
    const at = this.#stale ? undefined : this.#listAt
    this.#stale = false
    this.#version = undefined
    this.#listAt = undefined
    const missing = new Set(this.#present)
    const version = await listObjects(this.source, object => missing.delete(this.#see(object, 'listed')), at)
    for (const key of missing) {
      const [namespace, name = ''] = key.split('/')
      this.#present.delete(key)
      this.listener.onMissing({name, namespace: namespace || undefined})
    }
    this.#version = version
    this.#heardAt = Date.now()
    this.listener.onListed()
  }

  #watch(): Promise<void> {
    const {connection, kind, namespace} = this.source
    const watching = scope(this.source.signal)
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
    const path = `${listPath(kind, namespace)}?${query}`
    const {signal} = watching
    const onOpen = (): void => {
      this.isBehind = false
      if (this.#version === FIRST_VERSION) this.listener.onListed()
    }
    return connection
      .stream({path, signal, silenceMs: this.timing.stream, onOpen, onText})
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

import {listSome} from '../system/text.ts'
import {ALL_GROUPS, DEFINITIONS, discoverKinds, kindDefinedBy, type ResourceKind} from './api/kinds.ts'
import {type ApiError, asApiError, isAboutRequest} from './api/request.ts'
import type {Sighting} from './history.ts'
import type {Intake} from './intake.ts'
import {KindWatch, nameOfWatch} from './kind-watch.ts'
import type {KubeObject} from './objects.ts'
import type {RecordedCluster} from './recording.ts'

const REDISCOVER_MS = 120_000

/** Keeps a watch running for every kind of one cluster. */
export class Watcher {
  readonly #watches = new Map<string, KindWatch>()
  #spreading = false
  #discoveredAt = 0
  #outdated = false
  #discovering: Promise<void> | undefined

  constructor(
    private readonly cluster: RecordedCluster,
    private readonly intake: Intake
  ) {}

  /** Looks for new kinds if that is due, and waits for their first listing. */
  async refresh(): Promise<void> {
    // Definitions announce new kinds, but only to a user who may watch them.
    const blind = this.#watches.get(DEFINITIONS)?.failing !== false
    const due = blind ? this.cluster.timing.probe * 5 : REDISCOVER_MS
    if (this.#outdated || Date.now() - this.#discoveredAt > due) await this.#discover()
    await this.settled()
  }

  async settled(): Promise<void> {
    for (let count = -1; count !== this.#watches.size; ) {
      count = this.#watches.size
      await Promise.all([...this.#watches.values()].map(watch => watch.settled))
    }
  }

  /** `Deployment` for `deployments.apps`. */
  kindOf(id: string): string | undefined {
    return this.#watches.get(id)?.kind.kind
  }

  /** The cluster has ended. */
  noteUnwatched(): void {
    const {writer, name} = this.cluster
    const behind = [...this.#watches].filter(([, watch]) => watch.isBehind && !watch.refused).map(([key]) => key)
    const detail = 'The server ended before they could be read.'
    if (behind.length > 0)
      writer.omissions.add({kind: 'cut-short', what: `${name}: changes of ${listSome(behind)}`, detail})
  }

  /** The cluster answers again. With `renew`, it is a new one at the old address. */
  resume({renew}: {renew: boolean}): void {
    if (renew) this.#discoveredAt = 0
    for (const watch of this.#watches.values()) renew ? watch.renew() : watch.wake()
  }

  #discover(): Promise<void> {
    const {connection, signal, writer, name} = this.cluster
    this.#discoveredAt = Date.now()
    // A discovery that is already running may miss the new kind, so another must follow.
    this.#outdated = this.#discovering !== undefined
    this.#discovering ??= discoverKinds(connection, signal, (version, error) => {
      if (!signal.aborted && isAboutRequest(error)) this.intake.fail(`the kinds of ${version}`, error)
      if (version === 'v1' || version === ALL_GROUPS) this.#outdated = true
    })
      .then(kinds => {
        if (kinds.some(({apiVersion}) => apiVersion !== 'v1'))
          writer.omissions.remove(`${name}: the kinds of ${ALL_GROUPS}`)
        for (const kind of kinds) {
          writer.omissions.remove(`${name}: the kinds of ${kind.apiVersion}`)
          if (kind.watchable) this.#start(kind)
        }
      })
      .catch(error => this.intake.fail('the list of kinds', asApiError(error)))
      .finally(() => {
        this.#discovering = undefined
      })
    return this.#discovering
  }

  #start(kind: ResourceKind, {namespace, isNew = false}: {namespace?: string; isNew?: boolean} = {}): void {
    const name = nameOfWatch({kind, namespace})
    if (this.#watches.has(name) || this.cluster.signal.aborted) return
    const watch = new KindWatch(this.cluster, kind, namespace, {
      onObject: (object, how) => this.#see(kind, object, how),
      onMissing: metadata => this.intake.forget(kind, metadata),
      // With access to all namespaces now, the watches of single ones would report each change twice.
      onGranted: () => namespace || this.#stopWhere(other => other.kind.id === kind.id && !!other.namespace),
      onError: (error, failures) => this.#fail(watch, error, failures)
    })
    this.#watches.set(name, watch)
    // The tests do not wait for the watch of a new kind or server, so they may be ahead of it.
    void watch.run({rewind: isNew || this.cluster.connection.isEnvtest})
  }

  #fail(watch: KindWatch, error: ApiError, failures: number): void {
    if (error.status === 404) {
      // A new kind may take a moment to be served. Otherwise it was removed, or has moved to another version.
      if (failures < 7) return
      this.#stopWhere(other => other === watch)
      this.#discoveredAt = 0
    } else if (error.kind === 'forbidden') {
      if (watch.namespace) return
      this.intake.fail(watch.kind.id, error)
      this.#spread(watch.kind)
    } else if (error.status !== 429 && isAboutRequest(error)) this.intake.fail(nameOfWatch(watch), error)
  }

  #spread(kind: ResourceKind): void {
    if (kind.namespaced) for (const namespace of this.intake.namespacesFor(kind)) this.#start(kind, {namespace})
  }

  #see(kind: ResourceKind, object: KubeObject, how: Sighting): void {
    if (this.intake.admit(kind, object)) this.intake.record(kind, object, how)
    if (kind.id === 'apiservices.apiregistration.k8s.io' && how === 'watched') void this.#discover()
    const defined = kind.id === DEFINITIONS && how !== 'deleted' && kindDefinedBy(object)
    if (defined) this.#start(defined, {isNew: how === 'watched'})
    if (kind.id !== 'namespaces') return
    if (how === 'deleted') this.#stopWhere(({namespace}) => namespace === object.metadata.name)
    else if (!this.#spreading) {
      // Once for a whole page of namespaces.
      this.#spreading = true
      queueMicrotask(() => {
        this.#spreading = false
        for (const other of [...this.#watches.values()]) if (other.refused && !other.namespace) this.#spread(other.kind)
      })
    }
  }

  #stopWhere(matches: (watch: KindWatch) => boolean): void {
    for (const [name, watch] of this.#watches) {
      if (!matches(watch)) continue
      watch.stop()
      this.#watches.delete(name)
    }
  }
}

import {createWithholder} from '../secrets/kubernetes.ts'
import {unique} from '../system/collections.ts'
import {matchesWildcard} from '../system/text.ts'
import type {ResourceKind} from './api/kinds.ts'
import type {ApiError} from './api/request.ts'
import {eventNamespace, ObjectHistory, type Sighting} from './history.ts'
import {NodeLogs} from './logs/node-logs.ts'
import {PodLogs} from './logs/pod-logs.ts'
import type {KubeObject} from './objects.ts'
import type {RecordedCluster} from './recording.ts'
import {withoutNul} from './writer.ts'

/** For a user who may not read across namespaces, each kind is asked for in at most this many. */
const MOST_NAMESPACES = 50

/** Everything that a cluster sends passes through here: secrets come out first, then the namespace filter applies. */
export class Intake {
  readonly pods: PodLogs
  readonly nodes: NodeLogs
  readonly history: ObjectHistory
  readonly #withhold: (object: unknown) => void
  readonly #namespaces = new Set<string>()

  constructor(private readonly cluster: RecordedCluster) {
    this.pods = new PodLogs(cluster)
    this.nodes = new NodeLogs(cluster)
    this.history = new ObjectHistory(cluster.name, cluster.writer, cluster.options.watch)
    this.#withhold = createWithholder(value => {
      for (const form of unique([value, withoutNul(value)])) cluster.options.onSecret(form)
    })
  }

  /** Takes the secrets out of an object, and says whether it belongs in the record. */
  admit(kind: ResourceKind, object: KubeObject): boolean {
    this.#withhold(kind.id === 'secrets' ? Object.assign(object, {kind: 'Secret'}) : object)
    const {name, namespace} = object.metadata
    if (kind.id === 'nodes') {
      this.nodes.see(object)
      this.pods.seeNode(object)
    }
    if (kind.id === 'namespaces') this.#namespaces.add(name)
    const home = kind.id === 'namespaces' ? name : kind.id === 'events' ? eventNamespace(object) : namespace
    return !home || this.wants(home)
  }

  /** For an object that was admitted. */
  record(kind: ResourceKind, object: KubeObject, how: Sighting): void {
    this.history.see(kind, object, how)
    // A deleted pod's last version may be the first to say that a container ran.
    if (kind.id === 'pods' && this.cluster.options.watch) this.pods.see(object)
    if (kind.id === 'events' && how === 'watched') this.pods.seeEvent(object)
    if (how === 'deleted') this.#drop(kind, object.metadata)
  }

  forget(kind: ResourceKind, metadata: KubeObject['metadata']): void {
    this.history.forget(kind, metadata)
    this.#drop(kind, metadata)
  }

  /** Where to ask for a kind that may not be read across all namespaces. */
  namespacesFor(kind: ResourceKind): string[] {
    const {connection, options, writer, name} = this.cluster
    const named = options.namespaces.filter(pattern => !pattern.includes('*'))
    const known = unique([...named, ...connection.contexts.map(it => it.namespace), ...this.#namespaces])
    const wanted = known.filter(namespace => this.wants(namespace))
    if (wanted.length > MOST_NAMESPACES) {
      const detail = `Kinds that may not be read cluster-wide are tried in ${MOST_NAMESPACES} namespaces. Set namespaces.`
      writer.omissions.add({kind: 'over-budget', what: `${name}: namespaces`, detail})
    }
    // A log may print a Secret from a namespace that is not recorded.
    return (kind.id === 'secrets' ? unique([...wanted, ...known]) : wanted).slice(0, MOST_NAMESPACES)
  }

  /** `what` starts with the kind's id. */
  fail(what: string, error: ApiError): void {
    const {kind, message} = error
    // An envtest server may be starting or stopping at any time.
    if (this.cluster.connection.isEnvtest && kind === 'unreachable') return
    if (kind === 'forbidden') this.cluster.refused.add(what)
    this.cluster.writer.omissions.add({kind, what: `${this.cluster.name}: ${what}`, detail: message})
  }

  wants(namespace: string): boolean {
    const {namespaces} = this.cluster.options
    return namespaces.length === 0 || namespaces.some(pattern => matchesWildcard(pattern, namespace))
  }

  #drop(kind: ResourceKind, metadata: KubeObject['metadata']): void {
    if (kind.id === 'pods') this.pods.drop(metadata)
    if (kind.id === 'nodes') this.nodes.drop(metadata.name)
    if (kind.id === 'namespaces') this.#namespaces.delete(metadata.name)
  }
}

import pLimit from 'p-limit'
import {remembering} from '../../system/collections.ts'
import {plural} from '../../system/text.ts'
import {stamp} from '../files.ts'
import type {KubeEvent} from '../history-lines.ts'
import {logFile, objectFolder} from '../layout.ts'
import {type KubeObject, timeOf} from '../objects.ts'
import type {RecordedCluster} from '../recording.ts'
import {pause} from '../waits.ts'
import {ContainerLog, type LogHost, type Pace} from './container-log.ts'
import {instancesOf} from './instances.ts'
import {NodeFiles} from './node-files.ts'

interface Pod {
  readonly uid?: string
  readonly createdAt: number
  version: number
  /** For each container, by restart count. */
  readonly logs: Map<string, Map<number, ContainerLog>>
}

/** The logs with no slot share this many polls. Each is polled at most once in `timing.probe`. */
const POLLS_A_SECOND: Readonly<Record<Pace, number>> = {slow: 2, quick: 20}
/** A `Started` event may be this much behind the deletion of its pod. */
const EVENT_LAG_MS = 10_000

/** The container logs of one cluster: recorded as pods come and go, and brought up to now for a snapshot. */
export class PodLogs {
  /** By their folder. */
  readonly #pods = new Map<string, Pod>()
  readonly #byUid = new Map<string | undefined, Pod>()
  readonly #retired = new Set<ContainerLog>()
  readonly #hostOf = remembering((node: string) => this.#createHost(node))
  readonly #bootIds = new Map<string, string | undefined>()
  readonly #requests = pLimit(64)
  readonly #began = Date.now()
  readonly #polled: Record<Pace, number> = {slow: 0, quick: 0}

  constructor(private readonly cluster: RecordedCluster) {}

  seeNode({metadata, status}: KubeObject): void {
    this.#bootIds.set(metadata.name, status?.nodeInfo?.bootID)
  }

  seeEvent({reason, involvedObject: {uid, fieldPath = ''} = {}}: KubeEvent): void {
    const container = reason === 'Started' && uid && /^[^{]*\{(.+)\}$/.exec(fieldPath)?.[1]
    if (container) this.#byUid.get(uid)?.logs.get(container)?.get(0)?.noteStarted()
  }

  /** Gives the pod's logs. While the cluster is watched, each records itself. */
  see(object: KubeObject): ContainerLog[] {
    const {uid, resourceVersion, creationTimestamp, deletionTimestamp} = object.metadata
    if (!object.spec?.nodeName) return []
    const folder = objectFolder(this.cluster.name, 'Pod', object.metadata)
    const [version, createdAt] = [Number(resourceVersion), timeOf(creationTimestamp) ?? 0]
    const known = this.#byUid.get(uid) ?? this.#pods.get(folder)
    // A listing and a watch may pass each other. A new cluster at the same address counts its versions anew.
    if (known && version < known.version && createdAt <= known.createdAt) return logsOf(known)
    if (known && known.uid !== uid) this.drop({...object.metadata, uid: known.uid})
    const pod: Pod = known && known.uid === uid ? known : {uid, createdAt, version, logs: new Map()}
    pod.version = version
    this.#pods.set(folder, pod)
    this.#byUid.set(uid, pod)
    for (const {container, restart, ...news} of instancesOf(object)) {
      const logs = pod.logs.get(container) ?? new Map<number, ContainerLog>()
      pod.logs.set(container, logs)
      const newest = Math.max(-1, ...logs.keys())
      if (restart < newest && !logs.has(restart)) continue
      // Instances that came and went between two statuses have a log too.
      for (let missed = newest + 1; newest >= 0 && missed < restart; missed++) {
        const log = this.#open(object, container, missed)
        this.#retire(log)
        log.noteStarted()
      }
      if (restart > newest) logs.set(restart, this.#open(object, container, restart))
      if (deletionTimestamp) logs.get(restart)?.hurry()
      logs.get(restart)?.update(news)
      for (const [each, log] of logs) {
        if (each >= restart - 1) continue
        logs.delete(each)
        this.#retire(log)
      }
    }
    return logsOf(pod)
  }

  /** The pod is deleted. Its last lines may still be on their way. */
  drop(metadata: KubeObject['metadata']): void {
    const folder = objectFolder(this.cluster.name, 'Pod', metadata)
    const pod = this.#pods.get(folder)
    // A snapshot may already have seen the next pod of this name.
    if (!pod || (metadata.uid && metadata.uid !== pod.uid)) return
    this.#pods.delete(folder)
    pod.version = Number.POSITIVE_INFINITY
    for (const log of logsOf(pod)) this.#retire(log)
    setTimeout(() => this.#byUid.delete(pod.uid), EVENT_LAG_MS).unref()
  }

  /** Reads the current and previous logs of a pod up to now. */
  async catchUp(pod: KubeObject, signal: AbortSignal, onTimeout: () => void): Promise<void> {
    const logs = this.see(pod).filter(log => !this.#retired.has(log))
    await Promise.all(logs.map(async log => (await log.catchUp(signal))?.kind === 'timed-out' && onTimeout()))
  }

  async catchUpPolled(signal: AbortSignal): Promise<void> {
    const logs = [...this.#pods.values()].flatMap(logsOf).filter(log => log.isPolled)
    await Promise.all(logs.map(log => log.catchUp(signal)))
  }

  /** Waits for the logs of deleted pods to end, for as long as their lines keep coming. */
  async drain(signal: AbortSignal): Promise<void> {
    for (const log of this.#retired) await log.drain(signal)
  }

  noteCutOff(): void {
    for (const log of this.#retired) log.noteCutOff()
  }

  /** The cluster has ended, and the polled logs were last read at `time`, before the tests ended. */
  noteUnread(time: number): void {
    const times = [...this.#pods.values()].flatMap(logsOf).flatMap(log => log.readUntil ?? [])
    if (times.length === 0) return
    const detail =
      `The cluster ended between two polls, so their lines after ${stamp(Math.max(time, Math.min(...times)))} may be missing. ` +
      'Raise fs.inotify.max_user_instances to have more logs followed.'
    const what = `${this.cluster.name}: the end of ${plural(times.length, 'polled log')}`
    this.cluster.writer.omissions.add({kind: 'cut-short', what, detail})
  }

  #retire(log: ContainerLog): void {
    this.#retired.add(log)
    void log.retire().then(() => this.#retired.delete(log))
  }

  #open({metadata, spec}: KubeObject, container: string, restart: number): ContainerLog {
    const {name, namespace = '', uid, creationTimestamp, annotations} = metadata
    const host = this.#hostOf(spec?.nodeName ?? '')
    const age = this.#began - (timeOf(creationTimestamp) ?? 0)
    // The node knows a static pod, such as kind's API server, by another uid than the API does.
    const uidOnNode = annotations?.['kubernetes.io/config.mirror'] ?? uid
    const address = {
      podPath: `/api/v1/namespaces/${namespace}/pods/${encodeURIComponent(name)}`,
      uid,
      container,
      restart,
      file: logFile(objectFolder(this.cluster.name, 'Pod', metadata), container, restart),
      nodeFiles: host.files,
      nodeFolder: [`${namespace}_${name}_${uidOnNode}`, container].map(encodeURIComponent).join('/'),
      old: this.cluster.options.watch && age > 60_000
    }
    return new ContainerLog(this.cluster, address, host, age > 1000 || namespace === 'kube-system' ? 'found' : 'new')
  }

  #createHost(name: string): LogHost {
    const {connection, timing, followSlots} = this.cluster
    // A node that does not answer holds up only its own pods.
    const onNode = pLimit(16)
    return {
      files: new NodeFiles(connection, name),
      slots: () => followSlots(this.#bootIds.get(name)),
      inTurn: request => onNode(() => this.#requests(request)),
      awaitPoll: async (pace, signal) => {
        await pause(Math.max(timing.probe, (++this.#polled[pace] * 1000) / POLLS_A_SECOND[pace]), signal)
        this.#polled[pace]--
      }
    }
  }
}

function logsOf({logs}: Pod): ContainerLog[] {
  return [...logs.values()].flatMap(byRestart => [...byRestart.values()])
}

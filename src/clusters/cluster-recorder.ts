import {describeRound, type RoundName} from '../results/round-names.ts'
import {messageOf} from '../system/errors.ts'
import {Connection} from './api/connection.ts'
import {ClusterHealth} from './health.ts'
import {Intake} from './intake.ts'
import type {KubeContext} from './kubeconfig.ts'
import type {RecordedCluster, Recording} from './recording.ts'
import {RequestLog} from './requests.ts'
import {takeSnapshot} from './snapshot.ts'
import {pause, scope, within} from './waits.ts'
import {Watcher} from './watcher.ts'

interface Registry {
  claim(cluster: ClusterRecorder, uid: string): boolean
  release(cluster: ClusterRecorder): void
}

/** One cluster's watches and snapshots, from its first answer to its end. */
export class ClusterRecorder {
  readonly health: ClusterHealth
  readonly #cluster: RecordedCluster
  readonly #stop: AbortController
  readonly #intake: Intake
  readonly #watcher: Watcher | undefined
  readonly #requests: RequestLog | undefined
  #refreshing: Promise<void> | undefined
  /** When tests last started. */
  #testedAt = 0
  /** When the logs that are not followed were last read. */
  #readAt = 0
  #attached = false

  constructor(
    readonly name: string,
    contexts: readonly KubeContext[],
    private readonly recording: Recording,
    registry: Registry
  ) {
    const {options, timing} = recording
    this.#stop = scope(recording.signal)
    this.#cluster = {
      ...recording,
      name,
      connection: new Connection(contexts, options.env, timing.request),
      signal: this.#stop.signal,
      refused: new Set(),
      claim: uid => registry.claim(this, uid),
      release: () => registry.release(this)
    }
    this.#intake = new Intake(this.#cluster)
    this.#watcher = options.watch ? new Watcher(this.#cluster, this.#intake) : undefined
    this.health = new ClusterHealth(this.#cluster, this.#intake, this.#watcher)
    if (!this.#watcher) return
    this.#requests = new RequestLog(this.#cluster, this.#intake, this.#watcher)
    void this.#requests.keepReading(() => this.#attached && !this.health.error)
    void this.#keepTending()
    void this.#intake.nodes.keepReading()
  }

  use(contexts: readonly KubeContext[]): void {
    this.health.setNamed(contexts.length > 0)
    if (contexts.length === 0) return
    if (this.#cluster.connection.use(contexts)) this.#watcher?.resume({renew: false})
    this.health.describe()
  }

  /** Ends when the first listing is on record, or the cluster has failed to answer. One that is frozen is not asked. */
  async attach(): Promise<void> {
    if (!this.#watcher || this.health.error?.kind === 'timed-out' || !(await this.health.check())) return
    this.#testedAt = Date.now()
    await this.#refresh()
  }

  async snapshot(round: RoundName, time: number): Promise<void> {
    const {timing, writer, warn, notice} = this.#cluster
    const {health} = this
    const what = `${this.name}: the snapshot after ${describeRound(round)}`
    const deadline = scope(this.#stop.signal)
    const {signal} = deadline
    const timer = setTimeout(() => {
      writer.omissions.add({kind: 'timed-out', what, detail: 'It ran out of time; what was read until then is kept.'})
      warn(`slow ${this.name}`, `The snapshot of ${this.name} ran out of time. Narrow it with \`namespaces\`.`)
      deadline.abort()
    }, timing.snapshot)
    // Stands until the end, in case this process is killed first.
    writer.omissions.add({kind: 'cut-short', what: `${what} (unfinished)`, detail: 'The run was stopped during it.'})
    try {
      if (await health.checkPatiently(signal)) {
        const began = Date.now()
        const onTimeout = (): unknown => signal.aborted || health.check().then(up => up || deadline.abort())
        // Refusals are counted at the end of the round, so that none is put in the time after it.
        void this.#requests?.read()
        await takeSnapshot(this.#cluster, this.#intake, {round, time, signal, onTimeout})
        this.#readAt = Math.max(began, this.#readAt)
        if (this.#watcher) await within(timing.request, this.#watcher.settled())
      } else if (health.named && !signal.aborted) {
        await this.#intake.nodes.capture(signal, {reachable: false})
        if (health.isStale()) notice(this.name, `The cluster ${this.name} is not recorded, since it is not running.`)
      }
      if (health.error && !health.isExpected())
        writer.omissions.add({kind: health.error.kind, what, detail: health.error.message})
      if (!this.recording.signal.aborted) writer.omissions.remove(`${what} (unfinished)`)
    } catch (error) {
      // An envtest server of other tests may be starting or stopping just now.
      if (this.#cluster.connection.isEnvtest) return writer.omissions.remove(`${what} (unfinished)`)
      writer.omissions.add({kind: 'cut-short', what: `${what} (unfinished)`, detail: messageOf(error)})
      const message = `No snapshot of ${this.name} was taken. ${messageOf(error)} Check its server and user in the kubeconfig.`
      if (!signal.aborted) warn(`down ${this.name}`, message)
    } finally {
      clearTimeout(timer)
      deadline.abort()
      health.report()
    }
  }

  async catchUp(time: number, signal: AbortSignal): Promise<void> {
    const {pods, nodes} = this.#intake
    if (!this.#watcher || this.#hasRead(time) || this.health.error || !(await this.health.checkAnew())) return
    const began = Date.now()
    await Promise.all([pods.catchUpPolled(signal), nodes.capture(signal, {reachable: true}), this.#requests?.read()])
    this.#readAt = Math.max(began, this.#readAt)
  }

  /** Reads what tests have logged since the last time, and waits for the last lines of deleted pods. */
  async drain(signal: AbortSignal): Promise<void> {
    await Promise.all([this.catchUp(0, signal), this.#intake.pods.drain(signal)])
  }

  stop(): Promise<void> {
    if (!this.#stop.signal.aborted) this.#noteEnd()
    // First, so that kubectl's end and ours overlap.
    const closed = this.#cluster.connection.close()
    this.#stop.abort()
    return closed
  }

  /** Whether the logs that are not followed reach to `time`, and to when tests last started or the cluster appeared. */
  #hasRead(time: number): boolean {
    return this.#readAt >= Math.max(time, this.#testedAt, this.#watcher ? this.health.appearedAt : 0)
  }

  #noteEnd(): void {
    const {health} = this
    const {isEnvtest} = this.#cluster.connection
    const {pods, nodes, history} = this.#intake
    pods.noteCutOff()
    this.#requests?.readAuditLog()
    if (health.named && !health.error) return
    history.keepLastStates()
    // Any other outage is an omission already.
    if (!health.isExpected()) return
    // No kubelet runs under envtest.
    if (!this.#hasRead(0) && !isEnvtest) {
      pods.noteUnread(this.#readAt)
      nodes.noteUnread()
    }
    if (this.#attached || !isEnvtest) {
      this.#watcher?.noteUnwatched()
      return
    }
    const detail = `The server ended before it could be recorded. ${health.error?.message ?? ''}`.trim()
    this.#cluster.writer.omissions.add({kind: 'unreachable', what: `${this.name}: the cluster`, detail})
    health.report()
  }

  async #keepTending(): Promise<void> {
    const {signal, timing, connection} = this.#cluster
    while (!signal.aborted) {
      // The listing is not awaited: the next check must not be late for a server that shuts down.
      if (await this.health.check()) void this.#refresh()
      // An envtest server may live for a second, and its suite waits for it to stop.
      await pause(connection.isEnvtest ? timing.probe / 10 : timing.probe, signal)
    }
  }

  #refresh(): Promise<void> | undefined {
    this.#refreshing ??= this.#watcher?.refresh().then(() => {
      this.#attached ||= !this.health.error
      this.#refreshing = undefined
    })
    return this.#refreshing
  }
}

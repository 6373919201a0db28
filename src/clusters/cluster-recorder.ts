import {describeRound, type RoundName} from '../results/round-names.ts'
import {unique} from '../system/collections.ts'
import {messageOf} from '../system/errors.ts'
import {Connection} from './api/connection.ts'
import {ClusterHealth} from './health.ts'
import {Intake} from './intake.ts'
import type {KubeContext} from './kubeconfig.ts'
import type {RecordedCluster} from './recording.ts'
import {RequestLog} from './requests.ts'
import {takeSnapshot} from './snapshot.ts'
import {pause, scope, within} from './waits.ts'
import {Watcher} from './watcher.ts'

export interface ClusterHost extends Omit<RecordedCluster, 'name' | 'connection'> {
  /** False if another address has turned out to be the same cluster, which is recorded already. */
  claim(cluster: ClusterRecorder, uid: string): boolean
  /** The cluster has been deleted. */
  release(cluster: ClusterRecorder): void
}

/** One cluster's watches and snapshots, from its first answer to its end. */
export class ClusterRecorder {
  readonly #cluster: RecordedCluster
  readonly #stop: AbortController
  readonly #intake: Intake
  readonly #watcher: Watcher | undefined
  readonly #health: ClusterHealth
  readonly #requests: RequestLog | undefined
  #refreshing: Promise<void> | undefined
  /** The logs that are not followed should reach to `due`, and were last read at `read`. */
  readonly #logs = {due: 0, read: 0}
  #attached = false
  #description = ''

  constructor(
    readonly name: string,
    contexts: readonly KubeContext[],
    private readonly host: ClusterHost
  ) {
    const {options, timing} = host
    this.#stop = scope(host.signal)
    const connection = new Connection(contexts, options.env, timing.request)
    this.#cluster = {...host, name, connection, signal: this.#stop.signal}
    this.#intake = new Intake(this.#cluster)
    this.#watcher = options.watch ? new Watcher(this.#cluster, this.#intake) : undefined
    this.#health = new ClusterHealth(this.#cluster, {
      claim: uid => host.claim(this, uid),
      hasNodes: () => this.#intake.nodes.any(),
      onFirstAnswer: since => {
        this.#describe()
        if (this.#watcher) this.#logs.due = since
      },
      onReturn: how => this.#watcher?.resume(how),
      onLastingOutage: () => this.report(),
      onDeleted: () => host.release(this)
    })
    if (!this.#watcher) return
    this.#requests = new RequestLog(this.#cluster, this.#intake, this.#watcher)
    void this.#requests.keepReading(() => this.#attached && !this.#health.error)
    void this.#keepTending()
    void this.#intake.nodes.keepReading()
  }

  use(contexts: readonly KubeContext[]): void {
    this.#health.setNamed(contexts.length > 0)
    if (contexts.length === 0) return
    const changed = this.#cluster.connection.use(contexts)
    if (this.#health.hasAnswered) this.#describe()
    if (changed) this.#watcher?.resume({renew: false})
  }

  /** Ends when the first listing is on record, or the cluster has failed to answer. One that is frozen is not asked. */
  async attach(): Promise<void> {
    if (!this.#watcher || this.#health.error?.kind === 'timed-out' || !(await this.#health.check())) return
    this.#logs.due = Date.now()
    await this.#refresh()
  }

  /** Warns of what is wrong right now. */
  report(): void {
    const refusals = this.#intake.describeRefusals()
    if (refusals) this.host.warn(`refused ${this.name}`, `The user of the cluster ${this.name} ${refusals}`)
    this.#health.report()
  }

  async snapshot(round: RoundName, time: number): Promise<void> {
    const {timing, writer} = this.#cluster
    const health = this.#health
    const what = `${this.name}: the snapshot after ${describeRound(round)}`
    const deadline = scope(this.#stop.signal)
    const {signal} = deadline
    const timer = setTimeout(() => {
      writer.omissions.add({kind: 'timed-out', what, detail: 'It ran out of time; what was read until then is kept.'})
      this.host.warn(
        `slow ${this.name}`,
        `The snapshot of ${this.name} ran out of time. Narrow it with \`namespaces\`.`
      )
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
        this.#logs.read = Math.max(began, this.#logs.read)
        if (this.#watcher) await within(timing.request, this.#watcher.settled())
      } else if (health.named && !signal.aborted) {
        await this.#intake.nodes.capture(signal, {reachable: false})
        if (health.isStale())
          this.host.notice(this.name, `The cluster ${this.name} is not recorded, since it is not running.`)
      }
      if (health.error && !health.isExpected())
        writer.omissions.add({kind: health.error.kind, what, detail: health.error.message})
      if (!this.host.signal.aborted) writer.omissions.remove(`${what} (unfinished)`)
    } catch (error) {
      // An envtest server of other tests may be starting or stopping just now.
      if (this.#isEnvtest()) return writer.omissions.remove(`${what} (unfinished)`)
      writer.omissions.add({kind: 'cut-short', what: `${what} (unfinished)`, detail: messageOf(error)})
      const message = `No snapshot of ${this.name} was taken. ${messageOf(error)} Check its server and user in the kubeconfig.`
      if (!signal.aborted) this.host.warn(`down ${this.name}`, message)
    } finally {
      clearTimeout(timer)
      deadline.abort()
      this.report()
    }
  }

  async catchUp(time: number, signal: AbortSignal): Promise<void> {
    const {pods, nodes} = this.#intake
    const logs = this.#logs
    const health = this.#health
    if (!this.#watcher || logs.read >= Math.max(time, logs.due) || health.error) return
    if (!(await health.checkAnew())) return
    const began = Date.now()
    await Promise.all([pods.catchUpPolled(signal), nodes.capture(signal, {reachable: true}), this.#requests?.read()])
    logs.read = Math.max(began, logs.read)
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

  #noteEnd(): void {
    const health = this.#health
    this.#intake.pods.noteCutOff()
    this.#requests?.readAuditLog()
    if (health.named && !health.error) return
    this.#intake.history.keepLastStates()
    // Any other outage is an omission already.
    if (!health.isExpected()) return
    const {read, due} = this.#logs
    // No kubelet runs under envtest.
    if (read < due && !this.#isEnvtest()) this.#intake.noteUnread(read)
    if (this.#attached || !this.#isEnvtest()) {
      this.#watcher?.noteUnwatched()
      return
    }
    const detail = `The server ended before it could be recorded. ${health.error?.message ?? ''}`.trim()
    this.#cluster.writer.omissions.add({kind: 'unreachable', what: `${this.name}: the cluster`, detail})
    this.report()
  }

  async #keepTending(): Promise<void> {
    const {signal, timing} = this.#cluster
    while (!signal.aborted) {
      // The listing is not awaited: the next check must not be late for a server that shuts down.
      if (await this.#health.check()) void this.#refresh()
      // An envtest server may live for a second, and its suite waits for it to stop.
      await pause(this.#isEnvtest() ? timing.probe / 10 : timing.probe, signal)
    }
  }

  #refresh(): Promise<void> | undefined {
    this.#refreshing ??= this.#watcher?.refresh().then(() => {
      this.#attached ||= !this.#health.error
      this.#refreshing = undefined
    })
    return this.#refreshing
  }

  #isEnvtest(): boolean {
    return this.#cluster.connection.isEnvtest
  }

  #describe(): void {
    const {contexts} = this.#cluster.connection
    const facts = {contexts: unique(contexts.map(it => it.name)), servers: unique(contexts.map(it => it.server))}
    const text = `${JSON.stringify(facts, null, 2)}\n`
    if (text !== this.#description) this.#cluster.writer.pin(`${this.name}/cluster.json`, text)
    this.#description = text
  }
}

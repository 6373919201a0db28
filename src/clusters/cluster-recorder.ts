import {unique} from '../system/collections.ts'
import {messageOf} from '../system/errors.ts'
import {Connection} from './api/connection.ts'
import {NO_KUBECTL} from './api/proxy.ts'
import {type ApiError, asApiError, isAboutRequest} from './api/request.ts'
import {Intake} from './intake.ts'
import type {KubeContext} from './kubeconfig.ts'
import type {KubeObject} from './objects.ts'
import type {RecordedCluster} from './recorded-cluster.ts'
import {takeSnapshot} from './snapshot.ts'
import {stamp} from './stamps.ts'
import {pause, scope, within} from './waits.ts'
import {Watcher} from './watcher.ts'

export interface ClusterHost extends Omit<RecordedCluster, 'name' | 'connection'> {
  notice(topic: string, message: string): void
  /** False if another address has turned out to be the same cluster, which is recorded already. */
  claim(cluster: ClusterRecorder, uid: string): boolean
  /** The cluster has been deleted. */
  release(cluster: ClusterRecorder): void
}

interface Outage {
  readonly since: number
  readonly error: ApiError
  checks: number
  /** The server closed its port and then waited for our watches, so it was asked to stop. */
  shutdown?: boolean
}

/** Docker accepts a connection to a container's port, and then drops it. */
const NOBODY_THERE = /refused|reset|EOF|hang up|EPIPE/i
/** A cluster that is being made or deleted refuses connections for a while, and that is no news. */
const PATIENT_CHECKS = 30

/** One cluster: whether it answers, and its watches and snapshots while it does. */
export class ClusterRecorder {
  readonly #cluster: RecordedCluster
  readonly #stop: AbortController
  readonly #intake: Intake
  readonly #watcher: Watcher | undefined
  #checking: Promise<boolean> | undefined
  #refreshing: Promise<void> | undefined
  #outage: Outage | undefined
  /** When it last answered. */
  #answeredAt = 0
  /** The logs that are not followed should reach to `due`, and were last read at `read`. */
  readonly #logs = {due: 0, read: 0}
  #attached = false
  /** Of its kube-system namespace, which tells one cluster from another. */
  #uid: string | undefined
  /** False once no kubeconfig has it any more: then it was probably deleted on purpose. */
  #named = true
  #description = ''

  constructor(
    readonly name: string,
    contexts: readonly KubeContext[],
    private readonly host: ClusterHost
  ) {
    const {options, writer, timing, followSlots, warn} = host
    this.#stop = scope(host.signal)
    const connection = new Connection(options.env, timing.request)
    connection.use(contexts)
    this.#cluster = {name, connection, options, writer, timing, followSlots, warn, signal: this.#stop.signal}
    this.#intake = new Intake(this.#cluster)
    this.#watcher = options.watch ? new Watcher(this.#cluster, this.#intake) : undefined
    if (!this.#watcher) return
    void this.#keepTending()
    void this.#intake.nodes.keepReading()
  }

  use(contexts: readonly KubeContext[]): void {
    this.#named = contexts.length > 0
    if (this.#outage) this.#noteOutage('on')
    if (!this.#named) return
    const changed = this.#cluster.connection.use(contexts)
    if (this.#answeredAt) this.#describe()
    if (changed) this.#watcher?.resume({renew: false})
  }

  /** Ends when the first listing is on record, or the cluster has failed to answer. One that is frozen is not asked. */
  async attach(): Promise<void> {
    if (!this.#watcher || this.#outage?.error.kind === 'timed-out' || !(await this.#check())) return
    this.#logs.due = Date.now()
    await this.#refresh()
  }

  /** Warns of what is wrong right now. */
  report(): void {
    const refusals = this.#intake.describeRefusals()
    if (refusals) this.host.warn(`refused ${this.name}`, `The user of the cluster ${this.name} ${refusals}`)
    const error = this.#outage?.error
    if (!error) return
    if (error.message === NO_KUBECTL) {
      this.host.warn('kubectl', `No cluster is recorded, because ${NO_KUBECTL}. Install it, or add it to PATH.`)
      return
    }
    if (!this.#named || this.#outage?.shutdown || this.#isExpected()) return
    const fix = error.kind === 'forbidden' ? 'Check its credentials' : 'Check that it is up'
    const cause = error.message.replace(/\.$/, '')
    const message = `The cluster ${this.name} could not be read (${cause}), so its record has a gap. ${fix}, or leave it out with \`contexts\`.`
    this.host.warn(`down ${this.name}`, message)
  }

  async snapshot(attempt: number, time: number): Promise<void> {
    const {timing, writer} = this.#cluster
    const what = `${this.name}: the snapshot after attempt ${attempt}`
    const deadline = scope(this.#stop.signal)
    const {signal} = deadline
    const timer = setTimeout(() => {
      writer.gaps.add({kind: 'timed-out', what, detail: 'It ran out of time; what was read until then is kept.'})
      this.host.warn(
        `slow ${this.name}`,
        `The snapshot of ${this.name} ran out of time. Narrow it with \`namespaces\`.`
      )
      deadline.abort()
    }, timing.snapshot)
    // Stands until the end, in case this process is killed first.
    writer.gaps.add({kind: 'cut-short', what: `${what} (unfinished)`, detail: 'The run was stopped during it.'})
    try {
      if (await this.#checkPatiently(signal)) {
        const began = Date.now()
        const onTimeout = (): unknown => signal.aborted || this.#check().then(up => up || deadline.abort())
        await takeSnapshot(this.#cluster, this.#intake, {attempt, time, signal, onTimeout})
        this.#logs.read = Math.max(began, this.#logs.read)
        if (this.#watcher) await within(timing.request, this.#watcher.settled())
      } else if (this.#named && !signal.aborted) {
        await this.#intake.nodes.capture(signal, {reachable: false})
        if (this.#isStale())
          this.host.notice(this.name, `The cluster ${this.name} is not recorded, since it is not running.`)
      }
      if (this.#outage && !this.#isExpected())
        writer.gaps.add({kind: this.#outage.error.kind, what, detail: this.#outage.error.message})
      if (!this.host.signal.aborted) writer.gaps.remove(`${what} (unfinished)`)
    } catch (error) {
      // An envtest server of other tests may be starting or stopping just now.
      if (this.#isEnvtest()) return writer.gaps.remove(`${what} (unfinished)`)
      writer.gaps.add({kind: 'cut-short', what: `${what} (unfinished)`, detail: messageOf(error)})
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
    if (!this.#watcher || logs.read >= Math.max(time, logs.due) || this.#outage || !(await this.#check())) return
    const began = Date.now()
    await Promise.all([pods.catchUpPolled(signal), nodes.capture(signal, {reachable: true})])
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
    this.#intake.pods.noteCutOff()
    if (this.#outage || !this.#named) this.#intake.keepLastStates()
    // Any other outage is a gap already. No kubelet runs under envtest.
    const {read, due} = this.#logs
    if (read < due && this.#isExpected() && !this.#isEnvtest()) this.#intake.noteUnread(read)
    if (!this.#isEnvtest() || (this.#named && !this.#outage)) return
    if (this.#attached) {
      this.#watcher?.noteUnwatched()
      return
    }
    const detail = `The server ended before it could be recorded. ${this.#outage?.error.message ?? ''}`.trim()
    this.#cluster.writer.gaps.add({kind: 'unreachable', what: `${this.name}: the cluster`, detail})
    this.report()
  }

  async #keepTending(): Promise<void> {
    const {signal, timing} = this.#cluster
    while (!signal.aborted) {
      // The listing is not awaited: the next check must not be late for a server that shuts down.
      if (await this.#check()) void this.#refresh()
      // An envtest server may live for a second, and its suite waits for it to stop.
      await pause(this.#isEnvtest() ? timing.probe / 10 : timing.probe, signal)
    }
  }

  #refresh(): Promise<void> | undefined {
    this.#refreshing ??= this.#watcher?.refresh().then(() => {
      this.#attached ||= !this.#outage
      this.#refreshing = undefined
    })
    return this.#refreshing
  }

  #isEnvtest(): boolean {
    return this.#cluster.connection.isEnvtest
  }

  /** `auto` also finds the contexts of clusters that are long gone. */
  #isStale(): boolean {
    const {error} = this.#outage ?? {}
    const found = this.#cluster.connection.contexts.every(({origin}) => origin === 'found')
    return found && !this.#answeredAt && !!error && !error.status && NOBODY_THERE.test(error.message)
  }

  /** Whether it does not answer because it has not begun or has ended, so that there is nothing to miss. */
  #isExpected(): boolean {
    const deleted = !this.#named && (this.#outage?.checks ?? 0) <= PATIENT_CHECKS
    // Pods run on while their API server is down.
    const ended = !!this.#outage?.shutdown && !this.#intake.nodes.any()
    return deleted || ended || this.#isEnvtest() || this.#isStale()
  }

  /** A struggling cluster is the one most worth a snapshot, so a failure that is quick and new is tried again. */
  async #checkPatiently(signal: AbortSignal): Promise<boolean> {
    for (let tries = 1; !(await this.#check()); tries++) {
      const {error, since = 0} = this.#outage ?? {}
      const passing = error?.kind === 'unreachable' && Date.now() - since < this.#cluster.timing.request
      if (tries === 3 || !passing || !(this.#answeredAt || error.status) || this.#isExpected()) return false
      await pause(this.#cluster.timing.probe, signal)
    }
    return true
  }

  /** Whether the cluster answers. Callers at the same time share one request. */
  #check(): Promise<boolean> {
    this.#checking ??= this.#probe().finally(() => {
      this.#checking = undefined
    })
    return this.#checking
  }

  async #probe(): Promise<boolean> {
    const {connection, signal} = this.#cluster
    const since = Date.now()
    let uid: string | undefined
    try {
      uid = (await connection.json<KubeObject>('/api/v1/namespaces/kube-system', signal)).metadata?.uid
    } catch (cause) {
      const error = asApiError(cause)
      // Any refusal but a login's shows an API server at work.
      if (error.status !== 403 && error.status !== 429 && error.status !== 404) {
        if (!signal.aborted) await this.#goDown(since, error)
        return false
      }
    }
    if (signal.aborted || (uid && !this.host.claim(this, uid))) return false
    const first = !this.#answeredAt
    if (first) this.#describe()
    if (first && this.#watcher) this.#logs.due = since
    if (uid && this.#uid && uid !== this.#uid) this.#watcher?.resume({renew: true})
    this.#uid = uid ?? this.#uid
    if (this.#outage) {
      // A kubeconfig is often written a moment before its server is up.
      const wasStarting = first && this.#outage.error.kind === 'unreachable'
      this.#noteOutage(wasStarting ? undefined : `until ${stamp(Date.now())}`)
      this.#outage = undefined
      this.#watcher?.resume({renew: false})
    }
    this.#answeredAt = Date.now()
    return true
  }

  async #goDown(since: number, error: ApiError): Promise<void> {
    const {connection, signal} = this.#cluster
    const outage: Outage = this.#outage ?? {since, error, checks: 0}
    if (this.#watcher && this.#answeredAt && !isAboutRequest(error)) {
      await connection.hangUp(signal)
      if (signal.aborted) return
      outage.shutdown ??= /refused/i.test(error.message) && connection.brokeAt < this.#answeredAt
    }
    this.#outage = outage
    // Once no kubeconfig has it, only the time until then counts.
    if (this.#named) outage.checks++
    this.#noteOutage('on')
    if (outage.checks > PATIENT_CHECKS || error.kind === 'timed-out') this.report()
    if (!this.#named && Date.now() - outage.since > this.#cluster.timing.probe * 2) this.host.release(this)
  }

  /** With no `end`, takes the gap back. */
  #noteOutage(end: string | undefined): void {
    if (!this.#outage) return
    const {since, error} = this.#outage
    const {gaps} = this.#cluster.writer
    const what = `${this.name}: the cluster, at ${stamp(since)}`
    if (end === undefined || this.#isExpected()) gaps.remove(what)
    else gaps.add({kind: error.kind, what, detail: `It could not be read from then ${end}. ${error.message}`})
  }

  #describe(): void {
    const {contexts} = this.#cluster.connection
    const facts = {contexts: unique(contexts.map(it => it.name)), servers: unique(contexts.map(it => it.server))}
    const text = `${JSON.stringify(facts, null, 2)}\n`
    if (text !== this.#description) this.#cluster.writer.pin(`${this.name}/cluster.json`, text)
    this.#description = text
  }
}

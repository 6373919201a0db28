import {unique} from '../system/collections.ts'
import {listSome} from '../system/text.ts'
import {NO_KUBECTL} from './api/proxy.ts'
import {type ApiError, asApiError, isAboutRequest} from './api/request.ts'
import {stamp} from './files.ts'
import type {Intake} from './intake.ts'
import type {KubeObject} from './objects.ts'
import type {RecordedCluster} from './recording.ts'
import {pause} from './waits.ts'
import type {Watcher} from './watcher.ts'

interface Outage {
  readonly since: number
  readonly error: ApiError
  checks: number
  /** The server closed its port and then waited for our watches, so it was asked to stop. */
  shutdown?: boolean
}

/** Docker accepts a connection to a container's port, and then drops it. */
const NOBODY_THERE = /refused|reset|EOF|hang up|EPIPE/i
/** A cluster that is being made or deleted refuses connections for a while, so no warning is given before this many checks. */
const PATIENT_CHECKS = 30

/** Whether one cluster answers, and if it does not, whether that leaves something out of its record. */
export class ClusterHealth {
  /** When the first request that it answered was sent. Zero until then. */
  appearedAt = 0
  #checking: Promise<boolean> | undefined
  #outage: Outage | undefined
  /** When it last answered. */
  #answeredAt = 0
  /** Of its kube-system namespace, which tells one cluster from another. */
  #uid: string | undefined
  #named = true
  #description = ''

  constructor(
    private readonly cluster: RecordedCluster,
    private readonly intake: Intake,
    private readonly watcher: Watcher | undefined
  ) {}

  /** Why it does not answer just now. */
  get error(): ApiError | undefined {
    return this.#outage?.error
  }

  /** False once no kubeconfig has it any more: then it was probably deleted on purpose. */
  get named(): boolean {
    return this.#named
  }

  setNamed(named: boolean): void {
    this.#named = named
    this.#noteOutage('on')
  }

  /** Whether the cluster answers. Callers at the same time share one request. */
  check(): Promise<boolean> {
    this.#checking ??= this.#probe().finally(() => {
      this.#checking = undefined
    })
    return this.#checking
  }

  /** Waits for a check that is under way and then makes another, since the server may have ended just after it answered. */
  async checkAnew(): Promise<boolean> {
    return (await this.#checking) !== false && this.check()
  }

  /** A struggling cluster is the one most worth a snapshot, so a failure that is quick and new is tried again. */
  async checkPatiently(signal: AbortSignal): Promise<boolean> {
    const {timing} = this.cluster
    for (let tries = 1; !(await this.checkAnew()); tries++) {
      const {error, since = 0} = this.#outage ?? {}
      const passing = error?.kind === 'unreachable' && Date.now() - since < timing.request
      if (tries === 3 || !passing || !(this.appearedAt || error.status) || this.isExpected()) return false
      await pause(timing.probe, signal)
    }
    return true
  }

  /** `auto` also finds the contexts of clusters that are long gone. */
  isStale(): boolean {
    const {error} = this
    const found = this.cluster.connection.contexts.every(({origin}) => origin === 'found')
    return found && !this.appearedAt && !!error && !error.status && NOBODY_THERE.test(error.message)
  }

  /** Whether it does not answer because it has not begun or has ended, so that there is nothing to miss. */
  isExpected(): boolean {
    const deleted = !this.#named && (this.#outage?.checks ?? 0) <= PATIENT_CHECKS
    // Pods run on while their API server is down.
    const ended = !!this.#outage?.shutdown && !this.intake.nodes.any()
    return deleted || ended || this.cluster.connection.isEnvtest || this.isStale()
  }

  /** Writes cluster.json, once the cluster has answered. */
  describe(): void {
    const {name, connection, writer} = this.cluster
    const {contexts} = connection
    const facts = {contexts: unique(contexts.map(it => it.name)), servers: unique(contexts.map(it => it.server))}
    const text = this.appearedAt ? `${JSON.stringify(facts, null, 2)}\n` : ''
    if (text !== this.#description) writer.pin(`${name}/cluster.json`, text)
    this.#description = text
  }

  /** Warns of what its user may not read, and of the present outage if that matters. */
  report(): void {
    const {name, warn, refused} = this.cluster
    const {error} = this
    if (refused.size > 0) warn(`refused ${name}`, `The user of the cluster ${name} ${describeRefusals(refused)}`)
    if (!error) return
    if (error.message === NO_KUBECTL) {
      warn('kubectl', `No cluster is recorded, because ${NO_KUBECTL}. Install it, or add it to PATH.`)
      return
    }
    if (!this.#named || this.#outage?.shutdown || this.isExpected()) return
    const fix = error.kind === 'forbidden' ? 'Check its credentials' : 'Check that it is up'
    const cause = error.message.replace(/\.$/, '')
    const message = `The cluster ${name} could not be read (${cause}), so its record is incomplete. ${fix}, or leave it out with \`contexts\`.`
    warn(`down ${name}`, message)
  }

  async #probe(): Promise<boolean> {
    const {connection, signal} = this.cluster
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
    if (signal.aborted || (uid && !this.cluster.claim(uid))) return false
    const first = !this.appearedAt
    this.appearedAt ||= since
    this.describe()
    // Another cluster may have taken its address.
    if (uid && this.#uid && uid !== this.#uid) this.watcher?.resume({renew: true})
    this.#uid = uid ?? this.#uid
    if (this.#outage) {
      // A kubeconfig is often written a moment before its server is up.
      const wasStarting = first && this.#outage.error.kind === 'unreachable'
      this.#noteOutage(wasStarting ? undefined : `until ${stamp(Date.now())}`)
      this.#outage = undefined
      this.watcher?.resume({renew: false})
    }
    this.#answeredAt = Date.now()
    return true
  }

  async #goDown(since: number, error: ApiError): Promise<void> {
    const {connection, signal, timing} = this.cluster
    const outage: Outage = this.#outage ?? {since, error, checks: 0}
    if (this.watcher && this.appearedAt && !isAboutRequest(error)) {
      await connection.hangUp(signal)
      if (signal.aborted) return
      // The first check may arrive just as the port closes, and is then reset, not refused.
      if (outage.checks < 2) outage.shutdown ||= /refused/i.test(error.message) && connection.brokeAt < this.#answeredAt
    }
    this.#outage = outage
    // Once no kubeconfig has it, only the time until then counts.
    if (this.#named) outage.checks++
    this.#noteOutage('on')
    if (outage.checks > PATIENT_CHECKS || error.kind === 'timed-out') this.report()
    if (!this.#named && Date.now() - outage.since > timing.probe * 2) this.cluster.release()
  }

  /** With no `end`, takes the omission back. */
  #noteOutage(end: string | undefined): void {
    if (!this.#outage) return
    const {since, error} = this.#outage
    const {name, writer} = this.cluster
    const what = `${name}: the cluster, at ${stamp(since)}`
    if (end === undefined || this.isExpected()) writer.omissions.remove(what)
    else
      writer.omissions.add({kind: error.kind, what, detail: `It could not be read from then ${end}. ${error.message}`})
  }
}

function describeRefusals(refused: ReadonlySet<string>): string {
  const first = ['pods', 'pods/log', 'events', 'secrets', 'nodes'].filter(it => refused.has(it))
  const secrets = refused.has('secrets') ? ' Secrets that cannot be read cannot be redacted from logs.' : ''
  return `may not read all ${listSome(unique([...first, ...refused]))}, so its record is incomplete. Grant it get, list and watch on them.${secrets}`
}

import {mkdir, mkdtemp, rm} from 'node:fs/promises'
import {join} from 'node:path'
import pLimit from 'p-limit'
import {remembering} from '../../system/collections.ts'
import {LineSplitter} from '../../system/lines.ts'
import {captureProcess, describeExit, succeeded} from '../../system/process.ts'
import {firstLine} from '../../system/text.ts'
import {ApiError, type ApiRequest, asApiError} from '../api/request.ts'
import {listFiles, readLog, stamp} from '../files.ts'
import {logFile, objectFolder} from '../layout.ts'
import type {KubeObject} from '../objects.ts'
import type {RecordedCluster} from '../recording.ts'
import {pause} from '../waits.ts'
import {LogCursor} from './cursor.ts'
import {kindClusterName, stampJournalLine, zoneOfKlog} from './journal.ts'

const QUERY_OFF = 'it is off. Turn on the NodeLogQuery feature gate and enableSystemLogQuery.'
const QUERY_LINES = 100_000
/** A kubelet that logs to a file serves only all of it. */
const FILE_LOG = /^\s*options present and query resolved to log files/
const JOURNAL_NOTE = /^-- (No entries|Logs begin at|Journal begins at)/
const SERVICE_LOG = /^([^/]+)\/(kubelet|containerd)\.log$/
/** These may say why the API server is down, and cannot be had through it. */
const CONTROL_PLANE_LOG = /^([^/]+)\/pods\/kube-system_[^/]+\/(kube-apiserver|etcd)\/\d+\.log$/

/** The kubelets' logs of one cluster. Each reading adds what is new. */
export class NodeLogs {
  /** The provider id of each node. */
  readonly #nodes = new Map<string, string | undefined>()
  /** Those whose log cannot be had, whenever it is asked for. */
  readonly #unserved = new Set<string>()
  /** The time zone of each kubelet that logs to a file. */
  readonly #zones = new Map<string, string | undefined>()
  readonly #cursorOf = remembering(
    (file: string) => new LogCursor((lines, time) => this.cluster.writer.append(file, lines, time))
  )

  constructor(private readonly cluster: RecordedCluster) {}

  see({metadata, spec}: KubeObject): void {
    this.#nodes.set(metadata.name, spec?.providerID)
  }

  any(): boolean {
    return this.#nodes.size > 0
  }

  drop(name: string): void {
    this.#nodes.delete(name)
  }

  /** A kubelet that is down at the snapshot cannot give its log, so it is also read now and then before. */
  async keepReading(): Promise<void> {
    const {signal, timing} = this.cluster
    for (let took = 0; !signal.aborted; ) {
      await pause(Math.max(timing.probe * 10, took * 20), signal)
      const began = Date.now()
      const nodes = this.#kindName() ? [] : [...this.#nodes.keys()].filter(node => !this.#unserved.has(node))
      await pLimit(2).map(nodes, node => this.#query(node, signal))
      took = Date.now() - began
    }
  }

  /** kind needs neither the API server nor the kubelet, so it is asked even when they are down. */
  async capture(signal: AbortSignal, {reachable}: {reachable: boolean}): Promise<void> {
    const kind = this.#kindName()
    if ((kind && (await this.#export(kind, signal, reachable))) || !reachable) return
    await pLimit(8).map([...this.#nodes.keys()], async node => {
      const error = await this.#query(node, signal)
      if (error) this.#noteFailure(node, error, signal)
    })
  }

  noteUnread(): void {
    for (const node of this.#nodes.keys()) {
      if (!this.#unserved.has(node))
        this.#noteOmission(node, 'cut-short', 'the cluster ended before it was read again.')
    }
  }

  #kindName(): string | undefined {
    return kindClusterName(this.cluster.connection.contexts, [...this.#nodes.values()])
  }

  /** Gives what is left of the log, in words. */
  #noteOmission(node: string, kind: ApiError['kind'], cause: string): string {
    const {file, cursor} = this.#log(node, 'kubelet')
    const kept = cursor.lines > 0 ? `Its log ends at ${stamp(cursor.time)}` : 'Its log is missing'
    this.cluster.writer.omissions.add({kind, what: file, detail: `${kept}, since ${cause}`})
    return kept
  }

  #noteFailure(node: string, {kind, message}: ApiError, signal: AbortSignal): void {
    const {name, warn} = this.cluster
    const kept = this.#noteOmission(node, kind, `the node log query failed: ${message}`)
    // If we stopped waiting, the kubelet may be well.
    if (this.#unserved.has(node) || signal.aborted) return
    warn(
      `kubelet ${name}`,
      `The kubelet of ${node} in ${name} did not answer (${message}). ${kept}. Check that it runs.`
    )
  }

  #log(node: string, service: string): {file: string; cursor: LogCursor} {
    const file = logFile(objectFolder(this.cluster.name, 'Node', {name: node}), service)
    return {file, cursor: this.#cursorOf(file)}
  }

  async #export(name: string, signal: AbortSignal, reachable: boolean): Promise<boolean> {
    const {options, writer} = this.cluster
    await mkdir(writer.dir, {recursive: true})
    const dir = await mkdtemp(join(writer.dir, '.kind-'))
    try {
      const argv = ['kind', 'export', 'logs', dir, '--name', name]
      const {exit, stderr} = await captureProcess({argv, cwd: options.cwd, env: options.env, signal})
      if (!succeeded(exit)) {
        const kind = exit.kind === 'cancelled' ? 'timed-out' : 'unreachable'
        const detail = `It ${describeExit(exit)}. ${firstLine(stderr.slice(Math.max(stderr.indexOf('ERROR'), 0)))}`
        writer.omissions.add({kind, what: `${this.cluster.name}: kind export logs`, detail})
      }
      // The export also has every pod's log, whatever `namespaces` says, and the host's Docker settings.
      let found = false
      for (const file of listFiles(dir)) {
        const [, node, service] = SERVICE_LOG.exec(file) ?? (reachable ? [] : (CONTROL_PLANE_LOG.exec(file) ?? []))
        if (!node || !service) continue
        found = true
        addLines(this.#log(node, service).cursor, readLog(join(dir, file)))
      }
      return found
    } finally {
      await rm(dir, {recursive: true, force: true})
    }
  }

  /** Gives what went wrong, if anything did. */
  async #query(node: string, signal: AbortSignal): Promise<ApiError | undefined> {
    const {file, cursor} = this.#log(node, 'kubelet')
    const logs = `/api/v1/nodes/${encodeURIComponent(node)}/proxy/logs`
    const toFile = this.#zones.has(node)
    const range = toFile ? '' : `&tailLines=${QUERY_LINES}${cursor.since ? `&sinceTime=${cursor.since}` : ''}`
    try {
      const lines = await this.#lastLines(`${logs}/?query=kubelet${range}`, signal)
      const first = lines.find(line => line !== '') ?? ''
      if (!toFile && FILE_LOG.test(first)) {
        this.#zones.set(node, undefined)
        return await this.#query(node, signal)
      }
      // With the query off, the kubelet ignores it and shows an index of /var/log.
      if (first.startsWith('<')) throw new ApiError('unreachable', QUERY_OFF, 404)
      if (toFile && lines.length > 0 && !this.#zones.get(node)) {
        this.#zones.set(node, zoneOfKlog(lines, await this.#modified(`${logs}/kubelet.log`, signal)))
      }
      addLines(cursor, lines, this.#zones.get(node))
      this.cluster.writer.omissions.remove(file)
      return undefined
    } catch (cause) {
      const error = asApiError(cause)
      if (error.status && error.status < 429) this.#unserved.add(node)
      return error
    }
  }

  /** The answer is read to its end whatever it holds, since the kubelet logs an error for one that is not. */
  async #lastLines(path: string, signal: AbortSignal): Promise<string[]> {
    let lines: string[] = []
    const splitter = new LineSplitter()
    const onText = (text: string): void => {
      // A kubelet pads some answers with NUL.
      for (const line of splitter.push(text.replaceAll('\0', ''))) lines.push(line)
      if (lines.length > QUERY_LINES * 2) lines = lines.slice(-QUERY_LINES)
    }
    await this.cluster.connection.stream({path, signal, onText})
    if (splitter.rest) throw new ApiError('cut-short', `The answer ended in the middle of a line.`)
    return lines.filter(line => !JOURNAL_NOTE.test(line))
  }

  /** When a file on the node was last written, or now if the kubelet does not say. */
  async #modified(path: string, signal: AbortSignal): Promise<number> {
    let time = Number.NaN
    const onOpen: ApiRequest['onOpen'] = headers => {
      time = Date.parse(headers['last-modified'] ?? '')
    }
    await this.cluster.connection.stream({path, signal, range: 'bytes=-1', onOpen, onText() {}}).catch(() => {})
    return time || Date.now()
  }
}

function addLines(cursor: LogCursor, lines: Iterable<string>, zone?: string): void {
  const answer = cursor.read()
  for (const line of lines) answer.push(`${stampJournalLine(line, Date.now(), zone)}\n`)
}

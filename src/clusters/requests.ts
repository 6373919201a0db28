// What no watch shows: writes that the API server refused, and who deleted an object. They go to requests.log.
// An envtest server has an audit log for that. Any other only counts its refusals, in its metrics.
import {existsSync, statSync} from 'node:fs'
import {STATUS_CODES} from 'node:http'
import {tryParseJson} from '../system/errors.ts'
import {LineSplitter, readLines} from '../system/lines.ts'
import {firstLine, formatSeconds, shorten} from '../system/text.ts'
import {asApiError} from './api/request.ts'
import {stamp} from './files.ts'
import type {Intake} from './intake.ts'
import {namespaceFolder} from './layout.ts'
import type {RecordedCluster} from './recording.ts'
import {pause} from './waits.ts'
import type {Watcher} from './watcher.ts'

/** Metadata only, so that no object's content is logged. */
export const AUDIT_POLICY = JSON.stringify({
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    {level: 'None', users: ['system:apiserver']},
    {level: 'None', resources: [{group: '', resources: ['events']}, {group: 'events.k8s.io'}]},
    {level: 'None', resources: [{group: 'coordination.k8s.io'}]},
    {level: 'Metadata', verbs: ['create', 'update', 'patch', 'delete', 'deletecollection']}
  ]
})

const COUNTER = /^apiserver_request_total\{(code="[45]\d\d"[^}\n]{0,1000})\} (\S+)$/
const WRITE_VERBS: Readonly<Record<string, string>> = {
  POST: 'create',
  PUT: 'update',
  PATCH: 'patch',
  APPLY: 'patch',
  DELETE: 'delete'
}
const LONGEST_MESSAGE = 250
/** Of one kind of refusal, between two readings of the metrics. */
const MOST_COUNTED = 100
/** The metrics are large. The pause after reading them is this many times as long as the reading, within bounds. */
const PAUSE_FACTOR = 30

interface AuditEvent {
  readonly verb: string
  readonly requestURI?: string
  readonly userAgent?: string
  readonly user?: {readonly username?: string}
  readonly objectRef?: Partial<Record<'resource' | 'apiGroup' | 'subresource' | 'namespace' | 'name', string>>
  readonly responseStatus?: {readonly code?: number; readonly message?: string}
  readonly requestReceivedTimestamp: string
}

interface NotedRequest extends NonNullable<AuditEvent['objectRef']> {
  readonly time: number
  readonly text: string
}

function describeRefusal(verb: string, subresource: string | undefined, code: number): string {
  return `refused with ${code} ${STATUS_CODES[code] ?? 'Error'}: ${verb}${subresource ? ` of ${subresource}` : ''}`
}

/** It is cut between words, since redaction would not know half of a secret. */
function openingOf(message: string): string {
  const line = firstLine(message)
  return line.length <= LONGEST_MESSAGE ? line : `${line.slice(0, line.lastIndexOf(' ', LONGEST_MESSAGE) + 1)}…`
}

/** Undefined for a write that went through and deleted nothing. */
function requestIn(line: string): NotedRequest | undefined {
  const event = tryParseJson(line) as AuditEvent | undefined
  if (!event?.objectRef) return undefined
  const {verb, objectRef, userAgent, user, responseStatus: {code = 0, message = ''} = {}} = event
  // The API server names a field manager in the same way.
  const by = `by ${shorten(firstLine(userAgent?.split('/')[0] || user?.username || 'nobody known'), 100)}`
  const about = {...objectRef, time: Date.parse(event.requestReceivedTimestamp)}
  if (code < 400) {
    const deletes = verb.startsWith('delete') || objectRef.subresource === 'eviction'
    return deletes && !event.requestURI?.includes('dryRun=') ? {...about, text: `deleted ${by}`} : undefined
  }
  // A message may quote what was sent, and the values of a Secret that was refused are not known to redaction.
  const why = message && objectRef.resource !== 'secrets' ? `: ${openingOf(message)}` : ''
  return {...about, text: `${describeRefusal(verb, objectRef.subresource, code)} ${by}${why}`}
}

export class RequestLog {
  #offset = 0
  /** The counters by their labels, as last read. */
  #counted: {readonly at: number; readonly counts: ReadonlyMap<string, number>} | undefined
  #counting: Promise<void> | undefined
  #hasMetrics = true

  constructor(
    private readonly cluster: RecordedCluster,
    private readonly intake: Intake,
    private readonly watcher: Watcher
  ) {}

  async keepReading(isUp: () => boolean): Promise<void> {
    const {signal, timing} = this.cluster
    while (!signal.aborted) {
      const began = Date.now()
      if (isUp()) await this.read()
      const rest = Math.min(PAUSE_FACTOR * (Date.now() - began), 5 * timing.probe)
      await pause(this.#counted ? Math.max(2 * timing.probe, rest) : timing.probe / 4, signal)
    }
  }

  /** Never rejects. */
  async read(): Promise<void> {
    if (this.readAuditLog() || !this.#hasMetrics) return
    this.#counting ??= this.#readMetrics().finally(() => {
      this.#counting = undefined
    })
    await this.#counting
  }

  /** False if the server has none. */
  readAuditLog(): boolean {
    const path = this.cluster.connection.contexts[0]?.auditLog
    if (!path || !existsSync(path)) return false
    try {
      // The server starts a new file when one is full.
      if (statSync(path).size < this.#offset) this.#offset = 0
      for (const {text, end, ended} of readLines(path, this.#offset)) {
        if (!ended) break
        this.#offset = end
        const request = requestIn(text)
        if (request) this.#note(request)
      }
    } catch {
      // The file was being replaced. The next reading goes on in the new one.
    }
    return true
  }

  async #readMetrics(): Promise<void> {
    const {connection, signal} = this.cluster
    const at = Date.now()
    const [counts, lines] = [new Map<string, number>(), new LineSplitter()]
    // They run to megabytes, so they are never held whole.
    const onText = (text: string): void => {
      for (const line of lines.push(text)) {
        const match = COUNTER.exec(line)
        if (match?.[1]) counts.set(match[1], Number(match[2]))
      }
    }
    try {
      await connection.stream({path: '/metrics', signal, onText})
    } catch (error) {
      // Few users but an admin may read them, and the record is whole without.
      this.#hasMetrics = ![403, 404].includes(asApiError(error).status ?? 0)
      return
    }
    const before = this.#counted
    this.#counted = {at, counts}
    if (!before) return
    for (const [labels, total] of counts) {
      const label = (name: string): string => new RegExp(`\\b${name}="([^"]*)"`).exec(labels)?.[1] ?? ''
      const count = Math.min(MOST_COUNTED, total - (before.counts.get(labels) ?? 0))
      const verb = count > 0 && WRITE_VERBS[label('verb')]
      if (!verb || /^(?:events|leases|)$/.test(label('resource'))) continue
      const refusal = describeRefusal(verb, label('subresource'), Number(label('code')))
      const text = `${refusal} (from the server's metrics, so the time is known to ${formatSeconds((at - before.at) / 1000)})`
      for (let index = 0; index < count; index++) {
        const time = before.at + ((index + 0.5) * (at - before.at)) / count
        this.#note({time, text, resource: label('resource'), apiGroup: label('group')})
      }
    }
  }

  #note({time, text, resource = '', apiGroup, namespace, name = '*'}: NotedRequest): void {
    if (namespace && !this.intake.wants(namespace)) return
    const kind = this.watcher.kindOf(apiGroup ? `${resource}.${apiGroup}` : resource) ?? resource
    // The audit log puts a namespace inside itself.
    const folder = namespaceFolder(this.cluster.name, resource === 'namespaces' ? undefined : namespace)
    const object = `${kind}/${name}`.replace(/\s/g, '_')
    this.cluster.writer.append(`${folder}/requests.log`, `${stamp(time)} ${object} ${text}\n`, time)
  }
}

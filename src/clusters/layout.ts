import {hexDigest} from '../system/digest.ts'
import {DEVICE_NAME} from '../system/paths.ts'

/** Stands for the namespace of objects that have none. No namespace can be called this. */
const CLUSTER_WIDE = '_cluster'
const LONGEST_NAME = 100
const LOG_FILE =
  /^([^/]+)\/([^/]+)\/(?:(events|requests)|([^/.]+)(?:\.[^/]*)?\/([^/]+)\/(?:history|logs\/([^/.]+)(?:\.restart-\d+)?))(?:\.part-\d+)?\.log$/

/** What a file's path says about its lines. */
export type FileSubject = {readonly cluster: string; readonly namespace?: string} & (
  | {readonly holds: 'event' | 'request'}
  | {readonly holds: 'history'; readonly object: string}
  | {readonly holds: 'log' | 'node-log'; readonly object: string; readonly container: string}
)

/** Escapes an object's name so that `portableName` leaves it alone, and it can be read back. `~3A` is a colon. */
export function fileName(name: string): string {
  const escaped = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '~$&')
  const safe = name.replace(/[^a-z0-9.-]+|^\.|\.$/g, escaped)
  if (DEVICE_NAME.test(safe)) return escaped(safe.slice(0, 1)) + safe.slice(1)
  if (safe.length <= LONGEST_NAME) return safe
  const digest = hexDigest(name, 8)
  return `${safe.slice(0, LONGEST_NAME - 9).replace(/~.?$/, '')}-${digest}`
}

function originalName(file: string): string {
  return file.replace(/(~[0-9A-F]{2})+/g, hex => Buffer.from(hex.replaceAll('~', ''), 'hex').toString())
}

/** A cluster's folder, named after its context, and unlike those in `taken`. */
export function clusterFolder(context: string, taken: readonly string[]): string {
  const slug =
    context
      .replace(/[^\w.@-]+/g, '-')
      .slice(-60)
      .replace(/^[.-]+|[.-]+$/g, '') || 'cluster'
  const base = DEVICE_NAME.test(slug) ? `cluster-${slug}` : slug
  for (let count = 1; ; count++) {
    const name = count === 1 ? base : `${base}-${count}`
    if (!taken.some(other => other.toLowerCase() === name.toLowerCase())) return name
  }
}

export function namespaceFolder(cluster: string, namespace: string | undefined): string {
  return `${cluster}/${namespace ? fileName(namespace) : CLUSTER_WIDE}`
}

/** `kind` is `Pod`, or `Widget.example.com` for a custom resource. */
export function objectFolder(
  cluster: string,
  kind: string,
  {name, namespace}: {readonly name: string; readonly namespace?: string}
): string {
  const folder = kind.replace(/[^\w.-]/g, '-').slice(0, LONGEST_NAME)
  return `${namespaceFolder(cluster, namespace)}/${folder}/${fileName(name)}`
}

export function logFile(folder: string, container: string, restart = 0): string {
  return `${folder}/logs/${fileName(container)}${restart > 0 ? `.restart-${restart}` : ''}.log`
}

/** Where a log goes on once its first file is full. */
export function partFile(file: string, part: number): string {
  return part === 1 ? file : file.replace(/\.log$/, `.part-${part}.log`)
}

export function subjectOf(file: string): FileSubject | undefined {
  const [, cluster, scope, list, kind, name, container] = LOG_FILE.exec(file) ?? []
  if (!cluster || !scope) return undefined
  const about = {cluster, ...(scope !== CLUSTER_WIDE && {namespace: originalName(scope)})}
  if (!name) return {...about, holds: list === 'events' ? 'event' : 'request'}
  const object = `${kind}/${originalName(name)}`
  if (!container) return {...about, holds: 'history', object}
  return {...about, holds: kind === 'Node' ? 'node-log' : 'log', object, container: originalName(container)}
}

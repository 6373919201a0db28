import {delimiter, dirname, resolve} from 'node:path'
import {parseDocument} from 'yaml'
import {credentialsIn, looksSecret} from '../secrets/names.ts'
import {hexDigest} from '../system/digest.ts'
import {tryReadText} from '../system/files.ts'
import type {Environment} from '../system/process.ts'
import {type Fields, isFields} from './objects.ts'

export interface KubeContext {
  /** A list like `$KUBECONFIG`'s, if its parts are in several files. */
  readonly file: string
  readonly name: string
  /** Without any user name and password. */
  readonly server: string
  /** The name in its certificate, if that is not its host. */
  readonly serverName?: string
  /** Equal for contexts that go to the same server. */
  readonly address: string
  /** Equal for contexts that go there as the same user. */
  readonly access: string
  readonly namespace: string
  /** Requests go through the cluster's `proxy-url`. */
  readonly proxied: boolean
  /** Unset where the user has named the file. */
  readonly origin?: 'found' | 'envtest'
  /** For its kubectl, if not the step's. */
  readonly env?: Environment
  /** Where its server writes an audit log, if ours turned one on. */
  readonly auditLog?: string
}

/** A file's contexts, clusters and users by name. */
interface Sections extends Readonly<Record<'context' | 'cluster' | 'user', ReadonlyMap<string, Fields>>> {
  readonly file: string
}

export interface Kubeconfig {
  readonly sections?: Sections
  readonly contexts: readonly KubeContext[]
  /** Of every user in the file, since a test may print the whole file. */
  readonly credentials: readonly string[]
  /** Each completes "the kubeconfig FILE …", and quotes nothing from it but names. */
  readonly faults: readonly {readonly context?: string; readonly text: string}[]
}

export function parseKubeconfig(file: string, text: string): Kubeconfig {
  const document = parseDocument(text, {uniqueKeys: false})
  const [error] = document.errors
  if (error) {
    const fault = {text: `is not valid YAML at line ${error.linePos?.[0].line}`}
    return {contexts: [], credentials: credentialsIn(text), faults: [fault]}
  }
  const config: unknown = document.toJS({maxAliasCount: -1})
  const sections = {
    file,
    context: named(config, 'context'),
    cluster: named(config, 'cluster'),
    user: named(config, 'user')
  }
  const contexts: KubeContext[] = []
  const faults: {context?: string; text: string}[] = []
  for (const name of sections.context.keys()) {
    const context = resolveContext(name, [sections])
    if (context) contexts.push(context)
    else faults.push({context: name, text: `has no server for the context ${name}`})
  }
  if (contexts.length + faults.length === 0) faults.push({text: 'has no context'})
  const credentials = [...sections.user.values()]
    .flatMap(user => [...credentialsOf(user), readBeside(file, user.tokenFile), readBeside(file, user['client-key'])])
    .filter((value): value is string => typeof value === 'string' && value !== '')
  return {sections, contexts, credentials, faults}
}

/** The contexts of the files in a `$KUBECONFIG`. As in kubectl, the first file that has a name wins. */
export function mergeContexts(configs: readonly Kubeconfig[]): KubeContext[] {
  const files = configs.flatMap(({sections}) => sections ?? [])
  const names = new Set(files.flatMap(({context}) => [...context.keys()]))
  return [...names].flatMap(name => resolveContext(name, files) ?? [])
}

function resolveContext(name: string, files: readonly Sections[]): KubeContext | undefined {
  const find = (section: 'context' | 'cluster' | 'user', key: unknown): [Fields, string?] => {
    const home = files.find(it => it[section].has(String(key)))
    return [home?.[section].get(String(key)) ?? {}, home?.file]
  }
  const [context, contextFile] = find('context', name)
  const [[cluster, clusterFile], [user, userFile]] = [find('cluster', context.cluster), find('user', context.user)]
  const server = serverOf(cluster.server)
  // With no server, kubectl would fall back to one that nobody named.
  if (!server) return undefined
  const certificates = [
    readBeside(clusterFile, cluster['certificate-authority']),
    readBeside(userFile, user['client-certificate'])
  ]
  return {
    file: files
      .map(({file}) => file)
      .filter(file => [contextFile, clusterFile, userFile].includes(file))
      .join(delimiter),
    name,
    server,
    serverName: cluster['tls-server-name'] ? String(cluster['tls-server-name']) : undefined,
    address: JSON.stringify([server, cluster['proxy-url'], cluster['tls-server-name']]),
    access: hexDigest(JSON.stringify([cluster, user, certificates]), 64),
    namespace: String(context.namespace || 'default'),
    proxied: !!cluster['proxy-url']
  }
}

function readBeside(file: string | undefined, path: unknown): string | undefined {
  return file && typeof path === 'string' ? tryReadText(resolve(dirname(file), path))?.trim() : undefined
}

function named(config: unknown, field: string): Map<string, Fields> {
  const list = isFields(config) && config[`${field}s`]
  const items = Array.isArray(list) ? list.filter(isFields) : []
  return new Map(items.map(item => [String(item.name), isFields(item[field]) ? item[field] : {}]))
}

function serverOf(server: unknown): string | undefined {
  if (typeof server !== 'string' || server === '') return undefined
  const text = server.includes('://') ? server : `https://${server}`
  if (!URL.canParse(text)) return undefined
  const {protocol, host, pathname} = new URL(text)
  return `${protocol}//${host}${pathname.replace(/(?<!\/)\/+$/, '')}`
}

function credentialsOf(user: Fields): unknown[] {
  const key = user['client-key-data']
  const provider = isFields(user['auth-provider']) ? user['auth-provider'].config : undefined
  const exec = isFields(user.exec) ? user.exec : {}
  const env = Array.isArray(exec.env) ? exec.env.filter(isFields) : []
  const args = Array.isArray(exec.args) ? exec.args.map(String) : []
  const flags = args.map((arg, at) => (arg.includes('=') ? arg.split(/=(.*)/s) : [arg, args[at + 1]]))
  const settings = [
    ...Object.entries(isFields(provider) ? provider : {}),
    ...env.map(({name, value}) => [name, value]),
    ...flags.filter(([flag, value]) => flag?.startsWith('-') && !value?.startsWith('-'))
  ]
  return [
    user.token,
    user.password,
    key,
    typeof key === 'string' && Buffer.from(key, 'base64').toString(),
    user['client-certificate-data'],
    ...settings.filter(([name]) => looksSecret(String(name))).map(([, value]) => value)
  ]
}

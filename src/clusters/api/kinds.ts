import type {KubeObject} from '../objects.ts'
import type {Connection} from './connection.ts'
import {type ApiError, asApiError} from './request.ts'

export interface ResourceKind {
  /** As RBAC and kubectl name it: `pods`, `deployments.apps`. */
  readonly id: string
  /** `Pod`, or `Widget.example.com` for a custom resource. */
  readonly folder: string
  readonly kind: string
  readonly apiVersion: string
  readonly plural: string
  readonly namespaced: boolean
  readonly watchable: boolean
}

/** One kind, in one namespace or in all. */
export interface KindScope {
  readonly kind: ResourceKind
  readonly namespace?: string
}

interface Resource {
  readonly name: string
  readonly kind: string
  readonly namespaced: boolean
  readonly verbs?: readonly string[]
}

interface Group {
  readonly preferredVersion?: {readonly groupVersion: string}
  readonly versions?: readonly {readonly groupVersion: string}[]
}

interface Definition {
  readonly spec?: {
    readonly group: string
    readonly scope: string
    readonly names: {readonly plural: string; readonly kind: string}
    readonly versions?: readonly {readonly name: string; readonly served: boolean; readonly storage: boolean}[]
  }
}

interface ListPage {
  readonly metadata?: {readonly resourceVersion?: string; readonly continue?: string}
  readonly items?: readonly KubeObject[] | null
}

export const ALL_GROUPS = 'all groups'
export const DEFINITIONS = 'customresourcedefinitions.apiextensions.k8s.io'
/** Noise; a second view of the core events; and a kind whose listing makes the server probe its neighbours. */
const LEFT_OUT = /^(lease(s|candidates)\.coordination\.k8s\.io|events\.events\.k8s\.io|componentstatuses)$/

function toKind(apiVersion: string, {name, kind, namespaced, verbs}: Resource): ResourceKind {
  const group = apiVersion.includes('/') ? apiVersion.split('/')[0] : ''
  const builtIn = /^([a-z]*|[a-z]+(\.authorization|\.apiserver)?\.k8s\.io)$/.test(group ?? '')
  return {
    id: group ? `${name}.${group}` : name,
    folder: builtIn ? kind : `${kind}.${group}`,
    kind,
    apiVersion,
    plural: name,
    namespaced,
    watchable: verbs?.includes('watch') ?? false
  }
}

function versionPath(apiVersion: string): string {
  return `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`
}

export function listPath({kind, namespace}: KindScope): string {
  return `${versionPath(kind.apiVersion)}${namespace ? `/namespaces/${encodeURIComponent(namespace)}` : ''}/${kind.plural}`
}

/** Every kind that can be listed, in its group's preferred version where it has that. */
export async function discoverKinds(
  connection: Connection,
  signal: AbortSignal,
  onFailure: (apiVersion: string, error: ApiError) => void
): Promise<ResourceKind[]> {
  const read = <T>(path: string, what: string): Promise<T | undefined> =>
    connection.json<T>(path, signal).catch(cause => {
      const error = asApiError(cause)
      // A group may be removed at any time.
      if (error.status !== 404 || what === 'v1') onFailure(what, error)
      return undefined
    })
  const {groups = []} = (await read<{groups?: Group[]}>('/apis', ALL_GROUPS)) ?? {}
  const versions = groups.flatMap(group => [group.preferredVersion ?? [], group.versions ?? []].flat())
  const lists = await Promise.all(
    [...new Set(['v1', ...versions.map(it => it.groupVersion)])].map(async version => {
      const resources = (await read<{resources?: Resource[]}>(versionPath(version), version))?.resources ?? []
      return resources.filter(it => !it.name.includes('/') && it.verbs?.includes('list')).map(it => toKind(version, it))
    })
  )
  const kinds = new Map<string, ResourceKind>()
  for (const kind of lists.flat()) if (!kinds.has(kind.id) && !LEFT_OUT.test(kind.id)) kinds.set(kind.id, kind)
  return [...kinds.values()]
}

/** Lists page by page, as things are or as they were at `version`. Gives the version to watch from. */
export async function listObjects(
  {connection, signal}: {readonly connection: Connection; readonly signal: AbortSignal},
  {kind, namespace}: KindScope,
  onObject: (object: KubeObject) => void,
  version?: string
): Promise<string> {
  for (let from = version ? `&resourceVersion=${version}&resourceVersionMatch=Exact` : ''; ; ) {
    const {items, metadata} = await connection.json<ListPage>(`${listPath({kind, namespace})}?limit=250${from}`, signal)
    // Items of built-in kinds do not say what they are.
    const type = {kind: kind.kind, apiVersion: kind.apiVersion}
    for (const item of items ?? []) onObject({...type, ...item})
    if (!metadata?.continue) return metadata?.resourceVersion ?? ''
    from = `&continue=${encodeURIComponent(metadata.continue)}`
  }
}

/** The kind that a CustomResourceDefinition defines, once it is served. This is sooner than discovery has it. */
export function kindDefinedBy(definition: KubeObject): ResourceKind | undefined {
  const {spec} = definition as Definition
  const served = spec?.versions?.filter(version => version.served) ?? []
  const version = served.find(it => it.storage) ?? served[0]
  const ready = definition.status?.conditions?.some(({type, status}) => type === 'Established' && status === 'True')
  if (!spec || !version || !ready) return undefined
  const {plural: name, kind} = spec.names
  return toKind(`${spec.group}/${version.name}`, {name, kind, namespaced: spec.scope !== 'Cluster', verbs: ['watch']})
}

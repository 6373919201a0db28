import {type Fields, isFields} from '../secrets/kubernetes.ts'

export {type Fields, isFields}

export interface Condition {
  readonly type?: string
  readonly status?: string
  readonly reason?: string
  readonly message?: string
  readonly lastTransitionTime?: string
}

export interface Termination {
  readonly reason?: string
  readonly exitCode?: number
  readonly startedAt?: string
  readonly finishedAt?: string
}

interface ContainerState {
  readonly waiting?: {readonly reason?: string; readonly message?: string}
  readonly running?: {readonly startedAt?: string}
  readonly terminated?: Termination
}

export interface ContainerStatus {
  readonly name: string
  readonly restartCount?: number
  readonly state?: ContainerState
  readonly lastState?: ContainerState
}

/** The fields that one client has set. */
export interface ManagedFields {
  readonly manager?: string
  readonly operation?: string
  readonly subresource?: string
  readonly time?: string
  readonly fieldsV1?: Fields
}

/** What is read of any object. `spec` and `status` have this shape only in pods, nodes and namespaces. */
export interface KubeObject {
  readonly metadata: {
    readonly name: string
    readonly namespace?: string
    readonly uid?: string
    readonly resourceVersion?: string
    readonly creationTimestamp?: string
    readonly deletionTimestamp?: string
    readonly managedFields?: readonly ManagedFields[]
    readonly finalizers?: readonly string[]
    readonly labels?: Readonly<Record<string, string>>
    readonly annotations?: Readonly<Record<string, string>>
  }
  readonly spec?: {
    readonly nodeName?: string
    readonly providerID?: string
    readonly containers?: readonly {readonly name: string}[]
    readonly initContainers?: readonly {readonly name: string}[]
  }
  readonly status?: {
    readonly phase?: string
    readonly nodeInfo?: {readonly bootID?: string}
    readonly conditions?: readonly Condition[]
    readonly containerStatuses?: readonly ContainerStatus[]
    readonly initContainerStatuses?: readonly ContainerStatus[]
    readonly ephemeralContainerStatuses?: readonly ContainerStatus[]
  }
}

const NOISY_FIELDS = new Set(['managedFields', 'lastHeartbeatTime', 'lastProbeTime', 'renewTime', 'selfLink'])
const NOISY_ANNOTATIONS = new Set([
  'kubectl.kubernetes.io/last-applied-configuration',
  'control-plane.alpha.kubernetes.io/leader',
  'endpoints.kubernetes.io/last-change-trigger-time'
])

/** The object as JSON, without what changes all the time or only repeats the rest. */
export function withoutNoise(object: unknown, indent?: number): string {
  return JSON.stringify(object, unlessNoise, indent)
}

function unlessNoise(key: string, value: unknown): unknown {
  if (NOISY_FIELDS.has(key) || NOISY_ANNOTATIONS.has(key)) return undefined
  // Schemas are most of the bytes in a cluster with many operators.
  if (key === 'openAPIV3Schema') return '[left out]'
  const empty = key === 'annotations' && isFields(value) && Object.keys(value).every(k => NOISY_ANNOTATIONS.has(k))
  return empty ? undefined : value
}

/** Whether this is one of the 200 or so objects that the API server makes in every cluster, and nobody has touched it. */
export function isStock({metadata: {labels, annotations, managedFields = []}}: KubeObject): boolean {
  const builtIn =
    labels?.['kubernetes.io/bootstrapping'] ??
    labels?.['kube-aggregator.kubernetes.io/automanaged'] ??
    annotations?.['apf.kubernetes.io/autoupdate-spec']
  return (
    !!builtIn && managedFields.every(({manager = ''}) => /^(kube-apiserver|api-priority-and-fairness-)/.test(manager))
  )
}

export function containerStatuses({status}: KubeObject): ContainerStatus[] {
  return [
    ...(status?.initContainerStatuses ?? []),
    ...(status?.containerStatuses ?? []),
    ...(status?.ephemeralContainerStatuses ?? [])
  ]
}

/** Epoch milliseconds of an API time, which may be absent or null. */
export function timeOf(text: string | null | undefined): number | undefined {
  return Date.parse(text ?? '') || undefined
}

/** Most API times are whole seconds. For what was reported at once, the time of receipt is more exact. */
export function refineTime(reported: number | undefined, now: number): number {
  return reported === undefined || (reported % 1000 === 0 && now - reported < 2000) ? now : reported
}

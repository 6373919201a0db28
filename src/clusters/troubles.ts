import {type ContainerStatus, containerStatuses, type KubeObject, type Termination, timeOf} from './objects.ts'
import type {TroubleKind} from './record.ts'

/** A state of one object that often explains a failure. */
export interface Trouble {
  readonly kind: TroubleKind
  readonly container?: string
  /** Completes "Pod/web-0 …". After a colon comes what Kubernetes says of it. */
  readonly text: string
  /** When it began, as far as the object says. */
  readonly since?: number
  /** True for what happened at `since` and does not last. */
  readonly moment?: boolean
}

const PULL_FAILURE = /^(ErrImagePull|ImagePullBackOff|ErrImageNeverPull|InvalidImageName|RegistryUnavailable)$/
const START_FAILURE =
  /^(CreateContainerConfigError|CreateContainerError|RunContainerError|StartError|ContainerCannotRun|P\w+HookError)$/
const NODE_SHORTAGES: Readonly<Record<string, string>> = {
  MemoryPressure: 'memory',
  DiskPressure: 'disk space',
  PIDPressure: 'process ids'
}
const NAMESPACE_HELD = /^Namespace(FinalizersRemaining|Deletion.*Failure)$/

/** `kind` is the kind's folder name, so a custom resource called Pod is not taken for one. */
export function troublesOf(kind: string, object: KubeObject): Trouble[] {
  const troubles = kind === 'Pod' ? podTroubles(object) : kind === 'Node' ? nodeTroubles(object) : []
  const since = timeOf(object.metadata.deletionTimestamp)
  if (since === undefined) return troubles
  const conditions = kind === 'Namespace' ? (object.status?.conditions ?? []) : []
  const holds = [
    ...(object.metadata.finalizers ?? []).map(name => `the finalizer ${name}`),
    ...conditions.filter(it => it.status === 'True' && NAMESPACE_HELD.test(it.type ?? '')).map(it => `"${it.message}"`)
  ]
  if (holds.length === 0) return troubles
  return [
    ...troubles,
    {kind: 'stuck-finalizer', since, text: `could not finish being deleted: it waited on ${holds.join(', ')}`}
  ]
}

function because(reason: string | undefined): string {
  return reason ? `: ${reason}` : ''
}

function nodeTroubles(node: KubeObject): Trouble[] {
  return (node.status?.conditions ?? []).flatMap(
    ({type = '', status, reason, message, lastTransitionTime}): Trouble[] => {
      const [since, why] = [timeOf(lastTransitionTime), because(message || reason)]
      if (type === 'Ready')
        return status === 'True' ? [] : [{kind: 'node-not-ready', since, text: `was not ready${why}`}]
      const lacking = status === 'True' && Object.hasOwn(NODE_SHORTAGES, type) && NODE_SHORTAGES[type]
      return lacking ? [{kind: 'node-pressure', since, text: `was short of ${lacking}${why}`}] : []
    }
  )
}

function podTroubles(pod: KubeObject): Trouble[] {
  const [scheduled, ready, disruption] = ['PodScheduled', 'ContainersReady', 'DisruptionTarget'].map(name =>
    pod.status?.conditions?.find(({type}) => type === name)
  )
  const created = pod.metadata.creationTimestamp
  if (scheduled?.status === 'False' && scheduled.reason === 'Unschedulable') {
    const text = `could not be scheduled${because(scheduled.message)}`
    return [{kind: 'unschedulable', since: timeOf(scheduled.lastTransitionTime ?? created), text}]
  }
  const {reason, message} = (pod.status ?? {}) as {reason?: string; message?: string}
  if (disruption?.status === 'True' || reason === 'Evicted') {
    const text = `was evicted${because(message ?? disruption?.message ?? disruption?.reason)}`
    return [{kind: 'evicted', since: timeOf(disruption?.lastTransitionTime), moment: true, text}]
  }
  // The containers of a pod that is being deleted are killed, which is no crash.
  if (pod.metadata.deletionTimestamp) return []
  const since = timeOf(ready?.lastTransitionTime ?? created)
  return containerStatuses(pod).flatMap(status => containerTroubles(status, since))
}

function containerTroubles(status: ContainerStatus, since?: number): Trouble[] {
  const {name: container, state, lastState, restartCount = 0} = status
  const last: (Termination & {message?: string}) | undefined = state?.terminated ?? lastState?.terminated
  const {reason = '', message} = state?.waiting ?? {}
  const ended = {container, since: timeOf(last?.finishedAt), moment: true}
  const neverStarted = START_FAILURE.test(last?.reason ?? '')
  // A container that never ran ends as `ContainerStatusUnknown`.
  const crashed = !!last?.exitCode && last.reason !== 'ContainerStatusUnknown' && !neverStarted
  const troubles: Trouble[] = []
  if (last?.reason === 'OOMKilled') {
    troubles.push({...ended, kind: 'oom-killed', text: `had its container ${container} killed for lack of memory`})
  } else if (crashed) {
    troubles.push({...ended, kind: 'exited', text: `had its container ${container} exit with code ${last?.exitCode}`})
  }
  if (START_FAILURE.test(reason) || (neverStarted && !state?.running)) {
    const why = START_FAILURE.test(reason) ? (message ?? reason) : (last?.message ?? last?.reason)
    const text = `could not start its container ${container}${because(why)}`
    troubles.push({kind: 'cannot-start', container, since, text})
  } else if (reason === 'CrashLoopBackOff' || (crashed && state?.terminated && restartCount > 0)) {
    // For most of its back-off, a real kubelet shows the container as ended.
    const text = `had its container ${container} in a crash loop${last ? ` (exit code ${last.exitCode})` : ''}`
    troubles.push({kind: 'crash-loop', container, since, text})
  }
  if (PULL_FAILURE.test(reason)) {
    const text = `could not pull the image of its container ${container}${because(message ?? reason)}`
    troubles.push({kind: 'image-pull', container, since, text})
  }
  return troubles
}

import {containerStatuses, type KubeObject, type Termination, timeOf} from '../objects.ts'
import type {NodeFiles} from './node-files.ts'

/** One life of one container, from a start to its end. Each has a log of its own. */
export interface Instance {
  readonly container: string
  readonly restart: number
  /** `previous` is what the API calls an instance that has a successor, or waits for one. */
  readonly state: 'waiting' | 'running' | 'ended' | 'previous'
  /** The API gives both in whole seconds. */
  readonly startedAt?: number
  readonly endedAt?: number
}

/** Where one instance's log is: in the record, in the API and on the node. */
export interface LogAddress extends Pick<Instance, 'container' | 'restart'> {
  readonly file: string
  readonly podPath: string
  readonly uid?: string
  readonly nodeFiles: NodeFiles
  readonly nodeFolder: string
  /** It was running before the recorder was, and may have days of log. */
  readonly old: boolean
}

/** The instances that the pod's status tells of. A container that has never started has one that is waiting. */
export function instancesOf(pod: KubeObject): Instance[] {
  const statuses = containerStatuses(pod)
  const planned = [...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? []), ...statuses]
  return [...new Set(planned.map(({name}) => name))].flatMap((container): Instance[] => {
    const {restartCount: restart = 0, state, lastState} = statuses.find(({name}) => name === container) ?? {}
    const [end, lastEnd] = [realEnd(state?.terminated), realEnd(lastState?.terminated)]
    const previous = {container, state: 'previous', ...timesOf(lastEnd)} as const
    // While a container waits to be restarted, `restartCount` still counts the instance that `lastState` tells of.
    if (!state?.running && !end) return [lastEnd ? {...previous, restart} : {container, restart: 0, state: 'waiting'}]
    const current = {container, restart, state: end ? 'ended' : 'running', ...timesOf(end ?? state?.running)} as const
    return restart > 0 ? [{...previous, restart: restart - 1}, current] : [current]
  })
}

function timesOf(life: Termination | undefined): Pick<Instance, 'startedAt' | 'endedAt'> {
  return {startedAt: timeOf(life?.startedAt), endedAt: timeOf(life?.finishedAt)}
}

/** A kubelet says this of a container that it cannot find, as in a pod that was deleted before it started. */
function realEnd(end: Termination | undefined): Termination | undefined {
  return end?.reason === 'ContainerStatusUnknown' ? undefined : end
}

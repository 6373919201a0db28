import pLimit from 'p-limit'
import {describeRound, type RoundName, roundFolder} from '../results/round-names.ts'
import {discoverKinds, listObjects, type ResourceKind} from './api/kinds.ts'
import {asApiError} from './api/request.ts'
import type {Intake} from './intake.ts'
import {objectFolder} from './layout.ts'
import {isStock, type KubeObject, withoutNoise} from './objects.ts'
import type {RecordedCluster} from './recording.ts'

export interface SnapshotRequest {
  readonly round: RoundName
  readonly time: number
  readonly signal: AbortSignal
  /** Something went unanswered, so the whole cluster may have stopped. */
  readonly onTimeout: () => void
}

/** Listed before the rest: they say where to look, and what to keep out of it all. */
const FIRST = ['namespaces', 'secrets']

/** Writes every object as it is now, and brings the logs of containers and kubelets up to now. */
export async function takeSnapshot(cluster: RecordedCluster, intake: Intake, request: SnapshotRequest): Promise<void> {
  const {round, time, signal, onTimeout} = request
  const {connection, writer} = cluster
  const limit = pLimit(16)
  const logs: Promise<void>[] = []
  const collect = (work: Promise<void>): unknown =>
    logs.push(work.catch(error => intake.fail(`logs after ${describeRound(round)}`, asApiError(error))))

  function keep(kind: ResourceKind, object: KubeObject): void {
    if (!intake.admit(kind, object)) return
    // A listing may be ahead of a watch, and would put the history out of order.
    if (!cluster.options.watch || kind.id === 'events') intake.record(kind, object, 'listed')
    if (kind.id === 'events' || isStock(object)) return
    if (kind.id === 'pods') collect(intake.pods.catchUp(object, signal, onTimeout))
    const file = `${objectFolder(cluster.name, kind.folder, object.metadata)}/${roundFolder(round)}.json`
    writer.put(file, `${withoutNoise(object, 2)}\n`, time)
  }

  async function list(kind: ResourceKind, namespace?: string): Promise<void> {
    try {
      await limit(() => listObjects({connection, signal}, {kind, namespace}, object => keep(kind, object)))
    } catch (cause) {
      const error = asApiError(cause)
      if (error.kind === 'timed-out') onTimeout()
      if (error.kind !== 'forbidden') {
        if (error.status !== 404) intake.fail(`${kind.id} after ${describeRound(round)}`, error)
      } else if (!namespace) {
        intake.fail(kind.id, error)
        if (kind.namespaced) await Promise.all(intake.namespacesFor(kind).map(each => list(kind, each)))
      }
    }
    if (kind.id === 'nodes') collect(intake.nodes.capture(signal, {reachable: true}))
  }

  const kinds = await discoverKinds(connection, signal, (version, error) => {
    if (error.kind === 'timed-out') onTimeout()
    intake.fail(`the kinds of ${version}`, error)
  })
  if (kinds.length === 0) throw new Error('It lists no kinds of object.')
  for (const id of FIRST) for (const kind of kinds) if (kind.id === id) await list(kind)
  // Pods lead, since their logs take longest.
  const rest = kinds
    .filter(({id}) => !FIRST.includes(id))
    .sort((a, b) => Number(b.id === 'pods') - Number(a.id === 'pods'))
  await Promise.all(rest.map(kind => list(kind)))
  await Promise.all(logs)
  await intake.pods.drain(signal)
}

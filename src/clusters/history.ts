import type {ResourceKind} from './api/kinds.ts'
import {containerChanges, type LastEnds, restartsBetween, updateLastEnds} from './container-changes.ts'
import {diffFields} from './diff.ts'
import {stamp} from './files.ts'
import {
  eventTime,
  type KubeEvent,
  oneLine,
  renderChange,
  renderContainerChange,
  renderCreation,
  renderEvent,
  renderRestart
} from './history-lines.ts'
import {namespaceFolder, objectFolder} from './layout.ts'
import {managerOf} from './managers.ts'
import {isStock, type KubeObject, refineTime, timeOf, withoutNoise} from './objects.ts'
import {type Trouble, troublesOf} from './troubles.ts'
import type {RecordWriter} from './writer.ts'

/** `listed`: it was in a listing, so it may have been like this for long. */
export type Sighting = 'listed' | 'watched' | 'deleted'

/** The last version of an object. As JSON it takes a fraction of the memory. */
interface LastVersion {
  readonly json: string
  readonly managedFields: string
  readonly lastEnds?: LastEnds
}

/** Turns sightings of one cluster's objects into history.log, events.log and leads.log. Secrets are gone by now. */
export class ObjectHistory {
  /** By the object's folder. */
  readonly #objects = new Map<string, LastVersion>()
  readonly #events = new Map<string, number>()

  constructor(
    private readonly cluster: string,
    private readonly writer: RecordWriter,
    /** Without watches, an object's history would mostly repeat its snapshot. */
    private readonly watched = true
  ) {}

  see(kind: ResourceKind, object: KubeObject, how: Sighting, now = Date.now()): void {
    if (kind.folder === 'Event') {
      this.#seeEvent(object, how, now)
      return
    }
    const folder = objectFolder(this.cluster, kind.folder, object.metadata)
    const [json, managed] = [withoutNoise(object), object.metadata.managedFields ?? []]
    const managedFields = JSON.stringify(managed)
    let known = this.#objects.get(folder)
    if (known?.json === json && how !== 'deleted') {
      // A heartbeat renews its manager's time, and the next change must not be taken for that manager's.
      this.#objects.set(folder, {...known, managedFields})
      return
    }
    let before: KubeObject | undefined = known && JSON.parse(known.json)
    if (before && before.metadata.uid !== object.metadata.uid) {
      this.forget(kind, before.metadata, now)
      before = known = undefined
    }
    const after: KubeObject = JSON.parse(json)
    const earlier = before && known && {object: before, managed: JSON.parse(known.managedFields)}
    // A listing may show several writes as one.
    const manager = how === 'listed' ? undefined : managerOf(earlier, {object: after, managed})
    const write = {version: after.metadata.resourceVersion ?? '', manager}
    const isPod = kind.folder === 'Pod'
    const line = (text: string, time = now): string => `${stamp(time)} ${text}\n`
    const lines = [
      ...(before && isPod ? containerChanges(before, after).map(renderContainerChange) : []),
      ...(before ? diffFields(before, after).map(change => renderChange(write, change)) : [])
    ].map(text => line(text))
    const found = !before && how === 'listed'
    if (found) lines.push(line('created', timeOf(after.metadata.creationTimestamp)), line(`found ${json}`))
    else if (!before && how === 'watched') lines.push(line(renderCreation(manager, json)))
    const restarted = isPod ? restartsBetween(before, after, known?.lastEnds) : []
    lines.push(...restarted.map(restart => line(renderRestart(restart), found ? restart.time : now)))
    if (how === 'deleted') {
      lines.push(line(`deleted ${json}`))
      this.#objects.delete(folder)
    } else {
      this.#objects.set(folder, {
        json,
        managedFields,
        lastEnds: isPod ? updateLastEnds(known?.lastEnds, after) : undefined
      })
    }
    const is = how === 'deleted' ? [] : troublesOf(kind.folder, after)
    const dull =
      ((found && !this.watched) || (how !== 'deleted' && isStock(object))) && is.length + restarted.length === 0
    if (lines.length === 0 || dull) return
    const file = this.writer.append(`${folder}/history.log`, lines.join(''), now)
    this.#noteTroubles(file, before ? troublesOf(kind.folder, before) : [], is, {found, now})
  }

  /** Writes each object as it last was, for a cluster that has ended and can give no snapshot. */
  keepLastStates(now = Date.now()): void {
    for (const [folder, {json, managedFields}] of this.#objects) {
      const object: KubeObject = JSON.parse(json)
      if (isStock({metadata: {...object.metadata, managedFields: JSON.parse(managedFields)}})) continue
      this.writer.put(`${folder}/last-seen.json`, `${JSON.stringify(object, null, 2)}\n`, now)
    }
  }

  /** For an object that a new listing no longer has. */
  forget(kind: ResourceKind, metadata: KubeObject['metadata'], now = Date.now()): void {
    if (kind.folder === 'Event') this.#events.delete(`${metadata.namespace}/${metadata.name}`)
    const known = this.#objects.get(objectFolder(this.cluster, kind.folder, metadata))
    if (known) this.see(kind, JSON.parse(known.json), 'deleted', now)
  }

  #seeEvent(event: KubeEvent, how: Sighting, now: number): void {
    const {namespace, name, resourceVersion} = event.metadata
    const key = `${namespace}/${name}`
    if (how === 'deleted') this.#events.delete(key)
    const version = Number(resourceVersion) || 0
    if (how === 'deleted' || version <= (this.#events.get(key) ?? -1)) return
    this.#events.set(key, version)
    const time = eventTime(event, now)
    const folder = namespaceFolder(this.cluster, eventNamespace(event))
    this.writer.append(`${folder}/events.log`, `${stamp(time)} ${renderEvent(event)}\n`, time)
  }

  #noteTroubles(file: string, was: Trouble[], is: Trouble[], {found, now}: {found: boolean; now: number}): void {
    const same = (a: Trouble) => (b: Trouble) =>
      a.kind === b.kind && a.container === b.container && (a.moment ? a.since === b.since : a.text === b.text)
    const note = (time: number, verb: string, {kind, container, text}: Trouble): unknown =>
      this.writer.append(
        `${this.cluster}/leads.log`,
        `${stamp(time)} ${verb} ${kind} ${file} ${container ?? '-'} ${oneLine(text)}\n`,
        now
      )
    for (const trouble of was) if (!trouble.moment && !is.some(same(trouble))) note(now, 'ended', trouble)
    for (const trouble of is) {
      if (was.some(same(trouble))) continue
      const time = found || trouble.moment ? Math.min(refineTime(trouble.since, now), now) : now
      note(time, trouble.moment ? 'happened' : 'began', trouble)
    }
  }
}

/** Events about nodes and other cluster-wide objects are stored in `default`, but do not belong to it. */
export function eventNamespace({involvedObject, metadata}: KubeEvent): string | undefined {
  const clusterWide = metadata.namespace === 'default' && !involvedObject?.namespace && involvedObject?.kind !== 'Pod'
  return clusterWide ? undefined : metadata.namespace
}

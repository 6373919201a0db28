// Who wrote a change. The API server lists, in `managedFields`, the fields that each client has set, and when it last did.
import {isDeepStrictEqual} from 'node:util'
import {type Fields, isFields, type KubeObject, type ManagedFields} from './objects.ts'

export interface ObjectVersion {
  readonly object: KubeObject
  readonly managed: readonly ManagedFields[]
}

/** One manager's tree of fields, from some field downwards. `manager` is unset in the trees of the earlier version. */
interface OwnedFields {
  readonly manager?: string
  readonly fields: Fields
}

/**
 * The field manager of the one write that led from `before` to `after`.
 * The server keeps no trace of who deletes an object, or of an update that only removes fields.
 */
export function managerOf(before: ObjectVersion | undefined, after: ObjectVersion): string | undefined {
  if (!before) return only(after.managed.map(({manager}) => manager))
  if (before.object.metadata.deletionTimestamp !== after.object.metadata.deletionTimestamp) return undefined
  const renewed = after.managed.filter(entry => !before.managed.some(old => isSameWrite(old, entry)))
  if (renewed.length > 0) return only(renewed.map(({manager}) => manager))
  // Times are whole seconds, so a second write within one second shows only in who owns the changed fields.
  const newest = after.managed.reduce((latest, {time = ''}) => (time > latest ? time : latest), '')
  const claims = [
    ...before.managed.map(({fieldsV1: fields = {}}) => ({fields})),
    ...after.managed.map(({manager, time, fieldsV1: fields = {}}) => (time === newest ? {manager, fields} : {fields}))
  ]
  return only(ownersOfChanges(before.object, after.object, claims))
}

function isSameWrite(a: ManagedFields, b: ManagedFields): boolean {
  return a.manager === b.manager && a.operation === b.operation && a.subresource === b.subresource && a.time === b.time
}

function only(managers: readonly (string | undefined)[]): string | undefined {
  const names = new Set(managers.filter(Boolean))
  return names.size === 1 ? [...names][0] : undefined
}

/** A field counts where no claim goes deeper: who made a map or a list has not written all that is in it. */
function ownersOfChanges(before: unknown, after: unknown, claims: readonly OwnedFields[]): (string | undefined)[] {
  if (after === undefined || isDeepStrictEqual(before, after)) return []
  const steps = new Set(claims.flatMap(({fields}) => Object.keys(fields)).filter(step => step !== '.'))
  if (steps.size === 0) return claims.map(({manager}) => manager)
  return [...steps].flatMap(step => {
    const inner = claims.flatMap(({manager, fields: {[step]: fields}}) => (isFields(fields) ? [{manager, fields}] : []))
    return ownersOfChanges(valueAt(before, step), valueAt(after, step), inner)
  })
}

/** A step is `f:NAME` for a field, `k:{KEYS}` for the list item with those keys, or `v:VALUE` for a member of a set. */
function valueAt(holder: unknown, step: string): unknown {
  const name = step.slice(2)
  if (step.startsWith('f:')) return isFields(holder) && Object.hasOwn(holder, name) ? holder[name] : undefined
  if (!Array.isArray(holder) || !/^[kv]:/.test(step)) return undefined
  const wanted: unknown = JSON.parse(name)
  if (!isFields(wanted)) return holder.find(item => item === wanted)
  return holder.find(item => isFields(item) && Object.entries(wanted).every(([key, value]) => item[key] === value))
}

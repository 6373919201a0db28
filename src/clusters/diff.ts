import {type Fields, isFields} from './objects.ts'
import type {FieldChange} from './record.ts'

/** The fields that differ. Items of a list are matched by `name` or `type` where they have one. */
export function diffFields(before: unknown, after: unknown, path = ''): FieldChange[] {
  if (before === after || path === 'metadata.resourceVersion') return []
  // Going into a new or removed branch gives `status.phase: (none) -> "Ready"`, which can be searched for.
  const [from, to] = [before ?? {}, after ?? {}]
  if (isFields(from) && isFields(to)) {
    const changes = diffMembers(from, to, key => fieldPath(path, key))
    if (changes.length > 0 || (isFields(before) && isFields(after))) return changes
  }
  if (Array.isArray(before) && Array.isArray(after)) {
    const [was, is] = matchItems(before, after) ?? []
    if (was && is) return diffMembers(was, is, key => itemPath(path, key))
  }
  return [{path, ...(before !== undefined && {before}), ...(after !== undefined && {after})}]
}

/** The single values inside a value, with the paths that `diffFields` would give them. */
export function leavesOf(value: unknown, path = ''): [string, unknown][] {
  if (isFields(value)) return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, fieldPath(path, key)))
  if (!Array.isArray(value)) return value === undefined || value === null ? [] : [[path, value]]
  const [items = {}] = matchItems(value, value) ?? []
  return Object.entries(items).flatMap(([key, item]) => leavesOf(item, itemPath(path, key)))
}

function diffMembers(before: Fields, after: Fields, pathOf: (key: string) => string): FieldChange[] {
  const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined)
  const changes: FieldChange[] = []
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, is] = [own(before, key), own(after, key)]
    if (was !== is) for (const change of diffFields(was, is, pathOf(key))) changes.push(change)
  }
  return changes
}

function fieldPath(parent: string, key: string): string {
  if (!/^[\w-]+$/.test(key)) return `${parent}[${JSON.stringify(key)}]`
  return parent ? `${parent}.${key}` : key
}

function itemPath(list: string, key: string): string {
  return `${list}[${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)}]`
}

function matchItems(before: readonly unknown[], after: readonly unknown[]): [Fields, Fields] | undefined {
  for (const field of ['name', 'type']) {
    const [was, is] = [indexBy(before, field), indexBy(after, field)]
    if (was && is) return [was, is]
  }
  if (before.length !== after.length) return undefined
  return [Object.fromEntries(before.entries()), Object.fromEntries(after.entries())]
}

function indexBy(items: readonly unknown[], field: string): Fields | undefined {
  const index = new Map<string, unknown>()
  for (const item of items) {
    const key = isFields(item) && item[field]
    if (typeof key !== 'string' || index.has(key)) return undefined
    index.set(key, item)
  }
  return Object.fromEntries(index)
}

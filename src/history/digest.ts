import {createHash} from 'node:crypto'
import {shorten} from '../system/text.ts'

/** The first characters of a SHA-256, six bits each. */
export function digest(text: string, length: number): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, length)
}

/** Bounds a name, keeping different names apart. */
function bounded(text: string, limit: number): string {
  return text.length <= limit ? text : `${shorten(text, limit - 8)}${digest(text, 8)}`
}

export const storedId = (id: string): string => bounded(id, 1000)
export const storedLabel = (label: string): string => bounded(label, 200)
export const testDigest = (id: string): string => digest(storedId(id), 10)

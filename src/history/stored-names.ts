import {digest} from '../system/digest.ts'
import {shorten} from '../system/text.ts'

/** Bounds a name, keeping different names apart. */
function bounded(text: string, limit: number): string {
  return text.length <= limit ? text : `${shorten(text, limit - 8)}${digest(text, 8)}`
}

export const storedId = (id: string): string => bounded(id, 1000)
export const storedLabel = (label: string): string => bounded(label, 200)
export const testDigest = (id: string): string => digest(storedId(id), 10)

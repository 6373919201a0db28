import {createHash} from 'node:crypto'

/** The first characters of a SHA-256, six bits each. */
export function digest(text: string, length: number): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, length)
}

/** For names on file systems that ignore case, and in place of a commit. */
export function hexDigest(text: string, length: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length)
}

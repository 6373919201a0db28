import {escapeRegExp} from '../../system/text.ts'

/** A Go regular expression for this very text, on one line and fit for a command line. */
export function literal(text: string): string {
  return escapeRegExp(text).replace(/[\p{Cc}\u2028\u2029]/gu, control => `\\x{${control.charCodeAt(0).toString(16)}}`)
}

/** Whether a user's Go regular expression may match. One that JavaScript would read differently always may. */
export function mayMatch(pattern: string, text: string): boolean {
  const caseless = pattern.startsWith('(?i)')
  const source = caseless ? pattern.slice(4) : pattern
  if (/\\[AzQpPx]|\[:/.test(source)) return true
  try {
    return new RegExp(source, caseless ? 'i' : '').test(text)
  } catch {
    return true
  }
}

import {UsageError} from '../system/errors.ts'
import {readDay} from './dates.ts'
import type {EntryKey} from './entry.ts'
import {normalise} from './names.ts'

/** Keys that only inform. Any other one, left empty, would make an entry wider than it looks. */
export const NOTE_KEYS: readonly EntryKey[] = ['owner', 'issue', 'reason']

/** A value from the list or the command line as an Entry holds it. Throws a UsageError with the cause and the fix. */
export function readValue(key: EntryKey, written: string): string | undefined {
  const text = normalise(written)
  if (text === '') {
    if (NOTE_KEYS.includes(key)) return undefined
    throw new UsageError(`"${key}" is empty. Give it a value, in quotes if it starts with "#", or remove it.`)
  }
  if (key === 'until') return readDay(text)
  return key === 'issue' ? text.replace(/^(?:# ?)?(\d+)(?:\.0)?$/, '$1') : text
}

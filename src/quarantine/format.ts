import {unicodeEscape} from '../system/text.ts'
import {ENTRY_KEYS, type EntryFields, type EntryKey} from './entry.ts'

// Written by hand, so that a run with no list never loads the YAML library.

/** A JSON string, which YAML reads too. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, unicodeEscape)
}

const isIssueNumber = (key: EntryKey, value: string): boolean => key === 'issue' && /^[1-9]\d*$/.test(value)

export function yamlValue(key: EntryKey, value: string): string {
  return key === 'until' || isIssueNumber(key, value) ? value : quote(value)
}

export function pairsOf(fields: EntryFields): [EntryKey, string][] {
  return ENTRY_KEYS.flatMap(key => (fields[key] === undefined ? [] : [[key, fields[key]]]))
}

/** One item of a YAML list, with no newline at its end. */
export function entryYaml(fields: EntryFields): string {
  return `- ${pairsOf(fields)
    .map(([key, value]) => `${key}: ${yamlValue(key, value)}`)
    .join('\n  ')}`
}

export function entryJson(fields: EntryFields): string {
  const pairs = pairsOf(fields).map(([key, value]) => `"${key}": ${isIssueNumber(key, value) ? value : quote(value)}`)
  return `{${pairs.join(', ')}}`
}

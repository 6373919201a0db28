import {closest, distance} from 'fastest-levenshtein'
import type {YAMLError} from 'yaml'
import {shorten} from '../system/text.ts'
import {ENTRY_KEYS, type EntryKey} from './entry.ts'
import {quote} from './format.ts'

// Each gives a cause and a fix, to follow `FILE:LINE: `.

export const NOT_A_LIST = 'the file must be a list. Start each entry with "- ", as in: - test: "the name"'

const SYNONYMS: Readonly<Record<EntryKey, readonly string[]>> = {
  test: ['name', 'id'],
  pattern: ['regex', 'glob', 'match'],
  suite: ['class', 'classname', 'package'],
  when: ['error', 'message', 'failure'],
  until: ['expires', 'expiry', 'date'],
  owner: ['team', 'assignee'],
  issue: ['ticket', 'bug', 'link', 'url'],
  reason: ['comment', 'note', 'why', 'description']
}

function keyMeant(written: string): string | undefined {
  const word = written.toLowerCase()
  const nearest = closest(word, ENTRY_KEYS)
  return ENTRY_KEYS.find(key => SYNONYMS[key].includes(word)) ?? (distance(word, nearest) <= 2 ? nearest : undefined)
}

export function unknownKey(key: string): string {
  const meant = keyMeant(key)
  return `unknown key "${key}". ${meant ? `Did you mean "${meant}"?` : `The keys are ${ENTRY_KEYS.join(', ')}.`}`
}

/** `- a: b` is a misspelt key or a name with a colon. */
export function loneKey(key: string, line: string): string {
  const quoting = needsQuotes(line, 'a map')
  return keyMeant(key) ? `${unknownKey(key)} Or else ${quoting}` : quoting
}

const KEY_AND_VALUE = new RegExp(`^((?:- +)?(?:(?:${ENTRY_KEYS.join('|')}): +)?)(.*)`, 's')

/** For text that YAML read as something else; `line` is the line that holds it. */
export function needsQuotes(line: string, readAs: string): string {
  const [, head = '', value = ''] = KEY_AND_VALUE.exec(line.trim()) ?? []
  return `YAML takes ${shorten(value, 200)} for ${readAs}. If it is text, quote it: ${head}${quote(value)}`
}

const READ_AS: readonly (readonly [RegExp, string])[] = [
  [/^\[/, 'a list'],
  [/^\{|: |:$/, 'a map'],
  [/^\*/, 'an alias'],
  [/^&/, 'an anchor'],
  [/^!/, 'a tag'],
  [/^[@`%,|>?\]}]|^["'][^"']*["'].*[^"']$/, 'syntax']
]

const BY_CODE: Partial<Record<YAMLError['code'], string>> = {
  MULTIPLE_DOCS: 'the file holds more than one YAML document. Remove the "---" between them.',
  DUPLICATE_KEY: 'this key is in the entry twice. Remove one, or start a new entry with "- ".',
  BAD_DQ_ESCAPE: 'a backslash is special in double quotes. Double it, or use single quotes.'
}

const STRAY_LINES: readonly (readonly [RegExp, string])[] = [
  [/^<{7}/, 'this is the marker of a merge conflict. Resolve the conflict.'],
  [/^```/, "this is Markdown's code fence. Remove it, and the one that closes it."],
  [/^\s*\/[/*]/, 'neither JSON nor YAML has such comments. Remove it, or use "reason".']
]

const LAYOUT = 'Start each entry with "- test: " or "- pattern: ", and line its keys up under that word.'

/** Where the mistake behind YAML's error most likely is, as an index into `lines`, and what it is. */
export function syntaxMistake(
  error: Pick<YAMLError, 'code' | 'message'>,
  lines: readonly string[],
  reported: number
): [index: number, message: string] {
  for (const [shape, message] of STRAY_LINES) {
    const index = lines.findIndex(line => shape.test(line))
    if (index >= 0) return [index, message]
  }
  const line = lines[reported] ?? ''
  const known = BY_CODE[error.code]
  if (known) return [reported, known]
  if (/^ *\t/.test(line) && !/^\s*[[{"]/.test(line))
    return [reported, 'YAML allows no tabs for indentation. Use spaces.']
  const [, head, value = ''] = KEY_AND_VALUE.exec(line.trim()) ?? []
  const readAs = head && !/^(".*"|'.*')$/.test(value) && READ_AS.find(([shape]) => shape.test(value))?.[1]
  if (readAs) return [reported, needsQuotes(line, readAs)]
  const unclosed = lines.findIndex(text => /^("[^"]*|'[^']*)$/.test(KEY_AND_VALUE.exec(text)?.[2] ?? ''))
  if (unclosed >= 0 && unclosed <= reported) return [unclosed, 'a quote is opened here and not closed. Close it.']
  // A key that is indented too far is read as more of the value above it, and the error is put there.
  const indented = error.code === 'BLOCK_AS_IMPLICIT_KEY' || error.code === 'MULTILINE_IMPLICIT_KEY'
  if (indented && /^\s+\w+:/.test(lines[reported + 1] ?? ''))
    return [reported + 1, `this key belongs to no entry. ${LAYOUT}`]
  const isJson = /^\s*\[/.test(lines.find(text => /^\s*[^\s#]/.test(text)) ?? '')
  return [
    reported,
    `${error.message}. ${isJson ? 'Check the commas, quotes and brackets here and on the line above.' : LAYOUT}`
  ]
}

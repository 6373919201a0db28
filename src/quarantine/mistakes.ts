import {closest, distance} from 'fastest-levenshtein'
import type {YAMLError} from 'yaml'
import {shorten} from '../system/text.ts'
import {ENTRY_KEYS} from './entry.ts'
import {quote} from './format.ts'

// Each gives a cause and a fix, to follow `FILE:LINE: `.

export const NOT_A_LIST = 'the file must be a list. Start each entry with "- ", as in: - test: "the name"'

const SYNONYMS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(['name', 'id'].map(word => [word, 'test'])),
  ...Object.fromEntries(['regex', 'glob', 'match'].map(word => [word, 'pattern'])),
  ...Object.fromEntries(['class', 'classname', 'package'].map(word => [word, 'suite'])),
  ...Object.fromEntries(['error', 'message', 'failure'].map(word => [word, 'when'])),
  ...Object.fromEntries(['expires', 'expiry', 'date'].map(word => [word, 'until'])),
  ...Object.fromEntries(['team', 'assignee'].map(word => [word, 'owner'])),
  ...Object.fromEntries(['ticket', 'bug', 'link', 'url'].map(word => [word, 'issue'])),
  ...Object.fromEntries(['comment', 'note', 'why', 'description'].map(word => [word, 'reason']))
}

export function keyMeant(key: string): string | undefined {
  const word = key.toLowerCase()
  const nearest = closest(word, ENTRY_KEYS)
  if (Object.hasOwn(SYNONYMS, word)) return SYNONYMS[word]
  return distance(word, nearest) <= 2 ? nearest : undefined
}

export function unknownKey(key: string): string {
  const meant = keyMeant(key)
  return `unknown key "${key}". ${meant ? `Did you mean "${meant}"?` : `The keys are ${ENTRY_KEYS.join(', ')}.`}`
}

const KEY_AND_VALUE = new RegExp(`^\\s*((?:- +)?(?:(?:${ENTRY_KEYS.join('|')}): +)?)(.*?)\\s*$`)

/** For text that YAML read as something else; `line` is the line that holds it. */
export function needsQuotes(line: string, readAs: string): string {
  const [, head = '', value = ''] = KEY_AND_VALUE.exec(line) ?? []
  return `YAML takes ${shorten(value, 200)} for ${readAs}. If it is text, quote it: ${head}${quote(value)}`
}

const READ_AS: readonly (readonly [RegExp, string])[] = [
  [/^\[/, 'a list'],
  [/^\{|: |:$/, 'a map'],
  [/^\*/, 'an alias'],
  [/^&/, 'an anchor'],
  [/^!/, 'a tag'],
  [/^[@`%,|>?\]}]|^["'].*["'].*[^"']$/, 'syntax']
]

export function syntaxMistake(error: Pick<YAMLError, 'code' | 'message'>, line: string): string {
  if (error.code === 'TAB_AS_INDENT') return 'YAML does not allow tabs for indentation. Use spaces.'
  if (error.code === 'MULTIPLE_DOCS')
    return 'the file holds more than one YAML document. Remove the "---" between them.'
  if (error.code === 'DUPLICATE_KEY')
    return 'this key is in the entry twice. Remove one, or start a new entry with "- ".'
  if (error.code === 'BAD_DQ_ESCAPE') return 'a backslash is special in double quotes. Double it, or use single quotes.'
  if (/^(<{7}|={7}|>{7})/.test(line)) return 'this is the marker of a merge conflict. Resolve the conflict.'
  const [, head, value = ''] = KEY_AND_VALUE.exec(line) ?? []
  const readAs = head && !/^(".*"|'.*')$/.test(value) && READ_AS.find(([shape]) => shape.test(value))?.[1]
  if (readAs) return needsQuotes(line, readAs)
  return `invalid YAML (${error.message}). Close every quote, start each entry with "- ", and line its keys up.`
}

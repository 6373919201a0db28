// Edits are made in the text, so that every line they do not concern stays as it is.
import {isMap, type ParsedNode, type YAMLMap} from 'yaml'
import {UsageError} from '../system/errors.ts'
import type {Entry, EntryFields} from './entry.ts'
import {entryJson, entryYaml, pairsOf, yamlValue} from './format.ts'
import {type ParsedList, parseList} from './parse.ts'

/** Appends an entry. `source` names the file, and a `.json` one is kept as JSON. */
export function addEntry(text: string, source: string, fields: EntryFields): string {
  const list = parseList(text, source)
  return checked(appended(text, list, fields, source.endsWith('.json')), source, [...entriesOf(list), fields])
}

/** Sets `fields` on the entry at `index`, and keeps its other keys. */
export function updateEntry(text: string, source: string, index: number, fields: EntryFields): string {
  const list = parseList(text, source)
  const {node, entry} = itemAt(list, index)
  const merged = {...entry, ...fields}
  const changes = pairsOf(fields).filter(([key, value]) => entry[key] !== value)
  const expected = entriesOf(list).with(index, merged)
  if (changes.length === 0) return text
  if (isMap(node) && !node.flow) return checked(withKeysSet(text, node, Object.fromEntries(changes)), source, expected)
  const [start, end] = [node.range[0], endOf(node, text)]
  if (list.sequence?.flow || isMap(node)) return checked(splice(text, start, end, entryJson(merged)), source, expected)
  // A bare name becomes a map, and keeps the comment on its line.
  const [first = '', ...rest] = pairsOf(merged).map(([key, value]) => `${key}: ${yamlValue(key, value)}`)
  const indent = ' '.repeat(start - lineStart(text, start))
  const longer = splice(text, lineEnd(text, end), lineEnd(text, end), rest.map(line => `\n${indent}${line}`).join(''))
  return checked(splice(longer, start, end, first), source, expected)
}

/** Removes the entry at `index`, with the comments on its own lines. */
export function removeEntry(text: string, source: string, index: number): string {
  const list = parseList(text, source)
  const {node} = itemAt(list, index)
  const expected = entriesOf(list).toSpliced(index, 1)
  const [start, end] = [node.range[0], endOf(node, text)]
  if (!list.sequence?.flow) {
    const dash = [...text.slice(0, start).matchAll(/^[ \t]*-/gm)].at(-1)?.index ?? start
    return checked(text.slice(0, dash) + text.slice(lineEnd(text, end)).replace(/^\r?\n/, ''), source, expected)
  }
  const comma = /^\s*,/.exec(text.slice(end))?.[0] ?? ''
  const before = text.slice(0, start).trimEnd()
  return checked((comma ? before : before.replace(/,$/, '')) + text.slice(end + comma.length), source, expected)
}

function appended(text: string, {sequence, items}: ParsedList, fields: EntryFields, json: boolean): string {
  const last = items.at(-1)?.node
  if (sequence?.flow && last) {
    const indent = /^[ \t]*/.exec(text.slice(lineStart(text, last.range[0])))?.[0] || '  '
    return splice(text, last.range[1], last.range[1], `,\n${indent}${entryJson(fields)}`)
  }
  if (sequence && last) {
    const indent = ' '.repeat(sequence.range[0] - lineStart(text, sequence.range[0]))
    const end = lineEnd(text, endOf(last, text))
    return splice(text, end, end, `\n${entryYaml(fields)}`.replaceAll('\n', `\n${indent}`))
  }
  const list = json ? `[\n  ${entryJson(fields)}\n]` : entryYaml(fields)
  if (sequence) return splice(text, sequence.range[0], sequence.range[1], list)
  const comments = text.replace(/^(~|null)\s*$/m, '')
  return splice(comments, comments.length, comments.length, `${/(^|\n)$/.test(comments) ? '' : '\n'}${list}\n`)
}

function withKeysSet(text: string, map: YAMLMap.Parsed, changes: EntryFields): string {
  const indent = ' '.repeat(map.range[0] - lineStart(text, map.range[0]))
  const end = lineEnd(text, endOf(map, text))
  const edits = pairsOf(changes).map(([key, value]) => {
    const pair = map.items.find(item => item.key.toString() === key)
    if (!pair) return {from: end, to: end, insert: `\n${indent}${key}: ${yamlValue(key, value)}`}
    const from = pair.key.range[0]
    const to = Math.max(text.indexOf(':', pair.key.range[1]) + 1, pair.value ? endOf(pair.value, text) : 0)
    // In `issue: #123`, what YAML calls a comment is the value.
    const hashed = /^ #\d/.test(text.slice(to)) || text[to - 1] === ':'
    return {from, to: hashed ? lineEnd(text, to) : to, insert: `${key}: ${yamlValue(key, value)}`}
  })
  return edits
    .sort((a, b) => a.from - b.from)
    .reduceRight((edited, {from, to, insert}) => splice(edited, from, to, insert), text)
}

/** Where its last value ends, short of any comment or blank line after it. */
function endOf(node: ParsedNode, text: string): number {
  const last = isMap(node) && !node.flow ? node.items.at(-1) : undefined
  return text.slice(0, (last?.value ?? last?.key ?? node).range[1]).trimEnd().length
}

function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1
}

function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/[\r\n]|$/)
}

function splice(text: string, from: number, to: number, insert: string): string {
  return text.slice(0, from) + (text.includes('\r\n') ? insert.replaceAll('\n', '\r\n') : insert) + text.slice(to)
}

function entriesOf(list: ParsedList): Entry[] {
  return list.items.map(item => item.entry)
}

function itemAt(list: ParsedList, index: number): ParsedList['items'][number] {
  const item = list.items[index]
  if (!item) throw new RangeError(`The list has no entry ${index}.`)
  return item
}

/** YAML has more layouts than these edits know, so the result is read again before anyone saves it. */
function checked(edited: string, source: string, expected: readonly EntryFields[]): string {
  const content = (entries: readonly EntryFields[]): string => entries.map(entryJson).join('\n')
  try {
    if (content(entriesOf(parseList(edited, source))) === content(expected)) return edited
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
  }
  throw new UsageError(
    `This edit would change other entries of ${source}, perhaps through an anchor, so it was not made. Edit the file by hand.`
  )
}

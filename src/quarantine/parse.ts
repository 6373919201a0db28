import type {Document, ParsedNode, Scalar, YAMLSeq} from 'yaml'
import {isAlias, isMap, isScalar, isSeq, parseDocument} from 'yaml'
import {UsageError} from '../system/errors.ts'
import {ENTRY_KEYS, type Entry, type EntryFields, type EntryKey} from './entry.ts'
import {loneKey, NOT_A_LIST, needsQuotes, syntaxMistake, unknownKey} from './mistakes.ts'
import {NOTE_KEYS, readValue} from './values.ts'

export interface ParsedList {
  /** Missing where the text holds nothing but comments. */
  readonly sequence?: YAMLSeq.Parsed
  readonly items: readonly {readonly entry: Entry; readonly node: ParsedNode}[]
}

interface Source {
  readonly text: string
  readonly document: Document.Parsed
}

class Mistake extends Error {
  constructor(
    readonly offset: number,
    message: string
  ) {
    super(message)
  }
}

const MOST_MISTAKES = 10

/** Throws a UsageError with a line for each mistake. Nodes' ranges are offsets into `written`. */
export function parseList(written: string, name: string): ParsedList {
  // Mends what editors and pasting do to line ends and spaces, and keeps every offset.
  const text = written.replace(/\r(?!\n)/g, '\n').replace(/[\u00a0\u202f]/g, ' ')
  // In the failsafe schema every value is text, so `1.10`, `no` and `404` stay as they are.
  const document = parseDocument(text, {schema: 'failsafe', prettyErrors: false})
  const source = {text, document}
  const lineEnds = [...text.matchAll(/\n/g)].map(({index}) => index)
  const lineOf = (offset: number): number => lineEnds.findLastIndex(end => end < offset) + 2
  const failure = (mistakes: readonly Mistake[]): UsageError =>
    new UsageError(mistakes.map(({offset, message}) => `${name}:${lineOf(offset)}: ${message}`).join('\n'))

  // What follows a syntax error is mostly its echo.
  const [error] = [...document.errors, ...document.warnings].sort((a, b) => a.pos[0] - b.pos[0])
  if (error) {
    const [index, message] = syntaxMistake(error, text.split(/\r?\n/), lineOf(error.pos[0]) - 1)
    throw new UsageError(`${name}:${index + 1}: ${message}`)
  }
  const sequence = document.contents
  if (!sequence || (isScalar(sequence) && /^(|~|null)$/.test(sequence.source))) return {items: []}
  if (!isSeq(sequence)) throw failure([new Mistake(sequence.range[0], NOT_A_LIST)])

  const mistakes: Mistake[] = []
  const items = sequence.items.flatMap(node => {
    try {
      return [{node, entry: {...readFields(node, source), source: name, line: lineOf(node.range[0])}}]
    } catch (mistake) {
      if (!(mistake instanceof Mistake)) throw mistake
      mistakes.push(mistake)
      return []
    }
  })
  if (mistakes.length > 0) throw failure(mistakes.slice(0, MOST_MISTAKES))
  return {sequence, items}
}

function lineAt(text: string, offset: number): string {
  return /.*/.exec(text.slice(offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0))?.[0] ?? ''
}

function isNull(node: ParsedNode | null): boolean {
  return isScalar(node) && node.type === 'PLAIN' && /^(null|~)$/.test(node.source)
}

function readFields(node: ParsedNode, source: Source): EntryFields {
  const at = node.range[0]
  if (isNull(node)) throw new Mistake(at, needsQuotes(lineAt(source.text, at), 'nothing'))
  if (!isMap(node)) return {test: readField('test', node, source)}
  const fields: {[key in EntryKey]?: string} = {}
  for (const pair of node.items) {
    const word = isScalar(pair.key) ? String(pair.key.value) : ''
    const key = ENTRY_KEYS.find(known => known === word)
    const offset = pair.key?.range[0] ?? at
    if (!key) {
      const isName = node.items.length === 1 && !/^["']/.test(source.text.slice(offset))
      throw new Mistake(offset, isName ? loneKey(word, lineAt(source.text, at)) : unknownKey(word))
    }
    // JSON's null says that there is none. In YAML, `when: null` may as well be the text to look for.
    const none = isNull(pair.value)
    if (none && key === 'when' && !node.flow)
      throw new Mistake(offset, needsQuotes(lineAt(source.text, offset), 'nothing'))
    const value = none ? undefined : readField(key, pair.value, source, offset)
    if (value !== undefined) fields[key] = value
  }
  if (fields.test && fields.pattern) throw new Mistake(at, 'the entry has both "test" and "pattern". Keep one.')
  if (!fields.test && !fields.pattern) {
    throw new Mistake(
      at,
      'the entry names no test. Add "test" or "pattern", or remove the "-" if it continues the entry above.'
    )
  }
  return fields
}

function readField(
  key: EntryKey,
  node: ParsedNode | null,
  source: Source,
  at = node?.range[0] ?? 0
): string | undefined {
  const misread = (readAs: string): Mistake => new Mistake(at, needsQuotes(lineAt(source.text, at), readAs))
  const target = isAlias(node) ? node.resolve(source.document) : node
  if (target === undefined) throw misread('an alias')
  if (target && !isScalar(target)) throw misread(isSeq(target) ? 'a list' : 'a map')
  let text = String(target?.value ?? '')
  if (isScalar(node) && node.type === 'PLAIN') {
    const isNote = NOTE_KEYS.includes(key)
    if (node.tag || (node.anchor && !source.text.includes(`*${node.anchor}`)))
      throw misread(node.tag ? 'a tag' : 'an anchor')
    const swallowed = !isNote && SWALLOWED_KEY.exec(text)?.[1]
    if (swallowed) throw new Mistake(at, `"${swallowed}:" was read as part of a value. Put a space after the colon.`)
    const cut = cutOff(node, source.text)
    if (cut && isNote) text = key === 'issue' ? text || (/#\d+/.exec(cut)?.[0] ?? '') : `${text}${cut}`
    else if (cut && (key === 'when' || (key !== 'until' && text.includes(' '))))
      throw misread('text and then a comment')
  }
  try {
    return readValue(key, text)
  } catch (error) {
    throw error instanceof UsageError ? new Mistake(at, error.message) : error
  }
}

const SWALLOWED_KEY = new RegExp(`^(${ENTRY_KEYS.join('|')}):(?!:)`)

/** The `#123` that YAML dropped as a comment, from `issue: #123` or `case #2`. */
function cutOff(node: Scalar.Parsed, text: string): string | undefined {
  return (node.value === '' ? /^[ \t]*#\d.*/ : /^ #\d.*/).exec(text.slice(node.range[1]))?.[0]
}

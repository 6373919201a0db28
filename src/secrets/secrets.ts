import {isUtf8} from 'node:buffer'
import type {Environment} from '../system/process.ts'
import {escapeRegExp} from '../system/text.ts'
import {secretsInCommand, secretsInScript} from './commands.ts'
import {masksInFile} from './files.ts'
import {base64Forms, escapedForms, linesOf, numericForms, randomParts, wideForms} from './forms.ts'
import {hasAnchor, Literals} from './literals.ts'
import {credentialsIn, isTooCommon, secretsIn} from './names.ts'
import {mergeSpans, replaceSpans, Scanner, type Span} from './scanner.ts'
import {addShapes} from './shapes.ts'
import {type FindSecrets, MASK} from './stream.ts'

export {looksSecret} from './names.ts'

export interface KnownSecrets {
  readonly env: Environment
  readonly token?: string
  /** The user's own. They are hidden however short or common they are. */
  readonly redact: readonly (string | RegExp)[]
}

/** What must not be published: known values in the forms that programs print, and whatever looks like a credential. */
export interface Secrets {
  add(value: string): void
  /** Learns the secret-looking variables and flags of one of the user's commands. */
  learnCommand(command: {readonly argv: readonly string[]; readonly env?: Environment}): void
  /** Likewise, from a script as it is written, where `${{ secrets.X }}` has put its value. */
  learnScript(script: string): void
  /** Learns the `::add-mask::` values in a file. Runners capture output into their reports, where no console sees it. */
  learnFile(path: string): void
  redact(text: string): string
  readonly find: FindSecrets
  /** Tells `listener` of every value given to `add`, before now and from now on. */
  follow(listener: (value: string) => void): void
}

export function createSecrets(known: KnownSecrets): Secrets {
  const scanner = new Scanner()
  const literals = new Literals(scanner)
  const added = new Set<string>()
  const listeners: ((value: string) => void)[] = []
  const patterns: RegExp[] = []
  // Learning is put off until something is redacted, which a green run may never need.
  let pending = [...secretsIn(known.env), known.token ?? '']
  let ready = false

  function learn(value: string, anywhere: boolean): void {
    const values = [value, ...credentialsIn(value).filter(part => !isTooCommon(part))]
    const forms = values.flatMap(one => [...escapedForms(one), ...base64Forms(one), ...numericForms(one)])
    for (const form of new Set(forms.concat(linesOf(value).flatMap(escapedForms)))) literals.add(form, {anywhere})
    for (const form of [...values, ...linesOf(value)].flatMap(wideForms).filter(hasAnchor))
      literals.add(form, {anywhere})
    for (const part of values.flatMap(randomParts)) literals.addFragments(part)
  }

  function prepare(): void {
    if (!ready) {
      ready = true
      addShapes(scanner)
      for (const item of known.redact) {
        if (typeof item !== 'string') patterns.push(new RegExp(item.source, `${item.flags.replace(/[gmy]/g, '')}gm`))
        else if (hasAnchor(item)) learn(item, true)
        else if (item !== '') patterns.push(new RegExp(escapeRegExp(item), 'g'))
      }
    }
    if (pending.length === 0) return
    for (const value of pending) {
      if (isTooCommon(value.trim())) continue
      learn(value.trim(), false)
      if (value !== value.trim()) learn(value, false)
    }
    pending = []
  }

  const scan = (bytes: Buffer): Span[] => mergeSpans(scanner.scan(bytes).concat(patternSpans(bytes, patterns)))

  function find(bytes: Buffer): Span[] {
    prepare()
    return mergeSpans(scan(bytes).concat(spansAcrossUnseen(bytes, scan))).filter(span => !isInMask(bytes, span))
  }

  function add(value: string): void {
    if (added.has(value)) return
    added.add(value)
    pending.push(value)
    for (const listener of listeners) listener(value)
  }

  return {
    find,
    add,
    learnCommand: ({argv, env = {}}) => [...secretsIn(env), ...secretsInCommand(argv)].forEach(add),
    learnScript: script => secretsInScript(script).forEach(add),
    learnFile: path => masksInFile(path).forEach(add),
    follow(listener) {
      listeners.push(listener)
      for (const value of added) listener(value)
    },
    redact: text => replaceSpans(text, find, MASK)
  }
}

/** A text can be redacted twice, and a user's pattern must not then match the mark of the first time. */
function isInMask(bytes: Buffer, [start, end]: Span): boolean {
  return bytes.subarray(Math.max(0, end - MASK.length), start + MASK.length).includes(MASK)
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with one
const UNSEEN = /\x1b\[[\d;]{0,40}[mK]|\0+/g

/**
 * What shows only once colour codes and zero bytes are gone. `grep` and diffs put colours in the middle of a value, and
 * UTF-16 puts a zero beside each letter, in whichever part of a file it was written.
 */
function spansAcrossUnseen(bytes: Buffer, find: FindSecrets): Span[] {
  if (!bytes.includes(0x1b) && !bytes.includes(0)) return []
  const text = bytes.toString('latin1')
  const unseen = text.matchAll(UNSEEN)
  let next = unseen.next().value
  let removed = 0
  const original = (at: number): number => {
    for (; next && next.index <= at + removed; next = unseen.next().value) removed += next[0].length
    return at + removed
  }
  return find(Buffer.from(text.replace(UNSEEN, ''), 'latin1')).map(([start, end]) => {
    const [from, to] = [original(start), original(end - 1) + 1]
    // An odd number of bytes less would garble the rest of a text in UTF-16.
    return [from, (to - from) % 2 === 1 && bytes[to] === 0 ? to + 1 : to]
  })
}

function patternSpans(bytes: Buffer, patterns: readonly RegExp[]): Span[] {
  if (patterns.length === 0) return []
  // A window of a stream may start and end inside a character.
  let [first, last] = [0, bytes.length]
  while (first < 3 && ((bytes[first] ?? 0) & 0xc0) === 0x80) first++
  while (last > bytes.length - 3 && !isUtf8(bytes.subarray(first, last))) last--
  const encoding = isUtf8(bytes.subarray(first, last)) ? 'utf8' : 'latin1'
  const text = encoding === 'utf8' ? bytes.toString('utf8', first, last) : bytes.toString('latin1', first)
  return patterns.flatMap(pattern => {
    let [index, offset] = [0, first]
    return Array.from(text.matchAll(pattern), (match): Span => {
      offset += Buffer.byteLength(text.slice(index, match.index), encoding)
      index = match.index
      return [offset, offset + Buffer.byteLength(match[0], encoding)]
    })
  })
}

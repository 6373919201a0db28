// A line's template is its fixed words: what is left without numbers, names, paths and the values of fields.
// It is computed for every line of every log, so it is a hash, made in one pass. The log itself then shows which of
// those words vary too.
import {groupBy} from '../system/collections.ts'
import {levelOf} from './log-line.ts'

const [LETTER, DIGIT, JOINER, DOT] = [1, 2, 4, 8]
const CLASSES = Uint8Array.from({length: 256}, (_, code) => {
  const character = String.fromCharCode(code)
  if (code > 127 || /[a-z_]/i.test(character)) return LETTER
  return /\d/.test(character) ? DIGIT : /[-/@]/.test(character) ? JOINER : character === '.' ? DOT : 0
})
const codeOf = (character: string): number => character.charCodeAt(0)
const [QUOTE, APOSTROPHE, BACKSLASH] = [codeOf('"'), codeOf("'"), codeOf('\\')]
const [EQUALS, COLON, BRACKET, SPACE] = [codeOf('='), codeOf(':'), codeOf(']'), codeOf(' ')]
const CAPITAL_Z = codeOf('Z')
/** Further on, a line holds data and no longer its message. */
const LONGEST = 1000
/** Room to look behind the first word, since a read outside the buffer slows every other read down. */
const MARGIN = 3
const bytes = Buffer.alloc(MARGIN + LONGEST)

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15)
const hashesOf = (words: string): Set<number> =>
  new Set(words.split(' ').map(word => [...word].map(codeOf).reduce(mix, 1)))

/** Fields whose values are part of what a line says. */
const TELLING = hashesOf(
  'msg message err error reason level lvl severity levelname status code statusCode status_code resp phase state result event'
)
/** The words of dates, and units of size and time. They change with the numbers beside them. */
const MEASURES = hashesOf(
  'Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec B kB KB MB GB KiB MiB GiB ns us ms s sec min'
)
const METHODS = hashesOf('GET HEAD POST PUT PATCH DELETE')

/** Stands for a word that varies. */
const BLANK = 0
/** A word varies if lines that are otherwise alike have this many there, and so many fixed words for each such word. */
const VARYING = {values: 5, fixedWords: 2}
const HASH_BITS = 0x3fffffff

/** A number that lines share if they say the same of different things. `words` is given the hash of each word. */
export function templateOf(line: string, words?: number[]): number {
  const end = MARGIN + bytes.write(line, MARGIN)
  let template = 1
  let previous = 0
  let awaitsStatus = false
  for (let at = MARGIN; at < end; at++) {
    const start = at
    let word = 1
    let classes = 0
    for (; at < end; at++) {
      const byte = bytes[at] as number
      const kind = CLASSES[byte] as number
      if (kind === 0) break
      classes |= kind
      word = mix(word, byte)
    }
    if (at === start) continue
    const isFixed = (classes & (DIGIT | JOINER)) === 0
    const isSmallNumber = classes === DIGIT && at - start <= 3
    let kept = BLANK
    if (isValue(start, at, end)) {
      if ((isFixed || isSmallNumber) && TELLING.has(previous)) kept = word
    } else if (isFixed) {
      if (at - start > 3 || !MEASURES.has(word)) kept = word
      awaitsStatus ||= (bytes[at - 1] as number) <= CAPITAL_Z && METHODS.has(word)
    } else if (awaitsStatus && isSmallNumber && at - start === 3) {
      // In an access log, 200 and 503 are different things.
      kept = bytes[start] as number
      awaitsStatus = false
    } else if (at - start === 5 && classes === (LETTER | DIGIT) && at + 3 < end && bytes[at + 3] === COLON) {
      // klog's level, as in `E0102 15:04:05`.
      kept = bytes[start] as number
    }
    if (kept !== BLANK) template = mix(template, kept)
    words?.push(kept)
    previous = word
  }
  return template & HASH_BITS
}

/** Whether the word from `start` to `end`, in a line that ends at `length`, is a field's whole value or a name in quotes. */
function isValue(start: number, end: number, length: number): boolean {
  const [before, second, third = 0] = [bytes[start - 1], bytes[start - 2], bytes[start - 3]]
  if (before === EQUALS) return true
  if (before === COLON) return second === QUOTE
  if (before === SPACE) return second === COLON && third === QUOTE
  if (before !== QUOTE && before !== APOSTROPHE) return false
  const after = end < length ? bytes[end] : 0
  if (after !== before) return after === BACKSLASH
  const hasColon = end + 1 < length && bytes[end + 1] === COLON
  const isKey = hasColon && (CLASSES[third] !== LETTER || second !== SPACE)
  const isKlogMessage = third === BRACKET
  return !isKey && !isKlogMessage
}

interface Shape {
  readonly template: number
  readonly words: readonly number[]
}

/**
 * Finds the templates that differ only in words that vary, such as an id with no digit in it. Takes one line of each
 * template, and gives the template that each stands for. Lines of different levels stay apart.
 */
export function learnTemplates(lines: ReadonlyMap<number, string>): (template: number) => number {
  const learned = new Map<number, number>()
  function divide(shapes: readonly Shape[]): void {
    if (shapes.length < 2) return
    const {words} = shapes[0] as Shape
    const columns = words.map((_, at) => {
      const values = new Set(shapes.map(shape => shape.words[at]))
      const isOpen = values.size >= VARYING.values || values.has(BLANK)
      return {at, size: values.size, varies: isOpen && !TELLING.has(words[at - 1] ?? BLANK)}
    })
    const fixed = words.filter((word, at) => word !== BLANK && columns[at]?.size === 1)
    const differing = columns.filter(({size}) => size > 1)
    const [first] = differing.sort((a, b) => Number(a.varies) - Number(b.varies) || a.size - b.size)
    if (first && !(first.varies && fixed.length >= VARYING.fixedWords * differing.length)) {
      for (const part of groupBy(shapes, shape => shape.words[first.at]).values()) divide(part)
    } else for (const {template} of shapes) learned.set(template, fixed.reduce(mix, 1) & HASH_BITS)
  }
  const shapes = [...lines].map(([template, line]) => {
    const words: number[] = []
    templateOf(line, words)
    return {template, words, level: levelOf(line)}
  })
  for (const alike of groupBy(shapes, ({words, level}) => `${words.length} ${level}`).values()) divide(alike)
  return template => learned.get(template) ?? template
}

/** A name without the parts that are generated: `web-5d78c9869d-x7k2p` and `web-0` are both `web`. */
export function stemOf(name: string): string {
  const [first = '', ...rest] = name.split('-')
  const isGenerated = (part: string): boolean => /\d/.test(part) || /^[b-df-hj-np-tv-xz]{5,10}$/.test(part)
  return [first.replace(/\d+/g, ''), ...rest.filter(part => !isGenerated(part))].join('-')
}

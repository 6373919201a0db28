// A line's template is its fixed words: what is left without numbers, names, paths and the values of fields.
// It is computed for every line of every log, so it is a hash, made in one pass.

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
const bytes = Buffer.alloc(LONGEST)

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15)
const hashesOf = (words: string): Set<number> =>
  new Set(words.split(' ').map(word => [...word].map(codeOf).reduce(mix, 1)))

/** Fields whose values are part of what a line says. */
const TELLING = hashesOf(
  'msg message err error reason level lvl severity levelname status code statusCode status_code resp phase state result event'
)
const METHODS = hashesOf('GET HEAD POST PUT PATCH DELETE')

/** A number that lines share if they say the same of different things. */
export function templateOf(line: string): number {
  const end = bytes.write(line)
  let template = 1
  let previous = 0
  let awaitsStatus = false
  for (let at = 0; at < end; at++) {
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
    if (isValue(start, at, end)) {
      if ((isFixed || isSmallNumber) && TELLING.has(previous)) template = mix(template, word)
    } else if (isFixed) {
      template = mix(template, word)
      awaitsStatus ||= (bytes[at - 1] as number) <= CAPITAL_Z && METHODS.has(word)
    } else if (awaitsStatus && isSmallNumber && at - start === 3) {
      // In an access log, 200 and 503 are different things.
      template = mix(template, bytes[start] as number)
      awaitsStatus = false
    } else if (at - start === 5 && classes === (LETTER | DIGIT) && at + 3 < end && bytes[at + 3] === COLON) {
      // klog's level, as in `E0102 15:04:05`.
      template = mix(template, bytes[start] as number)
    }
    previous = word
  }
  return template & 0x3fffffff
}

/** Whether the word from `start` to `end`, in a line of `length` bytes, is a field's whole value or a name in quotes. */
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

/** A name without the parts that are generated: `web-5d78c9869d-x7k2p` and `web-0` are both `web`. */
export function stemOf(name: string): string {
  const [first = '', ...rest] = name.split('-')
  const isGenerated = (part: string): boolean => /\d/.test(part) || /^[b-df-hj-np-tv-xz]{5,10}$/.test(part)
  return [first.replace(/\d+/g, ''), ...rest.filter(part => !isGenerated(part))].join('-')
}

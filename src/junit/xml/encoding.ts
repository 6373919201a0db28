import sax from 'sax'
import {utf16In} from '../../system/text.ts'

/**
 * How a file's bytes become text. Markup is searched in *raw* text, which has one character for each code unit,
 * so that an index in it is also a place in the file. Only what is kept gets decoded.
 */
export interface Encoding {
  /** Bytes in a code unit. */
  readonly width: 1 | 2
  raw(bytes: Buffer): string
  decode(raw: string): string
}

const BEYOND_ASCII = /[\x80-\xff]/
const NEEDS_DECODING = /[&\r\x80-\xff]/
const REFERENCE = /&(?:#(\d{1,8})|#[xX]([\da-fA-F]{1,8})|(\w{2,8}));/g
const DECLARED = /<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)/
/** HTML's names too, which a parser that is not strict knows. */
const {ENTITIES} = sax.parser(false)

function singleBytes(decode: (bytes: Buffer) => string): Encoding {
  return {
    width: 1,
    raw: bytes => bytes.toString('latin1'),
    decode: raw => (BEYOND_ASCII.test(raw) ? decode(Buffer.from(raw, 'latin1')) : raw)
  }
}

const UTF_8 = singleBytes(bytes => {
  const text = bytes.toString('utf8')
  // Without one valid sequence, it was written in the platform's code page, whatever the declaration says.
  return /[\x80-\ufffc]/.test(text) || bytes.includes('\ufffd') ? text : new TextDecoder('windows-1252').decode(bytes)
})
const UTF_16LE: Encoding = {width: 2, raw: bytes => bytes.toString('utf16le'), decode: raw => raw}
const UTF_16BE: Encoding = {...UTF_16LE, raw: bytes => UTF_16LE.raw(Buffer.from(bytes).swap16())}

/** From a file's first bytes. Gives the encoding's name instead where it cannot be read. */
export function detectEncoding(head: Buffer): Encoding | string {
  const [first, second, third, fourth] = head
  if ((first === 0 && second === 0 && fourth) || (first && third === 0 && fourth === 0)) return 'UTF-32'
  const utf16 = utf16In(head)
  if (utf16) return utf16 === 'utf-16le' ? UTF_16LE : UTF_16BE
  if (first === 0xef && second === 0xbb) return UTF_8
  // Short input: the file's first 4 kB.
  const prolog = head.toString('latin1').replace(/<!--.*?-->/gs, '')
  const label = DECLARED.exec(/^\s*<[^>]*/.exec(prolog)?.[0] ?? '')?.[1]
  // .NET declares UTF-16 in files that it then saves as UTF-8.
  if (label === undefined || /^(utf-?(8|16)|(us-)?ascii)/i.test(label)) return UTF_8
  try {
    const decoder = new TextDecoder(label.replace(/^latin-1$/i, 'latin1'))
    return singleBytes(bytes => decoder.decode(bytes))
  } catch {
    return label
  }
}

/** A copy. V8 would keep a whole chunk alive for the sake of one slice of it, unless the slice is very short. */
function detached(slice: string): string {
  return slice.length < 13 ? slice : [slice.charAt(0), slice.slice(1)].join('')
}

/**
 * What raw character data stands for. A bare `&` and an unknown entity stay as they are.
 * Where it is the same as `likely`, that string is given, which spares a copy.
 */
export function decodeText(raw: string, encoding: Encoding, likely?: string): string {
  if (!NEEDS_DECODING.test(raw)) return raw === likely ? likely : detached(raw)
  const text = encoding.decode(detached(raw)).replace(/\r\n?/g, '\n')
  // Go's logs are full of these two, and a replacement without a callback is several times faster.
  return text.replace(/&#xA;/g, '\n').replace(/&#34;/g, '"').replace(REFERENCE, resolveReference)
}

function resolveReference(whole: string, decimal?: string, hex?: string, name?: string): string {
  if (name !== undefined) return typeof ENTITIES[name] === 'string' ? ENTITIES[name] : whole
  const code = hex === undefined ? Number(decimal) : Number.parseInt(hex, 16)
  return code > 0x10ffff ? whole : String.fromCodePoint(code)
}

import {escapeRegExp, unicodeEscape} from '../system/text.ts'
import {isTooCommon} from './names.ts'

// The forms in which programs print a value.

const STRUCTURAL_KEY = /^(apiVersion|kind|name|namespace|type|app|cluster|user|server|current-context)$/

/** `namespace: default` in a secret file says nothing, and is in every other file too. */
function saysNothing(line: string): boolean {
  const [, key, value = ''] = /^(?:- )?"?([\w./-]+)"?(?::(?: +|$)| = )"?(.*?)"?,?$/s.exec(line) ?? []
  return line.startsWith('-----') || (key !== undefined && (STRUCTURAL_KEY.test(key) || isTooCommon(value)))
}

/** The lines of a value, which a log prints with something before each. */
export function linesOf(value: string): string[] {
  const lines = value.includes('\n') ? value.split('\n').map(line => line.trim()) : []
  return lines.filter(line => line.length >= 8 && !saysNothing(line) && !isTooCommon(line))
}

const XML_NAMED: Readonly<Record<string, string>> = {'&': '&amp;', '<': '&lt;', '>': '&gt;'}
/** Beyond this size a value is a file, which nobody puts into a URL or a header. */
const INLINE_BYTES = 8192

/** The value as it is, and escaped for JSON, XML, URLs, shells, string literals and the selectors of our reruns. */
export function escapedForms(value: string): string[] {
  if (/^[\w-]*$/.test(value) || value.length > INLINE_BYTES) return [value]
  const json = JSON.stringify(value).slice(1, -1)
  const quoted = [value, json, json.replace(/[&<>]/g, unicodeEscape), json.replace(/[^ -~]/g, unicodeEscape)]
  quoted.push(
    json.replaceAll('/', '\\/'),
    ...[escapeRegExp(value), JSON.stringify(escapeRegExp(value)).slice(1, -1)],
    // `set -x`, Python's shlex and YAML, then a literal in single quotes, then `printf %q`.
    ...["'\\''", `'"'"'`, "''"].map(quote => value.replaceAll("'", () => quote)),
    json.replaceAll('\\"', '"').replaceAll("'", "\\'"),
    value.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]/g, '\\$&')
  )
  const xml = [...new Set(quoted)].flatMap(text => {
    const least = text.replace(/[&<>]/g, character => XML_NAMED[character] ?? character)
    const quotes = least.replaceAll('"', '&quot;')
    const go = least.replaceAll('"', '&#34;').replaceAll("'", '&#39;').replaceAll('\t', '&#x9;')
    return [
      least,
      quotes,
      ...['&apos;', '&#39;', '&#x27;'].map(quote => quotes.replaceAll("'", quote)),
      go,
      go.replaceAll('\n', '&#xA;')
    ]
  })
  const url = encodeURIComponent(Buffer.from(value).toString())
  const strict = url.replace(/[!'()*]/g, character => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
  return [...quoted, JSON.stringify(json).slice(1, -1), ...xml, url, strict, strict.replaceAll('%20', '+')]
}

/** The value in base64: alone, wrapped into lines, and at each of the three offsets inside a longer text. */
export function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value)
  const alone = bytes.toString('base64')
  if (bytes.length > INLINE_BYTES) return [alone]
  const inside = [0, 1, 2].map(offset =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3))
  )
  const wrapped = alone.length <= 64 ? [] : [/.{1,64}/g, /.{1,76}/g].flatMap(line => alone.match(line) ?? [])
  const forms = [alone, Buffer.from(`${value}\n`).toString('base64'), ...inside, ...wrapped]
  // Shorter ones would turn up in other base64 by chance.
  return forms.filter(form => form.length >= 8).flatMap(form => [form, form.replaceAll('+', '-').replaceAll('/', '_')])
}

/** The value's bytes in UTF-16, less the zeros, which the search passes over. For most accents, that is Latin-1 too. */
export function wideForms(value: string): Buffer[] {
  if (Buffer.byteLength(value) === value.length) return []
  const little = Buffer.from(value, 'utf16le')
  return [little, Buffer.from(little).swap16()].map(bytes => Buffer.from(bytes.filter(byte => byte !== 0)))
}

const HEX = Array.from({length: 256}, (_, byte) => byte.toString(16).padStart(2, '0'))
const DUMPED_BYTES = 256

/** The value's bytes as numbers, as Go, Node, Java, Python, Rust and hex dumps print them. */
export function numericForms(value: string): string[] {
  const bytes = [...Buffer.from(value)]
  if (bytes.length < 6 || bytes.length > INLINE_BYTES) return []
  const hex = bytes.map(byte => HEX[byte])
  const packed = hex.join('')
  const forms = [packed, packed.toUpperCase(), hex.join(' '), bytes.join(' '), bytes.join(','), bytes.join(', ')]
  forms.push(bytes.map(byte => `0x${byte.toString(16)}`).join(', '))
  // A dump has groups of eight, and Node prints only the start of a Buffer.
  for (let at = 0; at + 4 <= Math.min(hex.length, DUMPED_BYTES); at += 8) forms.push(hex.slice(at, at + 8).join(' '))
  return forms
}

const END_CHARACTERS = 128

/** The stretches of a one-word value that look random, so that even a fragment of one can only be the secret's. */
export function randomParts(value: string): string[] {
  if (/\s/.test(value)) return []
  // Of a long token, programs print the two ends.
  const ends =
    value.length > 2 * END_CHARACTERS ? `${value.slice(0, END_CHARACTERS)} ${value.slice(-END_CHARACTERS)}` : value
  const changes = (part: string): number => part.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0
  return (ends.match(/[A-Za-z0-9+/]{10,}/g) ?? []).filter(part => changes(part) >= Math.max(3, part.length / 8))
}

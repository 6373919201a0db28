// The one place where a file's bytes become text.
import {isUtf8} from 'node:buffer'
import type {Transform} from 'node:stream'
import {DecodeStream, decodeBuffer, getEncoding} from 'encoding-sniffer'

/** Room for an XML declaration, but not for an HTML page that a test printed, whose `<meta>` would count too. */
const DECLARATION_BYTES = 100

/** What a file's first bytes say, by a byte order mark, an XML declaration or the zeros in UTF-16. Otherwise `UTF-8`. */
export function encodingOf(head: Buffer): string {
  const start = head.toString('latin1', 0, 4)
  const unmarked = /^([\t-~]\0){2}/.test(start) ? 'UTF-16LE' : /^(\0[\t-~]){2}/.test(start) ? 'UTF-16BE' : 'UTF-8'
  // The web's rules take ASCII for Windows-1252, but a runner that declares it and writes more writes UTF-8.
  if (/^<\?xml [^>]*ascii/i.test(head.toString('latin1', 0, DECLARATION_BYTES))) return 'UTF-8'
  return getEncoding(head, {maxBytes: DECLARATION_BYTES, defaultEncoding: unmarked})
}

/** A whole file, or a part of one whose encoding is known. What is mostly not the UTF-8 it should be is Windows-1252. */
export function toText(bytes: Buffer, encoding = encodingOf(bytes)): string {
  const text = decodeBuffer(bytes, {maxBytes: 0, userEncoding: encoding})
  if (encoding !== 'UTF-8' || isUtf8(bytes)) return text
  const beyondAscii = text.replace(/[^\x80-\uffff]+/g, '')
  return beyondAscii.replaceAll('\ufffd', '').length < beyondAscii.length / 2 ? toText(bytes, 'windows-1252') : text
}

/** Takes bytes and gives strings, for a file of any size. */
export function textStream(encoding: string): Transform {
  return new DecodeStream({maxBytes: 0, userEncoding: encoding})
}

import {closeSync, openSync, readSync, statSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import type {Environment} from '../system/process.ts'
import {MASK_COMMAND, utf16In} from '../system/text.ts'
import {credentialsIn} from './names.ts'

// Secrets that are learned from files.

const VALUE_BYTES = 16 * 1024
const CONFIG_BYTES = 1024 * 1024
const VALUE_END = /[\r\n]|&#x?0{0,8}(?:[AD]|1[03]);|\]\]>|<\/(?:system-|failure|error)/i
const ESCAPES: Readonly<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#34;': '"',
  '&apos;': "'",
  '&#39;': "'",
  '%25': '%',
  '%0D': '\r',
  '%0A': '\n'
}

let buffer: Buffer | undefined

/** The values after `::add-mask::` in a file of any size: plain text, XML or JSON, in UTF-8 or UTF-16. */
export function masksInFile(path: string): string[] {
  const values: string[][] = []
  // Each window repeats the end of the last, so that one of them holds a command with all of its value.
  const step = CONFIG_BYTES - VALUE_BYTES
  let utf16: string | undefined
  for (let start = 0, more = true; more; start += step) {
    const window = readWindow(path, start)
    more = window.length === CONFIG_BYTES
    const repeated = more ? VALUE_BYTES : 0
    if (start === 0) utf16 = utf16In(window)
    // The bytes themselves are always searched, since a log with a NUL may only look like UTF-16.
    values.push(masksIn(window, repeated))
    if (utf16) values.push(masksIn(Buffer.from(new TextDecoder(utf16).decode(window)), repeated / 2))
  }
  return values.flat()
}

/** A command that starts in the last `repeated` bytes is left to the next window. */
function masksIn(bytes: Buffer, repeated: number): string[] {
  const {phrase, key} = MASK_COMMAND
  const values: string[] = []
  for (let at = bytes.indexOf(key); at >= 0; at = bytes.indexOf(key, at + 1)) {
    const from = at + key.length
    if (from - phrase.length >= bytes.length - repeated) break
    if (bytes.toString('latin1', Math.max(0, from - phrase.length), from) !== phrase) continue
    const [value = ''] = bytes.toString('utf8', from, from + VALUE_BYTES).split(VALUE_END, 1)
    values.push(
      value,
      ...[value, ...asJsonLine(value)].map(text =>
        text.replace(/&#?\w+;|%(?:25|0D|0A)/g, code => ESCAPES[code] ?? code)
      )
    )
  }
  return values
}

/** Inside a JSON string, a line ends with `\n`. */
function asJsonLine(text: string): string[] {
  const line = /^(?:[^"\\]|\\[^rn])*(?=\\[rn])/.exec(text)?.[0]
  try {
    return line ? [JSON.parse(`"${line}"`)] : []
  } catch {
    return []
  }
}

/** The credentials in a configuration file, such as a kubeconfig. */
export function credentialsInFile(path: string): string[] {
  return credentialsIn(readWindow(path, 0).toString())
}

/** Tests may print the credentials of a cluster that is not recorded. The files are only read. */
export function kubeconfigCredentials(env: Environment): string[] {
  const home = env.HOME ?? env.USERPROFILE
  const paths = [...(env.KUBECONFIG?.split(delimiter) ?? []), ...(home ? [join(home, '.kube', 'config')] : [])]
  return paths.flatMap(credentialsInFile)
}

/** Valid until the next call. What we cannot read, we cannot publish either, so it counts as empty. */
function readWindow(path: string, start: number): Buffer {
  buffer ??= Buffer.allocUnsafeSlow(CONFIG_BYTES)
  let file: number | undefined
  try {
    if (statSync(path).isFile()) file = openSync(path, 'r')
    return buffer.subarray(0, file === undefined ? 0 : readSync(file, buffer, 0, buffer.length, start))
  } catch {
    return buffer.subarray(0, 0)
  } finally {
    if (file !== undefined) closeSync(file)
  }
}

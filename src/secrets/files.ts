import {closeSync, openSync, readSync, statSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import type {Environment} from '../system/process.ts'
import {credentialsIn} from './names.ts'

// Secrets that are learned from files.

const COMMAND = '::add-mask::'
/** The command's end starts with a rare byte, which makes the search fast. */
const COMMAND_END = 'k::'
const VALUE_BYTES = 16 * 1024
const CONFIG_BYTES = 1024 * 1024
const VALUE_END = /[\r\n]|&#x?0{0,8}(?:[AD]|1[03]);|\]\]>|<\/(?:system-|failure|error)/i
/** By a file's first two bytes: a byte order mark, or the `<` of XML. */
const UTF_16: Readonly<Record<string, string>> = {
  fffe: 'utf-16le',
  '3c00': 'utf-16le',
  feff: 'utf-16be',
  '003c': 'utf-16be'
}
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
  const values: string[] = []
  // Each window repeats the end of the last, so that one of them holds a command with all of its value.
  const step = CONFIG_BYTES - VALUE_BYTES
  let wide: string | undefined
  for (let start = 0, more = true; more; start += step) {
    const window = readWindow(path, start)
    more = window.length === CONFIG_BYTES
    if (start === 0) wide = UTF_16[window.toString('hex', 0, 2)]
    const bytes = wide ? Buffer.from(new TextDecoder(wide).decode(window)) : window
    const repeatedFrom = bytes.length - (wide ? VALUE_BYTES / 2 : VALUE_BYTES)
    for (let at = bytes.indexOf(COMMAND_END); at >= 0; at = bytes.indexOf(COMMAND_END, at + 1)) {
      const from = at + COMMAND_END.length
      if (more && from >= repeatedFrom + COMMAND.length) break
      if (bytes.toString('latin1', Math.max(0, from - COMMAND.length), from) !== COMMAND) continue
      const [value = ''] = bytes.toString('utf8', from, from + VALUE_BYTES).split(VALUE_END, 1)
      values.push(
        value,
        ...[value, ...asJsonLine(value)].map(text =>
          text.replace(/&#?\w+;|%(?:25|0D|0A)/g, code => ESCAPES[code] ?? code)
        )
      )
    }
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

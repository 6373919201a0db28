import {statSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {encodingOf, toText} from '../system/decode.ts'
import {resolveEntities} from '../system/entities.ts'
import {tolerating} from '../system/errors.ts'
import {readBytes, withFile} from '../system/files.ts'
import type {Environment} from '../system/process.ts'
import {masksIn, mentionsMask} from './masks.ts'
import {credentialsIn} from './names.ts'

// Secrets that are learned from files.

/** Searching a larger file takes minutes, so it is never published. */
export const MAX_SEARCHED_BYTES = 16 * 2 ** 30
const LONGEST_VALUE = 16 * 1024
const WINDOW_BYTES = 1024 * 1024
const XML_LINE_END = /&#x?0{0,8}(?:[AD]|1[03]);|\]\]>|<\/(?:system-|failure|error)/gi
const JSON_SYNTAX = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])|"/g

/** The masked values in a file of any size: plain text, XML or JSON. */
export function masksInFile(path: string): string[] {
  const values: string[][] = []
  let encoding: string | undefined
  // Each window repeats the end of the last, so that one of them holds a command with all of its value.
  for (let start = 0, more = true; more; start += WINDOW_BYTES - 2 * LONGEST_VALUE) {
    const window = readWindow(path, start)
    more = window.length === WINDOW_BYTES
    encoding ??= encodingOf(window)
    // Several programs may have added to one log, each in its own encoding.
    const texts = [...new Set([encoding, 'UTF-8'])].map(name => toText(window, name).replaceAll('\0', ''))
    for (const text of texts.filter(mentionsMask).flatMap(readings))
      values.push(masksIn(more ? text.slice(0, text.lastIndexOf('\n') + 1) : text))
  }
  return values.flat().filter(value => value.length <= LONGEST_VALUE)
}

/** What was printed, if the text is plain, if it is XML, and if it is JSON. */
function readings(text: string): string[] {
  const lines = text.replace(XML_LINE_END, '\n')
  const json = lines.replace(JSON_SYNTAX, found => (found === '"' ? '\n' : JSON.parse(`"${found}"`)))
  return [lines, resolveEntities(lines), json]
}

/** The credentials in a configuration file, such as a kubeconfig. */
export function credentialsInFile(path: string): string[] {
  return credentialsIn(toText(readWindow(path, 0)))
}

/** Tests may print the credentials of a cluster that is not recorded. The files are only read. */
export function kubeconfigCredentials(env: Environment): string[] {
  const home = env.HOME ?? env.USERPROFILE
  const paths = [...(env.KUBECONFIG?.split(delimiter) ?? []), ...(home ? [join(home, '.kube', 'config')] : [])]
  return paths.flatMap(credentialsInFile)
}

/** What we cannot read, we cannot publish either, so it counts as empty. */
function readWindow(path: string, start: number): Buffer {
  const stats = tolerating(() => statSync(path))
  if (!stats?.isFile() || stats.size > MAX_SEARCHED_BYTES) return Buffer.alloc(0)
  const length = Math.min(WINDOW_BYTES, stats.size - start)
  return tolerating(() => withFile(path, fd => readBytes(fd, start, length))) ?? Buffer.alloc(0)
}

// Playwright's traces are zips. Each is unpacked, redacted file by file and packed again, so that its viewer opens it.
import {createWriteStream, mkdirSync, readFileSync, statSync} from 'node:fs'
import {join} from 'node:path'
import {pipeline} from 'node:stream/promises'
import {ZipFile} from 'yazl'
import {credentialsIn, isSecret} from '../../secrets/names.ts'
import type {Secrets} from '../../secrets/secrets.ts'
import {RedactingStream} from '../../secrets/stream.ts'
import {tryParseJson} from '../../system/errors.ts'
import {listZip, unpackZip} from '../../system/zip.ts'
import type {EvidenceFile, Screening} from './sources.ts'
import {withheldByContent, withheldByPath} from './withheld.ts'

/** One JSON value a line. */
const EVENTS = /\.(?:trace|network|stacks)$/
const MAX_BYTES = 256 * 1024 * 1024
const SECRET_HEADER = /^(?:(?:proxy-)?authorization|x-[\w-]{0,40}(?:token|key|secret|auth|signature))$/i
/** Shorter cookies hold preferences such as `dark`, which must stay readable everywhere else. */
const SHORTEST_COOKIE = 12

interface TraceEvent {
  readonly callId?: string
  readonly params?: {readonly selector?: string; readonly value?: unknown; readonly text?: unknown}
  readonly message?: string
}

/** Unpacks a zip if it is a trace, and learns the credentials in it. It is packed once all secrets are known. */
export async function openTrace(source: EvidenceFile, screening: Screening): Promise<EvidenceFile | undefined> {
  const names = await listZip(source.path).catch(() => [])
  if (!names.some(name => /^[^/]*\.trace$/.test(name))) return undefined
  const dir = screening.scratch()
  mkdirSync(dir)
  const files = await unpackZip(source.path, dir, {maxBytes: Math.min(MAX_BYTES, 4 * screening.limitBytes)})
  for (const file of files.filter(name => EVENTS.test(name))) {
    const typed = new Map<unknown, string>()
    for (const line of readFileSync(join(dir, file), 'utf8').split('\n')) {
      const event = tryParseJson(line)
      learn(event, '', screening.secrets)
      if (event) learnTyped(event, typed, screening.secrets)
    }
    screening.secrets.learnFile(join(dir, file))
  }
  return {...source, pack: () => pack(source.name, {dir, files}, screening)}
}

/** No snapshot shows a password whose field never took it, or was gone at once. The call's log describes the field. */
function learnTyped({callId, params, message}: TraceEvent, typed: Map<unknown, string>, secrets: Secrets): void {
  const given = params?.value ?? params?.text
  if (typeof given === 'string') typed.set(callId, given)
  const text = typed.get(callId)
  if (text && (/passw|secret/i.test(params?.selector ?? '') || /type="password"/i.test(message ?? '')))
    secrets.add(text)
}

/** A trace holds every request's headers and cookies, the browser's stored state, and what was typed. */
function learn(value: unknown, key: string, secrets: Secrets): void {
  if (typeof value !== 'object' || value === null) return
  const fields = value as Record<string, unknown>
  const {name, value: text, type, password, jsonData, __playwright_value_: typed} = fields
  const addCookie = (cookie: string): unknown => cookie.length >= SHORTEST_COOKIE && secrets.add(cookie)
  if (typeof name === 'string' && typeof text === 'string') {
    const cookies = /^cookie$/i.test(name) ? text.split(/; ?/) : /^set-cookie$/i.test(name) ? text.split('\n') : []
    for (const cookie of cookies) addCookie(cookie.slice(cookie.indexOf('=') + 1).split(';', 1)[0] ?? '')
    if (key === 'cookies' || (key === 'localStorage' && /token|auth|session|secret|key/i.test(name))) addCookie(text)
    if (SECRET_HEADER.test(name)) secrets.add(text.replace(/^\w+ /, ''))
    else if (key !== 'cookies' && cookies.length === 0 && isSecret(name, text)) secrets.add(text)
  }
  if (typeof typed === 'string' && typeof type === 'string' && /^password$/i.test(type)) secrets.add(typed)
  if (typeof password === 'string') secrets.add(password)
  if (typeof jsonData === 'string') credentialsIn(jsonData).forEach(secrets.add)
  for (const [own, item] of Object.entries(fields)) learn(item, Array.isArray(value) ? key : own, secrets)
}

async function pack(
  name: string,
  {dir, files}: {readonly dir: string; readonly files: readonly string[]},
  {secrets, scratch, onOmission}: Screening
): Promise<EvidenceFile> {
  const path = scratch()
  const zip = new ZipFile()
  for (const file of files) {
    const bytes = readFileSync(join(dir, file))
    const reason = withheldByPath(file) ?? withheldByContent(bytes.subarray(0, 16 * 1024))
    const redact = EVENTS.test(file) ? redactEvents : redactBytes
    if (reason) onOmission({kind: 'withheld', what: `${name}/${file}`, detail: reason})
    else zip.addBuffer(redact(bytes, secrets), secrets.redact(file))
  }
  zip.end()
  await pipeline(zip.outputStream, createWriteStream(path))
  return {name, path, size: statSync(path).size, packed: true}
}

function redactBytes(bytes: Buffer, secrets: Secrets): Buffer {
  const pieces: Buffer[] = []
  const stream = new RedactingStream(secrets.find, piece => pieces.push(Buffer.from(piece)))
  stream.write(bytes)
  stream.end()
  return Buffer.concat(pieces)
}

/** Text by text first, since a mask that swallowed a quote would leave a line that the viewer cannot read. */
function redactEvents(bytes: Buffer, {redact}: Secrets): Buffer {
  const lines = bytes
    .toString()
    .split('\n')
    .flatMap(line => {
      const event = tryParseJson(line)
      if (event === undefined) return [redact(line)]
      const clean = redact(JSON.stringify(event, (_, item) => (typeof item === 'string' ? redact(item) : item)))
      return tryParseJson(clean) === undefined ? [] : [clean]
    })
  return Buffer.from(lines.join('\n'))
}

import {createReadStream, type Dirent, lstatSync, readdirSync, writeFileSync} from 'node:fs'
import {sep} from 'node:path'
import {pipeline} from 'node:stream'
import type {EvidenceGap} from '../../clusters/record.ts'
import {credentialsInFile} from '../../secrets/files.ts'
import type {Secrets} from '../../secrets/secrets.ts'
import {encodingOf, textStream} from '../../system/decode.ts'
import {messageOf} from '../../system/errors.ts'
import {readBytes, withFile} from './excerpt.ts'
import {isKubeconfig, withheldByContent, withheldByPath} from './withheld.ts'

/** A file on its way into the evidence. */
export interface Source {
  readonly path: string
  /** Its place in the evidence, with forward slashes. */
  readonly name: string
  readonly size: number
  /** Where a trace's files are, until it is packed again. */
  readonly trace?: {readonly dir: string; readonly files: readonly string[]}
  /** A zip of redacted files. It goes in whole and as it is, or not at all. */
  readonly packed?: boolean
}

export type OnGap = (gap: EvidenceGap) => void

const HEAD_BYTES = 16 * 1024

export function unreadable(what: string, error: unknown): EvidenceGap {
  return {kind: 'unreachable', what, detail: `It could not be read: ${messageOf(error)}`}
}

/** The plain files under `dir`. No link is followed. `entry` is what its folder's listing says of it. */
export function walk(dir: string, name: string, onGap: OnGap, entry?: Dirent): Source[] {
  try {
    const stats = entry?.isDirectory() ? entry : lstatSync(dir, {throwIfNoEntry: false})
    if (!stats) return []
    const reason = stats.isSymbolicLink() ? 'It is a symbolic link.' : withheldByPath(stats.isFile() ? '' : `${name}/`)
    if (reason) onGap({kind: 'withheld', what: name, detail: reason})
    else if (stats.isFile() && 'size' in stats) return [{path: dir, name, size: stats.size}]
    else if (stats.isDirectory()) {
      const entries = readdirSync(dir, {withFileTypes: true})
      return entries.flatMap(inner => walk(dir + sep + inner.name, `${name}/${inner.name}`, onGap, inner))
    }
  } catch (error) {
    onGap(unreadable(name, error))
  }
  return []
}

export interface Vetting {
  readonly secrets: Secrets
  readonly onGap: OnGap
  readonly limitBytes: number
  /** A new path in the staging folder. */
  scratch(): string
}

/** The file in a form that redaction can read, or nothing if it must be withheld. */
export async function vet(source: Source, vetting: Vetting, decodings = 0): Promise<Source | undefined> {
  try {
    let reason = withheldByPath(source.name)
    if (!reason) {
      const head = withFile(source.path, fd => readBytes(fd, 0, Math.min(source.size, HEAD_BYTES)))
      const encoding = head.toString('hex', 0, 2) === '1f8b' ? 'gzip' : encodingOf(head)
      if (/^(gzip|UTF-16)/.test(encoding) && decodings < 2)
        return await vet(await decode(source, encoding, vetting), vetting, decodings + 1)
      const isZip = head.toString('hex', 0, 4) === '504b0304'
      const trace = isZip ? await (await import('./traces.ts')).openTrace(source, vetting) : undefined
      if (trace) return trace
      if (isKubeconfig(head)) credentialsInFile(source.path).forEach(vetting.secrets.add)
      reason = withheldByContent(head)
      if (!reason) vetting.secrets.learnFile(source.path)
    }
    if (!reason) return source
    vetting.onGap({kind: 'withheld', what: source.name, detail: reason})
  } catch (error) {
    vetting.onGap(unreadable(source.name, error))
  }
  return undefined
}

async function decode(source: Source, encoding: string, {scratch, limitBytes, onGap}: Vetting): Promise<Source> {
  const zlib = await import('node:zlib')
  const gzip = encoding === 'gzip'
  const decoder = gzip ? zlib.createGunzip({finishFlush: zlib.constants.Z_SYNC_FLUSH}) : textStream(encoding)
  const path = scratch()
  let size = 0
  writeFileSync(path, '')
  for await (const chunk of pipeline(createReadStream(source.path), decoder, () => {})) {
    const cut = size > limitBytes
    // The declaration of a report would no longer be true.
    const decoded = size === 0 && !gzip ? chunk.replace(/^(<\?xml[^>]*encoding=["'])utf-16\w*/i, '$1UTF-8') : chunk
    const written = Buffer.from(cut ? '…' : decoded)
    writeFileSync(path, written, {flag: 'a'})
    size += written.length
    if (!cut) continue
    onGap({kind: 'over-budget', what: source.name, detail: 'Only its start was unpacked.'})
    break
  }
  return {...source, path, size, name: gzip ? source.name.replace(/\.gz$/, '') : source.name}
}

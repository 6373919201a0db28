import {createReadStream, lstatSync, readdirSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {pipeline} from 'node:stream'
import {constants, createGunzip} from 'node:zlib'
import type {Omission} from '../../clusters/record.ts'
import {credentialsInFile, MAX_SEARCHED_BYTES} from '../../secrets/files.ts'
import type {Secrets} from '../../secrets/secrets.ts'
import {encodingOf, textStream} from '../../system/decode.ts'
import {messageOf} from '../../system/errors.ts'
import {readBytes, withFile} from '../../system/files.ts'
import {isKubeconfig, withheldByContent, withheldByPath} from './withheld.ts'

/** A file on its way into the evidence. */
export interface EvidenceFile {
  readonly path: string
  /** Its path in the evidence, with forward slashes. */
  readonly name: string
  readonly size: number
  /** For a trace, once every secret is known: gives its redacted zip. */
  readonly pack?: () => Promise<EvidenceFile>
  /** A zip of redacted files. It goes in whole and as it is, or not at all. */
  readonly packed?: boolean
}

export type OnOmission = (omission: Omission) => void

const HEAD_BYTES = 16 * 1024

export function unreadable(what: string, error: unknown): Omission {
  return {kind: 'unreachable', what, detail: `It could not be read: ${messageOf(error)}`}
}

/** The plain files under `dir`. Each link, .git folder and unreadable folder is left out and listed. */
export function walk(dir: string, name: string, onOmission: OnOmission): EvidenceFile[] {
  try {
    const stats = lstatSync(dir, {throwIfNoEntry: false})
    if (!stats) return []
    const reason = stats.isSymbolicLink() ? 'It is a symbolic link.' : withheldByPath(stats.isFile() ? '' : `${name}/`)
    if (reason) onOmission({kind: 'withheld', what: name, detail: reason})
    else if (stats.isFile()) return [{path: dir, name, size: stats.size}]
    else if (stats.isDirectory())
      return readdirSync(dir).flatMap(inner => walk(join(dir, inner), `${name}/${inner}`, onOmission))
  } catch (error) {
    onOmission(unreadable(name, error))
  }
  return []
}

export interface Screening {
  readonly secrets: Secrets
  readonly onOmission: OnOmission
  readonly limitBytes: number
  /** A new path in the staging folder. */
  scratch(): string
}

/** The file in a form that redaction can read, or nothing if it must be withheld. Rejects if it cannot be read. */
export async function screen(file: EvidenceFile, screening: Screening, depth = 0): Promise<EvidenceFile | undefined> {
  const {secrets, onOmission} = screening
  const withhold = (detail: string): undefined => void onOmission({kind: 'withheld', what: file.name, detail})
  const unread = file.size > MAX_SEARCHED_BYTES ? 'It is too large to search for masks.' : withheldByPath(file.name)
  if (unread) return withhold(unread)
  const head = withFile(file.path, fd => readBytes(fd, 0, Math.min(file.size, HEAD_BYTES)))
  const encoding = head.toString('hex', 0, 2) === '1f8b' ? 'gzip' : encodingOf(head)
  if ((encoding === 'gzip' || isAllUtf16(file, encoding)) && depth < 2)
    return screen(await decode(file, encoding, screening), screening, depth + 1)
  const isZip = head.toString('hex', 0, 4) === '504b0304'
  const trace = isZip && (await (await import('./traces.ts')).openTrace(file, screening))
  if (trace) return trace
  if (isKubeconfig(head)) credentialsInFile(file.path).forEach(secrets.add)
  const reason = withheldByContent(head)
  if (reason) return withhold(reason)
  secrets.learnFile(file.path)
  return file
}

/** Decoding would hide from redaction what another program added in UTF-8. As the bytes are, it can read both. */
function isAllUtf16({path, size}: EvidenceFile, encoding: string): boolean {
  return encoding.startsWith('UTF-16') && withFile(path, fd => readBytes(fd, size - 2, 2)).includes(0)
}

async function decode(
  source: EvidenceFile,
  encoding: string,
  {scratch, limitBytes, onOmission}: Screening
): Promise<EvidenceFile> {
  const gzip = encoding === 'gzip'
  const decoder = gzip ? createGunzip({finishFlush: constants.Z_SYNC_FLUSH}) : textStream(encoding)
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
    onOmission({kind: 'over-budget', what: source.name, detail: 'Only its start was unpacked.'})
    break
  }
  return {...source, path, size, name: gzip ? source.name.replace(/\.gz$/, '') : source.name}
}

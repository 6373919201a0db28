import {closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import type {TimeWindow} from '../../clusters/record.ts'
import type {Secrets} from '../../secrets/secrets.ts'
import {RedactingStream} from '../../secrets/stream.ts'
import {hexDigest} from '../../system/digest.ts'
import {codeOf} from '../../system/errors.ts'
import {copyExcerpt, withFile} from './excerpt.ts'
import type {Source} from './sources.ts'

const MAX_SEGMENT_BYTES = 255

/** A path that GitHub accepts and that unpacks on Windows and macOS. */
export function portablePath(path: string): string {
  const segments = path.split('/').filter(segment => segment !== '' && segment !== '.')
  return segments
    .map(segment =>
      segment.replace(/["<>:|*?\\\p{Cc}\p{Cs}]|[. ]$/gu, '_').replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_')
    )
    .map(segment => {
      if (Buffer.byteLength(segment) <= MAX_SEGMENT_BYTES) return segment
      return `${[...segment].slice(0, 48).join('')}-${hexDigest(segment, 8)}`
    })
    .join('/')
}

/** `evidence-dir`, as it is being written. Nothing else writes there, and it removes nothing that it does not replace. */
export class EvidenceFolder {
  /** Relative, with forward slashes. */
  readonly files: string[] = []
  bytes = 0
  private readonly taken = new Set<string>()
  private readonly places = new Map<string, string>()
  private readonly made = new Set<string>()
  private readonly stream: RedactingStream
  private fd = -1

  constructor(
    readonly dir: string,
    private readonly secrets: Secrets
  ) {
    this.stream = new RedactingStream(secrets.find, bytes => this.append(bytes))
  }

  /** Writes text whose parts have been redacted, or are our own. Gives its path in the evidence. */
  put(name: string, text: string): string {
    // ASCII is copied many times faster as Latin-1, which gives the same bytes.
    const bytes = Buffer.from(text, Buffer.byteLength(text) === text.length ? 'latin1' : 'utf8')
    return this.create(name, () => this.append(bytes))
  }

  /** Redacts at most `limit` bytes of a file into the evidence. */
  copy(source: Source, limit: number, failures: readonly TimeWindow[]): {readonly lost: number} {
    if (source.packed && source.size > limit) return {lost: source.size}
    let lost = 0
    const file = withFile(source.path, from =>
      this.create(this.secrets.redact(source.name), () => {
        if (source.packed) return void copyExcerpt(from, {size: source.size, limit}, bytes => this.append(bytes))
        this.stream.reset()
        lost = copyExcerpt(from, {size: source.size, limit, failures}, bytes => this.stream.write(bytes))
        this.stream.end()
      })
    )
    this.places.set(source.name, file)
    return {lost}
  }

  /** Where the source of this name was copied to, if it was. */
  placeOf(name: string): string | undefined {
    return this.places.get(name)
  }

  /**
   * Moves a staged folder in whole, which spares making and removing each of its files. `sources` are all that it
   * holds, redacted already. False, with nothing moved, where a path would have to change or the disk is another.
   */
  takeOver(staged: string, name: string, sources: readonly Source[]): boolean {
    const names = sources.map(source => source.name)
    if (names.some(file => portablePath(this.secrets.redact(file)) !== file)) return false
    if (new Set(names.map(file => file.toLowerCase())).size < names.length) return false
    try {
      mkdirSync(dirname(join(this.dir, name)), {recursive: true})
      renameSync(staged, join(this.dir, name))
    } catch {
      return false
    }
    for (const {name: file, size} of sources) {
      this.taken.add(file.toLowerCase())
      this.files.push(file)
      this.bytes += size
    }
    return true
  }

  private append(bytes: Buffer): void {
    writeFileSync(this.fd, bytes)
    this.bytes += bytes.length
  }

  private create(name: string, fill: () => void): string {
    const wanted = portablePath(name)
    let file = wanted
    for (let copy = 2; this.taken.has(file.toLowerCase()); copy++) file = wanted.replace(/(\.[^./]*)?$/, `-${copy}$1`)
    const path = join(this.dir, file)
    if (!this.made.has(dirname(path))) mkdirSync(dirname(path), {recursive: true})
    this.made.add(dirname(path))
    this.fd = openAnew(path)
    this.taken.add(file.toLowerCase())
    try {
      fill()
      this.files.push(file)
    } catch (error) {
      rmSync(path, {force: true})
      throw error
    } finally {
      closeSync(this.fd)
    }
    return file
  }
}

/** Never writes through a link that was left in the file's place. */
function openAnew(path: string): number {
  try {
    return openSync(path, 'wx')
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error
    rmSync(path)
    return openSync(path, 'wx')
  }
}

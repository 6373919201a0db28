import {closeSync, mkdirSync, openSync, rmSync, writeFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import type {TimeWindow} from '../../clusters/record.ts'
import type {Redacted} from '../../secrets/redacted.ts'
import type {Secrets} from '../../secrets/secrets.ts'
import {RedactingStream} from '../../secrets/stream.ts'
import {withFile} from '../../system/files.ts'
import {portableName} from '../../system/paths.ts'
import {copyExcerpt} from './excerpt.ts'
import type {EvidenceFile} from './sources.ts'

export function portablePath(path: string): string {
  const segments = path.split('/').filter(segment => segment !== '' && segment !== '.')
  return segments.map(portableName).join('/')
}

/** `evidence-dir`, as it is being written. Nothing else writes there, and it removes nothing that it does not replace. */
export class EvidenceFolder {
  /** Relative, with forward slashes. */
  readonly files: string[] = []
  bytes = 0
  private readonly taken = new Set<string>()
  private readonly paths = new Map<string, string>()
  private readonly stream: RedactingStream
  private fd = -1

  constructor(
    readonly dir: string,
    private readonly secrets: Secrets
  ) {
    this.stream = new RedactingStream(secrets.find, bytes => this.append(bytes))
  }

  /** Redacts plain text into the evidence, and gives its path there. */
  put(name: string, text: string): string {
    return this.create(name, () => this.append(Buffer.from(this.secrets.redact(text))))
  }

  /** For JSON and markup, which redaction would break: their parts are redacted instead. */
  render<T>(name: string, {value}: Redacted<T>, render: (value: T) => string): void {
    this.create(name, () => this.append(Buffer.from(render(value))))
  }

  /** Redacts at most `limit` bytes of a file into the evidence. */
  copy(source: EvidenceFile, limit: number, failures: readonly TimeWindow[]): {readonly lost: number} {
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
    this.paths.set(source.name, file)
    return {lost}
  }

  /** Takes back the last file, which held `bytes`. */
  removeLast(bytes: number): void {
    const file = this.files.pop() ?? ''
    rmSync(join(this.dir, file))
    this.taken.delete(file.toLowerCase())
    this.bytes -= bytes
  }

  /** Where the source of this name was copied to, if it was. */
  pathOf(name: string): string | undefined {
    return this.paths.get(name)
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
    mkdirSync(dirname(path), {recursive: true})
    // Never writes through a link that was left under this name.
    rmSync(path, {force: true})
    this.fd = openSync(path, 'wx')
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

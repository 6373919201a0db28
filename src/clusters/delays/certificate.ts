// Node reads certificates, but makes none. These are the few parts of X.509 that an API server asks for.
import {generateKeyPairSync, randomBytes, sign, X509Certificate} from 'node:crypto'
import {isIPv4} from 'node:net'

/** Kubernetes takes the user from a certificate's common name, and the groups from its organisations. */
export interface Subject {
  readonly name: string
  readonly groups?: readonly string[]
  /** For a server: its IPv4 address or host name. */
  readonly host?: string
}

const DAY_MS = 86_400_000

/** A certificate authority for this process. All its certificates share one key, which is never written to disk. */
export class Authority {
  readonly #keys = generateKeyPairSync('ec', {namedCurve: 'P-256'})
  readonly #subject: Subject = {name: 'flakegate'}
  readonly key = String(this.#keys.privateKey.export({type: 'pkcs8', format: 'pem'}))
  readonly certificate = this.#sign(this.#subject, extension(ID.basicConstraints, sequence(TRUE)))

  issue(subject: Subject): string {
    const {host} = subject
    if (!host) return this.#sign(subject, extension(ID.basicConstraints, sequence()))
    const name = isIPv4(host)
      ? encode(TAG.address, Buffer.from(host.split('.').map(Number)))
      : encode(TAG.hostName, Buffer.from(host))
    return this.#sign(subject, extension(ID.alternativeName, sequence(name)))
  }

  #sign(subject: Subject, onlyExtension: Buffer): string {
    const algorithm = sequence(ID.ecdsaWithSha256)
    const body = sequence(
      encode(TAG.version, encode(TAG.integer, Buffer.of(2))),
      encode(TAG.integer, Buffer.of(1), randomBytes(8)),
      algorithm,
      nameOf(this.#subject),
      sequence(time(Date.now() - DAY_MS), time(Date.now() + 30 * DAY_MS)),
      nameOf(subject),
      this.#keys.publicKey.export({type: 'spki', format: 'der'}),
      encode(TAG.extensions, sequence(onlyExtension))
    )
    const signature = encode(TAG.bits, Buffer.of(0), sign('sha256', body, this.#keys.privateKey))
    return new X509Certificate(sequence(body, algorithm, signature)).toString()
  }
}

const TAG = {
  boolean: 0x01,
  integer: 0x02,
  bits: 0x03,
  bytes: 0x04,
  id: 0x06,
  text: 0x0c,
  time: 0x18,
  sequence: 0x30,
  set: 0x31,
  hostName: 0x82,
  address: 0x87,
  version: 0xa0,
  extensions: 0xa3
}

const ID = {
  commonName: objectId('550403'),
  organisation: objectId('55040a'),
  alternativeName: objectId('551d11'),
  basicConstraints: objectId('551d13'),
  ecdsaWithSha256: objectId('2a8648ce3d040302')
}

const TRUE = encode(TAG.boolean, Buffer.of(0xff))

/** One value in DER, of less than 64 kB. */
function encode(tag: number, ...parts: readonly Buffer[]): Buffer {
  const body = Buffer.concat(parts)
  const {length} = body
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff]
  return Buffer.concat([Buffer.of(tag, ...size), body])
}

function sequence(...parts: readonly Buffer[]): Buffer {
  return encode(TAG.sequence, ...parts)
}

function objectId(hex: string): Buffer {
  return encode(TAG.id, Buffer.from(hex, 'hex'))
}

function extension(id: Buffer, value: Buffer): Buffer {
  return sequence(id, encode(TAG.bytes, value))
}

function time(ms: number): Buffer {
  return encode(TAG.time, Buffer.from(`${new Date(ms).toISOString().replace(/\D/g, '').slice(0, 14)}Z`))
}

function nameOf({name, groups = []}: Subject): Buffer {
  const part = (id: Buffer, text: string): Buffer => encode(TAG.set, sequence(id, encode(TAG.text, Buffer.from(text))))
  return sequence(...groups.map(group => part(ID.organisation, group)), part(ID.commonName, name))
}

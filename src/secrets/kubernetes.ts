import {isUtf8} from 'node:buffer'
import {createHmac, randomBytes} from 'node:crypto'
import {tryParseJson} from '../system/errors.ts'
import {secretsIn} from './names.ts'

export type Fields = Record<string, unknown>

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** What Kubernetes itself keeps in Secrets that is public, and would blot out ordinary words. */
const PUBLIC_KEY = /^(ca\.crt|namespace|token-id|expiration|auth-extra-groups|usage-bootstrap-.*)$/
const CREDENTIAL_FIELD = /(password|passwd|passphrase)$|^(token|(api|auth|access|bearer)[-_]?token|api[-_]?key)$/i
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'

/**
 * Gives a function that replaces, in place, every secret value in an object, and reports each to `onSecret`.
 * Secrets inside other objects count too: multi-cluster tools carry whole manifests in custom resources.
 */
export function createWithholder(onSecret: (value: string) => void): (object: unknown) => void {
  // The mark shows that a value changed. Its key is never stored, so it cannot confirm a guess.
  const key = randomBytes(32)
  const mark = (value: string): string =>
    `[withheld ${createHmac('sha256', key).update(value).digest('hex').slice(0, 6)}]`

  function withhold(holder: Fields, field: string): void {
    const value = holder[field]
    if (typeof value !== 'string' || value === '') return
    onSecret(value)
    holder[field] = mark(value)
  }

  function withholdSecret(secret: Fields): void {
    for (const values of [secret.data, secret.stringData]) {
      if (!isFields(values)) continue
      for (const [name, value] of Object.entries(values)) {
        if (typeof value !== 'string' || value === '') continue
        const plain = values === secret.data ? decode(value) : value
        if (!PUBLIC_KEY.test(name)) onSecret(plain)
        values[name] = mark(plain)
      }
    }
    const annotations = isFields(secret.metadata) && secret.metadata.annotations
    if (!isFields(annotations)) return
    // Deployment tools other than kubectl keep their own copy of the manifest in an annotation.
    for (const [name, value] of Object.entries(annotations)) {
      if (typeof value === 'string' && /[{\n]|^.{200}/.test(value)) {
        visit(tryParseJson(value))
        annotations[name] = mark(value)
      }
    }
  }

  function visit(value: unknown): void {
    if (Array.isArray(value)) for (const item of value) visit(item)
    if (!isFields(value)) return
    if (value.kind === 'Secret' && (value.data || value.stringData || value.metadata)) {
      withholdSecret(value)
      return
    }
    for (const field in value) {
      const inner = value[field]
      if (typeof inner !== 'string') {
        if (field !== 'managedFields' && field !== 'openAPIV3Schema') visit(inner)
      } else if (field === LAST_APPLIED) visit(tryParseJson(inner))
      else if (field === 'value' ? isSecretVariable(value) : CREDENTIAL_FIELD.test(field)) withhold(value, field)
    }
  }
  return visit
}

function isSecretVariable({name, value}: Fields): boolean {
  // `$(NAME)` only refers to another variable.
  if (typeof name !== 'string' || typeof value !== 'string' || /^\$\(\w+\)$/.test(value)) return false
  return secretsIn({[name]: value}).length > 0
}

/** Binary values stay base64, which is how a log would print them. */
function decode(base64: string): string {
  const bytes = Buffer.from(base64, 'base64')
  return isUtf8(bytes) ? bytes.toString() : base64
}

import {createHash} from 'node:crypto'

/** What looks like a private key in PEM, and is the same in every run. */
export function seededKey(kind, bytes) {
  const body = createHash('shake256', {outputLength: bytes}).update(kind).digest('base64')
  return `-----BEGIN ${kind}-----\n${body.match(/.{1,64}/g).join('\n')}\n-----END ${kind}-----\n`
}

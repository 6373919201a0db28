// Files that never go into the evidence, because redaction cannot make them safe.

const ARCHIVE = 'It is an archive, which cannot be redacted. Unpack it in `capture` to keep what it holds.'
const ARCHIVE_SIGNATURES = [
  '504b0304',
  '1f8b08',
  '425a68',
  'fd377a585a00',
  '28b52ffd',
  '377abcaf271c',
  '04224d18',
  '52617221'
]
const KUBECONFIG_KEY = /^(apiVersion: ?"?v1|kind: ?"?Config|clusters:|contexts:|users:|current-context:|preferences:)/

/** Why a file of this path is withheld, if it is. */
export function withheldByPath(path: string): string | undefined {
  if (/(^|[\\/])\.git([\\/]|$)/i.test(path)) return 'It is part of a .git folder.'
  if (/(^|[\\/])id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(p12|pfx|p8|jks|keystore|ppk|key)$/i.test(path)) {
    return 'It is a private key or a key store.'
  }
  if (/(^|[\\/])([._]netrc|\.git-credentials|\.pgpass|\.npmrc|\.pypirc|\.docker[\\/]config\.json)$/i.test(path)) {
    return 'It is a file of credentials.'
  }
  return undefined
}

export function isKubeconfig(head: Buffer): boolean {
  if (!head.includes('clusters') && !head.includes('users')) return false
  const text = head.toString().replace(/^(\s|#.*\n|---.*\n)+/, '')
  if (text.startsWith('{')) return /"kind"\s*:\s*"Config"|"clusters"\s*:\s*\[\s*\{[^[]*"server"/.test(text)
  return KUBECONFIG_KEY.test(text) && /^(clusters|users):/m.test(text)
}

/** Why a file that starts like this is withheld, if it is. A log that only prints a key is kept, and redacted. */
export function withheldByContent(head: Buffer): string | undefined {
  const start = head.toString('latin1', 0, 300)
  if (isKubeconfig(head)) return 'It is a kubeconfig.'
  const armoured = /^\s*(-----BEGIN |Bag Attributes)/.test(start) && head.includes('PRIVATE KEY')
  const der = /^30(82....|81..|[0-7].)02010[01](30|02|04)/.test(head.toString('hex', 0, 8))
  if (armoured || der || start.startsWith('PuTTY-User-Key')) return 'It is a private key.'
  const signature = head.toString('hex', 0, 6)
  if (ARCHIVE_SIGNATURES.some(known => signature.startsWith(known)) || start.startsWith('ustar', 257)) return ARCHIVE
  if (head.includes('<title>Playwright Test Report</title>')) return 'It holds an archive, which cannot be redacted.'
  return undefined
}

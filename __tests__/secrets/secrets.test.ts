import {createHash} from 'node:crypto'
import {inspect} from 'node:util'
import fc from 'fast-check'
import {describe, expect, it} from 'vitest'
import {createSecrets, looksSecret} from '../../src/secrets/secrets.ts'
import {RedactingStream} from '../../src/secrets/stream.ts'
import {seededKey} from '../support/keys.ts'

const base64 = text => Buffer.from(text).toString('base64')
const noise = (seed, length) =>
  Array.from({length: Math.ceil(length / 40)}, (_, part) =>
    createHash('sha256').update(`${seed}${part}`).digest('base64')
  )
    .join('')
    .replace(/\W/g, '7')
    .slice(0, length)
const pem = seededKey('PRIVATE KEY', 633)
const pemLines = pem.split('\n').filter(line => line.length >= 20 && !line.startsWith('-'))

function knowing(...values) {
  const secrets = createSecrets({env: {}, redact: []})
  for (const value of values) secrets.add(value)
  return secrets
}

describe('a known value', () => {
  const value = `p@ss "wörd" <&> /it's+${noise('value', 8)}`
  const forms = {
    plain: value,
    JSON: JSON.stringify(value).slice(1, -1),
    'JSON twice': JSON.stringify(JSON.stringify(value).slice(1, -1)).slice(1, -1),
    "Go's JSON": JSON.stringify(value).slice(1, -1).replace('<&>', '\\u003c\\u0026\\u003e'),
    "Python's JSON": JSON.stringify(value).slice(1, -1).replace('ö', '\\u00f6'),
    XML: value.replace('<&>', '&lt;&amp;&gt;').replaceAll('"', '&quot;'),
    "Go's XML": value.replace('<&>', '&lt;&amp;&gt;').replaceAll('"', '&#34;').replace("'", '&#39;'),
    URL: encodeURIComponent(value),
    form: new URLSearchParams({v: value}).toString().slice(2),
    "Go's bytes": Buffer.from(value).join(' '),
    'set -x': value.replace("'", "'\\''"),
    "Python's repr": value.replace("'", "\\'"),
    "Go's %#v": [...Buffer.from(value)].map(byte => `0x${byte.toString(16)}`).join(', '),
    "Java's bytes": Buffer.from(value).join(', '),
    "Node's Buffer": inspect(Buffer.from(value)).slice(8, -1),
    'a highlighted match': value.replace('ss', '\x1b[01;31m\x1b[Kss\x1b[m\x1b[K'),
    hex: Buffer.from(value).toString('hex'),
    base64: base64(value),
    'base64 from echo': base64(`${value}\n`)
  }
  it.each(Object.entries(forms))('is hidden as %s', (_, form) => {
    expect(knowing(value).redact(`before ${form} after`)).toBe('before [REDACTED] after')
  })

  it.each(['', 'u', 'us', 'user:'])('is hidden inside base64 after "%s"', prefix => {
    const left = knowing(value).redact(base64(`${prefix}${value} and more`))
    expect(left).toContain('[REDACTED]')
    expect(left.replace('[REDACTED]', '').length).toBeLessThan(base64(`${prefix} and more`).length + 6)
  })

  it('is hidden in wrapped base64', () => {
    const long = noise('long', 300)
    expect(knowing(long).redact(base64(long).replace(/.{76}/g, '$&\n'))).toMatch(/^(\[REDACTED\]\n?)+$/)
  })

  it('is hidden where a message was cut off inside it', () => {
    expect(knowing('correct-horse-battery').redact('got "correct-hors..." and correct-ho…')).toBe(
      'got "[REDACTED]..." and [REDACTED]…'
    )
  })

  it('is hidden in fragments if it is random, and only then', () => {
    const key = 'Zq8vN2mXw4Lp7Rt5Yb1Kc9Hd3Fs6Gj0A'
    const text = `${key.slice(0, 12)}...${key.slice(-13)} ${key.slice(0, 16)}\n  ${key.slice(16)} production-database`
    expect(knowing(key, 'production-database-pw').redact(text)).toBe(
      '[REDACTED]...[REDACTED] [REDACTED]\n  [REDACTED] production-database'
    )
  })

  it('is hidden whole when it overlaps another, or is very long', () => {
    expect(knowing('abcdef-12345', '12345-uvwxyz').redact('<abcdef-12345-uvwxyz>')).toBe('<[REDACTED]>')
    const huge = noise('huge', 70_000)
    expect(knowing(huge).redact(`<${huge}> <${base64(huge)}>`)).toBe('<[REDACTED]> <[REDACTED]>')
  })

  it('is hidden line by line and field by field, but for lines that say nothing', () => {
    const file = 'namespace: default\nhost: db.example\npassword: hunter2hunter\nFirst-Line-Of-Something\n'
    const log = 'T1 namespace: default\nT2 First-Line-Of-Something\nlogin with hunter2hunter at db.example'
    expect(knowing(file).redact(log)).toBe('T1 namespace: default\nT2 [REDACTED]\nlogin with [REDACTED] at db.example')
    expect(knowing('ann:first\ndbpw: second\nport: 5432').redact('1 ann:first\n2 dbpw: second\n3 port: 5432')).toBe(
      '1 [REDACTED]\n2 [REDACTED]\n3 port: 5432'
    )
    expect(knowing('{"auths":{"r":{"auth":"dXNlcjpwYXNz"}}}').redact('x dXNlcjpwYXNz')).toBe('x [REDACTED]')
  })

  it('is hidden in any script, and from the time that it is added', () => {
    const secrets = knowing('пароль')
    expect(secrets.redact('é пароль late-comer')).toBe('é [REDACTED] late-comer')
    secrets.add('late-comer')
    expect(secrets.redact('late-comer')).toBe('[REDACTED]')
  })

  it('does not shred the text when it is short or common', () => {
    const text = 'true in default, 5432 of kube-system by admin: a b sha256:00beef00 tigers'
    expect(knowing('true', 'default', '5432', 'kube-system', 'admin', 'a', '', ' ', 'beef', 'tiger').redact(text)).toBe(
      text
    )
    expect(knowing('tiger').redact('scott/tiger \\ntiger')).toBe('scott/[REDACTED] \\n[REDACTED]')
  })
})

describe('what is known from the start', () => {
  it('is the token, secret-looking variables, and the user’s values and patterns', () => {
    const env = {
      DB_PASSWORD: 'from-the-env',
      TOKEN_FILE: 'token.txt',
      GOOGLE_CREDENTIALS: '/home/me/key.json',
      HOME: 'homely-home'
    }
    const secrets = createSecrets({env, token: 'the-token-1', redact: ['admin', 'xy', /^acct-\d+$/i, /é+t/]})
    expect(
      secrets.redact('from-the-env the-token-1 token.txt /home/me/key.json homely-home admins xy ü éét\nACCT-12\n')
    ).toBe(
      '[REDACTED] [REDACTED] token.txt /home/me/key.json homely-home [REDACTED]s [REDACTED] ü [REDACTED]\n[REDACTED]\n'
    )
  })

  it.each(
    'GH_TOKEN AWS_SECRET_ACCESS_KEY PGPASSWORD MYSQL_PWD npm_config__auth apiKey client-key-data DB_PASS SENTRY_DSN'.split(
      ' '
    )
  )('takes %s for a secret', name => expect(looksSecret(name)).toBe(true))
  it.each(
    'PWD OLDPWD PATH GIT_AUTHOR_NAME SSH_AUTH_SOCK secretName TOKENIZERS_PARALLELISM CACHE_KEY KEYBOARD BYPASS'.split(
      ' '
    )
  )('does not take %s for one', name => expect(looksSecret(name)).toBe(false))
})

it('tells settings from secrets by their values, where the name could be either', () => {
  const settings = {
    SONAR_PROJECT_KEY: 'acme:shop',
    AUTH_STRATEGY: 'webhook',
    E2E_AUTH: 'oauth2',
    ROUTING_KEY: 'order.created'
  }
  const hidden = {STRIPE_KEY: 'q7Lm2xPz', BASIC_AUTH: 'ann:letmein', DB_PASS: 'shopping', API_KEY: 'plain-words'}
  const {redact} = createSecrets({env: {...settings, ...hidden, DB: 'mysql://a:x9!kPq2z@db'}, redact: []})
  expect(Object.values(settings).map(redact)).toEqual(Object.values(settings))
  expect(new Set([...Object.values(hidden), 'x9!kPq2z'].map(redact))).toEqual(new Set(['[REDACTED]']))
})

describe('an unknown credential', () => {
  const jwt = [base64('{"alg":"RS256"}'), base64('{"sub":"system:sa"}').replaceAll('=', ''), noise('jwt', 43)].join('.')
  const cases = [
    ['token ', jwt, ''],
    ['', `ghp_${noise('a', 36)}`, ','],
    ['', `github_pat_${noise('b', 22)}_${noise('c', 59)}`, ''],
    ['id=', `AKIA${noise('d', 16).toUpperCase()}`, ' '],
    ['aws_secret_access_key = ', `7${noise('e', 39)}`, '\n'],
    ['\\n', `AIza${noise('f', 35)}`, ''],
    ['', `ya29.${noise('g', 80)}`, '"'],
    ['', `xoxb-1${noise('h', 40)}`, ''],
    ['AccountKey=', `${noise('i', 86)}==`, ';'],
    ['https://blob/x?sv=1&sig=', noise('j', 44), '&se=2'],
    ['postgres://app:', 'p@ss:w0rd', '@db:5432/x'],
    ['redis://:', 'letmein', '@cache'],
    ['Authorization: Bearer ', noise('k', 32), '\r\n'],
    ['authorization: Basic ', base64('user:pass'), ''],
    ['    token: ', `1${noise('l', 24)}`, '\n'],
    ['{&#34;password&#34;:&#34;', 'tr0ub4dor', '&#34;}'],
    ['client-key-data: ', base64(pem), '\n'],
    ...[633, 636, 639].map(bytes => ['tls.key: ', base64(seededKey('PRIVATE KEY', bytes)), '\n']),
    ['::add-mask::', 'two words', '&#xA;next']
  ]
  it.each(cases)('is hidden after "%s" (%#)', (before, secret, after) => {
    expect(knowing().redact(before + secret + after)).toBe(`${before}[REDACTED]${after}`)
  })

  const lines = pem.trimEnd().split('\n')
  it.each(
    Object.entries({
      whole: pem,
      'in JSON': JSON.stringify({key: pem}),
      'in XML': pem.replaceAll('\n', '&#xA;'),
      'in a log': lines.map(line => `2026-01-01T00:00:00Z ${line}\n`).join(''),
      'in JSON lines': lines.map(line => `${JSON.stringify({line})}\n`).join(''),
      'without its end': lines.slice(0, 6).join('\n'),
      'without its start': lines.slice(6).join('\n')
    })
  )('that is a private key is hidden %s', (name, text) => {
    const left = knowing().redact(text)
    expect(pemLines.filter(line => left.includes(line.slice(2, 18)))).toEqual([])
    if (name.includes('JSON')) for (const line of left.trimEnd().split('\n')) JSON.parse(line)
  })

  it('is not seen in ordinary names, UIDs, digests and addresses', () => {
    const text = `Pod "coredns-5d78c9869d-x7k2p" uid 3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b secret: default-token-x7k2p
      registry.k8s.io/pause@sha256:${'0123456789abcdef'.repeat(4)} docker://registry:5000/app@sha256:abcd docker://nginx:1.25@sha256:abcd
      https://example.com:8443/a@b ssh://git@example.com/x task-runner-with-a-very-long-name-0123456789 token: expired
      commit ${'ab12'.repeat(10)} bearer authentication-is-off password: <nil> ----------------
      ca.crt: ${base64(`-----BEGIN CERTIFICATE-----\n${noise('cert', 64)}`)}`
    expect(knowing().redact(text)).toBe(text)
  })
})

it('redacts a stream like the whole text, wherever chunks and windows end', () => {
  const secrets = createSecrets({env: {}, redact: [/card-\d{4}é/]})
  const long = noise('stream', 5000)
  secrets.add('known-value-1')
  secrets.add(long)
  const planted = ['known-value-1', long, pem, `ghp_${noise('a', 36)}`, 'https://u:secret@host', 'card-1234é'].join(' ')
  const windowEnds = [1024 * 1024 - 64 * 1024, 1024 * 1024 - 32 * 1024]
  const property = fc.property(
    fc.constantFrom(...windowEnds),
    fc.integer({min: 0, max: planted.length}),
    fc.constantFrom('line é\n', 'no-lines '),
    fc.integer({min: 1000, max: 2_000_000}),
    (end, back, filler, size) => {
      const fill = bytes => filler.repeat(bytes / Buffer.byteLength(filler))
      const text = `${fill(end - back)}${planted} ${fill(100_000)}${planted}`
      const out = []
      const stream = new RedactingStream(secrets.find, bytes => out.push(Buffer.from(bytes)))
      const bytes = Buffer.from(text)
      for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size))
      stream.end()
      const whole = secrets.redact(text)
      return Buffer.concat(out).toString() === whole && whole.split('[REDACTED]').length === 13
    }
  )
  fc.assert(property, {seed: 7, numRuns: 60})
})

it.each(['plum-4471', 'wörd-4471', 'пароль-4471'])('hides %s in UTF-16, and what follows still reads', value => {
  const little = Buffer.from(`a ${value} b`, 'utf16le')
  for (const bytes of [little, Buffer.from(little).swap16()]) {
    const spans = knowing(value).find(bytes)
    expect(spans.map(([start, end]) => [start >> 1, end - start])).toEqual([[2, 2 * value.length]])
  }
})

it('finds a user’s pattern in a window of a log that starts and ends inside a character', () => {
  const {find} = createSecrets({env: {}, redact: [/schlüssel-\d+/]})
  const bytes = Buffer.from('😀 schlüssel-4471 😀').subarray(1, -1)
  expect(find(bytes).map(span => `${bytes.subarray(...span)}`)).toEqual(['schlüssel-4471'])
})

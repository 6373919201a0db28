import type {Environment} from '../system/process.ts'
import {randomIn} from './random.ts'
import {ANCHOR_BYTES} from './scanner.ts'

// Which values count as secret, going by the names that they are given.

/** Whatever has such a name is a secret, even if it is a plain word. */
const SURELY_SECRET =
  /SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY|TOKENS?(_|$)|._PWD$|(^|_)(PASS|PAT|CREDS?)$|(^|_)(API|ACCESS|PRIVATE|SIGNING|ENCRYPTION|LICEN[CS]E|MASTER|DEPLOY|SSH|GPG|APP|AUTH|CLIENT)_KEYS?(_|$)/
/** Settings have such names too, so the value must not read like ordinary words. */
const MAYBE_SECRET =
  /(^|_)(PASS|PW|PAT|AUTH|AUTHORIZATION|CREDS?|DSN|JWT|COOKIE|SALT|WEBHOOK|CONNECTION_STRING|KEYS?)(_|$)/
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|NAME|NAMESPACE|SOCK|REF|TYPE|MODE|METHOD|STRATEGY|POLICY|SCHEME|ALGORITHM|FORMAT|LENGTH|PREFIX|HOST|PORT|USER|USERNAME|REGION|ENABLED|TTL|TIMEOUT|EXPIRY|SOURCE|PROVIDER|BACKEND|STORE|HELPER|ISSUER|AUDIENCE|SCOPES?)$|(TOKEN|AUTH|REQUEST)_(UR[LI]|ENDPOINT)$|(PUBLIC|CACHE|SORT|PARTITION|TOPOLOGY|LABEL|PROJECT)_KEY|^GIT_CONFIG_KEY_|^KEY$/

/** `apiKey` and `--api-key` as `API_KEY`. */
export function upperWords(name: string): string {
  const words = name.replace(/([a-z0-9])([A-Z])/g, '$1_$2').match(/[A-Za-z0-9]+/g) ?? []
  return words.join('_').toUpperCase()
}

/** Whether a variable, flag or field of this name is likely to hold a secret. */
export function looksSecret(name: string): boolean {
  const words = upperWords(name)
  return (SURELY_SECRET.test(words) || MAYBE_SECRET.test(words)) && !ABOUT_A_SECRET.test(words)
}

export function isSecret(name: string, value: string): boolean {
  if (value === '' || !looksSecret(name) || isPath(value)) return false
  return SURELY_SECRET.test(upperWords(name)) || !readsLikeWords(value)
}

/** Such as `token-review`, `oauth2` or `ClientCert`. */
export function readsLikeWords(value: string): boolean {
  if (value.length > 200 || /[b-df-hj-np-tv-xz]{6}/i.test(value)) return false
  const words = value.replace(/([a-z]{3})(?=[A-Z][a-z]{2})/g, '$1 ').split(/[-_./, ]/)
  return words.every(word => /^(?:(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,15})?\d{0,2}|[a-z]\d{1,2}[a-z])$/.test(word))
}

function isPath(value: string): boolean {
  return /^(?:~|\.{0,2}|[A-Z]:)[/\\][a-z_.][\w.@-]{0,30}[/\\][a-z_.][\w./\\@-]*$/.test(value)
}

const URL_PASSWORD = /:\/\/[^\s/:@]{0,256}:([^\s/]{1,256})@(?!sha\d{3}:)/

/** The values of variables with a secret-looking name. Of any other, what looks random, and the password in a URL. */
export function secretsIn(env: Environment): string[] {
  return Object.entries(env).flatMap(([name, value = '']) => {
    const password = URL_PASSWORD.exec(value)?.[1]
    return [
      ...(isSecret(name, value) ? [value] : randomIn(upperWords(name), value)),
      ...(password && !readsLikeWords(password) ? [password] : [])
    ]
  })
}

const FIELD = /(?<![\w.-])([\w.-]{1,64})["']?[ \t]*[:=][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"'{[][^\s,;&]*))/g

/** The credentials in a configuration file: YAML, JSON, INI or dotenv. */
export function credentialsIn(text: string): string[] {
  return [...text.matchAll(FIELD)].flatMap(([, key = '', double, single, bare]) => {
    const value = double ?? single ?? bare ?? ''
    return isSecret(key, value) ? [value] : []
  })
}

const COMMON = new Set(
  `true false null none default admin administrator root user username test tests testing password secret token enabled
  disabled always never auto local localhost 127.0.0.1 0.0.0.0 http https basic bearer debug info error main master
  opaque redacted [redacted] kubernetes kube-system kube-public cluster cluster.local postgres postgresql mysql redis
  example production staging development
  attempt capture clusters console events history logs reports`.split(/\s+/)
)

/** Hiding such a value would shred the evidence, and show by the holes what it was. */
export function isTooCommon(value: string): boolean {
  return (
    value.length < ANCHOR_BYTES ||
    COMMON.has(value.toLowerCase()) ||
    /^\d{0,5}$|^(.)\1*$|^[ -/:-@[-`{-~]{0,7}$/.test(value)
  )
}

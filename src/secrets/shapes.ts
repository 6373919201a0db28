import type {Rule, Scanner, Span} from './scanner.ts'

// Secrets that are known by their form. Every repeat is bounded, to stay within the scanner's reach.

/** Tries `pattern` at the anchor. Hides the last group if there is one, else the match. */
function shape(pattern: RegExp, accept: (secret: string) => boolean = () => true): Rule {
  const sticky = new RegExp(pattern.source, `${pattern.flags}y`)
  return (text, at, found) => {
    sticky.lastIndex = at
    const secret = sticky.exec(text)?.at(-1)
    if (secret && accept(secret)) found.push([sticky.lastIndex - secret.length, sticky.lastIndex])
  }
}

/** A token that starts a word. An escape or a colour code before it does not count as part of one. */
function token(pattern: RegExp, accept?: (secret: string) => boolean): Rule {
  return shape(new RegExp(String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%\w\w|[\[;]\d{1,3}m)${pattern.source}`), accept)
}

const QUOTE = String.raw`(?:\\{0,3}["']|&#3[49];|&quot;)?`

/** The value in `key: value` or `key=value`, where the anchor is the end of the key. */
function assigned(key: RegExp, value: RegExp, accept?: (secret: string) => boolean): Rule {
  return shape(new RegExp(`${key.source}${QUOTE} ?[:=] ?${QUOTE}(${value.source})`, 'i'), accept)
}

const hasDigit = (text: string): boolean => /\d/.test(text)
const mixedCase = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text)
const PRIVATE_KEY = /-----(BEGIN|END) [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/y
const KEY_BYTES = 12_000

/** A whole key, or its lines where it is cut off or spread over records whose structure must survive. */
function privateKey(text: string, at: number, found: Span[]): void {
  PRIVATE_KEY.lastIndex = at
  const [armour, side] = PRIVATE_KEY.exec(text) ?? []
  if (!armour) return
  const from = side === 'BEGIN' ? at + armour.length : Math.max(0, at - KEY_BYTES)
  let body = text.slice(from, side === 'BEGIN' ? from + KEY_BYTES : at)
  if (side === 'END' && body.includes('-----BEGIN ')) return
  const end = side === 'BEGIN' ? body.indexOf('-----END ') : -1
  if (end >= 0) body = body.slice(0, end)
  if (end >= 0 && !/["<]/.test(body)) {
    if (/[\w+/]{16}/.test(body)) found.push([from + body.search(/\S/), from + body.trimEnd().length])
    return
  }
  for (const run of body.matchAll(/(?<!\\)[A-Za-z0-9+/]{20,}={0,2}|(?<!\\)[A-Za-z0-9+/]{2,}={1,2}(?![\w"])/g)) {
    if (mixedCase(run[0])) found.push([from + run.index, from + run.index + run[0].length])
  }
}

const holdsPrivateKey = (base64: string): boolean => Buffer.from(base64.slice(0, 120), 'base64').includes('PRIVATE KEY')

const SHAPES: readonly (readonly [anchors: string, rule: Rule])[] = [
  ['eyJ', shape(/eyJ[\w-]{8,2000}\.[\w-]{2,12000}(?:\.[\w-]{0,1400}){1,3}/)],
  ['----', privateKey],
  ['::ad ##[a', shape(/(?:::add-mask::|##\[add-mask\])((?:(?!&#x?0*(?:[AD]|1[03]);|\]\]>|\\n)[^\r\n<"]){1,8000})/)],
  [
    'LS0t',
    shape(/LS0tLS1CRUdJTi(?:[A-Za-z0-9+/]|(?<=[A-Za-z0-9+/]{64})\r?\n(?=[\w+/=])){30,12000}={0,2}/, holdsPrivateKey)
  ],
  ['://', shape(/:\/\/[^\s/:@"'<>]{0,256}:([^\s/"<>]{1,2000})(?=@(?!sha\d{3}:)[\w[])/)],
  ['ghp_ gho_ ghu_ ghs_ ghr_', shape(/ghs_\d{1,20}_[\w.-]{20,4000}|gh[pousr]_[A-Za-z0-9]{20,255}/)],
  ['gith', shape(/github_pat_\w{22,255}/)],
  ['glpa', token(/glpat-[\w.-]{20,255}/)],
  ['AKIA ASIA', token(/A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])/)],
  ['IQoJ FwoG', token(/(?:IQoJb3JpZ2lu|FwoGZXIvYXdz)[\w+/=%]{100,4000}/)],
  ['AIza', token(/AIza[\w-]{35}/)],
  ['ya29', token(/ya29\.[\w.-]{20,4000}/)],
  ['GOCS', token(/GOCSPX-[\w-]{20,100}/)],
  ['k8s-', token(/k8s-aws-v1\.[\w-]{20,8000}/)],
  ['256~', shape(/(?<=sha)256~([\w-]{43})/)],
  ['dop_ doo_', token(/do[po]_v1_[a-f0-9]{64}/)],
  ['dckr', token(/dckr_(?:pat|oat)_[\w-]{20,100}/)],
  ['hvs.', token(/hvs\.[\w-]{24,500}/)],
  ['xoxb xoxp xoxa xoxs', token(/xox[bpas]-\d[\w-]{10,255}/)],
  ['npm_', token(/npm_[A-Za-z0-9]{36}/)],
  ['pypi', token(/pypi-AgE[\w-]{50,1000}/)],
  ['sk_l rk_l', token(/[sr]k_live_\w{20,255}/)],
  ['sk-', token(/sk-[\w-]{32,255}/, mixedCase)],
  ['tKey sKey', assigned(/(?<=Accoun|Acces)[ts]Key/, /[A-Za-z0-9+/]{40,200}={0,2}/, mixedCase)],
  ['_key _KEY', assigned(/(?<=access|secret|api|private)_key/, /[\w+/-]{20,4000}={0,2}/, hasDigit)],
  ['sig=', shape(/(?<=[?&;])sig=([\w%+/=]{20,200})/)],
  ['ture', shape(/(?<=X-(?:Amz|Goog)-Signa)ture=([a-f0-9]{32,1024})/)],
  ['Bear bear', shape(/[Bb]earer ([\w.~+/-]{16,8000}={0,2})/, secret => hasDigit(secret) || mixedCase(secret))],
  ['Basi basi', shape(/(?<=authorization\W{1,8})basic ([A-Za-z0-9+/]{8,8000}={0,2})/i)],
  ['-key', assigned(/(?<=client)-key-data/, /[A-Za-z0-9+/]{16,12000}={0,2}/)],
  ['oken OKEN', assigned(/(?<=t)oken/, /[\w+~-][\w.~+/-]{15,8000}={0,2}/, hasDigit)],
  ['word WORD', assigned(/(?<=pass)word/, /[\w!#@^+-][^\s"'&<>,;\\(){}[\]]{7,255}/, hasDigit)]
]

export function addShapes(scanner: Scanner): void {
  for (const [anchors, rule] of SHAPES) for (const anchor of anchors.split(' ')) scanner.add(anchor, rule)
}

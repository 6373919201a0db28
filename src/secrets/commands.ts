import {DELAY_FORM} from '../results/recipe.ts'
import type {TestIdentity} from '../results/test.ts'
import {isSecret, looksSecret, readsLikeWords, secretsIn, upperWords} from './names.ts'
import {randomIn} from './random.ts'

// Secrets in command lines. GitHub puts a secret's value into `run` before we see it, and does not say where.

/** A word of a shell script. This is no parser: a script in any shell, or a broken one, must give its words too. */
const WORD = /(?:[^\s'"\\;&|()<>]|\\.|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+/g
const QUOTED = /\\(.)|'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"/g
/** `NAME=`, `--flag=` or `-Dname=`, also inside a word: `--set=db.password=x,user=y`. */
const ASSIGNMENT = /(?<![\w.-])(?:-[DP](?=[a-z]))?([\w.-]{1,100})=/g
const SWITCH = /^(NO|SKIP|USE|WITH|WITHOUT|ENABLE|DISABLE|ALLOW|ASK|SHOW)_/
const MOST_ASSIGNMENTS = 100

function unquoted(word: string): string {
  return word.replace(QUOTED, (_, escaped, single, double) => escaped ?? single ?? double.replace(/\\([$`"\\])/g, '$1'))
}

/** The values of secret-looking flags and assignments among a command's words, and any word that looks random. */
export function secretsInCommand(argv: readonly string[]): string[] {
  return argv.flatMap((word, index) => {
    const before = argv[index - 1] ?? ''
    const script = /^-[a-z]{0,4}c$/.test(before) ? secretsInScript(word) : []
    const ownWord = takesSecret(before) && !/^-|^\.{1,2}\//.test(word) && isSecret(`flag${before}`, word)
    const random = /^-|=[^=]/.test(word) ? [] : randomIn(upperWords(before), word)
    return [...script, ...(ownWord ? [word] : [...random, ...assignedIn(word)])]
  })
}

/** `--db-password` does. `--skip-auth` and `--token-tests` are switches, and the next word is something else. */
function takesSecret(flag: string): boolean {
  if (!/^--?[\w.-]{1,100}$/.test(flag)) return false
  const words = upperWords(flag)
  return !SWITCH.test(words) && looksSecret(`flag_${words.split('_').at(-1)}`)
}

function assignedIn(word: string): string[] {
  return [...word.matchAll(ASSIGNMENT)].slice(0, MOST_ASSIGNMENTS).flatMap(({0: start, 1: name = '', index}) => {
    const rest = word.slice(index + start.length)
    // Inside a word, a separator may end the value or be a part of it.
    const values = new Set([rest, rest.split(index === 0 ? /,[\w.-]{1,100}=/ : /[\s,;&]/, 1)[0] ?? ''])
    return [...values].flatMap(value => secretsIn({[name.startsWith('-') ? `flag${name}` : name]: value}))
  })
}

/** Likewise for a script, but for values that the shell has yet to fill in. */
export function secretsInScript(script: string): string[] {
  // An apostrophe in a comment or a here-document would pair with a later one, so each line is also read alone.
  const lines = script.replace(/\\\r?\n/g, ' ').split('\n')
  return [...(lines.length > 1 ? [script] : []), ...lines]
    .flatMap(text => secretsInCommand((text.match(WORD) ?? []).map(unquoted)))
    .filter(value => !/^(\$\{?[A-Za-z_]\w*\}?$|\$$|\$[({]|`)/.test(value))
}

/** The command line with `NAME="$NAME"` for each variable that it sets: any of them may hold a secret. */
export function variablesByName(line: string, isHarmless = (_: string): boolean => false): string {
  let leading = true
  return line.replace(WORD, word => {
    const [, name, value = ''] = /^([A-Za-z_]\w*)=([\s\S]*)/.exec(unquoted(word)) ?? []
    leading &&= name !== undefined || word === 'env' || word === 'export'
    const onlySwitches = value.split(' ').every(part => part.startsWith('--') && readsLikeWords(part))
    // Flakegate draws this one itself, so its name alone would tell the reader nothing.
    const drawn = name === 'PYTHONHASHSEED' && /^\d+$/.test(value)
    return leading && name && !onlySwitches && !drawn && !isHarmless(value) ? `${name}="$${name}"` : word
  })
}

/** Likewise for a step's script, which cannot run without its paths, its small numbers and what its shell fills in. */
export function scriptByName(script: string): string {
  const isPath = (value: string): boolean => /^[~.]{0,2}\//.test(value) && readsLikeWords(value.replace('~', ''))
  const isHarmless = (value: string): boolean => /^$|[$`]/.test(value) || SMALL_VALUE.test(value) || isPath(value)
  return script.replace(/.+/g, line => variablesByName(line, isHarmless))
}

/** Flags whose value chooses what to build or run. */
const CHOOSES = /^--?(tags|runner|shell|config|project|profile|package|features|test|bin|m|p|pl|c|P)$/
const NUMBERED = /seed|shuffle/i
const NAME_AND_VALUE = /^(-[\w.-]*|[A-Za-z_]\w*(?==))(?:=([\s\S]*))?$/
const SMALL_VALUE = /^(\d{1,5}(ms|s|m|h)?|true|false|on|off)$/

/** A reproduce command for a comment or an issue, where GitHub masks nothing. What names the test stays. */
export function publicCommand(line: string, test: TestIdentity): string {
  const known = [test.id, test.suite, test.classname, test.name, test.file].join(' ')
  return withHarmlessWords(line, value =>
    (value.replace(/\\x[\da-f]{2}|\\u[\da-f]{4}|\\[a-z]/gi, ' ').match(/[\p{L}\p{N}]+/gu) ?? []).every(part =>
      known.includes(part)
    )
  )
}

/**
 * Keeps the program, the names of flags and variables, small numbers, plain paths and what `isPublic` vouches for. Any
 * other value is replaced by `…`.
 */
export function withHarmlessWords(line: string, isPublic: (value: string) => boolean): string {
  const isSafe = (value: string, flag: string): boolean =>
    SMALL_VALUE.test(value) ||
    isPublic(value) ||
    (flag === '--delay' && /^\d{1,7}m?s$/.test(DELAY_FORM.exec(value)?.[3] ?? '')) ||
    (flag === '--run' && value.split('\n').every(own => withHarmlessWords(own, isPublic) === own)) ||
    (NUMBERED.test(flag) && /^-?\d+$/.test(value)) ||
    ((flag === '' || CHOOSES.test(flag) || /^\.{1,2}\/|^:/.test(value)) && readsLikeWords(value.replaceAll(':', '/')))
  // Empty until the first flag: the words before it name the program and what it is to do.
  let flag = ''
  let wrapsCommand = /(^| )flakegate (stress|bisect) /.test(line)
  return variablesByName(line).replace(WORD, word => {
    if (/^(\w+)="\$\1"$/.test(word)) return word
    if (wrapsCommand && word === '--') {
      wrapsCommand = false
      flag = ''
      return word
    }
    const text = unquoted(word)
    // A script is one value, even if it begins with an assignment.
    const [, name, value] = (!(wrapsCommand && flag === '--run') && NAME_AND_VALUE.exec(text)) || []
    const before = flag
    if (name?.startsWith('-') || flag !== '') flag = name !== undefined && value === undefined ? name : '-'
    if (name === undefined) return isSafe(text, before) ? word : '…'
    if (!readsLikeWords(name.replace(/^-[DP]/, ''))) return '…'
    return value === undefined || isSafe(value, name) ? word : `${name}=…`
  })
}

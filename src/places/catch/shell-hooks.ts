// Fills in the `@NAME@` marks of the files in shell/. Their variables begin with `_fg_`, so that none changes one that
// the script exports.
import {quoteWords} from '../../system/text.ts'
import bashEnv from './shell/bash-env.bash?raw'
import exec from './shell/exec.sh?raw'
import front from './shell/front.sh?raw'
import gpath from './shell/gpath.mk?raw'
import printPath from './shell/print-path.sh?raw'
import shim from './shell/shim.sh?raw'

export interface HookFolder {
  /** Its path, which needs no quotes. */
  readonly home: string
  /** The `#!` line of its scripts. */
  readonly shebang: string
}

export interface Shim {
  readonly name: string
  /** Arguments with which it may run tests. Only `*` is special. */
  readonly patterns: readonly string[]
  /** Where it was on PATH when the step began. */
  readonly found?: string
  /** An option to add to NODE_OPTIONS. */
  readonly nodeOption?: string
}

/** How often a script can put a folder before the shims. Each time, they go first under another name: `1`, `2`, … */
export const ALIASES = ['1', '2', '3', '4', '5', '6', '7', '8']

const quote = (word: string): string => quoteWords([word])

function fill(template: string, home: string, own: Readonly<Record<string, string>> = {}): string {
  const IS_ON = `[ "\${FLAKEGATE_INTERCEPT-}" != off ] && [ -S ${home}/socket ]`
  const values: typeof own = {HOME: home, IS_ON, ...own}
  return template.replace(/@([A-Z_]+)@/g, (mark, name) => values[name] ?? mark)
}

function frontFunction(home: string, names: readonly string[]): string {
  return fill(front, home, {NAMES: names.join(' '), ALIASES: ALIASES.join(' ')})
}

export function execScript({home, shebang}: HookFolder, way: string, client: readonly string[]): string {
  return `${shebang}\n${fill(exec, home, {CLIENT: quoteWords(client), WAY: way})}`
}

export function shimScript({home, shebang}: HookFolder, {name, patterns, found = '', nodeOption = ''}: Shim): string {
  const PATTERNS = patterns.map(pattern => pattern.replace(/[^*]+/g, quote)).join(' | ')
  return `${shebang}\n${fill(shim, home, {NAME: name, FOUND: quote(found), NODE_OPTION: quote(nodeOption), PATTERNS})}`
}

export function frontScript({home, shebang}: HookFolder, names: readonly string[]): string {
  return `${shebang}\n${fill(printPath, home, {FRONT: frontFunction(home, names)})}`
}

export function makeHook(home: string): string {
  return fill(gpath.replace(/^#.*/, ''), home).trim()
}

/** `earlier` is the user's own BASH_ENV. */
export function bashHook({home}: HookFolder, names: readonly string[], earlier: string | undefined): string {
  // bash expands the variables in BASH_ENV.
  const theirs = `"${earlier?.replace(/["\\]/g, '\\$&')}"`
  return fill(bashEnv, home, {
    USERS_BASH_ENV: earlier ? `if [ -r ${theirs} ]; then . ${theirs}; fi` : '',
    FRONT: frontFunction(home, names),
    NAMES: names.join(' '),
    PATTERNS: names.map(name => `*[\\ /]${name}\\ *`).join(' | ')
  })
}

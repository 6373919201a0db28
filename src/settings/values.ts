import {SHELLS} from '../system/shell.ts'
import type {FailureLimit, StoreLocation} from './settings.ts'

/** Reads one input's text. `parse` gives undefined for a value outside `allowed`. */
export interface Form<T> {
  readonly allowed: string
  parse(text: string): T | undefined
}

export function oneOf<const T extends string>(...choices: readonly T[]): Form<T> {
  return {allowed: `one of ${choices.join(', ')}`, parse: text => choices.find(choice => choice === text.toLowerCase())}
}

export const flag: Form<boolean> = {
  allowed: 'true or false',
  parse: text => (/^(true|yes|on|1)$/i.test(text) ? true : /^(false|no|off|0)$/i.test(text) ? false : undefined)
}

export function wholeNumber(least: number, most: number): Form<number> {
  return {
    allowed: `a whole number from ${least} to ${most}`,
    parse: text => (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined)
  }
}

export const failureLimit: Form<FailureLimit> = {
  allowed: 'a count such as 10, or a share up to 100% such as 5%',
  parse(text: string): FailureLimit | undefined {
    if (/^\d+$/.test(text)) return {count: Number(text)}
    const percent = Number(/^(\d+(?:\.\d+)?) ?%$/.exec(text)?.[1])
    return percent <= 100 ? {percent} : undefined
  }
}

const TIME_UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|millis(econds?)?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000]
]

/** In milliseconds. A bare number is refused: GitHub would mean minutes by it, and `timeout` seconds. */
export const duration: Form<number> = {
  allowed: 'a time above zero with its unit, such as 90s, 30m or 1h30m',
  parse(text: string): number | undefined {
    let total = 0
    const rest = text
      .toLowerCase()
      .replace(/(\d{1,15}(?:\.\d{1,15})?) {0,9}([a-z]{1,15}) {0,9}/g, (_, amount: string, unit: string) => {
        total += Number(amount) * (TIME_UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN)
        return ''
      })
    return rest === '' && total > 0 ? total : undefined
  }
}

export const hangTimeout: Form<number | 'auto' | 'never'> = {
  allowed: `auto, never, or ${duration.allowed}`,
  parse: text => oneOf('auto', 'never').parse(text) ?? duration.parse(text)
}

/** In bytes. */
export const size: Form<number> = {
  allowed: 'a size above zero with its unit, such as 500MB or 2GiB',
  parse(text: string): number | undefined {
    const [, amount, prefix, binary] = /^(\d+(?:\.\d+)?) *(?:([kmgt])(i)?b?|b)$/.exec(text.toLowerCase()) ?? []
    const bytes = Math.round(Number(amount) * (binary ? 1024 : 1000) ** (prefix ? 'kmgt'.indexOf(prefix) + 1 : 0))
    return bytes > 0 ? bytes : undefined
  }
}

export const shell: Form<string> = {
  allowed: `${Object.keys(SHELLS).join(', ')}, or a command with {0} for the script, such as "zsh -e {0}"`,
  parse: text => (text.includes('{0}') ? text : oneOf(...Object.keys(SHELLS)).parse(text))
}

/** What `git check-ref-format` refuses in a branch's name. */
const BAD_BRANCH = /^$|^@$|^HEAD$|^[-/.]|[/.]$|\.\.|\/[/.]|\.lock(\/|$)|@\{|[\p{Cc} ~^:?*[\\]/u

export function storeLocation(fromRoot: (path: string) => string, home: string): Form<StoreLocation> {
  return {
    allowed: 'branch:NAME with a valid branch name, file:PATH, or none',
    parse(text: string): StoreLocation | undefined {
      if (text.toLowerCase() === 'none') return {kind: 'none'}
      const [, kind, value = ''] = /^(branch|file) *: *(\S.*)$/i.exec(text) ?? []
      if (kind?.toLowerCase() === 'file') return {kind: 'file', path: fromRoot(expandHome(value, home))}
      const branch = value.replace(/^refs\/heads\//, '')
      return BAD_BRANCH.test(branch) ? undefined : {kind: 'branch', branch}
    }
  }
}

export const expectedJobs: Form<number | string[]> = {
  allowed: 'a count above zero, or labels, one a line',
  parse: text => (/^-?\d+$/.test(text) ? wholeNumber(1, 100_000).parse(text) : lines(text))
}

export const redactions: Form<(string | RegExp)[]> = {
  allowed: 'values or /patterns/, one a line, where each pattern is a valid regular expression that matches some text',
  parse(text: string): (string | RegExp)[] | undefined {
    try {
      const items = lines(text).flatMap((line): (string | RegExp)[] => {
        const [, source, flags] = /^\/(.+)\/([gimsu]*)$/.exec(line) ?? []
        // A value can look like a pattern by chance, as base64 does, so it is hidden as both.
        return source === undefined ? [line] : [new RegExp(source, flags), line]
      })
      return items.some(item => typeof item !== 'string' && item.test('')) ? undefined : items
    } catch {
      return undefined
    }
  }
}

export function lines(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map(line => line.trim())
    .filter(line => line !== '')
}

export function expandHome(path: string, home: string): string {
  return path.replace(/^(!?)(?:~|\$HOME|\$\{HOME\})(?=$|[\\/])/, (_, not: string) => not + home)
}

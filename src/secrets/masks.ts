import {escapeRegExp} from '../system/text.ts'
import {hasAnchor, Literals} from './literals.ts'
import {mergeSpans, replaceSpans, Scanner} from './scanner.ts'

const ADD_MASK = /(?:::add-mask::|##\[add-mask\])([^\r\n]*)/gi
const LONGEST_VALUE = 64 * 1024

export function mentionsMask(text: string): boolean {
  return /add-mask/i.test(text)
}

/** The values that the text's workflow commands mask. As on GitHub, each line of a value counts too. */
export function masksIn(text: string): string[] {
  return [...text.matchAll(ADD_MASK)].flatMap(([, escaped = '']) => {
    const whole = escaped.replace(/%(0D|0A|25)/g, decodeURIComponent)
    return [whole, ...whole.split(/[\r\n]+/)].map(line => line.trim()).filter(Boolean)
  })
}

function anyOf(values: readonly string[]): RegExp {
  const longestFirst = values.toSorted((a, b) => b.length - a.length)
  return new RegExp(longestFirst.map(escapeRegExp).join('|'), 'g')
}

/** Honours `::add-mask::` in the output of commands. As on GitHub, a value is hidden however short it is. */
export class Masks {
  readonly #known = new Set<string>()
  readonly #scanner = new Scanner()
  readonly #literals = new Literals(this.#scanner)
  readonly #short: string[] = []
  #shortPattern: RegExp | undefined
  /** `go test -json` sends a long line in several events. By package, the start of one that masks a value. */
  readonly #unfinished = new Map<unknown, string>()

  constructor(private readonly onMask: (value: string) => void) {}

  get any(): boolean {
    return this.#known.size > 0
  }

  /** Takes whole lines, as the command printed them. A line may be a runner's JSON event that holds a test's output. */
  learn(raw: string): void {
    // Without its zeros, most of UTF-16 reads as it should.
    for (const line of raw.replaceAll('\0', '').split('\n')) {
      if (this.#unfinished.size === 0 && !mentionsMask(line)) continue
      for (const value of this.#textsOf(line).flatMap(masksIn)) this.#add(value)
    }
  }

  /** The text without the commands, and with `***` for each value. */
  hide(text: string): string {
    const shown = text.replace(ADD_MASK, '(a value was masked)')
    if (!this.any) return shown
    const hidden = replaceSpans(shown, bytes => mergeSpans(this.#scanner.scan(bytes)), '***')
    if (this.#short.length === 0) return hidden
    this.#shortPattern ??= anyOf(this.#short)
    return hidden.replace(this.#shortPattern, '***')
  }

  #textsOf(line: string): string[] {
    const texts: string[] = []
    let event: {readonly Package?: unknown; readonly Output?: unknown}
    if (!line.startsWith('{')) return [line]
    try {
      event = JSON.parse(line, (_, value) => {
        if (typeof value === 'string') texts.push(value)
        return value
      })
    } catch {
      return [line]
    }
    if (typeof event.Output !== 'string') return texts
    const text = (this.#unfinished.get(event.Package) ?? '') + event.Output
    this.#unfinished.delete(event.Package)
    if (!text.endsWith('\n') && text.length < LONGEST_VALUE && mentionsMask(text))
      this.#unfinished.set(event.Package, text)
    return [text]
  }

  #add(value: string): void {
    if (this.#known.has(value)) return
    this.#known.add(value)
    if (hasAnchor(value)) this.#literals.add(value, {anywhere: true})
    else {
      this.#short.push(value)
      this.#shortPattern = undefined
    }
    this.onMask(value)
  }
}

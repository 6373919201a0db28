// A runner annotates a failure as an error at once, before anyone knows that it will be excused. GitHub cannot take
// an annotation back, and keeps only the first ten of a step.

const ERROR = /^([ \t]*(?:::|##\[))error(?=::| |\])/
const MOST_HELD = 1000

/** Keeps error annotations out of the log while tests run, and from a failed test until the verdict. */
export class HeldErrors {
  readonly #lines: string[] = []
  #running = 0
  #failed = false

  /** Whether it keeps this line. */
  take(line: string): boolean {
    if ((this.#running === 0 && !this.#failed) || !ERROR.test(line)) return false
    if (this.#lines.length < MOST_HELD) this.#lines.push(line.endsWith('\n') ? line : `${line}\n`)
    return true
  }

  begin(): void {
    this.#running++
  }

  /** Gives the lines that may now be shown. */
  end(failed: boolean): string {
    this.#running--
    this.#failed ||= failed
    return this.#running === 0 && !this.#failed ? this.#lines.splice(0).join('') : ''
  }

  /** Gives the rest at `level`, without those that name one of the tests, which Flakegate annotates itself. */
  afterVerdict(tests: readonly string[], level: 'error' | 'warning'): string {
    this.#failed = false
    this.#running = 0
    const names = tests.map(spacedWords).filter(name => name.trim() !== '')
    const namesTest = (text: string): boolean => names.some(name => text.includes(name))
    return this.#lines
      .splice(0)
      .filter(line => !namesTest(spacedWords(line.replace(/%(0A|0D|25|2C|3A)/g, ' '))))
      .map(line => line.replace(ERROR, `$1${level}`))
      .join('')
  }
}

/** Runners join and escape the parts of a name in their own ways. */
function spacedWords(text: string): string {
  return ` ${text.match(/[\p{L}\p{N}]+/gu)?.join(' ') ?? ''} `
}

// GitHub's runner obeys `::name::` at the start of a line, after any blanks, and `##[name]` anywhere in one.

const MAY_COMMAND = /::|##\[/
/** These only change how the log looks. */
const HARMLESS =
  /^[ \t]*(?:::(?:end)?group::|::(?:error|warning|notice|debug)(?=::| )|##\[(?:(?:end)?group|error|warning|notice|debug)\])/
const LINES = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g

/** .NET, which the runner is written in, also takes U+0085 for a blank. */
const trimStart = (text: string): string => text.replace(/^[\s\u0085]+/, '')
const isCommand = (line: string): boolean => line.includes('##[') || trimStart(line).startsWith('::')

/**
 * Gives the text to write so that no command in it changes the job's state. The runner prints each `stop-commands`
 * and its end, so they are used only around lines that need them.
 */
export class CommandGuard {
  readonly #token: string
  #stopped = false
  #inGroup = false
  /** What could still become part of a command in the line that is not ended yet. Undefined at the start of a line. */
  #open: string | undefined

  constructor(token: string) {
    this.#token = token
  }

  /** Any piece of a command's output. Its groups and annotations work, unless `holds` takes them out. */
  theirs(text: string, holds?: (line: string) => boolean): string {
    return this.#guard(text, line => HARMLESS.test(line) && line.lastIndexOf('##[') <= line.search(/\S/), holds)
  }

  /** A message of our own. It may quote tests, so nothing in it is a command. */
  ours(message: string): string {
    return this.#endLine() + this.#guard(`${message}\n`, () => false) + this.resume()
  }

  /** After this, a command works. */
  resume(): string {
    const text = this.#endLine() + (this.#stopped ? `::${this.#token}::\n` : '')
    this.#stopped = false
    return text
  }

  /** A group that was left open would fold the verdict away. */
  end(): string {
    const text = this.resume() + (this.#inGroup ? '::endgroup::\n' : '')
    this.#inGroup = false
    return text
  }

  #guard(text: string, allows: (line: string) => boolean, holds?: (line: string) => boolean): string {
    if (text === '') return ''
    if (!MAY_COMMAND.test((this.#open ?? '') + text)) return this.#plain(text)
    const guardLine = (line: string): string => {
      if (!isCommand((this.#open ?? '') + line)) return this.#plain(line)
      const whole = line.endsWith('\n') ? line : `${line}\n`
      if (!allows(line)) return this.#stop() + whole
      if (holds?.(line)) return ''
      const group = /^[ \t]*(?:::|##\[)(end)?group/.exec(line)
      if (group) this.#inGroup = !group[1]
      return this.resume() + whole
    }
    return (text.match(LINES) ?? []).map(guardLine).join('')
  }

  #plain(text: string): string {
    const cut = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1
    const rest = trimStart((cut > 0 ? '' : (this.#open ?? '')) + text.slice(cut))
    this.#open = text.endsWith('\n') ? undefined : rest.length > 2 ? `.${rest.slice(-2)}` : rest
    return text
  }

  #stop(): string {
    const text = this.#endLine() + (this.#stopped ? '' : `::stop-commands::${this.#token}\n`)
    this.#stopped = true
    return text
  }

  #endLine(): string {
    const text = this.#open === undefined ? '' : '\n'
    this.#open = undefined
    return text
  }
}

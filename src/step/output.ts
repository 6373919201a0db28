import {stripVTControlCharacters} from 'node:util'
import type {Masks} from '../secrets/masks.ts'
import {LineSplitter} from '../system/lines.ts'
import type {Stream} from '../system/process.ts'
import type {Screen} from '../system/screen.ts'

const TAIL_CHARACTERS = 1024 * 1024
/** A longer line is passed on in pieces. */
const LINE_CHARACTERS = 4 * 1024 * 1024
/** Output without line ends must not fill the memory. A runner's event on one line can be long. */
const WATCHED_LINE_CHARACTERS = 64 * 1024 * 1024

interface OutputOptions {
  readonly screen: Screen
  /** The values masked so far, shared by all commands of the run. */
  readonly masks: Masks
  /** Keeps the text as evidence. */
  keep(text: string): void
  translate?(line: string): string | undefined
  /** Gets each line of both streams, as it was printed. */
  watch?(line: string): void
}

/** One command's output on its way to the screen and the evidence, with `::add-mask::` honoured. */
export class Output {
  readonly #partial = {stdout: '', stderr: ''}
  readonly #watched = {stdout: new LineSplitter(), stderr: new LineSplitter()}
  #tail = ''

  constructor(private readonly options: OutputOptions) {}

  write(chunk: string, stream: Stream): Promise<void> | undefined {
    this.#watch(chunk, stream)
    const cut = chunk.lastIndexOf('\n') + 1
    const whole = cut > 0 ? this.#partial[stream] + chunk.slice(0, cut) : ''
    const rest = cut > 0 ? chunk.slice(cut) : this.#partial[stream] + chunk
    const hold = rest.length < LINE_CHARACTERS && this.#needsWholeLine(whole, rest, stream)
    this.#partial[stream] = hold ? rest : ''
    return this.#pass(hold ? whole : whole + rest, stream)
  }

  /** Gives the end of the output, without colours. */
  end(): string {
    for (const stream of ['stdout', 'stderr'] as const) {
      if (this.#watched[stream].rest !== '') this.#watch('\n', stream)
      this.#pass(this.#partial[stream], stream)
    }
    this.options.screen.end()
    return stripVTControlCharacters(this.#tail.slice(-TAIL_CHARACTERS))
  }

  #watch(chunk: string, stream: Stream): void {
    const {watch} = this.options
    if (!watch) return
    const splitter = this.#watched[stream]
    const isEndless = splitter.rest.length > WATCHED_LINE_CHARACTERS
    for (const line of splitter.push(isEndless ? `\n${chunk}` : chunk)) watch(`${line}\n`)
  }

  /** Progress dots go out at once, but not what may be half a mask command, or half a masked value. */
  #needsWholeLine(before: string, rest: string, stream: Stream): boolean {
    const {masks, translate} = this.options
    if (masks.any || (translate && stream === 'stdout')) return true
    return /::|##|[:#]$/.test(rest) || (rest !== '' && /add-mask/i.test(before))
  }

  #pass(raw: string, stream: Stream): Promise<void> | undefined {
    if (raw === '') return undefined
    // Before it is translated, which drops the output of tests that passed.
    this.options.masks.learn(raw)
    const text = this.options.masks.hide(stream === 'stdout' ? this.#translate(raw) : raw)
    this.options.keep(text)
    this.#tail += text
    // Trimming in large steps keeps this linear.
    if (this.#tail.length > 2 * TAIL_CHARACTERS) this.#tail = this.#tail.slice(-TAIL_CHARACTERS)
    return this.options.screen.show(text, stream)
  }

  #translate(text: string): string {
    const {translate} = this.options
    if (!translate) return text
    const lines = text.replace(/\r?\n$/, '').split(/\r?\n/)
    return lines
      .flatMap(line => translate(line) ?? [])
      .map(line => (line.endsWith('\n') ? line : `${line}\n`))
      .join('')
  }
}

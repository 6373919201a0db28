import sax from 'sax'
import {decodeText, detached, type Encoding, needsDecoding} from './encoding.ts'
import {Excerpt} from './excerpt.ts'
import {Unreadable} from './file.ts'
import {learnShape, type Shape, shapesFor} from './shapes.ts'

export type Attributes = Readonly<Record<string, string>>

/** Offsets count code units. */
export interface XmlHandler {
  /** The tag lies from `start` to `end`. */
  open(name: string, attributes: Attributes, start: number, end: number): void
  /** The closing tag begins at `start`. */
  close(start: number): void
  /** A piece of character data inside an element, not yet decoded. */
  text(raw: string, start: number, cdata: boolean): void
  doctype?(): void
}

const MAX_DEPTH = 10_000
const MAX_VALUE = 64 * 1024
const SLASH = 47
const CDATA = '<![CDATA['
const COMMENT = '<!--'
/** Blanks and byte order marks may stand between documents. */
const STRAY = /[^ \t\r\n\xef\xbb\xbf\ufeff]/
const {STATE} = sax as unknown as {STATE: Readonly<Record<'TEXT' | 'ATTRIB_VALUE_QUOTED', number>>}

type Mode = 'text' | 'markup' | 'value' | 'cdata' | 'comment'
type Parser = sax.SAXParser & {readonly state: number}

/**
 * Drives sax, the tokenizer of xml2js, over a file in chunks. sax gets the markup and checks that it is well formed.
 * Character data, attribute values and comments are stepped over by search instead: sax would build them a character
 * at a time, hold them whole, and refuse the control bytes and bare ampersands that real reports are full of.
 */
export class XmlScanner {
  private parser: Parser | undefined
  private mode: Mode = 'text'
  /** The end of the last chunk, where it may be the start of a delimiter. */
  private carry = ''
  /** The offset of the text being scanned. */
  private base = 0
  private markupStart = 0
  private markupEnd = 0
  private readonly openTags: string[] = []
  /** The innermost open elements, of which sax has not been told. */
  private readonly untold: Shape[] = []
  private awaitingRoot = true
  private attributes: Record<string, string> = {}
  private quote = ''
  private value = ''
  private longValue: Excerpt | undefined

  constructor(
    private readonly handler: XmlHandler,
    private readonly encoding: Encoding
  ) {}

  write(chunk: string): void {
    this.scan(this.carry + chunk, false)
  }

  end(): void {
    this.scan(this.carry, true)
    const inside = this.openTags.at(-1)
    if (inside === undefined && this.mode === 'text' && !this.awaitingRoot) return
    const where = inside ? `inside <${inside}>` : this.mode === 'text' ? 'before any element' : 'in the middle of a tag'
    throw new Unreadable(
      `is cut off: it ends ${where}. The runner was probably killed, or was still writing; see the end of its log.`,
      this.base + this.carry.length
    )
  }

  private scan(text: string, last: boolean): void {
    let at = 0
    while (at < text.length) {
      const mode = this.mode
      const next =
        mode === 'markup'
          ? this.markup(text, at, at)
          : mode === 'value'
            ? this.attributeValue(text, at)
            : mode === 'text'
              ? this.characters(text, at, last)
              : this.section(text, at)
      if (next === at && this.mode === mode) break
      at = next
    }
    this.base += at
    this.carry = text.slice(at)
  }

  private characters(text: string, from: number, last: boolean): number {
    for (let at = from; ; ) {
      const found = text.indexOf('<', at)
      const end = found < 0 ? text.length : found
      if (end > at) this.emit(text.slice(at, end), at, false)
      if (found < 0 || (!last && text.length - end < CDATA.length)) return end
      this.markupStart = this.base + end
      at = this.familiarTag(text, end)
      if (at > end) continue
      this.mode = text.startsWith(CDATA, end) ? 'cdata' : text.startsWith(COMMENT, end) ? 'comment' : 'markup'
      if (this.mode !== 'markup') return end + (this.mode === 'cdata' ? CDATA : COMMENT).length
      this.catchUp()
      return end
    }
  }

  /** Takes the tag at `at` if sax has accepted its like before, and gives its end. */
  private familiarTag(text: string, at: number): number {
    const initial = text.charCodeAt(at + 1)
    if (initial === SLASH) {
      const endTag = this.untold.at(-1)?.endTag
      if (endTag === undefined || !text.startsWith(endTag, at)) return at
      this.untold.pop()
      this.close()
      return at + endTag.length
    }
    for (const shape of shapesFor(initial)) {
      const {pattern, keys, recent} = shape
      pattern.lastIndex = at
      const match = pattern.exec(text)
      if (!match) continue
      const end = pattern.lastIndex
      const attributes: Record<string, string> = {}
      for (let index = 0; index < keys.length; index++) {
        const raw = match[index + 1] as string
        const key = keys[index] as string
        if (raw === recent[index]) attributes[key] = recent[index] as string
        else if (needsDecoding(raw)) attributes[key] = decodeText(raw, this.encoding)
        else attributes[key] = recent[index] = detached(raw)
      }
      this.markupEnd = this.base + end
      this.open(shape.name, attributes)
      if (match[keys.length + 1]) this.close()
      else this.untold.push(shape)
      return end
    }
    return at
  }

  /** Before sax gets more markup, it must know of all the elements that are open. */
  private catchUp(): void {
    if (this.untold.length === 0) return
    this.parser ??= this.newParser()
    this.parser.write(this.untold.map(({name}) => `<${name}>`).join(''))
    this.untold.length = 0
  }

  private open(name: string, attributes: Attributes): void {
    if (this.openTags.push(name) > MAX_DEPTH) {
      throw new Unreadable(`nests elements more than ${MAX_DEPTH} deep. Flatten its suites.`, this.markupStart)
    }
    this.awaitingRoot = false
    this.handler.open(name, attributes, this.markupStart, this.markupEnd)
  }

  private close(): void {
    this.openTags.pop()
    this.handler.close(this.markupStart)
    // Another document may follow, with a prolog of its own.
    if (this.openTags.length === 0) this.parser = undefined
  }

  private section(text: string, at: number): number {
    const closer = this.mode === 'cdata' ? ']]>' : '-->'
    const found = text.indexOf(closer, at)
    const end = found < 0 ? Math.max(at, text.length - closer.length + 1) : found
    if (this.mode === 'cdata' && end > at) this.emit(text.slice(at, end), at, true)
    if (found < 0) return end
    this.mode = 'text'
    return end + closer.length
  }

  /** Gives sax all up to the next `>` or quote, which is looked for from `from`, and asks it where that leaves us. */
  private markup(text: string, at: number, from: number): number {
    let end = from
    while (end < text.length) {
      const code = text.charCodeAt(end++)
      if (code === 62 || code === 34 || code === 39) break
    }
    this.markupEnd = this.base + end
    this.parser ??= this.newParser()
    const {parser} = this
    parser.write(text.slice(at, end))
    if (parser.state === STATE.ATTRIB_VALUE_QUOTED) {
      this.mode = 'value'
      this.quote = text.charAt(end - 1)
      this.value = ''
      this.longValue = undefined
    } else this.mode = parser.state === STATE.TEXT ? 'text' : 'markup'
    return end
  }

  private attributeValue(text: string, at: number): number {
    const found = text.indexOf(this.quote, at)
    this.value += text.slice(at, found < 0 ? text.length : found)
    if (this.longValue || this.value.length > MAX_VALUE) {
      this.longValue ??= new Excerpt(MAX_VALUE)
      this.longValue.add(this.value, false)
      this.value = ''
    }
    return found < 0 ? text.length : this.markup(text, found, found + 1)
  }

  private emit(raw: string, at: number, cdata: boolean): void {
    if (this.openTags.length > 0) {
      this.handler.text(raw, this.base + at, cdata)
      return
    }
    const stray = raw.search(STRAY)
    if (stray < 0) return
    throw new Unreadable(
      'has text outside any XML element. Have the runner write the report to a file of its own, apart from its log.',
      this.base + at + stray
    )
  }

  private malformed(cause: string): Unreadable {
    return new Unreadable(
      `is not well-formed XML: ${cause}. Check that only one process writes it, and that its reporter escapes text.`,
      this.markupStart
    )
  }

  private newParser(): Parser {
    const parser = sax.parser(true, {position: false}) as Parser
    parser.onerror = error => {
      const inside = this.openTags.at(-1)
      const cause = error.message.replace(/^\w/, letter => letter.toLowerCase()).replace(/\.$/, '')
      throw this.malformed(inside ? `${cause}, inside <${inside}>` : cause)
    }
    parser.onattribute = ({name}) => {
      this.attributes[name] = this.longValue?.text(this.encoding, text => text) ?? decodeText(this.value, this.encoding)
    }
    parser.onopentag = ({name}) => {
      if (this.untold.length > 0) return
      const {attributes} = this
      this.attributes = {}
      learnShape(name, Object.keys(attributes))
      this.open(name, attributes)
    }
    parser.onclosetag = () => this.close()
    parser.onprocessinginstruction = ({name}) => {
      if (name === 'xml' && this.openTags.length === 0) this.awaitingRoot = true
    }
    parser.ondoctype = () => {
      this.awaitingRoot = true
      this.handler.doctype?.()
    }
    return parser
  }
}

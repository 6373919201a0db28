import sax from 'sax'
import {decodeText, type Encoding} from './encoding.ts'
import {Excerpt} from './excerpt.ts'
import {Unreadable} from './file.ts'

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
const CDATA = '<![CDATA['
const COMMENT = '<!--'
/** Blanks and byte order marks may stand between documents. */
const STRAY = /[^ \t\r\n\xef\xbb\xbf\ufeff]/
const BLANK = '[ \\t\\r\\n]'
const NAME = '[A-Za-z_:\\x80-\\uffff][\\w:.\\x80-\\uffff-]*'
const START_TAG = new RegExp(`<${NAME}(?=[ \\t\\r\\n/>])`, 'y')
const END_TAG = new RegExp(`</(${NAME})${BLANK}*>`, 'y')
/** An attribute up to its opening quote, or the end of the tag. */
const IN_TAG = new RegExp(`${BLANK}+(${NAME})${BLANK}*=${BLANK}*["']|${BLANK}*/?>`, 'y')

type Mode = 'text' | 'tag' | 'value' | 'declaration' | 'cdata' | 'comment'

/**
 * Reads XML in chunks, and checks that it is well formed. An XML library would build text and attribute values a
 * character at a time, hold them whole, and refuse the control bytes and bare ampersands that real reports are full
 * of. Only the prolog, whose grammar is the hard part, goes to sax, the tokenizer of xml2js.
 */
export class XmlScanner {
  private prolog: sax.SAXParser | undefined
  private mode: Mode = 'text'
  /** The end of the last chunk, where it may be the start of a delimiter. */
  private carry = ''
  /** The offset of the text being scanned. */
  private base = 0
  private markupStart = 0
  private readonly openTags: string[] = []
  private awaitingRoot = true
  private name = ''
  private attributes: Record<string, string> = {}
  /** Of the tag before. Cases in a row mostly have one class. */
  private classname: string | undefined
  private key = ''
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
    const inMarkup = this.mode !== 'text' || this.carry !== ''
    if (inside === undefined && !inMarkup && !this.awaitingRoot) return
    const where = inside ? `inside <${inside}>` : inMarkup ? 'in the middle of a tag' : 'before any element'
    throw new Unreadable(
      `is cut off: it ends ${where}. The runner was probably killed, or was still writing; see the end of its log.`,
      this.base + this.carry.length
    )
  }

  private scan(text: string, last: boolean): void {
    let at = 0
    while (at < text.length) {
      const mode = this.mode
      const next = this.step(text, at, last)
      if (next === at && this.mode === mode) break
      at = next
    }
    this.base += at
    this.carry = text.slice(at)
  }

  /** Takes what it can from `at`, and gives where it stopped. */
  private step(text: string, at: number, last: boolean): number {
    if (this.mode === 'text') return this.characters(text, at, last)
    if (this.mode === 'tag') return this.insideTag(text, at)
    if (this.mode === 'value') return this.attributeValue(text, at)
    return this.mode === 'declaration' ? this.declaration(text, at) : this.section(text, at)
  }

  private characters(text: string, at: number, last: boolean): number {
    const found = text.indexOf('<', at)
    const end = found < 0 ? text.length : found
    if (end > at) this.emit(text.slice(at, end), at, false)
    if (found < 0 || (!last && text.length - end < CDATA.length)) return end
    this.markupStart = this.base + end
    const second = text.charAt(end + 1)
    if (second === '/') return this.endTag(text, end)
    if (second !== '!' && second !== '?') return this.startTag(text, end)
    this.mode = text.startsWith(CDATA, end) ? 'cdata' : text.startsWith(COMMENT, end) ? 'comment' : 'declaration'
    return end + (this.mode === 'cdata' ? CDATA.length : this.mode === 'comment' ? COMMENT.length : 0)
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

  private startTag(text: string, at: number): number {
    START_TAG.lastIndex = at
    if (!START_TAG.test(text)) return this.awaitMore(text, at, 'a "<" starts no tag')
    this.name = text.slice(at + 1, START_TAG.lastIndex)
    this.classname = this.attributes.classname ?? this.classname
    this.attributes = {}
    this.mode = 'tag'
    return START_TAG.lastIndex
  }

  private insideTag(text: string, at: number): number {
    IN_TAG.lastIndex = at
    const match = IN_TAG.exec(text)
    if (!match) return this.awaitMore(text, at, `<${this.name}> has an attribute that is not written as name="value"`)
    const end = IN_TAG.lastIndex
    if (match[1] !== undefined) {
      this.key = match[1]
      this.quote = text.charAt(end - 1)
      this.mode = 'value'
      return end
    }
    if (this.openTags.push(this.name) > MAX_DEPTH) {
      throw new Unreadable(`nests elements more than ${MAX_DEPTH} deep. Flatten its suites.`, this.markupStart)
    }
    this.awaitingRoot = false
    this.mode = 'text'
    this.handler.open(this.name, this.attributes, this.markupStart, this.base + end)
    if (match[0].endsWith('/>')) this.close()
    return end
  }

  private endTag(text: string, at: number): number {
    END_TAG.lastIndex = at
    const name = END_TAG.exec(text)?.[1]
    if (name === undefined) return this.awaitMore(text, at, 'a "</" starts no closing tag')
    if (name !== this.openTags.at(-1)) throw this.malformed(`unexpected close tag </${name}>`)
    this.close()
    return END_TAG.lastIndex
  }

  private close(): void {
    this.openTags.pop()
    this.handler.close(this.markupStart)
    // Another document may follow, with a prolog of its own.
    if (this.openTags.length === 0) this.prolog = undefined
  }

  /** For markup that did not match: either the chunk ends inside it, or it is wrong. */
  private awaitMore(text: string, at: number, cause: string): number {
    if (text.includes('>', at) || text.length - at > MAX_VALUE) throw this.malformed(cause)
    return at
  }

  private attributeValue(text: string, at: number): number {
    const found = text.indexOf(this.quote, at)
    this.value += text.slice(at, found < 0 ? text.length : found)
    if (this.longValue || this.value.length > MAX_VALUE) {
      this.longValue ??= new Excerpt(MAX_VALUE)
      this.longValue.add(this.value, false)
      this.value = ''
    }
    if (found < 0) return text.length
    this.attributes[this.key] ??=
      this.longValue?.text(this.encoding, text => text) ?? decodeText(this.value, this.encoding, this.classname)
    this.value = ''
    this.longValue = undefined
    this.mode = 'tag'
    return found + 1
  }

  /** `<?…?>` or `<!DOCTYPE …>`. Either may hold a `>`, so it goes on until sax says that it has ended. */
  private declaration(text: string, at: number): number {
    const end = text.indexOf('>', at) + 1 || text.length
    this.prolog ??= this.newProlog()
    this.prolog.write(text.slice(at, end))
    return end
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
    const inside = this.openTags.at(-1)
    return new Unreadable(
      `is not well-formed XML: ${inside ? `${cause}, inside <${inside}>` : cause}. Check that only one process writes it, and that its reporter escapes text.`,
      this.markupStart
    )
  }

  private newProlog(): sax.SAXParser {
    const parser = sax.parser(true, {position: false})
    parser.onerror = error => {
      throw this.malformed(error.message.replace(/^\w/, letter => letter.toLowerCase()).replace(/\.$/, ''))
    }
    parser.onprocessinginstruction = ({name}) => {
      this.mode = 'text'
      if (name === 'xml' && this.openTags.length === 0) this.awaitingRoot = true
    }
    parser.onsgmldeclaration = () => {
      throw this.malformed('a "<!" starts no comment, CDATA or DOCTYPE')
    }
    parser.ondoctype = () => {
      if (this.openTags.length > 0) throw this.malformed('a DOCTYPE is out of place')
      this.mode = 'text'
      this.awaitingRoot = true
      this.handler.doctype?.()
    }
    return parser
  }
}

import type {SAXParser} from 'sax'
import type {Parser} from 'xml2js'
import {bothEnds} from '../results/excerpt.ts'
import type {Flaw} from '../results/runner-reasons/junit.ts'
import {mend} from './character-data.ts'
import type {CutReport} from './cut-output.ts'
import type {Attributes} from './elements.ts'
import {Unreadable} from './file.ts'

/** An element or a piece of text, as xml2js gives it. */
export interface XmlNode {
  readonly '#name': string
  readonly '#text'?: string
  readonly $?: Attributes
  readonly $$?: readonly XmlNode[]
}

export interface ParsedReport {
  /** A file may hold several documents. */
  readonly roots: readonly XmlNode[]
  /** The line of each element, in the order of their opening tags. */
  readonly lines: readonly number[]
  readonly hasDoctype: boolean
}

/** xml2js stops at the end of the first root, so this one is put around the whole file. */
const WRAPPER = 'flakegate:file'
const MAX_DEPTH = 10_000
const MAX_ELEMENTS = 2_000_000
const MAX_VALUE = 64 * 1024
const OPTIONS = {
  explicitRoot: false,
  explicitChildren: true,
  preserveChildrenOrder: true,
  charsAsChildren: true,
  includeWhiteChars: true,
  charkey: '#text',
  // A value is built a character at a time, and until it is copied V8 keeps every step: thirty times its size.
  attrValueProcessors: [(value: string) => Buffer.from(bothEnds(value, MAX_VALUE)).toString()]
}

export const isText = (node: XmlNode): boolean => node['#name'] === '__text__'

/** Parses with xml2js, and refuses what that would pass over in silence. */
export function parseReport(report: CutReport, XmlParser: typeof Parser): ParsedReport {
  const parser = new XmlParser(OPTIONS)
  const sax = (parser as Parser & {saxParser: SAXParser & {tags: {name: string}[]}}).saxParser
  const xml = `<${WRAPPER}>${mend(report.xml)}`
  const lines: number[] = []
  let hasDoctype = false
  let awaitingRoot = true
  const refusal = (flaw: Flaw): Unreadable => new Unreadable(flaw, report.lineInFile(sax.line + 1))
  const inside = (): string | undefined => sax.tags.slice(1).at(-1)?.name
  const malformed = (error: string): Unreadable => refusal({code: 'malformed-xml', error, element: inside()})

  sax.onerror = ({message}) => {
    const [cause = ''] = message.split(/\.?\n/)
    if (sax.position > xml.length) throw refusal({code: 'xml-cut-off', element: inside(), inTag: !inside()})
    // Because of the wrapper, even a DOCTYPE in its right place follows a root.
    if (inside() || !cause.includes('doctype')) throw malformed(cause.replace(/^\w/, first => first.toLowerCase()))
    sax.resume()
  }
  sax.onopentagstart = () => {
    if (sax.tags.length === 0) return
    awaitingRoot = false
    if (sax.tags.length > MAX_DEPTH) throw refusal({code: 'too-deep', limit: MAX_DEPTH})
    if (lines.push(sax.line + 1) > MAX_ELEMENTS) throw refusal({code: 'too-many-elements', limit: MAX_ELEMENTS})
  }
  sax.onprocessinginstruction = ({name}) => {
    awaitingRoot ||= name === 'xml' && !inside()
  }
  sax.ondoctype = () => {
    hasDoctype = awaitingRoot = true
  }
  sax.onsgmldeclaration = () => {
    throw malformed('a "<!" starts no comment, CDATA or DOCTYPE')
  }

  let nodes: readonly XmlNode[] = []
  let failure: Error | null = null
  parser.parseString(`${xml}</${WRAPPER}>`, (error, wrapper?: XmlNode) => {
    failure = error
    nodes = wrapper?.$$ ?? []
  })
  if (failure) throw failure
  const stray = nodes.find(node => isText(node) && node['#text']?.trim())?.['#text']?.trim()
  if (stray) throw new Unreadable({code: 'stray-text'}, report.lineInFile(lineAt(xml, xml.lastIndexOf(stray))))
  if (awaitingRoot)
    throw new Unreadable({code: 'xml-cut-off', inTag: false}, report.lineInFile(lineAt(xml, xml.length)))
  return {roots: nodes.filter(node => !isText(node)), lines, hasDoctype}
}

function lineAt(xml: string, index: number): number {
  return xml.slice(0, index).split('\n').length
}

// Nearly all of a large report is what its tests printed. That is cut out before parsing, and read back when needed.
import {type ReportFile, Unreadable} from './file.ts'

/** Offsets in the file's raw text. */
export interface Range {
  readonly start: number
  readonly end: number
}

interface Output extends Range {
  /** False where it has elements inside, which may be another process's report: the parser has to see those. */
  readonly cut: boolean
}

export interface CutReport {
  /** The document, with a mark at the start of each output. */
  readonly xml: string
  /** Where the output lies whose element's text starts like this. */
  outputAt(text: string): Range | undefined
  /** The file's line for one of `xml`. */
  lineInFile(line: number): number
}

const MAX_MEBIBYTES = 400
const MARK = '\0output '
const OUTPUT_TAG = /<(\/?)(?:[\w.-]{1,40}:)?system-(?:out|err)(?:\s[^<>]{0,900})?(?<!\/)>/i
const SECTION_OR_OUTPUT = new RegExp(String.raw`<!\[CDATA\[|<!--|${OUTPUT_TAG.source}`, 'i')

export function cutOutput(file: ReportFile): CutReport {
  const outputs = findOutputs(file)
  const kept = outputs.reduce((length, {start, end, cut}) => length - (cut ? end - start : 0), file.length)
  if (kept > MAX_MEBIBYTES * 2 ** 20) throw new Unreadable({code: 'too-much-xml', limit: MAX_MEBIBYTES})
  let raw = ''
  let at = 0
  for (const [index, {start, end, cut}] of outputs.entries()) {
    raw += `${file.read(at, start)}${MARK}${index}\n`
    at = cut ? end : start
  }
  // Half a code unit at the end is what is left of something more.
  const xml = file.decode(raw + file.read(at, file.length)) + (file.bytes % file.encoding.width === 0 ? '' : '<')
  return {
    xml,
    outputAt: text => (text.startsWith(MARK) ? outputs[Number.parseInt(text.slice(MARK.length), 10)] : undefined),
    lineInFile(line) {
      const marks = xml.split(/\r\n?|\n/, line - 1).filter(text => text.includes(MARK)).length
      let lineInFile = line - marks
      for (const {start, end, cut} of outputs.slice(0, marks))
        if (cut) for (const _ of file.findAll('\n', start, end)) lineInFile++
      return lineInFile
    }
  }
}

function findOutputs(file: ReportFile): Output[] {
  const outputs: Output[] = []
  let open: {start: number; cut: boolean} | undefined
  for (let at = file.find(SECTION_OR_OUTPUT); at !== undefined; at = file.find(open ? '<' : SECTION_OR_OUTPUT, at)) {
    const ahead = file.raw(at, at + 1000)
    const closer = ahead.startsWith('<![CDATA[') ? ']]>' : ahead.startsWith('<!--') ? '-->' : undefined
    const tag = closer ? null : OUTPUT_TAG.exec(ahead)
    if (closer) at = file.find(closer, at + '<!--'.length) ?? file.length
    else if (tag?.index !== 0) open &&= {...open, cut: false}
    else if (tag[1] === '') open = {start: at + tag[0].length, cut: true}
    else if (open) {
      outputs.push({...open, end: at})
      open = undefined
    }
    at++
  }
  // The file ends inside an output, as the parser will say.
  return open ? [...outputs, {...open, end: file.length}] : outputs
}

import {codeOf} from '../system/errors.ts'
import type {OutputSpan} from './model.ts'
import {bothEnds, Excerpt} from './xml/excerpt.ts'
import {Unreadable, XmlFile} from './xml/file.ts'
import {XmlScanner} from './xml/scanner.ts'

/** Under the longest string that V8 allows, with room for the raw form. */
const MOST_CHARACTERS = 64 * 1024 * 1024

/** What a test printed, without colours: its head and tail if it is longer than `limit` characters. */
export async function readOutput(spans: readonly OutputSpan[], limit: number): Promise<string> {
  const room = Math.min(limit, MOST_CHARACTERS)
  let output = ''
  for (const span of spans) {
    const text = await readSpan(span, room)
    output = bothEnds(output === '' || output.endsWith('\n') ? output + text : `${output}\n${text}`, room)
  }
  return output
}

async function readSpan({path, start, end}: OutputSpan, limit: number): Promise<string> {
  try {
    return await XmlFile.use(path, async file => {
      const {encoding} = file
      const excerpt = new Excerpt(limit)
      const scanner = new XmlScanner(
        {open() {}, close() {}, text: (raw, _, cdata) => excerpt.add(raw, cdata)},
        encoding
      )
      scanner.write('<output>')
      await file.stream(start / encoding.width, end / encoding.width, raw => scanner.write(raw))
      scanner.write('</output>')
      scanner.end()
      return excerpt.text(encoding)
    })
  } catch (error) {
    if (!(error instanceof Unreadable) && codeOf(error) === undefined) throw error
    return '[The output is lost: its report has since been changed or removed.]'
  }
}

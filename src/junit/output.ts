import {bothEnds} from '../results/excerpt.ts'
import type {OutputSpan} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import {codeOf} from '../system/errors.ts'
import {Excerpt} from './xml/excerpt.ts'
import {Unreadable, XmlFile} from './xml/file.ts'
import {XmlScanner} from './xml/scanner.ts'

/** Under the longest string that V8 allows, with room for the raw form. */
const MOST_CHARACTERS = 64 * 1024 * 1024

/** What a test printed, without colours: its head and tail if it is longer than `limit` characters. */
export async function readOutput(spans: readonly OutputSpan[], limit: number): Promise<string> {
  const room = Math.min(limit, MOST_CHARACTERS)
  const texts: string[] = []
  for (const [path, own] of groupBy(spans, span => span.path)) texts.push(await readSpans(path, own, room))
  return bothEnds(texts.join('\n'), room)
}

async function readSpans(path: string, spans: readonly OutputSpan[], limit: number): Promise<string> {
  try {
    return await XmlFile.use(path, async file => {
      const {encoding} = file
      const excerpt = new Excerpt(limit)
      const scanner = new XmlScanner(
        {open() {}, close() {}, text: (raw, _, cdata) => excerpt.add(raw, cdata)},
        encoding
      )
      for (const [index, {start, end}] of spans.entries()) {
        scanner.write(index === 0 ? '<output>' : '\n')
        await file.stream(start / encoding.width, end / encoding.width, raw => scanner.write(raw))
      }
      scanner.write('</output>')
      scanner.end()
      return excerpt.text(encoding)
    })
  } catch (error) {
    if (!(error instanceof Unreadable) && codeOf(error) === undefined) throw error
    return '[The output is lost: its report has since been changed or removed.]'
  }
}

import {bothEnds, joinEnds, plain} from '../results/excerpt.ts'
import type {OutputSpan} from '../results/test.ts'
import {codeOf} from '../system/errors.ts'
import {characterData} from './character-data.ts'
import {ReportFile, Unreadable} from './file.ts'

/** Raw text is longer than what it stands for: `&#xA;` is one character. */
const RAW_PER_CHARACTER = 3

/** What a test printed, without colours: its head and tail if it is longer than `limit` characters. */
export function readOutput(spans: readonly OutputSpan[], limit: number): string {
  try {
    const texts = spans.map(span =>
      ReportFile.use(span.path, file => readSpan(file, span, limit), span.xml ? undefined : 'UTF-8')
    )
    return bothEnds(texts.join('\n'), limit)
  } catch (error) {
    if (!(error instanceof Unreadable) && codeOf(error) === undefined) throw error
    return '[The output is lost: its report has since been changed or removed.]'
  }
}

function readSpan(file: ReportFile, span: OutputSpan, limit: number): string {
  const [start, end] = [span.start / file.encoding.width, span.end / file.encoding.width]
  const room = limit * RAW_PER_CHARACTER
  const text = (raw: string): string => plain(span.xml ? characterData(file.decode(raw)) : file.decode(raw))
  if (end - start <= 2 * room) return text(file.read(start, end))
  const tail = file.read(end - room, end)
  const startsInCdata = span.xml && tail.split('<![CDATA[', 1)[0]?.includes(']]>')
  return joinEnds(text(file.read(start, start + room)), text(startsInCdata ? `<![CDATA[${tail}` : tail), 2 * limit)
}

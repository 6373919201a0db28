import type {ResultAttempt} from '../results/result.ts'
import {firstLine, shorten} from '../system/text.ts'

/** Gomega prints each value on a line of its own, after its type. */
const GOMEGA_VALUE = /^[ \t]*<[^\n]{1,200}?>: /m
const LONGEST_PART = 70

/** A failure in one line. That is its first, but Gomega's says only `Expected`, so its values are joined on. */
export function failureLine({message = '', detail = ''}: Partial<ResultAttempt> = {}): string {
  const first = firstLine(message) || firstLine(detail)
  // Kubernetes' report has only the first line as the message.
  const continued = message.includes('\n') || !firstLine(detail).endsWith(first) ? message : detail
  const [, ...rest] = continued.trim().split('\nIn [', 1)[0]?.split('\n', 200) ?? []
  if (!GOMEGA_VALUE.test(rest.slice(0, 4).join('\n'))) return first
  // A long value is cut, so that the words after it, and the other value, still show.
  const parts = rest.join('\n').split(/\n(?=[a-zA-Z])|\n(?=[ \t]{0,8}<[^\n]{1,200}?>: )/)
  return [first, ...parts.map(part => shorten(part.trim().split(/\s+/).join(' '), LONGEST_PART))].join(' ').trim()
}

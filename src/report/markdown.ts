import {stripVTControlCharacters} from 'node:util'

// Users' text in GitHub's Markdown. Inside code, GitHub makes no mentions, links or HTML.

function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
}

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}

/** A name or other short text, as inline code on one line. */
export function code(text: string): string {
  const line = printable(text).replace(/\n/g, ' ')
  if (line.trim() === '') return '(empty)'
  const fence = fenceFor(line, 1)
  const pad = /^[` ]|[` ]$/.test(line) ? ' ' : ''
  return `${fence}${pad}${line}${pad}${fence}`
}

/** Inline code inside a table's cell. */
export function codeCell(text: string): string {
  return code(text).replaceAll('|', '\\|')
}

/** A code block that its content cannot close. */
export function block(text: string, language = 'text'): string {
  const body = printable(text).trimEnd()
  const fence = fenceFor(body, 3)
  return `${fence}${language}\n${body}\n${fence}`
}

/**
 * One of our sentences, which may quote users' text, as a line of plain words.
 * A word joiner after `@`, `#` and `:` keeps GitHub from making mentions and links.
 */
export function prose(text: string): string {
  return printable(text)
    .replace(/\s*\n\s*/g, ' ')
    .replace(/[\\`*_[\]|~$]|^[#+=-]/g, '\\$&')
    .replace(/[&<>]/g, character => (character === '&' ? '&amp;' : character === '<' ? '&lt;' : '&gt;'))
    .replace(/@(?=\w)|#(?=\d)|\bGH-(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, '$&\u2060')
}

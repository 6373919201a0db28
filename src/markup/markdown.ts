import {stripVTControlCharacters} from 'node:util'

// Users' text in GitHub's Markdown. Inside code, GitHub makes no mentions, links or HTML.

/** Invisible, and enough to keep GitHub and bots from seeing a mention, a link, a command or one of our markers. */
const JOINER = '\u2060'

function withoutControls(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '')
    .replace(/<!(?=--\s*flakegate)/gi, `$&${JOINER}`)
}

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}

/** A name or other short text, as inline code on one line. */
export function code(text: string): string {
  const line = withoutControls(text).replace(/\n/g, ' ')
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
  // Bots such as Prow obey `/close` at the start of any line, inside code too.
  const body = withoutControls(text)
    .trimEnd()
    .replace(/^(?=\/[a-z-]+(\s|$))/gim, JOINER)
  const fence = fenceFor(body, 3)
  return `${fence}${language}\n${body}\n${fence}`
}

/** Plain text on one line, such as an issue's title, that mentions nobody and links to nothing. */
export function inert(text: string): string {
  return withoutControls(text)
    .split('\n')
    .map(line => line.trim())
    .filter(Boolean)
    .join(' ')
    .replace(/@(?=\w)|#(?=\d)|GH-(?=\d)|:(?=\/\/)|www(?=\.)|^(?=\/)/gi, `$&${JOINER}`)
}

/** One of our sentences, which may quote users' text, as a line of plain words. A `_` inside a word means nothing. */
export function prose(text: string): string {
  return inert(text)
    .replace(/[\\`*[\]|~$]|(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])|^[#+=-]|(?<=^\d{1,9})[.)](?= )/g, '\\$&')
    .replace(/[&<>]/g, character => (character === '&' ? '&amp;' : character === '<' ? '&lt;' : '&gt;'))
}

/** `markdown` as a link, or alone where `url` is no web address. */
export function link(markdown: string, url: string | undefined): string {
  if (!url || url.length > 500 || !/^https?:\/\/[!-~]+$/.test(url)) return markdown
  return `[${markdown}](${url.replace(/[()<>\\`|]/g, character => `%${character.charCodeAt(0).toString(16)}`)})`
}

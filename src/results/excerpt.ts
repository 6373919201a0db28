const CUT_MARK = '\n[…]\n'
const MESSAGE_LIMIT = 1000

// In place of the escape byte, which XML forbids, Go writes U+FFFD, pytest `#x1B` and Surefire `&amp#27;`.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
const COLOURS = /\x1b\[[\d;?]*[A-Za-z]|(?:\ufffd|#x1B|&(?:amp)?#27;)\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f]/g

/** Without colour codes and other control characters. */
export function plain(text: string): string {
  return text.replace(COLOURS, '')
}

// Cuts fall between lines, or else between words, since half a secret would get past redaction.
function headOf(text: string, limit: number): string {
  const part = text.slice(0, limit)
  const line = part.lastIndexOf('\n')
  const cut = line > part.length / 2 ? line : Math.max(line, part.lastIndexOf(' '))
  return cut > 0 ? part.slice(0, cut) : part.replace(/[\w+/=-]{1,256}$|[\ud800-\udbff]$/, '')
}

function tailOf(text: string, limit: number): string {
  const part = text.slice(Math.max(0, text.length - limit))
  const line = part.indexOf('\n')
  const cut = line >= 0 && line < part.length / 2 ? line : part.search(/\s/)
  return cut >= 0 ? part.slice(cut + 1) : part.replace(/^[\w+/=-]{1,256}|^[\udc00-\udfff]/, '')
}

export function joinEnds(head: string, tail: string, limit: number): string {
  const half = Math.floor((limit - CUT_MARK.length) / 2)
  // Joining an array copies, so the long originals can be freed.
  return half > 0 ? [headOf(head, half), tailOf(tail, half)].join(CUT_MARK) : ''
}

/** The text, or its head and tail, in at most `limit` characters. */
export function bothEnds(text: string, limit: number): string {
  return text.length <= limit ? text : joinEnds(text, text, limit)
}

/** The text, or its head, in at most `limit` characters. */
export function opening(text: string, limit: number): string {
  return text.length <= limit ? text : `${headOf(text, limit - 1)}…`
}

/** As much as an attempt keeps of a message. */
export function shortMessage(text: string): string {
  return opening(text.trim(), MESSAGE_LIMIT)
}

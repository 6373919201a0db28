// Real reports hold text that XML forbids: bare ampersands, references to control characters, `--` in comments.
import {resolveEntities} from '../system/entities.ts'

const CDATA_OR_COMMENT = /(<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<!--[\s\S]*?(?:-->|$))/

/** Text at the even indexes, and between them each CDATA section and comment. */
function partsOf(xml: string): string[] {
  return xml.replace(/\r\n?/g, '\n').split(CDATA_OR_COMMENT)
}

/** What an element's content says. It may be cut off anywhere, as the start of a long output is. */
export function characterData(xml: string): string {
  const said = (part: string, index: number): string => {
    if (index % 2 === 0) return resolveEntities(part)
    return part.startsWith('<!--') ? '' : part.slice('<![CDATA['.length).replace(/\]\]>$/, '')
  }
  return partsOf(xml).map(said).join('')
}

/** The same document on the same lines, in a form that a strict parser takes. */
export function mend(xml: string): string {
  const mended = (part: string, index: number): string => {
    if (index % 2 === 0) return part.replace(/&(?:#?\w{1,9};)?/g, mendReference)
    return part.startsWith('<!--') ? `<!--${part.slice('<!--'.length).replace(/-(?=-(?!>$))/g, ' ')}` : part
  }
  return partsOf(xml).map(mended).join('')
}

function mendReference(reference: string): string {
  return resolveEntities(reference).replace(/[<>&"'\r\n]/, special => `&#${special.charCodeAt(0)};`)
}

import sax from 'sax'

/** With HTML's names, which only a parser that is not strict is sure to know. */
const {ENTITIES} = sax.parser(false)
const REFERENCE = /&(?:#(\d{1,8})|#[xX]([\da-fA-F]{1,8})|(\w{2,8}));/g

/** XML text with each reference replaced by its character. A bare `&` and an unknown entity stay as they are. */
export function resolveEntities(text: string): string {
  return text.replace(REFERENCE, (whole, decimal?: string, hex?: string, name?: string) => {
    if (name !== undefined) return typeof ENTITIES[name] === 'string' ? ENTITIES[name] : whole
    const code = hex === undefined ? Number(decimal) : Number.parseInt(hex, 16)
    return code > 0x10ffff ? whole : String.fromCodePoint(code)
  })
}

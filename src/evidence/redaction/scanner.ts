/** Bytes to hide: from `start` up to, not including, `end`. */
export type Span = readonly [start: number, end: number]

/** Finds secrets around `at`, where its anchor is. `text` has one character for each byte. */
export type Rule = (text: string, at: number, found: Span[]) => void

/** No rule looks further than this from its anchor. */
export const REACH = 16 * 1024
export const ANCHOR_BYTES = 4

const TABLE_BITS = 18
const slotOf = (word: number): number => Math.imul(word, 0x9e3779b1) >>> (32 - TABLE_BITS)

/** Runs any number of rules in one pass: a rule is tried only where its four-byte anchor occurs. */
export class Scanner {
  private readonly occupied = new Uint8Array(1 << TABLE_BITS)
  private readonly rules = new Map<number, Rule[]>()

  /** An anchor of three characters stands for itself followed by any visible one. */
  add(anchor: string, rule: Rule): void {
    if (anchor.length < ANCHOR_BYTES) {
      for (let next = 33; next < 127; next++) this.add(anchor + String.fromCharCode(next), rule)
      return
    }
    let word = 0
    for (let i = 0; i < ANCHOR_BYTES; i++) word = (word << 8) | anchor.charCodeAt(i)
    this.occupied[slotOf(word)] = 1
    const rules = this.rules.get(word)
    if (rules) rules.push(rule)
    else this.rules.set(word, [rule])
  }

  scan(bytes: Buffer): Span[] {
    const found: Span[] = []
    let text: string | undefined
    for (let at = nextAnchor(bytes, 0, this.occupied); at >= 0; at = nextAnchor(bytes, at + 1, this.occupied)) {
      for (const rule of this.rules.get(bytes.readInt32BE(at)) ?? []) {
        text ??= bytes.toString('latin1')
        rule(text, at, found)
      }
    }
    return found
  }
}

/** Every byte of the evidence passes through this loop, so it stands alone and allocates nothing. */
function nextAnchor(bytes: Uint8Array, from: number, occupied: Uint8Array): number {
  const end = bytes.length
  if (from + ANCHOR_BYTES > end) return -1
  let word = ((bytes[from] as number) << 16) | ((bytes[from + 1] as number) << 8) | (bytes[from + 2] as number)
  for (let i = from + 3; i < end; i++) {
    word = (word << 8) | (bytes[i] as number)
    if (occupied[slotOf(word)] === 1) return i - 3
  }
  return -1
}

/** In order, with those that touch joined. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: [number, number][] = []
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else if (end > start) merged.push([start, end])
  }
  return merged
}

/** Bytes to hide: from `start` up to, not including, `end`. */
export type Span = readonly [start: number, end: number]

/** Finds secrets around `at`, where its anchor is. `text` has one character for each byte. */
export type Rule = (text: string, at: number, found: Span[]) => void

/** No rule looks further than this from its anchor. */
export const REACH = 16 * 1024
export const ANCHOR_BYTES = 4

const SLOTS = 2 ** 20

function slotOf(word: number): number {
  return Math.imul(word, 0x9e3779b1 | 0) >>> 12
}

/** The four characters from `at`, as `getInt32` reads their bytes. */
function wordOf(text: string, at: number): number {
  let word = 0
  for (let i = 0; i < ANCHOR_BYTES; i++) word |= text.charCodeAt(at + i) << (8 * i)
  return word
}

function pairOf(first: number, second: number): number {
  return first ^ Math.imul(second, 0x85ebca6b | 0)
}

// Marks in a slot. A log full of digests holds the first four bytes of many a hex secret, but seldom the first eight.
const SHORT_ANCHOR = 1
const LONG_ANCHOR = 2

/** Runs any number of rules in one pass: a rule is tried only where its anchor occurs. */
export class Scanner {
  private readonly occupied = new Uint8Array(SLOTS)
  private readonly occupiedByPairs = new Uint8Array(SLOTS)
  private readonly rules = new Map<number, Rule[]>()

  /** The anchor's first eight characters count, or else its first four. One of three characters may be followed by any visible one. */
  add(anchor: string, rule: Rule): void {
    if (anchor.length < ANCHOR_BYTES) {
      for (let next = 33; next < 127; next++) this.add(anchor + String.fromCharCode(next), rule)
      return
    }
    const word = wordOf(anchor, 0)
    const long = anchor.length >= 2 * ANCHOR_BYTES
    const key = long ? pairOf(word, wordOf(anchor, ANCHOR_BYTES)) : word
    this.occupied[slotOf(word)] = this.marks(word) | (long ? LONG_ANCHOR : SHORT_ANCHOR)
    if (long) this.occupiedByPairs[slotOf(key)] = 1
    const rules = this.rules.get(key)
    if (!rules) this.rules.set(key, [rule])
    else if (!rules.includes(rule)) rules.push(rule)
  }

  scan(bytes: Buffer): Span[] {
    const found: Span[] = []
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    let text: string | undefined
    const apply = (key: number, at: number): void => {
      for (const rule of this.rules.get(key) ?? []) {
        text ??= bytes.toString('latin1')
        rule(text, at, found)
      }
    }
    for (let at = nextAnchor(view, 0, this.occupied); at >= 0; at = nextAnchor(view, at + 1, this.occupied)) {
      const word = view.getInt32(at, true)
      if (this.marks(word) & SHORT_ANCHOR) apply(word, at)
      if (at + 2 * ANCHOR_BYTES > bytes.length) continue
      const pair = pairOf(word, view.getInt32(at + ANCHOR_BYTES, true))
      if (this.occupiedByPairs[slotOf(pair)] === 1) apply(pair, at)
    }
    return found
  }

  private marks(word: number): number {
    return this.occupied[slotOf(word)] ?? 0
  }
}

/** Every byte of the evidence passes through this loop. */
function nextAnchor(view: DataView, from: number, occupied: Uint8Array): number {
  const last = view.byteLength - ANCHOR_BYTES
  for (let at = from; at <= last; at++) if (occupied[slotOf(view.getInt32(at, true))] !== 0) return at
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

/** The text with `mark` in place of each span of its bytes. */
export function replaceSpans(text: string, find: (bytes: Buffer) => readonly Span[], mark: string): string {
  const bytes = Buffer.from(text)
  let replaced = ''
  let at = 0
  for (const [start, end] of find(bytes)) {
    replaced += bytes.toString('utf8', at, start) + mark
    at = end
  }
  return at === 0 ? text : replaced + bytes.toString('utf8', at)
}

const STAMP = /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)(?= |\r?\n|$)/y

export function stamp(time: number): string {
  return new Date(time).toISOString()
}

/** Gives a function that reads the RFC 3339 time at a place in a text, as epoch milliseconds with a fraction. */
export function createStampReader(): (text: string, at: number) => number | undefined {
  // Lines in a row mostly share their second, and Date.parse is the slow part.
  let [lastSecond, lastZone, base] = ['', '', Number.NaN]
  return (text, at) => {
    STAMP.lastIndex = at
    const match = STAMP.exec(text)
    if (!match) return undefined
    const [second, zone] = [match[1] ?? '', match[3] ?? '']
    if (second !== lastSecond || zone !== lastZone) {
      lastSecond = second
      lastZone = zone
      base = Date.parse(second + zone)
    }
    return Number.isNaN(base) ? undefined : base + Math.round(Number(match[2] ?? 0) * 1e6) / 1000
  }
}

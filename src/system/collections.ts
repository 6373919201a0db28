/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)]
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0)
}

/** In order, in batches whose sizes add up to at most `limit`. An item that is larger has a batch of its own. */
export function batchesOf<T>(items: readonly T[], sizeOf: (item: T) => number, limit: number): T[][] {
  const batches: T[][] = []
  let room = Number.NEGATIVE_INFINITY
  for (const item of items) {
    const size = sizeOf(item)
    if (size > room) {
      batches.push([])
      room = limit
    }
    batches.at(-1)?.push(item)
    room -= size
  }
  return batches
}

/** `compute`, done only once for each key. */
export function remembering<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>()
  return key => {
    if (!known.has(key)) known.set(key, compute(key))
    return known.get(key) as V
  }
}

// Which of the tests before a victim make it fail. Nothing here starts a process: `fails` does.

/** Runs these suspects, in their order, and then the victim. */
type Fails<T> = (suspects: readonly T[]) => Promise<boolean>

/**
 * `found`: it fails after all the suspects, and needs each. `lasting`: after a run of them, it fails alone too.
 * `unsteady`: it failed after them once, and then passed after them. `many`: it takes more than `MOST_TOGETHER`.
 */
interface SearchResult<T> {
  readonly kind: 'found' | 'lasting' | 'unsteady' | 'many' | 'not-reproduced'
  readonly suspects: readonly T[]
}

interface Known {
  /** It has been seen to fail after all the suspects. */
  readonly reproduced?: boolean
  /** How many of the last suspects to try first. */
  readonly likely?: number
}

export const MOST_TOGETHER = 4

/**
 * The victim is known to pass alone. One polluter among n suspects takes at most ⌈log₂ n⌉ + 1 runs where the failure
 * is known to reproduce; where it is not, as many as one among 1⅓ n would.
 */
export async function search<T>(all: readonly T[], run: Fails<T>, known: Known = {}): Promise<SearchResult<T>> {
  const given = known.reproduced ? [{suspects: all, failed: true}] : []
  const seen = [...given]
  const failing = (): (readonly T[])[] => seen.filter(({failed}) => failed).map(({suspects}) => suspects)
  const again: Fails<T> = async suspects => {
    const failed = await run(suspects)
    seen.push({suspects, failed})
    return failed
  }
  const fails: Fails<T> = async some =>
    seen.findLast(({suspects}) => suspects.length === some.length && suspects.every((it, at) => it === some[at]))
      ?.failed ?? again(some)

  const start = known.reproduced ? all : await reproduce(all, fails)
  if (!start) return {kind: 'not-reproduced', suspects: []}
  const single = start === all && !known.reproduced && all.length > 1 ? undefined : await halve(start, fails, known)
  // Where every run failed since the first that did, what that left behind in a file or a cluster may have been enough.
  const keptFailing = seen.slice(-failing().length).every(({failed}) => failed)
  if (keptFailing && (await again([]))) return {kind: 'lasting', suspects: failing()[0] ?? all}
  const found = single ? ({kind: 'found', suspects: single} as const) : await together(failing().at(-1) ?? all, fails)
  // One failure may be chance, so the finding is run again unless the search has already used up its runs and seen two.
  const doubt = !single || failing().length < 2 || seen.length - given.length <= Math.ceil(Math.log2(all.length))
  return doubt && !(await again(found.suspects)) ? {...found, kind: 'unsteady'} : found
}

/** Finds a part after which the test fails. The larger part is tried first, so both leave about as many runs in all. */
async function reproduce<T>(all: readonly T[], fails: Fails<T>): Promise<readonly T[] | undefined> {
  const cut = Math.ceil(all.length / 3)
  for (const part of [all.slice(cut), all.slice(0, cut), all]) {
    if (part.length > 0 && (await fails(part))) return part
  }
  return undefined
}

/** Runs only one half each time, so that all its runs together are about as long as the suite. */
async function halve<T>(start: readonly T[], fails: Fails<T>, {likely = 0}: Known): Promise<readonly T[] | undefined> {
  let pool = start
  while (pool.length > 1) {
    const size = pool === start && likely > 0 && likely < pool.length ? likely : Math.floor(pool.length / 2)
    pool = (await fails(pool.slice(-size))) ? pool.slice(-size) : pool.slice(0, -size)
  }
  return (await fails(pool)) ? pool : undefined
}

/** The shortest end that still fails begins with a test that is needed; the others are after it. */
async function together<T>(failing: readonly T[], fails: Fails<T>): Promise<SearchResult<T>> {
  let needed: readonly T[] = []
  let rest = failing
  while (needed.length < MOST_TOGETHER) {
    const size = await least(rest.length, size => fails([...needed, ...rest.slice(-size)]))
    const end = rest.slice(-size)
    needed = [...needed, ...end.slice(0, 1)]
    rest = end.slice(1)
    if (rest.length === 0 || (await fails(needed))) return {kind: 'found', suspects: needed}
  }
  return {kind: 'many', suspects: [...needed, ...rest]}
}

/** The least size from 1 that is enough, given that `most` is. */
export async function least(most: number, enough: (size: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [1, most]
  while (low < high) {
    const size = Math.floor((low + high) / 2)
    if (await enough(size)) high = size
    else low = size + 1
  }
  return high
}

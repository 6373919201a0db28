// Looks at the processes of a script as it runs, and touches none. One that lives for less than a look can be missed.
import {argvOf, type Listed, newestPid, scanProcesses} from '../../system/process-tree.ts'

export interface Watched {
  readonly pid: number
  /** Missing for the script itself. */
  readonly parent?: Watched
  /** As it was last seen. */
  argv: readonly string[]
  /** When that was, in epoch milliseconds. */
  seenAt?: number
}

/** Where there is no /proc, each look starts ps. */
const LOOK_MS = process.platform === 'linux' ? 50 : 500

export class ProcessWatch {
  /** Each living process, with undefined for one that is not the script's. */
  #all = new Map<number, Watched | undefined>()
  readonly #ignored = new Set<number>()
  readonly #timer = setInterval(() => this.look(), LOOK_MS).unref()
  #takesChildren = true
  #listed: readonly Listed[] = []
  /** The newest process of the machine at each of the last two looks. */
  #newest: readonly (string | undefined)[] = []

  /** `onCommand` hears of each process again whenever it runs another command. */
  constructor(private readonly onCommand: (watched: Watched) => void) {}

  look(): void {
    // Listing is most of the cost. It is done twice after each start, since a process has its id before it shows.
    const newest = newestPid()
    if (!newest || newest !== this.#newest[1]) this.#list()
    this.#newest = [newest, this.#newest[0]]
    for (const {pid, argv} of this.#listed) {
      const watched = this.#all.get(pid)
      if (!watched || withAncestors(watched).some(one => this.#ignored.has(one.pid))) continue
      const words = argv ?? argvOf(pid)
      if (words.length > 0) watched.seenAt = Date.now()
      // Between its fork and its exec, a process shows its parent's command.
      if ([[], watched.argv, watched.parent?.argv].some(old => old?.join('\0') === words.join('\0'))) continue
      watched.argv = words
      this.onCommand(watched)
    }
  }

  /** Leaves out a process and all below it, until what this gives is called. */
  ignore(pid: number): () => void {
    this.#ignored.add(pid)
    this.look()
    // From now on, Flakegate starts runners of its own, to ask them for versions and listings.
    this.#takesChildren = false
    return () => this.#ignored.delete(pid)
  }

  find(pid: number): Watched | undefined {
    return this.#all.get(pid)
  }

  stop(): void {
    clearInterval(this.#timer)
  }

  #list(): void {
    const before = this.#all
    this.#all = new Map()
    this.#listed = scanProcesses()
    // Once the ids have wrapped around, a child is listed before its parent.
    const known = (pid: number): Watched | undefined => this.#all.get(pid) ?? before.get(pid)
    const meet = ({pid, read}: Listed): Watched | undefined => {
      const place = read()
      if (place.parent === process.pid) return this.#takesChildren ? {pid, argv: []} : undefined
      // One whose parent has ended is still in the script's group.
      const parent = known(place.parent) ?? known(place.group)
      return parent && {pid, parent, argv: []}
    }
    for (const one of this.#listed) this.#all.set(one.pid, before.has(one.pid) ? before.get(one.pid) : meet(one))
  }
}

/** A process and those above it in the script, the nearest first. */
export function withAncestors(watched: Watched | undefined): Watched[] {
  return watched ? [watched, ...withAncestors(watched.parent)] : []
}

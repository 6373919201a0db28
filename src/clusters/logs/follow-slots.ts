// A kubelet takes an inotify instance for each log that is followed. Stock Ubuntu has 128 of them, which the nodes of a
// kind cluster share with each other and with every pod, so the recorder takes a part of what is left and polls the rest.

import {tryReadText} from '../../system/files.ts'
import {allPids, openFilesOf} from '../../system/process-tree.ts'

/** The kind of pod that wants a slot. A slot is never taken away, so some are reserved for the pods that need them most. */
export type Urgency = 'found' | 'new' | 'deleting'

export interface Kernel {
  /** As a node reports it in `status.nodeInfo.bootID`. */
  readonly bootId?: string
  /** Counts the inotify instances: those that a user may have, and those in use. */
  inotify(): {readonly limit: number; readonly used: number} | undefined
}

const STOCK_LIMIT = 128
/** Of what is left. */
const SHARES: Readonly<Record<Urgency, number>> = {found: 1 / 8, new: 1 / 4, deleting: 1 / 3}
const MOST_FOLLOWED = 500
const RECOUNT_MS = 30_000

/** The followed logs of all the nodes on one kernel. */
export class FollowSlots {
  #taken = 0
  #left = 0
  #countedAt = Number.NEGATIVE_INFINITY
  #ceiling = MOST_FOLLOWED

  constructor(private readonly count: Kernel['inotify']) {}

  take(urgency: Urgency): boolean {
    if (Date.now() - this.#countedAt > RECOUNT_MS) {
      const {limit, used} = this.count() ?? {limit: STOCK_LIMIT, used: 0}
      this.#left = limit - Math.max(used - this.#taken, 0)
      this.#countedAt = Date.now()
    }
    if (this.#taken + 1 > Math.min(this.#left * SHARES[urgency], this.#ceiling)) return false
    this.#taken++
    return true
  }

  giveBack(): void {
    this.#taken--
  }

  /** The kubelet has run out, so others use more than could be counted. */
  ranOut(): void {
    this.#ceiling = Math.min(this.#ceiling, Math.floor(this.#taken / 2))
  }
}

/** Gives the slots for a node, by its boot id. A node that reports none is taken to be on this machine. */
export function createFollowSlots(kernel: Kernel): (bootId: string | undefined) => FollowSlots {
  const here = new FollowSlots(kernel.inotify)
  const others = new Map<string, FollowSlots>()
  return bootId => {
    if (!bootId || bootId === kernel.bootId) return here
    const slots = others.get(bootId) ?? new FollowSlots(() => undefined)
    others.set(bootId, slots)
    return slots
  }
}

export function thisKernel(): Kernel {
  // Other systems have no /proc, and other users' processes cannot be looked into.
  const read = (path: string): string | undefined => tryReadText(path)?.trim()
  return {
    bootId: read('/proc/sys/kernel/random/boot_id'),
    inotify() {
      const limit = Number(read('/proc/sys/fs/inotify/max_user_instances'))
      if (Number.isNaN(limit)) return undefined
      const files = allPids().flatMap(openFilesOf)
      return {limit, used: files.filter(({path}) => path === 'anon_inode:inotify').length}
    }
  }
}

import {closeSync, openSync, writeFileSync} from 'node:fs'
import {plain} from '../results/excerpt.ts'
import {ROUND_FOLDER} from '../results/round-names.ts'
import {replaceFile, withFile} from '../system/files.ts'
import {copyExcerpt, type FileExcerpt} from './files/excerpt.ts'

export interface ConsoleFile {
  write(text: string): void
  close(): Promise<void>
}

export interface ConsoleEvents {
  /** So many bytes had been written by this time. It is told several times a second at most. */
  onGrowth(size: number, at: number): void
  /** The first time that some of the middle is dropped. */
  onCut(): void
  /** After this, nothing more is written. */
  onError(error: unknown): void
}

const GROWTH_MS = 50
const CONSOLE = new RegExp(`^${ROUND_FOLDER}/console\\.log$`)

/** For a path in the evidence. */
export const isConsole = (path: string): boolean => CONSOLE.test(path)

/**
 * Keeps a command's output, without colours: all of it, or its start and at least the last part of `limit` bytes.
 * Nothing is buffered, so the file is up to date if the process is killed.
 */
export function openConsole(path: () => string, limit: number, events: ConsoleEvents): ConsoleFile {
  let fd: number | undefined
  let size = 0
  let earlier: FileExcerpt['earlier']
  let broken = false
  /** The bytes written so far, those that were dropped included. */
  let total = 0
  /** The times of the first and the last write that `onGrowth` has not heard of yet. */
  let untold: {readonly since: number; readonly at: number} | undefined

  function tell(): void {
    if (untold) events.onGrowth(total, untold.at)
    untold = undefined
  }

  function release(): void {
    const open = fd
    fd = undefined
    if (open !== undefined) closeSync(open)
  }

  function dropMiddle(): void {
    release()
    if (!earlier) events.onCut()
    const excerpt = {size, limit, earlier}
    let at = 0
    size = 0
    replaceFile(path(), to => {
      const write = (bytes: Buffer, isMark: boolean): void => {
        if (isMark) at = size
        writeFileSync(to, bytes)
        size += bytes.length
      }
      withFile(path(), from => copyExcerpt(from, excerpt, write))
    })
    earlier = {at, lost: (earlier?.lost ?? 0) + excerpt.size - size}
  }

  function guard(action: () => void): void {
    try {
      action()
    } catch (error) {
      broken = true
      events.onError(error)
    }
  }

  return {
    write(text) {
      if (broken || text === '') return
      guard(() => {
        fd ??= openSync(path(), 'a')
        const bytes = Buffer.from(text.includes('\x1b') ? plain(text) : text)
        const now = Date.now()
        if (untold && now - untold.since >= GROWTH_MS) tell()
        untold = {since: untold?.since ?? now, at: now}
        writeFileSync(fd, bytes)
        size += bytes.length
        total += bytes.length
        if (size > 2 * limit) dropMiddle()
      })
    },
    async close() {
      tell()
      guard(release)
    }
  }
}

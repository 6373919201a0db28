import {createReadStream} from 'node:fs'
import {stat} from 'node:fs/promises'

/** A file's time comes from a coarser clock than `Date.now()`. */
const TICK_MS = 20

/** Whether the file was written after `since`: a runner that crashes leaves an earlier run's report in place. */
export async function isFresh(path: string, since: number): Promise<boolean> {
  const file = await stat(path).catch(() => undefined)
  return file !== undefined && file.mtimeMs >= since - TICK_MS
}

/** Searches a file of any size, such as a test binary. One that cannot be read holds nothing. */
export async function fileHolds(path: string, text: string): Promise<boolean> {
  let carried = Buffer.alloc(0)
  try {
    for await (const chunk of createReadStream(path, {highWaterMark: 4 * 1024 * 1024})) {
      const window = Buffer.concat([carried, chunk])
      if (window.includes(text)) return true
      carried = window.subarray(-text.length)
    }
  } catch {
    return false
  }
  return false
}

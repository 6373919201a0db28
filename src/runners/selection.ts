import {readdir} from 'node:fs/promises'
import {join} from 'node:path'

/** Under Linux's 128 KiB for one argument; on Windows, under cmd's 8,191 characters for the whole line. */
const BATCH_BYTES = process.platform === 'win32' ? 6000 : 60_000

/** Splits a selection so that no command line grows too long. No batch is empty. */
export function inBatches<T>(items: readonly T[], text: (item: T) => string, limit = BATCH_BYTES): T[][] {
  const batches: T[][] = []
  let room = 0
  for (const item of items) {
    const size = Buffer.byteLength(text(item)) + 1
    if (size > room) {
      batches.push([])
      room = limit
    }
    batches[batches.length - 1]?.push(item)
    room -= size
  }
  return batches
}

/** The XML files under a launch's folder, in a stable order. */
export async function xmlFilesIn(dir: string): Promise<string[]> {
  const names = await readdir(dir, {recursive: true}).catch(() => [])
  return names
    .filter(name => name.endsWith('.xml'))
    .sort()
    .map(name => join(dir, name))
}

import {batchesOf} from '../system/collections.ts'

/** Under Linux's 128 KiB for one argument; on Windows, under cmd's 8,191 characters for the whole line. */
const BATCH_BYTES = process.platform === 'win32' ? 6000 : 60_000

/** Splits a selection so that no command line grows too long. No batch is empty. */
export function inBatches<T>(items: readonly T[], text: (item: T) => string, limit = BATCH_BYTES): T[][] {
  return batchesOf(items, item => Buffer.byteLength(text(item)) + 1, limit)
}

import {readdir} from 'node:fs/promises'
import {join} from 'node:path'
import {hadItsTurn} from '../results/status.ts'
import type {TestCase} from '../results/test.ts'
import {batchesOf, unique} from '../system/collections.ts'
import type {Whole} from './runner.ts'

/** Under Linux's 128 KiB for one argument; on Windows, under cmd's 8,191 characters for the whole line. */
const BATCH_BYTES = process.platform === 'win32' ? 6000 : 60_000

/** Splits a selection so that no command line grows too long. No batch is empty. */
export function inBatches<T>(items: readonly T[], text: (item: T) => string, limit = BATCH_BYTES): T[][] {
  return batchesOf(items, item => Buffer.byteLength(text(item)) + 1, limit)
}

/** The XML files under a launch's folder, in a stable order. */
export async function xmlFilesIn(dir: string): Promise<string[]> {
  const names = await readdir(dir, {recursive: true}).catch(() => [])
  return names
    .filter(name => name.endsWith('.xml'))
    .sort()
    .map(name => join(dir, name))
}

/** The known tests in the part of a run to confirm, less those to avoid. Undefined for the whole run. */
export function testsInPart<S extends object>({part, known, avoid}: Whole<S>): TestCase<S>[] | undefined {
  if (!part) return undefined
  const [groups, avoided] = [new Set<string | undefined>(part.groups), new Set(avoid)]
  return unique([...known.filter(test => groups.has(test.group) && hadItsTurn(test)), ...part.tests]).filter(
    test => !avoided.has(test)
  )
}

import {randomUUID} from 'node:crypto'
import {mkdirSync, realpathSync, statSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {tolerating} from './errors.ts'

export function isDirectory(path: string): boolean {
  return tolerating(() => statSync(path).isDirectory()) ?? false
}

/** A new private folder. If no disk takes one, the path is still given: a run that needs no files can pass. */
export function makeWorkFolder(preferred: string | undefined): string {
  const name = `flakegate-${randomUUID().slice(0, 8)}`
  for (const parent of [preferred || tmpdir(), tmpdir()]) {
    try {
      mkdirSync(join(parent, name), {recursive: true, mode: 0o700})
      return realpathSync(join(parent, name))
    } catch {
      // Try the next.
    }
  }
  return join(tmpdir(), name)
}

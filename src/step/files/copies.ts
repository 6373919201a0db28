// Private copies of the user's files, each of one version.
import {randomUUID} from 'node:crypto'
import {lstatSync, rmSync} from 'node:fs'
import {lstat, readdir, readFile, readlink} from 'node:fs/promises'
import {join} from 'node:path'
import {tolerating} from '../../system/errors.ts'
import {replaceFile} from '../../system/files.ts'
import type {Log} from '../../system/log.ts'
import {copyInto} from './fresh.ts'
import {versionAt} from './listing.ts'
import {type Copy, putBack} from './put-back.ts'

const PROMISE = '.to-put-back'

/** Shared by all the invocations of a step. */
export class Copies {
  readonly #byVersion = new Map<string, Copy>()

  constructor(private readonly work: string) {}

  find(path: string, version: string | undefined): Copy | undefined {
    return this.#byVersion.get(`${version} ${path}`)
  }

  /** Of a folder, only its mode and owner. Undefined if nothing is there, or the disk is full. */
  async save(path: string): Promise<Copy | undefined> {
    const version = versionAt(path)
    const known = this.find(path, version)
    if (version === undefined || (known && known.kind !== 'folder')) return known
    try {
      const stats = await lstat(path)
      const {mode, uid, gid, ino, mtimeMs} = stats
      const kind = stats.isDirectory() ? 'folder' : stats.isSymbolicLink() ? 'link' : 'file'
      const target = join(this.work, 'copies', randomUUID())
      const content = kind === 'folder' ? '' : await (kind === 'link' ? readlink(path) : copyInto(path, target))
      const copy = {path, kind, content, stats: {mode, uid, gid, ino, mtimeMs}} as const
      this.#byVersion.set(`${version} ${path}`, copy)
      return copy
    } catch {
      return undefined
    }
  }

  /** Saves as many as fit into `bytes`: one group after the other, and in each the smallest first. */
  async saveSome(groups: readonly Iterable<string>[], bytes: number): Promise<void> {
    const seen = new Set<string>()
    let room = bytes
    for (const group of groups) {
      const sized = [...group].map(path => ({path, size: tolerating(() => lstatSync(path).size) ?? 0}))
      for (const {path, size} of sized.sort((a, b) => a.size - b.size)) {
        // Even an empty file takes time to copy.
        const cost = Math.max(size, 64 * 1024)
        if (seen.has(path) || cost > room) continue
        seen.add(path)
        if ((await this.save(path))?.kind === 'file') room -= cost
      }
    }
  }

  /** Notes on disk what `owner` has to put back, for the post step, should this process be killed. False if it cannot. */
  promise(owner: string, copies: readonly Copy[]): boolean {
    const file = join(this.work, `${owner}${PROMISE}`)
    try {
      if (copies.length === 0) rmSync(file, {force: true})
      else replaceFile(file, JSON.stringify(copies))
      return true
    } catch {
      return false
    }
  }
}

/** For the post step: puts back what a step that was killed had taken away. */
export async function keepPromises(work: string, log: Log): Promise<void> {
  for (const name of await readdir(work).catch(() => [])) {
    if (name.endsWith(PROMISE)) await putBack(JSON.parse(await readFile(join(work, name), 'utf8')), log)
  }
}

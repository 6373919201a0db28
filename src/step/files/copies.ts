// Private copies of the user's files, each of one version, and the way to put them back.
import {randomUUID} from 'node:crypto'
import {lstatSync} from 'node:fs'
import {lstat, mkdir, readdir, readFile, readlink, rm, symlink, utimes, writeFile} from 'node:fs/promises'
import {dirname, join} from 'node:path'
import {messageOf, tolerating} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import {copyInto} from './fresh.ts'
import {FOLDER, versionAt} from './listing.ts'

export interface Copy {
  readonly path: string
  /** Where the content is kept, or what a link pointed to. */
  readonly content: string
  readonly isLink: boolean
  readonly modifiedMs: number
}

const PROMISES = 'to-put-back'

/** Shared by all the invocations of a step. */
export class Copies {
  readonly #byVersion = new Map<string, Copy>()

  constructor(private readonly work: string) {}

  find(path: string, version: string | undefined): Copy | undefined {
    return this.#byVersion.get(`${version} ${path}`)
  }

  /** Undefined if it is no file, or the disk is full. */
  async save(path: string): Promise<Copy | undefined> {
    const version = versionAt(path)
    const known = this.find(path, version)
    if (known || version === undefined || version === FOLDER) return known
    try {
      const stats = await lstat(path)
      const isLink = stats.isSymbolicLink()
      const target = join(this.work, 'copies', randomUUID())
      const content = await (isLink ? readlink(path) : copyInto(path, target))
      const copy = {path, content, isLink, modifiedMs: stats.mtimeMs}
      this.#byVersion.set(`${version} ${path}`, copy)
      return copy
    } catch {
      return undefined
    }
  }

  /** Saves as many as fit into `bytes`, the smallest first. */
  async saveSome(paths: readonly string[], bytes: number): Promise<void> {
    const sized = paths.map(path => ({path, size: tolerating(() => lstatSync(path).size) ?? 0}))
    let room = bytes
    for (const {path, size} of sized.sort((a, b) => a.size - b.size)) {
      // Even an empty file takes time to copy.
      room -= Math.max(size, 64 * 1024)
      if (room >= 0) await this.save(path)
    }
  }

  /** Notes on disk what `owner` has to put back, for the post step, should this process be killed. False if it cannot. */
  async promise(owner: string, copies: readonly Copy[]): Promise<boolean> {
    const file = join(this.work, PROMISES, owner)
    try {
      await mkdir(dirname(file), {recursive: true})
      await (copies.length > 0 ? writeFile(file, JSON.stringify(copies)) : rm(file, {force: true}))
      return true
    } catch {
      return false
    }
  }
}

export async function putBack({path, content, isLink, modifiedMs}: Copy, log: Log): Promise<void> {
  try {
    await mkdir(dirname(path), {recursive: true})
    // A file is written in place, which works in a folder that is not ours too.
    if (isLink || (await lstat(path).catch(() => {}))?.isSymbolicLink()) await rm(path, {force: true})
    if (isLink) return await symlink(content, path)
    await copyInto(content, path)
    // Only a file's owner may set its time.
    await utimes(path, modifiedMs / 1000, modifiedMs / 1000).catch(() => {})
  } catch (error) {
    log.warn(`${path} could not be put back after a rerun (${messageOf(error)}). Copy it from ${content}.`)
  }
}

/** For the post step: puts back what a step that was killed had taken away. */
export async function keepPromises(work: string, log: Log): Promise<void> {
  for (const name of await readdir(join(work, PROMISES)).catch(() => [])) {
    const copies: Copy[] = JSON.parse(await readFile(join(work, PROMISES, name), 'utf8'))
    for (const copy of copies) await putBack(copy, log)
  }
}

// The two changes that are ever made to a user's path: to remove what is there, and to put a copy back.
import {randomUUID} from 'node:crypto'
import {realpathSync} from 'node:fs'
import * as fs from 'node:fs/promises'
import {basename, dirname, join} from 'node:path'
import {codeOf, messageOf, tolerating} from '../../system/errors.ts'
import type {Log} from '../../system/log.ts'
import {FOLDER, versionAt} from './listing.ts'

export interface Copy {
  readonly path: string
  readonly kind: 'file' | 'link' | 'folder'
  /** Where a file's content is kept, or what a link pointed to. */
  readonly content: string
  /** Missing for a folder of which nothing was noted. */
  readonly stats?: Readonly<Record<'mode' | 'uid' | 'gid' | 'ino' | 'mtimeMs', number>>
}

const ignore = (): void => {}

/** Removes a file or an empty folder, where that is allowed. */
export async function remove(path: string): Promise<void> {
  await inFolderOf(path, () => (versionAt(path) === FOLDER ? fs.rmdir(path) : fs.unlink(path))).catch(ignore)
}

/** A link has taken the place of one of the path's folders, so the path now names some other file. */
export function isBehindLink(path: string): boolean {
  const folder = dirname(path)
  const real = tolerating(() => realpathSync(folder))
  return real === undefined ? folder !== path && isBehindLink(folder) : real !== folder
}

/** Gives the paths that could not be put back. */
export async function putBack(copies: readonly Copy[], log: Log): Promise<string[]> {
  const failed: string[] = []
  // A folder comes before what lies in it.
  for (const copy of [...copies].sort((a, b) => a.path.length - b.path.length)) {
    try {
      if (isBehindLink(copy.path)) throw new Error('a link has replaced its folder')
      await fs.mkdir(dirname(copy.path), {recursive: true})
      await write(copy)
    } catch (error) {
      failed.push(copy.path)
      const fix = copy.kind === 'file' ? `Copy it from ${await keep(copy)}.` : `Make that ${copy.kind} again.`
      log.warn(`${copy.path} could not be put back after a rerun (${messageOf(error)}). ${fix}`)
    }
  }
  return failed
}

async function write({path, kind, content, stats}: Copy): Promise<void> {
  const now = await fs.lstat(path).catch(ignore)
  if (now?.isDirectory() && kind === 'folder') return
  if (now && (now.isDirectory() || kind !== 'file')) await remove(path)
  if (kind === 'folder') await inFolderOf(path, () => fs.mkdir(path))
  else if (kind === 'link') await inFolderOf(path, () => fs.symlink(content, path))
  else if (now?.isFile() && now.nlink > 1 && now.ino === stats?.ino) await overwrite(path, content)
  else {
    // In a folder that is not ours, a file can only be written in place.
    await inFolderOf(path, () => replace(path, content)).catch(error =>
      now?.isFile() && codeOf(error) !== 'ENOSPC' ? overwrite(path, content) : Promise.reject(error)
    )
  }
  if (!stats) return
  // Only a file's owner, or root, may set these.
  await fs.lchown(path, stats.uid, stats.gid).catch(ignore)
  if (kind !== 'link') await fs.chmod(path, stats.mode).catch(ignore)
  await fs.lutimes(path, stats.mtimeMs / 1000, stats.mtimeMs / 1000).catch(ignore)
}

/** In one step, so that neither a kill nor a full disk leaves half a file. */
async function replace(path: string, content: string): Promise<void> {
  const beside = join(dirname(path), `.flakegate-${randomUUID()}`)
  try {
    await fs.copyFile(content, beside, fs.constants.COPYFILE_FICLONE)
    await fs.rename(beside, path)
  } finally {
    await fs.unlink(beside).catch(ignore)
  }
}

/** `copyFile` would fail on another user's file, and then delete it. */
async function overwrite(path: string, content: string): Promise<void> {
  await fs.chmod(path, (await fs.stat(path)).mode | 0o200).catch(ignore)
  await fs.writeFile(path, await fs.readFile(content))
}

/** A folder of ours that is read-only, as in Go's module cache, is opened for the change. */
async function inFolderOf(path: string, change: () => Promise<unknown>): Promise<void> {
  const folder = dirname(path)
  const {mode} = await fs.stat(folder)
  const isClosed = (mode & 0o200) === 0
  if (isClosed) await fs.chmod(folder, mode | 0o200).catch(ignore)
  try {
    await change()
  } finally {
    if (isClosed) await fs.chmod(folder, mode).catch(ignore)
  }
}

/** The work folder may be removed at the end, so the only copy of a file gets a name outside it. */
async function keep({content}: Copy): Promise<string> {
  const kept = join(`${dirname(dirname(content))}-kept`, basename(content))
  await fs.mkdir(dirname(kept), {recursive: true, mode: 0o700}).catch(ignore)
  await fs.link(content, kept).catch(ignore)
  return versionAt(kept) ? kept : content
}

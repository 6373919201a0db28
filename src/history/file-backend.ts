import {fsyncSync, readFileSync, writeFileSync} from 'node:fs'
import {mkdir, readdir, realpath, rm} from 'node:fs/promises'
import {basename, dirname, join} from 'node:path'
import {codeOf} from '../system/errors.ts'
import {replaceFile} from '../system/files.ts'
import {escapeRegExp} from '../system/text.ts'
import {type Backend, contend, type StoreAccess} from './backend.ts'
import type {StoreContent} from './format.ts'
import type {Batch} from './recording.ts'
import {emptyStore, parseStore, printStore} from './store-text.ts'
import {type Update, update} from './update.ts'

/** A writer that has not touched its lock for this long is taken to be dead. */
const STALE_LOCK_MS = 10_000

/** Another writer has taken over the lock of one that stalled. */
class LockLost extends Error {}

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error
}

function readText(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    return unlessMissing(error)
  }
}

const contentOf = (text: string | undefined): StoreContent => (text === undefined ? emptyStore() : parseStore(text))

export function fileBackend(path: string, {log, remote, signal}: StoreAccess): Backend {
  async function tryWrite(file: string, batch: Batch): Promise<Update | undefined> {
    const {lock} = (await import('proper-lockfile')).default
    let held = true
    const options = {realpath: false, stale: STALE_LOCK_MS, onCompromised: () => (held = false)}
    const release = await lock(file, options).catch(error => {
      if (codeOf(error) !== 'ELOCKED') throw error
    })
    if (!release) return undefined
    try {
      await removeDrafts(file)
      const before = readText(file)
      const content = contentOf(before)
      const updated = update(content, batch, {personal: !remote})
      if (!updated.changed) return updated
      replaceFile(file, fd => {
        writeFileSync(fd, printStore(content))
        fsyncSync(fd)
        if (!held || readText(file) !== before) throw new LockLost()
      })
      return updated
    } catch (error) {
      // The other writer may have removed our draft.
      return error instanceof LockLost ? undefined : unlessMissing(error)
    } finally {
      await release().catch(() => {})
    }
  }

  return {
    read: async () => contentOf(readText(path)),
    readBaseline: async () => contentOf(readText(path)),
    isCheap: async () => true,
    async write(batch) {
      await mkdir(dirname(path), {recursive: true})
      const file = (await realpath(path).catch(unlessMissing)) ?? path
      const {tell} = await contend(() => tryWrite(file, batch), signal)
      tell(log)
    }
  }
}

/** Those of a writer that was killed, or of one that stalled and must not finish now. */
async function removeDrafts(file: string): Promise<void> {
  const pattern = new RegExp(`^${escapeRegExp(basename(file))}\\.\\d+\\.tmp$`)
  const drafts = (await readdir(dirname(file))).filter(name => pattern.test(name))
  await Promise.all(drafts.map(name => rm(join(dirname(file), name), {force: true})))
}

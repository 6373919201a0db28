import {randomInt} from 'node:crypto'
import {mkdir, open, readdir, readFile, realpath, rename, rm, stat} from 'node:fs/promises'
import {basename, dirname, join} from 'node:path'
import {codeOf} from '../system/errors.ts'
import {escapeRegExp} from '../system/text.ts'
import type {Backend, StoreAccess} from './backend.ts'
import {contend} from './contention.ts'
import type {Ledger} from './format.ts'
import {historyOf} from './history.ts'
import {emptyLedger, parseLedger} from './ledger-text.ts'
import type {Recording} from './recording.ts'
import type {FullHistory} from './story.ts'
import {update} from './update.ts'

/** A writer that has not touched its lock for this long is taken to be dead. */
const STALE_LOCK_MS = 10_000
const RECOVERY = 'Restore the file from a good copy, or delete it to start afresh.'

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error
}

const readText = (path: string): Promise<string | undefined> => readFile(path, 'utf8').catch(unlessMissing)
const ledgerIn = (text: string | undefined): Ledger =>
  text === undefined ? emptyLedger() : parseLedger(text, RECOVERY)

export function fileBackend(path: string, {log, remote, signal}: StoreAccess): Backend {
  async function tryWrite(file: string, recordings: readonly Recording[]): Promise<FullHistory | undefined> {
    const {lock} = (await import('proper-lockfile')).default
    let held = true
    const options = {realpath: false, stale: STALE_LOCK_MS, onCompromised: () => (held = false)}
    const release = await lock(file, options).catch(error => {
      if (codeOf(error) !== 'ELOCKED') throw error
    })
    if (!release) return undefined
    const draft = `${file}.${randomInt(2 ** 47)}.tmp`
    try {
      await removeDrafts(file)
      const before = await readText(file)
      const {history, text} = update(ledgerIn(before), recordings, {now: Date.now(), personal: !remote}, log)
      if (text === undefined) return history
      await writeDurably(draft, text, (await stat(file).catch(unlessMissing))?.mode)
      // A writer that stalled has lost its lock to another.
      if (!held || (await readText(file)) !== before) return undefined
      return await rename(draft, file).then(() => history, unlessMissing)
    } finally {
      await rm(draft, {force: true})
      await release().catch(() => {})
    }
  }

  return {
    read: async () => historyOf(ledgerIn(await readText(path))),
    async write(recordings) {
      await mkdir(dirname(path), {recursive: true})
      const file = (await realpath(path).catch(unlessMissing)) ?? path
      return contend(() => tryWrite(file, recordings), signal)
    }
  }
}

async function writeDurably(path: string, text: string, mode: number | undefined): Promise<void> {
  const file = await open(path, 'w')
  try {
    if (mode !== undefined) await file.chmod(mode)
    await file.writeFile(text)
    await file.sync()
  } finally {
    await file.close()
  }
}

/** Those of a writer that was killed, or of one that stalled and must not finish now. */
async function removeDrafts(file: string): Promise<void> {
  const pattern = new RegExp(`^${escapeRegExp(basename(file))}\\.\\d+\\.tmp$`)
  const drafts = (await readdir(dirname(file))).filter(name => pattern.test(name))
  await Promise.all(drafts.map(name => rm(join(dirname(file), name), {force: true})))
}

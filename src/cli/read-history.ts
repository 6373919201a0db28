import {existsSync} from 'node:fs'
import {mkdtemp, rm} from 'node:fs/promises'
import {homedir, tmpdir} from 'node:os'
import {join, resolve} from 'node:path'
import {openStore} from '../history/store.ts'
import type {FullHistory} from '../history/test-history.ts'
import {DEFAULTS} from '../settings/inputs.ts'
import type {StoreLocation} from '../settings/settings.ts'
import {storeLocation} from '../settings/values.ts'
import {UsageError} from '../system/errors.ts'
import {ask} from '../system/process.ts'
import {LOCAL_STORE} from './flags.ts'
import type {Terminal} from './terminal.ts'

/**
 * History for a command that only reads it; undefined, after a warning, if it cannot be read.
 * Without `store`: the local file, or where there is none, the action's branch if this clone has seen it.
 */
export async function readHistory(
  store: string | undefined,
  root: string,
  terminal: Terminal
): Promise<FullHistory | undefined> {
  const {env, log, signal} = terminal
  const location = store === undefined ? await usualStore(root, terminal) : parseStore(store, root)
  if (location.kind === 'file' && !existsSync(location.path)) {
    log.info(`There is no history at ${location.path}. For that of the action, add --store ${DEFAULTS.store}.`)
  }
  const scratch = await mkdtemp(join(tmpdir(), 'flakegate-'))
  try {
    return await openStore(location, {root, env, log, signal, scratch}).read()
  } finally {
    await rm(scratch, {recursive: true, force: true})
  }
}

function parseStore(text: string, root: string): StoreLocation {
  const location = storeLocation(path => resolve(root, path), homedir()).parse(text.trim())
  if (location && location.kind !== 'none') return location
  throw new UsageError(`--store: "${text}" names no history. Give file:PATH, or branch:NAME with a valid branch name.`)
}

async function usualStore(root: string, {env, log}: Terminal): Promise<StoreLocation> {
  const [local, shared] = [parseStore(LOCAL_STORE, root), parseStore(DEFAULTS.store, root)]
  if (local.kind !== 'file' || shared.kind !== 'branch' || existsSync(local.path)) return local
  const argv = ['git', 'show-ref', '--verify', '--quiet', `refs/remotes/origin/${shared.branch}`]
  if ((await ask(argv, {cwd: root, env})) === undefined) return local
  log.info(`Reading the branch ${shared.branch} of origin.`)
  return shared
}

import {existsSync} from 'node:fs'
import {mkdtemp, rm} from 'node:fs/promises'
import {homedir, tmpdir} from 'node:os'
import {join, resolve} from 'node:path'
import {openStore} from '../history/store.ts'
import type {FullHistory, TestHistory} from '../history/test-history.ts'
import {printable} from '../markup/terminal.ts'
import {nearest} from '../quarantine/nearest.ts'
import {DEFAULTS} from '../settings/inputs.ts'
import type {Settings} from '../settings/settings.ts'
import {storeLocation} from '../settings/values.ts'
import {UsageError} from '../system/errors.ts'
import {git} from './checkout.ts'
import {LOCAL_FILE, LOCAL_STORE} from './flags.ts'
import type {Terminal} from './terminal.ts'

export const STORE_FLAG = [
  '--store <place>',
  `the history to read: file:PATH, or branch:NAME on origin (default: ${LOCAL_STORE}, or else ${DEFAULTS.store})`
] as const

export const SHARED_STORE_HINT = `To read what the action has recorded, add --store ${DEFAULTS.store}.`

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
  const named = store ?? (await usualStore(root, terminal))
  const location = storeLocation(path => resolve(root, path), homedir()).parse(named.trim())
  if (!location || location.kind === 'none') {
    throw new UsageError(
      `--store: "${named}" names no history. Give file:PATH, or branch:NAME with a valid branch name.`
    )
  }
  if (location.kind === 'file' && !existsSync(location.path)) {
    log.info(`There is no history at ${location.path}. ${SHARED_STORE_HINT}`)
  }
  const scratch = await mkdtemp(join(tmpdir(), 'flakegate-'))
  try {
    return await openStore(location, {root, env, log, signal, scratch}).read()
  } finally {
    await rm(scratch, {recursive: true, force: true})
  }
}

async function usualStore(root: string, {env, log}: Terminal): Promise<string> {
  const branch = DEFAULTS.store.replace('branch:', '')
  if (existsSync(join(root, LOCAL_FILE))) return LOCAL_STORE
  if (!(await git({cwd: root, env}, 'show-ref', '--verify', `refs/remotes/origin/${branch}`))) return LOCAL_STORE
  log.info(`Reading the branch ${branch} of origin.`)
  return DEFAULTS.store
}

/** For a command that can do without history. That there is none is said only if the user named a store. */
export async function historyIfAny(
  store: string | undefined,
  settings: Settings,
  terminal: Terminal
): Promise<FullHistory | undefined> {
  if (settings.store.kind === 'none') return undefined
  const log = store ? terminal.log : {...terminal.log, info(): void {}}
  return readHistory(store, settings.root, {...terminal, log})
}

/** The tests that a name means: by id, else by name, else by any part of either. Throws if there is none. */
export function findTests(history: FullHistory, wanted: string): [TestHistory, ...TestHistory[]] {
  const all = history.testHistories()
  const bare = (text: string): string => text.replace(/^\[It\] /, '').trim()
  const name = bare(wanted.normalize())
  const ways: readonly ((test: TestHistory) => boolean)[] = [
    test => test.id === wanted,
    test => bare(test.name.normalize()) === name,
    test => `${test.id}\n${test.name}`.normalize().toLowerCase().includes(name.toLowerCase())
  ]
  const [first, ...others] = ways.map(way => all.filter(way)).find(found => found.length > 0) ?? []
  if (first) return [first, ...others]
  const names = all.map(test => test.name)
  const near = nearest(wanted, names)
  const hint = near ? `Did you mean "${printable(near)}"?` : '`flakegate flakes` lists all that have failed or flaked.'
  throw new UsageError(`History has no test "${wanted}". ${hint}`)
}

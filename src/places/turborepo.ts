// Turborepo caches every task that exits with 0, and would replay a quarantined failure as a success after its entry
// is gone. A task cannot opt out. But its log is always among what is stored, and where Turborepo cannot archive a
// file it warns, and stores nothing, locally or remotely. It cannot archive a link whose target is not UTF-8.
import {randomUUID} from 'node:crypto'
import {lstatSync, readdirSync, renameSync, rmSync, symlinkSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {tolerating} from '../system/errors.ts'
import {ancestors} from '../system/paths.ts'
import type {Wanted} from './catch/protocol.ts'

const TASK_LOG = /(^|\/)turbo-[^/]*\.log$|\/[\da-f]{64}\.log$/

/**
 * Keeps the Turborepo task that started this command, if any did, out of the cache. Its log is in its package or,
 * from 2.11.18, with all others at the root. Nothing there tells for sure which is its own, so the other tasks that
 * are still running go uncached too.
 */
export function keepOutOfTurborepoCache({cwd, env}: Pick<Wanted, 'cwd' | 'env'>): void {
  if (!env.TURBO_HASH) return
  // A task starts in its package, and may have left it since.
  const folders = [cwd, env.INIT_CWD ?? cwd].flatMap(ancestors).map(at => join(at, '.turbo'))
  for (const folder of new Set(folders)) {
    const names = tolerating(() => readdirSync(folder, {recursive: true, encoding: 'utf8'})) ?? []
    for (const name of names.filter(name => TASK_LOG.test(name))) tolerating(() => hideBehindLink(join(folder, name)))
  }
}

/** The log can still be read and written through the link. It is back in its place when Flakegate ends. */
function hideBehindLink(log: string): void {
  if (!lstatSync(log).isFile()) return
  const aside = `${log}.flakegate`
  const odd = Buffer.concat([Buffer.from(join(tmpdir(), `flakegate-${randomUUID()}`)), Buffer.of(0xff)])
  renameSync(log, aside)
  process.once('exit', () => {
    tolerating(() => renameSync(aside, log))
    tolerating(() => rmSync(odd))
  })
  symlinkSync(odd, log)
  symlinkSync(aside, odd)
}

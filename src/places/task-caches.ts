// Turborepo and Nx cache every task that exits with 0, locally and remotely. They would replay a quarantined failure as a
// success after its entry is gone, and neither lets a task opt out.
import {randomUUID} from 'node:crypto'
import {existsSync, lstatSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {basename, join} from 'node:path'
import {tolerating} from '../system/errors.ts'
import {ancestors} from '../system/paths.ts'
import type {Wanted} from './catch/protocol.ts'

const TASK_LOG = /(^|\/)turbo-[^/]*\.log$|\/[\da-f]{64}\.log$/

/**
 * Loaded into Nx, which then caches no task whose hash is among the files in `uncached`. It passes that on, since it may
 * run within another Nx's task. Nx also puts Node's folder first on its commands' PATH, so the shims go before that.
 */
export const NX_HOOK = `process.execArgv.splice(0, 2)
const [fs, path, {prototype}] = [require('node:fs'), require('node:path'), require('node:module')]
const uncached = __dirname + '/uncached/'
const shims = process.env.PATH.split(':').find(folder => folder.includes('/flakegate-hooks-'))

function skipMarkedTasks(orchestrator) {
  const shouldCache = orchestrator?.shouldCacheTaskResult
  if (!shouldCache) return
  fs.mkdirSync(uncached, {recursive: true})
  orchestrator.shouldCacheTaskResult = function (task, code) {
    if (!task.hash || !fs.existsSync(uncached + task.hash)) return shouldCache.call(this, task, code)
    if (process.env.NX_TASK_HASH) fs.writeFileSync(uncached + process.env.NX_TASK_HASH, '')
    return false
  }
}

function withShims(env) {
  return {...env, PATH: env.PATH?.replace(':' + path.dirname(process.execPath) + ':', found => ':' + shims + found)}
}

const {load} = prototype
prototype.load = function (file) {
  load.call(this, file)
  if (file.endsWith('/task-orchestrator.js')) skipMarkedTasks(this.exports.TaskOrchestrator?.prototype)
  const envFor = shims && file.endsWith('/npm-run-path/index.js') && this.exports.env
  if (envFor) this.exports.env = options => withShims(envFor(options))
}
`

/** Keeps the task that started this command, if any did, out of its cache. False where that is impossible. */
export function keepOutOfTaskCaches(call: Pick<Wanted, 'cwd' | 'env'>, hooksHome: string): boolean {
  const {TURBO_HASH, NX_TASK_HASH: hash, NX_SKIP_NX_CACHE} = call.env
  if (TURBO_HASH) spoilTurborepoLogs(call)
  if (!hash || hash === process.env.NX_TASK_HASH || NX_SKIP_NX_CACHE === 'true') return true
  // The folder is missing if Nx has started without the hook.
  const mark = join(hooksHome, 'node_modules', 'uncached', basename(hash))
  tolerating(() => writeFileSync(mark, ''))
  return existsSync(mark)
}

/**
 * A task's log is always among what Turborepo stores. Where it cannot archive a file, as with a link whose target is not
 * UTF-8, it warns and stores nothing. The log is in the task's package or, from 2.11.18, with all others at the root.
 * Nothing there tells for sure which is its own, so the other tasks that are still running go uncached too.
 */
function spoilTurborepoLogs({cwd, env}: Pick<Wanted, 'cwd' | 'env'>): void {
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

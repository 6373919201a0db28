import type {StoreLocation} from '../settings/settings.ts'
import {messageOf, UsageError} from '../system/errors.ts'
import type {Log} from '../system/log.ts'
import type {Backend, StoreAccess} from './backend.ts'
import {historyOf} from './history.ts'
import {batchOf, type Recording, type Search} from './recording.ts'
import type {FullHistory} from './test-history.ts'
import {StoreTrouble} from './trouble.ts'

/** No method throws: trouble gives one warning in all. */
export interface Store {
  /** A store that does not exist yet is an empty history. */
  read(): Promise<FullHistory | undefined>
  /** For a green job: may leave out all but which tests each job has run on the default branch. */
  readBaseline(): Promise<FullHistory | undefined>
  /** Whether reading costs little traffic, or has been paid for already. */
  isCheap(): Promise<boolean>
  /** Gives whether they are recorded. */
  write(recordings: readonly Recording[], options?: {readonly mayBeDenied?: boolean}): Promise<boolean>
  writeSearches(searches: readonly Search[]): Promise<void>
}

export function refuseDefaultBranch(location: StoreLocation, defaultBranch: string | undefined): void {
  if (location.kind !== 'branch' || location.branch !== defaultBranch) return
  throw new UsageError(
    `store: "${location.branch}" is the default branch, and history needs a branch of its own. Use branch:flakegate-history, which is made on first use.`
  )
}

export function openStore(location: StoreLocation, access: StoreAccess): Store {
  if (location.kind === 'none')
    return {
      read: async () => undefined,
      readBaseline: async () => undefined,
      isCheap: async () => false,
      write: async () => false,
      writeSearches: async () => {}
    }
  const log = warningOnce(access.log)
  const place = location.kind === 'file' ? location.path : `the branch ${location.branch}`
  let opened: Promise<Backend> | undefined
  const open = async (): Promise<Backend> =>
    location.kind === 'file'
      ? (await import('./file-backend.ts')).fileBackend(location.path, {...access, log})
      : (await import('./branch/backend.ts')).branchBackend(location.branch, {...access, log})
  const backend = (): Promise<Backend> => (opened ??= open())

  async function attempt<T>(
    failed: string,
    use: (backend: Backend) => Promise<T>,
    tell = log.warn
  ): Promise<T | undefined> {
    try {
      return await use(await backend())
    } catch (error) {
      const fix = error instanceof StoreTrouble ? error.fix : 'Check the "store" setting, or set it to "none".'
      if (!access.signal?.aborted) tell(`Flake history in ${place} ${failed}: ${messageOf(error)}. ${fix}`)
      return undefined
    }
  }
  async function write(to: Backend, recordings: readonly Recording[]): Promise<true> {
    const batch = batchOf(recordings, Date.now())
    const {runSchema} = await import('./format.ts')
    if (batch.runs.some(run => !runSchema.safeParse(run).success)) {
      throw new Error('the result holds a value that the store cannot keep')
    }
    if (batch.runs.length > 0) await to.write(batch)
    return true
  }
  return {
    read: () => attempt('could not be read', async from => historyOf(await from.read())),
    readBaseline: () => attempt('could not be read', async from => historyOf(await from.readBaseline())),
    isCheap: () =>
      backend()
        .then(one => one.isCheap())
        .catch(() => false),
    write: async (recordings, {mayBeDenied} = {}) =>
      (await attempt('could not be written', to => write(to, recordings), mayBeDenied ? log.info : log.warn)) ?? false,
    writeSearches: searches => attempt('could not be written', to => to.write({runs: [], ids: [], searches}))
  }
}

function warningOnce(log: Log): Log {
  let warned = false
  return {
    info: message => log.info(message),
    notice: message => log.notice(message),
    warn(message) {
      if (warned) log.info(message)
      else log.warn(message)
      warned = true
    }
  }
}

import type {StoreLocation} from '../settings/settings.ts'
import {messageOf, UsageError} from '../system/errors.ts'
import type {Log} from '../system/log.ts'
import {type Backend, type StoreAccess, StoreTrouble} from './backend.ts'
import {historyOf} from './history.ts'
import {batchOf, type Recording, type Search} from './recording.ts'
import type {FullHistory} from './test-history.ts'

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
  const log = warningOnce(access.log)
  let backend: Promise<Backend> | undefined

  async function attempt<T>(
    verb: string,
    use: (backend: Backend) => Promise<T>,
    tell = log.warn
  ): Promise<T | undefined> {
    if (location.kind === 'none') return undefined
    try {
      backend ??=
        location.kind === 'file'
          ? import('./file-backend.ts').then(({fileBackend}) => fileBackend(location.path, {...access, log}))
          : import('./branch/backend.ts').then(({branchBackend}) => branchBackend(location.branch, {...access, log}))
      return await use(await backend)
    } catch (error) {
      const place = location.kind === 'file' ? location.path : `the branch ${location.branch}`
      const fix = error instanceof StoreTrouble ? error.fix : 'Check the "store" setting, or set it to "none".'
      if (!access.signal?.aborted) tell(`Flake history in ${place} could not be ${verb}: ${messageOf(error)}. ${fix}`)
      return undefined
    }
  }

  async function write(to: Backend, recordings: readonly Recording[]): Promise<true> {
    const batch = batchOf(recordings, Date.now())
    if (batch.runs.length > 0) await to.write(batch)
    return true
  }

  return {
    read: () => attempt('read', async from => historyOf(await from.read())),
    readBaseline: () => attempt('read', async from => historyOf(await from.readBaseline())),
    isCheap: async () => (await attempt('read', from => from.isCheap(), staySilent)) ?? false,
    write: async (recordings, {mayBeDenied} = {}) =>
      (await attempt('written', to => write(to, recordings), mayBeDenied ? log.info : log.warn)) ?? false,
    writeSearches: searches => attempt('written', to => to.write({runs: [], ids: [], searches}))
  }
}

function staySilent(): void {}

function warningOnce(log: Log): Log {
  let warned = false
  return {
    ...log,
    warn(message) {
      if (warned) log.info(message)
      else log.warn(message)
      warned = true
    }
  }
}

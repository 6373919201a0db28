import type {StoreLocation} from '../settings/settings.ts'
import {messageOf, UsageError} from '../system/errors.ts'
import type {Log} from '../system/log.ts'
import type {Backend, StoreAccess} from './backend.ts'
import type {Recording} from './recording.ts'
import type {FullHistory} from './story.ts'
import {StoreTrouble} from './trouble.ts'

/** Neither method throws: trouble gives undefined, and one warning in all. */
export interface Store {
  /** A store that does not exist yet is an empty history. */
  read(): Promise<FullHistory | undefined>
  /** Gives the history after the write. */
  write(recordings: readonly Recording[]): Promise<FullHistory | undefined>
}

export function refuseDefaultBranch(location: StoreLocation, defaultBranch: string | undefined): void {
  if (location.kind !== 'branch' || location.branch !== defaultBranch) return
  throw new UsageError(
    `store: "${location.branch}" is the default branch, and history needs a branch of its own. Use branch:flakegate-history, which is made on first use.`
  )
}

export function openStore(location: StoreLocation, access: StoreAccess): Store {
  if (location.kind === 'none') return {read: async () => undefined, write: async () => undefined}
  const log = warningOnce(access.log)
  const place = location.kind === 'file' ? location.path : `the branch ${location.branch}`
  let opened: Promise<Backend> | undefined
  const open = async (): Promise<Backend> =>
    location.kind === 'file'
      ? (await import('./file-backend.ts')).fileBackend(location.path, {...access, log})
      : (await import('./branch-backend.ts')).branchBackend(location.branch, {...access, log})

  async function attempt(
    failed: string,
    use: (backend: Backend) => Promise<FullHistory>
  ): Promise<FullHistory | undefined> {
    try {
      opened ??= open()
      return await use(await opened)
    } catch (error) {
      const fix = error instanceof StoreTrouble ? error.fix : 'Check the "store" setting, or set it to "none".'
      if (!access.signal?.aborted) log.warn(`Flake history in ${place} ${failed}: ${messageOf(error)}. ${fix}`)
      return undefined
    }
  }
  return {
    read: () => attempt('could not be read', backend => backend.read()),
    write: recordings => attempt('could not be written', backend => backend.write(recordings))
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

import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'
import type {Recording} from './recording.ts'
import type {FullHistory} from './story.ts'

export interface StoreAccess {
  readonly root: string
  readonly env: Environment
  readonly log: Log
  /** A folder for the scratch repository. */
  readonly scratch: string
  readonly signal?: AbortSignal
  /** Without it, the branch is reached through `origin` of `root`, with the user's own credentials. */
  readonly remote?: {readonly url: string; readonly token?: string; readonly defaultBranch?: string}
  /** How long one exchange with the remote may take. */
  readonly timeoutMs?: number
}

/** Where flakes.json is kept. Both methods throw on trouble. */
export interface Backend {
  read(): Promise<FullHistory>
  write(recordings: readonly Recording[]): Promise<FullHistory>
}

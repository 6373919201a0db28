// What the hooks and the catchers that go by a runner's children share.
import type {Problem} from '../../results/test.ts'
import type {Environment} from '../../system/process.ts'
import type {Call} from './server.ts'

export interface ChildTools {
  readonly hooks: Hooks
  /** Runs a call as an invocation, or lets it pass if no driver takes it. */
  judge(call: Call, shownAs?: ShownAs): Promise<void>
}

/** For a call whose program is a temporary file. */
export interface ShownAs {
  /** What the script started. */
  readonly command: readonly string[]
}

/** For a runner that no hook sees start, but that starts a program which a hook does see. */
export interface ChildCatcher {
  /** Answers the call, or gives false to leave it to others. */
  take(call: Call): Promise<boolean>
  /** Tidies up once the script has ended, and gives what went wrong in the runner itself, outside any invocation. */
  end?(): Promise<readonly Problem[]>
}

export interface Hooks {
  readonly home: string
  /** The programs that have a shim. */
  readonly names: readonly string[]
  /** Where the engine listens. Without it, every hook gets out of the way. */
  readonly socket: string
  /** To add to the script's environment. */
  readonly variables: Environment
  /** A caught command's environment without the hooks, so that nothing below it is caught. */
  without(env: Environment): Environment
  /** The text of a program that hands `command`, and its own arguments, to the client. */
  standIn(command: readonly string[]): string
  stop(): void
}

// How the stacks of a language's processes are taken, and read.
import type {Description} from '../../results/fold.ts'
import type {Stack} from '../../results/hang.ts'
import type {Language} from '../../runners/runner.ts'
import type {Environment} from '../../system/process.ts'
import type {LiveProcess} from '../../system/process-tree.ts'
import type {LiveEvents, RunningTest} from '../live-events.ts'

export interface StackRequest {
  readonly tests: readonly RunningTest[]
  /** Those of the launch. */
  readonly processes: readonly LiveProcess[]
  /** The tests are to be stopped, while the step goes on. */
  readonly isHang: boolean
  /** Where the launch's plug-in writes. */
  readonly folder: string
  readonly root: string
  readonly env: Environment
  readonly events: Pick<LiveEvents, 'listen' | 'failureOf'>
}

/** Stacks may still be on their way when this is given, so they are read last. */
export interface TakenStacks {
  /** All of them, in the runtime's own words. */
  text(): string
  stacksOf(test: RunningTest): Stack[]
  /** Set where asking has ended the test's process, or soon will. The runner then goes on by itself. */
  endedProcessOf?(test: RunningTest): number | undefined
  /** For one that holds tests which are not reported: the one that is running. */
  testWithin?(test: RunningTest): Description<object> | undefined
}

const NO_STACKS: TakenStacks = {text: () => '', stacksOf: () => []}

const TAKERS: Record<Language, () => Promise<{takeStacks(request: StackRequest): Promise<TakenStacks>}>> = {
  go: () => import('./go.ts'),
  python: () => import('./python.ts'),
  node: () => import('./node.ts'),
  jvm: () => import('./jvm.ts')
}

/** Never rejects: a test can be stopped without its stacks. */
export async function takeStacks(language: Language | undefined, request: StackRequest): Promise<TakenStacks> {
  if (!language || request.processes.length === 0) return NO_STACKS
  return TAKERS[language]()
    .then(taker => taker.takeStacks(request))
    .catch(() => NO_STACKS)
}

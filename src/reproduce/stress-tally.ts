import {wilson} from '../history/statistics.ts'
import type {TestHistory} from '../history/test-history.ts'
import {exampleOf} from '../results/failure.ts'
import {signatureOf} from '../results/same-failure.ts'
import type {TestCase, TestIdentity} from '../results/test.ts'
import type {Sample} from './experiment.ts'
import {identityOf} from './names.ts'
import type {Outcome} from './outcome.ts'

export type Ending = 'count' | 'duration' | 'failure' | 'interrupted' | 'not-running'

/** Runs that went wrong in one way. */
export interface RunsAlike {
  readonly message: string
  /** Their attempts, as the evidence numbers them. */
  readonly runs: number[]
  /** Of the first such run. */
  readonly seed?: string
}

/** What `stress --json` prints. */
export interface StressResult {
  readonly test: TestIdentity
  /** Runs in which the test passed or failed. */
  readonly runs: number
  readonly passed: number
  readonly failed: number
  /** Runs that say nothing of the test, and are not in `runs`. */
  readonly uncounted: number
  readonly rate: ReturnType<typeof wilson>
  readonly seconds: number
  readonly ended: Ending
  /** The last run was stopped long after any other would have ended. */
  readonly hung: boolean
  /** The conditions of its runs. */
  readonly delays: readonly string[]
  readonly parallel: number
  readonly failures: readonly RunsAlike[]
  readonly troubles: readonly RunsAlike[]
  readonly history?: {
    /** Up to its latest failure. */
    readonly rate: number
    readonly failures: number
    readonly runs: number
    readonly orderDependent: boolean
    readonly cleanRunsNeeded: number
    readonly reached: boolean
  }
  readonly notes: readonly string[]
  readonly evidenceDir?: string
}

type Timed = Pick<Sample, 'attempt' | 'startedAt' | 'endedAt' | 'seed'>

/** A shorter stall may be the machine's. */
const LEAST_HANG_MS = 10_000

export class Tally {
  passed = 0
  failed = 0
  unclear = 0
  hung = false
  #unclearInARow = 0
  #longestMs = 0
  readonly #failures = new Map<string, RunsAlike>()
  readonly #troubles = new Map<string, RunsAlike>()

  constructor(
    private readonly test: TestCase,
    private readonly testHistory?: TestHistory
  ) {}

  /** Runs so far, counted or not. */
  get made(): number {
    return this.passed + this.failed + this.unclear
  }

  add({attempt, startedAt, endedAt, seed}: Timed, outcome: Outcome): void {
    this[outcome.kind]++
    this.#unclearInARow = outcome.kind === 'unclear' ? this.#unclearInARow + 1 : 0
    this.#longestMs = Math.max(this.#longestMs, endedAt - startedAt)
    if (outcome.kind === 'passed') return
    const [kinds, failure, message] =
      outcome.kind === 'failed'
        ? [this.#failures, outcome.failure, exampleOf(outcome.failure)]
        : [this.#troubles, {message: outcome.why}, outcome.why]
    const kind = kinds.get(signatureOf(failure)) ?? {message, seed, runs: []}
    kind.runs.push(attempt)
    kinds.set(signatureOf(failure), kind)
  }

  /** After three runs in a row that say nothing, more would not either. */
  get isNotRunning(): boolean {
    return this.#unclearInARow >= 3
  }

  seemsHung({startedAt, endedAt}: Timed): boolean {
    return this.#longestMs > 0 && endedAt - startedAt > Math.max(LEAST_HANG_MS, 3 * this.#longestMs)
  }

  result(ended: Ending, seconds: number, notes: readonly string[]): Omit<StressResult, 'delays' | 'parallel'> {
    const {passed, failed, unclear: uncounted, hung} = this
    const commonest = (kinds: Map<string, RunsAlike>): RunsAlike[] =>
      [...kinds.values()].sort((a, b) => b.runs.length - a.runs.length)
    return {
      test: identityOf(this.test),
      runs: passed + failed,
      passed,
      failed,
      uncounted,
      rate: wilson(failed, passed + failed),
      seconds,
      ended,
      hung,
      failures: commonest(this.#failures),
      troubles: commonest(this.#troubles),
      history: this.testHistory && this.#against(this.testHistory),
      notes
    }
  }

  #against(testHistory: TestHistory): StressResult['history'] {
    const {cleanRunsNeeded} = testHistory
    const failures = testHistory.flakes || testHistory.failures
    const runs = Math.max(1, failures, testHistory.runs - testHistory.cleanRuns)
    const orderDependent = testHistory.state === 'order-dependent'
    const reached = !orderDependent && this.failed === 0 && !this.hung && this.passed >= cleanRunsNeeded
    return {rate: failures / runs, failures, runs, orderDependent, cleanRunsNeeded, reached}
  }
}

import type {TestCase} from './test.ts'

/** An invocation's first run, or one more start of its runner, as the evidence needs it. */
export interface Round {
  /** A key that no other round of the step has. Users never see it. */
  readonly number: number
  /** `FLAKEGATE_ATTEMPT`: 1 for its invocation's first run. Without it, `number`. */
  readonly attempt?: number
  /** Which of the invocations that were caught in a script, from 1. The script's own rounds have none. */
  readonly invocation?: number
  readonly purpose: 'first' | 'retry' | 'finish' | 'confirm' | 'repeat'
  /** Epoch milliseconds; missing where an earlier step ran the tests. */
  readonly startedAt?: number
  readonly endedAt: number
  /** How many commands it started. */
  readonly launched: number
  /** Absolute paths of its reports. They, and the cases' output spans, are valid once the loop has ended. */
  readonly reports: readonly string[]
  readonly cases: readonly TestCase[]
  readonly seed?: string
  /** Some test failed in it, or it had a problem. */
  readonly failed: boolean
}

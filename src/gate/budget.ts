import type {TestIdentity} from '../results/test.ts'
import {sum} from '../system/collections.ts'

/** For `max-failures`: unexcused failures, and the tests that ran. */
export interface Failures {
  readonly failed: number
  readonly ran: number
}

/** The limits that all the invocations of a step share. */
export class Budget {
  /** What is left of `rerun-timeout` and `repeat-timeout`. */
  readonly leftMs: {retries: number; repeats: number}
  readonly #failures = new Map<object, Failures>()
  readonly #tests = {all: new Set<string>(), unknown: new Set<string>()}

  constructor(
    readonly rerunTimeoutMs: number,
    repeatTimeoutMs: number
  ) {
    this.leftMs = {retries: rerunTimeoutMs, repeats: repeatTimeoutMs}
  }

  /** An invocation counts with the most failures that it had at once, as it would if all were one command. */
  note(invocation: object, {failed, ran}: Failures): void {
    this.#failures.set(invocation, {failed: Math.max(failed, this.#failures.get(invocation)?.failed ?? 0), ran})
  }

  /** Adds an invocation's tests and those of them that history does not know, and gives the step's counts so far. */
  countTests(all: readonly TestIdentity[], unknown: readonly TestIdentity[]): {all: number; unknown: number} {
    for (const {id} of all) this.#tests.all.add(id)
    for (const {id} of unknown) this.#tests.unknown.add(id)
    return {all: this.#tests.all.size, unknown: this.#tests.unknown.size}
  }

  failuresBeside(invocation: object): Failures {
    const others = [...this.#failures].flatMap(([owner, failures]) => (owner === invocation ? [] : failures))
    return {failed: sum(others.map(({failed}) => failed)), ran: sum(others.map(({ran}) => ran))}
  }
}

import {everFailed} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import type {Observation, Selection} from '../runners/runner.ts'
import type {Failures} from './budget.ts'
import {type OpenGap, openGaps} from './gaps.ts'
import {endedFailed, type Ledger} from './ledger.ts'

/** What Flakegate can see of an invocation, and what it can make it do. */
export interface Abilities {
  /** `exactly`: a runner's selector. `names`: a script is told the names, and does what it will. */
  readonly selects: 'exactly' | 'names' | 'everything' | 'nothing'
  /** `run` is a script, so more may follow the command that failed. */
  readonly script: boolean
  /** Reruns go through `run` itself. */
  readonly throughRun: boolean
  readonly runnerKnown: boolean
  /** We know whether the first run's command succeeded. */
  readonly exitKnown: boolean
  /** We hold the runner's own command, and can run it again as it was. */
  readonly runsInContext?: boolean
  readonly finishesWhileRetrying?: boolean
}

/** What one launch showed. */
export interface LaunchResult extends Observation {
  /** Groups that it ran in full. A hook that no longer fails there has passed. */
  readonly covers?: Selection['groups']
  /** Its exit code was 0. */
  readonly exitedZero: boolean
}

/** A round that finishes or retries. Numbers are places in the ledger. */
export interface RerunPlan {
  /** `close` runs a script once more, for the sake of what follows its tests. */
  readonly purpose: 'retry' | 'finish' | 'close'
  readonly retry: readonly number[]
  readonly gaps: readonly OpenGap[]
  /** Whether it counts against `rerun-timeout`. */
  readonly charged: boolean
}

/** All that is known of one invocation after some rounds. */
export interface GateState {
  readonly rounds: number
  readonly ledger: Ledger
  readonly gaps: readonly OpenGap[]
  readonly problems: readonly Problem[]
  /** The runner's own. */
  readonly assumptions: readonly string[]
  readonly seed?: string
  /** The first run ended with a failed test, which may have cut it short. */
  readonly firstFailed: boolean
  /** A test failed in its first run, and its runner did not say that this was all that went wrong. */
  readonly causeUnstated: boolean
  /** A crash cut a launch short, so the test that it is blamed on may be a bystander. */
  readonly crashed: boolean
  /** `run` has exited with 0, so it ran to its end. */
  readonly reachedEnd: boolean
  readonly closings: number
  /** Rounds that ran fewer tests than had run before. */
  readonly narrowRounds: readonly number[]
  /** The wall time that it took to run every test once. */
  readonly wholeMs: number
  /** The step's other invocations, which count for `max-failures` too. */
  readonly elsewhere: Failures
}

export function afterFirstRun(launch: LaunchResult, wallMs: number): GateState {
  return {
    ...openGaps(launch.cases, launch.gaps),
    rounds: 1,
    problems: launch.problems,
    assumptions: launch.assumptions ?? [],
    seed: launch.seed,
    firstFailed: launch.cases.some(endedFailed),
    causeUnstated: leavesCauseUnstated(launch),
    crashed: hasCrashed(launch),
    reachedEnd: launch.exitedZero,
    closings: 0,
    narrowRounds: [],
    wholeMs: wallMs,
    elsewhere: {failed: 0, ran: 0}
  }
}

export function leavesCauseUnstated({cases, statesCause}: LaunchResult): boolean {
  return !statesCause && cases.some(everFailed)
}

export function hasCrashed({gaps}: LaunchResult): boolean {
  return gaps.some(({code}) => code === 'crash')
}

export function withProblem(state: GateState, problem: Problem | undefined): GateState {
  return problem ? {...state, problems: [...state.problems, problem]} : state
}

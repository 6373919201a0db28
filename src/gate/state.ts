import {reportsRace} from '../results/failure.ts'
import type {Assumption, WayToCatch} from '../results/reasons.ts'
import {everFailed} from '../results/status.ts'
import type {Problem} from '../results/test.ts'
import type {Observation} from '../runners/runner.ts'
import type {Failures} from './budget.ts'
import {type OpenGap, openGaps} from './gaps.ts'
import {endedFailed, type Ledger} from './ledger.ts'
import type {Policy} from './policy.ts'

/** What Flakegate can see of an invocation, and what it can make it do. */
export interface Abilities {
  /** `command` is the runner's own. Of an `earlier-step` we know the outcome; of `reports-alone` not even that. */
  readonly firstRun: 'command' | 'script' | 'earlier-step' | 'reports-alone'
  /** `exactly`: a runner's selector. `names`: a script is told the names, and does what it will. */
  readonly selects: 'exactly' | 'names' | 'everything' | 'nothing'
  /** Selections go to a `rerun` script. */
  readonly hasRerun: boolean
  readonly runnerKnown: boolean
  readonly finishesWhileRetrying?: boolean
  readonly isolatesGroups?: boolean
}

/** What one launch showed. */
export interface LaunchResult extends Omit<Observation, 'problems'> {
  readonly problems: readonly Problem[]
  readonly exitedZero: boolean
}

/** All that is known of one invocation after some rounds. */
export interface GateState {
  readonly policy: Policy
  readonly abilities: Abilities
  readonly rounds: number
  readonly ledger: Ledger
  readonly gaps: readonly OpenGap[]
  readonly problems: readonly Problem[]
  /** Missed coverage thresholds. They block unless a later whole run meets them. */
  readonly thresholds: readonly Problem[]
  /** They count only if something has failed. */
  readonly assumptions: readonly Assumption[]
  readonly first: Pick<LaunchResult, 'seed' | 'inOrder' | 'toPublish' | 'needsWholeRun'> & {
    /** It ended with a failed test, which may have cut it short. */
    readonly failed: boolean
  }
  /** A failure made the command fail, and nothing has shown since that this was all that went wrong. */
  readonly mayHideAnotherFailure: boolean
  /** The user's command has exited with 0, so it ran to its end. */
  readonly reachedEnd: boolean
  /** How often a script has run for the sake of what follows its tests. */
  readonly closings: number
  /** Rounds whose passes say nothing of a test among the others. */
  readonly narrowRounds: readonly number[]
  /** The wall time that it took to run every test once. */
  readonly wholeMs: number
  /** The step's other invocations, which count for `max-failures` too. */
  readonly elsewhere: Failures
}

export function afterFirstRun(launch: LaunchResult, wallMs: number, policy: Policy, abilities: Abilities): GateState {
  const {seed, inOrder, toPublish, needsWholeRun} = launch
  const failed = launch.cases.some(endedFailed)
  const thresholds = failed ? launch.problems.filter(isThreshold) : []
  return {
    ...openGaps(launch.cases, launch.gaps),
    policy,
    abilities,
    rounds: 1,
    problems: launch.problems.filter(problem => !thresholds.includes(problem)),
    thresholds,
    assumptions: assumptionsIn(launch),
    first: {seed, inOrder, toPublish, needsWholeRun, failed},
    mayHideAnotherFailure: mayHideAnotherFailure(launch),
    reachedEnd: launch.exitedZero,
    closings: 0,
    narrowRounds: launch.retriedAlone ? [1] : [],
    wholeMs: wallMs,
    elsewhere: {failed: 0, ran: 0}
  }
}

export function isThreshold({code}: Problem): boolean {
  return code === 'coverage-threshold'
}

/** Data races that belong to no test. No later run makes up for one. */
export function racesIn({problems}: Pick<LaunchResult, 'problems'>): Problem[] {
  return problems.filter(
    problem => problem.code === 'race-outside-specs' || ('quote' in problem && reportsRace(problem.quote))
  )
}

export function assumptionsIn({assumptions = []}: LaunchResult): Assumption[] {
  return assumptions.map(reason => ({code: 'runner', reason}))
}

/** A runner's own narrow retries lead to an exit code of 0 that says nothing of the first try. */
export function mayHideAnotherFailure({cases, statesCause, retriedAlone}: LaunchResult): boolean {
  return !statesCause && cases.some(retriedAlone ? everFailed : endedFailed)
}

export function withProblem(state: GateState, problem: Problem | undefined): GateState {
  return problem ? {...state, problems: [...state.problems, problem]} : state
}

export function withAssumption(state: GateState, assumption: Assumption): GateState {
  return {...state, assumptions: [...state.assumptions, assumption]}
}

/** Whether Flakegate can run the user's command again. */
export function holdsCommand({firstRun}: Abilities): boolean {
  return firstRun === 'command' || firstRun === 'script'
}

export function wayToCatch({firstRun, hasRerun, selects}: Abilities): WayToCatch {
  if (hasRerun) return 'drop-rerun'
  if (firstRun !== 'script') return 'give-run'
  return selects === 'everything' ? 'use-exec' : 'drop-arguments'
}

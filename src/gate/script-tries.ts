// When a script that failed before its tests is tried again, and what its own failures add to the verdict.
import type {HistoryFacts} from '../results/history-facts.ts'
import type {Note} from '../results/reasons.ts'
import {SET_UP, TEAR_DOWN} from '../results/script-failure.ts'
import type {Attempt, TestCase, TestIdentity} from '../results/test.ts'
import {sum} from '../system/collections.ts'
import {type Exit, succeeded} from '../system/process.ts'
import type {JudgedTest} from './invocation.ts'
import {type Policy, refusesFlake} from './policy.ts'

/** `passing` may be gone in a moment, and `lasting` will not. `leftover` is what an earlier try can cause. */
export type Nature = 'passing' | 'lasting' | 'leftover' | 'unknown'

/** A non-zero exit of the script that no failed test explains. */
export interface ScriptFailure {
  readonly message: string
  readonly detail: string
  /** The command that failed, or those of which one did. */
  readonly commands: readonly string[]
  readonly nature: Nature
  /**
   * What failed, going by its name and its words. `tests` may be a runner that Flakegate does not know. `no-test-step`
   * is set-up too, in a step none of whose commands looks like tests. `own-program` is the repository's, and nothing
   * shows that it is set-up, so it may be a home-made runner.
   */
  readonly origin: 'set-up' | 'no-test-step' | 'tests' | 'own-program' | 'unknown'
}

/** One run of the whole script. Times are epoch milliseconds. */
export interface ScriptTry {
  /** `FLAKEGATE_ATTEMPT`. */
  readonly attempt: number
  readonly exit: Exit
  readonly startedAt: number
  readonly endedAt: number
  /** Missing if nothing shows that a test has started. */
  readonly tests?: {
    /** The first sign of them was a caught runner, and not a process, a report or a printed line. */
    readonly beganCaught: boolean
    readonly startedAt: number
    /** Missing where the failure may be that of a runner that was not caught. */
    readonly endedAt?: number
  }
  readonly failure?: ScriptFailure
}

type FailedTry = ScriptTry & {readonly failure: ScriptFailure}

export const failedInSetUp = (one: ScriptTry): one is FailedTry => one.failure !== undefined && !one.tests
const failedInTearDown = (one: ScriptTry): one is FailedTry =>
  one.failure !== undefined && one.tests?.endedAt !== undefined

/** Why a failed set-up is not tried again, if it is not. */
export function whyNoRetry(
  one: FailedTry,
  history: HistoryFacts | undefined
): 'lasting' | 'tests' | 'unknown' | undefined {
  const {nature, origin} = one.failure
  if (nature === 'lasting') return 'lasting'
  if (origin === 'tests') return 'tests'
  return nature === 'passing' || history?.knowsFlake(SET_UP, [setUpAttempt(one)]) ? undefined : 'unknown'
}

/** The tries that count. One that only tripped over what an earlier one left says nothing. */
export function withoutLeftover(tries: readonly ScriptTry[]): readonly ScriptTry[] {
  const last = tries.at(-1)
  const tripped = tries.length > 1 && last && failedInSetUp(last) && last.failure.nature === 'leftover'
  return tripped ? tries.slice(0, -1) : tries
}

/** What one try shows of the set-up and the tear-down, for the evidence and for history. */
export function partsOf(one: ScriptTry): TestCase[] {
  const {exit, tests, endedAt} = one
  const hasSetUp = failedInSetUp(one) || tests !== undefined || succeeded(exit)
  const hasTearDown = failedInTearDown(one) || (tests !== undefined && succeeded(exit))
  return [
    ...(hasSetUp ? [{...SET_UP, attempts: [setUpAttempt(one)]}] : []),
    ...(hasTearDown ? [{...TEAR_DOWN, attempts: [attemptOf(tests?.endedAt ?? endedAt, endedAt, one.failure)]}] : [])
  ]
}

function setUpAttempt({startedAt, endedAt, tests, failure}: ScriptTry): Attempt {
  return attemptOf(startedAt, tests?.startedAt ?? endedAt, tests ? undefined : failure)
}

function attemptOf(startedAt: number, endedAt: number, failure: ScriptFailure | undefined): Attempt {
  const {message = '', detail} = failure ?? {}
  return {status: failure ? 'failed' : 'passed', startedAt, seconds: (endedAt - startedAt) / 1000, message, detail}
}

export interface SetUpPolicy extends Pick<Policy, 'onFlaky' | 'history'> {
  readonly hasBeforeRerun: boolean
}

/** What the script's own parts add to the verdict. */
export interface JudgedParts {
  readonly failed: readonly JudgedTest[]
  /** The ids of the others that ran. */
  readonly passed: readonly string[]
  /** The try whose failure blocks, if one does. */
  readonly blocking?: ScriptTry
}

/** No quarantine entry, and nothing that history knows, excuses a part that has not passed here. */
export function judgeParts(all: readonly ScriptTry[], policy: SetUpPolicy): JudgedParts {
  const tries = withoutLeftover(all)
  const last = tries.at(-1)
  const failed = tries.filter(failedInSetUp)
  const judged: JudgedTest[] = []
  if (last && failed.length > 0) {
    const hasPassed = !failedInSetUp(last) && partsOf(last).length > 0
    const doubt = hasPassed ? doubtAbout(failed, last, policy) : undefined
    const isFlaky = hasPassed && !doubt
    const refusal = isFlaky ? refusalOf(failed, policy) : undefined
    const reasons = hasPassed ? [doubt ?? refusal ?? {code: 'set-up-retried' as const}] : whyItStands(all, policy)
    judged.push({
      ...listed(SET_UP, tries, failed),
      verdict: isFlaky ? 'flaky' : 'failed',
      blocks: !isFlaky || refusal !== undefined,
      reasons
    })
  }
  if (last && failedInTearDown(last))
    judged.push({...listed(TEAR_DOWN, [last], [last]), verdict: 'failed', blocks: true, reasons: []})
  const ran = last ? partsOf(last).map(({id}) => id) : []
  return {
    failed: judged,
    passed: ran.filter(id => !judged.some(part => part.id === id)),
    blocking: last?.failure ? last : judged.some(({verdict}) => verdict === 'failed') ? failed.at(-1) : undefined
  }
}

/** A failure costs the whole try, since all of the script has to run again. */
function listed(
  part: TestIdentity,
  tries: readonly ScriptTry[],
  failed: readonly ScriptTry[]
): Omit<JudgedTest, 'verdict' | 'blocks' | 'reasons'> {
  const attempts = tries.flatMap(one =>
    partsOf(one)
      .flatMap(({id, attempts}) => (id === part.id ? attempts : []))
      .map(({status, seconds, message, detail}) => ({status, seconds, message, detail, attempt: one.attempt}))
  )
  return {...part, attempts, rerunSeconds: sum(failed.map(one => one.endedAt - one.startedAt)) / 1000}
}

/**
 * A runner that is not caught can fail without a word of its tests, and a script can skip them over what its first try
 * left. So the less the passing try shows of its tests, the more the failure itself must show that it was set-up.
 */
function doubtAbout(failed: readonly FailedTry[], {tests}: ScriptTry, {history}: SetUpPolicy): Note | undefined {
  if (history?.failsEveryFirstAttempt(SET_UP)) return {code: 'fails-every-first-attempt'}
  const origins = failed.map(({failure}) => failure.origin)
  const isOwnProgram = origins.includes('own-program')
  if (tests?.beganCaught) return isOwnProgram ? {code: 'may-be-a-runner'} : undefined
  if (tests) return isOwnProgram || origins.includes('unknown') ? {code: 'may-be-a-test', sawTests: true} : undefined
  const hasNoTests = origins.every(origin => origin === 'no-test-step') && !history?.hasBaseline
  return hasNoTests ? undefined : {code: 'may-be-a-test', sawTests: false}
}

/** Under `existing` it passes, as a test does that cannot be repeated. */
function refusalOf(failed: readonly FailedTry[], policy: SetUpPolicy): Note | undefined {
  if (!refusesFlake(policy, SET_UP, failed.map(setUpAttempt))) return undefined
  return {code: 'set-up-on-flaky', policy: policy.onFlaky === 'known' ? 'known' : 'fail'}
}

function whyItStands(all: readonly ScriptTry[], {history, hasBeforeRerun}: SetUpPolicy): Note[] {
  const failed = all.filter(failedInSetUp)
  const [first, last] = [failed[0], failed.at(-1)]
  if (!first || !last) return []
  const finding = whyNoRetry(last, history)
  if (last === first) return finding ? [{code: 'set-up-not-retried', finding}] : []
  if (last.failure.nature === 'leftover') return [{code: 'tripped-over-leftover', failure: last.failure.message}]
  return finding === 'unknown' && !hasBeforeRerun ? [{code: 'failed-another-way'}] : []
}

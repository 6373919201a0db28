// Starts one round after another, whatever their purpose, and keeps the evidence of those that fail.
import type {Round} from '../results/round.ts'
import {everFailed} from '../results/status.ts'
import type {Problem, TestCase} from '../results/test.ts'
import type {Request, Rerun} from '../runners/runner.ts'
import {describeError, UsageError} from '../system/errors.ts'
import {type Environment, type Exit, succeeded} from '../system/process.ts'
import type {Budget} from './budget.ts'
import type {Abilities, LaunchResult} from './state.ts'

export interface RoundNumbers {
  /** `FLAKEGATE_ATTEMPT`: 1 for the invocation's first run. */
  readonly attempt: number
  /** A key that no other round of the step has. */
  readonly number: number
}

/** Asks for what the command does once its tests have passed. */
export interface Publishing extends Rerun<object> {
  readonly kind: 'publish'
}

export interface RoundRequest extends RoundNumbers {
  readonly purpose: Round['purpose']
  readonly request: Request | Publishing
  /** For `FLAKEGATE_TESTS`. */
  readonly named?: readonly TestCase[]
  /** A retry that starts from the work tree as the invocation found it, as a confirmation does. */
  readonly fromFoundTree?: boolean
  /** Epoch milliseconds. */
  readonly deadline?: number
  /** What to add to each launch's environment so that its API servers can be delayed: `Delays.variables`. */
  variablesFor?(launch: {readonly env: Environment; readonly cwd: string}): Environment
}

/** What the launches of one round left. */
export interface RoundOutcome {
  readonly launches: readonly LaunchResult[]
  /** How many commands were started. */
  readonly launched: number
  readonly reports: readonly string[]
  /** Why the round ended early. The launch that was stopped has no result. */
  readonly stopped?: 'timed-out' | 'cancelled'
  /** The tests that it was running then, where its runner tells. */
  readonly running?: readonly string[]
  /** At a cancel: where those were stuck, or else the command that was running. */
  readonly cancel?: {readonly stuck?: readonly string[]; readonly command?: string}
}

/** Before a whole rerun: the files that earlier rounds had changed, and that git does not ignore. */
export interface ResetFiles {
  readonly putBack: readonly string[]
  readonly left: readonly string[]
}

/** What a rerun is about to do. */
export interface Announcement {
  readonly does: 'retry' | 'retry-all' | 'finish' | 'close' | 'confirm' | 'repeat' | 'publish'
  readonly tests?: readonly string[]
  readonly cause?: string
}

/** An invocation's tests, as something that can be run. */
export interface Tests {
  /** Readies the files for a rerun. */
  prepare(round: RoundRequest): Promise<ResetFiles>
  run(round: RoundRequest): Promise<RoundOutcome>
  /** Leaves the files of the latest whole rerun if `keepWhole`, and else the first run's. Gives those that stay overwritten. */
  settleFiles(choice: {readonly keepWhole: boolean}): Promise<readonly string[]>
  /** Known once the first run has ended. */
  abilities(): Abilities
}

export interface RoundOptions {
  readonly tests: Tests
  readonly budget: Budget
  /** How often the script that holds these tests has been tried before. Attempts are counted on from there. */
  readonly earlierTries?: number
  announce(attempt: number, announcement: Announcement): void
  now(): number
  /** Gives a round a number that no other round of the step has. */
  numberRound(attempt: number): number
  /** Keeps the evidence of a round that failed. */
  afterFailure(round: Round): Promise<void>
  /** Keeps a passing rerun's logs for comparison, before the next round overwrites them. */
  afterPass?(round: Round): Promise<void>
  /** Runs `before-rerun`, if there is one. */
  beforeRerun(round: RoundNumbers, deadline: number | undefined): Promise<Exit | undefined>
}

export interface NextRound
  extends Pick<RoundRequest, 'purpose' | 'request' | 'named' | 'fromFoundTree' | 'variablesFor'> {
  readonly announcement: Announcement
  readonly limitMs?: number
}

interface RoundResult {
  /** Missing if no time was left for it. */
  readonly numbers?: RoundNumbers
  /** Missing if the round never began, as `launches` are. */
  readonly round?: Round
  readonly launches?: readonly LaunchResult[]
  /** With `before-rerun`. */
  readonly wallMs: number
  readonly timedOut?: boolean
  readonly running?: readonly string[]
  readonly files?: ResetFiles
  /** What blocks, whatever the round was for. */
  readonly obstacle?: Problem
}

export const NOTHING: LaunchResult = {cases: [], problems: [], gaps: [], exitedZero: false}
const CANCELLED = {kind: 'cancelled', code: 'cancelled'} as const

export class Rounds {
  readonly all: Round[] = []
  /** Rounds may run side by side, so this can be ahead of `all`. */
  #begun = 0

  constructor(private readonly options: RoundOptions) {}

  first(): Promise<RoundResult & {readonly round: Round}> {
    return this.#play({...this.#numbers(), purpose: 'first', request: {kind: 'first'}}, this.options.now())
  }

  async next({announcement, limitMs, ...asked}: NextRound): Promise<RoundResult> {
    const {tests, now, announce, beforeRerun} = this.options
    if (limitMs !== undefined && limitMs <= 0) return {wallMs: 0, timedOut: true}
    const begun = now()
    const deadline = limitMs === undefined ? undefined : begun + limitMs
    const numbers = this.#numbers()
    announce(numbers.attempt, announcement)
    const request = {...numbers, ...asked, deadline}
    const files = await tests.prepare(request)
    const exit = asked.request.kind === 'publish' ? undefined : await beforeRerun(numbers, deadline)
    if (!exit || succeeded(exit)) return {...(await this.#play(request, begun)), numbers, files}

    const wallMs = now() - begun
    if (exit.kind === 'timed-out') return {numbers, wallMs, timedOut: true}
    const failed = {kind: 'before-rerun-failed', code: 'before-rerun-failed', exit, attempt: numbers.attempt} as const
    return {numbers, wallMs, obstacle: exit.kind === 'cancelled' ? {...CANCELLED, command: exit.command} : failed}
  }

  #numbers(): RoundNumbers {
    const attempt = (this.options.earlierTries ?? 0) + ++this.#begun
    return {attempt, number: this.options.numberRound(attempt)}
  }

  async #play(request: RoundRequest, begun: number): Promise<RoundResult & {round: Round}> {
    const {tests, now, afterFailure} = this.options
    const {purpose} = request
    const startedAt = now()
    const {launches, launched, reports, stopped, running, cancel} = await tests.run(request).catch(brokenOff)
    const cases = launches.flatMap(launch => launch.cases)
    // Repeats are meant to use up their time.
    const broken = stopped !== undefined && !(stopped === 'timed-out' && purpose === 'repeat')
    const round: Round = {
      number: request.number,
      attempt: request.attempt,
      purpose,
      startedAt: launched > 0 ? startedAt : undefined,
      endedAt: now(),
      launched,
      reports,
      cases,
      seed: launches.find(launch => launch.seed)?.seed,
      failed: broken || launches.some(launch => launch.problems.length > 0) || cases.some(everFailed)
    }
    this.all.push(round)
    if (round.failed && stopped !== 'cancelled') await afterFailure(round)
    if (!round.failed && purpose !== 'first' && purpose !== 'repeat') await this.options.afterPass?.(round)
    const obstacle = stopped === 'cancelled' ? {...CANCELLED, running, ...cancel} : undefined
    return {round, launches, wallMs: round.endedAt - begun, timedOut: stopped === 'timed-out', running, obstacle}
  }
}

/** An error of our own, such as a full disk, blocks; what is known so far is still shown and kept. */
function brokenOff(error: unknown): RoundOutcome {
  if (error instanceof UsageError) throw error
  const problem = {kind: 'incomplete-run', code: 'own-error', error: describeError(error)} as const
  return {launches: [{...NOTHING, problems: [problem]}], launched: 0, reports: []}
}

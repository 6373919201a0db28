import {rm} from 'node:fs/promises'
import {join} from 'node:path'
import type {Delays} from '../clusters/delays/delays.ts'
import {Staging} from '../evidence/staging.ts'
import {Rounds} from '../gate/rounds.ts'
import {resolveSelection, type Wish} from '../gate/selection.ts'
import type {LaunchResult} from '../gate/state.ts'
import {describeProblem} from '../report/problems.ts'
import type {ResultProblem} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import {roundFolder} from '../results/round-names.ts'
import type {Problem} from '../results/test.ts'
import type {Order, Request} from '../runners/runner.ts'
import {redactAll} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import type {Catcher} from '../step/catcher.ts'
import type {Commands} from '../step/commands.ts'
import {HangTimeout} from '../step/hang-timeout.ts'
import type {Host} from '../step/host.ts'
import type {Step} from '../step/invocation.ts'
import {Launches} from '../step/launches.ts'
import {runBeforeRerun} from '../step/user-scripts.ts'
import type {Exit} from '../system/process.ts'

/** The number of a round whose output is no evidence, such as a listing. */
export const UNKEPT_ROUND = 0

/** One round of an experiment, and what it left. */
export interface Sample extends Omit<Round, 'purpose' | 'failed'> {
  readonly attempt: number
  readonly startedAt: number
  readonly problems: readonly ResultProblem[]
  readonly stopped?: 'timed-out' | 'cancelled'
  /** How its last command ended. */
  readonly exit?: Exit
  /** The end of its output, redacted. */
  readonly tail: string
}

/** How every round is to run. */
export interface RunOptions {
  readonly serial?: boolean
  /** `--seed`. */
  readonly seed?: string
  /** `--invocation`: the only one of a script's runners to look in. */
  readonly invocation?: number
  /** Several rounds will run at once. */
  readonly sideBySide?: boolean
}

export interface ExperimentOptions extends RunOptions {
  readonly step: Step
  readonly commands: Commands
  /** The step's own, and not those of a caught runner. */
  readonly stepSettings: Settings
  closeConsole(round: number): Promise<void>
  /** Set for a runner that was caught in a script: its number, and what starts its launches. */
  readonly caught?: {readonly number: number; readonly console: Step['console']}
}

export type Selecting = Pick<Wish, 'tests'> & Partial<Wish>

/** The `repeat` rounds of one invocation, each with a selection of our choice. */
export class Experiment {
  /** Missing where the runner cannot find one test, or cannot repeat an order. */
  order: Order | undefined
  readonly host: Host
  readonly launches: Launches
  /** Commands started so far, listings included. */
  starts = 0
  readonly #rounds: Rounds
  /** The last process of each round that is under way. */
  readonly #ended = new Map<number | undefined, Pick<Sample, 'exit' | 'tail'>>()
  /** `before-rerun`, which rounds that run at once share. */
  #reset: Promise<Exit | undefined> | undefined
  #catcher: Catcher | undefined
  #delays: Delays | undefined
  #whole: Sample | undefined
  #listing: Sample | undefined

  static async open(options: ExperimentOptions): Promise<Experiment> {
    const experiment = new Experiment(options)
    const order = (await experiment.launches.selectingDriver())?.order
    experiment.order = order && {...order, seed: options.seed ?? order.seed}
    return experiment
  }

  private constructor(readonly options: ExperimentOptions) {
    const {step, caught, sideBySide} = options
    const {settings, host} = step
    const noting = (console: Step['console']): Step['console'] => ({
      run: async start => {
        const ended = await console.run(this.#catcher?.withHooks(start) ?? start)
        this.#ended.set(start.round, ended)
        return ended
      }
    })
    const hasLimit = typeof settings.hangTimeout === 'number'
    this.host = host
    this.launches = new Launches({
      ...step,
      commands: sideBySide ? {...options.commands, hasCompany: () => true} : options.commands,
      console: noting((caught ?? step).console),
      folderOf: number => this.#folder(number),
      // History has timed no run under these conditions, so only a time that the user gave stops a test.
      hangTimeout: hasLimit ? new HangTimeout(settings, async () => undefined, host.log) : undefined
    })
    this.#rounds = new Rounds({
      ...step,
      tests: this.launches,
      announce(): void {},
      now: Date.now,
      // The caller decides which rounds are worth their evidence.
      afterFailure: async () => {},
      beforeRerun: (round, deadline) =>
        (this.#reset ??= runBeforeRerun({...step, console: noting(step.console)}, round, deadline))
    })
  }

  /** The seed that the user gave, if they gave one. */
  get fixedSeed(): string | undefined {
    return this.order?.seed === 'random' ? undefined : (this.order?.seed ?? this.options.seed)
  }

  /** The tests in their order. Without a seed it is made only once. */
  async list(seed?: string): Promise<Sample> {
    if (seed === undefined && this.#listing) return this.#listing
    const request = {kind: 'list', seed: seed ?? this.options.seed, serial: this.options.serial} as const
    const [numbers, startedAt] = [{attempt: 1, number: UNKEPT_ROUND}, Date.now()]
    const {launches, ...outcome} = await this.launches.run({...numbers, purpose: 'repeat', request})
    const listing = this.#sample({...outcome, ...numbers, startedAt}, launches)
    this.#listing ??= listing
    return listing
  }

  /** The command as it is, run only once. */
  async whole(): Promise<Sample> {
    this.#reset = undefined
    this.#whole ??= await this.#run({kind: 'first', seed: this.options.seed})
    return this.#whole
  }

  /** A script as it is, with the hooks that catch its runners. It does its own set-up, so nothing is reset. */
  async wholeWithHooks(catcher: Catcher): Promise<Sample> {
    this.#reset = Promise.resolve(undefined)
    this.#catcher = catcher
    this.#whole = await this.#run({kind: 'first'}).finally(() => (this.#catcher = undefined))
    return this.#whole
  }

  /** Selections that are started together run at once, after one `before-rerun`. */
  select(wish: Selecting, deadline?: number): Promise<Sample> {
    this.#reset = undefined
    const request = resolveSelection({scope: 'test', gaps: [], known: [], avoid: [], ...wish})
    return this.#run({...request, sideBySide: this.options.sideBySide}, deadline)
  }

  /** While `job` runs, the launches' API servers can be delayed. That ends before a script's tear-down. */
  async withDelays<T>(job: (delays: Delays) => Promise<T>): Promise<T> {
    const {cwd, contexts} = this.options.step.settings
    const {openDelays} = await import('../clusters/delays/delays.ts')
    const delays = await openDelays({env: this.host.testEnv, cwd, log: this.host.log, contexts})
    this.#delays = delays
    return job(delays).finally(() => {
      this.#delays = undefined
      return delays.close()
    })
  }

  /** Removes a round's files, so that thousands of clean ones need not fill the disk. */
  async forget({number, attempt, invocation}: Sample): Promise<void> {
    await this.options.closeConsole(number)
    const staged = join(new Staging(this.host.work).root, roundFolder({attempt, invocation}))
    for (const folder of [this.#folder(number), staged])
      await rm(folder, {recursive: true, force: true}).catch(() => {})
  }

  async close(): Promise<void> {
    await this.launches.settleFiles({keepWhole: false})
  }

  async #run(request: Request, deadline?: number): Promise<Sample> {
    const begun = Date.now()
    const {numbers, round, launches, obstacle, timedOut} = await this.#rounds.next({
      purpose: 'repeat',
      announcement: {does: 'repeat'},
      request: {...request, serial: this.options.serial},
      variablesFor: this.#delays?.variables,
      named: request.kind === 'select' ? request.tests : undefined,
      limitMs: deadline === undefined ? undefined : Math.max(1, deadline - begun)
    })
    // Thousands of rounds may follow, and each can list a whole suite.
    this.#rounds.all.length = 0
    const {launched = 0, reports = [], startedAt = begun} = round ?? {}
    const stopped = timedOut ? 'timed-out' : obstacle?.kind === 'cancelled' ? 'cancelled' : undefined
    const {attempt = 0, number = UNKEPT_ROUND} = numbers ?? {}
    return this.#sample({attempt, number, startedAt, launched, reports, stopped}, launches ?? [], obstacle)
  }

  #sample(
    round: Pick<Sample, 'attempt' | 'number' | 'startedAt' | 'launched' | 'reports' | 'stopped'>,
    launches: readonly LaunchResult[],
    obstacle?: Problem
  ): Sample {
    const {secrets} = this.host
    const {exit, tail = ''} = this.#ended.get(round.number) ?? {}
    this.#ended.delete(round.number)
    this.starts += round.launched
    const problems = [...launches.flatMap(launch => launch.problems), ...(obstacle ? [obstacle] : [])]
    return {
      ...round,
      invocation: this.options.caught?.number,
      endedAt: Date.now(),
      cases: launches.flatMap(launch => launch.cases),
      problems: problems.map(one => ({kind: one.kind, message: describeProblem(redactAll(one, secrets).value)})),
      seed: launches.find(launch => launch.seed)?.seed,
      exit,
      tail: secrets.redact(tail)
    }
  }

  #folder(number: number): string {
    return join(this.host.work, `round-${number}`)
  }
}

import {mkdir, rm} from 'node:fs/promises'
import {join} from 'node:path'
import type {Evidence} from '../evidence/evidence.ts'
import type {RoundOutcome} from '../gate/rounds.ts'
import {resolveSelection, type Wish} from '../gate/selection.ts'
import {describeProblem} from '../report/problems.ts'
import type {ResultProblem} from '../results/result.ts'
import type {Round} from '../results/round.ts'
import type {TestCase} from '../results/test.ts'
import type {Order, Request} from '../runners/runner.ts'
import {redactAll} from '../secrets/redacted.ts'
import type {Settings} from '../settings/settings.ts'
import type {Commands} from '../step/commands.ts'
import {type Console, openConsole, type ProcessStart} from '../step/console.ts'
import {Copies} from '../step/files/copies.ts'
import type {Host} from '../step/host.ts'
import {Launches} from '../step/launches.ts'
import {type Exit, succeeded} from '../system/process.ts'
import {scriptArgv} from '../system/shell.ts'
import {quoteWords} from '../system/text.ts'

/** One round of an experiment, and what it left. */
export interface Sample extends Omit<Round, 'purpose' | 'failed'> {
  readonly startedAt: number
  readonly problems: readonly ResultProblem[]
  readonly stopped?: RoundOutcome['stopped']
  /** The end of its output, redacted. */
  readonly tail: string
}

export interface ExperimentOptions {
  readonly settings: Settings
  readonly host: Host
  readonly commands: Commands
  readonly evidence?: Pick<Evidence, 'console'>
  readonly serial?: boolean
}

const NO_EVIDENCE: Pick<Evidence, 'console'> = {console: () => ({write(): void {}, async close(): Promise<void> {}})}

/** Runs one round after another, each with a selection of our choice. */
export class Experiment {
  /** Missing where the runner cannot find one test, or cannot repeat an order. */
  order: Order | undefined
  /** The command as the user wrote it. */
  readonly text: string
  readonly launches: Launches
  /** Commands started so far, listings included. */
  starts = 0
  readonly #options: ExperimentOptions
  #number = 0
  #console: Console | undefined
  #tail = ''

  static async open(options: ExperimentOptions): Promise<Experiment> {
    const experiment = new Experiment(options)
    experiment.order = (await experiment.launches.selectingDriver())?.order
    return experiment
  }

  private constructor(options: ExperimentOptions) {
    const {settings, host, commands} = options
    this.#options = options
    this.text = typeof settings.run === 'string' ? settings.run : quoteWords(settings.run ?? [])
    const console = {run: (start: ProcessStart) => this.#start(start)}
    const folderOf = (number: number): string => this.#folder(number)
    this.launches = new Launches({settings, host, commands, console, copies: new Copies(host.work), folderOf})
  }

  /** The seed that the user's command gives, if it gives one. */
  get fixedSeed(): string | undefined {
    return this.order?.seed === 'random' ? undefined : this.order?.seed
  }

  list(seed?: string): Promise<Sample> {
    return this.#run({kind: 'list', seed})
  }

  /** The command as it is. */
  whole(): Promise<Sample> {
    return this.#run({kind: 'first'})
  }

  select(wish: Pick<Wish, 'tests'> & Partial<Wish>, deadline?: number): Promise<Sample> {
    return this.#run(resolveSelection({scope: 'test', gaps: [], known: [], avoid: [], ...wish}), deadline)
  }

  /** Runs one of the user's scripts, as a part of the latest round. */
  async script(source: string, start: Pick<ProcessStart, 'env' | 'deadline'> = {}): Promise<Exit> {
    const argv = await scriptArgv(this.#options.settings.shell, source, this.#folder(this.#number))
    return (await this.#start({...start, argv, attempt: this.#number})).exit
  }

  /** The command for one test, as it is run here. */
  command(test: TestCase, seed: string | undefined): readonly string[] | undefined {
    const {commands, serial} = this.#options
    const argv = commands.direct?.driver.reproduce?.(test, {seed, serial})
    return argv?.length ? argv : undefined
  }

  /** Removes a round's files, so that thousands of clean ones need not fill the disk. */
  async forget({number}: Sample): Promise<void> {
    await this.#closeConsole()
    await rm(this.#folder(number), {recursive: true, force: true}).catch(() => {})
  }

  async close(): Promise<void> {
    await this.#closeConsole()
    await this.launches.settleFiles({keepWhole: false})
  }

  async #run(request: Request, deadline?: number): Promise<Sample> {
    const {settings, host, serial} = this.#options
    const listing = request.kind === 'list'
    await this.#closeConsole()
    if (listing) this.#console = openConsole(settings.cwd, host, NO_EVIDENCE)
    else this.#number++
    const number = this.#number
    await mkdir(this.#folder(number), {recursive: true})
    const named = request.kind === 'select' ? request.tests : undefined
    const attempt = Math.max(1, number)
    const round = {purpose: 'repeat', request: {...request, serial}, attempt, number, named, deadline} as const
    if (named) await this.launches.prepare(round)
    const reset = settings.beforeRerun !== undefined && !listing ? await this.script(settings.beforeRerun) : undefined
    const startedAt = Date.now()
    const {launches, ...outcome} =
      reset && !succeeded(reset) ? notStarted(reset, attempt) : await this.launches.run(round)
    this.starts += outcome.commands.length
    return {
      ...outcome,
      number,
      startedAt,
      endedAt: Date.now(),
      cases: launches.flatMap(launch => launch.cases),
      problems: launches
        .flatMap(launch => launch.problems)
        .map(problem => ({kind: problem.kind, message: describeProblem(redactAll(problem, host.secrets).value)})),
      seed: launches.find(launch => launch.seed)?.seed,
      tail: host.secrets.redact(this.#tail)
    }
  }

  async #start(start: ProcessStart): ReturnType<Console['run']> {
    const {settings, host, evidence = NO_EVIDENCE} = this.#options
    this.#console ??= openConsole(settings.cwd, host, evidence)
    const ended = await this.#console.run(start)
    this.#tail = ended.tail
    return ended
  }

  async #closeConsole(): Promise<void> {
    await this.#console?.close()
    this.#console = undefined
  }

  #folder(number: number): string {
    return join(this.#options.host.work, `round-${number}`)
  }
}

function notStarted(exit: Exit, attempt: number): RoundOutcome {
  const problems = [{kind: 'before-rerun-failed', code: 'before-rerun-failed', exit, attempt}] as const
  const stopped = exit.kind === 'cancelled' ? exit.kind : undefined
  return {launches: [{cases: [], gaps: [], problems, exitedZero: false}], commands: [], reports: [], stopped}
}

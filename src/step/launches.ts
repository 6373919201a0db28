import {mkdir, mkdtemp, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {exitProblem, outcomeProblem} from '../gate/exit.ts'
import type {HandCommands} from '../gate/judge.ts'
import type {RoundOutcome, RoundRequest, Tests} from '../gate/rounds.ts'
import type {Abilities, LaunchResult} from '../gate/state.ts'
import type {Problem, TestCase} from '../results/test.ts'
import type {Driver, Launch} from '../runners/runner.ts'
import {byNames} from '../runners/unknown.ts'
import type {Settings} from '../settings/settings.ts'
import {succeeded} from '../system/process.ts'
import {quoteWords} from '../system/text.ts'
import type {Commands, Script} from './commands.ts'
import type {Console} from './console.ts'
import type {Host} from './host.ts'
import {Observer} from './observer.ts'

export interface LaunchesOptions {
  readonly settings: Settings
  readonly host: Host
  readonly commands: Commands
  readonly console: Pick<Console, 'run'>
  /** Where a round's files go, if not straight into the work folder. */
  folderOf?(round: number): string
}

/** One process of a round. With no `script`, `args` is the whole command. */
interface Planned {
  readonly script?: Script
  readonly launch?: Launch
  readonly args: readonly string[]
  readonly named?: readonly TestCase[]
}

/** An invocation's tests: starts the processes of each round, through its driver or the user's scripts. */
export class Launches implements Tests, HandCommands {
  readonly #options: LaunchesOptions
  readonly #observer: Observer

  constructor(options: LaunchesOptions) {
    this.#options = options
    this.#observer = new Observer(options.settings, options.host, options.commands)
  }

  get driver(): Driver | undefined {
    return this.#observer.driver
  }

  abilities(): Abilities {
    const {settings, commands} = this.#options
    const {direct, run, rerun} = commands
    const runnerKnown = this.driver !== undefined
    const script = rerun ?? run
    const exact = script ? script.takesArguments && runnerKnown : direct
    return {
      selects: exact ? 'exactly' : rerun || run?.takesArguments ? 'names' : run ? 'everything' : 'nothing',
      script: run !== undefined,
      throughRun: rerun === undefined,
      runnerKnown,
      exitKnown: Boolean(direct ?? run ?? settings.testOutcome),
      runsInContext: !script && direct !== undefined,
      finishesWhileRetrying: !script && this.driver?.finishesWhileRetrying
    }
  }

  async run(round: RoundRequest): Promise<RoundOutcome> {
    const {direct, run} = this.#options.commands
    const isRerun = round.request.kind === 'select' || round.request.kind === 'whole'
    if (!isRerun && !direct && !run) return this.#readEarlierStep(round)
    if (isRerun) await this.#observer.beforeRerun()
    const outcome = {launches: [] as LaunchResult[], commands: [] as string[], reports: [] as string[]}
    for (const {script, launch, args, named} of await (isRerun ? this.#planRerun(round) : this.#planFirst(round))) {
      await this.#observer.beforeLaunch()
      outcome.commands.push(script?.describe(args) ?? quoteWords(args))
      const tests = named && (await this.#writeTests(named, round))
      const {exit, tail} = await this.#options.console.run({
        argv: script ? await script.argv(args) : args,
        attempt: round.attempt,
        round: round.number,
        env: {...(script ? {} : direct?.env), ...launch?.env, FLAKEGATE_TESTS: tests},
        deadline: round.deadline,
        translate: launch?.translate?.bind(launch),
        watch: launch?.watch?.bind(launch)
      })
      const ended = {request: round.request, launch, exit, console: tail}
      const {seen, reports} = await this.#observer.read(ended, () => this.#folder('reports', round))
      outcome.reports.push(...reports)
      if (exit.kind === 'cancelled' || exit.kind === 'timed-out') return {...outcome, stopped: exit.kind}
      const problem = exitProblem(exit, seen, isRerun ? `The rerun (attempt ${round.attempt})` : 'The test command')
      const covers = launch?.covers ?? (this.abilities().selects === 'everything' ? 'all' : undefined)
      outcome.launches.push(withProblem({...seen, covers, exitedZero: succeeded(exit)}, problem))
      if (problem || seen.problems.length > 0) break
    }
    return outcome
  }

  reproduce(test: TestCase, seed: string | undefined): string | undefined {
    const argv = this.#options.commands.direct?.driver.reproduce?.(test, {seed})
    return argv?.length ? quoteWords(this.#withVariables(argv)) : undefined
  }

  bisect(test: TestCase): string | undefined {
    const {direct} = this.#options.commands
    return (
      direct?.driver.order &&
      quoteWords(this.#withVariables(['flakegate', 'bisect', '--test', test.id, '--', ...direct.argv]))
    )
  }

  /** Puts the first run's reports back. */
  close(): Promise<void> {
    return this.#observer.close()
  }

  #withVariables(argv: readonly string[]): readonly string[] {
    const pairs = Object.entries(this.#options.commands.direct?.env ?? {}).map(([name, value]) => `${name}=${value}`)
    return pairs.length === 0 || argv[0] === 'env' ? argv : ['env', ...pairs, ...argv]
  }

  async #planFirst(round: RoundRequest): Promise<Planned[]> {
    const {direct, run: script} = this.#options.commands
    const driver = direct || script?.takesArguments ? this.driver : undefined
    if (!driver) return [{script, args: []}]
    const launches = await driver.plan(round.request, await this.#folder('run', round))
    return launches.map(launch => ({script, launch, args: launch.args}))
  }

  async #planRerun(round: RoundRequest): Promise<Planned[]> {
    const {request, named = []} = round
    const {run, rerun} = this.#options.commands
    const script = rerun ?? run
    const {selects} = this.abilities()
    if (selects === 'everything') return [{script, args: [], named}]
    if (selects === 'names' && request.kind === 'select')
      return byNames(named, request).map(batch => ({script, ...batch}))
    const launches = (await this.driver?.plan(request, await this.#folder('rerun', round))) ?? []
    return launches.map(launch => ({script, launch, args: launch.args, named: round.named}))
  }

  async #readEarlierStep(round: RoundRequest): Promise<RoundOutcome> {
    const ended = {request: round.request, console: ''}
    const {seen, reports} = await this.#observer.read(ended, () => this.#folder('reports', round))
    const problem = outcomeProblem(this.#options.settings.testOutcome, seen)
    return {launches: [withProblem({...seen, exitedZero: false}, problem)], commands: [], reports}
  }

  async #writeTests(tests: readonly TestCase[], round: RoundRequest): Promise<string> {
    const path = join(await this.#folder('tests', round), 'tests.json')
    const rows = tests.map(({id, suite, classname, name, file}) => ({id, suite, classname, name, file: file ?? null}))
    await writeFile(path, JSON.stringify(rows))
    return path
  }

  async #folder(name: string, {number}: RoundRequest): Promise<string> {
    const parent = this.#options.folderOf?.(number) ?? this.#options.host.work
    await mkdir(parent, {recursive: true})
    return mkdtemp(join(parent, `${name}-`))
  }
}

function withProblem(launch: LaunchResult, problem: Problem | undefined): LaunchResult {
  return problem ? {...launch, problems: [...launch.problems, problem]} : launch
}

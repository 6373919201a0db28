// The one pipeline of a round: the driver builds the arguments, the place starts them, and the driver reads the events.
import {mkdir, mkdtemp, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {exitProblem, outcomeProblem} from '../gate/exit.ts'
import type {HandCommands} from '../gate/invocation.ts'
import type {Publishing, ResetFiles, RoundOutcome, RoundRequest, Tests} from '../gate/rounds.ts'
import {type Abilities, isThreshold, type LaunchResult} from '../gate/state.ts'
import {HangWatch} from '../places/hang-watch.ts'
import {LiveEvents, type RunningTest} from '../places/live-events.ts'
import {hadItsTurn} from '../results/status.ts'
import type {Problem, TestCase} from '../results/test.ts'
import type {Driver, Launch, Request} from '../runners/runner.ts'
import {inBatchesOfNames} from '../runners/unknown.ts'
import {variablesByName} from '../secrets/commands.ts'
import {unique} from '../system/collections.ts'
import {succeeded} from '../system/process.ts'
import {quoteWords} from '../system/text.ts'
import type {Commands, Script} from './commands.ts'
import type {Console} from './console.ts'
import {LaunchFiles} from './files/launch-files.ts'
import {type Rerun, RoundFiles, UNCHANGED} from './files/round-files.ts'
import {choosing, inFolder} from './hand-commands.ts'
import type {Step} from './invocation.ts'
import {Observer} from './observer.ts'

interface LaunchesOptions extends Pick<Step, 'settings' | 'host' | 'console' | 'copies' | 'hangTimeout' | 'evidence'> {
  readonly commands: Commands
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

/** An invocation's tests, as the gate runs them. */
export class Launches implements Tests, HandCommands {
  readonly #observer: Observer
  readonly #files: RoundFiles

  constructor(private readonly options: LaunchesOptions) {
    const {settings, host, commands} = options
    this.#observer = new Observer(settings, host, commands)
    this.#files = new RoundFiles(options, commands.hasCompany)
  }

  /** The driver that plans `run`, if Flakegate has a say in its arguments. */
  async selectingDriver(): Promise<Driver | undefined> {
    const {run} = this.options.commands
    return run?.takesArguments === false ? undefined : this.#observer.driverFor(run)
  }

  abilities(): Abilities {
    const {settings, commands} = this.options
    const {direct, run, rerun} = commands
    const runnerKnown = this.#observer.runner !== undefined
    const script = rerun ?? run
    const exact = script ? script.takesArguments && runnerKnown : direct
    const selects = exact ? 'exactly' : rerun || run?.takesArguments ? 'names' : run ? 'everything' : 'nothing'
    return {
      firstRun: direct ? 'command' : run ? 'script' : settings.testOutcome ? 'earlier-step' : 'reports-alone',
      selects: commands.isDecided?.() ? 'nothing' : selects,
      hasRerun: rerun !== undefined,
      runnerKnown,
      isolatesGroups: this.#observer.runner?.isolatesGroups,
      finishesWhileRetrying: !script && direct?.driver.finishesWhileRetrying
    }
  }

  async prepare(round: RoundRequest): Promise<ResetFiles> {
    const rerun = this.#rerunOf(round)
    return rerun ? this.#files.prepare(rerun) : UNCHANGED
  }

  async run(round: RoundRequest): Promise<RoundOutcome> {
    const {commands} = this.options
    const {request} = round
    if (request.kind === 'publish') return this.#publish(round, request)
    const rerun = this.#rerunOf(round)
    if (rerun) return this.#files.during(rerun, () => this.#runTests(round, request))
    if (!commands.direct && !commands.run) return this.#readEarlierStep(round, request)
    if (round.purpose === 'first') await this.#files.begin()
    return this.#runTests(round, request)
  }

  settleFiles(choice: {readonly keepWhole: boolean}): Promise<string[]> {
    return this.#files.settle(choice)
  }

  reproduce(test: TestCase, seed: string | undefined): string | undefined {
    const argv = this.options.commands.direct?.driver.reproduce?.(test, {seed})
    return argv?.length ? this.#byHand(argv) : undefined
  }

  bisect(test: TestCase, seed: string | undefined): string | undefined {
    const {direct} = this.options.commands
    return (
      direct?.driver.order && this.#byHand(['flakegate', 'bisect', ...choosing(test, {seed}), '--', ...direct.argv])
    )
  }

  #byHand(argv: readonly string[]): string {
    const pairs = Object.entries(this.options.commands.direct?.env ?? {}).map(([name, value]) => `${name}=${value}`)
    const words = pairs.length === 0 ? argv : ['env', ...pairs, ...argv.slice(argv[0] === 'env' ? 1 : 0)]
    return inFolder(variablesByName(quoteWords(words)), this.options.settings)
  }

  /** Undefined where the request goes straight to the runner's own command. */
  #scriptFor({kind}: RoundRequest['request']): Script | undefined {
    const {run, rerun} = this.options.commands
    return kind === 'select' ? (rerun ?? run) : run
  }

  #rerunOf({request, purpose, fromFoundTree}: RoundRequest): Rerun | undefined {
    if (request.kind !== 'select' && request.kind !== 'whole') return undefined
    const isWhole = purpose === 'confirm' || this.abilities().selects === 'everything'
    return {
      kind: isWhole ? 'whole' : purpose === 'finish' ? 'finishing' : 'narrow',
      fromFoundTree,
      byScript: this.#scriptFor(request) !== undefined
    }
  }

  async #plan(round: RoundRequest, request: Request): Promise<Planned[]> {
    const {named} = round
    const script = this.#scriptFor(request)
    const driver = script?.takesArguments === false ? undefined : await this.#observer.driverFor(script)
    if (driver) {
      const launches = await driver.plan(request, await this.#folder('launch', round))
      return launches.map(launch => ({script, launch, args: launch.args, named}))
    }
    const byName = request.kind === 'select' && this.abilities().selects === 'names'
    return byName ? inBatchesOfNames(named ?? []).map(batch => ({script, ...batch})) : [{script, args: [], named}]
  }

  async #runTests(round: RoundRequest, request: Request): Promise<RoundOutcome> {
    const outcome = {launches: [] as LaunchResult[], launched: 0, reports: [] as string[]}
    for (const planned of await this.#plan(round, request)) {
      const {script, launch} = planned
      outcome.launched++
      const files = this.#filesOf(round)
      await files.mark(launch?.follow ? [launch.follow.path] : [])
      const events = new LiveEvents(launch, files.isFresh)
      const watch = this.#hangWatch(launch, round, events)
      const {exit, tail} = await watch.during(events.during(this.#start(planned, round, events, watch)))
      const {hangs, cancelled, stoppedAt, stacks, longestMs} = watch.findings()
      this.options.hangTimeout?.noteWatched(longestMs)
      this.options.evidence.keepStacks(round.number, stacks)
      for (const {test, attempt} of [...hangs, ...cancelled]) {
        this.options.host.log.info([`"${test.name}": ${attempt.message}`, attempt.detail].filter(Boolean).join('\n'))
      }
      const told = stoppedAt ? <T extends object>() => events.upTo<T>(stoppedAt, hangs) : events.all
      const ended = {request, launch, exit, console: tail, events: told, hangs, stopped: stoppedAt !== undefined}
      const {seen, reports} = await this.#observer.read(script, ended, files)
      outcome.reports.push(...reports)
      if (exit.kind === 'timed-out') return {...outcome, stopped: exit.kind, running: namesOf(events.running())}
      if (exit.kind === 'cancelled') {
        // Some runners name a test only as they are interrupted.
        const running = namesOf(stoppedAt?.running.length ? stoppedAt.running : events.running())
        const cases = seen.cases.filter(hadItsTurn)
        if (stoppedAt && round.purpose === 'first')
          outcome.launches.push({cases, gaps: [], problems: [], exitedZero: false})
        const stuck = unique(cancelled.flatMap(({at, attempt}) => (at ? attempt.message : [])))
        return {...outcome, stopped: exit.kind, running, cancel: running.length > 0 ? {stuck} : {command: exit.command}}
      }
      const problem = exitProblem(exit, seen, round.attempt)
      outcome.launches.push(withProblem({...seen, exitedZero: succeeded(exit)}, problem))
      if (problem || !seen.problems.every(isThreshold)) break
    }
    return outcome
  }

  #hangWatch(launch: Launch | undefined, round: RoundRequest, events: LiveEvents): HangWatch {
    const {settings, host, hangTimeout: limit, evidence} = this.options
    const {cwd, root} = settings
    return new HangWatch({
      ...{events, limit, cwd, root},
      language: this.#observer.runner?.language,
      folder: launch?.eventsFolder ?? host.work,
      env: host.testEnv,
      log: host.log,
      beforeStop: async () => evidence.beforeStop(round.number)
    })
  }

  /** No test runs, so only the exit codes count. */
  async #publish(round: RoundRequest, request: Publishing): Promise<RoundOutcome> {
    const outcome = {launches: [] as LaunchResult[], launched: 0, reports: []}
    const script = this.options.commands.run
    const driver = await this.selectingDriver()
    for (const launch of (await driver?.publish?.(request, await this.#folder('launch', round))) ?? []) {
      outcome.launched++
      const {exit} = await this.#start({script, launch, args: launch.args}, round, new LiveEvents(launch, () => false))
      if (exit.kind === 'cancelled' || exit.kind === 'timed-out') return {...outcome, stopped: exit.kind}
      const problems = succeeded(exit) ? [] : [{kind: 'unexplained-exit', code: 'publishing-failed', exit} as const]
      outcome.launches.push({cases: [], gaps: [], problems, exitedZero: succeeded(exit)})
      if (!succeeded(exit)) break
    }
    return outcome
  }

  async #start(
    {script, launch, args, named}: Planned,
    round: RoundRequest,
    {tell}: LiveEvents,
    hangWatch?: HangWatch
  ): ReturnType<Console['run']> {
    // Go's stacks come in its output.
    const isHeard = launch?.watch || this.#observer.runner?.language === 'go'
    const watch = (line: string): void => {
      hangWatch?.hear(line)
      launch?.watch?.(line, tell)
    }
    const {commands, console} = this.options
    const start = {
      argv: (await (script ? script.argv(args) : commands.inShell?.(args))) ?? args,
      attempt: round.attempt,
      round: round.number,
      publishes: round.request.kind === 'publish',
      env: {
        ...(script ? {} : commands.direct?.env),
        ...launch?.env,
        FLAKEGATE_TESTS: named && (await this.#writeTests(named, round))
      },
      deadline: round.deadline,
      variablesFor: round.variablesFor,
      translate: launch?.translate && ((line: string) => launch.translate?.(line, tell)),
      watch: isHeard ? watch : undefined,
      hangWatch
    }
    return commands.context.builds.lend(launch?.reuses ?? [], () => console.run(start))
  }

  async #readEarlierStep(round: RoundRequest, request: Request): Promise<RoundOutcome> {
    const {settings, commands} = this.options
    const ended = {request, console: '', events: () => []}
    const {seen, reports} = await this.#observer.read(commands.rerun, ended, this.#filesOf(round))
    const problem = outcomeProblem(settings.testOutcome, seen)
    return {launches: [withProblem({...seen, exitedZero: false}, problem)], launched: 0, reports}
  }

  #filesOf(round: RoundRequest): LaunchFiles {
    return new LaunchFiles(this.#files.reports, this.options.settings, () => this.#folder('reports', round))
  }

  async #writeTests(tests: readonly TestCase[], round: RoundRequest): Promise<string> {
    const path = join(await this.#folder('tests', round), 'tests.json')
    const rows = tests.map(({id, suite, classname, name, file}) => ({id, suite, classname, name, file: file ?? null}))
    await writeFile(path, JSON.stringify(rows))
    return path
  }

  async #folder(name: string, {number}: RoundRequest): Promise<string> {
    const parent = this.options.folderOf?.(number) ?? this.options.host.work
    await mkdir(parent, {recursive: true})
    return mkdtemp(join(parent, `${name}-`))
  }
}

/** A file's or a suite's own code is named only where no test is running in it. */
function namesOf(running: readonly RunningTest[]): string[] {
  const tests = running.filter(({test}) => !test.hook)
  return unique((tests.length > 0 ? tests : running).map(({test}) => test.name))
}

function withProblem(launch: LaunchResult, problem: Problem | undefined): LaunchResult {
  return problem ? {...launch, problems: [...launch.problems, problem]} : launch
}

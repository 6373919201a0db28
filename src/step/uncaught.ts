// The runners that a script starts and no hook catches. They are noticed among its processes.
import {launched} from '../command/launchers.ts'
import {lineToChange, sourcesOf} from '../places/catch/line-to-change.ts'
import {ProcessWatch, type Watched, withAncestors} from '../places/catch/process-watch.ts'
import type {Call} from '../places/catch/server.ts'
import {plain} from '../results/excerpt.ts'
import type {Assumption, LineToChange} from '../results/reasons.ts'
import type {Problem} from '../results/test.ts'
import type {RunnerContext} from '../runners/runner.ts'
import {withHarmlessWords} from '../secrets/commands.ts'
import {cwdOf, environmentOf} from '../system/process-tree.ts'
import {parseCommand, runnerContext} from './commands.ts'
import {outcomeIn} from './failure/test-talk.ts'
import type {Step} from './invocation.ts'
import {shownCommand} from './shown-command.ts'

type Why = Extract<Assumption, {code: 'uncaught'}>['is']

interface Sighting {
  readonly watched: Watched
  readonly argv: readonly string[]
  readonly runner: string
  /** Where it and the processes above it ran, its own first. */
  readonly folders: readonly string[]
  /** Missing where the user wanted it so, or has been told. */
  readonly why?: Why
  /** Its failure blocks. Not where its variables cannot be read, since they may say that it is to be left alone. */
  readonly mayBlock: boolean
}

export interface Uncaught {
  /** Whether any runner ran uncaught, even where the user wanted it so. */
  readonly any: boolean
  readonly named: readonly Assumption[]
  /** The failures that they have reported, which the script may have swallowed. */
  readonly failures: readonly Problem[]
}

/** Runners that have no driver. That one ran still shows that the script had tests, and had got as far as them. */
const WITHOUT_DRIVER =
  /^(unittest|nose2|behave|bats|phpunit|prove|ava|jasmine|cucumber|kuttl|(cargo|dotnet|bazel|deno|bun|mix|swift|rake|helm) test|cypress run) /
/** Their start scripts end by starting Java on one of these. */
const JAVA_MAINS: Readonly<Record<string, RegExp>> = {
  mvn: /\.(classworlds\.launcher\.Launcher|MavenWrapperMain)$/,
  gradle: /^org\.gradle\.(launcher\.Gradle|wrapper\.GradleWrapper)Main$|\/gradle-(wrapper|gradle-cli-main-[\d.]+)\.jar$/
}
/** These are caught through the programs that they start. */
const CAUGHT_BELOW = /^(ginkgo|gotestsum)/
/** How long after its end a runner's output may still come, as it does through `tail`. */
const LATE_OUTPUT_MS = 2000

export class UncaughtRunners {
  readonly #watch = new ProcessWatch(watched => this.#see(watched, watched.argv))
  readonly #sightings = new Map<Watched, Promise<Sighting | undefined>>()
  /** Processes that had a caught runner below them. */
  readonly #covered = new Set<Watched>()
  /** The calls that await an answer. */
  readonly #calls = new Set<Call>()
  /** The processes that may be runners, and were seen starting since a caught one last ended. */
  readonly #recent = new Set<Watched>()
  /** Each summary that was printed, with those of them that were running then. */
  readonly #summaries: {readonly line: string; readonly running: readonly Watched[]}[] = []
  readonly #context: RunnerContext

  constructor(private readonly step: Step) {
    this.#context = {
      ...runnerContext(step.settings, step.host),
      named: undefined,
      caught: true,
      probe: async () => ({exit: {kind: 'cancelled'}, stdout: '', stderr: ''}),
      expand: async () => undefined
    }
  }

  /** Gives the call back, to be answered. If it is let pass, it counts as uncaught, for the reason `why`. */
  follow(call: Call, why?: Why): Call {
    const watchAgain = this.#watch.ignore(call.pid)
    const watched = this.#watch.find(call.pid)
    this.#calls.add(call)
    return {
      ...call,
      exit: exit => {
        this.#calls.delete(call)
        this.#recent.clear()
        for (const one of withAncestors(watched)) this.#covered.add(one)
        call.exit(exit)
      },
      pass: env => {
        this.#calls.delete(call)
        watchAgain()
        if (watched) this.#see(watched, call.argv, {why})
        call.pass(env)
      }
    }
  }

  /** For each line of the script's output. Only its parent learns a runner's exit code, but its summary tells as much. */
  hear(line: string): void {
    // The line may be a caught runner's, whose failure is then judged in full.
    if (this.#calls.size > 0 || this.#recent.size === 0 || !outcomeIn(plain(line))) return
    const running = [...this.#recent].filter(({seenAt = 0}) => Date.now() - seenAt < LATE_OUTPUT_MS)
    this.#summaries.push({line: plain(line), running})
  }

  /** Tests start runners too, and may expect them to fail. Below a caught runner no hook is left; this is for the rest. */
  async isBelowTest({pid, ancestors}: Call): Promise<boolean> {
    const ours = ancestors.findIndex(one => one.pid === process.pid)
    if (ancestors.slice(0, ours < 0 ? undefined : ours).some(({program}) => program.endsWith('.test'))) return true
    const above = await Promise.all(withAncestors(this.#watch.find(pid)?.parent).map(one => this.#sightings.get(one)))
    // More words than an interpreter and a script mean a launcher, such as npx, which has yet to start its runner.
    const isLauncher = (argv: readonly string[]): boolean =>
      launched(argv).head.filter(word => !word.startsWith('-')).length > 2
    const runsTests = ({runner, argv, why}: Sighting): boolean =>
      why !== 'wrapper' && why !== 'without-driver' && !CAUGHT_BELOW.test(runner) && !isLauncher(argv)
    return above.some(one => one && runsTests(one))
  }

  async end(script: string): Promise<Uncaught> {
    this.#watch.stop()
    const seen = (await Promise.all(this.#sightings.values())).filter(one => one !== undefined)
    const missed = seen.filter(({watched}) => !this.#covered.has(watched))
    const processes = new Set(missed.map(({watched}) => watched))
    const outermost = missed.filter(({watched}) => !withAncestors(watched.parent).some(one => processes.has(one)))
    const named = new Map<string, Assumption>()
    for (const [command, sighting] of new Map(outermost.map(one => [this.#commandOf(one), one]))) {
      const change = sighting.why === 'missed' ? await this.#lineToChange(sighting, script) : undefined
      // One line in a loop is told once.
      const key = change ? `${change.file}:${change.line}` : command
      if (sighting.why && !named.has(key)) named.set(key, {code: 'uncaught', command, is: sighting.why, change})
    }
    return {any: outermost.length > 0, named: [...named.values()], failures: this.#failuresOf(outermost, seen)}
  }

  /** Without those that the script itself has tried again, in the same folder and with the same words or more. */
  #failuresOf(all: readonly Sighting[], seen: readonly Sighting[]): Problem[] {
    const runners = new Set(seen.map(({watched}) => watched))
    // A summary is the youngest runner's, and stands for those above it until they print their own.
    const last = new Map<Watched, string>()
    for (const {line, running} of this.#summaries) {
      for (const one of withAncestors(running.findLast(one => runners.has(one)))) last.set(one, line)
    }
    const summaryOf = ({watched}: Sighting): string => last.get(watched) ?? ''
    const repeats = (later: Sighting, {argv, folders}: Sighting): boolean =>
      later.folders[0] === folders[0] && argv.every(word => later.argv.includes(word))
    return all
      .filter(one => one.mayBlock && outcomeIn(summaryOf(one)) === 'failed')
      .filter(one => !all.slice(all.indexOf(one) + 1).some(later => repeats(later, one)))
      .map(one => ({
        kind: 'unexplained-exit',
        code: 'uncaught-failure',
        command: this.#commandOf(one),
        quote: summaryOf(one).replace(/^[=\s]+|[=\s]+$/g, '')
      }))
  }

  #commandOf({argv, folders: [cwd = this.#context.cwd]}: Sighting): string {
    return shownCommand(argv, cwd, this.step.host.secrets)
  }

  async #lineToChange(sighting: Sighting, script: string): Promise<LineToChange | undefined> {
    const {root, cwd} = this.step.settings
    const above = withAncestors(sighting.watched.parent).map(one => one.argv)
    const sources = [...(await sourcesOf(above, [...sighting.folders, cwd], root)), {text: script}]
    const started = above.findLast(words => /^([tn]ox$|ginkgo)/.test(launched(words).program)) ?? sighting.argv
    const found = lineToChange(started, sources)
    // GitHub has put the values of secrets into `run`.
    const isPublic = (word: string): boolean =>
      this.#commandOf(sighting).includes(word) || /^(\$\{?\w+\}?|[|&;<>]+)$/.test(word)
    return found && !found.file ? {...found, text: withHarmlessWords(found.text, isPublic)} : found
  }

  #see(watched: Watched, words: readonly string[], told?: {readonly why?: Why}): void {
    const earlier = this.#sightings.get(watched)
    const cwd = cwdOf(watched.pid) ?? this.#context.cwd
    const variables = environmentOf(watched.pid)
    const isWanted = variables.some(pair => /^FLAKEGATE_(INTERCEPT=off|EXEC=)$/.test(pair))
    const identify = async (): Promise<Sighting | undefined> => {
      const argv = startingCommandOf(words)
      const {program, args} = launched(argv)
      const known = await parseCommand({argv, env: {}}, {...this.#context, cwd}).catch(() => undefined)
      const runner = known?.runner.name ?? WITHOUT_DRIVER.exec(`${program} ${args[0]} `)?.[1]
      if (!runner) return undefined
      const why = isWanted ? undefined : known ? (told ? told.why : 'missed') : 'without-driver'
      const folders = [cwd, ...withAncestors(watched.parent).flatMap(({pid}) => cwdOf(pid) ?? [])]
      return {watched, argv, runner, folders, why, mayBlock: Boolean(known && why) && variables.length > 1}
    }
    const now = identify()
    // A runner may go on to give its process another title.
    const sighting = earlier ? earlier.then(first => first ?? now) : now
    this.#sightings.set(watched, sighting)
    this.#recent.add(watched)
    watched.seenAt = Date.now()
    // A build starts thousands of other programs.
    void sighting.then(found => {
      if (found || this.#sightings.get(watched) !== sighting) return
      this.#sightings.delete(watched)
      this.#recent.delete(watched)
    })
  }
}

/** A process's arguments as the command that started it. */
function startingCommandOf(argv: readonly string[]): readonly string[] {
  const [program = '', ...args] = argv
  // A process that has set its own title, as Bundler does.
  if (program.includes(' ') && args.every(word => word === '')) return program.trim().split(' ')
  if (/(^|\/)ruby[\d.]*$/.test(program)) return args
  for (const [name, main] of /(^|\/)java$/.test(program) ? Object.entries(JAVA_MAINS) : []) {
    const at = args.findLastIndex(word => main.test(word))
    if (at >= 0) return [name, ...args.slice(at + 1)]
  }
  return argv
}

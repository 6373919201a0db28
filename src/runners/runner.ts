// The one interface to a test runner. A driver only translates: it knows a command, builds the arguments of each launch,
// and reads what the launch told. The place starts every process, and copies or removes every file of the user's.
import type {Dialect} from '../junit/reading.ts'
import type {RunnerEvent} from '../results/events.ts'
import type {Description} from '../results/fold.ts'
import type {Hang} from '../results/hang.ts'
import type {RunnerReason} from '../results/runner-reasons/all.ts'
import type {Attempt, Gap, Problem, Report, RunnerName, TestCase} from '../results/test.ts'
import type {Log} from '../system/log.ts'
import type {Environment, Exit} from '../system/process.ts'

export type Language = 'go' | 'python' | 'node' | 'jvm'

export interface Runner {
  readonly name: RunnerName
  /** The oldest version that is tested. An older one gets a warning. */
  readonly oldest?: string
  /** Whose version that is, if not the runner's own. */
  readonly versionOf?: string
  /** Of its tests' processes, if the stacks of a test that hangs can be taken. */
  readonly language?: Language
  /** What its JUnit reports mean, beyond what all reports mean. */
  readonly dialects?: readonly Dialect[]
  /** Each group of tests runs apart from the others, so a test's neighbours are those of its group. */
  readonly isolatesGroups?: boolean
  /** How it is caught inside a script. Without this, only `$FLAKEGATE_EXEC` catches it. */
  readonly catching?: Catching
  /** Whether it passes without finding a test only because it was told to, by this command or by its settings. */
  allowsNoTests?(command: string): boolean
  /** A driver for `command` if that runs tests with this runner, through any launcher. Not for `--help` or a build. */
  parse(command: Command, context: RunnerContext): Promise<Driver | undefined>
  /**
   * Its command with no arguments, such as `go test`. That stands for whatever a script starts with `"$@"`, or an earlier
   * step has run. `parse` must take it, even where the runner is not installed.
   */
  bareCommand(scriptLines: string): readonly string[]
}

/** These only choose what is worth asking the drivers about, so they may be too wide. */
export interface Catching {
  /** Programs on PATH, with wildcards for the arguments that may run tests. Each argument is followed by a space. */
  readonly programs: Readonly<Record<string, readonly string[]>>
}

/** One invocation of a runner. `S` is its selector: what it notes on a test, so that it can select that test again. */
export interface Driver<S extends object = object, L extends Launch = Launch> {
  /**
   * The launches that together do what is asked: one for a first run or a listing, several for a long selection, and
   * none where it cannot be done. `dir` is a new, empty folder for their files.
   */
  plan(request: Request<S>, dir: string): Promise<readonly L[]>
  read(ended: Ended<S, L>): Promise<Observation<S>>
  /** Launches that do what an observation's `toPublish` names, and run no test. None where that must not happen. */
  publish?(request: Rerun<S>, dir: string): Promise<readonly Launch[]>
  /**
   * The command's words without those that only choose tests or say how to report them; by default, all its words.
   * A script's later command with equal conditions is a retry of this one.
   */
  readonly conditions?: readonly string[]
  /** The command has a task that may serve until it is stopped, so a script may leave it running or end it. */
  readonly mayServe?: boolean
  /** A command that a person can run for this one test. */
  reproduce?(test: TestCase<S>, options: Manner): readonly string[]
  /** What copies of a launch would share, where that keeps them from running side by side: `its build folder`. */
  readonly shares?: string
  /** One selection can retry tests and close gaps together, and a failure in it keeps nothing else from running. */
  readonly finishesWhileRetrying?: boolean
  /** Only where the runner can find a test without running the others, and can repeat an order. */
  readonly order?: Order<S>
}

/** One simple command after the shell's expansions. Leading `VAR=x` words are in `env`. */
export interface Command {
  readonly argv: readonly string[]
  readonly env: Environment
}

export interface RunnerContext {
  /** The invocation's folder, absolute. */
  readonly cwd: string
  /** The repository's root, which a test's `file` is relative to. */
  readonly root: string
  /** A private folder, which lasts as long as the step. */
  readonly work: string
  /** What its launches inherit. */
  readonly env: Environment
  /** The user's `runner` input, which settles a command that could be one of several. */
  readonly named?: RunnerName
  /**
   * Set where the command is the runner's bare one: the lines of the user's scripts that pass `"$@"` on, if there are
   * any. The real command may then hold flags and paths that no launch can take away.
   */
  readonly scriptLines?: string
  /** The user named report files of their own, which the tests must still write. */
  readonly hasReports: boolean
  /** A script started this command, and may rely on all that its first run prints, writes and leaves undone. */
  readonly caught?: boolean
  readonly log: Log
  /** Has the place run a program quietly in `cwd`, for a version or a listing. `command.env` adds to `env`. */
  probe(command: Command): Promise<{readonly exit: Exit; readonly stdout: string; readonly stderr: string}>
  /** The one simple command in a shell script, such as an npm script; undefined if it is anything more. */
  expand(script: string): Promise<Command | undefined>
  /** Reads a JUnit file that a launch was asked for. What is wrong with it is among its problems. */
  readReport(path: string): Promise<Report>
  /** Has the place hold on to a test program that the runner has built and will delete. See `Launch.reuses`. */
  keepBuild(path: string): void
}

export type Request<S extends object = object> = First | Listing | Selection<S> | Whole<S>

interface Manner {
  /** The random seed to use, as an observation gave it. */
  readonly seed?: string
  /** One test at a time, in one process, and once. Asked only of a driver with an `order`. */
  readonly serial?: boolean
  /** Copies of this launch run at once. Never asked of a driver that `shares` something. */
  readonly sideBySide?: boolean
}

/**
 * The user's command as it is, and with results that can be read. A missing reporter package is a UsageError. Where the
 * runner's own narrow retries are on, it may leave its publishing to `publish`.
 */
interface First extends Manner {
  readonly kind: 'first'
}

/** The tests in their order, none of them run. Those that the command would run are `due`. */
interface Listing extends Manner {
  readonly kind: 'list'
}

export interface Rerun<S extends object> extends Manner {
  /** Every test reported so far, with all its attempts. */
  readonly known: readonly TestCase<S>[]
  /** Tests to leave out, as far as the runner can do so without leaving out any other. It holds no hook. */
  readonly except: readonly TestCase<S>[]
}

/**
 * Some tests, in the cheapest way: without fail-fast, coverage, the user's reporters, or any publishing. The gate has
 * worked out what to run, so a driver adds only what its runner cannot run these tests without.
 */
export interface Selection<S extends object = object> extends Rerun<S> {
  readonly kind: 'select'
  /**
   * Tests to run, each with its subtests. It holds no hook. One that is in `except` too was named by a gap's `waitsFor`:
   * it is left out, and all that runs along with it still runs.
   */
  readonly tests: readonly TestCase<S>[]
  /** Beside those: groups in which to run whatever the user's command selects, known or not, less `except`. */
  readonly groups: readonly string[] | 'all'
  /** Also run what the command runs only once its tests have passed, which a gap of `after-tests` told of. */
  readonly afterTests?: boolean
}

/**
 * The user's own command again, with its flags, reporters, checks, coverage, seeds, order and parallelism. It writes the
 * user's own files, as the first run did. It differs in this alone: it has no fail-fast, publishes nothing, and trusts
 * no cache of results; and if `except` holds a test, a check that needs them all, such as a coverage threshold, is off.
 */
export interface Whole<S extends object = object> extends Rerun<S> {
  readonly kind: 'whole'
}

/** Adds an event to the launch's live stream. */
export type Tell = (event: RunnerEvent<object>) => void

/** One process to start. A driver extends it with what it needs to read the outcome. */
export interface Launch {
  /** The whole command. Behind a script, `"$@"` gets the words after the bare command. */
  readonly args: readonly string[]
  /** Added to the environment. */
  readonly env?: Environment
  /** Turns each line of standard output into what the user's command would have printed; undefined shows nothing. */
  translate?(line: string, tell: Tell): string | undefined
  /** Gets each line of both streams as it comes, with its newline. */
  watch?(line: string, tell: Tell): void
  /** Where its plug-in writes events as it goes: a `.jsonl` file for each process. */
  readonly eventsFolder?: string
  /** A file that the runner writes as it goes, in its own terms. */
  readonly follow?: {readonly path: string; read(line: string, tell: Tell): void}
  /** Needed where its `test` events are in the runner's own terms. */
  describe?(test: object, attempts: readonly Attempt[]): Description<object>
  /** Its driver makes sense of it even once it is `stopped`. Otherwise, the results are then folded from its events. */
  readonly readsStopped?: boolean
  /** Paths that were given to `keepBuild`. Those programs are back in place while it runs. */
  readonly reuses?: readonly string[]
}

/** A launch that has ended, or the reports of a command that the driver had no say in. */
export interface Ended<S extends object = object, L extends Launch = Launch> {
  readonly request: Request<S>
  /** Missing for an earlier step, and for a script that takes no arguments. */
  readonly launch?: L
  /** Missing for an earlier step. A launch that was cancelled or ran out of time is read too, to tidy up after it. */
  readonly exit?: Exit
  /** Tests that ran too long. Either their own processes were ended, or the launch was `stopped`. */
  readonly hangs?: readonly Hang[]
  /** For a hang or a cancel. Its events end there, with each hung test's failure and a gap for the rest. */
  readonly stopped?: boolean
  /** The fresh files among the user's `reports`. They may hold a copy of the launch's own results, or other tests. */
  readonly reports: readonly Report<S>[]
  /** The last megabyte of console output, without colours. */
  readonly console: string
  /** All that the launch told, by source: its output first, and then each followed file. */
  events<T extends object>(): readonly RunnerEvent<T>[]
  /**
   * Private copies of the files that the launch wrote among these paths and globs. Collect each report or log of the
   * user's that the runner writes, in the first run too: the place then undoes what a narrow rerun does to it.
   */
  collect(globs: readonly string[]): Promise<readonly Collected[]>
  /**
   * Has the place remove files and empty folders that only our flags made, with the folders that the launch made for
   * them. The folder `keep`, and those above it, stay.
   */
  discard(paths: readonly string[], keep?: string): Promise<void>
}

export interface Collected {
  readonly path: string
  readonly copy: string
}

/** What really happened, once the runner's traps are accounted for. */
export interface Observation<S extends object = object> {
  /** Each test once, from the launch's own results and the user's reports. One that never ran is skipped, and in a gap. */
  readonly cases: readonly TestCase<S>[]
  /** Those of the user's reports too. */
  readonly problems: readonly Problem[]
  /** Of what this launch was asked to run, the part that did not. */
  readonly gaps: readonly Gap<S>[]
  /** The launch's own results as they were read or folded, for the evidence. None means that it left none. */
  readonly own?: readonly Report<S>[]
  /** A non-zero exit that means no harm, such as "nothing left to select" when finishing a run. */
  readonly harmlessExit?: boolean
  /** The runner has stated why it failed, so no second cause can hide behind the failed tests. */
  readonly statesCause?: boolean
  /** The runner's own retries ran each failure without the other tests, as gotestsum's and Surefire's do. */
  readonly retriedAlone?: boolean
  /** Within each group, `cases` stand in the order in which they ran, and a whole run with the same seed must repeat it. */
  readonly inOrder?: boolean
  /** A later command fails on any failure in its report, so even a known flake needs a whole run's. */
  readonly needsWholeRun?: boolean
  /** What the command publishes once its tests have passed, and the first run did not: `deploy`, `the post script`. */
  readonly toPublish?: string
  /**
   * Globs of files that carry over into the next run, such as coverage that it adds to, or failures that it runs first.
   * A whole rerun starts without those that a round made.
   */
  readonly carriesOver?: readonly string[]
  /** Behind a script, how often the runner was started. More than in the first run means that a failure stopped one. */
  readonly starts?: number
  readonly seed?: string
  /** The runner's version, where it is known. */
  readonly version?: string
  /** What could not be checked, and how the user can change that. Shown only if a failure is excused. */
  readonly assumptions?: readonly RunnerReason[]
}

/** What `stress` and `bisect` need to know of a command. */
export interface Order<S extends object = object> {
  /** The seed that the command fixes, or `random` where it asks for a new one each time. */
  readonly seed?: string
  /** How a user gives a seed, such as `--seed=N`. */
  readonly seedFlag: string
  /** The command runs tests in several processes. */
  readonly parallel: boolean
  /** A test can hold subtests, and each group is a process of its own. */
  readonly subtests?: boolean
  /** For a runner that has no listing, and needs none: stand-ins that select whatever tests these names may mean. */
  byName?(names: readonly string[]): TestCase<S>[]
  /** Beside `byName`, the names that the sources declare, for a hint. */
  declared?(): Promise<string[]>
}

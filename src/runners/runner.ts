// The one interface to a test runner: parse a command, plan launches, and read what a launch did.
import type {Dialect} from '../junit/reading.ts'
import type {Gap, Problem, Report, RunnerName, TestCase} from '../results/test.ts'
import type {Log} from '../system/log.ts'
import type {Environment, Exit} from '../system/process.ts'

export interface Runner {
  readonly name: RunnerName
  /** The oldest version that is tested. An older one gets a warning. */
  readonly oldest?: string
  /** Whose version that is, if not the runner's own. */
  readonly versionOf?: string
  /** What its JUnit reports mean, beyond what all reports mean. */
  readonly dialects?: readonly Dialect[]
  /** How it is caught inside a script. Without this, only `$FLAKEGATE_EXEC` catches it. */
  readonly catching?: Catching
  /** A driver for `command` if that runs tests with this runner, through any launcher. Not for `--help` or a build. */
  parse(command: Command, context: RunnerContext): Promise<Driver | undefined>
  /** A driver for a command that we cannot see: its launches go into `"$@"`, and it reads earlier steps' reports. */
  behindScript(context: RunnerContext): Driver
}

/** These only choose what is worth asking the drivers about, so they may be too wide. */
export interface Catching {
  /** Programs on PATH, with wildcards for the arguments that may run tests. Each argument is followed by a space. */
  readonly programs?: Readonly<Record<string, readonly string[]>>
  /** The path of the script that Node is started with. */
  readonly nodeScript?: RegExp
}

/** One invocation of a runner. `S` is its selector: what it notes on a test, so that it can select that test again. */
export interface Driver<S extends object = object, L extends Launch = Launch> {
  /**
   * The launches that together do what is asked: one for a first run or a listing, several for a long selection, and
   * none where it cannot be done. `dir` is a new, empty folder for their files.
   */
  plan(request: Request<S>, dir: string): Promise<readonly L[]>
  read(ended: Ended<S, L>): Promise<Observation<S>>
  /** A command that a person can run for this one test. */
  reproduce?(test: TestCase<S>, options: Manner): readonly string[]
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
  /** The text of the script that gets `"$@"`, if any. */
  readonly script?: string
  /** The user named report files of their own, which the tests must still write. */
  readonly hasReports: boolean
  /** A script started this command, and may rely on all that its first run prints, writes and leaves undone. */
  readonly caught?: boolean
  readonly log: Log
  /** Runs a program quietly in `cwd`, for a version or a listing. `command.env` adds to `env`. */
  probe(command: Command): Promise<{readonly exit: Exit; readonly stdout: string; readonly stderr: string}>
  /** The one simple command in a shell script, such as an npm script; undefined if it is anything more. */
  expand(script: string): Promise<Command | undefined>
  /** Reads a JUnit file that a launch was asked for. What is wrong with it is among its problems. */
  readReport(path: string): Promise<Report>
}

export type Request<S extends object = object> = First | Listing | Selection<S> | Whole<S>

interface Manner {
  /** The random seed to use, as an observation gave it. */
  readonly seed?: string
  /** One test at a time, in one process, and once. Asked only of a driver with an `order`. */
  readonly serial?: boolean
}

/** The user's command as it is, and with results that can be read. A missing reporter package is a UsageError. */
interface First extends Manner {
  readonly kind: 'first'
}

/** The tests in their order, none of them run. Those that the command would run are `due`. */
interface Listing extends Manner {
  readonly kind: 'list'
}

interface Rerun<S extends object> extends Manner {
  /** Every test reported so far, with all its attempts. */
  readonly known: readonly TestCase<S>[]
  /** Tests to leave out where that is possible. They must not keep other tests from running. */
  readonly avoid: readonly TestCase<S>[]
}

/** Some tests, in the cheapest way. The first run's files stay as they are. Either `tests` or `gaps` holds something. */
export interface Selection<S extends object = object> extends Rerun<S> {
  readonly kind: 'select'
  /** Tests to run again, failed or not. A hook here means its whole group. */
  readonly tests: readonly TestCase<S>[]
  /** How far around `tests` to run. */
  readonly scope: 'test' | 'group' | 'all'
  /** Tests that have yet to run. */
  readonly gaps: readonly Gap<S>[]
}

/**
 * The user's own command again: its flags, reporters, checks, seed, order and parallelism. Only its files go elsewhere,
 * so that the first run's stay. A check that needs every test, such as a coverage threshold, is off if any is left out.
 */
export interface Whole<S extends object = object> extends Rerun<S> {
  readonly kind: 'whole'
  /** Without it, everything. */
  readonly part?: {
    /** Groups to run in full. */
    readonly groups: readonly string[]
    /** From other groups, all the known tests of some containers. */
    readonly tests: readonly TestCase<S>[]
  }
}

/** One process to start. A driver extends it with what it needs to read the outcome. */
export interface Launch {
  /** For a direct command the whole argv; behind a script, what `"$@"` holds. */
  readonly args: readonly string[]
  /** Added to the environment. */
  readonly env?: Environment
  /** Turns each line of standard output into what the user's command would have printed; undefined shows nothing. */
  translate?(line: string): string | undefined
  /** Gets all output as it comes, for what may lie before the part that `Ended.console` holds. */
  watch?(text: string): void
  /** Groups that this launch runs in full, or all of them. A hook that no longer fails there has passed. */
  readonly covers?: readonly string[] | 'all'
}

/** A launch that has ended, or the reports of a command that the driver had no say in. */
export interface Ended<S extends object = object, L extends Launch = Launch> {
  readonly request: Request<S>
  /** Missing for an earlier step, and for a script that takes no arguments. */
  readonly launch?: L
  /** Missing for an earlier step. A launch that was cancelled or ran out of time is read too, to tidy up after it. */
  readonly exit?: Exit
  /** The fresh files among the user's `reports`. They may hold a copy of the launch's own results, or other tests. */
  readonly reports: readonly Report<S>[]
  /** The last megabyte of console output, without colours. */
  readonly console: string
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
  /** Behind a script, how often the runner was started. More than in the first run means that a failure stopped one. */
  readonly starts?: number
  readonly seed?: string
  /** The runner's version, where it is known. */
  readonly version?: string
  /** What could not be checked, and how the user can change that. Shown only if a failure is excused. */
  readonly assumptions?: readonly string[]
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

// What the evidence shows of each failure. Every text is redacted, and paths are relative to the evidence's root.
import type {Omission, TimeWindow} from '../clusters/record.ts'
import type {Result, ResultLead, ResultTest} from '../results/result.ts'
import type {Status} from '../results/test.ts'
import type {TimelineEntry} from './entry.ts'
import type {NamedObjects} from './mentions.ts'
import type {TestProcess} from './processes.ts'
import type {Series} from './series.ts'

export interface TimelineRow {
  readonly entry: TimelineEntry
  /** None for a row that stands alone, such as a bad state of an object or a shortage of the machine. */
  readonly series?: Pick<Series, 'id' | 'level'>
}

export const MACHINE_FILE = 'machine.log'

/** The machine's load since the sample before. All but `oomKills` and `diskFreeMb` are percentages. */
export interface MachineSample extends TimeWindow {
  readonly cpuBusy?: number
  /** The share of the time in which some process waited for a CPU. Likewise for memory and for the disk. */
  readonly cpuPressure?: number
  readonly memoryPressure?: number
  readonly diskPressure?: number
  readonly cpuSteal?: number
  readonly memoryUsed?: number
  readonly oomKills?: number
  readonly diskFreeMb?: number
}

export interface TestStep {
  readonly text: string
  /** `file.go:12`. */
  readonly location?: string
  /** Epoch milliseconds. Ginkgo v1 gives no times. */
  readonly startedAt?: number
  readonly seconds?: number
  /** The part of a Ginkgo node, such as a `BeforeEach`, before its first step. */
  readonly node?: boolean
  readonly failed?: boolean
}

/** One step in every attempt; null where an attempt did not reach it. */
export interface StepRow {
  readonly steps: readonly (TestStep | null)[]
  /** The failed attempts, by their index, in which it took unusually long. */
  readonly slowIn: readonly number[]
}

export interface Neighbours {
  /** Nearest last. */
  readonly before: readonly string[]
  readonly during: readonly string[]
  /** Of `during`, how many are not listed. */
  readonly more: number
  /** Without times, `before` is the report's order and `during` is unknown. */
  readonly timed: boolean
}

/** Another test of the same round, and when it ran. */
export interface OtherTest extends TimeWindow {
  readonly name: string
  readonly process: TestProcess
  output(): string
}

/** An attempt, with when it ran and what it printed. */
export interface TimedAttempt {
  /** `attempt 2`, or `attempt 1.2` for the runner's own second try. */
  readonly label: string
  readonly round: TimeWindow & {
    readonly number: number
    /** Those that were not skipped. */
    readonly tests: number
    readonly passes: number
    readonly failures: number
    /** Those of all its tests' processes. */
    readonly folders: ReadonlySet<string>
  }
  readonly process: TestProcess
  readonly status: Status
  readonly seconds: number
  readonly message: string
  readonly detail?: string
  readonly output: string
  /** False for most tests of a broken build: they have no steps, neighbours or leads. */
  readonly studied: boolean
  readonly steps: readonly TestStep[]
  readonly window: TimeWindow
  /** When the test itself ended, before its clean-up. The window's end, where nothing says. */
  readonly endedAt: number
  /** The window with a margin, which does not reach into the attempt before or after it. */
  readonly view: TimeWindow
  /** Where the runner gave no times, the window is the whole command's, or for an earlier step a guess. */
  readonly timing: 'test' | 'command' | 'guess'
  readonly seed?: string
  readonly neighbours?: Neighbours
  /** The other tests of its round that ran at a time, as far as the runner says when they did. */
  othersAt(time: number): readonly OtherTest[]
  readonly outputFile?: string
  readonly clusterFile?: string
  readonly consoleFile?: string
}

export interface Lead extends ResultLead {
  /** The attempt, by its index, in which `entry` is shown. */
  readonly attempt: number
  readonly entry: TimelineEntry
}

export interface StudiedFailure {
  readonly test: ResultTest
  readonly folder: string
  readonly owner?: string
  readonly attempts: readonly TimedAttempt[]
  readonly steps: readonly StepRow[]
  /** A sentence on the step that took unusually long. */
  readonly slowStep?: string
  /** The best first. Missing if the test was not studied. */
  readonly leads?: readonly Lead[]
  /** For each attempt, the series that set it apart from the attempts that ended the other way. */
  readonly differences: readonly (readonly number[])[]
  /** What the failure's text or the output names. */
  readonly named: NamedObjects
}

export interface FailurePage {
  /** Missing if the run was cut off before its verdict. */
  readonly result?: Result
  readonly run: Result['run']
  readonly failures: readonly StudiedFailure[]
  /** By time. */
  readonly rows: readonly TimelineRow[]
  readonly machine: readonly MachineSample[]
  /** When something in a cluster was down during an attempt. Each `entry` is among the rows. */
  readonly outages: readonly (TimeWindow & {readonly entry: TimelineEntry})[]
  readonly files: readonly string[]
  readonly omissions: readonly Omission[]
}

export const NO_VERDICT = 'The run was cut off before its verdict. This is what had been recorded.'

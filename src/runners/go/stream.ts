import {bothEnds} from '../../results/excerpt.ts'
import type {Hang} from '../../results/hang.ts'
import type {Status} from '../../results/test.ts'
import {tryParseJson} from '../../system/errors.ts'
import type {Tell} from '../runner.ts'
import {readLog} from './log.ts'
import type {Printer} from './printer.ts'
import {isBenchmark, prefixesOf} from './subtests.ts'

/** One execution of one test. */
export interface TestRun {
  readonly name: string
  /** The tests that it runs in, outermost first. */
  parents: readonly string[]
  /** Missing if the process ended first. */
  status?: Status
  seconds: number
  startedAt?: number
  output: string
  /** Waiting its turn after `t.Parallel()`. */
  paused: boolean
  /** It started a Ginkgo suite. */
  ranSuite?: boolean
  /** It ran too long, and its process was ended for that. */
  hang?: Hang
  /** It was merely under way when its process died, and counts as skipped. */
  victim?: boolean
  /** It failed only because a subtest or a Ginkgo spec did, and printed no error of its own. */
  quiet?: boolean
}

/** One test process. */
export interface PackageRun {
  readonly path: string
  /** What Go calls the package, if not by its path. */
  readonly suite?: string
  /** In the order in which they started. */
  readonly tests: TestRun[]
  /** What was printed outside any test. */
  output: string
  /** What was printed once all tests were over; missing if it never came to that. */
  afterTests?: string
  status?: Status
  endedAt?: number
  /** The race detector spoke, under whichever test had spoken last. */
  raced?: boolean
  /** The compiler's output, if the package was not built. */
  buildError?: string
}

export interface TestEvent {
  readonly Action: string
  readonly Time?: string
  readonly Package?: string
  readonly Test?: string
  readonly Output?: string
  readonly Elapsed?: number
  readonly ImportPath?: string
  readonly FailedBuild?: string
}

/** How the race detector begins a report. */
export const RACE_WARNING = 'WARNING: DATA RACE'
const STATUS: Readonly<Record<string, Status | undefined>> = {pass: 'passed', fail: 'failed', skip: 'skipped'}
const ACTION = /^(start|run|pause|cont|pass|fail|skip|output)$/
const OUTPUT_LIMIT = 1024 * 1024
const LIVE_LOG_LIMIT = 16 * 1024
const NOT_BUILT = /^FAIL\t(\S+) \[(?:build|setup) failed\]/
const SUITE_START = /^Running Suite: |^\[\d+\] .{0,300} - \d+\/\d+ specs/

/** Gathers the events of `go test -json`, line by line. */
export class EventStream {
  readonly packages: PackageRun[] = []
  readonly #running = new Map<string, {run: PackageRun; tests: Map<string, TestRun>}>()
  readonly #builds = new Map<string, string>()

  /** Only a narrow run can afford to keep what passed tests printed. Without a `printer`, lines are shown as they are. */
  constructor(
    private readonly keepPassed: boolean,
    private readonly printer?: Printer
  ) {}

  /** Takes in one line, and gives what the user should see of it. */
  read(line: string, tell?: Tell): string | undefined {
    const event = parse(line)
    if (event) return this.add(event, tell) ?? (this.printer ? undefined : line)
    // Before Go 1.24, a build failure is no event.
    const path = NOT_BUILT.exec(line)?.[1]
    if (path) this.packages.push({path, tests: [], output: line, status: 'failed', buildError: ''})
    return line
  }

  add(event: TestEvent, tell?: Tell): string | undefined {
    const process = this.#running.get(event.Package ?? '')
    const test = this.#take(event)
    if (tell && test) tellProgress(event, test, process?.run.tests.at(-2), tell)
    else if (tell && process?.run.status) tellDeaths(process.run, tell)
    return this.printer?.print(event, test)
  }

  /** Gives the test that the event is about, if any. */
  #take(event: TestEvent): TestRun | undefined {
    if (event.ImportPath !== undefined) {
      this.#builds.set(event.ImportPath, append(this.#builds.get(event.ImportPath) ?? '', event.Output))
      return undefined
    }
    const path = event.Package ?? ''
    let process = this.#running.get(path)
    if (!process || event.Action === 'start') {
      process = {run: {path, tests: [], output: ''}, tests: new Map()}
      this.#running.set(path, process)
      this.packages.push(process.run)
    }
    const {run, tests} = process
    if (event.Output?.trimEnd().endsWith(RACE_WARNING)) run.raced = true
    let test = tests.get(event.Test ?? '')
    if (!event.Test || (test && isPackageResult(event, test, path))) {
      this.#takeForPackage(event, run)
      return undefined
    }
    if (!test || event.Action === 'run') {
      // A subtest's own name may hold a slash, so a parent is known by being under way.
      const parents = prefixesOf(event.Test).filter(
        name => tests.get(name)?.paused === false && !tests.get(name)?.status
      )
      test = {name: event.Test, parents, seconds: 0, output: '', paused: false, startedAt: timeOf(event)}
      tests.set(test.name, test)
      run.tests.push(test)
    }
    this.#takeForTest(event, test)
    return test
  }

  #takeForTest(event: TestEvent, test: TestRun): void {
    const {Action, Output = ''} = event
    test.output = append(test.output, Output)
    if (Action === 'pause') test.paused = true
    if (Action === 'cont') Object.assign(test, {paused: false, startedAt: timeOf(event)})
    if (SUITE_START.test(Output)) test.ranSuite = true
    // With a plain -test.v, results come only after the top-level test's, indented by their depth.
    const [, indent, name] = /^( +)--- [A-Z]+: (\S+) /.exec(Output) ?? []
    if (indent && name === test.name) test.parents = test.parents.slice(0, indent.length / 4)
    const status = STATUS[Action]
    if (status) Object.assign(test, {status, seconds: event.Elapsed ?? 0})
    if (status === 'passed' && !this.keepPassed) test.output = ''
  }

  #takeForPackage(event: TestEvent, run: PackageRun): void {
    const {Action, Output = '', FailedBuild} = event
    const status = STATUS[Action]
    if (status) {
      Object.assign(run, {status, endedAt: timeOf(event)})
      if (FailedBuild) run.buildError = this.#builds.get(FailedBuild) ?? ''
      this.#running.delete(run.path)
    }
    run.output = append(run.output, Output)
    if (NOT_BUILT.test(Output)) run.buildError = ''
    if (run.afterTests !== undefined) run.afterTests = append(run.afterTests, Output)
    else if (/^(PASS|FAIL)\r?\n$/.test(Output)) run.afterTests = ''
  }
}

/** Who is to blame for a crash shows only at the end, so the results are read from the whole process. */
function tellProgress(event: TestEvent, test: TestRun, previous: TestRun | undefined, tell: Tell): void {
  const {Action, Package: group = '', Output = ''} = event
  const {name, status, seconds, startedAt, parents} = test
  const [key, parent] = [`${group} ${name}`, parents.at(-1)]
  if (Action === 'run') {
    tell({event: 'test', key, test: {suite: group, classname: group, name, group, containers: parents}})
    if (parent) tell({event: 'began', key: `${group} ${parent}`, holds: 'reported'})
    // With a plain -test.v, a subtest's result comes only with that of its top-level test.
    if (parent && previous?.parents.at(-1) === parent) tell({event: 'paused', key: `${group} ${previous.name}`})
  }
  if (Action === 'run' || Action === 'cont') tell({event: 'began', key, at: startedAt})
  // A benchmark's end is not told.
  if (SUITE_START.test(Output) || (Action === 'run' && isBenchmark(test)))
    tell({event: 'began', key, holds: 'unreported'})
  if (Action === 'pause') tell({event: 'paused', key})
  if (status && STATUS[Action]) {
    const message = status === 'failed' ? readLog(bothEnds(test.output, LIVE_LOG_LIMIT), undefined).message : undefined
    tell({event: 'ended', key, status, seconds, message})
  }
}

/** Where a process dies, Go gives the tests under way no result. Those of a cancelled run still count as running. */
function tellDeaths({path, tests, output}: PackageRun, tell: Tell): void {
  if ([output, ...tests.map(test => test.output)].some(text => /^signal: (interrupt|terminated)/m.test(text))) return
  for (const {name, status} of tests) {
    if (!status) tell({event: 'ended', key: `${path} ${name}`, status: 'skipped', deliberate: false})
  }
}

/** If the process ends during a test, the package's result can come under that test's name. */
function isPackageResult({Action}: TestEvent, {output, status}: TestRun, path: string): boolean {
  if (Action !== 'pass' && Action !== 'fail') return false
  const untold = output.startsWith('=== RUN') && !output.includes(`--- ${Action.toUpperCase()}: `)
  return status === undefined && (untold || (Action === 'pass' && lastLineOf(output).startsWith(`ok  \t${path}\t`)))
}

function parse(line: string): TestEvent | undefined {
  const event = line.startsWith('{') ? (tryParseJson(line) as TestEvent | undefined) : undefined
  if (typeof event?.Action !== 'string') return undefined
  // test2json names no package unless it is given one.
  return typeof (event.Package ?? event.ImportPath) === 'string' || ACTION.test(event.Action) ? event : undefined
}

/** With the fraction of a millisecond, which tells the order of quick tests. */
function timeOf({Time = ''}: TestEvent): number | undefined {
  return Date.parse(Time) + Number(`0.${/\.\d{3}(\d+)/.exec(Time)?.[1] ?? 0}`) || undefined
}

export function lastLineOf(text: string): string {
  return text.slice(text.lastIndexOf('\n', text.length - 2) + 1)
}

function append(text: string, more = ''): string {
  return text.length > 2 * OUTPUT_LIMIT ? bothEnds(text, OUTPUT_LIMIT) + more : text + more
}

// The one way from events, a runner's or a report's, to test cases and gaps.
import {writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {groupBy} from '../system/collections.ts'
import {firstLine} from '../system/text.ts'
import type {Cut, Outcome, RunnerEvent} from './events.ts'
import {bothEnds, plain, shortMessage} from './excerpt.ts'
import {readFailure, reportsRace} from './failure.ts'
import type {RunnerReason} from './runner-reasons/all.ts'
import {SourceFiles} from './source-files.ts'
import {hadItsTurn, hasFailed} from './status.ts'
import type {Attempt, Gap, OutputSpan, Problem, Report, RunnerName, TestCase} from './test.ts'

/** A test under the names that the runner's usual JUnit reporter gives, so that ids hold whichever way it is run. */
export interface Description<S extends object> extends Omit<TestCase<S>, 'id' | 'attempts'> {
  /** What follows `::` in the id, if not the name. */
  readonly idName?: string
  /** The id, where a report's dialect makes it of other parts. */
  readonly wholeId?: string
  /** `file` counts from the repository's root already. */
  readonly fromRoot?: boolean
}

export interface FoldOptions<T extends object, S extends object> {
  readonly cwd: string
  /** The repository's root. */
  readonly root: string
  readonly runner: RunnerName
  /** A file to create, for what the tests printed. */
  readonly outputFile: string
  /** How many characters an attempt keeps of each, for a runner that needs more than the usual. */
  readonly limits?: Limits
  /** `file` may be absolute or count from `cwd`. `attempts` is empty for a test that never ran. */
  describe(test: T, attempts: readonly Attempt[]): Description<S>
}

export interface Folded<S extends object> extends Report<S> {
  readonly gaps: readonly Gap<S>[]
  readonly assumptions: readonly RunnerReason[]
  /** How many processes began. */
  readonly starts: number
  readonly seed?: string
  readonly version?: string
}

interface Limits {
  readonly output: number
  readonly detail: number
}

interface Tally<T> {
  test: T
  excluded: boolean
  readonly attempts: Attempt[]
  /** Set while it runs. */
  began?: {readonly at?: number}
}

/** Stored signatures are made of the detail that is kept, so a runner's limit for it cannot change. */
const LIMITS: Limits = {output: 256 * 1024, detail: 16 * 1024}

/** Tests that were running when their process died have failed, and those that were still due are a gap. */
export async function foldEvents<T extends object, S extends object>(
  events: readonly RunnerEvent<T>[],
  options: FoldOptions<T, S>
): Promise<Folded<S>> {
  const printed = new Printed(options.outputFile)
  const sources = new SourceFiles(options.cwd, options.root)
  const processes = byProcess(events).map(own => foldProcess(own, options, sources, printed))
  await printed.save()
  return {
    ...emptyReport(options.runner, options.outputFile),
    cases: processes.flatMap(({cases}) => cases),
    gaps: processes.flatMap(({gaps}) => gaps),
    problems: processes.flatMap(({problems}) => problems),
    assumptions: events.flatMap(event => (event.event === 'assumption' ? [event.reason] : [])),
    starts: events.filter(({event}) => event === 'start').length,
    seed: events.find(event => event.event === 'seed')?.seed,
    version: events.find(event => event.event === 'start')?.version
  }
}

/** The cases of a report, whose events tell of tests that have all ended. */
export function foldReport(events: readonly RunnerEvent<Description<object>>[], sources: SourceFiles): TestCase[] {
  return Array.from(tally(events, toAttempt).values(), ({test, attempts}) => identify(test, attempts, sources))
}

/** Stands for the report that a runner does not write where it has no test to run. */
export function noResults<S extends object>(runner: RunnerName, dir: string): Report<S> {
  return emptyReport(runner, join(dir, 'output'))
}

function emptyReport<S extends object>(producer: RunnerName, path: string): Report<S> {
  return {path, fromEvents: true, producer, suites: [], cases: [], problems: [], notices: []}
}

function byProcess<T extends object>(events: readonly RunnerEvent<T>[]): RunnerEvent<T>[][] {
  let starts = 0
  return [...groupBy(events, ({event}) => (event === 'start' ? ++starts : Math.max(1, starts))).values()]
}

function foldProcess<T extends object, S extends object>(
  events: readonly RunnerEvent<T>[],
  {runner, describe, limits = LIMITS}: FoldOptions<T, S>,
  sources: SourceFiles,
  printed: Printed
): Pick<Folded<S>, 'cases' | 'gaps' | 'problems'> {
  const tallies = tally(events, outcome => toAttempt(tidied(outcome, limits, printed)))
  const problems: Problem[] = events.filter(event => event.event === 'problem').map(({event: _, ...problem}) => problem)
  const died = events.some(({event}) => event === 'start') && !events.some(({event}) => event === 'end')
  const running = died ? [...tallies.values()].filter(({began}) => began) : []
  const message = `${runner} ended while this test was running: a crash, an exit or a time-out`
  for (const {attempts, began} of running) attempts.push({status: 'failed', seconds: 0, message, startedAt: began?.at})
  if (died && running.length === 0 && problems.length === 0) problems.push(diedOutsideTests(runner, tallies.size > 0))

  const cuts = events.filter(event => event.event === 'cut')
  const causes = new Map(cuts.flatMap(cut => cut.keys?.map(key => [key, cut.cause] as const) ?? []))
  const cases = new Map<string, TestCase<S>>()
  for (const [key, {test, attempts, excluded}] of tallies) {
    const tried = attempts.length > 0 ? attempts : [notRun(excluded && !causes.has(key), causes.get(key))]
    cases.set(key, identify(describe(test, attempts), tried, sources))
  }
  const keys = [...cases].flatMap(([key, {attempts}]) => (attempts[0]?.due && !causes.has(key) ? key : []))
  const rest: Cut = {event: 'cut', code: died ? 'crash' : 'stopped', cause: `${runner} stopped early`, keys}
  return {cases: [...cases.values()], gaps: [...cuts, rest].flatMap(cut => toGaps(cut, cases)), problems}
}

function tally<T extends object>(
  events: readonly RunnerEvent<T>[],
  attemptOf: (outcome: Outcome) => Attempt
): Map<string, Tally<T>> {
  const tallies = new Map<string, Tally<T>>()
  for (const event of events) {
    const known = 'key' in event ? tallies.get(event.key) : undefined
    if (event.event === 'test') {
      const excluded = event.excluded ?? known?.excluded ?? false
      if (known) Object.assign(known, {test: {...known.test, ...event.test}, excluded})
      else tallies.set(event.key, {test: event.test, excluded, attempts: []})
    } else if (known && event.event === 'began') known.began = {at: event.at}
    else if (known && event.event === 'ended') {
      known.attempts.push(attemptOf(known.began ? {...event, startedAt: event.startedAt ?? known.began.at} : event))
      known.began = undefined
    }
  }
  return tallies
}

export function identify<S extends object>(
  test: Description<S>,
  attempts: readonly Attempt[],
  sources: SourceFiles
): TestCase<S> {
  const {suite, classname, name, group, idName = name, wholeId, fromRoot, file: named, ...more} = test
  const id = sources.portable(plain(wholeId ?? `${classname || suite}::${idName}`))
  const file = named && !fromRoot ? sources.place(named) : named || undefined
  return {suite, classname, name, group, file, ...more, id, attempts: [...attempts]}
}

function toAttempt(outcome: Outcome): Attempt {
  const {status, startedAt, worker, spans: output, detail, echo, deliberate, due} = outcome
  const seconds = Math.max(0, outcome.seconds ?? 0)
  if (status === 'passed') return {status, seconds, startedAt, worker, output, message: ''}
  const message = shortMessage(outcome.message ?? '')
  const common = {status, seconds, startedAt, worker, output, message, detail}
  if (status === 'skipped') return {...common, deliberate, due}
  const {location, race} = readFailure({...outcome, message}, outcome.output)
  return {...common, location, race: outcome.race || race, echo}
}

/** A runner's words come as they were printed, in colour and at any length. A report's reader has seen to that itself. */
function tidied(outcome: Outcome, limits: Limits, printed: Printed): Outcome {
  const {status, output, deliberate = true} = outcome
  const detail = plain(outcome.detail ?? '').trim()
  const said = plain(outcome.message ?? '').trim() || firstLine(detail)
  return {
    ...outcome,
    deliberate,
    message: said || (status === 'failed' ? 'It failed without a message.' : ''),
    detail: bothEnds(detail, limits.detail) || undefined,
    race: outcome.race || reportsRace(said, detail) || undefined,
    spans: output ? printed.add(bothEnds(plain(output), limits.output)) : outcome.spans
  }
}

function notRun(excluded: boolean, cause: string | undefined): Attempt {
  if (excluded) return {status: 'skipped', seconds: 0, message: ''}
  const message = cause ? `It never ran, because ${cause}.` : 'It never ran.'
  return {status: 'skipped', seconds: 0, message, due: true}
}

/** One gap for each group, since a driver finishes a run group by group. */
function toGaps<S extends object>(cut: Cut, cases: ReadonlyMap<string, TestCase<S>>): Gap<S>[] {
  const {code, cause, keys, behind = []} = cut
  const found = (wanted: readonly string[]): TestCase<S>[] => wanted.flatMap(key => cases.get(key) ?? [])
  const waitsFor = found(behind).filter(hasFailed)
  if (!keys) return [{code, cause, group: cut.group, waitsFor}]
  const unrun = found(keys).filter(test => !hadItsTurn(test))
  return [...groupBy(unrun, test => test.group)].map(([group, tests]) => ({code, cause, group, tests, waitsFor}))
}

function diedOutsideTests(subject: RunnerName, hadLoaded: boolean): Problem {
  return {kind: hadLoaded ? 'incomplete-run' : 'build-error', code: 'died', subject, hadLoaded}
}

/** What tests printed. It goes to a file, and is read back only where it is needed. */
class Printed {
  readonly #pieces: string[] = []
  #end = 0

  constructor(readonly path: string) {}

  add(piece: string): OutputSpan[] {
    const start = this.#end
    this.#end += Buffer.byteLength(piece)
    this.#pieces.push(piece)
    return [{path: this.path, start, end: this.#end}]
  }

  async save(): Promise<void> {
    if (this.#pieces.length > 0) await writeFile(this.path, this.#pieces)
  }
}

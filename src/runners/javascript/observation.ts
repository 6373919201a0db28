// What a launch did: by its plug-in's events, or else by the user's JUnit.
import {join} from 'node:path'
import type {RunnerEvent} from '../../results/events.ts'
import {type Description, type Folded, foldEvents} from '../../results/fold.ts'
import {hadItsTurn, hasRun} from '../../results/status.ts'
import {type Attempt, caseKey, type Gap, type Problem, type Report} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {inside, slashed} from '../../system/paths.ts'
import {type Exit, succeeded} from '../../system/process.ts'
import {escapeRegExp} from '../../system/text.ts'
import {withoutCopies} from '../copies.ts'
import {nested} from '../findings.ts'
import {observed} from '../own-results.ts'
import type {Ended, Launch, Observation, Runner, RunnerContext} from '../runner.ts'
import {type Choice, type Selector, type Test, titlePattern, wantedBy} from './choice.ts'
import type {Coverage} from './command.ts'
import {MOCHA_HOOK, SCRIPT} from './dialect.ts'
import type {Announced} from './events.ts'
import {adoptIdentities, unmangled} from './identity.ts'
import {missingReporter, printedProblems, tidied} from './problems.ts'

export interface PlugInLaunch<S extends Selector = Selector> extends Launch {
  /** Missing for the first run. */
  readonly choice?: Choice<S>
  readonly coverage?: Coverage
}

export type FromJunit<S extends Selector = Selector> = Pick<Observation<S>, 'cases' | 'gaps' | 'assumptions'>

export interface Reading<S extends Selector> extends Pick<Runner, 'name'> {
  /** The names that the runner's usual JUnit reporter gives, so that history holds whichever way tests are run. */
  names(test: Announced<S>, file: string): Pick<Description<S>, 'suite' | 'classname' | 'name' | 'idName'>
  /** What can be told from that reporter's JUnit. */
  fromJunit(cases: readonly Test<S>[], run: {readonly cwd: string; readonly exit?: Exit}): FromJunit<S>
  /** Finds the seed in the console output. */
  readonly seedLine?: RegExp
}

export async function observe<S extends Selector>(
  ended: Ended<S, PlugInLaunch<S>>,
  {cwd, root}: RunnerContext,
  reading: Reading<S>
): Promise<Observation<S>> {
  const {launch, exit, console} = ended
  const events = oneAccount(ended)
  const outputFile = join(launch?.eventsFolder ?? '', 'printed.txt')
  const options = {runner: reading.name, cwd, root, outputFile, describe: describer(reading, cwd)}
  // With no events, the runner never loaded its plug-in.
  const folded = events.length > 0 ? await foldEvents(events, options) : undefined
  const reported = observed([], ended)
  const seen: Observation<S> = folded
    ? fromEvents(ended, folded, cwd)
    : {...reported, ...reading.fromJunit(reported.cases, {cwd, exit})}
  const seed = seen.seed ?? reading.seedLine?.exec(console)?.[1]
  if (!exit || succeeded(exit)) return {...seen, seed}

  const reporter = seen.cases.some(hasRun) ? undefined : missingReporter(console)
  if (reporter) return {...seen, problems: [reporter]}
  const all = [...seen.problems, ...printedProblems(console, folded !== undefined)]
  // A threshold that a script sets cannot be turned off, and what a part of the tests misses means nothing.
  const isChecked = (launch?.coverage ?? 'checked') === 'checked'
  const problems = all.filter(({code}) => isChecked || code !== 'coverage-threshold')
  return {...seen, seed, problems, harmlessExit: problems.length < all.length}
}

/**
 * A plug-in's final account replaces what it told of each test's progress, and without one the run blocks. But a run that
 * was stopped has none, so its tests that had ended count.
 */
function oneAccount<S extends Selector>({events, stopped}: Ended<S>): RunnerEvent<Announced<S>>[] {
  const all = events<Announced<S>>()
  if (!stopped) return all.filter(event => !('key' in event && event.key.startsWith('live')))
  const ended = new Set(
    all.flatMap(event => (event.event === 'ended' && event.key.startsWith('live') ? event.key : []))
  )
  const cutShort = (test: Announced<S>): Announced<S> => ({...test, selector: {cutShort: true, ...test.selector} as S})
  return all
    .filter(event => !('key' in event) || ended.has(event.key))
    .map(event => (event.event === 'test' ? {...event, test: cutShort(event.test)} : event))
}

export function describer<S extends Selector>(
  {names}: Reading<S>,
  cwd: string
): (test: Announced<S>, attempts: readonly Attempt[]) => Description<S> {
  return (test, attempts) => {
    const {path, titles, label, line, selector, ...marks} = test
    const group = path ? groupName(path, cwd) : undefined
    return {
      ...marks,
      ...names(test, label ?? group ?? ''),
      file: path,
      line: lineIn(path, attempts.find(({detail}) => detail)?.detail) ?? line,
      group,
      containers: nested(titles.slice(0, -1), ' > '),
      selector: Object.assign({path: slashed(path), titles}, selector)
    }
  }
}

function groupName(path: string, cwd: string): string {
  return inside(cwd, path) ?? slashed(path)
}

/** The line of the first stack frame in the test's own file. */
function lineIn(path: string, error: string | undefined): number | undefined {
  const line = path && error && new RegExp(`${escapeRegExp(path.replace(/^.*[\\/]/s, ''))}:(\\d+):\\d`).exec(error)?.[1]
  return line ? Number(line) : undefined
}

function fromEvents<S extends Selector>(
  {request, launch, reports, console}: Ended<S, PlugInLaunch<S>>,
  folded: Folded<S>,
  cwd: string
): Observation<S> {
  const own = folded.cases.filter(test => !test.selector?.parent)
  const {copies, others} = sortReports(reports, {...folded, cases: own})
  const known = 'known' in request ? request.known : undefined
  const adopted = adoptIdentities(folded.cases, known ?? copies.flatMap(report => report.cases))
  // The user's report gives a first run its names; where tests are, the plug-in knows better.
  const placeOf = ({group, selector}: Test<S>): Partial<Test<S>> => (known ? {} : {group, selector})
  const named = new Map(folded.cases.map((test, index) => [test, {...test, ...adopted[index], ...placeOf(test)}]))
  const renamed = (tests: readonly Test<S>[]): Test<S>[] => tests.flatMap(test => named.get(test) ?? [])
  const gaps = folded.gaps.map((gap): Gap<S> => {
    const tests = gap.tests && renamed(gap.tests)
    const group = tests ? tests[0]?.group : gap.group && groupName(gap.group, cwd)
    return {...gap, tests, group, waitsFor: renamed(gap.waitsFor ?? [])}
  })

  // A copy repeats the plug-in's problems, and may take a file's failed hook for a load error.
  const explained = folded.problems.length > 0 || own.some(test => test.hook)
  const repeated = new Set(explained ? copies.filter(({producer}) => producer).flatMap(report => report.problems) : [])
  const isNews = (problem: Problem): boolean => problem.kind === 'unreadable-report' || !repeated.has(problem)
  return {
    ...folded,
    cases: [...listed([...named], launch?.choice), ...others],
    problems: [
      ...folded.problems.map(problem => tidied(problem, console)),
      ...reports.flatMap(report => report.problems.filter(isNews))
    ],
    gaps: [...gaps, ...namesakeGaps([...named], launch?.choice)],
    own: [{...folded, cases: own}]
  }
}

/** Sorts the user's reports into copies of the plug-in's results, and the cases that are something else. */
function sortReports<S extends Selector>(
  reports: readonly Report<S>[],
  own: Report<S>
): {copies: Report<S>[]; others: Test<S>[]} {
  const ofRunner = groupBy(reports, ({producer = own.producer}) => producer === own.producer)
  const candidates = ofRunner.get(true) ?? []
  const comparable = (read: Test<S>): Test<S> & {read: Test<S>} => {
    const hook = read.hook || SCRIPT.test(read.name) || MOCHA_HOOK.test(read.name)
    return {...read, name: unmangled(read.name), hook, read}
  }
  const users = candidates.map(report => ({cases: report.cases.map(comparable)}))
  const titleOf = (test: Test<S>): string => test.selector?.titles?.at(-1) ?? test.name
  const rests = withoutCopies(own.cases, users, titleOf).map(({cases}) => cases.map(({read}) => read))
  return {
    copies: candidates.filter((_, index) => rests[index]?.length === 0),
    others: [...rests.flat(), ...(ofRunner.get(false) ?? []).flatMap(report => report.cases)]
  }
}

/** Each test as the plug-in has it, and under the identity that it has adopted. */
type Named<S extends Selector> = readonly (readonly [own: Test<S>, test: Test<S>])[]

function isExcluded(test: Test): boolean {
  return !hadItsTurn(test) && !test.attempts[0]?.due
}

function listed<S extends Selector>(all: Named<S>, choice: Choice<S> | undefined): Test<S>[] {
  const known = new Set(choice?.request.known.map(caseKey))
  // JUnit does not say why a test is skipped. If it still is when it is asked for, that is its own wish.
  const named = new Set(choice?.request.kind === 'select' ? choice.request.tests : [])
  const doubted = choice && wantedBy(choice).filter(test => named.has(test) && !hasRun(test) && !test.selector?.titles)
  const asked = new Set(doubted?.map(caseKey))
  return all.flatMap(([own, test]) => {
    if (own.selector?.parent && !known.has(caseKey(test))) return []
    if (!isExcluded(test) || !choice) return [test]
    if (asked.has(caseKey(test))) return [{...test, attempts: test.attempts.map(skip => ({...skip, deliberate: true}))}]
    return choice.tests || known.has(caseKey(test)) ? [] : [test]
  })
}

/** Leaving out by name what has run also leaves out a namesake that has not. */
function namesakeGaps<S extends Selector>(all: Named<S>, choice: Choice<S> | undefined): Gap<S>[] {
  if (choice?.request.kind !== 'select') return []
  const nameOf = (test: Test): string => titlePattern({...test, selector: undefined}).toLowerCase()
  const names = new Set(choice.except.map(nameOf))
  const known = groupBy(choice.request.known, caseKey)
  const excluded = all.filter(([, test]) => isExcluded(test) && names.has(nameOf(test)))
  const groups = [...groupBy(excluded, ([, test]) => caseKey(test))]
    .filter(([key, namesakes]) => namesakes.length > (known.get(key)?.length ?? 0))
    .flatMap(([, namesakes]) => namesakes.map(([own]) => own.group))
  const cause = 'the run stopped early, and its report does not tell them from tests of the same name in other files'
  return unique(groups).map(group => ({code: 'unseen', cause, group}))
}

// What a launch did: by its plug-in's events, or else by the user's JUnit.
import {join} from 'node:path'
import {type Description, type Folded, foldEvents, readEvents} from '../../results/fold.ts'
import {hadItsTurn, hasRun} from '../../results/status.ts'
import {type Attempt, caseKey, type Gap, type Problem, type RunnerName, type TestIdentity} from '../../results/test.ts'
import {concatenated, groupBy, unique} from '../../system/collections.ts'
import {inside, slashed} from '../../system/paths.ts'
import {succeeded} from '../../system/process.ts'
import {escapeRegExp} from '../../system/text.ts'
import type {Ended, Observation, RunnerContext} from '../runner.ts'
import {alreadyRun, type Choice, fileOf, type Selector, type Test, titlePattern} from './choice.ts'
import {adoptIdentities, sortReports} from './identity.ts'
import type {PlugInLaunch} from './invocation.ts'
import type {Announced} from './plug-in.ts'
import {missedThreshold, missingReporter, tidied, unhandledError} from './problems.ts'

export type Names = Pick<TestIdentity, 'suite' | 'classname' | 'name'> & Pick<Description<object>, 'idName'>
export type FromJunit<S extends Selector = Selector> = Pick<Observation<S>, 'cases' | 'gaps' | 'assumptions'>

interface Options<S extends Selector> {
  readonly runner: RunnerName
  /** The names that the runner's usual JUnit reporter gives, so that history holds whichever way tests are run. */
  names(test: Announced<S>, file: string): Names
  /** What can be told from that reporter's JUnit. */
  fromJunit(cases: readonly Test<S>[]): FromJunit<S>
  /** Finds the seed in the console output. */
  readonly seedLine?: RegExp
}

export async function observe<S extends Selector>(
  ended: Ended<S, PlugInLaunch<S>>,
  context: RunnerContext,
  options: Options<S>
): Promise<Observation<S>> {
  const {launch, exit, console, request, reports} = ended
  const folded = launch && (await fold(launch, context, options))
  const seen: Observation<S> = folded
    ? fromEvents(ended, folded, options.runner, context.cwd)
    : {
        problems: reports.flatMap(report => report.problems),
        ...options.fromJunit(concatenated(reports.map(report => report.cases)))
      }
  const seed = seen.seed ?? options.seedLine?.exec(console)?.[1]
  if (!exit || succeeded(exit)) return {...seen, seed}

  const reporter = seen.cases.some(hasRun) ? undefined : missingReporter(console)
  if (reporter) return {...seen, problems: [reporter]}
  const threshold = missedThreshold(console)
  // A script's own c8 measures a narrow rerun too, and what that misses means nothing.
  const narrow = request.kind !== 'first' && launch !== undefined
  const hidden = [narrow ? undefined : threshold, folded ? undefined : unhandledError(console)]
  const problems = [...seen.problems, ...hidden.filter(problem => problem !== undefined)]
  return {...seen, seed, problems, harmlessExit: narrow && threshold !== undefined}
}

/** Undefined if the runner never loaded its plug-in. */
async function fold<S extends Selector>(
  {dir, post}: PlugInLaunch<S>,
  {cwd, root}: RunnerContext,
  {runner, names}: Options<S>
): Promise<Folded<S> | undefined> {
  const events = await readEvents<Announced<S>>(dir)
  if (events.length === 0 && post !== 'only') return undefined
  const describe = (test: Announced<S>, attempts: readonly Attempt[]): Description<S> => {
    const {path, titles, label, line, selector, ...marks} = test
    const group = path ? groupName(path, cwd) : undefined
    return {
      ...marks,
      ...names(test, label ?? group ?? ''),
      file: path,
      line: lineIn(path, attempts.find(({detail}) => detail)?.detail) ?? line,
      group,
      containers: titles.slice(0, -1).map((_, index) => titles.slice(0, index + 1).join(' > ')),
      selector: Object.assign({path: slashed(path), titles}, selector)
    }
  }
  return foldEvents(events, {runner, cwd, root, outputFile: join(dir, 'printed.txt'), describe})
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
  runner: RunnerName,
  cwd: string
): Observation<S> {
  const own = folded.cases.filter(test => !test.selector?.parent)
  const {copies, others} = sortReports(reports, own, runner)
  const known = 'known' in request ? request.known : undefined
  const adopted = adoptIdentities(folded.cases, known ?? copies.flatMap(report => report.cases))
  // The user's report gives a first run its names; where tests are, the plug-in knows better.
  const named = new Map(
    folded.cases.map((test, index): [Test<S>, Test<S>] => [
      test,
      {...test, ...adopted[index], ...(known ? {} : {group: test.group, selector: test.selector})}
    ])
  )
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
  const {seed, version, starts} = folded
  return {
    cases: [...listed([...named], launch?.choice), ...others],
    problems: [
      ...folded.problems.map(problem => tidied(problem, console)),
      ...reports.flatMap(report => report.problems.filter(isNews))
    ],
    gaps: [...gaps, ...namesakeGaps([...named], launch?.choice)],
    own: [{...folded, cases: own}],
    seed,
    version,
    starts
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
  const gaps = choice?.request.kind === 'select' ? choice.request.gaps : []
  const doubted = gaps.flatMap(gap => gap.tests ?? []).filter(test => !test.selector?.titles)
  const asked = new Set(doubted.filter(test => choice && includes(choice, test)).map(caseKey))
  return all.flatMap(([own, test]) => {
    if (own.selector?.parent && !known.has(caseKey(test))) return []
    if (!isExcluded(test) || !choice) return [test]
    if (asked.has(caseKey(test))) return [{...test, attempts: test.attempts.map(skip => ({...skip, deliberate: true}))}]
    return choice.kind === 'files' && !known.has(caseKey(test)) ? [test] : []
  })
}

function includes(choice: Choice, test: Test): boolean {
  if (choice.kind === 'tests') return choice.tests.includes(test)
  return choice.kind !== 'files' || choice.files.includes(fileOf(test) ?? '')
}

/** Leaving out by name what has run also leaves out a namesake that has not. */
function namesakeGaps<S extends Selector>(all: Named<S>, choice: Choice<S> | undefined): Gap<S>[] {
  if (choice?.kind !== 'rest') return []
  const nameOf = (test: Test): string => titlePattern({...test, selector: undefined}).toLowerCase()
  const names = new Set(alreadyRun(choice.request).tests.map(nameOf))
  const known = groupBy(choice.request.known, caseKey)
  const excluded = all.filter(([, test]) => isExcluded(test) && names.has(nameOf(test)))
  const groups = [...groupBy(excluded, ([, test]) => caseKey(test))]
    .filter(([key, namesakes]) => namesakes.length > (known.get(key)?.length ?? 0))
    .flatMap(([, namesakes]) => namesakes.map(([own]) => own.group))
  const cause = 'the run stopped early, and its report does not tell them from tests of the same name in other files'
  return unique(groups).map(group => ({code: 'unseen', cause, group}))
}

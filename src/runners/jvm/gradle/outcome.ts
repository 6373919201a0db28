import {type Description, noResults} from '../../../results/fold.ts'
import {hasFailed, hasRun} from '../../../results/status.ts'
import type {Problem, Report} from '../../../results/test.ts'
import {unique} from '../../../system/collections.ts'
import {findFiles} from '../../../system/glob.ts'
import {succeeded} from '../../../system/process.ts'
import {firstLine, shorten} from '../../../system/text.ts'
import {withoutCopies} from '../../copies.ts'
import {foldLaunch} from '../../own-results.ts'
import type {Ended, Observation, RunnerContext} from '../../runner.ts'
import {
  gapsOfHang,
  type JvmCase,
  type JvmSelector,
  narrowTo,
  outerClassOf,
  placed,
  setUpGaps,
  stoppedBuild
} from '../classes.ts'
import {readTestNg} from '../testng.ts'
import type {GradleBuild, GradleTask} from './script.ts'

const TESTS_FAILED = 'There were failing tests'

type Announced = Pick<JvmCase, 'classname' | 'name'> & {readonly task: string}

export async function readOutcome(
  ended: Ended<JvmSelector>,
  builds: readonly GradleBuild[],
  context: RunnerContext
): Promise<Observation<JvmSelector>> {
  const {request, launch, exit, reports, console: output} = ended
  const tasks = builds.flatMap(build => build.tasks)
  const first = request.kind === 'first'
  const nothing = [noResults<JvmSelector>('gradle', context.work)]
  // A script's build without any test task is no test run, so how it ends is the script's business.
  if (first && context.caught && builds.length > 0 && tasks.length === 0)
    return {cases: [], problems: [], gaps: [], own: nothing, harmlessExit: true}
  const isTestNg = tasks.some(task => task.testNg)
  const carriesOver = launch ? tasks.map(task => `${task.binaryResults}/*`) : ['**/test-results/*/binary/*']
  if (ended.stopped) {
    // A task writes its reports only at its end. So the events count, and any task may have tests left.
    const folded = await foldLaunch(ended, context, {runner: 'gradle', describe})
    const ran = (folded?.cases ?? []).filter(hasRun)
    const {cases} = readTestNg(
      ran.map(test => inTask(test, {path: test.selector?.task ?? '', failFast: true})),
      isTestNg
    )
    const gaps = gapsOfHang('Gradle', cases)
    return {cases, gaps, problems: [], own: folded && [folded], carriesOver, retriedAlone: true}
  }
  const cached = first && context.caught === true && exit !== undefined && succeeded(exit)
  const byTask = await readTaskReports(ended, tasks, context, cached)
  const own = byTask.map(({report}) => report)
  const ours = own.flatMap(report => report.cases)
  const sources = [...byTask, ...withoutCopies(ours, reports).map(report => ({report, task: undefined}))]
  // An earlier step's reports name no task, and the reruns' groups must match theirs.
  const named = !('known' in request) || request.known.some(test => test.selector?.task)
  const all = sources.flatMap(({report, task}) =>
    report.cases.map(test => (named && task ? inTask(test, task) : {...test, group: outerClassOf(test)}))
  )
  const {cases, gaps} = readTestNg(all, isTestNg)
  const failedIn = sources.filter(({report}) => report.cases.some(hasFailed)).map(({task}) => task)
  gaps.push(...setUpGaps(cases))
  const mayStop = (task?: GradleTask): boolean =>
    !task || task.failFast || (task.followed && !output.includes('BUILD SUCCESSFUL'))
  if (!narrowTo(request) && unique(failedIn).some(mayStop))
    gaps.push(stoppedBuild('Gradle', cases.filter(hasFailed), failedIn.includes(undefined)))
  const other = otherFailures(output)
  const cut = ended.events().flatMap(event => (event.event === 'cut' ? event.group : []))
  const exited = tasks
    .filter(task => cut.includes(task.path) && !(task.failFast && failedIn.includes(task)))
    .map(({path}): Problem => ({kind: 'incomplete-run', code: 'jvm-ended', subject: path}))
  return {
    cases,
    gaps,
    own: launch && own.length === 0 && (!first || cached) ? nothing : own,
    problems: [...sources.flatMap(({report}) => report.problems), ...(other.length > 0 ? other : exited)],
    carriesOver,
    retriedAlone: true,
    statesCause: output.includes(TESTS_FAILED),
    starts: builds.length,
    version: builds[0]?.version
  }
}

function describe({classname, name, task}: Announced): Description<JvmSelector> {
  const hook = /^(initializationError|executionError|classMethod)$/.test(name) || undefined
  return {suite: classname, classname, name, hook, selector: {task}}
}

/** With `cached`, the passes of a task that was up to date count too. */
async function readTaskReports(
  {collect}: Pick<Ended, 'collect'>,
  tasks: readonly GradleTask[],
  {readReport}: RunnerContext,
  cached: boolean
): Promise<{report: Report<JvmSelector>; task: GradleTask}[]> {
  const found = new Map<string, {report: Report<JvmSelector>; task: GradleTask}>()
  for (const task of tasks) {
    const fresh = new Map((await collect([`${task.reports}/**/*.xml`])).map(({path, copy}) => [path, copy]))
    for (const path of cached ? (await findFiles(['**/*.xml'], task.reports)).paths : fresh.keys()) {
      if (found.has(path)) continue
      const report = await readReport(fresh.get(path) ?? path)
      if (fresh.has(path) || !report.cases.some(hasFailed)) found.set(path, {report, task})
    }
  }
  return [...found.values()]
}

function inTask(test: JvmCase, {path, failFast}: Pick<GradleTask, 'path' | 'failFast'>): JvmCase {
  return placed(test, `${path} `, {task: path, ...(failFast && {failFast})})
}

/** Standard output may break into any line of their account. */
export function failedTasks(output: string): {task: string; why: string}[] {
  return output
    .split("Execution failed for task '")
    .slice(1)
    .map(text => ({task: text.slice(0, text.indexOf("'")), why: text.split('* Try:')[0] ?? ''}))
}

/** The failed tasks that failing tests do not explain. */
export function otherFailures(output: string): Problem[] {
  return failedTasks(output)
    .filter(({why}) => !why.includes(TESTS_FAILED))
    .map(({task, why}) => {
      const lines = why.split('\n').slice(1)
      const cause = firstLine(lines.map(line => line.replace(/^\s*>( Task .*)?/, '')).join('\n'))
      const about = {subject: `Gradle's task ${task}`, quote: shorten(cause, 400)}
      if (/compile/i.test(task)) return {kind: 'build-error', code: 'not-built', ...about}
      if (why.includes('Rule violated for')) return {kind: 'unexplained-exit', code: 'coverage-threshold', ...about}
      return /Test Executor|Test process|Timeout has been exceeded/.test(why)
        ? {kind: 'incomplete-run', code: 'jvm-ended', ...about}
        : {kind: 'unexplained-exit', code: 'outside-tests', ...about}
    })
}

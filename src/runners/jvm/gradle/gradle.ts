import {flagValues, hasFlag, positionals, splitArguments, withFlags} from '../../../command/flags.ts'
import {findProgram, type Launched} from '../../../command/launchers.ts'
import {markFiles} from '../../../junit/fresh.ts'
import {hasRun} from '../../../results/status.ts'
import {unique} from '../../../system/collections.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext} from '../../runner.ts'
import {
  classOf,
  isWholeMethod,
  type JvmCase,
  type JvmRerun,
  type JvmSelector,
  methodOf,
  othersStillFail,
  outerClass,
  selectionOf
} from '../classes.ts'
import {gradleDialect} from './dialect.ts'
import {type GradleLaunch, readOutcome} from './outcome.ts'
import {type GradlePlan, type GradleTest, installScript} from './script.ts'

const WITH_VALUE = `x exclude-task p project-dir g gradle-user-home I init-script D system-prop P project-prop console
  warning-mode max-workers project-cache-dir include-build configuration task`.split(/\s+/)
const RUNS_NO_TEST = ['v', 'version', 'h', 'help', '?', 'm', 'dry-run', 'stop', 'status', 't', 'continuous']
/** Gradle's own tasks that need no test. Any other might. */
const NO_TEST_TASK =
  /^(assemble\w*|clean\w*|compile\w+|(test)?[cC]lasses|jar|war|javadoc|help|tasks|projects|properties|dependencies|dependencyInsight|wrapper|init)$/

export const gradle: Runner = {
  name: 'gradle',
  oldest: '7.4.2',
  dialects: [gradleDialect],
  catching: {programs: {gradle: ['*']}},
  async parse({argv}, context) {
    const direct = findProgram(argv, /^gradlew?$/)
    return direct && mayRunTests(direct.args) ? new GradleDriver(context, direct) : undefined
  },
  behindScript: context => new GradleDriver(context)
}

function mayRunTests(args: readonly string[]): boolean {
  const flags = splitArguments(args, {takesValue: name => WITH_VALUE.includes(name)})
  const tasks = positionals(flags).map(path => path.slice(path.lastIndexOf(':') + 1))
  const excluded = flagValues(flags, 'x', 'exclude-task')
  const untested = excluded.includes('check') || excluded.includes('test')
  const idle = (task: string): boolean => NO_TEST_TASK.test(task) || (task === 'build' && untested)
  return !hasFlag(flags, ...RUNS_NO_TEST) && (tasks.length === 0 || !tasks.every(idle))
}

class GradleDriver implements Driver<JvmSelector, GradleLaunch> {
  constructor(
    private readonly context: RunnerContext,
    private readonly direct?: Launched
  ) {}

  async plan(request: Request<JvmSelector>, dir: string): Promise<GradleLaunch[]> {
    if (request.kind === 'list') return []
    const {covers, ...plan} =
      request.kind === 'first' ? {covers: undefined, trustCache: this.context.caught} : planRerun(request)
    const args = [...(this.direct?.head ?? []), ...withFlags(this.direct?.args ?? [], await installScript(dir, plan))]
    return [{dir, args, covers, isFresh: markFiles()}]
  }

  read(ended: Ended<JvmSelector, GradleLaunch>): Promise<Observation<JvmSelector>> {
    return readOutcome(ended, this.context)
  }

  reproduce(test: JvmCase): string[] {
    const {task = 'test', className, method} = selectorOf(test, false)
    const pattern = method ? `${className}.${method}` : className
    return [...(this.direct?.head ?? ['gradle']), task, '--tests', pattern, '--rerun']
  }
}

function planRerun(request: JvmRerun): GradlePlan & Pick<Launch, 'covers'> {
  const ignoreFailures = othersStillFail(request)
  if (request.kind === 'select' && request.tests.length === 0) {
    // Whole tasks are left out where they ran to their end; otherwise the methods that surely did.
    const {known} = request
    const open = new Set(known.filter(test => test.selector?.failFast).map(test => test.selector?.task)).add(undefined)
    const finishedTasks = unique(known.flatMap(test => test.selector?.task ?? [])).filter(task => !open.has(task))
    const except = methodsOf(known.filter(test => open.has(test.selector?.task) && hasRun(test)))
    return {finish: {finishedTasks, checksOnly: ignoreFailures}, except, ignoreFailures}
  }
  const except = request.kind === 'whole' ? methodsOf(request.avoid) : []
  const selection = selectionOf(request)
  if (!selection) return {retry: [], except, ignoreFailures, covers: 'all'}
  const {tests, wholeClass} = selection
  return {
    retry: tests.map(test => selectorOf(test, wholeClass(test))),
    except,
    ignoreFailures: ignoreFailures && request.kind === 'whole',
    covers: unique(tests.filter(wholeClass).flatMap(test => test.group ?? []))
  }
}

function methodsOf(tests: readonly JvmCase[]): GradleTest[] {
  return tests.filter(isWholeMethod).map(test => ({...selectorOf(test, false), method: methodOf(test)}))
}

function selectorOf(test: JvmCase, wholeClass: boolean): GradleTest {
  const className = classOf(test) ?? test.classname
  const method = wholeClass || mayBeDisplayName(test) ? undefined : methodOf(test)
  return {task: test.selector?.task, className: wholeClass ? outerClass(className) : className, method}
}

/** A name without brackets is a JUnit 4 method, or just a label. Only a failure's stack trace tells. */
function mayBeDisplayName({classname, name, attempts}: JvmCase): boolean {
  return !name.endsWith('()') && !attempts.some(({detail}) => detail?.includes(`${classname}.${name}(`))
}

import {
  type Arguments,
  flagValues,
  hasFlag,
  positionals,
  splitArguments,
  withFlags,
  wordsWithout
} from '../../../command/flags.ts'
import {findProgram, type Launched} from '../../../command/launchers.ts'
import {hasFailed, hasRun} from '../../../results/status.ts'
import {unique} from '../../../system/collections.ts'
import {succeeded} from '../../../system/process.ts'
import {listSome} from '../../../system/text.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext} from '../../runner.ts'
import {
  type Chosen,
  classOf,
  isWholeMethod,
  type JvmCase,
  type JvmRerun,
  type JvmSelector,
  methodOf,
  narrowTo,
  othersStillFail,
  outerClassOf,
  stillFails
} from '../classes.ts'
import {drawSeed, SEED_PROPERTY, SEED_UNKNOWN} from '../seed.ts'
import {gradleDialect} from './dialect.ts'
import {failedTasks, readOutcome} from './outcome.ts'
import {type GradlePlan, type GradleTest, installScript, readBuilds, tasksBegun} from './script.ts'

const WITH_VALUE = `x exclude-task p project-dir g gradle-user-home I init-script D system-prop P project-prop console
  warning-mode max-workers project-cache-dir include-build configuration task tests`.split(/\s+/)
const RUNS_NO_TEST = ['v', 'version', 'h', 'help', '?', 'm', 'dry-run', 'stop', 'status', 't', 'continuous']
/** Gradle's own tasks that need no test. Any other might. */
const NO_TEST_TASK =
  /^(assemble\w*|clean\w*|compile\w+|(test)?[cC]lasses|jar|war|javadoc|help|tasks|projects|properties|dependencies|dependencyInsight|wrapper|init)$/
const TEST_TASK = /test|check|verify|e2e|^build$/i

export const gradle: Runner = {
  name: 'gradle',
  oldest: '7.4.2',
  language: 'jvm',
  dialects: [gradleDialect],
  catching: {programs: {gradle: ['*']}},
  async parse({argv}, context) {
    const found = findProgram(argv, /^gradlew?$/)
    const flags = splitArguments(found?.args ?? [], {takesValue: name => WITH_VALUE.includes(name)})
    return found && mayRunTests(flags) ? new GradleDriver(context, found, flags) : undefined
  },
  bareCommand: () => ['gradle']
}

function tasksIn(flags: Arguments): string[] {
  return positionals(flags).map(path => path.slice(path.lastIndexOf(':') + 1))
}

function mayRunTests(flags: Arguments): boolean {
  const tasks = tasksIn(flags)
  const excluded = flagValues(flags, 'x', 'exclude-task')
  const untested = excluded.includes('check') || excluded.includes('test')
  const idle = (task: string): boolean => NO_TEST_TASK.test(task) || (task === 'build' && untested)
  return !hasFlag(flags, ...RUNS_NO_TEST) && (tasks.length === 0 || !tasks.every(idle))
}

class GradleDriver implements Driver<JvmSelector> {
  readonly conditions: readonly string[]
  readonly mayServe: boolean
  readonly shares = 'its build folder'
  private seed: string | undefined
  /** The tasks that the first run got to. */
  private reached: Pick<GradlePlan, 'begun' | 'stoppedAt'> = {begun: []}

  constructor(
    private readonly context: RunnerContext,
    private readonly command: Launched,
    flags: Arguments
  ) {
    const words = wordsWithout(flags, 'tests', 'rerun', 'rerun-tasks')
    this.conditions = [...command.head, ...words.filter(word => !word.startsWith('clean'))]
    this.mayServe = tasksIn(flags).some(task => !(NO_TEST_TASK.test(task) || TEST_TASK.test(task)))
  }

  async plan(request: Request<JvmSelector>, dir: string): Promise<Launch[]> {
    if (request.kind === 'list') return []
    if (request.kind !== 'first') return [await this.launch(dir, planRerun(request, this.context))]
    this.seed = await this.drawSeed()
    const {caught, scriptLines} = this.context
    // The rest of a script would run before the publishing, and then a second time.
    return [await this.launch(dir, {round: 'first', trustCache: caught, mayWait: scriptLines === undefined})]
  }

  async read(ended: Ended<JvmSelector>): Promise<Observation<JvmSelector>> {
    const {request, launch, exit} = ended
    const dir = launch?.eventsFolder
    const builds = dir ? await readBuilds(dir) : []
    const seen = {...(await readOutcome(ended, builds, this.context)), seed: this.seed}
    if (request.kind !== 'first' || !exit) return seen
    const stopped = !succeeded(exit) && seen.cases.some(hasFailed)
    if (dir) {
      const begun = tasksBegun(dir)
      this.reached = {begun}
      const late = builds.flatMap(build => (stopped || build.waits ? build.late : []))
      return {...seen, toPublish: listSome(late.filter(task => !begun.includes(task))) || undefined}
    }
    if (!stopped) return seen
    // A script ran Gradle without the init script, so only its output tells. Under --quiet, that names only failed tasks.
    const begun = ended.console.match(/(?<=^> Task )\S+/gm) ?? []
    this.reached = {begun, stoppedAt: begun.length === 0 ? failedTasks(ended.console)[0]?.task : undefined}
    const toPublish = this.context.scriptLines ? 'the rest of the build' : undefined
    return {...seen, toPublish, assumptions: (await this.drawSeed()) ? [SEED_UNKNOWN] : []}
  }

  async publish(_request: unknown, dir: string): Promise<Launch[]> {
    return [await this.launch(dir, {round: 'publish', ...this.reached})]
  }

  reproduce(test: JvmCase): string[] {
    const {task = 'test', className, method} = selectorOf({test, wholeClass: false})
    return [...this.command.head, task, '--tests', method ? `${className}.${method}` : className, '--rerun']
  }

  private drawSeed(): Promise<string | undefined> {
    const {cwd, env, scriptLines} = this.context
    return drawSeed(cwd, [...this.command.args, scriptLines, env.JAVA_TOOL_OPTIONS].join(' '))
  }

  private async launch(dir: string, plan: GradlePlan): Promise<Launch> {
    const seed = this.seed ? {property: SEED_PROPERTY, value: this.seed} : undefined
    const {head, args} = this.command
    const added = await installScript(dir, {...plan, seed})
    return {args: [...head, ...withFlags(args, added)], eventsFolder: dir, readsStopped: true}
  }
}

function planRerun(request: JvmRerun, {scriptLines}: RunnerContext): GradlePlan {
  const ignoreFailures = othersStillFail(request)
  const except = request.except
    .filter(test => isWholeMethod(test) && hasRun(test))
    .map(test => ({...selectorOf({test, wholeClass: false}), method: methodOf(test)}))
  if (request.kind === 'whole') {
    // After a failure, a script must stop.
    const goesOn = ignoreFailures || scriptLines === undefined
    return {round: 'whole', except, ignoreFailures: goesOn, skipsThreshold: request.except.length > 0}
  }
  if (!request.afterTests) return {round: 'retry', tests: narrowTo(request)?.map(selectorOf), except}
  const tasksOf = (tests: readonly JvmCase[]): string[] => unique(tests.flatMap(test => test.selector?.task ?? []))
  const open = tasksOf(request.known.filter(test => test.selector?.failFast || (test.hook && stillFails(test))))
  const finishedTasks = tasksOf(request.known).filter(task => !open.includes(task))
  const inOpenTasks = except.filter(({task = ''}) => !finishedTasks.includes(task))
  return {round: 'finish', finishedTasks, except: inOpenTasks, ignoreFailures}
}

function selectorOf({test, wholeClass}: Chosen): GradleTest {
  const className = classOf(test) ?? test.classname
  const method = wholeClass || mayBeDisplayName(test) ? undefined : methodOf(test)
  return {task: test.selector?.task, className: wholeClass ? outerClassOf(test) : className, method}
}

/** A name without brackets is a JUnit 4 method, or just a label. Only a failure's stack trace tells. */
function mayBeDisplayName({classname, name, attempts}: JvmCase): boolean {
  return !name.endsWith('()') && !attempts.some(({detail}) => detail?.includes(`${classname}.${name}(`))
}

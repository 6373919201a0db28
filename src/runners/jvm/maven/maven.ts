import {homedir} from 'node:os'
import {dirname, join, resolve} from 'node:path'
import {findProgram} from '../../../command/launchers.ts'
import {noResults} from '../../../results/fold.ts'
import {everFailed} from '../../../results/status.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {tryReadText} from '../../../system/files.ts'
import {type Environment, succeeded} from '../../../system/process.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext} from '../../runner.ts'
import {inBatches} from '../../selection.ts'
import {
  type Chosen,
  type JvmCase,
  type JvmRerun,
  type JvmSelector,
  methodOf,
  narrowTo,
  othersStillFail
} from '../classes.ts'
import {drawRunOrderSeed, drawSeed, SEED_PROPERTY, SEED_UNKNOWN} from '../seed.ts'
import {
  AFTER_FIRST_RUN,
  CHOOSING_MODULES,
  LOG_FILE,
  MAY_SELECT_NONE,
  MavenCommand,
  NO_CLEAN,
  NO_COVERAGE,
  onlyTests
} from './command.ts'
import {surefireDialect} from './dialect.ts'
import {mavenOutcome} from './outcome.ts'
import {Progress} from './progress.ts'
import {type MavenProject, readProject} from './project.ts'
import {heldBack, mustWait, publishing, withoutPublishing} from './publishing.ts'
import {leavingOut, patternOf, pluginOf, selecting} from './selection.ts'

const GO_ON = '-Dmaven.test.failure.ignore=true'
const REPORTS = ['**/TEST-*.xml', '**/{surefire,failsafe}-reports/*.txt']
/**
 * JaCoCo's data, whose `append=false` would let each fork overwrite the others, and the statistics behind the run orders
 * `failedfirst` and `balanced`.
 */
const CARRIED_OVER = ['**/*.exec', '**/.surefire-*']
/** TestNG writes a second copy to `junitreports`. */
const NO_REPORTS = ['**/{src,junitreports,site-packages}', '**/target/{classes,test-classes}']

const MAY_FIND_NONE = /failIfNo(Specified)?Tests=false/

export const maven: Runner = {
  name: 'maven',
  oldest: '2.22.2',
  language: 'jvm',
  versionOf: 'maven-surefire-plugin',
  dialects: [surefireDialect],
  catching: {programs: {mvn: ['*']}},
  async parse({argv, env}, context) {
    const found = findProgram(argv, /^mvn[wd]?$/)
    const command = found && new MavenCommand(found.head, found.args)
    return command?.runsTests() ? new MavenDriver(context, {...context.env, ...env}, command) : undefined
  },
  allowsNoTests: command => MAY_FIND_NONE.test(command),
  bareCommand: () => ['mvn']
}

class MavenDriver implements Driver<JvmSelector> {
  readonly conditions: readonly string[]
  readonly mayServe: boolean
  readonly shares = 'its build folder'
  private readonly root: string
  private readonly firstRun = new Progress()
  /** Surefire's, once a launch has shown it. */
  private version: string | undefined
  /** What Flakegate drew for a build that shuffles, and the properties that give it to every round. */
  private seed: string | undefined
  private seedFlags: readonly string[] = []
  /** What the first run did not publish, because a test failed or because it `waits`. */
  private toPublish: string | undefined
  private waits = false

  constructor(
    private readonly context: RunnerContext,
    private readonly env: Environment,
    private readonly command: MavenCommand
  ) {
    const file = command.value('f', 'file') ?? '.'
    this.mayServe = command.mayServe()
    this.root = resolve(context.cwd, file.endsWith('.xml') ? dirname(file) : file)
    const goals = command.goals.filter(goal => goal !== 'clean')
    this.conditions = command.without(...CHOOSING_MODULES, 'Dtest', 'Dit.test').words(goals)
  }

  async plan(request: Request<JvmSelector>, dir: string): Promise<Launch[]> {
    if (request.kind === 'list') return []
    const project = await this.project()
    if (request.kind === 'first') return [await this.first(project)]
    const chosen = narrowTo(request)
    const goals = chosen ? this.command.retryGoals() : this.command.testGoals()
    const hasToldSeed = request.seed && request.seed !== this.seed
    const common = [
      ...(goesOn(request, goals, project) ? [GO_ON] : []),
      ...withoutPublishing(this.settings(project.settings), chosen !== undefined),
      ...(hasToldSeed ? [`-Dsurefire.runOrder.random.seed=${request.seed}`] : []),
      ...this.seedFlags,
      ...AFTER_FIRST_RUN
    ]
    const commands = chosen
      ? this.narrowed(chosen).map(([command, added]) => command.words(goals, [...added, ...common]))
      : [this.command.words(goals, [...(await this.wide(request, project, dir)), ...common])]
    return commands.map(args => ({args, watch: new Progress().watch, readsStopped: true}))
  }

  async read(ended: Ended<JvmSelector>): Promise<Observation<JvmSelector>> {
    const {launch, request, exit} = ended
    const {cwd, work, caught, readReport} = this.context
    const inProject = (globs: readonly string[]): string[] => [
      ...globs.map(glob => `${this.root}/${glob}`),
      ...NO_REPORTS.map(glob => `!${this.root}/${glob}`)
    ]
    const copies = launch ? (await ended.collect(inProject(REPORTS))).map(({copy}) => copy) : []
    const own = []
    for (const copy of copies.filter(path => path.endsWith('.xml'))) own.push(await readReport(copy))
    const failed = ended.stopped || [...own, ...ended.reports].some(({cases}) => cases.some(everFailed))
    const poms = failed ? (await this.project()).settings : ''
    const seen = mavenOutcome(ended, {cwd, own, failsFast: poms.includes('skipAfterFailureCount"')})
    this.version ??= seen.version
    const mayFindNone = caught || MAY_FIND_NONE.test(this.command.words([]).join(' '))
    const mayBeIdle = request.kind !== 'first' || (mayFindNone && exit && succeeded(exit))
    const observation = {
      ...seen,
      own: own.length === 0 && mayBeIdle ? [noResults('maven', work)] : own,
      carriesOver: failed || request.kind !== 'first' ? inProject(CARRIED_OVER) : undefined
    }
    if (request.kind !== 'first' || !failed || !exit) return {...observation, toPublish: this.toPublish}

    if (!launch) for (const line of ended.console.split('\n')) this.firstRun.watch(line, () => {})
    if (!succeeded(exit)) this.toPublish = heldBack(this.command, poms, this.context.scriptLines)
    const assumptions = !launch && (await drawSeed(this.root, this.settings(poms))) ? [SEED_UNKNOWN] : []
    // A quiet build that this failure kept a script from starting would pass unnoticed in a narrow retry.
    const needsWholeRun = /\s(-q|--quiet)\b/.test(this.context.scriptLines ?? '')
    return {...observation, seed: seen.seed ?? this.seed, toPublish: this.toPublish, assumptions, needsWholeRun}
  }

  async publish(): Promise<Launch[]> {
    const settings = this.settings((await this.project()).settings)
    return publishing(this.command, settings, this.waits ? undefined : this.firstRun).map(args => ({args}))
  }

  reproduce(test: JvmCase): string[] {
    const own = this.command.retryGoals()
    const goals = own.length > 0 ? own : [pluginOf(test) === 'failsafe' ? 'verify' : 'test']
    const selection = selecting([{test, wholeClass: false}]).filter(word => word !== '-DskipITs' || !onlyTests(goals))
    return this.command.words(goals, [...selection, ...MAY_SELECT_NONE])
  }

  private async first(project: MavenProject): Promise<Launch> {
    const {command, context} = this
    const settings = this.settings(project.settings)
    const [junit, runOrder] = [await drawSeed(this.root, settings), drawRunOrderSeed(settings)]
    const seeds = {
      [SEED_PROPERTY]: junit,
      'surefire.runOrder.random.seed': runOrder,
      'failsafe.runOrder.random.seed': runOrder
    }
    this.seed = runOrder ?? junit
    this.seedFlags = Object.entries(seeds).flatMap(([name, seed]) => (seed ? `-D${name}=${seed}` : []))
    // The rest of a script would run before the publishing, and then a second time.
    if (context.scriptLines === undefined && mustWait(command, settings))
      this.toPublish = heldBack(command, project.settings)
    this.waits = this.toPublish !== undefined
    // Going on saves a second build for the later modules. It is safe only where every failure can be seen.
    const goOn = !context.caught && !command.value(...LOG_FILE) && onlyTests(command.goals) && !project.repeatsClasses
    const added = [
      ...(goOn ? [GO_ON] : []),
      ...(this.waits ? withoutPublishing(settings, false) : []),
      ...this.seedFlags
    ]
    const args = command.words(this.waits ? command.testGoals() : command.goals, added)
    return {args, watch: this.firstRun.watch, readsStopped: true}
  }

  /** A command and its added words for each batch. Only modules that the tests need are built. */
  private narrowed(chosen: readonly Chosen[]): [MavenCommand, string[]][] {
    const atRoot = this.context.scriptLines === undefined && !this.command.value('f', 'file')
    // Beside a method's pattern, a class's would leave its nested classes out.
    const kinds = groupBy(chosen, ({test, wholeClass}) => wholeClass || !methodOf(test))
    const batches = [...kinds.values()].flatMap(kind =>
      inBatches([...groupBy(kind, patternOf)], ([pattern]) => pattern)
    )
    return batches.map(batch => {
      const own = batch.flatMap(([, namesakes]) => namesakes)
      const modules = unique(own.map(({test}) => test.selector?.module))
      const byModule = atRoot && modules.every(module => module && !/^\.\.|^[!?-]|[,:]/.test(module))
      const added = [...selecting(own), ...(byModule ? ['-pl', modules.join(','), '-am'] : []), NO_CLEAN, NO_COVERAGE]
      return [byModule ? this.command.without(...CHOOSING_MODULES) : this.command, added]
    })
  }

  /** Properties for a run of the user's own selection, less the tests to leave out. */
  private async wide(request: JvmRerun, {repeatsClasses}: MavenProject, dir: string): Promise<string[]> {
    const {command, root} = this
    // Before 3.0, Surefire refuses a method in an excludes file.
    const canLeaveOut = request.kind === 'select' ? !repeatsClasses : /^[3-9]\.(?!0\.0-)/.test(this.version ?? '')
    const excludes = canLeaveOut ? await leavingOut(request, command, {root, dir}) : []
    if (request.kind === 'select') return [NO_CLEAN, ...excludes]
    // Cleaning would remove what the first run's late goals made, and nothing would make that again.
    const keepsOutput = !this.toPublish && command.lateGoals().some(goal => goal !== 'deploy')
    const threshold = request.except.length > 0 ? ['-Djacoco.haltOnFailure=false'] : []
    return [...(keepsOutput ? [NO_CLEAN] : []), ...threshold, ...excludes]
  }

  /** The text of all that configures the build. */
  private settings(poms: string): string {
    const config = tryReadText(join(this.root, '.mvn', 'maven.config'))
    const {MAVEN_ARGS, MAVEN_OPTS, JAVA_TOOL_OPTIONS} = this.env
    const words = this.command.words([])
    return [...words, this.context.scriptLines, config, MAVEN_ARGS, MAVEN_OPTS, JAVA_TOOL_OPTIONS, poms].join(' ')
  }

  private project(): Promise<MavenProject> {
    const options = `${this.env.MAVEN_ARGS ?? ''} ${this.env.MAVEN_OPTS ?? ''}`
    const named = this.command.value('Dmaven.repo.local') ?? /-Dmaven\.repo\.local=(\S+)/.exec(options)?.[1]
    return readProject(this.root, resolve(this.context.cwd, named ?? join(homedir(), '.m2', 'repository')))
  }
}

/** Whether a rerun goes on after a failed test. A script's build, whose goals are not seen, must stop the script. */
function goesOn(request: JvmRerun, goals: readonly string[], {repeatsClasses}: MavenProject): boolean {
  // Where Failsafe has no test left to run, it fails on the summary of its last run.
  const hasStaleSummary = request.known.some(test => pluginOf(test) === 'failsafe' && everFailed(test))
  const isWanted = request.kind === 'whole' || onlyTests(goals) || hasStaleSummary
  // A class's second execution would overwrite the report of its failure.
  return othersStillFail(request) || (isWanted && goals.length > 0 && !repeatsClasses)
}

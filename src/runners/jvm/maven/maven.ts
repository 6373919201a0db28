import {writeFile} from 'node:fs/promises'
import {homedir} from 'node:os'
import {dirname, join, resolve} from 'node:path'
import {findProgram} from '../../../command/launchers.ts'
import {noResults} from '../../../results/fold.ts'
import {everFailed, hasFailed} from '../../../results/status.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {tryReadText} from '../../../system/files.ts'
import {type Environment, succeeded} from '../../../system/process.ts'
import type {Driver, Ended, Launch, Observation, Request, Rerun, Runner, RunnerContext} from '../../runner.ts'
import {inBatches} from '../../selection.ts'
import {
  type Chosen,
  type JvmCase,
  type JvmRerun,
  type JvmSelector,
  methodOf,
  narrowTo,
  othersStillFail,
  stillFails
} from '../classes.ts'
import {drawSeed, SEED_PROPERTY, SEED_UNKNOWN} from '../seed.ts'
import {
  AFTER_FIRST_RUN,
  inAllModules,
  MAY_SELECT_NONE,
  type MavenCommand,
  NO_CLEAN,
  NO_COVERAGE,
  onlyTests,
  optionOf,
  parseMaven,
  propertyOf,
  rewrite,
  runsTests,
  testGoals,
  withoutProperties
} from './command.ts'
import {surefireDialect} from './dialect.ts'
import {mavenOutcome} from './outcome.ts'
import {Progress} from './progress.ts'
import {type MavenProject, readProject, sourceCounter} from './project.ts'
import {heldBack, lateGoals, publishing, withoutPublishing} from './publishing.ts'
import {finishedClasses, methodsToLeaveOut, patternOf, pluginOf, selecting, TEST_PROPERTY} from './selection.ts'

const GO_ON = '-Dmaven.test.failure.ignore=true'
const REPORTS = ['**/TEST-*.xml', '**/{surefire,failsafe}-reports/*.txt']
/** TestNG writes a second copy to `junitreports`. */
const NO_REPORTS = ['**/{src,junitreports,site-packages}', '**/target/{classes,test-classes}']

export const maven: Runner = {
  name: 'maven',
  oldest: '2.22.2',
  versionOf: 'maven-surefire-plugin',
  dialects: [surefireDialect],
  catching: {programs: {mvn: ['*']}},
  async parse({argv, env}, context) {
    const found = findProgram(argv, /^mvn[wd]?$/)
    const command = found && parseMaven(found)
    return command && runsTests(command) ? new MavenDriver(context, {...context.env, ...env}, command) : undefined
  },
  bareCommand: () => ['mvn']
}

class MavenDriver implements Driver<JvmSelector> {
  readonly conditions: readonly string[]
  private readonly root: string
  private readonly firstRun = new Progress()
  /** Surefire's, once a launch has shown it. */
  private version: string | undefined
  private junitSeed: string | undefined
  /** What a failed test kept the first run from publishing. */
  private toPublish: string | undefined

  constructor(
    private readonly context: RunnerContext,
    private readonly env: Environment,
    private readonly command: MavenCommand
  ) {
    const file = optionOf(command, '-f', '--file') ?? '.'
    this.root = resolve(context.cwd, file.endsWith('.xml') ? dirname(file) : file)
    const unselective = withoutProperties(inAllModules(command), Object.values(TEST_PROPERTY))
    this.conditions = rewrite(unselective, command.goals, []).filter(word => word !== 'clean')
  }

  async plan(request: Request<JvmSelector>, dir: string): Promise<Launch[]> {
    if (request.kind === 'list') return []
    const project = await this.project()
    if (request.kind === 'first') return [await this.first(project)]
    const chosen = narrowTo(request)
    // A narrow retry installs nothing. The other rounds must, since a later module's tests may need it.
    const goals = testGoals(this.command.goals).map(goal => (chosen && goal === 'install' ? 'verify' : goal))
    // After a failure, a script must stop, and a second execution of a class would overwrite its report.
    const mayGoOn = request.kind === 'whole' ? goals.length > 0 : onlyTests(goals)
    const common = [
      ...(othersStillFail(request) || (mayGoOn && !project.repeatsClasses) ? [GO_ON] : []),
      ...withoutPublishing(project.settings, chosen !== undefined),
      ...(request.seed ? [`-Dsurefire.runOrder.random.seed=${request.seed}`] : []),
      ...this.seeded(),
      ...AFTER_FIRST_RUN
    ]
    const commands = chosen
      ? this.narrowed(chosen).map(([command, added]) => rewrite(command, goals, [...added, ...common]))
      : [rewrite(this.command, goals, [...(await this.wide(request, project, dir)), ...common])]
    return commands.map(args => ({args, watch: new Progress().watch}))
  }

  async read(ended: Ended<JvmSelector>): Promise<Observation<JvmSelector>> {
    const {launch, request, exit} = ended
    const {cwd, work, caught, readReport} = this.context
    const globs = [...REPORTS.map(glob => `${this.root}/${glob}`), ...NO_REPORTS.map(glob => `!${this.root}/${glob}`)]
    const own = []
    for (const {copy} of launch ? await ended.collect(globs) : [])
      if (copy.endsWith('.xml')) own.push(await readReport(copy))
    const project = [...own, ...ended.reports].some(({cases}) => cases.some(everFailed))
      ? await this.project()
      : undefined
    const seen = mavenOutcome(ended, {
      cwd,
      own,
      failsFast: project?.settings.includes('skipAfterFailureCount"') ?? false
    })
    this.version ??= seen.version
    if (request.kind !== 'first') return {...seen, own: own.length > 0 ? own : [noResults('maven', work)]}

    if (!launch) for (const line of ended.console.split('\n')) this.firstRun.watch(line, () => {})
    if (project && exit && !succeeded(exit) && seen.cases.some(hasFailed))
      this.toPublish = heldBack(this.command.goals, project.settings, this.context.scriptLines)
    return {
      ...seen,
      own: own.length === 0 && caught && exit && succeeded(exit) ? [noResults('maven', work)] : own,
      seed: seen.seed ?? this.junitSeed,
      toPublish: this.toPublish,
      assumptions:
        project && exit && !launch && (await drawSeed(this.root, this.settings(project))) ? [SEED_UNKNOWN] : []
    }
  }

  async publish({known}: Rerun<JvmSelector>): Promise<Launch[]> {
    const settings = this.settings(await this.project())
    return known.some(stillFails) ? [] : publishing(this.command, settings, this.firstRun).map(args => ({args}))
  }

  reproduce(test: JvmCase): string[] {
    const own = testGoals(this.command.goals).map(goal => (goal === 'install' ? 'verify' : goal))
    const goals = own.length > 0 ? own : [pluginOf(test) === 'failsafe' ? 'verify' : 'test']
    const selection = selecting([{test, wholeClass: false}]).filter(word => word !== '-DskipITs' || !onlyTests(goals))
    return rewrite(this.command, goals, [...selection, ...MAY_SELECT_NONE])
  }

  private async first(project: MavenProject): Promise<Launch> {
    const {goals} = this.command
    this.junitSeed = await drawSeed(this.root, this.settings(project))
    // Going on saves a second build for the later modules. It is safe only where every failure can be seen.
    const seen = !this.context.caught && !optionOf(this.command, '-l', '--log-file')
    const goOn = seen && onlyTests(goals) && !project.repeatsClasses ? [GO_ON] : []
    return {args: rewrite(this.command, goals, [...goOn, ...this.seeded()]), watch: this.firstRun.watch}
  }

  /** A command and its added words for each batch. Only modules that the tests need are built. */
  private narrowed(chosen: readonly Chosen[]): [MavenCommand, string[]][] {
    const atRoot = this.context.scriptLines === undefined && optionOf(this.command, '-f', '--file') === undefined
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
      return [byModule ? inAllModules(this.command) : this.command, added]
    })
  }

  /** Properties for a run of the user's own selection, less the tests to leave out. */
  private async wide(request: JvmRerun, {repeatsClasses}: MavenProject, dir: string): Promise<string[]> {
    const isWhole = request.kind === 'whole'
    // What the first run's late goals made would not be made again.
    const added =
      !isWhole || (!this.toPublish && lateGoals(this.command.goals).some(goal => goal !== 'deploy')) ? [NO_CLEAN] : []
    if (isWhole && request.except.length > 0) added.push('-Djacoco.haltOnFailure=false')
    // Before 3.0, Surefire refuses a method in an excludes file.
    if (isWhole ? !/^[3-9]\.(?!0\.0-)/.test(this.version ?? '') : repeatsClasses) return added
    const sources = await sourceCounter(this.root)
    for (const plugin of ['surefire', 'failsafe'] as const) {
      const patterns = isWhole ? methodsToLeaveOut(request, plugin) : finishedClasses(request, plugin, sources)
      const users = propertyOf(this.command, TEST_PROPERTY[plugin])
      if (patterns.length === 0 || propertyOf(this.command, `${plugin}.excludesFile`)) continue
      if (users) {
        // Maven ignores excludes beside -Dtest. What does not fit on the command line runs again.
        const [some = []] = inBatches(patterns, pattern => `!${pattern}`)
        added.push(`-D${TEST_PROPERTY[plugin]}=${[users, ...some.map(pattern => `!${pattern}`)].join(',')}`)
      } else {
        const file = join(dir, `${plugin}-excludes.txt`)
        await writeFile(file, `${patterns.join('\n')}\n`)
        added.push(`-D${plugin}.excludesFile=${file}`)
      }
    }
    return added
  }

  private seeded(): string[] {
    return this.junitSeed ? [`-D${SEED_PROPERTY}=${this.junitSeed}`] : []
  }

  /** The text of all that configures the build. */
  private settings({settings}: MavenProject): string {
    const config = tryReadText(join(this.root, '.mvn', 'maven.config'))
    const {MAVEN_ARGS, MAVEN_OPTS, JAVA_TOOL_OPTIONS} = this.env
    const words = rewrite(this.command, [], [])
    return [...words, this.context.scriptLines, config, MAVEN_ARGS, MAVEN_OPTS, JAVA_TOOL_OPTIONS, settings].join(' ')
  }

  private project(): Promise<MavenProject> {
    const options = `${this.env.MAVEN_ARGS ?? ''} ${this.env.MAVEN_OPTS ?? ''}`
    const named = propertyOf(this.command, 'maven.repo.local') ?? /-Dmaven\.repo\.local=(\S+)/.exec(options)?.[1]
    return readProject(this.root, resolve(this.context.cwd, named ?? join(homedir(), '.m2', 'repository')))
  }
}

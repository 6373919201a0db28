import {mkdir, writeFile} from 'node:fs/promises'
import {homedir} from 'node:os'
import {dirname, join, resolve} from 'node:path'
import {findProgram} from '../../../command/launchers.ts'
import {watchReports} from '../../../junit/fresh.ts'
import {noResults} from '../../../results/fold.ts'
import {everFailed} from '../../../results/status.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {type Environment, succeeded} from '../../../system/process.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext, Selection} from '../../runner.ts'
import {inBatches} from '../../selection.ts'
import {type JvmCase, type JvmRerun, type JvmSelector, methodOf, othersStillFail, selectionOf} from '../classes.ts'
import {
  type MavenCommand,
  onlyTests,
  optionOf,
  parseMaven,
  propertyOf,
  rewrite,
  runsTests,
  testGoals
} from './command.ts'
import {surefireDialect} from './dialect.ts'
import {mavenOutcome} from './outcome.ts'
import {type MavenProject, readProject, reportFiles, sourceCounter} from './project.ts'
import {avoidable, finishedClasses, type Plugin, patternOf, pluginOf, selecting, TEST_PROPERTY} from './selection.ts'

interface MavenLaunch extends Launch {
  readonly dir: string
  /** Copies the reports that the launch wrote, and after a rerun puts the first run's back. */
  reports(): Promise<string[]>
  readonly assumptions?: readonly string[]
}

const GO_ON = '-Dmaven.test.failure.ignore=true'
const NO_DEPLOY = '-Dmaven.deploy.skip=true'
/** For plug-ins that publish from `package` or `verify`. */
const NO_PUSH = ['jib.skip', 'docker.skip.push', 'dockerfile.push.skip', 'jkube.skip.push'].map(
  name => `-D${name}=true`
)
const EVERY_RERUN = [
  '-Dmaven.clean.skip=true',
  '-Dmaven.build.cache.enabled=false',
  '-DfailIfNoTests=false',
  ...['surefire', 'failsafe', 'it'].map(plugin => `-D${plugin}.failIfNoSpecifiedTests=false`),
  ...['surefire', 'failsafe'].map(plugin => `-D${plugin}.skipAfterFailureCount=0`)
]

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
  behindScript: context => new MavenDriver(context, context.env, {head: [], flags: [], goals: []})
}

class MavenDriver implements Driver<JvmSelector, MavenLaunch> {
  private readonly root: string
  /** Surefire's, once a launch has shown it. */
  private version: string | undefined

  constructor(
    private readonly context: RunnerContext,
    private readonly env: Environment,
    private readonly command: MavenCommand
  ) {
    const file = optionOf(command, '-f', '--file') ?? '.'
    this.root = resolve(context.cwd, file.endsWith('.xml') ? dirname(file) : file)
  }

  async plan(request: Request<JvmSelector>, dir: string): Promise<MavenLaunch[]> {
    if (request.kind === 'list') return []
    if (request.kind === 'first') return [await this.first(dir)]
    if (request.kind === 'select' && request.tests.length === 0) return [await this.finish(request, dir)]
    const inContext = request.kind === 'whole'
    // By the time of a confirmation, the build has installed and published all that it was going to.
    const goals = testGoals(this.command.goals).map(goal => (inContext && goal === 'install' ? 'verify' : goal))
    const goOn = othersStillFail(request) || onlyTests(goals) ? [GO_ON] : []
    const selection = selectionOf(request)
    // A retry of everything may reach tests that need an image which has not been built yet.
    const common = ['-Djacoco.skip=true', NO_DEPLOY, ...(inContext || selection ? NO_PUSH : []), ...goOn]
    // Before 3.0, Surefire refuses a method in an excludes file.
    const avoid = inContext && /^[3-9]\.(?!0\.0-)/.test(this.version ?? '') ? request.avoid : []
    if (!selection) {
      const patterns = (plugin: Plugin): string[] =>
        avoidable(
          avoid.filter(test => pluginOf(test) === plugin),
          request.known
        )
      return [
        {
          ...(await this.rerun(request, dir, goals, [...(await this.excluding(dir, patterns)), ...common])),
          covers: 'all'
        }
      ]
    }
    const {tests, wholeClass} = selection
    // Beside a method's pattern, a class's would leave its nested classes out.
    const batches = [...groupBy(tests, test => wholeClass(test) || !methodOf(test))].flatMap(([whole, kind]) =>
      inBatches([...groupBy(kind, test => patternOf(test, whole))], ([pattern]) => pattern).map(batch => ({
        whole,
        batch: batch.flatMap(([, own]) => own)
      }))
    )
    return Promise.all(
      batches.map(async ({whole, batch}, index) => {
        const added = [...selecting(batch, whole, avoidable(avoid, request.known)), ...this.modulesOf(batch), ...common]
        const covers = whole ? unique(batch.flatMap(test => test.group ?? [])) : []
        return {...(await this.rerun(request, join(dir, `${index}`), goals, added)), covers}
      })
    )
  }

  async read(ended: Ended<JvmSelector, MavenLaunch>): Promise<Observation<JvmSelector>> {
    const {launch, request, exit} = ended
    const {cwd, caught, readReport} = this.context
    const own = []
    for (const path of (await launch?.reports()) ?? []) own.push(await readReport(path))
    const failed = [...own, ...ended.reports].some(report => report.cases.some(everFailed))
    const seen = mavenOutcome(ended, {cwd, own, failsFast: failed && (await this.project()).failsFast})
    this.version ??= seen.version
    const idle = launch && own.length === 0 && (request.kind !== 'first' || (caught && exit && succeeded(exit)))
    return {...seen, own: idle ? [noResults('maven', launch.dir)] : own, assumptions: launch?.assumptions}
  }

  reproduce(test: JvmCase): string[] {
    const command = this.command.head.length > 0 ? this.command : {...this.command, head: ['mvn']}
    const goals =
      command.goals.length > 0 ? testGoals(command.goals) : [pluginOf(test) === 'failsafe' ? 'verify' : 'test']
    const selection = selecting([test], false).filter(word => word !== '-DskipITs' || !onlyTests(goals))
    return rewrite(command, goals, [...selection, ...EVERY_RERUN.filter(word => /(fire|safe)\.failIf/.test(word))])
  }

  private async first(dir: string): Promise<MavenLaunch> {
    const {goals} = this.command
    // Going on saves a second build for the later modules. It is safe only where every failure can be seen.
    const seen = !this.context.caught && !optionOf(this.command, '-l', '--log-file')
    const goOn = seen && onlyTests(goals) && !(await this.project()).repeatsClasses
    const reports = await watchReports(dir, () => reportFiles(this.root), {restore: false})
    return {dir, args: rewrite(this.command, goals, goOn ? [GO_ON] : []), reports}
  }

  /** The user's build again, without the classes that have run. */
  private async finish(request: Selection<JvmSelector>, dir: string): Promise<MavenLaunch> {
    const {gaps, known} = request
    const {repeatsClasses} = await this.project()
    const facts = {failsFast: gaps.some(gap => gap.code === 'fail-fast'), sources: await sourceCounter(this.root)}
    const open = new Set(gaps.flatMap(gap => gap.tests ?? []).map(test => test.classname))
    const done = repeatsClasses ? [] : known.filter(test => !open.has(test.classname))
    const added = await this.excluding(dir, plugin =>
      finishedClasses(
        done.filter(test => pluginOf(test) === plugin),
        facts
      )
    )
    const {goals} = this.command
    if (!othersStillFail(request))
      return this.rerun(request, dir, goals, [...added, ...(onlyTests(goals) ? [GO_ON] : [])])
    // Tests that still fail must not stop the others, and must not be published either.
    const kept = onlyTests(goals) ? goals : testGoals(goals)
    const left = goals.filter(goal => !kept.includes(goal))
    const launch = await this.rerun(request, dir, kept, [...added, GO_ON, NO_DEPLOY])
    const assumption = `Maven did not run ${left.join(', ')} after the failure. Run that in a step of its own.`
    return {...launch, assumptions: left.length > 0 && gaps.some(gap => gap.code !== 'fail-fast') ? [assumption] : []}
  }

  /** Properties that leave tests out of the user's own selection. */
  private async excluding(dir: string, patternsFor: (plugin: Plugin) => string[]): Promise<string[]> {
    const added: string[] = []
    await mkdir(dir, {recursive: true})
    for (const plugin of ['surefire', 'failsafe'] as const) {
      const patterns = patternsFor(plugin)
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

  /** Keeps a retry from building modules whose own tests have yet to run. */
  private modulesOf(tests: readonly JvmCase[]): string[] {
    const modules = unique(tests.map(test => test.selector?.module))
    const known = this.command.head.length > 0 && optionOf(this.command, '-f', '--file') === undefined
    return known && modules.every(module => module && !/^\.\.|^[!?-]|[,:]/.test(module))
      ? ['-pl', modules.join(','), '-am']
      : []
  }

  private project(): Promise<MavenProject> {
    const options = `${this.env.MAVEN_ARGS ?? ''} ${this.env.MAVEN_OPTS ?? ''}`
    const named = propertyOf(this.command, 'maven.repo.local') ?? /-Dmaven\.repo\.local=(\S+)/.exec(options)?.[1]
    return readProject(this.root, resolve(this.context.cwd, named ?? join(homedir(), '.m2', 'repository')))
  }

  private async rerun(
    {seed}: JvmRerun,
    dir: string,
    goals: readonly string[],
    added: readonly string[]
  ): Promise<MavenLaunch> {
    const reports = await watchReports(dir, () => reportFiles(this.root), {restore: true})
    const seeded = seed === undefined ? [] : [`-Dsurefire.runOrder.random.seed=${seed}`]
    return {dir, args: rewrite(this.command, goals, [...added, ...seeded, ...EVERY_RERUN]), reports}
  }
}

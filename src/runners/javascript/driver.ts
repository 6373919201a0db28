// What the drivers of all JavaScript runners do alike.
import {realpathSync} from 'node:fs'
import {mkdir, mkdtemp, readFile, writeFile} from 'node:fs/promises'
import {createRequire} from 'node:module'
import {basename, isAbsolute, join, resolve} from 'node:path'
import type {FlagSyntax} from '../../command/flags.ts'
import {noResults} from '../../results/fold.ts'
import {hasFailed} from '../../results/status.ts'
import {tolerating} from '../../system/errors.ts'
import {bundled, shown} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'
import {observed} from '../own-results.ts'
import type {Driver, Launch, Observation, Runner, RunnerContext} from '../runner.ts'
import {RunnerArguments} from './arguments.ts'
import {type Choice, choose, fileOf, type Selector, type Test} from './choice.ts'
import {type Coverage, findCommand, type Recogniser, type RunnerCommand} from './command.ts'
import {describer, observe, type PlugInLaunch, type Reading} from './observation.ts'

export type Plan = Pick<Launch, 'args' | 'env'>

/** A launch to plan. `dir` is for its plug-in, and `env` is all that it inherits. */
export interface Start
  extends Pick<RunnerCommand, 'env' | 'measured' | 'appendOnly'>,
    Pick<RunnerContext, 'scriptLines'> {
  readonly args: RunnerArguments
  readonly dir: string
  readonly coverage: Coverage
  readonly version?: string
}

/** What one runner does in its own way. */
export interface JavaScriptRunner<S extends Selector = Selector>
  extends Omit<Runner, 'parse'>,
    Pick<Driver, 'shares'>,
    Reading<S> {
  readonly recognise: Recogniser
  /** The packages that may hold it. */
  readonly packages: readonly string[]
  readonly syntax: FlagSyntax
  /** The flags with which it runs no test, or never ends. */
  readonly idleFlags: string
  /** The flags that only choose tests, or say how to report them. */
  readonly incidentalFlags: string
  /** Where its usual reporters write. */
  readonly reportPaths: readonly string[]
  /** Finds, among arguments and paths, a report that a later command merges, and fails on if it holds a failure. */
  readonly mergedReport?: RegExp
  /** Arguments to add to the user's. */
  first(start: Start): Promise<Plan>
  /** Divides what one launch cannot select. */
  split?(choice: Choice<S>, start: Start): readonly Choice<S>[]
  /** All of the runner's arguments. */
  again(choice: Choice<S>, start: Start): Promise<Plan>
  /** Arguments for a person. `file` counts from the working directory. */
  byHand(test: Test<S>, how: {args: RunnerArguments; file?: string; seed?: string}): string[]
  /** Whether its results explain an exit code that would otherwise block. */
  explainsExit?(seen: Observation<S>, code: number): boolean
}

/** A flag, an option or a variable whose value is the path of a report. */
const NAMES_REPORT =
  /^(--output-?file(\.\w+)?|--test-reporter-destination|output|mocha_?file|(jest_junit|playwright)\w*_(file|name))$/i

export function toRunner<S extends Selector>(runner: JavaScriptRunner<S>): Runner {
  return {
    ...runner,
    language: 'node',
    async parse(command, context) {
      const found = await findCommand(command, context, runner.recognise)
      if (!found) return undefined
      const args = RunnerArguments.of(found.args, runner.syntax)
      return args.has(runner.idleFlags) ? undefined : driver(runner, found, args, context)
    }
  }
}

/** Copies a file of dist/plug-ins to `dir`, where its events go, with its settings. Gives its path. */
export async function installPlugIn(dir: string, name: string, settings: object = {}): Promise<string> {
  // There, runners neither compile a file nor measure its coverage.
  const path = join(dir, 'node_modules', `flakegate-${basename(name)}`)
  const code = await readFile(bundled(`plug-ins/${name}`), 'utf8')
  await mkdir(join(dir, 'node_modules'), {recursive: true})
  await writeFile(path, `const SETTINGS = ${JSON.stringify({...settings, dir})};\n${code}`)
  return path
}

function driver<S extends Selector>(
  runner: JavaScriptRunner<S>,
  command: RunnerCommand,
  args: RunnerArguments,
  context: RunnerContext
): Driver<S, PlugInLaunch<S>> {
  const {cwd, scriptLines} = context
  const env = {...context.env, ...command.env}
  const version = (): string | undefined => installedVersion(command.program, runner.packages, cwd)
  const followed = (path: string): Omit<Launch, 'args'> => ({
    eventsFolder: path,
    describe: describer(runner, cwd),
    readsStopped: true
  })
  return {
    conditions: command.byHand(args.without(runner.incidentalFlags).conditions()),
    shares: runner.shares,
    async plan(request, dir) {
      if (request.kind === 'list') return []
      const leavesTestsOut = request.kind === 'whole' && request.except.length > 0
      const coverage = request.kind === 'select' ? 'off' : leavesTestsOut ? 'unchecked' : 'checked'
      const start: Start = {...command, args, env, scriptLines, dir, coverage, version: version()}
      if (request.kind === 'first') {
        const plan = await runner.first(start)
        return [{...plan, ...followed(dir), args: command.first(plan.args)}]
      }
      const launches: PlugInLaunch<S>[] = request.kind === 'whole' ? command.pre.map(args => ({args})) : []
      for (const choice of choose(request).flatMap(choice => runner.split?.(choice, start) ?? choice)) {
        const own = await mkdtemp(join(dir, 'launch-'))
        const plan = await runner.again(choice, {...start, dir: own})
        const argv = command.rerun(plan.args, coverage, own)
        launches.push({...followed(own), args: argv, env: {...command.env, ...plan.env}, choice, coverage})
      }
      return launches
    },
    async read(ended) {
      const {request, launch, exit} = ended
      const isPreScript = launch && !launch.eventsFolder
      if (isPreScript) return observed([noResults(runner.name, context.work)], ended)
      const seen = await observe(ended, context, runner)
      const failed = seen.cases.some(hasFailed)
      // Copying them would slow down every run that passes, and none of its files is at risk.
      const isAtRisk = launch && (failed || request.kind !== 'first')
      const configured = ended.events().flatMap(event => (event.event === 'writes' ? event.path : []))
      const reports = [
        ...runner.reportPaths,
        'coverage',
        ...configured,
        ...namedReports(command.args, env, scriptLines)
      ]
      const written = isAtRisk ? (await ended.collect(reports)).map(({path}) => path) : []
      const isExplained = exit?.kind === 'exited' && exit.code > 0 && runner.explainsExit?.(seen, exit.code)
      return {
        ...seen,
        harmlessExit: seen.harmlessExit || isExplained,
        needsWholeRun: runner.mergedReport?.test([...command.args, scriptLines, ...written].join(' ')),
        toPublish: failed && command.post.length > 0 ? 'the post script' : undefined,
        version: seen.version ?? (launch && version()),
        starts: scriptLines === undefined ? undefined : seen.starts
      }
    },
    publish: async () => command.post.map(args => ({args})),
    reproduce(test, {seed}) {
      const path = fileOf(test)
      return command.byHand(runner.byHand(test, {args, seed, file: path && isAbsolute(path) ? shown(path, cwd) : path}))
    }
  }
}

function namedReports(args: readonly string[], env: Environment, scriptLines = ''): string[] {
  const words = [...args, ...`${scriptLines} ${env.NODE_OPTIONS ?? ''}`.split(/[\s"']+/)]
  const parts = [...words.flatMap(word => word.split(/[=,]/)), ...Object.entries(env).flat()]
  return parts.flatMap((part, at) =>
    part && !part.startsWith('/dev/') && NAMES_REPORT.test(parts[at - 1] ?? '') ? part : []
  )
}

/** Read from disk, since a runner that is too old may not load our plug-in. */
function installedVersion(program: string, packages: readonly string[], cwd: string): string | undefined {
  const path = tolerating(() => realpathSync(resolve(cwd, program)))
  // As in `npx jest@29`, which need not be the project's.
  if (!path && /^@?[\w/]+@/.test(program)) return undefined
  const load = createRequire(path ?? join(cwd, 'package.json'))
  return packages.map(name => tolerating(() => load(`${name}/package.json`).version)).find(Boolean)
}

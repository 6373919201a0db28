// What the drivers of all JavaScript runners do alike.
import {existsSync, readFileSync, realpathSync} from 'node:fs'
import {mkdtemp} from 'node:fs/promises'
import {isAbsolute, join, resolve} from 'node:path'
import {type IsFresh, type KeptFiles, markFiles} from '../../junit/fresh.ts'
import {hasFailed} from '../../results/status.ts'
import type {Gap} from '../../results/test.ts'
import {ancestors, shown} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'
import type {Ended, Launch, Observation, Request, RunnerContext} from '../runner.ts'
import {type Choice, choose, fileOf, type Selector, type Test} from './choice.ts'
import type {RunnerCommand} from './command.ts'
import {keepFirstReports} from './first-reports.ts'

export interface PlugInLaunch<S extends Selector = Selector> extends Launch {
  /** Where its plug-in writes. */
  readonly dir: string
  /** Missing for the first run. */
  readonly choice?: Choice<S>
  /** It goes on to a package script's `post` script, or is nothing else. */
  readonly post?: 'after' | 'only'
  readonly kept?: KeptFiles
}

/** For a first run, `args` are added to the user's; for a rerun, they are all of the runner's arguments. */
export type Plan = Pick<Launch, 'args' | 'env'>

const POST_SCRIPT: Gap<never> = {code: 'after-tests', cause: 'the package script failed', group: 'the post script'}

/** One start of a runner by the user: directly, or with no `command`, in a script that passes `"$@"` on. */
export class Invocation<S extends Selector = Selector> {
  /** The runner's arguments as the user gave them; none behind a script. */
  readonly args: readonly string[]
  readonly env: Environment
  #fromFirstRun: IsFresh = () => false

  constructor(
    readonly context: RunnerContext,
    readonly command?: RunnerCommand
  ) {
    this.args = command?.args ?? []
    this.env = {...context.env, ...command?.env}
  }

  first(dir: string, {args, env}: Plan): PlugInLaunch<S>[] {
    this.#fromFirstRun = markFiles()
    return [{args: this.command?.first(args) ?? args, env, dir}]
  }

  /** `split` divides what one launch cannot select. */
  async again(
    request: Request<S>,
    dir: string,
    plan: (choice: Choice<S>, dir: string) => Promise<Plan>,
    split: (choice: Choice<S>) => readonly Choice<S>[] = choice => [choice]
  ): Promise<PlugInLaunch<S>[]> {
    if (request.kind === 'first' || request.kind === 'list') return []
    const {command, context} = this
    const gaps = request.kind === 'select' ? request.gaps : []
    const thenPost = gaps.some(isPostScript) ? command?.thenPost : undefined
    const ofTests = request.kind === 'select' ? {...request, gaps: gaps.filter(gap => !isPostScript(gap))} : request
    const choices = choose(ofTests).flatMap(split)
    if (thenPost && choices.length === 0) return [{args: thenPost([]), dir, post: 'only'}]

    const inContext = request.kind === 'whole'
    const launches: PlugInLaunch<S>[] = []
    for (const choice of choices) {
      const own = await mkdtemp(join(dir, 'launch-'))
      const {args, env} = await plan(choice, own)
      const argv = command?.rerun(args, own, inContext) ?? args
      const post = thenPost && choice === choices.at(-1)
      const place = {...context, env: this.env}
      launches.push({
        args: post ? thenPost(argv) : argv,
        env: {...command?.env, ...env},
        covers: coveredBy(choice),
        dir: own,
        choice,
        post: post ? 'after' : undefined,
        kept: inContext ? await keepFirstReports(join(own, 'kept'), place, this.args, this.#fromFirstRun) : undefined
      })
    }
    return launches
  }

  /** Tidies up after a launch, and adds what only the command can tell. `packages` may hold the runner. */
  async close(
    {request, launch}: Ended<S, PlugInLaunch<S>>,
    seen: Observation<S>,
    packages: readonly string[]
  ): Promise<Observation<S>> {
    for (const warning of (await launch?.kept?.restore()) ?? []) this.context.log.warn(warning)
    const waitsFor = seen.cases.filter(hasFailed)
    const gaps = [...seen.gaps]
    if (this.command?.thenPost && (request.kind === 'first' || launch?.post) && waitsFor.length > 0) {
      gaps.push({...POST_SCRIPT, waitsFor})
    } else if (!this.command && request.kind === 'select' && request.gaps.some(isPostScript)) {
      // A separate `rerun` script does not run it.
      gaps.push({...POST_SCRIPT, waitsFor, suspected: true})
    }
    const version = seen.version ?? (launch && this.#installedVersion(packages))
    return {...seen, gaps, version, starts: this.command ? undefined : seen.starts}
  }

  /** A command for a person. `args` gets the test's file, from the working directory. */
  byHand(test: Test, args: (file: string | undefined) => string[]): string[] {
    const file = fileOf(test)
    return this.command?.byHand(args(file && isAbsolute(file) ? shown(file, this.context.cwd) : file)) ?? []
  }

  /** Read from disk, since a runner that is too old may not load our plug-in. */
  #installedVersion(packages: readonly string[]): string | undefined {
    const {cwd} = this.context
    const program = this.command?.program ?? ''
    const path = resolve(cwd, program)
    // As in `npx jest@29`, which need not be the project's.
    if (/^@?[\w/]+@/.test(program) && !existsSync(path)) return undefined
    const around = /[\\/]/.test(program) && existsSync(path) ? ancestors(realpathSync(path)) : []
    const installed = ancestors(cwd).flatMap(folder => packages.map(name => join(folder, 'node_modules', name)))
    for (const folder of [...around, ...installed]) {
      try {
        const {name, version} = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
        if (packages.includes(name)) return version
      } catch {
        // Most folders are no package.
      }
    }
    return undefined
  }
}

function isPostScript({code}: Gap): boolean {
  return code === POST_SCRIPT.code
}

function coveredBy(choice: Choice): Launch['covers'] {
  if (choice.request.kind === 'whole') return choice.request.part?.groups ?? 'all'
  return choice.kind === 'all' ? 'all' : choice.kind === 'files' ? choice.groups : undefined
}

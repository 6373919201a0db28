import {randomInt} from 'node:crypto'
import {existsSync} from 'node:fs'
import {delimiter, join, resolve} from 'node:path'
import {
  type Arguments,
  dropFlags,
  flagValues,
  hasFlag,
  joinArguments,
  splitArguments,
  withFlags
} from '../../command/flags.ts'
import {findProgram, type Launched} from '../../command/launchers.ts'
import {copyInto, markFiles} from '../../junit/fresh.ts'
import type {Environment} from '../../system/process.ts'
import type {Driver, Ended, Observation, Order, Request, Runner, RunnerContext} from '../runner.ts'
import {pytestDialect} from './dialect.ts'
import {argumentOf} from './nodes.ts'
import {type PytestLaunch, readOutcome} from './outcome.ts'
import {type Choice, installPlugin, PLUGIN_NAME, type PytestPlan} from './plugin.ts'
import {choicesFor, junitName, type Rerun} from './selection.ts'
import type {PytestCase, PytestSelector} from './tests.ts'

const RUNS_NO_TEST =
  /^(-h|-VV?|--(help|version|co|collect-?only|fixtures(-per-test)?|funcargs|markers|setup-?(only|plan)|cache-show(=.*)?))$/
const FROM_CACHE = ['lf', 'last-failed', 'sw', 'stepwise', 'sw-skip', 'stepwise-skip']
/** Any other flag is taken to have a value. If it has none, a path after it stays, which only runs more. */
const SWITCHES = [...'vqxsl', ...FROM_CACHE, 'verbose', 'quiet', 'exitfirst', 'ff', 'strict-markers', 'cov-branch']
const AS_MODULE = ['*-m pytest *']
const BEHIND_RUN = ['*run *pytest *']

export const pytest: Runner = {
  name: 'pytest',
  oldest: '6.2.5',
  dialects: [pytestDialect],
  catching: {programs: {pytest: ['*'], python: AS_MODULE, python3: AS_MODULE, uv: BEHIND_RUN, poetry: BEHIND_RUN}},
  async parse({argv, env}, context) {
    const direct = findProgram(argv, /^(pytest(-3)?|py\.test)$/)
    if (!direct || direct.args.some(word => RUNS_NO_TEST.test(word))) return undefined
    return new PytestDriver(context, {...context.env, ...env}, direct)
  },
  behindScript: context => new PytestDriver(context, context.env)
}

class PytestDriver implements Driver<PytestSelector, PytestLaunch> {
  readonly finishesWhileRetrying: boolean
  readonly order: Order<PytestSelector>
  private readonly flags: Arguments

  constructor(
    private readonly context: RunnerContext,
    private readonly env: Environment,
    private readonly direct?: Launched
  ) {
    this.flags = splitArguments(direct?.args ?? [], {takesValue: name => !SWITCHES.includes(name)})
    // Behind a script, its own -x may come after our flags.
    this.finishesWhileRetrying = direct !== undefined
    const text = ` ${direct?.args.join(' ') ?? context.script ?? ''} ${env.PYTEST_ADDOPTS ?? ''}`
    this.order = {
      seed: /--randomly-seed[= ]['"]?(\d+)/.exec(text)?.[1],
      seedFlag: '--randomly-seed=N',
      parallel: /\s(-n ?|--numprocesses[= ])(?!0)\w/.test(text)
    }
  }

  async plan(request: Request<PytestSelector>, dir: string): Promise<PytestLaunch[]> {
    if (request.kind === 'first' || request.kind === 'list') {
      const added = request.kind === 'list' ? ['--collect-only'] : []
      return [await this.launch(request, dir, withFlags(this.direct?.args ?? [], added))]
    }
    const choices = await choicesFor(request, this.context.cwd, this.direct !== undefined)
    return Promise.all(choices.map((choice, index) => this.rerun(request, join(dir, `${index}`), choice)))
  }

  read(ended: Ended<PytestSelector, PytestLaunch>): Promise<Observation<PytestSelector>> {
    return readOutcome(ended, this.context)
  }

  reproduce(test: PytestCase, {seed, serial}: {readonly seed?: string; readonly serial?: boolean}): string[] {
    const {node, xdist, hashSeed} = test.selector ?? {}
    return [
      ...(hashSeed && hasParameter(test) ? ['env', `PYTHONHASHSEED=${hashSeed}`] : []),
      ...(this.direct?.head ?? ['pytest']),
      ...seedFlags(seed),
      ...(node ? [argumentOf({id: node}, this.context.cwd)] : ['-k', test.name.split('[')[0] ?? '']),
      ...(serial && (xdist || this.order.parallel) ? ['-n0'] : [])
    ]
  }

  private async rerun(request: Rerun, dir: string, choice: Choice): Promise<PytestLaunch> {
    const {cwd} = this.context
    const data = join(dir, '.coverage')
    const firstData = resolve(cwd, this.env.COVERAGE_FILE ?? '.coverage')
    const coverage = !this.direct && existsSync(firstData) ? firstData : undefined
    if (coverage) await copyInto(coverage, data)
    const inContext = request.kind === 'whole'
    // Without the plug-in, pytest-cov would overwrite the first run's reports.
    const measures = inContext && !request.part && request.avoid.length === 0 && request.known.some(hasNode)
    const hasCov = hasFlag(this.flags, 'cov') || request.known.some(test => test.selector?.cov)

    const {items, rest} = dropFlags(this.flags, ...FROM_CACHE)
    const isPath = (word = ''): boolean => existsSync(resolve(cwd, word.split('::')[0] ?? ''))
    const kept = items.filter(item => choice.nodes.length === 0 || item.name || !isPath(item.values[0]))
    const args = withFlags(joinArguments({items: kept, rest}), [
      '--maxfail=0',
      ...(hasCov && !measures ? ['--no-cov'] : []),
      // Other paths could lead pytest to another rootdir, and so to other names.
      ...(choice.root && (choice.root !== cwd || this.direct) ? [`--rootdir=${choice.root}`] : []),
      ...choice.nodes
    ])
    const order = inContext ? request.known.map(junitName) : undefined
    const launch = await this.launch(request, dir, args, {...choice, order, measures, coverage})
    const head = this.direct?.head ?? []
    const diverted = head.map((word, at) =>
      head[at - 1] === '--data-file' ? data : word.startsWith('--data-file=') ? `--data-file=${data}` : word
    )
    return {
      ...launch,
      args: [...diverted, ...launch.args.slice(head.length)],
      env: {...launch.env, COVERAGE_FILE: data}
    }
  }

  private async launch(
    request: Request<PytestSelector>,
    dir: string,
    args: readonly string[],
    rerun?: PytestPlan['rerun']
  ): Promise<PytestLaunch> {
    const ours = join(dir, 'junit.xml')
    const flag = `--junitxml=${ours}`
    const plugin = join(dir, 'plugin')
    await installPlugin(plugin, {flag, serial: request.serial, rerun})
    const manual = this.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD || hasFlag(this.flags, 'disable-plugin-autoload')
    const isolated = this.direct?.head.some(word => /^(-[a-zA-Z]*[IEi]$|PYTHONPATH=)/.test(word)) ?? true
    const added = [
      ...seedFlags(request.seed),
      ...(request.serial && this.order.parallel ? ['-n0'] : []),
      ...(manual && !isolated ? ['-p', PLUGIN_NAME] : [])
    ]
    // The last --junitxml wins, and in a first run that must be the user's.
    const named = request.kind === 'first' ? flagValues(this.flags, 'junitxml', 'junit-xml').at(-1) : undefined
    const report = named ? resolve(this.context.cwd, named) : ours
    const flagged = named ? [flag, ...withFlags(args, added)] : withFlags(args, [...added, flag])
    const hashSeed = this.hashSeedFor(request)
    const PYTHONPATH = [this.env.PYTHONPATH, plugin].filter(Boolean).join(delimiter)
    const env = {PYTHONPATH, ...(hashSeed && {PYTHONHASHSEED: hashSeed})}
    return {dir, report, isFresh: markFiles([report]), hashSeed, env, args: [...(this.direct?.head ?? []), ...flagged]}
  }

  /** Parameters from a set are numbered in hash order, so under another seed one id would be another test. */
  private hashSeedFor(request: Request<PytestSelector>): string | undefined {
    if (/^\d+$/.test(this.env.PYTHONHASHSEED ?? '')) return undefined
    const named = request.kind === 'select' ? request.tests.filter(hasParameter) : []
    const earlier = 'known' in request ? [...request.known, ...named] : []
    return earlier.find(test => test.selector?.hashSeed)?.selector?.hashSeed ?? `${randomInt(1, 2 ** 32)}`
  }
}

function hasNode(test: PytestCase): boolean {
  return test.selector?.node !== undefined
}

function hasParameter(test: PytestCase): boolean {
  return test.name.includes('[')
}

function seedFlags(seed: string | undefined): string[] {
  return seed === undefined ? [] : [`--randomly-seed=${seed}`]
}

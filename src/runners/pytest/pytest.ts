import {existsSync} from 'node:fs'
import {delimiter, join, resolve} from 'node:path'
import {type Arguments, flagValue, hasFlag, splitArguments, withFlags, wordsWithout} from '../../command/flags.ts'
import {findProgram, type Launched} from '../../command/launchers.ts'
import {tryReadText} from '../../system/files.ts'
import type {Environment} from '../../system/process.ts'
import type {Catching, Driver, Ended, Observation, Order, Request, Runner, RunnerContext} from '../runner.ts'
import {pytestDialect} from './dialect.ts'
import {hashSeedFor} from './hash-seed.ts'
import {argumentOf} from './nodes.ts'
import {describe, type PytestLaunch, readOutcome} from './outcome.ts'
import {type Choice, installPlugin, PLUGIN_NAME, type PytestPlan} from './plugin.ts'
import {choicesFor, junitName, type Rerun} from './selection.ts'
import type {PytestCase, PytestSelector} from './tests.ts'

const RUNS_NO_TEST =
  /^(-h|-VV?|--(help|version|co|collect-?only|fixtures(-per-test)?|funcargs|markers|setup-?(only|plan)|cache-show(=.*)?))$/
const FROM_CACHE = ['lf', 'last-failed', 'sw', 'stepwise', 'sw-skip', 'stepwise-skip']
/** Flags that only choose tests or say how to report them, with a value and without. */
const INCIDENTAL_WITH_VALUE = `k m deselect ignore lfnf last-failed-no-failures maxfail r tb color durations junitxml
  junit-xml html cov-report`.split(/\s+/)
const INCIDENTAL_SWITCHES = [
  ...'v q x l verbose quiet exitfirst ff cache-clear no-header cov-append'.split(' '),
  ...FROM_CACHE
]
/** Any other flag is taken to have a value. If it has none, a path after it stays, which only runs more. */
const SWITCHES = [...INCIDENTAL_SWITCHES, 's', 'strict-markers', 'cov-branch']
/** They would fail one test for its coverage, hide its failure, or give it another seed, process or selection. */
const NOT_BY_HAND = /^(cov|rerun|only-rerun|retr|random|n(\d+|auto|logical)?$|numprocesses|dist|splits|group$|pyargs)/
const CONFIG_FILES = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg']
const PYTHONS = ['', '3', '3.9', '3.10', '3.11', '3.12', '3.13', '3.14', '3.15'].map(version => `python${version}`)
const each = (programs: readonly string[], wildcards: readonly string[]): Catching['programs'] =>
  Object.fromEntries(programs.map(program => [program, wildcards]))

export const pytest: Runner = {
  name: 'pytest',
  oldest: '6.2.5',
  language: 'python',
  dialects: [pytestDialect],
  catching: {
    programs: {
      ...each(['pytest', 'py.test'], ['*']),
      ...each(PYTHONS, ['*-m pytest *', '*-m unittest *']),
      ...each(['uv', 'poetry', 'coverage', 'pipenv', 'pdm'], ['*run *pytest *']),
      // Their shims lead the commands that they start to the other shims.
      ...each(['tox', 'nox', 'uvx'], [])
    }
  },
  allowsNoTests: () => true,
  bareCommand: () => ['pytest'],
  async parse({argv, env}, context) {
    const found = findProgram(argv, /^(pytest(-3)?|py\.test)$/)
    if (!found || found.args.some(word => RUNS_NO_TEST.test(word))) return undefined
    return new PytestDriver(found, {...context.env, ...env}, context)
  }
}

class PytestDriver implements Driver<PytestSelector, PytestLaunch> {
  readonly finishesWhileRetrying = true
  readonly order: Order<PytestSelector>
  readonly conditions: readonly string[]
  private readonly flags: Arguments
  private readonly isDirect: boolean
  /** pytest-random-order, which shuffles each selection anew, whatever its seed. */
  private readonly usesRandomOrder: boolean

  constructor(
    private readonly command: Launched,
    private readonly env: Environment,
    private readonly context: RunnerContext
  ) {
    this.flags = splitArguments(command.args, {takesValue: name => !SWITCHES.includes(name)})
    this.isDirect = context.scriptLines === undefined
    const essential = wordsWithout(this.withoutPaths(), ...INCIDENTAL_WITH_VALUE, ...INCIDENTAL_SWITCHES)
    this.conditions = [...command.head, ...essential]
    const text = ` ${context.scriptLines ?? command.args.join(' ')} ${env.PYTEST_ADDOPTS ?? ''}`
    const ordering = `${text} ${randomOrderFlagsIn(context.cwd)}`
    this.usesRandomOrder = /\s--random-order\b/.test(ordering)
    this.order = {
      seed:
        /--random(?:ly|-order)-seed[= ]['"]?(\d+)/.exec(ordering)?.[1] ??
        (this.usesRandomOrder && !ordering.includes('--random-order-seed') ? 'random' : undefined),
      seedFlag: this.usesRandomOrder ? '--random-order-seed=N' : '--randomly-seed=N',
      parallel: /\s(-n ?|--numprocesses[= ])(?!0)\w/.test(text)
    }
  }

  async plan(request: Request<PytestSelector>, dir: string): Promise<PytestLaunch[]> {
    if (request.kind === 'first' || request.kind === 'list') {
      const added = request.kind === 'list' ? ['--collect-only'] : []
      return [await this.launch(request, dir, withFlags(this.command.args, added))]
    }
    const choices = await choicesFor(request, this.context.cwd, this.isDirect)
    return Promise.all(choices.map((choice, index) => this.rerun(request, join(dir, `${index}`), choice)))
  }

  read(ended: Ended<PytestSelector, PytestLaunch>): Promise<Observation<PytestSelector>> {
    const named = /--data-file[=\0]([^\0]+)/.exec(this.command.head.join('\0'))?.[1]
    return readOutcome(ended, this.context, resolve(this.context.cwd, named ?? this.env.COVERAGE_FILE ?? '.coverage'))
  }

  reproduce(test: PytestCase, {seed, serial}: {readonly seed?: string; readonly serial?: boolean}): string[] {
    const {node, xdist, hashSeed} = test.selector ?? {}
    const items = this.withoutPaths().items.filter(({name}) => name && !NOT_BY_HAND.test(name))
    return [
      ...(hashSeed ? ['env', `PYTHONHASHSEED=${hashSeed}`] : []),
      ...this.command.head,
      ...wordsWithout({items, rest: []}, ...INCIDENTAL_WITH_VALUE, ...INCIDENTAL_SWITCHES),
      ...(this.usesRandomOrder && serial ? ['--random-order-bucket=none'] : seedFlags(seed)),
      ...(node ? [argumentOf({id: node}, this.context.cwd)] : ['-k', test.name.split('[')[0] ?? '']),
      ...(serial && (xdist || this.order.parallel) ? ['-n0'] : [])
    ]
  }

  private withoutPaths(): Arguments {
    const isPath = (word = ''): boolean => existsSync(resolve(this.context.cwd, word.split('::')[0] ?? ''))
    return {...this.flags, items: this.flags.items.filter(item => item.name || !isPath(item.values[0]))}
  }

  /** The flags are for a pytest without the plug-in. With it, a script's later flags cannot undo them. */
  private rerun(request: Rerun, dir: string, choice: Choice): Promise<PytestLaunch> {
    const {known, except} = request
    const whole = request.kind === 'whole'
    const hasCov = hasFlag(this.flags, 'cov') || known.some(test => test.selector?.cov)
    const kept = wordsWithout(choice.nodes.length > 0 ? this.withoutPaths() : this.flags, ...FROM_CACHE)
    const args = withFlags(kept, [
      '--maxfail=0',
      ...(hasCov && !whole ? ['--no-cov'] : []),
      ...(hasCov && whole && except.length > 0 ? ['--cov-fail-under=0'] : []),
      // Other paths could lead pytest to another rootdir, and so to other names.
      ...(choice.root && (choice.root !== this.context.cwd || this.isDirect) ? [`--rootdir=${choice.root}`] : []),
      ...choice.nodes
    ])
    const leavesTestsOut = !whole || except.length > 0
    const coverage = leavesTestsOut && !this.isDirect ? known.find(test => test.selector?.coverage) : undefined
    const order = whole || request.serial ? known.map(junitName) : []
    return this.launch(request, dir, args, {...choice, whole, order, coverage: coverage?.selector?.coverage})
  }

  private async launch(
    request: Request<PytestSelector>,
    dir: string,
    args: readonly string[],
    rerun?: PytestPlan['rerun']
  ): Promise<PytestLaunch> {
    const {head} = this.command
    const ours = join(dir, 'junit.xml')
    const flag = `--junitxml=${ours}`
    const plugin = join(dir, 'plugin')
    await installPlugin(plugin, {flag, serial: request.serial, rerun})
    const manual = this.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD || hasFlag(this.flags, 'disable-plugin-autoload')
    const isolated = !this.isDirect || head.some(word => /^(-[a-zA-Z]*[IEi]$|PYTHONPATH=)/.test(word))
    // A seed that a run has told of is always pytest-randomly's.
    const isOrderSeed = this.usesRandomOrder && (request.serial || request.seed === this.order.seed)
    const added = [
      ...seedFlags(request.seed, isOrderSeed ? 'random-order' : 'randomly'),
      ...(request.serial && this.order.parallel ? ['-n0'] : []),
      ...(manual && !isolated ? ['-p', PLUGIN_NAME] : [])
    ]
    // The last --junitxml wins, and in a run of the whole command that must be the user's.
    const isWhole = request.kind === 'first' || request.kind === 'whole'
    const usersReport = isWhole ? flagValue(this.flags, 'junitxml', 'junit-xml') : undefined
    const flagged = usersReport ? [flag, ...withFlags(args, added)] : withFlags(args, [...added, flag])
    const hashSeed = /^\d+$/.test(this.env.PYTHONHASHSEED ?? '') ? undefined : hashSeedFor(request)
    const PYTHONPATH = [this.env.PYTHONPATH, plugin].filter(Boolean).join(delimiter)
    const env = {PYTHONPATH, ...(hashSeed && {PYTHONHASHSEED: hashSeed})}
    const reading = {eventsFolder: dir, describe, readsStopped: true, report: ours, usersReport}
    return {...reading, args: [...head, ...flagged], env, hashSeed}
  }
}

/** pytest-random-order's flags in the project's `addopts`. */
function randomOrderFlagsIn(cwd: string): string {
  const texts = CONFIG_FILES.map(name => tryReadText(join(cwd, name)) ?? '')
  const active = texts.join('\n').replace(/#.*/g, '')
  return (active.match(/--random-order[\w-]{0,20}(?:[= ]\w{1,100})?/g) ?? []).join(' ')
}

function seedFlags(seed: string | undefined, plugIn = 'randomly'): string[] {
  return seed === undefined ? [] : [`--${plugIn}-seed=${seed}`]
}

// The driver of Go tests, whichever program starts them.
import {mkdir} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {type Arguments, dropFlags, flagValue, flagValues, isOn, wordsWithout} from '../../command/flags.ts'
import {everFailed} from '../../results/status.ts'
import {groupBy, unique} from '../../system/collections.ts'
import type {Driver, Request, Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {COVERAGE_FLAGS, type GoInvocation, type GoTest, PROFILE_FLAGS} from './command.ts'
import {type GoLaunch, observeGo} from './observation.ts'
import {byPackage, type Choice, choose, inParts, isChosenBy, selectorFlags, type Work} from './selection.ts'
import {countDeclarations} from './sources.ts'
import {type GoSelector, isBenchmark, topOf, unrunTest} from './subtests.ts'

export type GoDriver = Driver<GoSelector, GoLaunch>

/** What one `go test` is to run. */
interface Part {
  readonly choice: Choice
  /** Without them, the command's own. */
  readonly packages?: readonly string[]
  readonly seed?: string
  readonly benchmarks: boolean
  /** Its packages run all their tests that can pass, so a TestMain that checks the coverage must get it. */
  readonly inFull: boolean
}

const REPLACED = ['run', 'skip', 'count', 'shuffle', 'json', 'failfast']
const FILE_FLAGS = [...PROFILE_FLAGS, 'coverprofile', 'gocoverdir', 'trace']
const NO_CONDITIONS = ['run', 'skip', 'count', 'bench', 'json', 'v', 'failfast', ...FILE_FLAGS, ...COVERAGE_FLAGS]
const TEST_FUNCTION = /(?<=^|::|[ .])(?:Test|Example|Fuzz)[\p{L}\p{N}_]*/gu

/** A launch holds only the tests' arguments, and for a first run only those to add. `startedBy` completes it. */
export function goTests(invocation: GoInvocation): GoDriver {
  const {test, context, flags} = invocation
  const {compiled} = test
  const inScript = context.scriptLines !== undefined
  const user = {run: flagValue(flags, 'run'), skip: flagValue(flags, 'skip')}
  const count = Math.max(1, Number(flagValue(flags, 'count')) || 1)
  const shuffle = flagValue(flags, 'shuffle')
  const benchmarks = !!flagValue(flags, 'bench')
  const settings = {compiled, count, cpus: flagValue(flags, 'cpu')?.split(',').length}
  const keepsPackages = compiled || inScript || test.packages.some(word => word.endsWith('.go'))
  const spell = (flag: string): string => (compiled ? `-test.${flag}` : `-${flag}`)
  const seeding = (seed: string | undefined): string[] => (seed ? [`shuffle=${seed === 'random' ? 'on' : seed}`] : [])

  function argsFor({choice, packages, seed}: Part, own: Arguments, more: readonly string[]): string[] {
    const inherited = isOn({...flags, items: flags.items.filter(item => !test.flags.items.includes(item))}, 'failfast')
    const ours = [`count=${count}`, ...(inherited ? ['failfast=false'] : []), ...more, ...seeding(seed)]
    return [
      ...[...ours, ...selectorFlags(choice, user)].map(spell),
      ...((!keepsPackages && packages) || test.packages),
      ...wordsWithout(own, ...REPLACED)
    ]
  }

  /** The user's flags, without those that write files or that the part does not need. */
  function narrowArgs(part: Part, dir?: string): string[] {
    const dropped = [...FILE_FLAGS, ...(part.benchmarks ? [] : ['bench']), ...(part.inFull ? [] : COVERAGE_FLAGS)]
    return argsFor(part, dropFlags(test.flags, ...dropped), [
      ...(part.inFull && !compiled && flagValue(test.flags, 'coverprofile') ? ['cover'] : []),
      // A script's own flags stay, and it may go on to read the first run's profile.
      ...(inScript && dir ? [`outputdir=${dir}`] : [])
    ])
  }

  /** One process where that will do. Packages may have namesakes of which one is to be skipped. */
  async function partsOf(request: Selection<GoSelector> | Whole<GoSelector>, work: Work): Promise<Part[]> {
    const isWhole = request.kind === 'whole'
    const partOf = (own: Work, choice: Choice, group?: string): Part => {
      const inFull = !choice.run && own.except.every(everFailed)
      const needsBenchmarks = isWhole || request.afterTests || inFull || own.tests.some(isBenchmark)
      const packages = group ? [group] : undefined
      return {
        choice,
        packages,
        seed: request.seed,
        inFull: isWhole || inFull,
        benchmarks: benchmarks && needsBenchmarks
      }
    }
    if (isWhole) {
      const choice = choose(work)
      const skipsAll = work.except.every(({name}) => choice.skip.includes(name) || choice.skip.includes(topOf(name)))
      if (keepsPackages || skipsAll) return [partOf(work, choice)]
    } else if (keepsPackages || work.groups === 'all' || work.tests.some(({group}) => group === undefined)) {
      const reachesUnrun = !compiled && work.groups.length > 0
      return [partOf(work, choose(work, reachesUnrun ? await countDeclarations(context.cwd) : undefined))]
    }
    return joined(byPackage(work).map(([group, own]) => partOf(own, choose(own), group)))
  }

  async function plan(request: Request<GoSelector>, dir: string): Promise<GoLaunch[]> {
    if (request.kind === 'list') return []
    if (request.kind === 'first') {
      const failFast = inScript ? undefined : isOn(flags, 'failfast')
      // Each package would draw a seed of its own, and one whole run could not repeat all their orders.
      const seed = request.seed ?? (shuffle === 'on' && !keepsPackages ? String(Date.now()) : undefined)
      return [{...settings, benchmarks, failFast, dir, seed, args: seeding(seed).map(spell)}]
    }
    const work: Work = request.kind === 'whole' ? {...request, tests: [], groups: 'all'} : request
    const planned = await partsOf(request, work)
    const parts = planned.flatMap(part => inParts(part.choice).map(choice => ({...part, choice})))
    // Of several launches, each would overwrite the others' files.
    const writesFiles = request.kind === 'whole' && parts.length === 1
    return Promise.all(
      parts.map(async (part, index) => {
        const own = join(dir, `${index + 1}`)
        await mkdir(own)
        const args = writesFiles ? argsFor(part, test.flags, []) : narrowArgs(part, own)
        return {...settings, ...part, writesFiles, failFast: inScript ? undefined : false, dir: own, args}
      })
    )
  }

  const outputDir = resolve(context.cwd, changedDir(test), flagValue(flags, 'outputdir') ?? '.')
  const profiles = flagValues(flags, ...FILE_FLAGS.filter(name => name.endsWith('profile')), 'trace')
  return {
    plan,
    async read(ended) {
      if (ended.launch) await ended.collect(profiles.map(path => resolve(outputDir, path)))
      return observeGo(ended, invocation)
    },
    conditions: [...test.head, ...wordsWithout(test.flags, ...NO_CONDITIONS)],
    finishesWhileRetrying: true,
    reproduce(one, {seed}) {
      const choice = {run: one.hook ? undefined : [topOf(one.name)], skip: []}
      const packages = one.group ? [one.group] : undefined
      return [...test.head, ...narrowArgs({choice, packages, seed, benchmarks: isBenchmark(one), inFull: false})]
    },
    order: {
      seed: shuffle === 'on' ? 'random' : /^\d+$/.test(shuffle ?? '') ? shuffle : undefined,
      seedFlag: spell('shuffle=N'),
      parallel: false,
      subtests: true,
      // No listing is needed: `-run` takes a function's name, and finds it in any package.
      byName: names =>
        unique(names.flatMap(text => text.match(TEST_FUNCTION) ?? []))
          // A script's later command may be the one to run it, with other variables.
          .filter(name => !context.caught || isChosenBy(user, name))
          .map(name => unrunTest(name)),
      declared: async () => [...(await countDeclarations(context.cwd)).keys()]
    }
  }
}

/** The driver with each launch's arguments made into a command. */
export function startedBy(driver: GoDriver, start: (launch: GoLaunch) => GoLaunch): GoDriver {
  return {...driver, plan: async (request, dir) => (await driver.plan(request, dir)).map(launch => start(launch))}
}

/** The whole command of a launch. */
export function commandOf(test: GoTest, {args, choice, seed}: GoLaunch, ...more: string[]): string[] {
  const users = choice ? [] : [...test.packages, ...wordsWithout(test.flags, 'json', ...(seed ? ['shuffle'] : []))]
  return [...test.head, ...more, ...args, ...users]
}

/** The folder of `go -C DIR test`. */
function changedDir({head, compiled}: GoTest): string {
  return (!compiled && head.length > 2 && head.at(-2)?.replace(/^-C=/, '')) || '.'
}

/** Packages with the same flags share a process. */
function joined(parts: readonly Part[]): Part[] {
  return [...groupBy(parts, ({packages, ...flags}) => JSON.stringify(flags)).values()]
    .flatMap(alike => inBatches(alike, ({packages}) => String(packages)))
    .flatMap(alike => (alike[0] ? {...alike[0], packages: alike.flatMap(({packages = []}) => packages)} : []))
}

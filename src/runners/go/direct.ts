import {mkdir} from 'node:fs/promises'
import {join} from 'node:path'
import {type Arguments, dropFlags, joinArguments} from '../../command/flags.ts'
import {groupBy, unique} from '../../system/collections.ts'
import type {Command, Driver, Request, RunnerContext, Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {COVERAGE_FLAGS, flagValue, type GoTest, isOn, PROFILE_FLAGS, readTestArguments, writingInto} from './command.ts'
import {type GoLaunch, observeGo} from './observation.ts'
import {listPackages} from './packages.ts'
import {type Choice, choose, chooseInContext, inPackage, inParts, selectorFlags} from './selection.ts'
import {countDeclarations} from './sources.ts'
import {type GoCase, type GoSelector, topOf} from './subtests.ts'

export type GoDriver = Driver<GoSelector, GoLaunch>

/** What one process is to run. */
interface Part {
  readonly choice: Choice
  readonly packages: readonly string[]
}

const REPLACED = ['run', 'skip', 'count', 'shuffle', 'json']
const FILE_FLAGS = [...PROFILE_FLAGS, 'coverprofile', 'gocoverdir', 'trace']
/** The package of `go test a_test.go`. */
const FILES = 'command-line-arguments'

/**
 * Plans and reads Go tests for any program that starts them. A launch holds only the tests' arguments, and for a first
 * run only those to add to the user's; `startedBy` completes it.
 */
export function goTests(test: GoTest, command: Command, context: RunnerContext): GoDriver {
  const goFlags = test.compiled ? '' : (command.env.GOFLAGS ?? context.env.GOFLAGS ?? '')
  const inherited = readTestArguments(goFlags.split(/\s+/)).flags
  const flags: Arguments = {items: [...inherited.items, ...test.flags.items], rest: []}
  const user = {run: flagValue(flags, 'run'), skip: flagValue(flags, 'skip')}
  const count = Math.max(1, Number(flagValue(flags, 'count')) || 1)
  const shuffle = flagValue(flags, 'shuffle')
  const {compiled} = test
  const settings = {
    compiled,
    count,
    cpus: flagValue(flags, 'cpu')?.split(',').length,
    benchmarks: !!flagValue(flags, 'bench')
  }
  const spell = (flag: string): string => (test.compiled ? `-test.${flag}` : `-${flag}`)
  const seeding = (seed: string | undefined): string[] => (seed ? [`shuffle=${seed === 'random' ? 'on' : seed}`] : [])

  function argsFor({choice, packages}: Part, seed: string | undefined, own: Arguments, more: string[] = []): string[] {
    return [
      ...[`count=${count}`, ...more, ...seeding(seed), ...selectorFlags(choice, user)].map(spell),
      ...(test.compiled || packages.includes(FILES) ? test.packages : packages),
      ...joinArguments(dropFlags(own, ...REPLACED))
    ]
  }

  /** The user's flags without all that a retry does not need. */
  function retryArgs(part: Part, seed: string | undefined, whole = false): string[] {
    const dropped = ['failfast', ...FILE_FLAGS, ...(part.choice.benchmarks ? [] : ['bench'])]
    return argsFor(part, seed, dropFlags(test.flags, ...dropped, ...(whole ? [] : COVERAGE_FLAGS)), [
      ...(isOn(inherited, 'failfast') ? ['failfast=false'] : []),
      // TestMain may have failed over coverage, and must not pass for want of it.
      ...(whole && !test.compiled && flagValue(flags, 'coverprofile') ? ['cover'] : [])
    ])
  }

  function contextArgs(part: Part, seed: string | undefined, dir: string): string[] {
    const whole = !part.choice.run && part.choice.skip.length === 0
    const own = dropFlags(test.flags, 'o', ...(whole ? [] : COVERAGE_FLAGS))
    return argsFor(part, seed, writingInto(dir, own, FILE_FLAGS))
  }

  async function selected(request: Selection<GoSelector>): Promise<Part[]> {
    const groups = unique([...request.tests, ...request.gaps].map(item => item.group))
    if (test.compiled) return [{choice: choose(request), packages: []}]
    if (groups.includes(undefined) || (request.scope === 'all' && request.tests.length > 0)) {
      return [{choice: choose(request, await countDeclarations(context.cwd)), packages: test.packages}]
    }
    return joined(
      groups.map((group = '') => ({choice: choose(inPackage(request, group)), packages: [group]})),
      request
    )
  }

  /** One process, as in the first run, unless packages need different seeds or have namesakes to skip. */
  function inContext(request: Whole<GoSelector>): Part[] {
    const {part, known, avoid} = request
    const choice = chooseInContext(request)
    const oneSeed = unique(known.flatMap(({selector}) => selector?.seed ?? [])).length < 2
    if (!part && oneSeed && avoid.every(({name}) => choice.skip.includes(name)))
      return [{choice, packages: test.packages}]
    const groups = part ? [...part.groups, ...part.tests.map(({group}) => group)] : known.map(({group}) => group)
    const each = unique(groups).map((group = '') => ({choice: chooseInContext(request, [group]), packages: [group]}))
    return joined(each, request)
  }

  async function plan(request: Request<GoSelector>, dir: string): Promise<GoLaunch[]> {
    if (request.kind === 'list') return []
    const failFast = request.kind !== 'select' && isOn(flags, 'failfast')
    if (request.kind === 'first') return [{...settings, failFast, dir, args: seeding(request.seed).map(spell)}]
    const parts = request.kind === 'select' ? await selected(request) : inContext(request)
    const split = parts.flatMap(part => inParts(part.choice).map(choice => ({...part, choice})))
    return Promise.all(
      split.map(async (part, index) => {
        const {choice} = part
        const own = join(dir, `${index + 1}`)
        await mkdir(own)
        const seed = seedFor(part, request)
        const whole = request.kind === 'select' && !choice.run && request.scope === 'test' && choice.covers.length > 0
        const args = request.kind === 'select' ? retryArgs(part, seed, whole) : contextArgs(part, seed, own)
        const benchmarks = settings.benchmarks && (request.kind !== 'select' || choice.benchmarks)
        return {...settings, benchmarks, failFast, dir: own, args, choice, covers: choice.covers}
      })
    )
  }

  const list = (): ReturnType<typeof listPackages> => listPackages(test, command, context)
  return {
    plan,
    read: async ended => ({...(await observeGo(ended, list, context)), version: (await list())?.[0]?.version}),
    finishesWhileRetrying: true,
    reproduce({name, group, hook}, {seed}) {
      const benchmarks = name.startsWith('Benchmark')
      const choice = {run: hook ? undefined : [topOf(name)], skip: [], covers: [], gaps: [], benchmarks}
      return [...test.head, ...retryArgs({choice, packages: group ? [group] : test.packages}, seed)]
    },
    order: {
      seed: shuffle === 'on' ? 'random' : shuffle === 'off' ? undefined : shuffle,
      seedFlag: spell('shuffle=N'),
      parallel: false,
      ...byName(context)
    }
  }
}

/** The driver with each launch's arguments made into a command. */
export function startedBy(driver: GoDriver, start: (launch: GoLaunch, request: Request) => GoLaunch): GoDriver {
  return {...driver, plan: async (request, dir) => (await driver.plan(request, dir)).map(one => start(one, request))}
}

/** `go test` needs no listing: `-run` takes a function's name, and finds it in any package. */
export function byName({cwd}: RunnerContext): Pick<NonNullable<GoDriver['order']>, 'subtests' | 'byName' | 'declared'> {
  const attempts = [{status: 'skipped', seconds: 0, message: ''}] as const
  const functionsIn = (text: string): string[] =>
    text.match(/(?<=^|::|[ .])(?:Test|Example|Fuzz)[\p{L}\p{N}_]*/gu) ?? []
  return {
    subtests: true,
    byName: names =>
      unique(names.flatMap(functionsIn)).map((name): GoCase => ({id: name, name, suite: '', classname: '', attempts})),
    declared: async () => [...(await countDeclarations(cwd)).keys()]
  }
}

/** A seed that no package drew is the caller's choice. */
function seedFor({packages}: Part, {known, seed}: Selection<GoSelector> | Whole<GoSelector>): string | undefined {
  const drawn = known.filter(test => test.selector?.seed)
  if (!drawn.some(test => test.selector?.seed === seed)) return seed
  return drawn.find(test => packages.includes(test.group ?? ''))?.selector?.seed ?? seed
}

/** Packages with the same flags share a process. */
function joined(parts: readonly Part[], request: Selection<GoSelector> | Whole<GoSelector>): Part[] {
  const flagsOf = (part: Part): string =>
    JSON.stringify([part.choice.run, part.choice.skip, part.choice.benchmarks, seedFor(part, request)])
  return [...groupBy(parts, flagsOf).values()]
    .flatMap(alike => inBatches(alike, ({packages}) => packages.join()))
    .map(alike => ({
      packages: alike.flatMap(({packages}) => packages),
      choice: {
        skip: [],
        ...alike[0]?.choice,
        covers: alike.flatMap(({choice}) => choice.covers),
        gaps: alike.flatMap(({choice}) => choice.gaps)
      }
    }))
}

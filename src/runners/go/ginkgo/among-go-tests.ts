// Ginkgo suites under a `go test` that cannot be given Ginkgo's flags, since its other packages would refuse them.
// Each test binary is started through a script, which adds the flags for its own package.
import {readdir, realpath, stat, writeFile} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {hasFlag, joinArguments} from '../../../command/flags.ts'
import {markFiles} from '../../../junit/fresh.ts'
import {hasFailed} from '../../../results/status.ts'
import {type Attempt, caseKey, type Gap, type Problem, type Report, type TestCase} from '../../../results/test.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import {quoteWords} from '../../../system/text.ts'
import type {Command, Observation, Request, RunnerContext} from '../../runner.ts'
import {flagValue, type GoTest} from '../command.ts'
import type {GoDriver} from '../direct.ts'
import type {GoLaunch} from '../observation.ts'
import {type GoPackage, listPackages} from '../packages.ts'
import type {GoSelector} from '../subtests.ts'
import {hasGinkgo, namesGinkgo, readPassed} from './command.ts'
import {REPORTS} from './direct.ts'
import {gapsIn, type SuiteOutcome} from './gaps.ts'
import {readJsonReports} from './json-report.ts'
import {FLAGS_EACH, timeFormat} from './launch.ts'
import {carriedFlags, everything, type SpecSelection, selectInContext, selectSpecs, toFlags} from './selection.ts'
import {reproducing, type SpecSelector, specPattern} from './specs.ts'
import {folderOf, leftOpen, readSuite, suiteProblems} from './suite.ts'

type Selector = GoSelector & SpecSelector
type Case = TestCase<Selector>

/** One package's suite in one launch. */
interface Suite extends GoPackage {
  readonly selection?: SpecSelection
  /** The fresh JUnit reports, one for each process, oldest first; and the JSON reports. */
  find(kind: 'junit' | 'json'): Promise<string[]>
}

/** The driver of Go tests, with each suite's specs in place of the Go test that runs it. */
export async function withSuites(
  driver: GoDriver,
  test: GoTest,
  command: Command,
  context: RunnerContext
): Promise<GoDriver> {
  const env = {...context.env, ...command.env}
  if (process.platform === 'win32' || hasFlag(test.flags, 'exec') || env.GOFLAGS?.includes('-exec')) return driver
  const packages = ((await listPackages(test, command, context)) ?? []).filter(one => hasGinkgo(one, 2))
  if (packages.length === 0) return driver
  const passed = readPassed(joinArguments(test.flags).filter(word => word !== '--'))
  const suitesOf = new Map<string, Suite[]>()

  async function prepare(launch: GoLaunch, request: Request<Selector>): Promise<GoLaunch> {
    const isFresh = markFiles()
    const theirs = (name: string): string | undefined => flagValue(passed, `ginkgo.${name}`)
    const suites: Suite[] = []
    const branches: string[] = []
    for (const [index, one] of packages.entries()) {
      const {selection, flags} = planSuite(request, one.path)
      // The first run writes the user's own reports, and a rerun must not.
      const kept = (kind: string): string | undefined => (selection ? undefined : theirs(`${kind}-report`))
      const blanked = selection ? REPORTS.filter(theirs).map(name => `${name}=`) : []
      const words = [
        quoteWords([...blanked, ...flags].map(flag => `--ginkgo.${flag}`)),
        ...['junit', 'json'].map(kind =>
          kept(kind) ? '' : `${quoteWords([`--ginkgo.${kind}-report=${join(launch.dir, `${index}-`)}`])}$$.${kind}`
        )
      ].join(' ')
      // Of two flags the last counts, but none counts after a word that is no flag.
      const args = namesGinkgo(passed) ? `"$@" ${words}` : `${words} "$@"`
      branches.push(`${quoteWords([await realpath(one.dir)])}) exec "$binary" ${args} ;;`)
      const find = async (kind: string): Promise<string[]> => {
        const name = kept(kind)
        return name ? [resolve(one.dir, name)].filter(isFresh) : filesIn(launch.dir, `${index}-`, `.${kind}`)
      }
      suites.push({...one, selection, find})
    }
    const script = join(launch.dir, 'exec.sh')
    const lines = ['binary=$1', 'shift', 'case $(pwd -P) in', ...branches, 'esac']
    await writeFile(script, [...lines, 'exec "$binary" "$@"\n'].join('\n'))
    suitesOf.set(launch.dir, suites)
    return {
      ...launch,
      args: [`-exec=sh "${script}"`, ...launch.args],
      env: {...launch.env, ...timeFormat(env)}
    }
  }

  return {
    ...driver,
    async plan(request, dir) {
      return Promise.all((await driver.plan(asGoTests(request), dir)).map(launch => prepare(launch, request)))
    },
    async read(ended) {
      const suites = suitesOf.get(ended.launch?.dir ?? '') ?? []
      const read = await Promise.all(suites.map(suite => readProcesses(suite, ended.request, context)))
      const folders = new Set(read.flat().map(({outcome}) => folderOf(outcome.info)))
      const isCopy = ({suites}: Report<Selector>): boolean =>
        suites.length > 0 && suites.every(info => folders.has(folderOf(info)))
      const reports = ended.reports.filter(report => !isCopy(report))
      const seen = await driver.read({...ended, request: asGoTests(ended.request), reports})
      return suites.reduce((all, suite, index) => withSpecs(all, suite, read[index] ?? [], ended.request), seen)
    },
    order: driver.order && {
      ...driver.order,
      // A name that is no Go function's may be a spec's, and a hook stands for its whole package.
      byName(names) {
        const functions = driver.order?.byName?.(names) ?? []
        const attempts = [{status: 'skipped', seconds: 0, message: ''}] as const
        const whole = ({path: group}: GoPackage): Case => ({
          id: group,
          suite: group,
          classname: group,
          name: 'TestMain',
          group,
          hook: true,
          attempts
        })
        return functions.length > 0 ? functions : packages.map(whole)
      }
    },
    reproduce(test: Case, manner) {
      const argv = driver.reproduce?.(goTestOf(test), manner) ?? []
      const seed = test.selector?.suiteSeed
      const flags = [...(seed ? [`seed=${seed}`] : []), ...(test.hook ? [] : [`focus=${reproducing(test)}`])]
      return test.outer ? [...argv, ...flags.map(flag => `-ginkgo.${flag}`)] : argv
    }
  }
}

async function filesIn(dir: string, start: string, end: string): Promise<string[]> {
  const names = (await readdir(dir)).filter(name => name.startsWith(start) && name.endsWith(end))
  const files = await Promise.all(names.map(name => join(dir, name)).map(async path => ({path, ...(await stat(path))})))
  return files.sort((a, b) => a.mtimeMs - b.mtimeMs).map(({path}) => path)
}

/** For a spec, the Go test that runs it. That never counts as finished: Ginkgo's own flags leave out what has run. */
function goTestOf(test: Case): Case {
  const {outer, group, selector} = test
  return outer ? {...outer, group, selector, attempts: [{status: 'skipped', seconds: 0, message: ''}]} : test
}

function asGoTests(request: Request<Selector>): Request<Selector> {
  if (!('known' in request)) return request
  const once = (tests: readonly Case[]): Case[] => [...new Map(tests.map(test => [caseKey(test), test])).values()]
  const outers = (tests: readonly Case[]): Case[] => {
    // A failed spec's selector holds what the Go test's rerun needs, so it comes last.
    const specs = tests.filter(test => test.outer).sort((a, b) => Number(hasFailed(a)) - Number(hasFailed(b)))
    const standIns = once(specs.map(goTestOf))
    const replaced = new Set(standIns.map(caseKey))
    return [...tests.filter(test => !test.outer && !replaced.has(caseKey(test))), ...standIns]
  }
  const common = {known: outers(request.known), except: request.except.filter(test => !test.outer)}
  if (request.kind === 'whole') {
    return {...request, ...common, part: request.part && {...request.part, tests: outers(request.part.tests)}}
  }
  const gaps = request.gaps.map(gap => ({
    ...gap,
    tests: gap.tests && outers(gap.tests),
    waitsFor: gap.waitsFor && outers(gap.waitsFor)
  }))
  return {...request, ...common, tests: outers(request.tests), gaps}
}

/** Ginkgo's flags for the suite of one package. */
function planSuite(request: Request<Selector>, group: string): {selection?: SpecSelection; flags: string[]} {
  if (!('known' in request)) return {flags: []}
  const specs = (tests: readonly Case[]): Case[] => tests.filter(test => test.outer && test.group === group)
  const known = specs(request.known)
  const own = {
    known,
    avoid: specs(request.avoid),
    seed: known.find(test => test.selector?.suiteSeed)?.selector?.suiteSeed
  }
  const whole = everything(own)
  const covers =
    request.kind === 'select' && request.scope === 'test'
      ? request.tests.flatMap(test => (test.hook ? (test.group ?? []) : []))
      : 'all'
  let selected = whole
  if (request.kind === 'whole') {
    const tests = specs(request.part?.tests ?? [])
    if (tests.length > 0) selected = selectInContext({...request, ...own, part: {groups: [], tests}}, true, false)
  } else if (known.length > 0 && covers !== 'all' && !covers?.includes(group)) {
    const gaps = request.gaps
      .filter(gap => (gap.group ?? group) === group && (gap.tests ?? gap.waitsFor ?? []).every(test => test.outer))
      .map(gap => ({...gap, group}))
    const asked = [...request.tests, ...request.gaps.flatMap(gap => gap.tests ?? gap.waitsFor ?? [])]
    const isOuter = (test: Case): boolean => test.id === known[0]?.outer?.id
    if (!asked.some(isOuter)) selected = selectSpecs({...request, ...own, tests: specs(request.tests), gaps}, true)
  }
  // One process cannot take a focus in parts.
  const parts = toFlags(selected, specPattern, FLAGS_EACH)
  const [{selection = whole, flags = []} = {}] = parts.length > 1 ? toFlags(whole, specPattern, FLAGS_EACH) : parts
  const retrying = request.kind === 'select' ? ['fail-fast=false'] : []
  const emptied = known.some(test => test.selector?.nonEmpty) ? ['fail-on-empty=false'] : []
  return {selection, flags: [...retrying, ...emptied, ...carriedFlags(own), ...flags]}
}

interface Process {
  readonly report: Report<Selector>
  readonly outcome: SuiteOutcome
  readonly problems: readonly Problem[]
}

/** There are several where gotestsum reran the suite. */
async function readProcesses(suite: Suite, request: Request<Selector>, context: RunnerContext): Promise<Process[]> {
  const json = await suite.find('json')
  const processes: Process[] = []
  for (const [index, path] of (await suite.find('junit')).entries()) {
    const report: Report<Selector> = await context.readReport(path)
    const [info] = report.suites
    if (!info) continue
    const cases = report.cases.map(test => ({...test, group: suite.path}))
    const sides = await readJsonReports(json.slice(index, index + 1))
    const outcome = await readSuite({info, group: suite.path, cases}, sides, request, true)
    processes.push({report, outcome, problems: suiteProblems(report.problems, [outcome], request)})
  }
  return processes
}

/** Adds a suite's specs. Its Go test stays only if it has a failure that they do not explain, or had one before. */
function withSpecs(
  seen: Observation<Selector>,
  {path, selection}: Suite,
  processes: readonly Process[],
  request: Request<Selector>
): Observation<Selector> {
  const goTest = seen.cases.find(test => test.group === path && test.selector?.suite)
  const last = processes.at(-1)
  if (!goTest || !last) return seen
  const {id, suite, classname, name, attempts} = goTest
  const {seed} = goTest.selector ?? {}
  const suiteSeed = last.outcome.info.properties.RandomSeed
  const placed = (test: Case): Case => ({
    ...test,
    outer: {id, suite, classname, name},
    ...(goTest.retryScope && {retryScope: goTest.retryScope}),
    selector: {...test.selector, suiteSeed, ...(seed && {seed})}
  })
  const specs = joinAttempts(processes.map(({outcome}) => outcome.cases)).map(placed)
  const explains = (process: Process | undefined): boolean =>
    process !== undefined && (process.outcome.cases.some(hasFailed) || process.problems.length > 0)
  const explained = attempts.every(
    ({status, race}, index) =>
      status !== 'failed' || (goTest.selector?.suite === 'quiet' && !race && explains(processes[index]))
  )
  const known = 'known' in request ? request.known : []
  const asked = [...known, ...(request.kind === 'select' ? request.tests : [])]
  const stays =
    !explained ||
    attempts.length !== processes.length ||
    asked.some(test => !test.outer && test.name === name && (test.group ?? path) === path)
  const asEcho = (attempt: Attempt): Attempt =>
    attempt.status === 'failed' ? {...attempt, echo: true, message: 'A spec failed.'} : attempt
  const kept = explained && attempts.length === processes.length ? {...goTest, attempts: attempts.map(asEcho)} : goTest
  const forSpecs = (gap: Gap<Selector>): Gap<Selector> =>
    explained && gap.waitsFor?.includes(goTest)
      ? {...gap, waitsFor: [...gap.waitsFor.filter(test => test !== goTest), ...specs.filter(hasFailed)]}
      : gap
  const knownSpecs = known.filter(test => test.outer)
  const outcome = {...last.outcome, cases: last.outcome.cases.map(placed)}
  return {
    ...seen,
    own: [...(seen.own ?? []), ...processes.map(({report}) => report)],
    cases: [...seen.cases.filter(test => test !== goTest), ...(stays ? [kept] : []), ...specs],
    problems: [...seen.problems, ...unique(processes.flatMap(({problems}) => problems))],
    gaps: [
      ...seen.gaps.map(forSpecs),
      ...gapsIn(outcome, selection, knownSpecs),
      ...leftOpen(selection, [outcome], knownSpecs, false)
    ]
  }
}

/** Makes one test of each spec's runs in several processes. Namesakes are told apart by their order. */
function joinAttempts([first = [], ...later]: readonly (readonly Case[])[]): Case[] {
  return later.reduce<Case[]>(
    (tests, cases) => {
      const queues = groupBy(cases, caseKey)
      const joined = tests.map(test => {
        const next = queues.get(caseKey(test))?.shift()
        const earlier = test.attempts.filter(({status}) => status !== 'skipped')
        return next ? {...test, attempts: [...earlier, ...next.attempts]} : test
      })
      return [...joined, ...[...queues.values()].flat()]
    },
    [...first]
  )
}

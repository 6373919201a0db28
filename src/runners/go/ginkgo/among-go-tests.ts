// Ginkgo suites under a `go test` that cannot be given Ginkgo's flags, since its other packages would refuse them.
// The plug-in adds them inside each suite's process.
import {readdir, stat} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {flagValue, hasFlag, joinArguments} from '../../../command/flags.ts'
import {hasFailed} from '../../../results/status.ts'
import {type Attempt, caseKey, type Gap, type Problem, type Report, type TestCase} from '../../../results/test.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import type {Collected, Ended, Observation, Request, Selection} from '../../runner.ts'
import type {GoInvocation} from '../command.ts'
import {type GoDriver, goTests} from '../driver.ts'
import type {GoLaunch} from '../observation.ts'
import {type GoPackage, listPackages} from '../packages.ts'
import {neverPassed} from '../selection.ts'
import {type GoSelector, unrunTest} from '../subtests.ts'
import {hasGinkgo, namesGinkgo, REPORTS, readPassed} from './command.ts'
import {gapsIn, type SuiteOutcome} from './gaps.ts'
import {FLAGS_EACH, readEither} from './launch.ts'
import {followingSpecs, PID, plugInFlags} from './live-specs.ts'
import {allBut, type SpecSelection, selectSpecs, stillFailing, toFlags, usersFocus} from './selection.ts'
import {reproducing, type SpecSelector, specPattern} from './specs.ts'
import {readSuite, suiteProblems, unreachedSuites} from './suite.ts'
import {folderOf} from './suite-properties.ts'

type Selector = GoSelector & SpecSelector
type Case = TestCase<Selector>

/** One start of one package's suite. There are several where gotestsum reran it. */
interface Process {
  readonly report: Report<Selector>
  readonly outcome: SuiteOutcome
  readonly problems: readonly Problem[]
}

const FORMATS = ['json', 'junit'] as const

/** The driver of Go tests, with each suite's specs in place of the Go test that runs it. */
export async function withSuites(invocation: GoInvocation): Promise<GoDriver> {
  const {test, command, context, goFlags} = invocation
  const driver = goTests(invocation)
  const packages = ((await listPackages(test, command, context)) ?? []).filter(one => hasGinkgo(one, 2))
  if (packages.length === 0) return driver
  const passed = readPassed(joinArguments(test.flags).filter(word => word !== '--'))
  /** The user's name for a report, if the launch is to write theirs. */
  const theirs = (flag: string, {choice, writesFiles = !choice}: GoLaunch): string | undefined =>
    writesFiles ? flagValue(passed, `ginkgo.${flag}`) : undefined
  const prefixOf = (one: GoPackage): string => `suite-${packages.indexOf(one)}-`

  async function prepare(launch: GoLaunch, request: Request<Selector>): Promise<GoLaunch> {
    const blanked = REPORTS.filter(flag => hasFlag(passed, `ginkgo.${flag}`) && !theirs(flag, launch))
    const hosts = packages.map(one => {
      const reports = FORMATS.filter(format => !theirs(`${format}-report`, launch)).map(
        format => `${format}-report=${join(launch.dir, `${prefixOf(one)}${PID}.${format}`)}`
      )
      const flags = [...blanked.map(flag => `${flag}=`), ...planSuite(request, one.path).flags, ...reports]
      const words = flags.map(flag => `--ginkgo.${flag}`)
      // Of two flags the last counts, but none counts after a word that is no flag.
      return {...one, added: namesGinkgo(passed) ? {after: words} : {before: words}}
    })
    const plugIn = await plugInFlags(hosts, [goFlags, ...command.argv], launch.dir)
    const following = await followingSpecs(launch.dir, {...context.env, ...command.env})
    return {...launch, ...following, args: [...plugIn, ...launch.args]}
  }

  /** A report of the user's holds only the last. */
  async function processesOf(one: GoPackage, ended: Ended<Selector, GoLaunch>): Promise<Process[]> {
    const {request, launch} = ended
    if (!launch) return []
    const [json, xml] = await Promise.all(
      FORMATS.map(format => {
        const name = theirs(`${format}-report`, launch)
        return name ? ended.collect([resolve(one.dir, name)]) : filesIn(launch.dir, prefixOf(one), `.${format}`)
      })
    )
    const reports = await readEither({json, xml, output: join(launch.dir, `${prefixOf(one)}output`)}, ended, context)
    return reports.flatMap(report =>
      report.suites.slice(0, 1).map(info => {
        const cases = report.cases.map(test => ({...test, group: one.path}))
        const outcome = readSuite({info, group: one.path, cases}, request, true)
        return {report, outcome, problems: suiteProblems(report.problems, [outcome], request)}
      })
    )
  }

  return {
    ...driver,
    async plan(request, dir) {
      return Promise.all((await driver.plan(asGoTests(request), dir)).map(launch => prepare(launch, request)))
    },
    async read(ended) {
      const read = await Promise.all(packages.map(one => processesOf(one, ended)))
      const folders = new Set(read.flat().map(({outcome}) => folderOf(outcome.info)))
      const isCopy = ({suites}: Report<Selector>): boolean =>
        suites.length > 0 && suites.every(info => folders.has(folderOf(info)))
      const reports = ended.reports.filter(report => !isCopy(report))
      const seen = await driver.read({...ended, request: asGoTests(ended.request), reports})
      return packages.reduce((all, {path}, index) => withSpecs(all, path, read[index] ?? [], ended.request), seen)
    },
    order: driver.order && {
      ...driver.order,
      // A name that is no Go function's may be a spec's, and a hook stands for its whole package.
      byName(names) {
        const functions = driver.order?.byName?.(names) ?? []
        const hooks = packages.map(({path}) => ({...unrunTest('TestMain', path), hook: true}))
        return functions.length > 0 ? functions : hooks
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

/** Oldest first. */
async function filesIn(dir: string, start: string, end: string): Promise<Collected[]> {
  const names = (await readdir(dir)).filter(name => name.startsWith(start) && name.endsWith(end))
  const files = await Promise.all(names.map(name => join(dir, name)).map(async path => ({path, ...(await stat(path))})))
  return files.sort((a, b) => a.mtimeMs - b.mtimeMs).map(({path}) => ({path, copy: path}))
}

/** For a spec, the Go test that runs it. That never counts as finished: Ginkgo's own flags leave out what has run. */
function goTestOf(test: Case): Case {
  const {outer, group, selector} = test
  return outer ? {...outer, group, selector, attempts: [{status: 'skipped', seconds: 0, message: ''}]} : test
}

function asGoTests(request: Request<Selector>): Request<Selector> {
  if (!('known' in request)) return request
  const outers = (tests: readonly Case[]): Case[] => {
    const standIns = new Map(tests.flatMap(test => (test.outer ? goTestOf(test) : [])).map(one => [caseKey(one), one]))
    return [...tests.filter(test => !test.outer && !standIns.has(caseKey(test))), ...standIns.values()]
  }
  const known = outers(request.known)
  const isSuite = (test: Case): boolean => test.selector?.suite !== undefined
  const except = request.except.filter(test => !test.outer && (!isSuite(test) || neverPassed(test)))
  return {...request, known, except, ...(request.kind === 'select' && {tests: outers(request.tests)})}
}

/** Ginkgo's flags for the suite of one package. */
function planSuite(request: Request<Selector>, group: string): {selection?: SpecSelection; flags: string[]} {
  if (!('known' in request)) return {flags: []}
  const specs = (tests: readonly Case[]): Case[] => tests.filter(test => test.outer && test.group === group)
  const [known, except] = [specs(request.known), specs(request.except)]
  const inParts = (selection: SpecSelection) => toFlags(selection, known, {pattern: specPattern, flagsEach: FLAGS_EACH})
  const whole = inParts(allBut(request.kind === 'whole' ? except : stillFailing(except), known))
  const isGoTest = (test: Case): boolean => test.id === known[0]?.outer?.id
  const selected =
    request.kind === 'select' && known.length > 0 && !request.tests.some(isGoTest)
      ? inParts(selectSpecs({...inPackage(request, group), tests: specs(request.tests), known}, !!usersFocus(known)))
      : whole
  // One process cannot take a focus in parts.
  const [{selection, flags = []} = {}] = selected.length > 1 ? whole : selected
  const seed = known.find(test => test.selector?.suiteSeed)?.selector?.suiteSeed
  const emptied = known.some(test => test.selector?.nonEmpty) ? ['fail-on-empty=false'] : []
  return {selection, flags: ['fail-fast=false', ...emptied, ...(seed ? [`seed=${seed}`] : []), ...flags]}
}

function inPackage(request: Selection<Selector>, group: string): Selection<Selector> {
  return {...request, groups: request.groups === 'all' || request.groups.includes(group) ? [group] : []}
}

/** Adds a suite's specs. Its Go test stays only if it has a failure that they do not explain, or had one before. */
function withSpecs(
  seen: Observation<Selector>,
  path: string,
  processes: readonly Process[],
  request: Request<Selector>
): Observation<Selector> {
  const goTest = seen.cases.find(test => test.group === path && test.selector?.suite)
  const last = processes.at(-1)
  if (!goTest || !last) return seen
  const {id, suite, classname, name, attempts, retryScope} = goTest
  const suiteSeed = last.outcome.info.properties.RandomSeed
  const placed = (test: Case): Case => ({
    ...test,
    outer: {id, suite, classname, name},
    selector: {...test.selector, suiteSeed},
    ...(retryScope && {retryScope})
  })
  const specs = processes.reduce<Case[]>((tests, {outcome}) => joinAttempts(tests, outcome.cases), []).map(placed)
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
  const work = request.kind === 'select' && {...inPackage(request, path), known: knownSpecs}
  const unreached = work ? unreachedSuites(work, [outcome], false) : []
  return {
    ...seen,
    own: [...(seen.own ?? []), ...processes.map(({report}) => report)],
    cases: [...seen.cases.filter(test => test !== goTest), ...(stays ? [kept] : []), ...specs],
    problems: [...seen.problems, ...unique(processes.flatMap(({problems}) => problems))],
    gaps: [...seen.gaps.map(forSpecs), ...gapsIn(outcome, planSuite(request, path).selection, knownSpecs), ...unreached]
  }
}

/** Makes one test of a spec's runs in two processes. Namesakes are told apart by their order. */
function joinAttempts(tests: readonly Case[], later: readonly Case[]): Case[] {
  const queues = groupBy(later, caseKey)
  const joined = tests.map(test => {
    const next = queues.get(caseKey(test))?.shift()
    const earlier = test.attempts.filter(({status}) => status !== 'skipped')
    return next ? {...test, attempts: [...earlier, ...next.attempts]} : test
  })
  return [...joined, ...[...queues.values()].flat()]
}

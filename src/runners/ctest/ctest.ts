import {existsSync} from 'node:fs'
import {join, resolve} from 'node:path'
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
import {copyInto, type IsFresh, KeptFiles, markFiles} from '../../junit/fresh.ts'
import {noResults} from '../../results/fold.ts'
import {hadItsTurn} from '../../results/status.ts'
import type {Problem, TestCase} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {succeeded} from '../../system/process.ts'
import {escapeRegExp} from '../../system/text.ts'
import {casesOnce} from '../copies.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext, Selection, Whole} from '../runner.ts'
import {inBatches, testsInPart} from '../selection.ts'
import {byNames} from '../unknown.ts'
import {ctestDialect} from './dialect.ts'
import {ctestOutcome} from './outcome.ts'

interface CtestLaunch extends Launch {
  readonly dir?: string
  readonly isFresh?: IsFresh
  /** The first run's, to be put back. */
  readonly logs?: KeptFiles
}

/** Flags that choose tests by name or number. A label or an exclusion holds for any of the first run's tests. */
const CHOOSING = ['R', 'tests-regex', 'I', 'tests-information', 'tests-from-file', 'rerun-failed', 'U', 'union']
const WITH_VALUE =
  'R tests-regex I tests-information tests-from-file T test-action test-dir output-junit O output-log'.split(' ')
/** Listings, and the modes that build, or submit to a dashboard. */
const NO_PLAIN_RUN =
  /^(-(N|h|H|help|version|D|M|S|SP)|--(show-only|help|version|print-labels|list-presets|dashboard|test-model|script|build-and-test)\b.*)$/
const LOGS = ['LastTest.log', 'LastTestsFailed.log', 'LastTestsDisabled.log', 'CTestCostData.txt']
/** CTest cannot compile a much longer pattern, and then runs nothing. */
const PATTERN_BYTES = 4000
const TESTS_FAILED = 8
const OVERWRITTEN: Problem = {
  kind: 'no-report',
  message: 'The script gives "$@" to CTest more than once, so one report replaced another. Use one step for each.'
}

export const ctest: Runner = {
  name: 'ctest',
  oldest: '3.21',
  dialects: [ctestDialect],
  catching: {programs: {ctest: ['*']}},
  async parse({argv, env}, context) {
    const direct = findProgram(argv, /^ctest3?$/)
    if (!direct || direct.args.some(word => NO_PLAIN_RUN.test(word))) return undefined
    if (flagValues(flagsOf(direct), 'T', 'test-action').some(step => !/^(test|memcheck)$/i.test(step))) return undefined
    const {stdout} = await context.probe({argv: [...direct.head, '--version'], env})
    const version = /^ctest3? version ([\d.]+)/.exec(stdout)?.[1]
    if (!/^(2\.|3\.(1?\d|20)\.)/.test(version ?? '')) return new CtestDriver(context, direct, version)
    context.log.warn(`CTest ${version} writes no JUnit, so its tests cannot be rerun. Use 3.21 or later.`)
    return undefined
  },
  behindScript: context => new CtestDriver(context)
}

function flagsOf(direct: Launched | undefined): Arguments {
  return splitArguments(direct?.args ?? [], {takesValue: name => WITH_VALUE.includes(name), style: 'go'})
}

class CtestDriver implements Driver<object, CtestLaunch> {
  private readonly flags: Arguments
  /** Where CTest keeps its logs, and where a relative --output-junit counts from. */
  private buildDir: string

  constructor(
    private readonly context: RunnerContext,
    private readonly direct?: Launched,
    private readonly version?: string
  ) {
    this.flags = flagsOf(direct)
    this.buildDir = resolve(context.cwd, flagValues(this.flags, 'test-dir').at(-1) ?? '.')
  }

  async plan(request: Request, dir: string): Promise<CtestLaunch[]> {
    if (request.kind === 'list') return []
    // Scripts that were written for a runner without a driver expect names in "$@".
    if (!this.direct && this.context.named !== 'ctest') {
      if (request.kind !== 'select') return []
      return byNames([...request.tests, ...request.gaps.flatMap(gap => gap.tests ?? [])], request)
    }
    if (request.kind !== 'first') return this.rerun(request, dir)
    const launch = this.launch(dir, this.flags, [])
    // Only CTest knows a preset's folder. It says so at the start.
    let start = ''
    const watch = (text: string): void => {
      if (start.length < 4096) start += text
      this.buildDir = /^Test project (.+)\r?\n/m.exec(start)?.[1] ?? this.buildDir
    }
    return [{...launch, watch, isFresh: markFiles()}]
  }

  async read({request, launch, exit, reports, console: output}: Ended<object, CtestLaunch>): Promise<Observation> {
    for (const warning of (await launch?.logs?.restore()) ?? []) this.context.log.warn(warning)
    const path = launch?.dir && join(launch.dir, 'junit.xml')
    const named = flagValues(this.flags, 'output-junit').at(-1)
    const users = named && resolve(this.buildDir, named)
    if (path && users && launch.isFresh?.(users)) await copyInto(users, path)
    const own = path && existsSync(path) ? [await this.context.readReport(path)] : []
    // In a folder without tests, CTest writes no report.
    if (launch?.dir && own.length === 0 && this.context.caught && exit && succeeded(exit))
      own.push(noResults('ctest', launch.dir))
    const mayStop = !this.direct || hasFlag(this.flags, 'stop-on-failure', 'preset')
    const {cases, gaps, problems} = ctestOutcome(casesOnce(own, reports), output, mayStop)
    const starts = output.match(/^Test project /gm)?.length ?? 0
    if (!this.direct && own.length > 0 && starts > 1) problems.push(OVERWRITTEN)
    const retried = request.kind === 'select' && request.tests.length > 0
    return {
      cases,
      own,
      // A retry does not run what --stop-on-failure cut off.
      gaps: [...gaps, ...(retried ? request.gaps.filter(gap => !gap.tests) : [])],
      problems: [...[...own, ...reports].flatMap(report => report.problems), ...problems],
      statesCause: this.direct && exit?.kind === 'exited' && exit.code === TESTS_FAILED,
      starts,
      version: this.version
    }
  }

  reproduce({name}: TestCase<object>): string[] {
    const flags = joinArguments(dropFlags(this.flags, ...CHOOSING, 'output-junit'))
    return [...(this.direct?.head ?? ['ctest']), ...withFlags(flags, ['-R', patternFor([name])])]
  }

  private async rerun(request: Selection | Whole, dir: string): Promise<CtestLaunch[]> {
    const base = dropFlags(this.flags, 'stop-on-failure', 'output-junit', 'O', 'output-log')
    const names = await this.namesFor(request, base, dir)
    const flags = names ? dropFlags(base, ...CHOOSING) : base
    const selections = names
      ? inBatches(names, name => patternFor([name]), PATTERN_BYTES).map(batch => ['-R', patternFor(batch)])
      : [[]]
    return Promise.all(
      selections.map(async (added, index) => {
        const own = join(dir, `${index}`)
        return {...this.launch(own, flags, added), logs: await this.keepLogs(own)}
      })
    )
  }

  private async keepLogs(dir: string): Promise<KeptFiles> {
    const logs = new KeptFiles(join(dir, 'logs'))
    await logs.keep(LOGS.map(name => join(this.buildDir, 'Testing', 'Temporary', name)))
    return logs
  }

  /** Undefined means the user's own selection. */
  private async namesFor(request: Selection | Whole, base: Arguments, dir: string): Promise<string[] | undefined> {
    const {known, avoid} = request
    const namesOf = (tests: readonly TestCase<object>[]): string[] => unique(tests.map(test => test.name))
    if (request.kind === 'whole') {
      const avoided = new Set(avoid)
      const tests = testsInPart(request) ?? (avoid.length > 0 ? known.filter(test => !avoided.has(test)) : undefined)
      return tests && namesOf(tests)
    }
    const named = [...request.tests, ...request.gaps.flatMap(gap => gap.tests ?? [])]
    if (request.tests.length > 0 || request.gaps.every(gap => gap.tests)) {
      return byNames(named, request).flatMap(({args}) => args)
    }
    // A name that several tests share is finished only when all of them have had their turn.
    const turns = groupBy(known.filter(hadItsTurn), test => test.name)
    return (await this.listing(base, dir))?.filter(name => !turns.get(name)?.pop())
  }

  private async listing(base: Arguments, dir: string): Promise<string[] | undefined> {
    if (!this.direct) return undefined
    const argv = [...this.direct.head, ...withFlags(joinArguments(base), ['--show-only=json-v1'])]
    // Even a listing overwrites the log.
    const logs = await this.keepLogs(dir)
    try {
      const {tests}: {tests: {name: string}[]} = JSON.parse((await this.context.probe({argv, env: {}})).stdout)
      return tests.map(test => test.name)
    } catch {
      return undefined
    } finally {
      await logs.restore()
    }
  }

  private launch(dir: string, flags: Arguments, added: readonly string[]): CtestLaunch {
    const report = hasFlag(flags, 'output-junit') ? [] : ['--output-junit', join(dir, 'junit.xml')]
    return {dir, args: [...(this.direct?.head ?? []), ...withFlags(joinArguments(flags), [...added, ...report])]}
  }
}

/** CTest allows only nine groups, so this has none. */
function patternFor(names: readonly string[]): string {
  return names.map(name => `^${escapeRegExp(name)}$`).join('|')
}

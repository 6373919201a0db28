import {existsSync} from 'node:fs'
import {mkdir, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {
  type Arguments,
  dropFlags,
  dropPositionals,
  flagValues,
  hasFlag,
  joinArguments,
  splitArguments,
  withFlags
} from '../../command/flags.ts'
import {findProgram, type Launched} from '../../command/launchers.ts'
import {watchReports} from '../../junit/fresh.ts'
import {hasFailed, hasRun} from '../../results/status.ts'
import type {Gap, Problem, TestCase} from '../../results/test.ts'
import {unique} from '../../system/collections.ts'
import {casesOnce} from '../copies.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext} from '../runner.ts'
import {inBatches, testsInPart} from '../selection.ts'
import {configuredReports} from './config.ts'
import {nextestDialect} from './dialect.ts'
import {binariesOf, FILTERS, literal, narrowed, testsAre} from './filtersets.ts'

interface NextestSelector {
  /** The first run skipped no test, so a script has no filter that ours could widen. */
  readonly unfiltered?: boolean
}

type NextestCase = TestCase<NextestSelector>

interface NextestLaunch extends Launch {
  reports(): Promise<string[]>
}

const WITH_VALUE = `p package exclude bin example test bench F features build-jobs cargo-profile target target-dir
  manifest-path cargo-message-format config Z R rerun run-ignored partition platform-filter E filterset filter-expr j
  jobs test-threads retries flaky-result max-fail debugger tracer no-tests stress-count stress-duration failure-output
  success-output status-level final-status-level show-progress max-progress-running message-format color P profile
  message-format-version archive-file archive-format extract-to cargo-metadata workspace-remap binaries-metadata
  target-dir-remap build-dir-remap config-file user-config-file tool-config-file`.split(/\s+/)
const SYNTAX = {takesValue: (name: string): boolean => WITH_VALUE.includes(name)}
const FAIL_FAST = ['fail-fast', 'ff', 'no-fail-fast', 'nff', 'max-fail']
const SUMMARY = /^ *Summary \[[^\]\n]*\] \d+(\/\d+)? tests? run:(.*)/gm
const OVERWRITTEN: Problem = {
  kind: 'no-report',
  message:
    'The script starts nextest more than once, and a later report replaced one with failures. Use one step for each.'
}
const UNBUILT: Problem = {kind: 'build-error', message: 'nextest could not build or list the tests. See its output.'}
const EXIT = {noTests: 4, testsFailed: 100, buildFailed: 101, listFailed: 104}

export const nextest: Runner = {
  name: 'nextest',
  oldest: '0.9.100',
  dialects: [nextestDialect],
  catching: {programs: {cargo: ['*nextest *']}},
  async parse({argv}, context) {
    const cargo = findProgram(argv, /^cargo(-nextest)?$/)
    if (!cargo) return undefined
    const pastFlags = (args: readonly string[]): readonly string[] =>
      splitArguments(args, {...SYNTAX, stopAtPositional: true}).rest
    const [subcommand, ...own] = pastFlags(cargo.args.slice(cargo.args[0]?.startsWith('+') ? 1 : 0))
    const [verb, ...args] = pastFlags(own)
    if (subcommand !== 'nextest' || (verb !== 'run' && verb !== 'r')) return undefined
    if (hasFlag(splitArguments(args, SYNTAX), 'h', 'help', 'no-run')) return undefined
    return new NextestDriver(context, {...cargo, head: argv.slice(0, argv.length - args.length), args})
  },
  behindScript: context => new NextestDriver(context)
}

class NextestDriver implements Driver<NextestSelector, NextestLaunch> {
  private readonly flags: Arguments

  constructor(
    private readonly context: RunnerContext,
    private readonly direct?: Launched
  ) {
    this.flags = splitArguments(direct?.args ?? [], SYNTAX)
  }

  async plan(request: Request<NextestSelector>, dir: string): Promise<NextestLaunch[]> {
    if (request.kind === 'list') return []
    if (request.kind === 'first') return [await this.launch(dir, this.direct?.args ?? [], {rerun: false})]
    const base = dropFlags(this.flags, ...FAIL_FAST)
    const {scope = 'test', gaps = []} = request.kind === 'select' ? request : {}
    const tests = request.kind === 'select' ? request.tests : testsInPart(request)
    // nextest refuses the flag twice. A run that was cut short shows that the script does not hold it.
    const flagged = /no-fail-fast|max-fail/.test(this.context.script ?? '')
    const goOn = this.direct || (gaps.length > 0 && !flagged) ? ['--no-fail-fast'] : []
    const rerun = (args: readonly string[], index = 0): Promise<NextestLaunch> =>
      this.launch(join(dir, `${index}`), withFlags(args, goOn), {rerun: true})
    if (tests?.length === 0) return [await rerun(this.without(base, request.known.filter(hasRun), request.known))]
    if (!tests || scope === 'all' || tests.some(test => test.hook)) {
      return [{...(await rerun(this.without(base, request.avoid, request.known))), covers: 'all'}]
    }
    return Promise.all(
      inBatches(tests, test => testsAre([test]) + test.name).map((batch, index) =>
        rerun(
          scope === 'group' ? narrowed(dropFlags(base, 'partition'), binariesOf(batch)) : this.exactly(base, batch),
          index
        )
      )
    )
  }

  async read(ended: Ended<NextestSelector, NextestLaunch>): Promise<Observation<NextestSelector>> {
    const {request, launch, reports, console: output, exit} = ended
    const own = await Promise.all(((await launch?.reports()) ?? []).map(path => this.context.readReport(path)))
    const cases = casesOnce<NextestSelector>(own, reports)
    const summaries = [...output.matchAll(SUMMARY)].map(([, outOf, counts = '']) => ({cutShort: outOf, counts}))
    const code = exit?.kind === 'exited' ? exit.code : undefined
    const gaps: Gap<NextestSelector>[] = []
    if (summaries.some(({cutShort}) => cutShort))
      gaps.push({code: 'fail-fast', cause: 'nextest stopped at the failure'})
    else if (summaries.length === 0 && cases.some(hasFailed)) {
      gaps.push({code: 'fail-fast', cause: 'nextest may have stopped at the failure', suspected: true})
    }
    const problems = [...own, ...reports].flatMap(report => report.problems)
    const unbuilt = code === EXIT.buildFailed || code === EXIT.listFailed
    if (unbuilt && /^error: (could not compile|command .* exited|creating test list)/m.test(output))
      problems.push(UNBUILT)
    if (launch && summaries.slice(0, -1).some(({counts}) => /failed|timed out/.test(counts))) problems.push(OVERWRITTEN)
    const unfiltered = request.kind === 'first' && summaries.length === 1 && summaries[0]?.counts.includes(' 0 skipped')
    return {
      cases: cases.map(test => ({
        ...test,
        // A set-up script belongs to no one binary.
        ...(test.hook ? {group: undefined} : launch && {containers: modulesOf(test)}),
        ...(unfiltered && {selector: {unfiltered}})
      })),
      own,
      problems,
      gaps,
      starts: summaries.length,
      harmlessExit: (this.context.caught || request.kind !== 'first') && code === EXIT.noTests,
      statesCause: code === EXIT.testsFailed,
      version: request.kind === 'first' && code !== 0 ? await this.version() : undefined
    }
  }

  reproduce(test: NextestCase): string[] {
    return [...(this.direct?.head ?? ['cargo', 'nextest', 'run']), ...this.exactly(this.flags, [test])]
  }

  /** Its output does not tell. */
  private async version(): Promise<string | undefined> {
    const head = this.direct?.head
    const argv = head && [...head.slice(0, head.lastIndexOf('nextest') + 1), '--version']
    return argv && /^cargo-nextest\S* (\d[\d.]*)/.exec((await this.context.probe({argv, env: {}})).stdout)?.[1]
  }

  private exactly(base: Arguments, tests: readonly NextestCase[]): string[] {
    const args = joinArguments(dropPositionals(dropFlags(base, ...FILTERS, 'partition')))
    // A script's own -E adds to ours, but names narrow both.
    const names =
      this.direct || tests.some(({name}) => name.startsWith('-')) ? [] : unique(tests.map(test => test.name))
    return withFlags(args, ['-E', testsAre(tests), ...names])
  }

  /** The user's selection without `unwanted`, as far as that is safe and fits on the command line. */
  private without(base: Arguments, unwanted: readonly NextestCase[], known: readonly NextestCase[]): string[] {
    // Leaving tests out changes which fall into a counted partition, and our -E would widen a script's own.
    const safe = this.direct
      ? flagValues(base, 'partition').every(partition => partition.startsWith('hash:'))
      : known.some(test => test.selector?.unfiltered)
    const tests = safe ? unwanted.filter(test => !test.hook) : []
    const [some] = inBatches(tests, test => `test(=${literal(test.name)}) | `)
    return some ? narrowed(base, `not (${testsAre(some)})`) : joinArguments(base)
  }

  private async launch(
    dir: string,
    args: readonly string[],
    {rerun}: {readonly rerun: boolean}
  ): Promise<NextestLaunch> {
    const report = join(dir, 'junit.xml')
    const config = join(dir, 'nextest.toml')
    await mkdir(dir, {recursive: true})
    const settings = `[profile.default]\n${rerun ? 'fail-fast = false\n' : ''}junit.path = ${JSON.stringify(report)}\n`
    await writeFile(config, settings)
    const candidates = await configuredReports(this.context.cwd, this.direct && this.flags)
    const usersReports = await watchReports(dir, async () => candidates.filter(existsSync), {restore: rerun})
    return {
      args: [...(this.direct?.head ?? []), ...withFlags(args, ['--tool-config-file', `flakegate:${config}`])],
      reports: async () => [...[report].filter(existsSync), ...(await usersReports())]
    }
  }
}

function modulesOf({name}: NextestCase): string[] {
  const parts = name.split('::').slice(0, -1)
  return parts.map((_, index) => parts.slice(0, index + 1).join('::'))
}

import {writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {
  type Arguments,
  dropFlags,
  dropPositionals,
  flagValues,
  hasFlag,
  joinArguments,
  splitArguments,
  withFlags,
  wordsWithout
} from '../../command/flags.ts'
import {findProgram} from '../../command/launchers.ts'
import type {Gap, Problem, TestCase} from '../../results/test.ts'
import {mayHaveStopped, nested} from '../findings.ts'
import {observed} from '../own-results.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {configuredReports} from './config.ts'
import {nextestDialect} from './dialect.ts'
import {binariesOf, exactly, FILTERS, literal, narrowed, testsAre} from './filtersets.ts'
import {watchTests} from './progress.ts'

interface NextestSelector {
  /** The first run skipped no test, so a script has no filter that ours could widen. */
  readonly unfiltered?: boolean
  /** The first run stopped at a failure, so a script does not hold --no-fail-fast. */
  readonly stopped?: boolean
}

type NextestRerun = Extract<Request<NextestSelector>, {known: unknown}>

interface NextestLaunch extends Launch {
  /** Where its report goes, unless the repository names another place. */
  readonly report: string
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
const OVERWRITTEN: Problem = {kind: 'no-report', code: 'report-replaced', subject: 'nextest'}
const UNBUILT: Problem = {kind: 'build-error', code: 'not-built', subject: 'A test binary'}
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
    return new NextestDriver(context, argv.slice(0, argv.length - args.length), args)
  },
  allowsNoTests: command => /--no-tests[= ](pass|warn)/.test(command),
  bareCommand: () => ['cargo', 'nextest', 'run']
}

class NextestDriver implements Driver<NextestSelector, NextestLaunch> {
  readonly conditions: readonly string[]
  private readonly flags: Arguments
  /** The command may hold flags that `flags` does not show. */
  private readonly inScript: boolean

  constructor(
    private readonly context: RunnerContext,
    private readonly head: readonly string[],
    private readonly args: readonly string[]
  ) {
    this.flags = splitArguments(args, SYNTAX)
    this.inScript = context.scriptLines !== undefined
    const essential = wordsWithout(dropPositionals(this.flags), ...FILTERS, ...FAIL_FAST, 'R', 'rerun', 'retries')
    this.conditions = [...head, ...essential]
  }

  async plan(request: Request<NextestSelector>, dir: string): Promise<NextestLaunch[]> {
    if (request.kind === 'list') return []
    const [config, report] = [join(dir, 'nextest.toml'), join(dir, 'junit.xml')]
    const goOn = request.kind === 'first' ? '' : 'fail-fast = false\n'
    await writeFile(config, `[profile.default]\n${goOn}junit.path = ${JSON.stringify(report)}\n`)
    return (request.kind === 'first' ? [this.args] : this.reruns(request)).map(args => ({
      args: [...this.head, ...withFlags(args, ['--tool-config-file', `flakegate:${config}`])],
      report,
      watch: watchTests()
    }))
  }

  async read(ended: Ended<NextestSelector, NextestLaunch>): Promise<Observation<NextestSelector>> {
    const {request, launch, console: output, exit} = ended
    const {cwd, readReport} = this.context
    const places = launch
      ? [launch.report, ...(await configuredReports(cwd, this.inScript ? undefined : this.flags))]
      : []
    const own = await Promise.all((await ended.collect(places)).map(({copy}) => readReport(copy)))
    const {cases, problems: reported} = observed(own, ended)
    const summaries = [...output.matchAll(SUMMARY)].map(([, outOf, counts = '']) => ({cutShort: outOf, counts}))
    const code = exit?.kind === 'exited' ? exit.code : undefined
    const gaps: Gap<NextestSelector>[] =
      summaries.length > 0 ? [] : mayHaveStopped(cases, 'nextest may have stopped at the failure')
    if (summaries.some(({cutShort}) => cutShort))
      gaps.push({code: 'fail-fast', cause: 'nextest stopped at the failure'})
    const problems = [...reported]
    const unbuilt = code === EXIT.buildFailed || code === EXIT.listFailed
    if (unbuilt && /^error: (could not compile|command .* exited|creating test list)/m.test(output))
      problems.push(UNBUILT)
    if (launch && summaries.slice(0, -1).some(({counts}) => /failed|timed out/.test(counts))) problems.push(OVERWRITTEN)
    const unfiltered = request.kind === 'first' && summaries.length === 1 && summaries[0]?.counts.includes(' 0 skipped')
    const selector = request.kind === 'first' ? {unfiltered, stopped: gaps.length > 0} : undefined
    return {
      cases: cases.map(test => ({
        ...test,
        // A set-up script belongs to no one binary.
        ...(test.hook ? {group: undefined} : launch && {containers: nested(test.name.split('::').slice(0, -1), '::')}),
        selector
      })),
      own,
      problems,
      gaps,
      starts: summaries.length,
      harmlessExit: (this.context.caught || request.kind !== 'first') && code === EXIT.noTests,
      statesCause: code === EXIT.testsFailed,
      version: request.kind === 'first' && code !== 0 && !this.inScript ? await this.version() : undefined
    }
  }

  reproduce(test: TestCase): string[] {
    return [...this.head, ...exactly(this.flags, [test])]
  }

  /** Its output does not tell. */
  private async version(): Promise<string | undefined> {
    const argv = [...this.head.slice(0, this.head.lastIndexOf('nextest') + 1), '--version']
    return /^cargo-nextest\S* (\d[\d.]*)/.exec((await this.context.probe({argv, env: {}})).stdout)?.[1]
  }

  /** The arguments of each launch. */
  private reruns(request: NextestRerun): string[][] {
    const {known} = request
    // nextest refuses the flag twice, or beside --max-fail.
    const isRefused = /no-fail-fast|max-fail/.test(this.context.scriptLines ?? '')
    const goesOn = !this.inScript || (!isRefused && known.some(test => test.selector?.stopped))
    const kept = wordsWithout(this.flags, ...FAIL_FAST)
    const base = splitArguments(withFlags(kept, goesOn ? ['--no-fail-fast'] : []), SYNTAX)
    if (request.kind === 'whole' || request.groups === 'all') return [this.without(base, request)]
    const groups = new Set<string | undefined>(request.groups)
    const whole = known.filter(test => groups.has(test.group))
    const single = request.tests.filter(test => !groups.has(test.group))
    return [
      ...(whole.length > 0 ? [narrowed(dropFlags(base, 'partition'), binariesOf(whole))] : []),
      ...inBatches(single, test => testsAre([test]) + test.name).map(batch => exactly(base, batch))
    ]
  }

  /** The user's selection without `except`, as far as that is safe and fits on the command line. */
  private without(base: Arguments, {except, known}: NextestRerun): string[] {
    // Leaving tests out changes which fall into a counted partition, and our -E would widen a script's own.
    const safe = this.inScript
      ? known.some(test => test.selector?.unfiltered)
      : flagValues(base, 'partition').every(partition => partition.startsWith('hash:'))
    const [some] = inBatches(safe ? except : [], test => `test(=${literal(test.name)}) | `)
    return some ? narrowed(base, `not (${testsAre(some)})`) : joinArguments(base)
  }
}

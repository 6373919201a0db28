// The whole driver of a runner that selects tests by name and writes one JUnit file. Such a runner only states its facts.
import {join, resolve} from 'node:path'
import {type Arguments, flagValue, hasFlag, withFlags, wordsWithout} from '../command/flags.ts'
import {noResults} from '../results/fold.ts'
import {hasFailed, statusOf} from '../results/status.ts'
import type {Gap, Problem, RunnerName, TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import {tolerating} from '../system/errors.ts'
import {type Environment, succeeded} from '../system/process.ts'
import {type Naming, patternsFor} from './by-name.ts'
import {observed} from './own-results.ts'
import type {Driver, Ended, Launch, Observation, Request, RunnerContext, Tell} from './runner.ts'

/** Flags are named without their dashes. */
export interface SimpleRunner extends Omit<Naming<object>, 'list'> {
  readonly name: RunnerName
  /** Its name in a message. */
  readonly title: string
  /** The flags that run just the tests with these patterns. */
  select(patterns: readonly string[]): readonly string[]
  /** The user's flags that choose tests in a way that those must replace. */
  readonly choosing: readonly string[]
  /** Flags that only say how to report. */
  readonly reporting: readonly string[]
  /** Takes the path of the JUnit file. */
  readonly reportFlag: string
  readonly failFastFlag: string
  /** The flags that list the chosen tests, and the names in that output. */
  readonly listing?: {readonly flags: readonly string[]; read(stdout: string): readonly string[]}
  /** The line that it prints as it starts. A group in it is the folder that it writes in. */
  readonly banner: RegExp
  /** Its group is the number of tests that were due. */
  readonly total: RegExp
  /** Tells what a line of its output says has begun or ended. A `test` event gives a `name`. */
  watch(line: string, tell: Tell): void
  /** The logs that it writes in that folder, as globs. */
  logs(folder: string, flags: Arguments): readonly string[]
  /** The exit code that means failed tests and nothing else. */
  readonly testsFailedCode?: number
}

export interface SimpleCommand {
  /** The launchers' words, and the program. */
  readonly head: readonly string[]
  readonly flags: Arguments
  readonly env: Environment
  /** Where it writes, unless its banner says otherwise. */
  readonly folder?: string
  /** The JUnit file that its settings ask for, as a glob. */
  readonly report?: string
  /** It reads settings that may ask for fail-fast. */
  readonly hasHiddenFlags?: boolean
}

interface SimpleLaunch extends Launch {
  readonly report?: string
}

export class SimpleDriver implements Driver<object, SimpleLaunch> {
  readonly conditions: readonly string[]
  readonly #isBehindScript: boolean
  #folder: string

  constructor(
    private readonly runner: SimpleRunner,
    private readonly command: SimpleCommand,
    private readonly context: RunnerContext
  ) {
    this.conditions = this.#words([...runner.choosing, ...runner.reporting, runner.reportFlag, runner.failFastFlag], [])
    this.#isBehindScript = context.scriptLines !== undefined
    this.#folder = resolve(context.cwd, command.folder ?? '.')
  }

  async plan(request: Request, dir: string): Promise<SimpleLaunch[]> {
    const {runner, command, context} = this
    const flag = `--${runner.reportFlag}`
    const users = flagValue(command.flags, runner.reportFlag) ?? command.report
    // The last flag wins, so ours would replace the user's.
    const hasReport = users !== undefined || (context.hasReports && context.scriptLines?.includes(flag))
    const watch = (line: string, tell: Tell): void => {
      this.#folder = runner.banner.exec(line)?.[1] ?? this.#folder
      runner.watch(line, tell)
    }
    return (await patternsFor(request, {...runner, list: () => this.#list()})).map((patterns, index) => {
      const ours = join(dir, `${index}.xml`)
      const isNarrow = patterns.length > 0
      const dropped = [...(request.kind === 'first' ? [] : [runner.failFastFlag]), ...(isNarrow ? runner.choosing : [])]
      const args = this.#words(dropped, [
        ...(isNarrow ? runner.select(patterns) : []),
        ...(hasReport ? [] : [flag, ours])
      ])
      return {args, watch, report: hasReport ? users : ours}
    })
  }

  async read(ended: Ended<object, SimpleLaunch>): Promise<Observation> {
    const {runner, command, context} = this
    const {launch, exit} = ended
    await ended.collect(runner.logs(this.#folder, command.flags))
    const written = await ended.collect(launch?.report ? [resolve(this.#folder, launch.report)] : [])
    const own = await Promise.all(written.map(({copy}) => context.readReport(copy)))
    // With no test to run, it may write no report.
    if (own.length === 0 && (context.caught || (launch && !this.#isBehindScript)) && exit && succeeded(exit))
      own.push(noResults(runner.name, context.work))
    const {cases, problems} = observed(own, ended)
    const starts = ended.console.split('\n').filter(line => runner.banner.test(line)).length
    const isReplaced = this.#isBehindScript && own.length > 0 && starts > 1
    const replaced: Problem = {kind: 'no-report', code: 'report-replaced', subject: runner.title}
    return {
      own,
      starts,
      cases: withOwnRetries(cases, ended),
      gaps: [...heldBack(cases), ...this.#cutOff(cases, ended.console)],
      problems: isReplaced ? [...problems, replaced] : problems,
      statesCause: !this.#isBehindScript && exit?.kind === 'exited' && exit.code === runner.testsFailedCode
    }
  }

  reproduce(test: TestCase): string[] {
    const {runner} = this
    return this.#words([...runner.choosing, runner.reportFlag], runner.select([runner.patternOf(test)]))
  }

  #words(dropped: readonly string[], added: readonly string[]): string[] {
    const {head, flags} = this.command
    return [...head, ...withFlags(wordsWithout(flags, ...dropped), added)]
  }

  async #list(): Promise<readonly string[] | undefined> {
    const {listing} = this.runner
    if (!listing || this.#isBehindScript) return undefined
    const {stdout} = await this.context.probe({argv: this.#words([], listing.flags), env: this.command.env})
    return tolerating(() => listing.read(stdout))
  }

  #cutOff(cases: readonly TestCase[], output: string): Gap[] {
    const {title, total, failFastFlag} = this.runner
    const due = total.exec(output)?.[1]
    if (due) return Number(due) > cases.length ? [{code: 'fail-fast', cause: `${title} stopped early`}] : []
    const mayStop = this.#isBehindScript || this.command.hasHiddenFlags || hasFlag(this.command.flags, failFastFlag)
    const cause = `${title} may have stopped early (--${failFastFlag})`
    return mayStop && cases.some(hasFailed) ? [{code: 'fail-fast', cause, suspected: true}] : []
  }
}

/** A dialect marks as `due` the tests that a failed set-up kept from starting. */
function heldBack(cases: readonly TestCase[]): Gap[] {
  const tests = cases.filter(test => test.attempts[0]?.due)
  const cause = 'the set-up of their fixture failed'
  return tests.length > 0 ? [{code: 'set-up', cause, tests, waitsFor: cases.filter(hasFailed)}] : []
}

/** A report may keep only the last attempt of a test that the runner retried. Its events tell of the others. */
function withOwnRetries(cases: readonly TestCase[], ended: Ended): TestCase[] {
  const events = ended.events<Pick<TestCase, 'name'>>()
  const names = new Map(events.flatMap(event => (event.event === 'test' ? [[event.key, event.test.name]] : [])))
  const outcomes = events.filter(event => event.event === 'ended')
  const earlier = [...groupBy(outcomes, ({key}) => key).values()].flatMap(tries => tries.slice(0, -1))
  const failures = groupBy(earlier, ({key, status}) => (status === 'failed' ? names.get(key) : undefined))
  return cases.map(test => {
    const hidden = statusOf(test) === 'passed' ? (failures.get(test.name) ?? []) : []
    const attempts = hidden.map(({status, message = ''}) => ({status, seconds: 0, message}))
    return attempts.length > 0 ? {...test, attempts: [...attempts, ...test.attempts]} : test
  })
}

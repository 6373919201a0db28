import {join} from 'node:path'
import {withFlags} from '../../command/flags.ts'
import {findProgram, type Launched} from '../../command/launchers.ts'
import {type Description, foldEvents, readEvents} from '../../results/fold.ts'
import {hasFailed, hasRun} from '../../results/status.ts'
import type {Attempt, Gap, Problem, TestCase} from '../../results/test.ts'
import {unique} from '../../system/collections.ts'
import {casesOnce} from '../copies.ts'
import {passExpectedFailures} from '../expected-failures.ts'
import type {Driver, Ended, Launch, Observation, Request, Runner, RunnerContext, Selection, Whole} from '../runner.ts'
import {testsInPart} from '../selection.ts'
import {lineIn, rspecDialect} from './dialect.ts'
import {type Example, installPlugin, type RspecPlan} from './plugin.ts'

interface RspecSelector {
  /** As the plug-in told of it. */
  readonly example?: Example
  /** It is `pending`, and failed as it should. */
  readonly pending?: boolean
}

type RspecCase = TestCase<RspecSelector>

/** An example or a failed hook, as the plug-in describes it. */
interface Announced extends Example, Pick<RspecCase, 'containers' | 'cause'> {
  readonly hook?: string
  readonly pending?: boolean
}

interface RspecLaunch extends Launch {
  readonly dir: string
}

const RUNS_NO_TEST = /^(-[hv]|--(help|version|init|bisect(=.*)?))$/
const BEFORE_SUITE = 'before(:suite) hook'

export const rspec: Runner = {
  name: 'rspec',
  oldest: '3.12',
  dialects: [rspecDialect],
  catching: {programs: {rspec: ['*'], bundle: ['exec *rspec *']}},
  async parse({argv}, context) {
    const direct = findProgram(argv, /^rspec$/)
    // Scripts list examples with a dry run. As the whole step, one must not pass for a test run.
    const idle = direct?.args.some(word => RUNS_NO_TEST.test(word) || (context.caught && word === '--dry-run'))
    return direct && !idle ? new RspecDriver(context, direct) : undefined
  },
  behindScript: context => new RspecDriver(context)
}

class RspecDriver implements Driver<RspecSelector, RspecLaunch> {
  readonly finishesWhileRetrying = true

  constructor(
    private readonly context: RunnerContext,
    private readonly direct?: Launched
  ) {}

  async plan(request: Request<RspecSelector>, dir: string): Promise<RspecLaunch[]> {
    if (request.kind === 'list') return []
    const choice = request.kind === 'first' ? undefined : {...choose(request), seed: request.seed}
    const flags = await installPlugin(dir, choice)
    return [
      {dir, covers: choice?.covers, args: [...(this.direct?.head ?? []), ...withFlags(this.direct?.args ?? [], flags)]}
    ]
  }

  async read(ended: Ended<RspecSelector, RspecLaunch>): Promise<Observation<RspecSelector>> {
    const {request, launch, reports} = ended
    const events = launch ? await readEvents<Announced>(launch.dir) : []
    if (!launch || events.length === 0) return withoutPlugin(ended)
    const outputFile = join(launch.dir, 'output')
    const folded = await foldEvents(events, {...this.context, runner: 'rspec', outputFile, describe})
    // An example without a description gets its name only as it runs, so those that never ran cannot be listed.
    const own = {...folded, cases: folded.cases.filter(test => !test.attempts[0]?.due)}
    const cases = passExpectedFailures(casesOnce([own], reports), request, test => test.selector?.pending === true)
    const setUp = cases.filter(test => test.hook && test.name === BEFORE_SUITE)
    const gap: Gap<RspecSelector> =
      setUp.length > 0
        ? {code: 'set-up', cause: `a ${BEFORE_SUITE} failed`, waitsFor: setUp}
        : {code: folded.gaps[0]?.code ?? 'stopped', cause: 'RSpec stopped early'}
    return {
      ...folded,
      own: [own],
      cases,
      gaps: folded.gaps.length > 0 ? [gap] : [],
      problems: [folded, ...reports].flatMap(report => report.problems)
    }
  }

  reproduce(test: RspecCase, {seed}: {readonly seed?: string}): string[] {
    const id = /^.*?\[[\d:]{1,100}\]/s.exec(test.selector?.example?.place ?? '')?.[0]
    const byName = [...[fileOf(test) ?? []].flat(), ...(test.hook ? [] : ['--example', test.name])]
    return [...(this.direct?.head ?? ['rspec']), ...(id ? [id] : byName), ...(seed ? ['--seed', seed] : [])]
  }
}

function choose(request: Selection<RspecSelector> | Whole<RspecSelector>): RspecPlan & Pick<Launch, 'covers'> {
  const avoid = request.avoid.map(exampleOf)
  const examples = (tests: readonly RspecCase[]): Example[] => tests.filter(test => !test.hook).map(exampleOf)
  if (request.kind === 'whole') {
    const groups = request.part?.groups ?? 'all'
    const measures = groups === 'all' && avoid.length === 0
    return {only: examples(testsInPart(request) ?? []), rest: groups, except: avoid, covers: groups, measures}
  }
  const {tests, scope, gaps, known} = request
  const everything = tests.some(test => scope === 'all' || !fileOf(test))
  const files = new Set(tests.flatMap(test => (scope !== 'test' || test.hook ? (fileOf(test) ?? []) : [])))
  const finished =
    everything || gaps.length === 0 ? [] : known.filter(test => hasRun(test) && !files.has(test.group ?? ''))
  return {
    only: examples(tests),
    rest: everything || gaps.length > 0 ? 'all' : unique(files),
    except: [...finished.map(exampleOf), ...avoid],
    covers: everything ? 'all' : unique(files),
    measures: false
  }
}

/** Under the names that rspec_junit_formatter gives. */
function describe(test: Announced, attempts: readonly Attempt[]): Description<RspecSelector> {
  const {name, file, place, hook, pending, containers, cause} = test
  const backtrace = attempts.findLast(({status}) => status === 'failed')?.detail ?? ''
  return {
    suite: 'rspec',
    classname: file ? classnameOf(file) : 'rspec',
    name: name.replace(/(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]/gu, hexEscape),
    file,
    line: file ? lineIn(file, backtrace) : undefined,
    group: file,
    containers,
    cause,
    hook: hook ? true : undefined,
    selector: {example: {file, name, place}, pending}
  }
}

function classnameOf(file: string): string {
  const dotted = file.replace(/\.[^/.]*$/, '').replaceAll('/', '.')
  return dotted.replace(/^\.+/, '')
}

function hexEscape(character: string): string {
  return `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`
}

/** For an earlier step, or a script that drops `"$@"`. */
function withoutPlugin({reports, console: output}: Ended<RspecSelector>): Observation<RspecSelector> {
  const cases = casesOnce([], reports)
  const outside = /\b\d{1,9} errors? occurred outside of examples/.exec(output)?.[0]
  const said: Problem[] = outside
    ? [{kind: 'unexplained-exit', message: `RSpec says: ${outside}. See its output.`}]
    : []
  const cause = 'RSpec may have stopped early (--fail-fast)'
  return {
    cases,
    gaps: cases.some(hasFailed) ? [{code: 'fail-fast', cause, suspected: true}] : [],
    problems: [...reports.flatMap(report => report.problems), ...said],
    seed: /^Randomized with seed (\d+)/m.exec(output)?.[1]
  }
}

/** The spec file as RSpec spells it. A suite's hook has none. */
function fileOf({file, group}: RspecCase): string | undefined {
  return file === undefined ? undefined : group
}

function exampleOf(test: RspecCase): Example {
  return test.selector?.example ?? {file: fileOf(test), name: test.name}
}

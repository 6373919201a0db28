// The one driver for both versions of Ginkgo, in each of its forms, and behind a script.
import {mkdir} from 'node:fs/promises'
import {basename, join} from 'node:path'
import {dropFlags, isOn} from '../../../command/flags.ts'
import {hasFailed} from '../../../results/status.ts'
import {unique} from '../../../system/collections.ts'
import {UsageError} from '../../../system/errors.ts'
import type {Command, Driver, Observation, Request, RunnerContext} from '../../runner.ts'
import {COVERAGE_FLAGS, PROFILE_FLAGS} from '../command.ts'
import {FAIL_FAST} from '../gaps.ts'
import {testFiles} from '../sources.ts'
import {
  asPackage,
  type GinkgoCommand,
  inTurn,
  LOOPS,
  orderOf,
  REPORTS,
  readPassed,
  settingOf,
  withFlags,
  without
} from './command.ts'
import type {GinkgoEnded, GinkgoLaunch, ReportFile} from './launch.ts'
import {followingSpecs, withPlugIn} from './live-specs.ts'
import {isProgramLink, programLinker} from './own-programs.ts'
import {type SelectorFlags, type SpecSelection, selectFor, toFlags} from './selection.ts'
import type {Spec, SpecSelector} from './specs.ts'
import {Transcript} from './transcript.ts'

type SpecRequest = Request<SpecSelector>

/** What differs between Ginkgo's major versions. */
export interface Edition {
  readonly spelling: Record<'keepGoing' | 'dryRun' | 'failFast', string>
  /** How many `--focus` or `--skip` flags one launch can take. */
  readonly flagsEach: number
  /** Matches the spec. */
  pattern(test: Spec): string
  /** A focus for a person to run. */
  reproducing(test: Spec): string
  reporting(command: GinkgoCommand, request: SpecRequest, dir: string): Promise<Reporting>
  read(ended: GinkgoEnded): Promise<Observation<SpecSelector>>
}

export interface Reporting {
  /** They ask for the reports that the command does not. */
  readonly flags: readonly string[]
  /** Arguments that do so for each process apart, which takes the plug-in. */
  readonly perProcess?: readonly string[]
  /** All that will be written. */
  readonly files: readonly ReportFile[]
}

export const ONE_FILE =
  "Ginkgo v1's parallel nodes would overwrite one another's report. Give the suite a JUnit reporter with a file for " +
  'each node and set `reports`, or run without -p and -nodes.'

/** Flags that make the CLI write files, whose place `--output-dir` would change. */
export const FILE_FLAGS = [
  ...REPORTS,
  ...PROFILE_FLAGS,
  ...COVERAGE_FLAGS,
  'execution-trace',
  'output-dir',
  'keep-separate-reports'
]
/** They say when to stop, which a rerun decides for itself. */
const STOP_FLAGS = ['fail-fast', 'failFast', 'failfast', 'keep-going', 'keepGoing', 'until-it-fails', 'untilItFails']
const FILTERS = ['focus', 'skip', 'focus-file', 'skip-file', 'label-filter', 'sem-ver-filter', 'r', 'skip-package']
/** Like the filters, these do not change the conditions under which a spec runs. */
const MANNER_FLAGS = ['seed', 'timeout', 'v', 'vv', 'succinct', 'trace', 'no-color', 'show-node-events']

export function ginkgoDriver(
  user: GinkgoCommand,
  given: Command,
  context: RunnerContext,
  edition: Edition
): Driver<SpecSelector, GinkgoLaunch> {
  const {script, form} = user
  const {spelling} = edition
  const plain = without(user, ...FILE_FLAGS, ...STOP_FLAGS, 'seed', 'fail-on-empty')
  /** Only version 2 names a suite's folder. */
  const narrows =
    user.major === 2 &&
    script === undefined &&
    form !== 'binary' &&
    !user.packages.some(name => /\.(test|exe|go)$/.test(name))
  const buildIn = (dir: string): string => join(dir, `${basename(dir)}.test`)
  const linkProgram = programLinker(user, given, context)
  let madeFirstRun = false

  /** Compiling every package again would take longer than the specs. */
  function within(command: GinkgoCommand, groups: readonly string[]): GinkgoCommand {
    const elsewhere = user.head.some(word => /^-C\b/.test(word))
    const packages = groups.map(group => (elsewhere ? group : asPackage(group, context.cwd)))
    const flags = dropFlags(command.flags, 'r', 'skip-package')
    return {...command, flags, packages, dirs: command.dirs && groups}
  }

  /** The user's command, less the flags and packages that the request does not want. */
  async function commandFor(request: SpecRequest, dir: string, selection?: SpecSelection): Promise<GinkgoCommand> {
    const command = without(user, ...(request.seed ? ['seed'] : []), ...(selection ? STOP_FLAGS : []))
    if (request.kind === 'first') return command
    if (request.kind === 'list') return without(command, ...FILE_FLAGS)
    if (request.kind === 'whole') return without(command, ...(request.except.length > 0 ? ['fail-on-empty'] : []))
    // Kubernetes' framework writes its report and logs there, over those of the first run.
    const moved = readPassed([`--report-dir=${join(dir, 'report-dir')}`]).items
    const items = plain.passed.items.flatMap(item => (item.name === 'report-dir' ? moved : item))
    const unwanted = [...(request.afterTests ? [] : LOOPS), ...(selection?.focus ? ['focus'] : [])]
    const narrow = without({...plain, passed: {...plain.passed, items}}, ...unwanted)
    if (!narrows || request.groups === 'all') return narrow
    const groups = unique([...request.groups, ...request.tests.map(test => test.group ?? '')])
    // A suite that changes folder before RunSpecs reports that folder, not its package.
    if (groups.some(group => testFiles(group).length === 0)) return narrow
    const inGroups = within(narrow, groups)
    const links = request.sideBySide && form === 'cli' ? await Promise.all(groups.map(linkProgram)) : []
    return {...inGroups, packages: inGroups.packages.map((name, index) => links[index] ?? name)}
  }

  /** Under `go test` each suite would draw a seed of its own, and one whole run could not repeat all their orders. */
  function seedFor({seed}: SpecRequest): string | undefined {
    const isOpen = (user.dirs?.length ?? 0) > 1 && settingOf(user, 'seed') === undefined
    return seed ?? (isOpen ? String(Math.floor(Date.now() / 1000)) : undefined)
  }

  async function launch(request: SpecRequest, dir: string, part: Partial<SelectorFlags>): Promise<GinkgoLaunch> {
    const {selection, flags: selector = []} = part
    await mkdir(dir)
    const [listing, seed] = [request.kind === 'list', seedFor(request)]
    const wanted = await commandFor(request, dir, selection)
    const command = listing || request.serial ? inTurn(wanted, listing) : wanted
    const {flags: reports, files, perProcess} = await edition.reporting(command, request, dir)
    // With version 1, a suite that is never reached would leave no trace.
    const keepsGoing = form === 'cli' && (selection !== undefined || user.major === 1)
    const flags = [
      ...reports,
      ...(keepsGoing ? [spelling.keepGoing] : []),
      ...(selection ? [`${spelling.failFast}=false`] : []),
      ...(listing ? [spelling.dryRun] : []),
      ...(form === 'cli' && (listing || request.serial) ? ['nodes=1'] : []),
      ...(seed ? [`seed=${seed}`] : []),
      ...selector
    ]
    const plugIn =
      narrows || perProcess ? await withPlugIn(user, {command: given, context, dir}, perProcess) : undefined
    if (perProcess && !plugIn) throw new UsageError(ONE_FILE)
    const {eventsFolder, env} = await followingSpecs(dir, {...context.env, ...given.env})
    // GOFLAGS may hold it.
    const goFlags = [...(plugIn?.args ?? []), ...(selection && user.stopsPackages ? ['-failfast=false'] : [])]
    const keepsBuilds = narrows && form === 'cli'
    const transcript = new Transcript(keepsBuilds ? folder => context.keepBuild(buildIn(folder)) : undefined)
    const folders = 'known' in request ? unique(request.known.flatMap(test => test.group ?? [])) : []
    return {
      dir,
      selection,
      files,
      transcript,
      eventsFolder,
      args: withFlags({...command, head: [...command.head, ...goFlags]}, flags),
      env: {...plugIn?.env, ...env},
      watch: transcript.add,
      reuses: keepsBuilds ? folders.map(buildIn) : [],
      script: script === undefined ? undefined : madeFirstRun ? 'run' : 'other',
      keepsGoing: isOn(user.flags, 'keep-going', 'keepGoing'),
      repeat: Number(settingOf(command, 'repeat')) || 0
    }
  }

  return {
    async plan(request, dir) {
      madeFirstRun ||= !('known' in request)
      const parts = 'known' in request ? toFlags(selectFor(request, script), request.known, edition) : [{}]
      return Promise.all(parts.map((part, index) => launch(request, join(dir, `${index + 1}`), part)))
    },
    async read(ended) {
      if (ended.request.sideBySide) await ended.discard(ended.launch?.args.filter(isProgramLink) ?? [])
      const seen = await edition.read(ended)
      const isCut = user.stopsPackages && !ended.launch?.selection && seen.cases.some(hasFailed)
      return {...seen, version: user.version ?? seen.version, gaps: isCut ? [...seen.gaps, FAIL_FAST] : seen.gaps}
    },
    shares:
      form === 'cli' && !narrows && !user.packages.some(name => name.endsWith('.test'))
        ? 'the suite that it compiles'
        : undefined,
    conditions: withFlags({...without(plain, ...FILTERS, ...MANNER_FLAGS), packages: []}, []),
    finishesWhileRetrying: true,
    order: orderOf(user),
    reproduce(test, {seed, serial}) {
      const narrow = without(narrows && test.group ? within(plain, [test.group]) : plain, ...LOOPS)
      const command = serial ? inTurn(narrow, false) : narrow
      const seeded = seed ? [`seed=${seed}`] : []
      return test.hook
        ? withFlags(command, seeded)
        : withFlags(without(command, 'focus'), [...seeded, `focus=${edition.reproducing(test)}`])
    }
  }
}

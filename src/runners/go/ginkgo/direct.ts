import {readdir} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {dropFlags, hasFlag} from '../../../command/flags.ts'
import {unique} from '../../../system/collections.ts'
import type {Command, Driver, Request, RunnerContext, Whole} from '../../runner.ts'
import {COVERAGE_FLAGS, flagValue, isOn, PROFILE_FLAGS, writingInto} from '../command.ts'
import {asPackage, type GinkgoCommand, inTurn, LOOPS, orderOf, settingOf, withFlags, without} from './command.ts'
import {KeptSuites} from './kept-suites.ts'
import {FLAGS_EACH, type GinkgoLaunch, ginkgoLaunch} from './launch.ts'
import {observeGinkgo} from './observation.ts'
import {type ReportFile, uniqueName} from './report-files.ts'
import {
  carriedFlags,
  groupsOf,
  isLaterRounds,
  type SpecRequest,
  type SpecSelection,
  selectInContext,
  selectSpecs,
  toFlags
} from './selection.ts'
import {reproducing, type SpecSelector, specPattern} from './specs.ts'

export type GinkgoDriver = Driver<SpecSelector, GinkgoLaunch>

export const REPORTS = ['junit-report', 'json-report', 'gojson-report', 'teamcity-report', 'reportFile']
/** Flags that make the CLI write files, whose place `--output-dir` would change. */
const FILE_FLAGS = [...REPORTS, ...PROFILE_FLAGS, 'execution-trace', 'output-dir', 'keep-separate-reports']
const STOP_FLAGS = ['fail-fast', 'failFast', 'failfast']
/** A rerun sets these itself, or must not have them. */
const FIRST_RUN_ONLY = [...FILE_FLAGS, 'seed', 'keep-going', 'keepGoing', 'until-it-fails', 'untilItFails']
/** They fail a run that leaves specs out. */
const WHOLE_RUN_ONLY = [...COVERAGE_FLAGS, 'fail-on-empty']

export function directDriver(user: GinkgoCommand, {env: given}: Command, context: RunnerContext): GinkgoDriver {
  const {cwd} = context
  const env = {...context.env, ...given}
  const plain = without(user, ...FIRST_RUN_ONLY, ...WHOLE_RUN_ONLY, ...STOP_FLAGS)

  /** Asks for the reports that the command does not ask for itself. */
  function reporting(
    command: GinkgoCommand,
    dir: string,
    isRerun: boolean
  ): {flags: string[]; files: Record<'junit' | 'json', ReportFile>} {
    const redirect = command.form === 'cli' && (isRerun || !hasFlag(command.flags, ...FILE_FLAGS, ...COVERAGE_FLAGS))
    const outputDir = redirect ? dir : resolve(cwd, flagValue(command.flags, 'output-dir', 'outputdir') ?? '')
    // Under go test, each package writes its own.
    const bases = command.dirs?.length ? command.dirs : [outputDir]
    const inPlace = command.form === 'binary' || command.dirs?.length === 1
    const flags = redirect ? [`output-dir=${dir}`] : []
    const file = (extension: string, ...names: string[]): ReportFile => {
      const theirs = settingOf(command, ...names)
      const name = theirs || join(inPlace ? dir : '', uniqueName(extension))
      if (!theirs) flags.push(`${names[0]}=${name}`)
      return {name, ours: !theirs, bases, roots: redirect && !theirs ? [] : [outputDir, cwd]}
    }
    return {flags, files: {junit: file('.xml', 'junit-report', 'reportFile'), json: file('.json', 'json-report')}}
  }

  /** Compiling every package again would take longer than the specs. */
  function within(command: GinkgoCommand, groups: readonly string[]): GinkgoCommand {
    const elsewhere = user.head.some(word => /^-C\b/.test(word))
    const packages = groups.map(group => (elsewhere ? group : asPackage(group, cwd)))
    const flags = dropFlags(command.flags, 'r', 'skip-package', 'skipPackage')
    return {...command, flags, packages, dirs: command.dirs && groups}
  }

  const narrows = user.form !== 'binary' && !user.packages.some(name => /\.(test|exe|go)$/.test(name))
  const suites = narrows && user.form === 'cli' ? new KeptSuites(context.work) : undefined

  function first({kind, seed, serial}: Request, dir: string): GinkgoLaunch {
    const listing = kind === 'list'
    const bare = listing ? without(user, ...FILE_FLAGS, ...COVERAGE_FLAGS) : user
    const seeded = seed ? without(bare, 'seed') : bare
    const command = listing || serial ? inTurn(seeded, listing) : seeded
    const {flags, files} = reporting(command, dir, false)
    const goTestStops = user.form === 'go-test' && isOn(user.passed, 'failfast') && user.dirs?.length !== 1
    const stops = goTestStops ? 'go-test' : isOn(user.flags, 'keep-going', 'keepGoing') ? 'never' : undefined
    const args = withFlags(command, [...flags, ...(listing ? ['dry-run'] : []), ...(seed ? [`seed=${seed}`] : [])])
    return ginkgoLaunch({args, dir, files, stops, repeat: repeatOf(command), onSuite: suites?.keep}, env)
  }

  /** The user's command, with those of its flags that the request needs. */
  function commandFor(request: SpecRequest | Whole<SpecSelector>, selection: SpecSelection): GinkgoCommand {
    const whole = selection.covers === 'all' && selection.skip.length === 0
    const command =
      request.kind === 'whole'
        ? without(user, ...FIRST_RUN_ONLY, ...(whole ? [] : WHOLE_RUN_ONLY))
        : without(plain, ...(request.gaps.some(isLaterRounds) ? [] : LOOPS))
    const unfocused = selection.focus ? without(command, 'focus') : command
    return request.serial ? inTurn(unfocused, false) : unfocused
  }

  async function again(request: SpecRequest | Whole<SpecSelector>, dir: string): Promise<GinkgoLaunch[]> {
    const groups = groupsOf(request)
    const narrow = narrows && groups !== undefined && (await Promise.all(groups.map(holdsTests))).every(Boolean)
    const known = narrow ? request.known.filter(test => groups.includes(test.group ?? '')) : request.known
    const selected =
      request.kind === 'select'
        ? selectSpecs({...request, known}, false)
        : selectInContext({...request, known}, false, narrow)
    suites?.restore(groups ?? unique(known.flatMap(test => test.group ?? [])))
    return toFlags(selected, specPattern, FLAGS_EACH).map(({selection, flags: selector}, index) => {
      const whole = commandFor(request, selection)
      const command = withFilesIn(narrow ? within(whole, groups) : whole, dir, index)
      const {flags, files} = reporting(command, dir, true)
      const going = user.form === 'cli' ? ['keep-going'] : []
      const args = withFlags(command, [...flags, ...going, ...carriedFlags(request), ...selector])
      return ginkgoLaunch({args, dir, files, selection, repeat: repeatOf(command), onSuite: suites?.keep}, env)
    })
  }

  return {
    plan: async (request, dir) => ('known' in request ? again(request, dir) : [first(request, dir)]),
    async read(ended) {
      suites?.tidy()
      return {...(await observeGinkgo(ended, context)), version: user.version}
    },
    finishesWhileRetrying: true,
    order: orderOf(user),
    reproduce(test, {seed, serial}) {
      const narrow = without(narrows && test.group ? within(plain, [test.group]) : plain, ...LOOPS)
      const command = serial ? inTurn(narrow, false) : narrow
      const seeded = seed ? [`seed=${seed}`] : []
      return test.hook
        ? withFlags(command, seeded)
        : withFlags(without(command, 'focus'), [...seeded, `focus=${reproducing(test)}`])
    }
  }
}

function repeatOf({flags}: GinkgoCommand): number {
  return Number(flagValue(flags, 'repeat')) || 0
}

/** A suite that changes folder before RunSpecs reports that folder, not its package. */
async function holdsTests(dir: string): Promise<boolean> {
  return (await readdir(dir).catch(() => [])).some(name => name.endsWith('_test.go'))
}

/** Keeps the first run's coverage, and the report and logs that Kubernetes' framework writes. */
function withFilesIn(command: GinkgoCommand, dir: string, index: number): GinkgoCommand {
  const passed = writingInto(dir, command.passed, ['coverprofile', 'test.coverprofile'])
  return {...command, passed: writingInto(join(dir, `report-dir-${index + 1}`), passed, ['report-dir'])}
}

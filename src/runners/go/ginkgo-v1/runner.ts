import {flagValues} from '../../../command/flags.ts'
import {UsageError} from '../../../system/errors.ts'
import type {Request, Runner, RunnerContext} from '../../runner.ts'
import {COVERAGE_FLAGS, isOn, PROFILE_FLAGS} from '../command.ts'
import {
  type GinkgoCommand,
  inTurn,
  orderOf,
  readGinkgoCommand,
  settingOf,
  spell,
  withFlags,
  without
} from '../ginkgo/command.ts'
import type {GinkgoDriver} from '../ginkgo/direct.ts'
import {type GinkgoLaunch, ginkgoLaunch} from '../ginkgo/launch.ts'
import {type ReportFile, uniqueName} from '../ginkgo/report-files.ts'
import {formIn, mannerFlags, orderIn} from '../ginkgo/scripted.ts'
import {type SpecSelection, selectInContext, selectSpecs, toFlags} from '../ginkgo/selection.ts'
import type {Spec, SpecSelector} from '../ginkgo/specs.ts'
import {literal} from '../patterns.ts'
import {linesWithArguments} from '../script.ts'
import {ginkgoV1Reports} from './dialect.ts'
import {ONE_FILE, observe} from './observation.ts'

const FIRST_RUN_ONLY = [
  'seed',
  'failFast',
  'failfast',
  'untilItFails',
  'reportFile',
  ...COVERAGE_FLAGS,
  ...PROFILE_FLAGS
]

export const ginkgoV1: Runner = {
  name: 'ginkgo-v1',
  oldest: '1.16.5',
  dialects: [ginkgoV1Reports],
  async parse(command, context) {
    const read = await readGinkgoCommand(command, context)
    return read?.major === 1 ? directDriver(read, context) : undefined
  },
  behindScript: scriptedDriver
}

/** Version 1 has a root container, and with -regexScansFilePath the file follows. */
function patternOf(test: Spec): string {
  return `^${literal(`${test.classname} [Top Level] ${test.name}`).replaceAll('\ufffd', '.')}(?: (?:/|\\w:/).*\\.go)?$`
}

/** A relative name lands in each suite's folder. With `reports`, -reportFile would replace the suite's own file. */
function reportFile(cwd: string, hasOwn: boolean, theirs?: string): ReportFile | undefined {
  if (hasOwn && !theirs) return undefined
  return {
    name: theirs ?? uniqueName('.xml'),
    ours: !theirs,
    bases: theirs?.startsWith('/') ? ['/'] : [],
    roots: [cwd]
  }
}

/** The flags of each launch. Before 1.15 only the last -focus or -skip counts, so each has one. */
function launchesFor(
  request: Request<SpecSelector>,
  keepsFocus: boolean
): {selection?: SpecSelection; flags: string[]}[] {
  const seed = request.seed ? [`seed=${request.seed}`] : []
  if (!('known' in request)) return [{flags: seed}]
  const selected =
    request.kind === 'select' ? selectSpecs(request, keepsFocus) : selectInContext(request, keepsFocus, false)
  return toFlags(selected, patternOf, 1).map(({selection, flags}) => ({selection, flags: [...seed, ...flags]}))
}

function directDriver(user: GinkgoCommand, context: RunnerContext): GinkgoDriver {
  const plain = without(user, ...FIRST_RUN_ONLY, 'skip')
  const skips = [...flagValues(user.flags, 'skip'), ...flagValues(user.passed, 'ginkgo.skip')].filter(Boolean)
  const withSkips = (flags: readonly string[]): string[] => {
    const all = [...flags.filter(flag => flag.startsWith('skip=')).map(flag => flag.slice('skip='.length)), ...skips]
    return [...flags.filter(flag => !flag.startsWith('skip=')), ...(all.length > 0 ? [`skip=${all.join('|')}`] : [])]
  }
  const failFast = isOn(user.flags, 'failFast') || isOn(user.passed, 'ginkgo.failFast')
  const order = orderOf(user)

  function launch(request: Request, more: readonly string[], dir: string, selection?: SpecSelection): GinkgoLaunch {
    const listing = request.kind === 'list'
    const first = without(user, 'failfast', ...(request.seed ? ['seed'] : []))
    const chosen = selection ? without(plain, ...(selection.focus ? ['focus'] : [])) : first
    const command = listing || request.serial ? inTurn(chosen, listing) : chosen
    if (orderOf(command).parallel && !context.hasReports) throw new UsageError(ONE_FILE)
    const asked = settingOf(user, 'reportFile') !== undefined
    const junit = reportFile(context.cwd, context.hasReports && !asked, settingOf(command, 'reportFile'))
    const flags = [
      // A suite that is never reached would leave no trace.
      ...(user.form === 'cli' ? ['keepGoing'] : []),
      ...(junit?.ours ? [`reportFile=${junit.name}`] : []),
      ...(listing ? ['dryRun'] : []),
      ...(selection ? withSkips(more) : more)
    ]
    return ginkgoLaunch({args: withFlags(command, flags), dir, selection, files: {junit}, stops: 'never'}, context.env)
  }

  return {
    plan: async (request, dir) =>
      launchesFor(request, false).map(({selection, flags}) => launch(request, flags, dir, selection)),
    read: async ended => ({
      ...(await observe(ended, context, failFast && !ended.launch?.selection)),
      version: user.version
    }),
    finishesWhileRetrying: true,
    order,
    reproduce(test, {seed, serial}) {
      const command = without(serial ? inTurn(plain, false) : plain, ...(test.hook ? [] : ['focus']))
      const flags = [...(seed ? [`seed=${seed}`] : []), ...(test.hook ? [] : [`focus=${patternOf(test)}`])]
      return withFlags(command, withSkips(flags))
    }
  }
}

function scriptedDriver(context: RunnerContext): GinkgoDriver {
  return {
    async plan(request, dir) {
      const lines = await linesWithArguments(context)
      const form = formIn(lines)
      // The report does not tell of a focus, which Ginkgo would add ours to.
      const asked =
        'known' in request && /focus\b/.test(lines)
          ? {...request, known: request.known.map(test => ({...test, selector: {focus: '.'}}))}
          : request
      return launchesFor(asked, true).map(({selection, flags: selector}) => {
        const serialRerun = selection !== undefined && !/\s--?(p|nodes)\b|reportFile/.test(lines)
        const junit = reportFile(context.cwd, context.hasReports && !serialRerun)
        const flags = [
          ...(form === 'cli' ? ['keepGoing'] : []),
          ...(junit ? [`reportFile=${junit.name}`] : []),
          ...(selection ? ['failFast=false'] : []),
          ...mannerFlags(request, form, 'dryRun'),
          ...selector
        ]
        return ginkgoLaunch({args: spell(form, flags), dir, selection, files: {junit}, stops: 'never'}, context.env)
      })
    },
    read: async ended => ({
      ...(await observe(ended, context, undefined)),
      starts: ended.launch?.transcript.starts.commands
    }),
    order: orderIn(context)
  }
}

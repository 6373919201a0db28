import {join, resolve} from 'node:path'
import {flagValue, hasFlag} from '../../../command/flags.ts'
import {findFiles} from '../../../system/glob.ts'
import type {Request, Runner, RunnerContext} from '../../runner.ts'
import {compareVersions, type GinkgoCommand, readGinkgoCommand, requiredVersion, settingOf} from './command.ts'
import {ginkgoReports} from './dialect.ts'
import {type Edition, FILE_FLAGS, ginkgoDriver, type Reporting} from './driver.ts'
import {FLAGS_EACH, type ReportFile, uniqueName} from './launch.ts'
import {observeGinkgo} from './observation.ts'
import {reproducing, type SpecSelector, specPattern} from './specs.ts'

export const ginkgo: Runner = {
  name: 'ginkgo',
  isolatesGroups: true,
  oldest: '2.1.4',
  language: 'go',
  dialects: [ginkgoReports],
  catching: {programs: {ginkgo: ['*'], go: ['run *ginkgo*', 'tool *ginkgo*']}},
  bareCommand: () => ['ginkgo'],
  async parse(command, context) {
    const read = await readGinkgoCommand(command, context)
    return read?.major === 2 ? ginkgoDriver(read, command, context, version2(read, context)) : undefined
  }
}

function version2(user: GinkgoCommand, context: RunnerContext): Edition {
  let inUse: string[] | undefined
  return {
    spelling: {keepGoing: 'keep-going', dryRun: 'dry-run', failFast: 'fail-fast'},
    flagsEach: FLAGS_EACH,
    pattern: specPattern,
    reproducing,
    async reporting(command, request, dir) {
      inUse ??= user.script === undefined ? [] : await versionsInUse(context)
      return reporting(command, request, {dir, context, absolute: takesAbsolutePath(inUse)})
    },
    read: async ended => ({...(await observeGinkgo(ended, context)), version: inUse?.at(-1)})
  }
}

/** Our reports go into `dir` wherever that moves no file of the user's. `absolute`: the CLI takes such a path. */
function reporting(
  command: GinkgoCommand,
  request: Request<SpecSelector>,
  {dir, context, absolute}: {readonly dir: string; readonly context: RunnerContext; readonly absolute: boolean}
): Reporting {
  const {form, script, dirs} = command
  const {cwd, env, hasReports} = context
  // A script may go on to check the first run's coverage, which a few specs must not overwrite.
  const guardsCoverage = request.kind === 'select' && request.known.some(test => test.selector?.coverage)
  const redirects = form === 'cli' && (script === undefined ? !hasFlag(command.flags, ...FILE_FLAGS) : guardsCoverage)
  const inPlace = !redirects && (form === 'binary' || dirs?.length === 1 || (form === 'cli' && absolute))
  const outputDir = resolve(cwd, flagValue(command.flags, 'output-dir', 'outputdir') ?? '')
  // Under go test, each package writes its own.
  const bases = dirs?.length ? dirs : [outputDir]
  const roots = redirects && script ? [] : [outputDir, cwd, ...(env.ARTIFACTS ? [resolve(cwd, env.ARTIFACTS)] : [])]
  const flags = redirects ? [`output-dir=${dir}`] : []
  const report = (format: 'xml' | 'json', flag: string, theirs: string | undefined): ReportFile => {
    const name = theirs || join(inPlace ? dir : '', uniqueName(format))
    if (!theirs) flags.push(`${flag}=${name}`)
    return {format, name, ours: !theirs, bases, roots}
  }
  const [json, junit] = [settingOf(command, 'json-report'), settingOf(command, 'junit-report', 'reportFile')]
  // A script's name for a report may hold a variable, so only one that `reports` names is sure to be found.
  const mayBeLost = script !== undefined && json !== undefined && !hasReports
  const files = [report('xml', 'junit-report', mayBeLost ? undefined : junit), report('json', 'json-report', json)]
  const coverage = flagValue(command.passed, 'coverprofile', 'test.coverprofile') ?? settingOf(command, 'coverprofile')
  const unread = [coverage, settingOf(command, 'gojson-report'), settingOf(command, 'teamcity-report')]
  return {flags, files: [...files, ...unread.flatMap(name => (name ? {name, bases: [...bases, cwd]} : []))]}
}

/** The versions of Ginkgo that a script may start, oldest first: those of the project's modules, and that on `PATH`. */
async function versionsInUse(context: RunnerContext): Promise<string[]> {
  const {paths} = await findFiles(['**/go.mod', '!**/vendor', '!**/node_modules'], context.cwd)
  const {stdout} = await context.probe({argv: ['ginkgo', 'version'], env: {}})
  const versions = [...paths.map(requiredVersion), /Version (2[\d.]*)/.exec(stdout)?.[1]]
  return versions.filter(version => version !== undefined).sort(compareVersions)
}

/**
 * An absolute path keeps our files out of the tree, which a script may check. But the CLI joins it onto each suite's
 * folder, and that cannot work on Windows, nor up to 2.9.5, which does not make the folders.
 */
function takesAbsolutePath([oldest]: readonly string[]): boolean {
  return process.platform !== 'win32' && oldest !== undefined && compareVersions(oldest, '2.9.5') > 0
}

import {join, resolve} from 'node:path'
import {findFiles} from '../../../system/glob.ts'
import type {Order, Request, RunnerContext} from '../../runner.ts'
import {linesWithArguments} from '../script.ts'
import {type Form, requiredVersion, spell} from './command.ts'
import type {GinkgoDriver} from './direct.ts'
import {FLAGS_EACH, type GinkgoLaunch, ginkgoLaunch, type LaunchRequest} from './launch.ts'
import {observeGinkgo} from './observation.ts'
import {type ReportFile, removeNesting, uniqueName} from './report-files.ts'
import {carriedFlags, selectInContext, selectSpecs, toFlags, withEverySuite} from './selection.ts'
import {specPattern} from './specs.ts'

/** How the script starts its suites. Unless its text shows otherwise, that is the CLI. */
export function formIn(lines: string): Form {
  if (/\bgo\s+test\b/.test(lines)) return 'go-test'
  const isCli = (word: string): boolean => !/^["']?-/.test(word) && /ginkgo[\w.@}"'-]{0,50}$/i.test(word)
  return lines.split(/\s+/).slice(0, -1).some(isCli) || !/\.test\b|\s--?ginkgo\./.test(lines) ? 'cli' : 'binary'
}

export function orderIn({script = ''}: RunnerContext): Order {
  const seed = /(?:\s--?|-ginkgo\.)seed[= ]['"]?(\d+)/.exec(script)?.[1]
  return {seed, seedFlag: '--seed=N', parallel: /\s--?(p|procs|nodes)\b/.test(script)}
}

/** The flags that a listing or a serial run needs. */
export function mannerFlags({kind, serial}: Request, form: Form, dryRun: string): string[] {
  return [...(kind === 'list' ? [dryRun] : []), ...(form === 'cli' && (kind === 'list' || serial) ? ['nodes=1'] : [])]
}

export function scriptedDriver(context: RunnerContext): GinkgoDriver {
  const {cwd, env} = context
  const roots = [cwd, ...(env.ARTIFACTS ? [resolve(cwd, env.ARTIFACTS)] : [])]
  let madeFirstRun = false
  let versions: string[] | undefined

  async function launch(
    asked: Request,
    more: readonly string[],
    request: Omit<LaunchRequest, 'args' | 'files'>,
    covered = false
  ): Promise<GinkgoLaunch> {
    const lines = await linesWithArguments(context)
    const form = formIn(lines)
    const {dir} = request
    // --output-dir keeps a rerun's coverage from the first run's file, but moves the script's other files too.
    const redirect = form === 'cli' && covered
    versions ??= await versionsInUse(context)
    // An absolute path keeps our files out of the tree, which the script may check.
    const absolute = form === 'binary' || (form === 'cli' && !redirect && takesAbsolutePath(versions))
    const flags = [
      ...(redirect ? [`output-dir=${dir}`] : []),
      ...(form === 'cli' && request.selection ? ['keep-going'] : []),
      ...mannerFlags(asked, form, 'dry-run')
    ]
    const file = (flag: string, extension: string, theirs: boolean): ReportFile | undefined => {
      if (theirs) return undefined
      const name = join(absolute ? dir : '', uniqueName(extension))
      flags.push(`${flag}=${name}`)
      return {name, ours: true, bases: [dir], roots}
    }
    const files = {
      junit: file('junit-report', '.xml', context.hasReports && !redirect && lines.includes('junit-report')),
      json: file('json-report', '.json', lines.includes('json-report'))
    }
    const repeat = Number(/\s--?repeat[= ](\d+)/.exec(lines)?.[1] ?? 0)
    return ginkgoLaunch({...request, files, repeat, redirected: redirect, args: spell(form, [...flags, ...more])}, env)
  }

  return {
    async plan(request, dir) {
      if (!('known' in request)) {
        madeFirstRun = true
        return [await launch(request, carriedFlags({...request, known: []}), {dir, script: 'run'})]
      }
      const covered = request.known.some(test => test.selector?.coverage)
      const script = madeFirstRun ? 'run' : 'other'
      const selected =
        request.kind === 'select' ? selectSpecs(withEverySuite(request), true) : selectInContext(request, true, false)
      return Promise.all(
        toFlags(selected, specPattern, FLAGS_EACH).map(({selection, flags}) =>
          launch(request, ['fail-fast=false', ...carriedFlags(request), ...flags], {dir, selection, script}, covered)
        )
      )
    },
    async read(ended) {
      const {launch, request} = ended
      const seen = {...(await observeGinkgo(ended, context)), version: versions?.at(-1)}
      for (const {attributes} of [...(seen.own ?? []), ...ended.reports].flatMap(report => report.suites)) {
        if (launch && attributes.package) await removeNesting(attributes.package, launch.dir)
      }
      if (launch?.script !== 'run') return seen
      const {commands, packages} = launch.transcript.starts
      if (!('known' in request)) return {...seen, starts: commands}
      // A later command with suites of its own is a gap, which can be finished.
      const told = [...request.known, ...(request.kind === 'select' ? request.gaps : []), ...seen.cases]
      return {...seen, starts: packages > new Set(told.flatMap(item => item.group ?? [])).size ? commands : undefined}
    },
    order: orderIn(context)
  }
}

/** The versions of Ginkgo that a script may start, oldest first: those of the project's modules, and that on `PATH`. */
async function versionsInUse(context: RunnerContext): Promise<string[]> {
  const {paths} = await findFiles(['**/go.mod', '!**/vendor', '!**/node_modules'], context.cwd)
  const {stdout} = await context.probe({argv: ['ginkgo', 'version'], env: {}})
  const versions = [...(await Promise.all(paths.map(requiredVersion))), /Version (2[\d.]*)/.exec(stdout)?.[1]]
  return versions.filter(version => version !== undefined).sort(compareVersions)
}

function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, 'en', {numeric: true})
}

/**
 * The CLI joins even an absolute report path onto each suite's folder. That cannot work on Windows, nor up to 2.9.5,
 * which does not make the folders.
 */
function takesAbsolutePath([oldest]: readonly string[]): boolean {
  return process.platform !== 'win32' && oldest !== undefined && compareVersions(oldest, '2.9.5') > 0
}

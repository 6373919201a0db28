// Reads what a launch left: the user's fresh reports, and whatever its driver asked for.
import {join} from 'node:path'
import {writeJunit} from '../junit/write.ts'
import {driverBehind} from '../places/script-arguments.ts'
import {describeProblem} from '../report/problems.ts'
import type {Description} from '../results/fold.ts'
import {HUNG} from '../results/hang.ts'
import {hadItsTurn} from '../results/status.ts'
import type {Problem, Report} from '../results/test.ts'
import {foldLaunch} from '../runners/own-results.ts'
import {RUNNERS} from '../runners/registry.ts'
import {readReport} from '../runners/reports.ts'
import type {Driver, Ended, Observation, Runner} from '../runners/runner.ts'
import {readUnknown} from '../runners/unknown.ts'
import type {Settings} from '../settings/settings.ts'
import {unique} from '../system/collections.ts'
import {succeeded} from '../system/process.ts'
import type {Commands, Script, Seen} from './commands.ts'
import type {LaunchFiles} from './files/launch-files.ts'
import type {Host} from './host.ts'

const MOST_NOTICES = 5

export class Observer {
  /** Where neither the command nor the user names it, the first run's reports may. */
  runner: Runner | undefined
  readonly #drivers = new Map<Script | undefined, Promise<Driver | undefined>>()
  #firstStarts = 0

  constructor(
    private readonly settings: Settings,
    private readonly host: Host,
    private readonly commands: Commands
  ) {
    this.runner = commands.direct?.runner ?? RUNNERS.find(({name}) => name === settings.runner)
  }

  /** The driver of the runner that a script starts, or with no script, that of the runner's own command. */
  async driverFor(script: Script | undefined): Promise<Driver | undefined> {
    const {direct, context} = this.commands
    if (direct && !script) return direct.driver
    if (this.runner && !this.#drivers.has(script)) {
      this.#drivers.set(script, driverBehind(script?.text ?? '', this.runner, context))
    }
    return this.#drivers.get(script)
  }

  /** `reports` are JUnit files for the evidence. */
  async read(
    script: Script | undefined,
    ended: Omit<Ended, 'reports' | 'collect' | 'discard'>,
    files: LaunchFiles
  ): Promise<{seen: Seen; reports: string[]}> {
    const {settings, host, commands} = this
    const isRerun = 'known' in ended.request
    // A runner that only the reports reveal must not change how later ones are read.
    const options = {runner: commands.direct?.runner.name ?? settings.runner, cwd: settings.cwd, root: settings.root}
    const users = await files.readNamed((path, name) => readReport(path, {...options, name}), isRerun)
    const reports = users.found.filter(report => !report.passedOver)
    if (!isRerun) this.runner ??= producerOf(reports)

    const driver = await this.driverFor(script)
    const {collect, discard} = files
    // A report that a runner writes as it is stopped may call a test that was cut off passed, or failed.
    const whole = {...ended, reports: ended.stopped ? [] : reports, collect, discard}
    const read = (await driver?.read(whole)) ?? readUnknown(whole)
    const seen = ended.stopped && !ended.launch?.readsStopped ? await this.#fromEvents(read, whole) : read
    if (seen.carriesOver) await files.noteCarriedOver(seen.carriesOver)
    const {own = [], starts = 0} = seen
    const all = [...own, ...users.found]
    // Even a part that the evidence leaves out may mask a value that is in the rest.
    for (const report of all) host.secrets.learnFile(report.path)
    const notices = unique(all.flatMap(report => report.notices))
    for (const notice of notices.slice(0, MOST_NOTICES)) host.log.notice(notice)
    const problems: Problem[] = [...seen.problems, ...(ended.stopped ? [] : users.problems)]
    if (own.length + reports.length + problems.length === 0 && !ended.stopped)
      problems.push(noReport(settings.reports, isRerun, users.found))
    // No selector can tell which tests of a command that a failure kept from starting have yet to run.
    const isNarrowed = ended.request.kind === 'select' && script !== undefined
    if (isNarrowed && this.#firstStarts > 0 && starts > this.#firstStarts)
      problems.push({kind: 'incomplete-run', code: 'later-command'})
    if (!isRerun) {
      this.#firstStarts = starts
      this.#warnIfOld(seen.version)
    }
    const junit = await Promise.all([...own, ...reports].map(report => asJunit(report, files)))
    // A later test command that the failure kept from starting would go unnoticed in a narrow rerun.
    const hidesStarts = !isRerun && script && ended.launch && seen.starts === 0 && ended.exit && !succeeded(ended.exit)
    const shown = {...seen, problems, ...(hidesStarts && {needsWholeRun: true})}
    return {seen: (isRerun ? undefined : commands.review?.(shown, reports)) ?? shown, reports: junit}
  }

  /** The tests that had ended when the launch was stopped. Of its problems, only a failed build is not the stop's doing. */
  async #fromEvents(read: Observation, ended: Ended): Promise<Observation> {
    const describe = ended.launch?.describe ?? (test => test as Description<object>)
    const options = {runner: this.runner?.name ?? '', describe}
    const folded = await foldLaunch(ended, this.commands.context, options)
    return {
      own: folded ? [folded] : [],
      cases: folded?.cases.filter(hadItsTurn) ?? [],
      gaps: [HUNG],
      problems: read.problems.filter(({code}) => code === 'not-built'),
      seed: read.seed,
      carriesOver: read.carriesOver
    }
  }

  #warnIfOld(version: string | undefined): void {
    const {name, oldest, versionOf = name} = this.runner ?? {}
    if (!version || !oldest || version.localeCompare(oldest, 'en', {numeric: true}) >= 0) return
    this.host.log.warn(
      `${versionOf} ${version} is older than ${oldest}, the oldest version that Flakegate supports. If reruns go wrong, upgrade it.`
    )
  }
}

/** The runner that wrote all the reports with tests in them, if there is just one. */
function producerOf(reports: readonly Report[]): Runner | undefined {
  const producers = unique(reports.filter(report => report.cases.length > 0).map(report => report.producer))
  return producers.length === 1 ? RUNNERS.find(({name}) => name === producers[0]) : undefined
}

/** Unredacted, as all evidence is until it is sealed. */
async function asJunit(report: Report, files: LaunchFiles): Promise<string> {
  if (!report.fromEvents) return report.path
  const path = join(await files.newFolder(), `${report.producer}.xml`)
  const problems = report.problems.map(problem => ({kind: problem.kind, message: describeProblem(problem)}))
  await writeJunit(path, report.cases, problems, text => text)
  return path
}

function noReport(globs: readonly string[], isRerun: boolean, files: readonly Report[]): Problem {
  const found = isRerun ? 'nothing-from-rerun' : files.length > 0 ? 'other-xml' : 'nothing'
  return {kind: 'no-report', code: 'no-report', globs, found}
}

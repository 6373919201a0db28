import type {Events, Reason, Result} from '../plug-in.ts'
import type {Failure, File, Named, Reporter, ReporterClass, Specification, Task, Vite, Vitest} from './api.ts'

export interface VitestSettings {
  readonly rerun?: 'select' | 'whole'
  /** Run only these files, or all but these. In context they run in this order. Each is a path, or the end of one. */
  readonly only?: readonly string[]
  readonly except?: readonly string[]
  readonly pattern?: string
  /** The pattern narrows the user's own, instead of replacing it. */
  readonly narrows?: boolean
  readonly seed?: string
}

/** A reporter that also selects: Vitest refuses a second `-t`, and its file filters match parts of names. */
export function vitestReporter(events: Events, settings: VitestSettings, load: NodeJS.Require): unknown {
  const {createRequire}: typeof import('node:module') = load('node:module')
  const {realpathSync}: typeof import('node:fs') = load('node:fs')
  const {pathToFileURL}: typeof import('node:url') = load('node:url')
  const BAILED: Reason = {code: 'fail-fast', cause: 'the run stopped early (--bail)'}
  let vitest: Vitest
  const planned: Specification[] = []
  const due = new Set<string>()
  const unloaded = new Set<string>()

  function select(files: Specification[]): Specification[] {
    const matching = (end: string): Specification[] =>
      files.filter(({moduleId}) => moduleId === end || moduleId.endsWith(`/${end}`))
    if (settings.only) return [...new Set(settings.only.flatMap(matching))]
    // Where the end of a path fits two files, repeating one is safer than omitting the other.
    const done = new Set(settings.except?.map(matching).flatMap(found => (found.length === 1 ? found : [])))
    return files.filter(file => !done.has(file))
  }

  /** Vitest would now start each project with the files that failed. */
  function restoreOrder(files: Specification[]): void {
    const projects = [...new Set(files.map(({project}) => project))]
    const ranks = new Map(settings.only?.map((path, rank) => [path, rank]))
    const rankOf = ({moduleId}: Specification): number => ranks.get(moduleId) ?? 0
    files.sort((a, b) => projects.indexOf(a.project) - projects.indexOf(b.project) || rankOf(a) - rankOf(b))
  }

  function configure(): void {
    const {config} = vitest
    // Vitest checks no threshold once a test has failed, so a flake would hide a miss.
    config.coverage.reportOnFailure = true
    // The first run has checked them, with all the tests.
    if (settings.rerun) Object.assign(vitest.coverageProvider?.options ?? {}, {thresholds: undefined})
    for (const own of [config, ...vitest.projects.map(project => project.config)]) {
      if (settings.rerun || config.coverage.enabled) own.bail = 0
      if (settings.seed) own.sequence.seed = Number(settings.seed)
      if (!process.env.CI && !process.argv.some(word => /^--allow-?only/i.test(word))) own.allowOnly = false
    }
    if (settings.rerun) config.passWithNoTests = true
    if (settings.pattern) {
      const users = settings.narrows && config.testNamePattern ? `^(?=[^]*?(?:${config.testNamePattern.source}))` : ''
      vitest.configOverride.testNamePattern = new RegExp(users + settings.pattern)
    }
    const {sequence} = config
    if (sequence.shuffle || /Random/.test(sequence.sequencer.name))
      events.emit({event: 'seed', seed: `${sequence.seed}`})
    // Sorting follows sharding, so a shard keeps its files.
    sequence.sequencer = class extends sequence.sequencer {
      override async sort(files: Specification[]): Promise<Specification[]> {
        // Vitest 2.0 has only pairs.
        for (const file of files)
          if (Array.isArray(file) && !file.moduleId) Object.assign(file, {project: file[0], moduleId: file[1]})
        const sorted = await super.sort(select(files))
        if (settings.rerun === 'whole') restoreOrder(sorted)
        planned.push(...sorted)
        return sorted
      }
    }
  }

  /** Imports a module as Vitest itself would. */
  async function fromVitest<T>(name: string): Promise<T> {
    const {resolve} = createRequire(realpathSync(process.argv[1] ?? ''))
    const own = name.startsWith('./') && new URL(name, pathToFileURL(resolve('vitest/package.json')))
    return import((own || pathToFileURL(resolve(name))).href)
  }

  async function configuredReporters(): Promise<Named[]> {
    const {test, configFile, mode, root} = (vitest.vite ?? vitest.server).config
    const listed = (config: typeof test): Named[] => [config?.reporters ?? []].flat() as Named[]
    const isThis = (named: Named): boolean => Array.isArray(named) && `${named[0]}`.endsWith('flakegate.mjs')
    if (!listed(test).some(isThis)) return listed(test)
    // Vitest 5 keeps no trace of what the file said.
    if (!configFile) return []
    const vite = await fromVitest<Vite>('vite')
    return listed((await vite.loadConfigFromFile({command: 'serve', mode}, configFile, root, 'silent'))?.config.test)
  }

  /** `--reporter` has displaced those of the configuration file, and the default ones. */
  async function restoreReporters(): Promise<void> {
    if ([vitest.config.reporter].flat().length > 1) return
    const configured = settings.rerun === 'select' ? [] : await configuredReporters()
    const usual = process.env.GITHUB_ACTIONS === 'true' && !settings.rerun ? ['default', 'github-actions'] : ['default']
    const own = fromVitest<{ReportersMap?: Record<string, ReporterClass>}>
    const builtIn = (await own('./dist/node.js')).ReportersMap ?? (await own('./dist/reporters.js')).ReportersMap ?? {}
    for (const named of configured.length > 0 ? configured : usual) {
      const [name, options = {}] = Array.isArray(named) ? named : [named]
      let reporter = name as Reporter
      if (typeof name === 'string') {
        const path = name === 'html' ? '@vitest/ui/reporter' : name
        const custom = (): Promise<{default: ReporterClass}> =>
          (vitest.runner.import?.(path) ?? vitest.runner.executeId(path)).catch(cause => {
            throw new Error(`Failed to load custom Reporter from ${path}`, {cause})
          })
        reporter = new (builtIn[name] ?? (await custom()).default)(options)
      }
      vitest.reporters.push(reporter)
      await reporter.onInit?.(vitest)
    }
  }

  function describe(failure: Failure): string {
    const frames = failure.stacks?.map(({file, line, column}) => `    at ${file}:${line}:${column}`).join('\n')
    const head = `${failure.name ?? 'Error'}: ${failure.message ?? JSON.stringify(failure)}`
    const parts = frames ? [head, failure.diff, frames] : [failure.stack || head, failure.diff]
    return [...parts, failure.cause && `Caused by: ${describe(failure.cause)}`].filter(Boolean).join('\n')
  }

  function resultsOf({result, logs, fails}: Task): Result[] {
    const errors = result?.errors?.map(describe) ?? []
    const last = {ms: result?.duration, startedAt: result?.startTime, output: logs?.map(log => log.content).join('')}
    if (result?.state === 'fail') return [{...last, error: [...new Set(errors)].join('\n\n')}]
    // Vitest also retries a test that fails as it should.
    return [
      ...Array.from({length: fails ? 0 : (result?.retryCount ?? 0)}, (_, at) => ({error: errors[at] ?? ''})),
      last
    ]
  }

  function write(task: Task, titles: readonly string[], file: File, behind: readonly string[]): void {
    const {filepath: path, name: label} = file
    const errors = task.result?.state === 'fail' ? (task.result.errors ?? []) : []
    const error = errors.map(describe).join('\n\n')
    const test = {path, label, titles}
    if (/Unexpected \.only modifier/.test(errors[0]?.message ?? '')) events.trouble('focus', task.name, path)
    else if (!task.tasks) {
      const state = stateOf(task, behind.length > 0)
      if (state === 'ran') events.ran(test, resultsOf(task))
      else if (state !== 'unrun') events[state](test)
      else events.unrun(test, behind.length > 0 ? {code: 'set-up', cause: 'a hook failed', behind} : BAILED)
    } else if (error && (unloaded.has(task.id) || task.tasks.length === 0)) events.trouble('not-loaded', error, path)
    else {
      for (const child of task.tasks) write(child, [...titles, child.name], file, error ? [...behind, task.id] : behind)
      if (error) events.ran({...test, hook: true}, resultsOf(task), task.id)
    }
  }

  function stateOf({id, result}: Task, behindHook: boolean): 'ran' | 'skipped' | 'excluded' | 'unrun' {
    if (result?.state === 'pass' || result?.state === 'fail') return 'ran'
    if (!due.has(id)) return 'excluded'
    // Older versions do not mark a test that skipped itself; with no bail and no failed hook, nothing else skips one.
    const alone = !behindHook && ![vitest, ...vitest.projects].some(({config}) => config.bail)
    return result?.pending || (result?.state === 'skip' && alone) ? 'skipped' : 'unrun'
  }

  // Later, tests that were cut off look like those that were never due.
  function noteCollected(task: Task): void {
    if (task.result?.state === 'fail') unloaded.add(task.id)
    if (task.mode !== 'run' && task.mode !== 'queued') return
    due.add(task.id)
    task.tasks?.forEach(noteCollected)
  }

  function end(errors: readonly Failure[]): void {
    const ranks = new Map(planned.map(({moduleId}, rank) => [moduleId, rank]))
    const files = vitest.state.getFiles().sort((a, b) => (ranks.get(a.filepath) ?? 0) - (ranks.get(b.filepath) ?? 0))
    for (const file of files) write(file, [], file, [])
    const reached = new Set(
      files.flatMap(file => (file.tasks?.length ? `${file.projectName ?? ''}\0${file.filepath}` : []))
    )
    const failed = files.some(file => file.result?.state === 'fail')
    for (const {project, moduleId: path} of failed ? planned : []) {
      if (!reached.has(`${project.name ?? project.config.name ?? ''}\0${path}`)) events.unreached(BAILED, path)
    }
    if (!vitest.config.dangerouslyIgnoreUnhandledErrors) {
      for (const error of errors.slice(0, 5)) events.trouble('unhandled', describe(error))
    }
    events.end()
  }

  return class {
    async onInit(given: Vitest): Promise<void> {
      vitest = given
      events.emit({event: 'start'})
      configure()
      await restoreReporters()
    }

    onTestModuleCollected = ({task}: {task: File}): void => noteCollected(task)
    onTestRunEnd = (_: unknown, errors: readonly Failure[]): void => end(errors)
    // The same for Vitest 2.
    onCollected = (files: readonly File[]): unknown => vitest.vite ?? files.forEach(noteCollected)
    onFinished = (_: unknown, errors: readonly Failure[] = []): unknown => vitest.vite ?? end(errors)
  }
}

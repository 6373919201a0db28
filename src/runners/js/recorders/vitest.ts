import type {Emit, Entry, RecordedTest, Run} from '../record.ts'

export interface VitestSettings {
  readonly rerun?: boolean
  /** Run only these files, or all but these. Each is a path, or the end of one. */
  readonly only?: readonly string[]
  readonly except?: readonly string[]
  readonly pattern?: string
  /** The pattern narrows the user's own, instead of replacing it. */
  readonly narrows?: boolean
  readonly seed?: string
}

interface Failure {
  readonly name?: string
  readonly message?: string
  readonly stack?: string
  readonly diff?: string
  readonly stacks?: readonly {readonly file: string; readonly line: number; readonly column: number}[]
  readonly cause?: Failure
}

interface Task {
  readonly id: string
  readonly name: string
  readonly mode: string
  readonly tasks?: readonly Task[]
  readonly logs?: readonly {readonly content: string}[]
  readonly result?: {
    readonly state: string
    readonly duration?: number
    readonly startTime?: number
    readonly retryCount?: number
    readonly errors?: readonly Failure[]
    readonly pending?: boolean
  }
}

type File = Task & {readonly filepath: string; readonly projectName?: string}
type Specification = {readonly moduleId: string; readonly project: {readonly name?: string}}
type Reporter = {onInit?(vitest: Vitest): unknown}
type ReporterClass = new (options: unknown) => Reporter
type Named = string | readonly [string, unknown?] | Reporter

interface Config {
  bail?: number
  allowOnly?: boolean
  passWithNoTests?: boolean
  readonly testNamePattern?: RegExp
  readonly reporter?: unknown
  readonly dangerouslyIgnoreUnhandledErrors?: boolean
  readonly coverage: {readonly enabled?: boolean; reportOnFailure?: boolean}
  readonly sequence: {
    seed?: number
    readonly shuffle?: boolean
    sequencer: new (vitest: Vitest) => {sort(files: Specification[]): Promise<Specification[]>}
  }
}

interface Vitest {
  readonly config: Config
  readonly projects: readonly {readonly config: Config}[]
  readonly reporters: Reporter[]
  readonly vite: {readonly config: {readonly test?: {readonly reporters?: Named | Named[]}}}
  readonly state: {getFiles(): File[]}
  import<T>(name: string): Promise<T>
  setGlobalTestNamePattern(pattern: RegExp): void
}

/** A reporter that also selects: Vitest refuses a second `-t`, and its file filters match parts of names. */
export function vitestRecorder(
  emit: Emit,
  settings: VitestSettings,
  load: (name: string) => Promise<unknown>
): unknown {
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

  function configure(): void {
    const {config} = vitest
    // Vitest checks no threshold once a test has failed, so a flake would hide a miss.
    config.coverage.reportOnFailure = true
    for (const own of [config, ...vitest.projects.map(project => project.config)]) {
      if (settings.rerun || config.coverage.enabled) own.bail = 0
      if (settings.seed) own.sequence.seed = Number(settings.seed)
      if (!process.env.CI && !process.argv.some(word => /^--allow-?only/i.test(word))) own.allowOnly = false
    }
    if (settings.rerun) config.passWithNoTests = true
    if (settings.pattern) {
      const users = settings.narrows && config.testNamePattern ? `^(?=[^]*?(?:${config.testNamePattern.source}))` : ''
      vitest.setGlobalTestNamePattern(new RegExp(users + settings.pattern))
    }
    const {sequence} = config
    if (sequence.shuffle || /Random/.test(sequence.sequencer.name)) emit({type: 'seed', seed: `${sequence.seed}`})
    // Sorting follows sharding, so a shard keeps its files.
    sequence.sequencer = class extends sequence.sequencer {
      override async sort(files: Specification[]): Promise<Specification[]> {
        const sorted = await super.sort(select(files))
        planned.push(...sorted)
        return sorted
      }
    }
  }

  /** `--reporter` has displaced those of the configuration file, and the default ones. */
  async function restoreReporters(): Promise<void> {
    if ([vitest.config.reporter].flat().length > 1) return
    const configured = settings.rerun ? [] : [vitest.vite.config.test?.reporters ?? []].flat()
    const usual = process.env.GITHUB_ACTIONS === 'true' && !settings.rerun ? ['default', 'github-actions'] : ['default']
    const {createRequire} = (await load('node:module')) as typeof import('node:module')
    const {realpathSync} = (await load('node:fs')) as typeof import('node:fs')
    const {resolve} = createRequire(realpathSync(process.argv[1] ?? ''))
    const {pathToFileURL} = (await load('node:url')) as typeof import('node:url')
    const own = (name: string): Promise<{ReportersMap?: Record<string, ReporterClass>}> =>
      load(new URL(`dist/${name}.js`, pathToFileURL(resolve('vitest/package.json'))).href) as Promise<object>
    const builtIn = (await own('node')).ReportersMap ?? (await own('reporters')).ReportersMap ?? {}
    for (const named of (configured.length > 0 ? configured : usual) as Named[]) {
      const [name, options = {}] = Array.isArray(named) ? named : [named]
      let reporter = name as Reporter
      if (typeof name === 'string') {
        const path = name === 'html' ? '@vitest/ui/reporter' : name
        const custom = (): Promise<{default: ReporterClass}> =>
          vitest.import<{default: ReporterClass}>(path).catch(cause => {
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

  function runsOf({result, logs}: Task): Run[] {
    const errors = result?.errors?.map(describe) ?? []
    const last = {ms: result?.duration, startedAt: result?.startTime, output: logs?.map(log => log.content).join('')}
    if (result?.state === 'fail') return [{...last, error: [...new Set(errors)].join('\n\n')}]
    return [...Array.from({length: result?.retryCount ?? 0}, (_, at) => ({error: errors[at] ?? ''})), last]
  }

  function entriesOf(task: Task, titles: readonly string[], file: File, behind: readonly string[]): Entry[] {
    const {filepath: path, name: label} = file
    const errors = task.result?.state === 'fail' ? (task.result.errors ?? []) : []
    const error = errors.map(describe).join('\n\n')
    if (/Unexpected \.only modifier/.test(errors[0]?.message ?? '')) return [{type: 'focus', path, error: task.name}]
    const test = {type: 'test', path, label, titles} as const
    if (!task.tasks) {
      const state = stateOf(task)
      const because = behind.length > 0 ? 'a hook failed' : 'the run stopped early (--bail)'
      return [state === 'unrun' ? {...test, state, because, behind} : {...test, state, runs: runsOf(task)}]
    }
    if (error && (unloaded.has(task.id) || task.tasks.length === 0)) return [{type: 'not-loaded', path, error}]
    const waiting = error ? [...behind, task.id] : behind
    const inner = task.tasks.flatMap(child => entriesOf(child, [...titles, child.name], file, waiting))
    return error ? [...inner, {...test, state: 'ran', hook: true, holds: task.id, runs: runsOf(task)}] : inner
  }

  function stateOf({id, result}: Task): RecordedTest['state'] {
    if (result?.state === 'pass' || result?.state === 'fail') return 'ran'
    if (!due.has(id)) return 'excluded'
    return result?.pending ? 'skipped' : 'unrun'
  }

  const mark = (task: Task): unknown =>
    (task.mode === 'run' || task.mode === 'queued') && (task.tasks?.forEach(mark) ?? due.add(task.id))

  return class {
    async onInit(given: Vitest): Promise<void> {
      vitest = given
      emit({type: 'start'})
      configure()
      await restoreReporters()
    }

    // Later, tests that were cut off look like those that were never due.
    onTestModuleCollected({task}: {task: File}): void {
      if (task.result?.state === 'fail') unloaded.add(task.id)
      mark(task)
    }

    onTestRunEnd(_: unknown, errors: readonly Failure[]): void {
      const files = vitest.state.getFiles()
      for (const file of files) for (const entry of entriesOf(file, [], file, [])) emit(entry)
      const reached = new Set(
        files.filter(file => file.tasks?.length).map(file => `${file.projectName ?? ''}\0${file.filepath}`)
      )
      const missed = planned.filter(({project, moduleId}) => !reached.has(`${project.name ?? ''}\0${moduleId}`))
      if (files.some(file => file.result?.state === 'fail')) {
        for (const {moduleId: path} of missed)
          emit({type: 'unreached', path, because: 'the run stopped early (--bail)'})
      }
      if (!vitest.config.dangerouslyIgnoreUnhandledErrors) {
        for (const error of errors.slice(0, 5)) emit({type: 'unhandled', error: describe(error)})
      }
      emit({type: 'end'})
    }
  }
}

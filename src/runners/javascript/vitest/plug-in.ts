// A reporter for Vitest that also selects: Vitest refuses a second `-t`, and its file filters match parts of names.
import {realpathSync} from 'node:fs'
import {createRequire} from 'node:module'
import {pathToFileURL} from 'node:url'
import type {Coverage} from '../command.ts'
import * as events from '../events.ts'
import {chosenFiles, type FileChoice} from '../file-choice.ts'
import type {Failure, File, Named, Reporter, ReporterClass, Specification, Task, Vite, Vitest} from './api.ts'
import {dataUrl} from './data-url.ts'
import {describe} from './failure.ts'

export interface VitestSettings extends FileChoice {
  readonly rerun?: 'select' | 'whole'
  readonly coverage: Coverage
  /** For the names of the tests to run, beside the user's own. */
  readonly pattern?: string
  readonly seed?: string
  /** The path of the plug-in for its workers. */
  readonly worker: string
}

declare const SETTINGS: VitestSettings

const BAILED: events.Reason = {code: 'fail-fast', cause: 'the run stopped early (--bail)'}
/** Other pools may run tests in a browser, or in another runtime. */
const NODE_POOL = /^(forks|threads|vmForks|vmThreads)$/
let vitest: Vitest
const planned: Specification[] = []
const due = new Set<string>()
const unloaded = new Set<string>()

/** Vitest would now start each project with the files that failed. */
function restoreOrder(files: Specification[]): void {
  const projects = [...new Set(files.map(({project}) => project))]
  const ranks = new Map(chosenFiles(files, file => file.moduleId, SETTINGS).map((file, rank) => [file, rank]))
  const rankOf = (file: Specification): number => ranks.get(file) ?? 0
  files.sort((a, b) => projects.indexOf(a.project) - projects.indexOf(b.project) || rankOf(a) - rankOf(b))
}

function configure(): void {
  const {config} = vitest
  // Vitest checks no threshold once a test has failed, so a flake would hide a miss.
  config.coverage.reportOnFailure = true
  const {enabled, reportsDirectory} = config.coverage
  if (enabled && reportsDirectory) events.emit({event: 'writes', path: reportsDirectory})
  if (SETTINGS.coverage !== 'checked') Object.assign(vitest.coverageProvider?.options ?? {}, {thresholds: undefined})
  for (const own of [config, ...vitest.projects.map(project => project.config)]) {
    if (SETTINGS.rerun || config.coverage.enabled) own.bail = 0
    const isInNode = NODE_POOL.test(own.pool) && !own.browser?.enabled && !own.poolMatchGlobs?.length
    const worker = own.experimental?.viteModuleRunner === false ? SETTINGS.worker : dataUrl(SETTINGS.worker, 'then')
    if (isInNode) own.setupFiles = [...new Set([worker, ...own.setupFiles])]
    if (SETTINGS.seed) own.sequence.seed = Number(SETTINGS.seed)
    if (!process.env.CI && !process.argv.some(word => /^--allow-?only/i.test(word))) own.allowOnly = false
  }
  if (SETTINGS.rerun) config.passWithNoTests = true
  if (SETTINGS.pattern) {
    const users = config.testNamePattern ? `^(?=[^]*?(?:${config.testNamePattern.source}))` : ''
    vitest.configOverride.testNamePattern = new RegExp(users + SETTINGS.pattern)
  }
  const {sequence} = config
  if (sequence.shuffle || /Random/.test(sequence.sequencer.name)) events.emit({event: 'seed', seed: `${sequence.seed}`})
  // Sorting follows sharding, so a shard keeps its files.
  sequence.sequencer = class extends sequence.sequencer {
    override async sort(files: Specification[]): Promise<Specification[]> {
      // Vitest 2.0 has only pairs.
      for (const file of files)
        if (Array.isArray(file) && !file.moduleId) Object.assign(file, {project: file[0], moduleId: file[1]})
      const sorted = await super.sort(chosenFiles(files, file => file.moduleId, SETTINGS))
      if (SETTINGS.rerun === 'whole') restoreOrder(sorted)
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
  const isThis = (named: Named): boolean => Array.isArray(named) && `${named[0]}`.includes('flakegate-plug-in.mjs')
  if (!listed(test).some(isThis)) return listed(test)
  // Vitest 5 keeps no trace of what the file said.
  if (!configFile) return []
  const vite = await fromVitest<Vite>('vite')
  return listed((await vite.loadConfigFromFile({command: 'serve', mode}, configFile, root, 'silent'))?.config.test)
}

/** `--reporter` has displaced those of the configuration file, and the default ones. */
async function restoreReporters(): Promise<void> {
  if ([vitest.config.reporter].flat().length > 1) return
  const configured = SETTINGS.rerun === 'select' ? [] : await configuredReporters()
  const usual = process.env.GITHUB_ACTIONS === 'true' && !SETTINGS.rerun ? ['default', 'github-actions'] : ['default']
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

function resultsOf({result, logs, fails}: Task): events.Result[] {
  const errors = result?.errors?.map(describe) ?? []
  const last = {ms: result?.duration, startedAt: result?.startTime, output: logs?.map(log => log.content).join('')}
  if (result?.state === 'fail') return [{...last, error: [...new Set(errors)].join('\n\n')}]
  // Vitest also retries a test that fails as it should.
  return [...Array.from({length: fails ? 0 : (result?.retryCount ?? 0)}, (_, at) => ({error: errors[at] ?? ''})), last]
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
    else if (state === 'skipped') events.skipped(test)
    else if (state === 'excluded') events.excluded(test)
    else events.unrun(test, behind.length > 0 ? {code: 'set-up', cause: 'a hook failed', behind} : BAILED)
  } else if (error && (unloaded.has(task.id) || task.tasks.length === 0)) events.trouble('not-built', error, path)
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
  if (task.tasks) task.tasks.forEach(noteCollected)
  else due.add(task.id)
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
    for (const error of errors.slice(0, 5)) events.trouble('outside-tests', describe(error))
  }
  events.end()
}

export default class {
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

// A reporter for `node --test`.
import {rmSync} from 'node:fs'
import {join, relative} from 'node:path'
import {Readable} from 'node:stream'
import {spec, tap} from 'node:test/reporters'
import {tolerating} from '../../../system/errors.ts'
import {tryReadText} from '../../../system/files.ts'
import type {Selector} from '../choice.ts'
import * as events from '../events.ts'

export interface NodeSelector extends Selector {
  /** What `--test-name-pattern` must match: a subtest can only be run through the outermost test around it. */
  readonly match?: string
  /** A file that declares no test, and so is one. */
  readonly whole?: boolean
  /** Its path is where `test()` was called, which is a module that the test file imports. */
  readonly declaredElsewhere?: boolean
}

interface Failure extends events.Failure {
  readonly failureType?: string
  readonly cause?: Failure | string
  readonly exitCode?: number | null
  readonly signal?: string | null
}

interface Data {
  readonly name: string
  readonly nesting: number
  readonly file?: string
  readonly line?: number
  readonly column?: number
  readonly message?: string
  readonly skip?: boolean | string
  readonly todo?: boolean | string
  readonly details?: {readonly type?: string; readonly duration_ms?: number; readonly error?: Failure}
}

/** Results come children first, so a tree is whole when its top-level test ends. */
interface Result extends Data {
  readonly children: readonly Result[]
}

type TestEvent = {readonly type: string; readonly data: Data}

export interface NodeSettings {
  /** The user named no reporter, so this one prints in the place of Node's default. */
  readonly prints: boolean
  /** A file without tests is then one in which none was selected. */
  readonly filtered: boolean
  readonly retries?: boolean
  /** The filter is that of our retry. */
  readonly narrowed?: boolean
  /** The user's own. */
  readonly nodeOptions: string
  /** The path of exit-plug-in.ts. */
  readonly exitWatch: string
}

declare const SETTINGS: NodeSettings & {readonly dir: string}

/** Nothing tells when a file's last `after` hook has ended, so this leaves time for one. */
const LINGER_MS = 20_000

const {nodeOptions, exitWatch} = SETTINGS
const [exits, pids] = [join(SETTINGS.dir, 'exits.txt'), join(SETTINGS.dir, 'pids.txt')]
const {NODE_OPTIONS = ''} = process.env
const userOptions = NODE_OPTIONS.includes('flakegate-plug-in.mjs') ? nodeOptions : NODE_OPTIONS
// This also takes the reporter out: a test may start `node --test` itself, whose results are not this run's.
process.env.NODE_OPTIONS = `${userOptions} --require ${JSON.stringify(exitWatch)}`
const entryFiles = new Set<string>()
/** Top-level tests that were announced and have not ended, for each file. */
const awaited = new Map<string, number>()
const stderr = new Map<string, string>()
const ended = new Set<string>()
const major = Number.parseInt(process.versions.node, 10)
let labels = 0
let over = false

const pathOf = ({file = ''}: Data): string =>
  file.startsWith('file:') ? decodeURIComponent(new URL(file).pathname).replace(/^\/(?=\w:)/, '') : file
const isFile = (data: Data): boolean =>
  data.nesting === 0 && data.line === 1 && data.column === 1 && pathOf(data).endsWith(data.name.replace(/^[./\\]+/, ''))

function describe(failure: Failure | undefined): string {
  const cause = failure?.cause ?? failure
  return typeof cause === 'object' && cause ? events.errorText(cause) : String(cause)
}

/** `chosen` names the outermost test around this one. */
function write(result: Result, outer: readonly string[], chosen?: string, behind?: string): void {
  const {name, details, skip, todo, children, line} = result
  const path = pathOf(result)
  const titles = [...outer, name]
  const suite = details?.type === 'suite'
  const kind = details?.error?.failureType
  const failed = details?.error !== undefined && kind !== 'subtestsFailed'
  const error = failed ? describe(details?.error) : undefined
  const results = [{ms: details?.duration_ms, error}]
  const match = chosen ?? (suite ? undefined : major >= 22 ? titles.join(' ').trim() : name)
  const holds = failed && kind !== 'cancelledByParent' && children.length > 0 ? `${labels++}` : undefined
  const selector: NodeSelector = {match: match ?? name, declaredElsewhere: !entryFiles.has(path)}
  const test = {path, titles, line, selector}
  const writeChildren = (): void => {
    for (const child of children) write(child, titles, match, (suite && holds) || behind)
  }

  if (suite && kind === 'testCodeFailure') events.trouble('not-built', error ?? '', path)
  else if (suite) {
    writeChildren()
    if (failed && !behind && !todo) events.ran({...test, hook: true}, results, holds)
  } else if (skip === 'test name does not match pattern') events.excluded(test)
  else if (kind === 'cancelledByParent' && behind && !skip && !todo) {
    events.unrun(test, {code: 'set-up', cause: 'its suite failed', behind: [behind]})
  } else if ((skip && (!failed || behind)) || todo) events.skipped(test)
  else {
    writeChildren()
    const cause = kind === 'hookFailed' ? `${path}\n${error}` : undefined
    events.ran({...test, cause, selector: {...selector, parent: children.length > 0 && !failed}}, results)
  }
}

function writeFile(data: Data): void {
  const path = pathOf(data)
  const failure = data.details?.error
  const test = {path, titles: []}
  if (awaited.get(path) || (!failure && SETTINGS.filtered)) return
  if (!failure) events.ran<NodeSelector>({...test, selector: {whole: true}}, [{ms: data.details?.duration_ms}])
  else if (failure.exitCode === undefined) events.ran({...test, hook: true}, [{error: describe(failure)}])
  else if (SETTINGS.narrowed) {
    // Node does so to a file that awaits its suites.
    events.unreached({code: 'unseen', cause: 'Node failed the file when only some of its tests were selected'}, path)
  } else {
    const error = stderr.get(path) ?? `Its process ended with ${failure.signal ?? `code ${failure.exitCode}`}.`
    events.trouble(ended.has(path) ? 'outside-tests' : 'not-built', error, path)
  }
}

/** Node says nothing of the tests that were left when a file's process ended. */
function writeCutShort(path: string): void {
  const error = `The file's process ended before its tests did: it exited, crashed or timed out.\n${stderr.get(path) ?? ''}`
  const selector: NodeSelector = {declaredElsewhere: !entryFiles.has(path)}
  events.ran({path, titles: [], hook: true, selector}, [{error}], path)
  events.unreached({code: 'crash', cause: 'the process of the file ended early', behind: [path]}, path)
}

function end(): void {
  if (over) return
  over = true
  for (const [path, count] of awaited) if (count > 0) writeCutShort(path)
  // Node passes a file that exits with 0 before it has told of the running test. Only a closing hook may end it so.
  for (const line of tryReadText(exits)?.trim().split('\n') ?? []) {
    const path = line.replace(/^after /, '')
    if (awaited.get(path) || (path !== line && ended.has(path))) continue
    events.emit({event: 'problem', kind: 'incomplete-run', code: 'node-exited-early', file: relative('', path)})
  }
  // A script may start Node again.
  rmSync(exits, {force: true})
  events.end()
}

function diagnose({message = '', nesting, file}: Data): void {
  if (nesting !== 0) return
  // With --test-force-exit, the process ends in the middle of this summary.
  if (file === undefined && /^tests \d+$/.test(message)) end()
  const seed = /^Randomized test order seed: (\d+)/.exec(message)?.[1]
  if (seed) events.emit({event: 'seed', seed})
  if (/^(Error|Warning): .*generated asynchronous activity after/.test(message))
    events.trouble('outside-tests', message)
  if (/^Error: .* coverage does not meet threshold/.test(message))
    events.emit({event: 'problem', kind: 'unexplained-exit', code: 'coverage-threshold', quote: message})
}

/** For each file, the tests that have begun and hold the latest one, outermost first. */
const open = new Map<string, Data[]>()
const titlesById = new Map<string, readonly string[]>()
const parents = new Set<string>()
/** Versions before 20.13 tell of an end only with the result. */
let tellsCompletion = false
const idOf = (data: Data): string => [pathOf(data), data.line, data.nesting, data.name].join()

function liveTest(data: Data): events.Announced<NodeSelector> {
  const [path, titles = [data.name]] = [pathOf(data), titlesById.get(idOf(data))]
  return {path, titles, line: data.line, selector: {declaredElsewhere: !entryFiles.has(path)}}
}

function tellStart(data: Data): void {
  const outer = open.get(pathOf(data))?.slice(0, data.nesting) ?? []
  const parent = outer.at(-1)
  open.set(pathOf(data), [...outer, data])
  titlesById.set(idOf(data), [...outer.map(({name}) => name), data.name])
  if (parent) {
    parents.add(idOf(parent))
    events.progress(idOf(parent), 'holds', liveTest(parent))
  }
  events.progress(idOf(data), 'began', liveTest(data))
}

/** A suite or a parent has a result only if it failed by itself. */
function tellEnd(data: Data): void {
  const {error, type} = data.details ?? {}
  const failed = error !== undefined && error.failureType !== 'subtestsFailed' && !data.todo
  const hasResult =
    error?.failureType !== 'cancelledByParent' && (failed || (type !== 'suite' && !parents.has(idOf(data))))
  const status = failed ? 'failed' : data.skip || data.todo ? 'skipped' : 'passed'
  const test = {...liveTest(data), ...(failed && type === 'suite' && {hook: true})}
  events.progress(idOf(data), hasResult ? status : 'due', test, error && describe(error))
}

/** Results are held back until their top-level test ends. These events come at once. */
function tellProgress({type, data}: TestEvent): void {
  const path = pathOf(data)
  if (type === 'test:dequeue') {
    if (isFile(data)) events.progress(idOf(data), 'holds', {path, titles: [], hook: true})
    else tellStart(data)
  } else if (type === 'test:complete' || (!tellsCompletion && /^test:(pass|fail)$/.test(type))) {
    tellsCompletion ||= type === 'test:complete'
    if (isFile(data)) events.leftFile(path)
    else tellEnd(data)
  }
}

const lingering = new Map<string, NodeJS.Timeout>()
const failedFiles = new Set<string>()

/** A failed test may have left a server open, which keeps its file's process alive. Any sign of life puts this off. */
function endIfLingering({type, data}: TestEvent): void {
  const path = pathOf(data)
  if (type === 'test:stdout' || type === 'test:stderr') return
  clearTimeout(lingering.get(path))
  if (type === 'test:fail') failedFiles.add(path)
  if (!failedFiles.has(path) || awaited.get(path) !== 0) return
  const endFile = (): void => {
    const line = tryReadText(pids)
      ?.split('\n')
      .findLast(one => one.endsWith(` ${path}`))
    if (!line || !tolerating(() => process.kill(Number.parseInt(line, 10), 'SIGKILL'))) return
    console.error(`Flakegate ends ${relative('', path)}, which has reported a failed test and does not exit.`)
    // After an await at its top level, it might yet have declared more tests.
    if (!/^(for |(const|let) .{1,200} = )?await /m.test(tryReadText(path) ?? '')) return
    events.unreached({code: 'unseen', cause: 'the process of the file did not exit, and was ended'}, path)
  }
  lingering.set(path, setTimeout(endFile, LINGER_MS).unref())
}

const levels: Result[][] = []
function follow({type, data}: TestEvent): void {
  const path = pathOf(data)
  if (type === 'test:stderr') stderr.set(path, `${stderr.get(path) ?? ''}${data.message}`.slice(-4000))
  else if (type === 'test:diagnostic') diagnose(data)
  else if (type === 'test:enqueue' && isFile(data)) entryFiles.add(path)
  else if (type === 'test:enqueue' && data.nesting === 0) awaited.set(path, (awaited.get(path) ?? 0) + 1)
  // What is left over from a file that died belongs to no later test.
  else if (type === 'test:start') levels.splice(data.nesting + 1)
  if (type !== 'test:pass' && type !== 'test:fail') return
  const children = levels.splice(data.nesting + 1).flat()
  while (levels.length <= data.nesting) levels.push([])
  if (isFile(data)) writeFile(data)
  else if (data.nesting > 0) levels[data.nesting]?.push({...data, children})
  else {
    if (awaited.get(path)) awaited.set(path, (awaited.get(path) ?? 0) - 1)
    ended.add(path)
    write({...data, children}, [])
  }
}

async function* followed(source: AsyncIterable<TestEvent>): AsyncGenerator<TestEvent> {
  events.emit({event: 'start', version: process.versions.node})
  for await (const event of source) {
    tellProgress(event)
    follow(event)
    endIfLingering(event)
    if (SETTINGS.prints) yield event
  }
  end()
}

export default async function* (source: AsyncIterable<TestEvent>): AsyncGenerator<unknown> {
  if (!SETTINGS.prints) yield* followed(source)
  // Before Node 23, the default is TAP unless a terminal shows it.
  else if (!SETTINGS.retries && major < 23 && !process.stdout.isTTY)
    yield* tap(followed(source) as Parameters<typeof tap>[0])
  else yield* Readable.from(followed(source)).compose(new spec())
}

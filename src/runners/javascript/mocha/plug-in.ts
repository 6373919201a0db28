// For `--require`. Mocha calls a global fixture with its runner, which leaves the user's one reporter in place.
import type {Announced, Failure, Reason, Result} from '../events.ts'
import * as events from '../events.ts'
import {isSameFile} from '../file-choice.ts'

/** A file, or the end of its path, and a pattern for full titles. Either may be missing, and then fits all. */
export type Wanted = readonly [file: string | null, pattern: string | null]

export interface MochaSettings {
  readonly keepBail?: boolean
  readonly only?: readonly Wanted[]
  readonly except?: readonly Wanted[]
}

declare const SETTINGS: MochaSettings

interface Suite {
  tests: Runnable[]
  readonly suites: readonly Suite[]
  readonly parent?: Suite
  readonly root?: boolean
  _bail?: boolean
  hasOnly(): boolean
}

interface Runnable {
  readonly type: string
  readonly title: string
  readonly file?: string
  readonly duration?: number
  readonly parent?: Suite
  titlePath(): string[]
  fullTitle(): string
  isPending(): boolean
  retriedTest(): Runnable | undefined
}

interface Runner {
  readonly suite: Suite
  readonly failures: number
  readonly _grep: RegExp
  readonly _invert?: boolean
  readonly _opts?: {readonly dryRun?: boolean}
  isParallelMode(): boolean
  on(event: string, listener: (runnable: Runnable & Suite, error: Failure) => void): void
}

function testsIn(suite: Suite): Runnable[] {
  return [...suite.tests, ...suite.suites.flatMap(testsIn)]
}

function prune(root: Suite): void {
  const all = testsIn(root)
  const byFile = new Map<string | null, Runnable[]>([[null, all]])
  const matching = ([file, pattern]: Wanted): Runnable[] => {
    const inFile = byFile.get(file) ?? all.filter(test => isSameFile(test.file ?? '', file ?? ''))
    byFile.set(file, inFile)
    const title = new RegExp(pattern ?? '')
    return inFile.filter(test => title.test(test.fullTitle()))
  }
  const kept = new Set(SETTINGS.only ? SETTINGS.only.flatMap(matching) : all)
  // Where a name fits two tests, repeating one is safer than omitting the other.
  for (const [test, namesake] of SETTINGS.except?.map(matching) ?? []) if (test && !namesake) kept.delete(test)
  const visit = (suite: Suite): void => {
    suite.tests = suite.tests.filter(test => kept.has(test))
    if (!SETTINGS.keepBail) suite._bail = false
    suite.suites.forEach(visit)
  }
  visit(root)
}

/** A test with no results is still due, unless it is skipped. */
const tests = new Map<unknown, {test: Runnable; results: Result[]; skipped?: boolean}>()
const retried = new Map<string, unknown>()
const failedForGood = new Set<unknown>()
const hooks: [Announced, Result[], holds: string][] = []
const failedHooks = new Map<unknown, string>()
let running: {test: Runnable; since: number} | undefined
let parallel = false
let bails = false

const named = (test: Runnable): Announced => ({path: test.file ?? '', titles: test.titlePath()})
// A retry is a copy of its test. From a worker, all that links the two is that it is the next result of that name.
const keyOf = (test: Runnable): unknown =>
  parallel ? (retried.get(nameOf(test)) ?? test) : (test.retriedTest() ?? test)
const nameOf = (test: Runnable): string => `${test.file}\0${test.fullTitle()}`

function addResult(test: Runnable, error?: string, retry = false): void {
  const key = keyOf(test)
  if (!parallel) events.progress(key, error === undefined ? 'passed' : 'failed', named(test), error)
  if (retry) retried.set(nameOf(test), key)
  else retried.delete(nameOf(test))
  if (failedForGood.has(key)) return
  if (error !== undefined && !retry) failedForGood.add(key)
  const result = {ms: test.duration, startedAt: running?.test === test ? running.since : undefined, error}
  // A test can fail after it has passed, as by calling done() twice; that pass then does not count.
  const earlier = tests.get(key)?.results.filter(({error}) => error !== undefined) ?? []
  tests.set(key, {test, results: [...earlier, result]})
  if (running?.test === test) running = undefined
}

function start(runner: Runner): void {
  const {suite, _grep, _invert = false, _opts} = runner
  parallel = runner.isParallelMode()
  if (_opts?.dryRun) events.trouble('dry-run', '')
  if (parallel) return
  const [first] = testsIn(suite)
  if (suite.hasOnly()) events.trouble('focus', first?.fullTitle() ?? '', first?.file)
  prune(suite)
  for (const test of testsIn(suite).filter(test => test.fullTitle().search(_grep) >= 0 !== _invert)) {
    tests.set(keyOf(test), {test, results: [], skipped: test.isPending()})
    events.progress(keyOf(test), 'due', named(test))
  }
}

function fail(runnable: Runnable, failure: Failure): void {
  const error = events.errorText(failure)
  if (runnable.type === 'test') addResult(runnable, error)
  else if (runnable.type !== 'hook') events.trouble(parallel ? 'not-built' : 'outside-tests', error)
  else {
    const holds = `${failedHooks.size}`
    failedHooks.set(parallel ? holds : runnable.parent, holds)
    // A root hook's file may hold no test.
    const path = runnable.parent?.root ? '' : (runnable.file ?? '')
    const hook = {...named(runnable), path, hook: true}
    hooks.push([hook, [{ms: runnable.duration, error}], holds])
    events.progress(runnable, 'failed', hook, error)
    leave('due')
  }
}

/** The running test will have no result of its own. */
function leave(state: 'due' | 'skipped'): void {
  if (running) events.progress(keyOf(running.test), state, named(running.test))
  running = undefined
}

const hooksAround = (suite: Suite | undefined): string[] =>
  suite ? [failedHooks.get(suite) ?? [], hooksAround(suite.parent)].flat() : []

function flush(ended: boolean): void {
  if (!ended && running) addResult(running.test, 'The process exited during this test.')
  const failed = [...tests.values()].some(({results}) => results.at(-1)?.error !== undefined)
  const stopped: Reason = ended
    ? {code: 'fail-fast', cause: 'the run stopped early, as --bail does'}
    : {code: 'crash', cause: 'the process exited'}
  const reason = (behind: readonly string[]): Reason =>
    behind.length > 0 ? {code: 'set-up', cause: 'a hook failed', behind} : stopped
  for (const {test, results, skipped} of tests.values()) {
    if (results.length > 0) events.ran(named(test), results)
    else if (skipped) events.skipped(named(test))
    else events.unrun(named(test), reason(hooksAround(test.parent)))
  }
  for (const hook of hooks) events.ran(...hook)
  // Workers do not tell which tests they left out.
  if (parallel && (failedHooks.size > 0 || (bails && failed))) events.unreached(reason([...failedHooks.values()]))
  if (ended || (failed && !parallel)) events.end()
}

function mochaGlobalSetup(this: Runner): void {
  let ended = false
  // An error can still fail a test after the run's end.
  process.on('exit', () => flush(ended))
  this.on('start', () => start(this))
  this.on('suite', suite => {
    bails ||= Boolean(suite._bail)
  })
  this.on('test', test => {
    // A worker tells of its tests only when their file has ended.
    if (parallel) return
    running = {test, since: Date.now()}
    events.progress(keyOf(test), 'began', named(test))
  })
  this.on('pass', test => addResult(test))
  this.on('retry', (test, error) => addResult(test, events.errorText(error), true))
  this.on('fail', fail)
  this.on('pending', test => {
    if (!tests.get(keyOf(test))?.results.length) tests.set(keyOf(test), {test, results: [], skipped: true})
    leave('skipped')
  })
  this.on('end', () => {
    ended = true
    if (this.failures > 0) events.endIfLingering('Mocha', /mocha[\\/]lib[\\/]cli/)
  })
}

/** A worker has no global fixtures, but a root hook runs before it looks at any test. */
function beforeAll(this: {readonly test: {readonly parent: Suite}}): void {
  prune(this.test.parent)
}

const isWorker = process.env.MOCHA_WORKER_ID !== undefined
if (!isWorker) events.emit({event: 'start'})
export default isWorker ? (SETTINGS.except ? {mochaHooks: {beforeAll}} : {}) : {mochaGlobalSetup}

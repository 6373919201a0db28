import type {Emit, Entry, RecordedTest, Run} from '../record.ts'

/** A file, or the end of its path, and a pattern for full titles. Either may be missing, and then fits all. */
export type Wanted = readonly [file: string | null, pattern: string | null]

export interface MochaSettings {
  readonly keepBail?: boolean
  readonly only?: readonly Wanted[]
  readonly except?: readonly Wanted[]
  readonly exceptFiles?: readonly string[]
}

interface Suite {
  tests: Runnable[]
  readonly suites: readonly Suite[]
  readonly parent?: Suite
  readonly root?: boolean
  _bail?: boolean
  hasOnly(): boolean
  eachTest(visit: (test: Runnable) => void): void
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

interface Failure {
  readonly stack?: string
  readonly message?: string
}

interface Runner {
  readonly suite: Suite
  readonly _grep: RegExp
  readonly _invert?: boolean
  readonly _opts?: {readonly dryRun?: boolean}
  isParallelMode(): boolean
  on(event: string, listener: (runnable: Runnable & Suite, error: Failure) => void): void
}

/** For `--require`. Mocha calls a global fixture with its runner, which leaves the user's one reporter in place. */
export function mochaRecorder(emit: Emit, settings: MochaSettings): unknown {
  if (process.env.MOCHA_WORKER_ID !== undefined) return {}
  emit({type: 'start'})
  const tests = new Map<unknown, RecordedTest>()
  const due = new Map<unknown, Runnable>()
  const retried = new Map<string, unknown>()
  const failedForGood = new Set<unknown>()
  const others: Entry[] = []
  const failedHooks = new Map<unknown, string>()
  let running: {test: Runnable; since: number} | undefined
  let parallel = false
  let bails = false

  const describe = ({stack, message = ''}: Failure): string =>
    stack?.includes(message) ? stack : `${message}\n${stack ?? ''}`
  const named = (test: Runnable): Omit<RecordedTest, 'state'> => ({
    type: 'test',
    path: test.file ?? '',
    titles: test.titlePath()
  })
  // A retry is a copy of its test. From a worker, all that links the two is that it is the next result of that name.
  const keyOf = (test: Runnable): unknown =>
    parallel ? (retried.get(nameOf(test)) ?? test) : (test.retriedTest() ?? test)
  const nameOf = (test: Runnable): string => `${test.file}\0${test.fullTitle()}`

  function addRun(test: Runnable, error?: string, retry = false): void {
    const key = keyOf(test)
    if (retry) retried.set(nameOf(test), key)
    else retried.delete(nameOf(test))
    if (failedForGood.has(key)) return
    if (error !== undefined && !retry) failedForGood.add(key)
    const run: Run = {ms: test.duration, startedAt: running?.test === test ? running.since : undefined, error}
    // A test can fail after it has passed, as by calling done() twice; that pass then does not count.
    const earlier = tests.get(key)?.runs?.filter(({error}) => error !== undefined) ?? []
    tests.set(key, {...named(test), state: 'ran', runs: [...earlier, run]})
    if (running?.test === test) running = undefined
  }

  function prune(root: Suite): void {
    const all: Runnable[] = []
    root.eachTest(test => all.push(test))
    const matching = ([file, pattern]: Wanted): Runnable[] => {
      const title = new RegExp(pattern ?? '')
      return all.filter(
        test => title.test(test.fullTitle()) && (!file || `/${test.file?.replaceAll('\\', '/')}`.endsWith(`/${file}`))
      )
    }
    const kept = new Set(settings.only ? settings.only.flatMap(matching) : all)
    // Where a name fits two tests, repeating one is safer than omitting the other.
    for (const [test, namesake] of settings.except?.map(matching) ?? []) if (test && !namesake) kept.delete(test)
    for (const test of settings.exceptFiles?.flatMap(file => matching([file, null])) ?? []) kept.delete(test)
    const visit = (suite: Suite): void => {
      suite.tests = suite.tests.filter(test => kept.has(test))
      if (!settings.keepBail) suite._bail = false
      suite.suites.forEach(visit)
    }
    visit(root)
  }

  function start(runner: Runner): void {
    const {suite, _grep, _invert = false, _opts} = runner
    parallel = runner.isParallelMode()
    if (_opts?.dryRun) others.push({type: 'problem', kind: 'no-tests', message: '--dry-run runs no test. Remove it.'})
    if (parallel) return
    let first: Runnable | undefined
    suite.eachTest(test => {
      first ??= test
    })
    if (suite.hasOnly()) others.push({type: 'focus', path: first?.file, error: first?.fullTitle() ?? ''})
    prune(suite)
    suite.eachTest(test => {
      if (test.fullTitle().search(_grep) >= 0 === _invert) return
      tests.set(keyOf(test), {...named(test), state: test.isPending() ? 'skipped' : 'unrun'})
      due.set(keyOf(test), test)
    })
  }

  function fail(runnable: Runnable, failure: Failure): void {
    const error = describe(failure)
    if (runnable.type === 'test') addRun(runnable, error)
    else if (runnable.type !== 'hook') others.push({type: parallel ? 'not-loaded' : 'unhandled', error})
    else {
      const holds = `${failedHooks.size}`
      failedHooks.set(parallel ? holds : runnable.parent, holds)
      // A root hook's file may hold no test.
      const path = runnable.parent?.root ? '' : (runnable.file ?? '')
      others.push({...named(runnable), path, state: 'ran', hook: true, holds, runs: [{ms: runnable.duration, error}]})
      running = undefined
    }
  }

  const hooksAround = (suite: Suite | undefined): string[] =>
    suite ? [failedHooks.get(suite) ?? [], hooksAround(suite.parent)].flat() : []

  function flush(ended: boolean): void {
    if (!ended && running) addRun(running.test, 'The process exited during this test.')
    const failed = [...tests.values()].some(test => test.runs?.at(-1)?.error !== undefined)
    const stopped = ended ? 'the run stopped early, as --bail does' : 'the process exited'
    for (const [key, test] of tests) {
      const behind = hooksAround(due.get(key)?.parent)
      emit(test.state === 'unrun' ? {...test, behind, because: behind.length > 0 ? 'a hook failed' : stopped} : test)
    }
    for (const entry of others) emit(entry)
    // Workers do not tell which tests they left out.
    if (parallel && (failedHooks.size > 0 || (bails && failed))) {
      const behind = [...failedHooks.values()]
      emit({type: 'unreached', because: behind.length > 0 ? 'a hook failed' : stopped, behind})
    }
    if (ended || (failed && !parallel)) emit({type: 'end'})
  }

  return {
    mochaGlobalSetup(this: Runner): void {
      let ended = false
      // An error can still fail a test after the run's end.
      process.on('exit', () => flush(ended))
      this.on('start', () => start(this))
      this.on('suite', suite => {
        bails ||= Boolean(suite._bail)
      })
      this.on('test', test => {
        if (!parallel) running = {test, since: Date.now()}
      })
      this.on('pass', test => addRun(test))
      this.on('retry', (test, error) => addRun(test, describe(error), true))
      this.on('fail', fail)
      this.on('pending', test => {
        if (!tests.get(keyOf(test))?.runs) tests.set(keyOf(test), {...named(test), state: 'skipped'})
        running = undefined
      })
      this.on('end', () => {
        ended = true
      })
    }
  }
}

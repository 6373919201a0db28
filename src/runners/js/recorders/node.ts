import type {Emit, Entry, RecordedTest} from '../record.ts'

interface Failure {
  readonly message?: string
  readonly stack?: string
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

interface NodeSettings {
  /** A file without tests is then one in which none was selected. */
  readonly filtered: boolean
  /** The user's own. */
  readonly nodeOptions: string
  /** The module that `nodeExitWatch` was written to. */
  readonly exitWatch: string
}

/** A reporter for `node --test`. */
export function nodeRecorder(emit: Emit, {filtered, nodeOptions, exitWatch}: NodeSettings): unknown {
  const {NODE_OPTIONS = ''} = process.env
  const userOptions = NODE_OPTIONS.includes('flakegate.mjs') ? nodeOptions : NODE_OPTIONS
  // This also takes the recorder out: a test may start `node --test` itself, whose results are not this run's.
  process.env.NODE_OPTIONS = `${userOptions} --require ${JSON.stringify(exitWatch)}`
  const entryFiles = new Set<string>()
  /** Top-level tests that were announced and have not ended, for each file. */
  const awaited = new Map<string, number>()
  const stderr = new Map<string, string>()
  const ended = new Set<string>()
  const matchesWholeName = Number.parseInt(process.versions.node, 10) >= 22
  let keys = 0
  let over = false

  const pathOf = ({file = ''}: Data): string =>
    file.startsWith('file:') ? decodeURIComponent(new URL(file).pathname).replace(/^\/(?=\w:)/, '') : file
  const isFile = (data: Data): boolean =>
    data.nesting === 0 &&
    data.line === 1 &&
    data.column === 1 &&
    pathOf(data).endsWith(data.name.replace(/^[./\\]+/, ''))

  /** A test's file is where `test()` was called, which may be a module that the test file imports. */
  const whereDeclared = (path: string): Record<string, string> =>
    entryFiles.has(path) ? {} : {declaredElsewhere: 'true'}

  function describe(failure: Failure | undefined): string {
    const cause = failure?.cause ?? failure
    if (typeof cause !== 'object') return String(cause)
    const {stack = '', message = ''} = cause
    return stack.includes(message) ? stack : `${message}\n${stack}`
  }

  /** `chosen` names the outermost test around this one: a subtest can only be run through it. */
  function entriesOf(result: Result, outer: readonly string[], chosen?: string, behind?: string): Entry[] {
    const {name, details, skip, todo, children} = result
    const path = pathOf(result)
    const titles = [...outer, name]
    const suite = details?.type === 'suite'
    const kind = details?.error?.failureType
    const failed = details?.error !== undefined && kind !== 'subtestsFailed'
    const error = failed ? describe(details?.error) : undefined
    const runs = [{ms: details?.duration_ms, error}]
    const match = chosen ?? (suite ? undefined : matchesWholeName ? titles.join(' ').trim() : name)
    const holds = failed && kind !== 'cancelledByParent' && children.length > 0 ? `${keys++}` : undefined
    const inner = children.flatMap(child => entriesOf(child, titles, match, (suite && holds) || behind))
    const selector = {match: match ?? name, ...whereDeclared(path)}
    const test = {type: 'test', path, titles, line: result.line, selector} as const

    if (suite && kind === 'testCodeFailure') return [{type: 'not-loaded', path, error: error ?? ''}]
    if (suite && (!failed || behind || todo)) return inner
    if (suite) return [...inner, {...test, state: 'ran', hook: true, holds, runs}]
    if (skip === 'test name does not match pattern') return [{...test, state: 'excluded'}]
    if (kind === 'cancelledByParent' && behind && !skip && !todo) {
      return [{...test, state: 'unrun', because: 'its suite failed', behind: [behind]}]
    }
    if ((skip && (!failed || behind)) || todo) return [{...test, state: 'skipped'}]
    const cause = kind === 'hookFailed' ? `${path}\n${error}` : undefined
    return [...inner, {...test, state: 'ran', runs, cause, parent: children.length > 0 && !failed}]
  }

  function fileEntries(data: Data): Entry[] {
    const path = pathOf(data)
    const failure = data.details?.error
    const test: RecordedTest = {type: 'test', path, titles: [], state: 'ran', runs: [{ms: data.details?.duration_ms}]}
    if (awaited.get(path)) return []
    if (!failure) return filtered ? [] : [{...test, selector: {whole: 'true'}}]
    if (failure.exitCode === undefined) return [{...test, hook: true, runs: [{error: describe(failure)}]}]
    const error = stderr.get(path) ?? `Its process ended with ${failure.signal ?? `code ${failure.exitCode}`}.`
    return [{type: ended.has(path) ? 'unhandled' : 'not-loaded', path, error}]
  }

  /** Node says nothing of the tests that were left when a file's process ended. */
  function cutShort(path: string): Entry[] {
    const because = 'the process of the file ended early'
    const error = `The file's process ended before its tests did: it exited, crashed or timed out.\n${stderr.get(path) ?? ''}`
    return [
      {
        type: 'test',
        path,
        titles: [],
        state: 'ran',
        hook: true,
        holds: path,
        runs: [{error}],
        selector: whereDeclared(path)
      },
      {type: 'unreached', path, because, behind: [path]}
    ]
  }

  function end(): void {
    if (over) return
    over = true
    for (const [path, count] of awaited) if (count > 0) emit(...cutShort(path))
    emit({type: 'end'})
  }

  function diagnose({message = '', nesting, file}: Data): void {
    if (nesting !== 0) return
    // With --test-force-exit, the process ends in the middle of this summary.
    if (file === undefined && /^tests \d+$/.test(message)) end()
    const seed = /^Randomized test order seed: (\d+)/.exec(message)?.[1]
    if (seed) emit({type: 'seed', seed})
    if (/^(Error|Warning): .*generated asynchronous activity after/.test(message))
      emit({type: 'unhandled', error: message})
    if (/^Error: .* coverage does not meet threshold/.test(message)) {
      emit({type: 'problem', kind: 'unexplained-exit', message: `${message} Add tests, or lower the threshold.`})
    }
  }

  return async function* (events: AsyncIterable<{readonly type: string; readonly data: Data}>) {
    const levels: Result[][] = []
    emit({type: 'start'})
    for await (const {type, data} of events) {
      const path = pathOf(data)
      if (type === 'test:stderr') stderr.set(path, `${stderr.get(path) ?? ''}${data.message}`.slice(-4000))
      else if (type === 'test:diagnostic') diagnose(data)
      else if (type === 'test:enqueue' && isFile(data)) entryFiles.add(path)
      else if (type === 'test:enqueue' && data.nesting === 0) awaited.set(path, (awaited.get(path) ?? 0) + 1)
      // What is left over from a file that died belongs to no later test.
      else if (type === 'test:start') levels.splice(data.nesting + 1)
      if (type !== 'test:pass' && type !== 'test:fail') continue
      const children = levels.splice(data.nesting + 1).flat()
      while (levels.length <= data.nesting) levels.push([])
      if (isFile(data)) emit(...fileEntries(data))
      else if (data.nesting > 0) levels[data.nesting]?.push({...data, children})
      else {
        if (awaited.get(path)) awaited.set(path, (awaited.get(path) ?? 0) - 1)
        ended.add(path)
        for (const entry of entriesOf({...data, children}, [])) emit(entry)
      }
    }
    end()
    yield ''
  }
}

/** Runs in each test file's process. What Node has yet to send when that exits is lost, which can be every test. */
export function nodeExitWatch(emit: Emit): void {
  const rest = process.env.NODE_OPTIONS?.replace(/ ?--require "[^"]*flakegate-exit\.cjs"/, '')
  if (rest) process.env.NODE_OPTIONS = rest
  else delete process.env.NODE_OPTIONS
  const [, path] = process.argv
  process.on('exit', () => {
    const limit = Error.stackTraceLimit
    Error.stackTraceLimit = 200
    const {stack = ''} = new Error()
    Error.stackTraceLimit = limit
    // postRun is where --test-force-exit ends the process.
    if (path && /node:internal\/test_runner\/test:/.test(stack) && !stack.includes('postRun'))
      emit({type: 'exited', path})
  })
}

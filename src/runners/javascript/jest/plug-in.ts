// A reporter for Jest. `--json` would tell as much, but it changes what Jest prints.
import {stripVTControlCharacters} from 'node:util'
import {tryReadText} from '../../../system/files.ts'
import * as events from '../events.ts'

interface Assertion {
  readonly ancestorTitles: readonly string[]
  readonly title: string
  readonly status: string
  readonly duration?: number | null
  readonly startAt?: number | null
  readonly invocations?: number
  readonly failureMessages?: readonly string[] | null
  readonly retryReasons?: readonly unknown[]
}

type Titled = Pick<Assertion, 'ancestorTitles' | 'title'>

interface FileResult {
  readonly testFilePath: string
  readonly failureMessage?: string | null
  readonly testExecError?: {readonly message?: string}
  readonly perfStats: {readonly start: number}
  readonly testResults: readonly Assertion[]
}

interface Results {
  readonly numTotalTestSuites: number
  readonly numFailedTestSuites: number
  readonly wasInterrupted?: boolean
  readonly runExecError?: {readonly message?: string}
  readonly testResults: readonly FileResult[]
}

type Reporters = [name: string, options: object][]
type Config = Readonly<{reporters: Reporters; collectCoverage?: boolean; coverageDirectory: string; rootDir: string}>
type Argv = {readonly reporters?: readonly string[]; readonly projects?: readonly string[]}

/** What Jest's own modules export. */
interface JestApi {
  buildArgv(args: readonly string[]): Promise<Argv>
  readConfigs(argv: Argv, projects: readonly string[]): Promise<{globalConfig: {reporters?: Reporters}}>
}

/** Nothing in Jest's results tells the tests that `.only` left out from those that were skipped. */
const FOCUS = /^[ \t]*(?:(?:it|test|describe)(?:\.concurrent)?\.only\b|f(?:it|describe)(?:\( *['"`]|\($|\.each\b))/

function loaded<Name extends keyof JestApi>(name: Name, from: string): JestApi[Name] {
  const modules = Object.values(require.cache).filter(module => module?.filename?.includes(from))
  return modules.find(module => module?.exports && Object.hasOwn(module.exports, name))?.exports[name]
}

/** `--reporters` has displaced those of the configuration, or the default one. */
async function displaced(): Promise<Reporters> {
  const usersWords = process.argv.slice(2).filter(word => !word.endsWith('flakegate-plug-in.cjs'))
  const argv = await loaded('buildArgv', 'jest-cli')(usersWords)
  if (argv.reporters?.length) return []
  const {warn} = console
  // Jest has given its warnings about the configuration already.
  console.warn = () => {}
  const reading = loaded('readConfigs', 'jest-config')(argv, argv.projects?.length ? argv.projects : [process.cwd()])
  const {globalConfig} = await reading.finally(() => Object.assign(console, {warn}))
  return globalConfig.reporters ?? [['default', {}]]
}

function focusIn(path: string): string | undefined {
  let inComment = false
  for (const line of tryReadText(path)?.split(/\r?\n/) ?? []) {
    inComment = (inComment || line.trimStart().startsWith('/*')) && !line.includes('*/')
    if (!inComment && FOCUS.test(line)) return line
  }
  return undefined
}

function writeTest(path: string, assertion: Assertion): void {
  const {ancestorTitles, title, status, duration, startAt, invocations = 1, failureMessages, retryReasons} = assertion
  const test = {path, titles: [...ancestorTitles, title]}
  const error = status === 'failed' ? (failureMessages ?? []).join('\n\n') : undefined
  const earlier = Array.from({length: invocations - 1}, (_, index): events.Result => {
    const reason = retryReasons?.[index]
    return {error: typeof reason === 'string' ? reason : 'It failed, and jest.retryTimes ran it again.'}
  })
  // A failed beforeAll fails every test in its scope, all with its error.
  const cause = error && /callCircusHook|for a hook\./.test(error) ? `${path}\n${error}` : undefined
  if (status === 'todo') events.skipped(test)
  else if (status !== 'passed' && status !== 'failed') events.excluded(test)
  else events.ran({...test, cause}, [...earlier, {ms: duration ?? 0, startedAt: startAt ?? undefined, error}])
}

function writeFile({testFilePath: path, failureMessage, testExecError, testResults}: FileResult): void {
  const [, told] = stripVTControlCharacters(failureMessage ?? '').split('● Test suite failed to run')
  const outside = told ?? (testExecError && (testExecError.message ?? ''))
  for (const assertion of testResults) writeTest(path, assertion)
  if (outside !== undefined && testResults.length === 0) events.trouble('not-built', outside, path)
  else if (outside !== undefined) events.ran({path, titles: [], hook: true}, [{error: outside}])
  const focus = testResults.some(({status}) => status === 'pending') ? focusIn(path) : undefined
  if (focus) events.trouble('focus', focus, path)
}

function progress(path: string, {ancestorTitles, title}: Titled, state: events.Progress, error?: string): void {
  const titles = [...ancestorTitles, title]
  events.progress(JSON.stringify([path, titles]), state, {path, titles}, error)
}

async function reporter(): Promise<unknown> {
  // A wrapper such as react-scripts may give Jest other arguments than those of the process.
  const others = await displaced().catch((error): Reporters => {
    if (/custom reporter/.test(error.message)) throw error
    return [['default', {}]]
  })
  return class {
    constructor(config: Config) {
      // Jest is going through this list, and so comes to them next.
      config.reporters.push(...others)
      const {collectCoverage, coverageDirectory: path, rootDir} = config
      if (collectCoverage && path !== rootDir) events.emit({event: 'writes', path})
    }

    onTestCaseStart({path}: {readonly path: string}, test: Titled): void {
      progress(path, test, 'began')
    }

    onTestCaseResult({path}: {readonly path: string}, test: Assertion): void {
      if (test.status === 'passed' || test.status === 'failed')
        progress(path, test, test.status, test.failureMessages?.join('\n\n'))
    }

    onTestFileResult({path}: {readonly path: string}): void {
      events.leftFile(path)
    }

    onRunComplete(_: unknown, results: Results): void {
      const {testResults, numTotalTestSuites, numFailedTestSuites, wasInterrupted, runExecError} = results
      if (numFailedTestSuites > 0) events.endIfLingering('Jest', /jest-cli[\\/]build/)
      events.emit({event: 'start'})
      for (const file of [...testResults].sort((a, b) => a.perfStats.start - b.perfStats.start)) writeFile(file)
      if (runExecError) events.trouble('outside-tests', runExecError.message ?? '')
      if (!wasInterrupted && testResults.length >= numTotalTestSuites) events.end()
    }
  }
}

// Jest awaits what a reporter's module exports.
export default reporter()

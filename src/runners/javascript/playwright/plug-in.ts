// A reporter that is added through `PW_TEST_REPORTER`, and so leaves the user's in place.
import type {Selector} from '../choice.ts'
import type {Announced, Reason, Result} from '../events.ts'
import * as events from '../events.ts'

export interface PlaywrightSelector extends Selector {
  /** Other projects depend on its project. */
  readonly setup?: boolean
}

interface Failure extends events.Failure {
  readonly value?: string
  readonly location?: {readonly file: string}
}

interface Place {
  readonly file: string
  readonly line: number
}

interface Step {
  readonly error?: Failure
  readonly location?: Place
  readonly steps: readonly Step[]
}

interface Project {
  readonly name: string
  readonly dependencies: readonly string[]
}

interface Suite {
  /** `_type` before 1.44. */
  readonly type?: string
  readonly _type?: string
  readonly title: string
  readonly parent?: Suite
  readonly location?: {readonly file: string}
  readonly _parallelMode?: string
  readonly _hooks?: readonly {readonly type: string; readonly location: Place}[]
  project(): Project | undefined
  allTests(): Test[]
}

interface TestResult {
  readonly status: string
  readonly duration: number
  readonly startTime: Date
  readonly errors: readonly Failure[]
  readonly steps: readonly Step[]
  readonly stdout: readonly (string | Buffer)[]
  readonly stderr: readonly (string | Buffer)[]
}

interface Test {
  readonly title: string
  readonly parent: Suite
  readonly expectedStatus: string
  readonly location: Place
  readonly results: readonly TestResult[]
}

// A test may start Playwright itself.
delete process.env.PW_TEST_REPORTER
const errors: Failure[] = []
const running = new Set<Test>()
const timedOut = new Map<Test, string>()
let projects: readonly Project[] = []
let root: Suite | undefined
let stopped: Reason | undefined

const describe = (failure: Failure): string => events.errorText({message: failure.value, ...failure}).trim()
const describeAll = (failures: readonly Failure[]): string => failures.map(describe).join('\n\n')
const outer = (suite: Suite | undefined): Suite[] => (suite ? [...outer(suite.parent), suite] : [])
const needs = (name: string): string[] =>
  (projects.find(project => project.name === name)?.dependencies ?? []).flatMap(next => [next, ...needs(next)])

function resultsOf(test: Test): Result[] {
  const cut = timedOut.get(test)
  const results = test.results
    .filter(({status}) => status !== 'skipped' && status !== 'interrupted')
    .map(({status, duration, startTime, errors, stdout, stderr}) => ({
      ms: duration,
      startedAt: startTime.getTime(),
      output: [...stdout, ...stderr].join(''),
      error: status === test.expectedStatus ? undefined : describeAll(errors) || 'Expected to fail, but passed.'
    }))
  return cut ? [...results, {error: cut}] : results
}

/** Playwright lays a failed afterAll on whichever test came last. */
function failedInAfterAll(test: Test): boolean {
  const hooks = outer(test.parent).flatMap(suite => suite._hooks?.filter(({type}) => type === 'afterAll') ?? [])
  const isHook = (at?: Place): boolean =>
    hooks.some(({location}) => location.file === at?.file && location.line === at.line)
  const failedIn = (step: Step): boolean =>
    (step.error !== undefined && isHook(step.location)) || step.steps.some(failedIn)
  return test.results.some(({steps}) => steps.some(failedIn))
}

function announced(test: Test): Announced<PlaywrightSelector> {
  const suites = outer(test.parent)
  const project = test.parent.project()?.name ?? ''
  const file = suites.find(suite => (suite.type ?? suite._type) === 'file')
  const path = file?.location?.file ?? test.location.file
  const titlesOf = (chain: readonly Suite[]): string[] =>
    chain.filter(suite => (suite.type ?? suite._type) === 'describe' && suite.title).map(suite => suite.title)
  const serial = suites.find(suite => suite._parallelMode === 'serial')
  const setup = projects.some(({dependencies}) => dependencies.includes(project))
  return {
    path,
    label: file?.title.replaceAll('\\', '/'),
    titles: [...titlesOf(suites), test.title],
    line: test.location.file === path ? test.location.line : undefined,
    sequence: serial && JSON.stringify([project, path, ...titlesOf(outer(serial))]),
    retryScope: failedInAfterAll(test) ? 'group' : undefined,
    selector: {project: project || undefined, setup}
  }
}

function write(test: Test): void {
  const told = announced(test)
  const {path, sequence, selector: {project = '', setup} = {}} = told
  const holds = setup ? project : JSON.stringify([project, path])
  const results = resultsOf(test)
  const reason: Reason = sequence
    ? {code: 'sequence', cause: 'an earlier test of its serial group failed'}
    : {code: 'set-up', cause: 'a hook or a set-up project failed'}
  const behind = stopped && !sequence ? needs(project) : [holds, ...needs(project)]
  if (results.length > 0) events.ran(told, results, holds)
  else if (test.expectedStatus === 'skipped') events.skipped(told)
  else events.unrun(told, {...(stopped ?? reason), behind})
}

export default class {
  printsToStdio(): boolean {
    return false
  }

  onBegin(config: {readonly projects: readonly Project[]}, suite: Suite): void {
    projects = config.projects
    root = suite
    for (const test of suite.allTests()) events.progress(test, 'due', announced(test))
  }

  onTestBegin(test: Test): void {
    running.add(test)
    events.progress(test, 'began', announced(test))
  }

  onTestEnd(test: Test, {status, errors}: TestResult): void {
    running.delete(test)
    const outcome = status === 'skipped' ? status : status === test.expectedStatus ? 'passed' : 'failed'
    // One that is interrupted was running when the run was cancelled.
    if (status !== 'interrupted') events.progress(test, outcome, announced(test), describeAll(errors))
  }

  onError(error: Failure): void {
    const {message = ''} = error
    if (message.includes('Testing stopped early after'))
      stopped = {code: 'fail-fast', cause: 'the run stopped early (--max-failures)'}
    else if (/Timed out waiting [\d.]+s for the/.test(message) && (running.size > 0 || stopped)) {
      stopped = {code: 'time-out', cause: 'the run reached its global time-out'}
      for (const test of running) if (!timedOut.has(test)) timedOut.set(test, message)
    } else errors.push(error)
  }

  onEnd(): void {
    const tests = root?.allTests() ?? []
    const begun = tests.some(test => test.results.length > 0)
    events.emit({event: 'start'})
    for (const test of tests) write(test)
    const causes = errors.filter(({message}) => errors.length === 1 || !message?.includes('No tests found'))
    for (const failure of causes.slice(0, 5)) {
      const message = describe(failure)
      const code = message.includes("focused with '.only'") ? 'focus' : begun ? 'outside-tests' : 'not-built'
      if (message.includes('No tests found')) events.trouble('nothing-selected', message)
      else events.trouble(code, message, failure.location?.file)
    }
    events.end()
  }
}

import type {Emit, RecordedTest, Run} from '../record.ts'

interface Failure {
  readonly message?: string
  readonly stack?: string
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
  readonly type: string
  readonly title: string
  readonly parent?: Suite
  readonly location?: {readonly file: string}
  readonly _parallelMode?: string
  readonly _hooks?: readonly {readonly type: string; readonly location: Place}[]
  project(): Project | undefined
  allTests(): Test[]
}

interface Result {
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
  readonly results: readonly Result[]
}

interface Config {
  readonly projects: readonly Project[]
}

/** A reporter that is added through `PW_TEST_REPORTER`, and so leaves the user's in place. */
export function playwrightRecorder(emit: Emit): unknown {
  // A test may start Playwright itself.
  delete process.env.PW_TEST_REPORTER
  const errors: Failure[] = []
  const running = new Set<Test>()
  const timedOut = new Map<Test, string>()
  let projects: readonly Project[] = []
  let root: Suite | undefined
  let stopped: string | undefined

  const describe = ({message = '', stack, value}: Failure): string =>
    stack?.includes(message) ? stack : [message, stack, value].filter(Boolean).join('\n')
  const outer = (suite: Suite | undefined): Suite[] => (suite ? [...outer(suite.parent), suite] : [])
  const needs = (name: string): string[] =>
    (projects.find(project => project.name === name)?.dependencies ?? []).flatMap(next => [next, ...needs(next)])

  function runsOf(test: Test): Run[] {
    const cut = timedOut.get(test)
    const runs = test.results
      .filter(({status}) => status !== 'skipped' && status !== 'interrupted')
      .map(({status, duration, startTime, errors, stdout, stderr}) => ({
        ms: duration,
        startedAt: startTime.getTime(),
        output: [...stdout, ...stderr].join(''),
        error:
          status === test.expectedStatus
            ? undefined
            : errors.map(describe).join('\n\n') || 'Expected to fail, but passed.'
      }))
    return cut ? [...runs, {error: cut}] : runs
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

  function entryOf(test: Test): RecordedTest {
    const suites = outer(test.parent)
    const project = test.parent.project()?.name ?? ''
    const file = suites.find(suite => suite.type === 'file')
    const path = file?.location?.file ?? test.location.file
    const titlesOf = (chain: readonly Suite[]): string[] =>
      chain.filter(suite => suite.type === 'describe' && suite.title).map(suite => suite.title)
    const serial = suites.find(suite => suite._parallelMode === 'serial')
    const place = JSON.stringify([project, path])
    const group = serial && JSON.stringify([project, path, ...titlesOf(outer(serial))])
    const isSetup = projects.some(({dependencies}) => dependencies.includes(project))
    const runs = runsOf(test)
    const entry = {
      type: 'test',
      path,
      label: file?.title.replaceAll('\\', '/'),
      titles: [...titlesOf(suites), test.title],
      line: test.location.file === path ? test.location.line : undefined,
      holds: isSetup ? project : place,
      selector: {...(project && {project}), ...(group && {serial: group}), ...(isSetup && {setup: 'true'})}
    } as const
    if (runs.length > 0) return {...entry, state: 'ran', runs, ...(failedInAfterAll(test) && {retryScope: 'group'})}
    if (test.expectedStatus === 'skipped') return {...entry, state: 'skipped'}
    if (stopped && !serial) return {...entry, state: 'unrun', because: stopped, behind: needs(project)}
    const because = serial ? 'an earlier test of its serial group failed' : 'a hook or a set-up project failed'
    return {...entry, state: 'unrun', because: stopped ?? because, behind: [entry.holds, ...needs(project)]}
  }

  return class {
    printsToStdio(): boolean {
      return false
    }

    onBegin(config: Config, suite: Suite): void {
      projects = config.projects
      root = suite
    }

    onTestBegin(test: Test): void {
      running.add(test)
    }

    onTestEnd(test: Test): void {
      running.delete(test)
    }

    onError(error: Failure): void {
      const {message = ''} = error
      if (message.includes('Testing stopped early after')) stopped = 'the run stopped early (--max-failures)'
      else if (/Timed out waiting [\d.]+s for the/.test(message) && (running.size > 0 || stopped)) {
        stopped = 'the run reached its global time-out'
        for (const test of running) if (!timedOut.has(test)) timedOut.set(test, message)
      } else errors.push(error)
    }

    onEnd(): void {
      const tests = root?.allTests() ?? []
      const begun = tests.some(test => test.results.length > 0)
      emit({type: 'start'})
      for (const test of tests) emit(entryOf(test))
      for (const error of errors
        .filter(({message}) => errors.length === 1 || !message?.includes('No tests found'))
        .slice(0, 5)) {
        const said = {path: error.location?.file, error: describe(error)}
        if (said.error.includes('No tests found')) emit({type: 'problem', kind: 'no-tests', message: said.error})
        else
          emit({type: /focused with '\.only'/.test(said.error) ? 'focus' : begun ? 'unhandled' : 'not-loaded', ...said})
      }
      emit({type: 'end'})
    }
  }
}

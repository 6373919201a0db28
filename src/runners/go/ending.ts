import {reportsRace} from '../../results/failure.ts'
import {type Hang, HUNG} from '../../results/hang.ts'
import type {Gap} from '../../results/test.ts'
import {type PackageRun, RACE_WARNING, type TestRun} from './stream.ts'
import {isBenchmark} from './subtests.ts'

export type Cause = Pick<Gap, 'code' | 'cause'>

export const STOPPED: Cause = {code: 'stopped', cause: 'the run was stopped'}

/** A test process in which every test has a result. */
export interface Settled extends PackageRun {
  /** Why it ended before its tests did. */
  readonly cut?: Cause
  /** The crash came from a goroutine of a test that was already over. */
  readonly lateCrash?: boolean
}

export const CRASH = /^(panic|fatal error): /m
const TIMED_OUT = /^panic: test timed out.*\n(?:\trunning tests:\n((?:\t\t.*\n)+))?/m
/** The test that started the goroutine which crashed. */
const STARTER = /in goroutine after (\S+) has completed|^created by \S*?\.(Test\w*)/m
/** The stacks that a hang is asked for. They are printed under whichever test spoke last. */
const QUIT = /^SIGQUIT: quit$/m
const RECOVERED = /^panic: .*\[recovered/m

/** Decides who is to blame where a process died: `go test` gives the tests under way no result. */
export function settle(run: PackageRun, hangs: readonly Hang[] = []): Settled {
  if (run.buildError !== undefined) return {...run, tests: []}
  // A benchmark gets a result only if it fails.
  const finished = run.tests.every(test => test.status || isBenchmark(test))
  if (run.afterTests !== undefined || ((run.status === 'passed' || run.status === 'skipped') && finished)) {
    return withMain({...run, tests: run.tests.filter(test => test.status || isBenchmark(test))})
  }
  const tests = run.tests.map(test => withHang(test, run, hangs))
  const hung = tests.filter(test => test.hang)
  const speaker = tests.findLast(test => test.status !== 'passed' && CRASH.test(test.output))
  const said = speaker?.output ?? run.output
  const crash = hung.length === 0 && CRASH.test(said) ? said.slice(said.search(CRASH)) : ''
  const culprits = hung.length === 0 && run.status ? blame(tests, speaker, crash) : []
  // The crash is printed under whichever test spoke last.
  if (speaker && culprits.length > 0) speaker.output = said.slice(0, -crash.length)
  for (const culprit of culprits) culprit.output += crash || 'The test process exited during this test.\n'
  const failed = [...hung, ...culprits, ...tests.filter(test => test.status === 'failed')]
  for (const test of tests.filter(({status}) => !status)) {
    if (failed.some(other => other === test || other.parents.includes(test.name))) {
      test.status = 'failed'
      test.seconds = run.endedAt && test.startedAt ? (run.endedAt - test.startedAt) / 1000 : 0
    } else Object.assign(test, {status: 'skipped', output: '', victim: true})
  }
  const [, completed, starter = completed] = STARTER.exec(crash.split(/\n\ngoroutine /, 2).join('\n')) ?? []
  const lateCrash = run.tests.some(test => test.status && test.name === starter) && !RECOVERED.test(crash)
  const cut = hung.length > 0 ? HUNG : run.status ? causeOf(crash) : STOPPED
  return withMain({...run, tests, lateCrash, cut})
}

/** A copy, in any case. */
function withHang(test: TestRun, {path, suite = path}: PackageRun, hangs: readonly Hang[]): TestRun {
  const own = hangs.filter(hang => hang.test.group === suite)
  if (own.length === 0) return {...test}
  const hang = test.status ? undefined : own.find(one => one.test.name === test.name)
  return {...test, hang, output: test.output.split(QUIT, 1)[0] ?? ''}
}

function blame(tests: readonly TestRun[], speaker: TestRun | undefined, crash: string): TestRun[] {
  if (speaker && RECOVERED.test(crash)) {
    const family = tests.filter(test => test.status === 'failed' && test.parents.includes(speaker.name))
    // A parent can panic after a subtest has failed; the stack shows a subtest's goroutine only in the other case.
    const inSubtest = !/^created by testing\.\(\*T\)\.Run in goroutine 1$/m.test(crash)
    return [(inSubtest && innermost(family).at(-1)) || speaker]
  }
  const listed = TIMED_OUT.exec(crash)?.[1]?.match(/(?<=^\t\t)\S+/gm)
  return innermost(tests.filter(test => !test.status && (listed ? listed.includes(test.name) : !test.paused)))
}

function innermost(tests: readonly TestRun[]): TestRun[] {
  const parents = new Set(tests.flatMap(test => test.parents))
  return tests.filter(test => !parents.has(test.name))
}

export function causeOf(crash: string): Cause {
  if (TIMED_OUT.test(crash)) return {code: 'time-out', cause: 'go test ran out of time'}
  return {code: 'crash', cause: CRASH.test(crash) ? 'a panic ended the test process' : 'the test process exited early'}
}

/** A failure that is no test's is TestMain's, as gotestsum has it. A panic while the package loads is nobody's. */
function withMain(run: Settled): Settled {
  const failed = run.tests.filter(test => test.status === 'failed')
  const strayRace = run.raced && !failed.some(({output}) => reportsRace(output))
  if (run.status !== 'failed' || (failed.length > 0 && !strayRace && !CRASH.test(run.afterTests ?? ''))) return run
  if (run.tests.length === 0 && CRASH.test(run.output) && /\.init(\.\w{1,50}){0,9}\(\)$/m.test(run.output)) {
    return {...run, buildError: run.output}
  }
  const output = strayRace && !run.output.includes(RACE_WARNING) ? `${RACE_WARNING}\n${run.output}` : run.output
  const main: TestRun = {name: 'TestMain', parents: [], status: 'failed', seconds: 0, output, paused: false}
  return {...run, tests: [...run.tests, main]}
}

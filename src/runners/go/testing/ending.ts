import {RACE} from '../../../junit/elements.ts'
import type {PackageRun, TestRun} from './events.ts'
import {isBelow, leaves} from './names.ts'

/** A test process in which every test has a result. */
export interface Ended extends PackageRun {
  /** Why it ended before its tests did. Completes "… never ran, because". */
  readonly cut?: string
  /** Tests that were merely under way then. They are `skipped`. */
  readonly victims: ReadonlySet<TestRun>
}

/** What fails a test during which the race detector spoke. */
export const RACED = /race detected (during|outside)/
const CRASH = /^(panic|fatal error): /m
const TIMED_OUT = /^panic: test timed out.*\n(?:\trunning tests:\n((?:\t\t.*\n)+))?/m
const RECOVERED = /^panic: .*\[recovered/m

/** Decides who is to blame where a process died: `go test` gives the tests under way no result. */
export function settle(run: PackageRun): Ended {
  if (run.buildError !== undefined) return {...run, tests: [], victims: new Set()}
  // A benchmark gets a result only if it fails.
  const finished = run.tests.every(test => test.status || test.name.startsWith('Benchmark'))
  if (run.afterTests !== undefined || ((run.status === 'passed' || run.status === 'skipped') && finished)) {
    return withMain({...run, tests: run.tests.filter(test => test.status), victims: new Set()})
  }
  const tests = run.tests.map(test => ({...test}))
  const witness = tests.findLast(test => test.status !== 'passed' && CRASH.test(test.output))
  const said = witness?.output ?? run.output
  const crash = CRASH.test(said) ? said.slice(said.search(CRASH)) : ''
  const culprits = run.status ? blame(tests, witness, crash) : []
  // The crash is printed under whichever test spoke last.
  if (witness && culprits.length > 0) witness.output = said.slice(0, -crash.length)
  for (const culprit of culprits) culprit.output += crash || 'The test process exited during this test.\n'
  const failed = [...culprits, ...tests.filter(test => test.status === 'failed')]
  const victims = new Set<TestRun>()
  for (const test of tests.filter(({status}) => !status)) {
    if (failed.some(other => other === test || isBelow(other.name, test.name))) {
      test.status = 'failed'
      test.seconds = run.endedAt && test.startedAt ? (run.endedAt - test.startedAt) / 1000 : 0
    } else {
      Object.assign(test, {status: 'skipped', output: ''})
      victims.add(test)
    }
  }
  return withMain({...run, tests, victims, cut: run.status ? causeOf(crash) : 'the run was stopped'})
}

function blame(tests: readonly TestRun[], witness: TestRun | undefined, crash: string): TestRun[] {
  if (witness && RECOVERED.test(crash)) {
    const family = tests.filter(test => test.status === 'failed' && isBelow(test.name, witness.name))
    // A parent can panic after a subtest has failed; the stack shows a subtest's goroutine only in the other case.
    const inSubtest = !/^created by testing\.\(\*T\)\.Run in goroutine 1$/m.test(crash)
    return [(inSubtest && leaves(family).at(-1)) || witness]
  }
  const listed = TIMED_OUT.exec(crash)?.[1]?.match(/(?<=^\t\t)\S+/gm)
  return leaves(tests.filter(test => !test.status && (listed ? listed.includes(test.name) : !test.paused)))
}

export function causeOf(crash: string): string {
  if (TIMED_OUT.test(crash)) return 'go test ran out of time'
  return CRASH.test(crash) ? 'a panic ended the test process' : 'the test process exited early'
}

/** A failure that is no test's is TestMain's, as gotestsum has it. A panic while the package loads is nobody's. */
function withMain(run: Ended): Ended {
  const failed = run.tests.filter(test => test.status === 'failed')
  const strayRace = run.raced && !failed.some(({output}) => output.includes(RACE) || RACED.test(output))
  if (run.status !== 'failed' || (failed.length > 0 && !strayRace && !CRASH.test(run.afterTests ?? ''))) return run
  if (run.tests.length === 0 && CRASH.test(run.output) && /\.init(\.\w+)*\(\)$/m.test(run.output)) {
    return {...run, buildError: run.output}
  }
  const output = strayRace && !run.output.includes(RACE) ? `${RACE}\n${run.output}` : run.output
  const main: TestRun = {name: 'TestMain', status: 'failed', seconds: 0, output, paused: false}
  return {...run, tests: [...run.tests, main]}
}

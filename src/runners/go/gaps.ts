import {everFailed, hadItsTurn, hasFailed, hasRun} from '../../results/status.ts'
import type {Gap} from '../../results/test.ts'
import {type Cause, CRASH, causeOf, STOPPED} from './ending.ts'
import {type GoCase, type GoSelector, hasOwnFailure, isBenchmark, parentsOf, topOf} from './subtests.ts'

export type GoGap = Gap<GoSelector>

/** What one launch showed of one package. */
export interface PackageOutcome {
  readonly group: string | undefined
  readonly cases: readonly GoCase[]
  /** Why the process ended before its tests did. */
  readonly cut?: Cause
  /** Only some of its top-level tests were asked for, by name. */
  readonly byName: boolean
  /** The command asked for benchmarks. */
  readonly benchmarks: boolean
  /** gotestsum reran its failures, each by itself. */
  readonly rerun: boolean
  /** Its parent tests may act on how their subtests went. */
  readonly stepwise: boolean
}

export const FAIL_FAST: Cause = {code: 'fail-fast', cause: '-failfast stopped the run'}

/** Why the process died, as far as JUnit tells. */
export function cutInReport(cases: readonly GoCase[]): Cause | undefined {
  const text = cases
    .filter(hasFailed)
    .flatMap(test => test.attempts.flatMap(attempt => [attempt.message, attempt.detail]))
    .join('\n')
  const crashed = CRASH.test(text) && /^goroutine \d/m.test(text)
  return crashed || /^No test result found$/m.test(text) ? causeOf(text) : undefined
}

export function gapsIn({group, cases, cut, byName, benchmarks, rerun, stepwise}: PackageOutcome): GoGap[] {
  const failed = cases.filter(rerun ? everFailed : hasFailed)
  const hooks = failed.filter(test => test.hook)
  if (hooks.length > 0 && hooks.length === failed.length) {
    const ranAll = !cut && cases.some(test => !test.hook)
    return ranAll ? [] : [{group, code: 'set-up', cause: 'TestMain failed first', waitsFor: hooks}]
  }
  const gaps: GoGap[] = []
  const victims = cases.filter(test => !hadItsTurn(test))
  if (cut && victims.length > 0) gaps.push({group, ...cut, tests: victims})
  if (cut && !byName) gaps.push({group, ...cut})
  const parents = new Set(failed.flatMap(parentsOf))
  const innermost = failed.filter(test => !test.hook && !parents.has(test.name))
  const mayHaveStoppedParent = stoppedParents(cases)
  for (const test of innermost) {
    const suspicion = {group, code: 'unseen', waitsFor: [test], suspected: true} as const
    const isSubtest = test.name.includes('/')
    if (isSubtest && cut) gaps.push({group, ...cut, waitsFor: [test]})
    else if (test.retryScope) {
      gaps.push({...suspicion, cause: 'TestMain makes its own check only when every test has passed'})
    } else if (isSubtest && (rerun || stepwise || mayHaveStoppedParent(test))) {
      gaps.push({...suspicion, cause: `${topOf(test.name)} may have ended when its subtest failed`})
    }
  }
  const waitsFor = innermost.filter(test => !isBenchmark(test))
  if (benchmarks && waitsFor.length > 0) {
    gaps.push({group, code: 'after-tests', cause: 'go test starts no benchmark once a test has failed', waitsFor})
  }
  return gaps
}

/** `if !t.Run(…) { return }` leaves no trace but that no sibling follows; `t.Fatal` leaves an error of the parent's. */
function stoppedParents(cases: readonly GoCase[]): (test: GoCase) => boolean {
  const lastChild = new Map(cases.map(test => [parentsOf(test).at(-1), test.name]))
  const complains = new Set(cases.filter(hasOwnFailure).map(test => test.name))
  return test => {
    const path = [...parentsOf(test), test.name]
    return parentsOf(test).some((parent, depth) => complains.has(parent) || lastChild.get(parent) === path[depth + 1])
  }
}

/** `-failfast` leaves no trace, and ends the failed test's parents as well as the run. */
export function hiddenByFailFast(cases: readonly GoCase[], gaps: readonly GoGap[], byName: boolean): GoGap[] {
  const suspicion = {code: 'fail-fast', cause: '-failfast may have stopped the run', suspected: true} as const
  const waiting = new Set(gaps.flatMap(gap => gap.waitsFor ?? []))
  const inParents = cases
    .filter(test => hasFailed(test) && test.name.includes('/') && !test.attempts.at(-1)?.echo && !waiting.has(test))
    .map(test => ({...suspicion, group: test.group, waitsFor: [test]}))
  return byName ? inParents : [...inParents, suspicion]
}

/** What a launch was asked for and never got to: whole packages, and what runs along with a failed subtest. */
export function notReached(
  tests: readonly GoCase[],
  groups: readonly string[],
  cases: readonly GoCase[],
  started: ReadonlySet<string>
): GoGap[] {
  const ran = new Set(cases.filter(hasRun).map(({group, name}) => `${group} ${name}`))
  const failing = new Set(cases.filter(hasFailed).map(test => test.group))
  const subtests = tests
    .filter(test => test.name.includes('/') && everFailed(test) && !ran.has(`${test.group} ${topOf(test.name)}`))
    .filter(({group = ''}) => failing.has(group) || !started.has(group))
  return [
    ...groups.filter(group => !started.has(group)).map(group => ({...STOPPED, group})),
    ...subtests.map(test => ({...STOPPED, group: test.group, waitsFor: [test]}))
  ]
}

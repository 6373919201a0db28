// One suite of one launch, once the traps of its report are accounted for.
import {hasFailed, hasRun} from '../../../results/status.ts'
import type {Problem} from '../../../results/test.ts'
import {unique} from '../../../system/collections.ts'
import type {Request, Selection} from '../../runner.ts'
import {excuseInterrupted, guessContainers, markHookEchoes, underKnownNames, withSelector} from './cases.ts'
import type {SuiteOutcome} from './gaps.ts'
import {isUnrun, type Spec, type SpecGap, type SpecSelector} from './specs.ts'
import {filtersOf, reasonOf, SUITE_SKIPPED, type SuiteProblem} from './suite-properties.ts'

/** `launched`: the report is of a launch of ours, and so of one run. */
export function readSuite(read: SuiteOutcome, request: Request<SpecSelector>, launched: boolean): SuiteOutcome {
  const tests = guessContainers((launched ? markHookEchoes(read.cases) : read.cases).map(excuseInterrupted))
  if (!('known' in request)) {
    const filters = filtersOf(read.info)
    return {...read, cases: tests.map(test => withSelector(test, filters))}
  }
  const named = underKnownNames(tests, request.known)
  const unfinished = (test: Spec): Spec => ({
    ...test,
    attempts: test.attempts.map(one => ({...one, deliberate: false}))
  })
  return {...read, cases: declinedNow(read, request.known) ? named.map(unfinished) : named}
}

/** A suite that ran before and now skips itself has not thereby finished. */
function declinedNow({info, group}: SuiteOutcome, known: readonly Spec[]): boolean {
  return reasonOf(info) === SUITE_SKIPPED && known.some(test => test.group === group && hasRun(test))
}

/** The problems of these suites' reports, less those that the request expects or that finishing the run settles. */
export function suiteProblems(read: readonly Problem[], suites: readonly SuiteOutcome[], {kind}: Request): Problem[] {
  const expected: readonly SuiteProblem[] = kind === 'first' ? [] : kind === 'list' ? ['dry-run', 'empty'] : ['empty']
  const settled = new Set<string | undefined>(['cut-short' satisfies SuiteProblem, ...expected])
  return [...read.filter(({code}) => !settled.has(code)), ...suites.flatMap(unfinishable)]
}

/** A signal, or a time-out that no spec answers for. */
function unfinishable({info, cases}: SuiteOutcome): Problem[] {
  const reason = reasonOf(info)
  const blocks =
    reason.includes('Interrupted by User') || (/Interrupted by|Timeout Elapsed/.test(reason) && !cases.some(hasFailed))
  const fix = reason.includes('Timeout') ? 'Raise --timeout.' : 'See the end of its output.'
  return blocks ? [{kind: 'incomplete-run', message: `The suite "${info.name}" was cut short (${reason}). ${fix}`}] : []
}

/** The suites that a rerun was to finish and never got to. `mayBeAbsent`: a suite may rightly have left no report. */
export function unreachedSuites(
  {groups, known}: Pick<Selection<SpecSelector>, 'groups' | 'known'>,
  suites: readonly SuiteOutcome[],
  mayBeAbsent: boolean
): SpecGap[] {
  const asked = groups === 'all' ? unique(known.filter(isUnrun).flatMap(test => test.group ?? [])) : groups
  return asked.flatMap(group => {
    const suite = suites.find(one => one.group === group)
    const unreached = suite ? declinedNow(suite, known) : !mayBeAbsent
    return unreached ? {group, code: 'stopped', cause: 'the rerun skipped their suite, or did not get to it'} : []
  })
}

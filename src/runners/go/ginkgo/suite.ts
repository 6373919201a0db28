// One suite of one launch, once the traps of its report are accounted for.
import {hasFailed, hasRun} from '../../../results/status.ts'
import type {Problem} from '../../../results/test.ts'
import {unique} from '../../../system/collections.ts'
import type {Request, Selection} from '../../runner.ts'
import {excuseInterrupted, guessContainers, markHookEchoes, underKnownNames, withSelector} from './cases.ts'
import type {SuiteOutcome} from './gaps.ts'
import {isUnrun, type Spec, type SpecGap, type SpecSelector} from './specs.ts'
import {filtersOf, reasonOf, SUITE_SKIPPED, unfinished} from './suite-properties.ts'

/** `launched`: the report is of a launch of ours, and so of one run. */
export function readSuite(read: SuiteOutcome, request: Request<SpecSelector>, launched: boolean): SuiteOutcome {
  const tests = guessContainers((launched ? markHookEchoes(read.cases) : read.cases).map(excuseInterrupted))
  if (!('known' in request)) {
    const filters = filtersOf(read.info)
    return {...read, cases: tests.map(test => withSelector(test, filters))}
  }
  const named = underKnownNames(tests, request.known)
  const asCutOff = (test: Spec): Spec => ({
    ...test,
    attempts: test.attempts.map(one => ({...one, deliberate: false}))
  })
  return {...read, cases: declinedNow(read, request.known) ? named.map(asCutOff) : named}
}

/** A suite that ran before and now skips itself has not thereby finished. */
function declinedNow({info, group}: SuiteOutcome, known: readonly Spec[]): boolean {
  return reasonOf(info) === SUITE_SKIPPED && known.some(test => test.group === group && hasRun(test))
}

/** The problems of these suites' reports, less those that the request expects or that finishing the run settles. */
export function suiteProblems(read: readonly Problem[], suites: readonly SuiteOutcome[], {kind}: Request): Problem[] {
  const expected = kind === 'first' ? [] : kind === 'list' ? ['dry-run', 'nothing-selected'] : ['nothing-selected']
  const settled = new Set<string | undefined>(['suite-unfinished', ...expected])
  const blocked = suites.filter(cannotBeFinished).map(({info}) => unfinished(info))
  return [...read.filter(({code}) => !settled.has(code)), ...blocked]
}

/** After a signal, or a time-out that no spec answers for. */
function cannotBeFinished({info, cases}: SuiteOutcome): boolean {
  const reason = reasonOf(info)
  return (
    reason.includes('Interrupted by User') || (/Interrupted by|Timeout Elapsed/.test(reason) && !cases.some(hasFailed))
  )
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

// One suite of one launch, from its JUnit and its JSON report.
import {hasFailed, hasRun} from '../../../results/status.ts'
import type {Problem, SuiteInfo} from '../../../results/test.ts'
import type {Request} from '../../runner.ts'
import {excuseInterrupted, guessContainers, markHookEchoes, underKnownNames, withSelector, withSpecs} from './cases.ts'
import type {SuiteProblem} from './dialect.ts'
import {reasonOf, type SuiteOutcome} from './gaps.ts'
import {type JsonSuite, orderedContainers} from './json-report.ts'
import type {SpecSelection} from './selection.ts'
import type {Spec, SpecGap, SpecSelector} from './specs.ts'

export const folderOf = (info: SuiteInfo): string => info.attributes.package || info.name

/** `launched`: the report is of a launch of ours, and so of one run. */
export async function readSuite(
  read: SuiteOutcome,
  json: readonly JsonSuite[],
  request: Request<SpecSelector>,
  launched: boolean
): Promise<SuiteOutcome> {
  const {info, cases} = read
  const side = json.find(suite => suite.SuitePath === folderOf(info) && suite.SuiteDescription === info.name)
  const told = side ? withSpecs(cases, side.SpecReports ?? [], await orderedContainers(side)) : cases
  const tests = guessContainers((launched ? markHookEchoes(told) : told).map(excuseInterrupted))
  const selected = side?.PreRunStats.SpecsThatWillRun
  if (!('known' in request)) {
    const filters = filtersOf(info, side)
    return {...read, selected, cases: tests.map(test => withSelector(test, filters))}
  }
  const named = underKnownNames(tests, request.known)
  const unfinished = (test: Spec): Spec => ({
    ...test,
    attempts: test.attempts.map(one => ({...one, deliberate: false}))
  })
  return {...read, selected, cases: declinedNow(read, request.known) ? named.map(unfinished) : named}
}

/** JUnit joins the patterns with commas. Read as one, a skip only narrows; split, a focus only widens. */
function filtersOf({properties}: SuiteInfo, side: JsonSuite | undefined): SpecSelector {
  const focus = side ? side.SuiteConfig.FocusStrings?.join('|') : properties.FocusStrings?.replaceAll(',', '|')
  const skip = side ? side.SuiteConfig.SkipStrings?.join('|') : properties.SkipStrings
  return {focus: focus || undefined, skip: skip || undefined, nonEmpty: properties.FailOnEmpty === 'true' || undefined}
}

/** A suite that ran before and now skips itself has not thereby finished. */
function declinedNow({info, group}: SuiteOutcome, known: readonly Spec[]): boolean {
  return reasonOf(info) === 'Suite skipped in BeforeSuite' && known.some(test => test.group === group && hasRun(test))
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

/** Gaps that a rerun was meant to close and never got to. `mayBeAbsent`: a suite may rightly have left no report. */
export function leftOpen(
  selection: SpecSelection | undefined,
  suites: readonly SuiteOutcome[],
  known: readonly Spec[],
  mayBeAbsent: boolean
): SpecGap[] {
  return (selection?.gaps ?? []).filter(gap => {
    const suite = suites.find(({group}) => group === gap.group)
    return !gap.tests && gap.group !== undefined && (suite ? declinedNow(suite, known) : !mayBeAbsent)
  })
}

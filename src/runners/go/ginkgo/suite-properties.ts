// What Ginkgo tells of a suite as a whole. These are the properties of its JUnit report, which its JSON has too.
import {opening, plain} from '../../../results/excerpt.ts'
import {hasFailed, statusOf} from '../../../results/status.ts'
import type {Problem, SuiteInfo, TestCase} from '../../../results/test.ts'
import type {SpecSelector} from './specs.ts'

export const SUITE_SKIPPED = 'Suite skipped in BeforeSuite'
/** Takes the place of Ginkgo's "Interrupted by User", where the interrupt was ours. */
export const INTERRUPTED_BY_HANG = 'Interrupted by hang-timeout'
/**
 * Skips that the spec did not ask for: a bare one, those after a failure in an Ordered container, and an interruption
 * that a suite's own reporter writes as a skip.
 */
const IMPOSED =
  /^(skipped)?$|^(skipped - )?(Spec skipped because (an earlier spec|a BeforeAll node)|Interrupted by |A suite timeout)/
const QUOTE_LIMIT = 1500

export const folderOf = (info: SuiteInfo): string => info.attributes.package || info.name
export const reasonOf = ({properties}: SuiteInfo): string => properties.SpecialSuiteFailureReason ?? ''

/** Whether the spec or its suite asked for the skip with this message. */
export function isDeliberate(message: string, info: SuiteInfo): boolean {
  // A parallel process that is interrupted before its BeforeSuite gives this reason too, beside the real one.
  return (reasonOf(info) === SUITE_SKIPPED && info.properties.SuiteSucceeded === 'true') || !IMPOSED.test(message)
}

/** JUnit joins the patterns with commas. Read as one, a skip only narrows; split, a focus only widens. */
export function filtersOf({properties}: SuiteInfo): SpecSelector {
  const {FocusStrings, SkipStrings, Focus = FocusStrings?.replaceAll(',', '|'), FailOnEmpty} = properties
  return {focus: Focus || undefined, skip: SkipStrings || undefined, nonEmpty: FailOnEmpty === 'true' || undefined}
}

/** A suite that a signal, a time-out or an earlier suite's failure has ended or kept from starting. */
export function unfinished(info: SuiteInfo, report?: string): Problem {
  const quote = reasonOf(info)
  const by = /timeout/i.test(quote) ? 'time-out' : quote.startsWith('Suite did not run') ? 'earlier-suite' : 'interrupt'
  return {kind: 'incomplete-run', code: 'suite-unfinished', subject: subjectOf(info), by, report, quote}
}

function subjectOf({name, attributes}: SuiteInfo): string {
  return ['The suite', name && `"${name}"`, attributes.package && `in ${attributes.package}`].filter(Boolean).join(' ')
}

/** What is wrong with a suite, beyond its failed specs. */
export function problemsOf(info: SuiteInfo, tests: readonly Pick<TestCase, 'attempts'>[], report: string): Problem[] {
  const {SuiteHasProgrammaticFocus, DryRun, SuiteSucceeded} = info.properties
  const about = {subject: subjectOf(info), report}
  const problems: Problem[] = []
  if (SuiteHasProgrammaticFocus === 'true') problems.push({kind: 'incomplete-run', code: 'focus', ...about})
  if (DryRun === 'true') problems.push({kind: 'no-tests', code: 'dry-run', ...about})
  if (SuiteSucceeded !== 'false') return problems

  const reasons = reasonOf(info)
    .split(',')
    .filter(part => part !== SUITE_SKIPPED)
  const reason = reasons.join()
  const quote = opening(plain(reason).trim(), QUOTE_LIMIT) || undefined
  const failed = tests.some(hasFailed)
  if (reason.startsWith('Failed to compile')) problems.push({kind: 'build-error', code: 'not-built', ...about, quote})
  else if (reason.startsWith('Suite did not run')) problems.push(unfinished(info, report))
  else if (reason !== '' && reasons.every(part => /Interrupted by|Timeout Elapsed/.test(part))) {
    const unreached = tests.some(test => statusOf(test) === 'skipped' && !test.attempts.at(-1)?.deliberate)
    if (!failed || unreached) problems.push(unfinished(info, report))
  } else if (reason.includes('--fail-on-empty'))
    problems.push({kind: 'no-tests', code: 'nothing-selected', ...about, quote})
  else if (reason || !failed) problems.push({kind: 'unexplained-exit', code: 'outside-tests', ...about, quote})
  return problems
}

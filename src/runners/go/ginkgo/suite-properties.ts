// What Ginkgo tells of a suite as a whole. These are the properties of its JUnit report, which its JSON has too.
import {opening, plain} from '../../../results/excerpt.ts'
import {hasFailed, statusOf} from '../../../results/status.ts'
import type {Problem, ProblemKind, SuiteInfo, TestCase} from '../../../results/test.ts'
import type {SpecSelector} from './specs.ts'

export const SUITE_SKIPPED = 'Suite skipped in BeforeSuite'
/**
 * Skips that the spec did not ask for: a bare one, those after a failure in an Ordered container, and an interruption
 * that a suite's own reporter writes as a skip.
 */
const IMPOSED =
  /^(skipped)?$|^(skipped - )?(Spec skipped because (an earlier spec|a BeforeAll node)|Interrupted by |A suite timeout)/
const QUOTE_LIMIT = 1500

/** The problems of a report that a driver can settle. */
export type SuiteProblem = 'dry-run' | 'cut-short' | 'empty'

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

/** What is wrong with a suite, beyond its failed specs. `source` names its report. */
export function problemsOf(info: SuiteInfo, tests: readonly Pick<TestCase, 'attempts'>[], source: string): Problem[] {
  const {name, attributes, properties} = info
  const suite = `the suite ${[name && `"${name}"`, attributes.package && `in ${attributes.package}`].filter(Boolean).join(' ')}`
  const problems: Problem[] = []
  const add = (kind: ProblemKind, sentence: string, code?: SuiteProblem): void => {
    problems.push({kind, ...(code && {code}), message: `${source}: ${suite} ${sentence}`})
  }
  if (properties.SuiteHasProgrammaticFocus === 'true') {
    const fix = 'Remove FIt, FDescribe and Focus; `ginkgo unfocus` does that.'
    add('incomplete-run', `has focused specs, so its other specs never ran. ${fix}`)
  }
  if (properties.DryRun === 'true') add('no-tests', 'was a dry run, so no spec ran. Remove --dry-run.', 'dry-run')
  if (properties.SuiteSucceeded !== 'false') return problems

  const reasons = (properties.SpecialSuiteFailureReason ?? '').split(',').filter(part => part !== SUITE_SKIPPED)
  const reason = reasons.join()
  const quote = opening(plain(reason).trim(), QUOTE_LIMIT)
  const failed = tests.some(hasFailed)
  if (reason.startsWith('Failed to compile')) {
    add('build-error', `could not be built, so its specs never ran. Fix this error:\n${quote}`)
  } else if (reason.startsWith('Suite did not run')) {
    const fix = reason.includes('timeout') ? 'Raise --timeout.' : 'Add --keep-going.'
    add('incomplete-run', `never ran (${reason}). ${fix}`, 'cut-short')
  } else if (reason !== '' && reasons.every(part => /Interrupted by|Timeout Elapsed/.test(part))) {
    const unreached = tests.some(test => statusOf(test) === 'skipped' && !test.attempts.at(-1)?.deliberate)
    const fix = reason.includes('Timeout') ? 'Raise --timeout.' : 'See the end of its log.'
    if (!failed || unreached)
      add('incomplete-run', `was cut short (${reason}), so some specs may never have run. ${fix}`, 'cut-short')
  } else if (reason.includes('--fail-on-empty')) {
    add('no-tests', `failed for a reason that no retry can settle:\n${reason}`, 'empty')
  } else if (reason) {
    add('unexplained-exit', `failed for a reason that no retry can settle:\n${quote}`)
  } else if (!failed) {
    add('unexplained-exit', 'did not succeed, though none of its specs failed. See the end of its log.')
  }
  return problems
}

import {HUNG} from '../../../results/hang.ts'
import {hasFailed, hasPassed, hasRun, statusOf} from '../../../results/status.ts'
import type {SuiteInfo} from '../../../results/test.ts'
import {groupBy} from '../../../system/collections.ts'
import {picker, type SpecSelection} from './selection.ts'
import {isFollower, isUnrun, type Spec, type SpecGap, sharesContainer} from './specs.ts'
import {INTERRUPTED_BY_HANG, reasonOf} from './suite-properties.ts'

/** What one launch showed of one suite. */
export interface SuiteOutcome {
  readonly info: SuiteInfo
  readonly group: string | undefined
  readonly cases: readonly Spec[]
}

const FILTERS = ['FocusStrings', 'SkipStrings', 'FocusFiles', 'SkipFiles', 'LabelFilter', 'SemVerFilter']
type Cause = Pick<SpecGap, 'code' | 'cause'>

const ORDERED: Cause = {code: 'sequence', cause: 'an earlier spec in their Ordered container failed'}

/** The specs that should have run in this suite and did not. `known` is what earlier launches reported. */
export function gapsIn(suite: SuiteOutcome, selection: SpecSelection | undefined, known: readonly Spec[]): SpecGap[] {
  const {info, group, cases} = suite
  if (info.properties.SuiteSucceeded === 'false' && reasonOf(info).startsWith('Suite did not run')) {
    if (reasonOf(info).includes('timeout')) return [{group, code: 'time-out', cause: '--timeout elapsed first'}]
    return [{group, code: 'fail-fast', cause: 'an earlier suite failed without --keep-going'}]
  }
  const failed = cases.filter(hasFailed)
  const setUp = failed.filter(test => test.hook && test.name.includes('Before'))
  const accounted = cases.filter(test => !test.hook && (!isUnrun(test) || isFollower(test)) && !isPending(test))
  // Only the JSON report tells how many specs passed the filters.
  const selected = info.properties.SpecsThatWillRun
  const missing = selected === undefined ? undefined : Number(selected) - accounted.length
  if (setUp.length > 0 && missing !== 0)
    return [{group, code: 'set-up', cause: `${setUp[0]?.name} failed`, waitsFor: setUp}]

  const picks = picker(selection)
  const skipped = cases.filter(test => isUnrun(test) && !isFollower(test))
  const gaps = byBlocker(cases.filter(isFollower), failed, group, ORDERED)
  const seen = new Set(known.filter(test => test.group === group).map(test => test.id))
  if (selection && !selection.focus && skipped.some(test => !picks(test) && !seen.has(test.id))) {
    gaps.push({group, code: 'stopped', cause: 'they share their text with specs of another suite'})
  }
  const cause = whyCut(info, failed)
  const candidates = skipped.filter(picks)
  if (!cause || (missing === undefined ? candidates.length === 0 : missing <= 0)) return gaps

  const unfiltered = !selection && FILTERS.every(name => !info.properties[name])
  // A retry that another failure cut off has not had its turn, so its followers wait on.
  const passed = new Set(cases.filter(hasPassed).map(test => test.id))
  const waiting = known.filter(test => test.group === group && hasRun(test) && !hasPassed(test) && !passed.has(test.id))
  const found = byBlocker(candidates, [...failed, ...waiting], group, cause)
  if (missing === undefined ? unfiltered : missing === candidates.length) return [...gaps, ...found]
  // Specs that the user's filters left out look the same as those cut off, so none can be named.
  const followers = found.filter(gap => gap.waitsFor?.length).map(({waitsFor}) => ({group, ...cause, waitsFor}))
  return [...gaps, ...followers, {group, ...cause}]
}

function isPending(test: Spec): boolean {
  return statusOf(test) === 'skipped' && test.attempts.at(-1)?.message === 'pending'
}

function whyCut(info: SuiteInfo, failed: readonly Spec[]): Cause | undefined {
  if (reasonOf(info).includes(INTERRUPTED_BY_HANG)) return HUNG
  if (reasonOf(info).includes('Timeout Elapsed')) return {code: 'time-out', cause: "the suite's --timeout elapsed"}
  if (failed.some(test => test.selector?.aborted)) return {code: 'stopped', cause: 'a spec aborted the suite'}
  if (failed.length > 0 && info.properties.FailFast === 'true')
    return {code: 'fail-fast', cause: '--fail-fast stopped the run'}
  return reasonOf(info).includes('Interrupted') ? {code: 'stopped', cause: 'the suite was interrupted'} : undefined
}

/** One gap for the specs behind each failure in an Ordered container, and one for the others. */
function byBlocker(
  tests: readonly Spec[],
  failed: readonly Spec[],
  group: string | undefined,
  cause: Cause
): SpecGap[] {
  const blockers = (test: Spec): Spec[] => failed.filter(failure => sharesContainer(failure, test))
  return [...groupBy(tests, test => blockers(test)[0]).values()].map(tests => ({
    group,
    ...cause,
    tests,
    waitsFor: tests.slice(0, 1).flatMap(blockers)
  }))
}

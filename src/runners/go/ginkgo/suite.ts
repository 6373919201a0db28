// One suite of one launch, once the traps of its report are accounted for.
import {hasFailed, hasRun} from '../../../results/status.ts'
import {type Attempt, caseKey, type Problem} from '../../../results/test.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import type {Request, Selection} from '../../runner.ts'
import type {SuiteOutcome} from './gaps.ts'
import {isFollower, isUnrun, normal, possibleTexts, type Spec, type SpecGap, type SpecSelector} from './specs.ts'
import {filtersOf, reasonOf, SUITE_SKIPPED, unfinished} from './suite-properties.ts'

const BY_FIRST_PROCESS = /^SynchronizedBeforeSuite failed on Ginkgo parallel process #1/
const BY_OTHER_PROCESS = /^(\[INTERRUPTED\] )?Interrupted by Other Ginkgo Process/

/** `launched`: the report is of a launch of ours, and so of one run. */
export function readSuite(read: SuiteOutcome, request: Request<SpecSelector>, launched: boolean): SuiteOutcome {
  const tests = guessContainers((launched ? markHookEchoes(read.cases) : read.cases).map(excuseInterrupted))
  if (!('known' in request)) {
    const filters = filtersOf(read.info)
    return {...read, cases: tests.map(test => withSelector(test, filters))}
  }
  const named = underKnownNames(tests, request.known)
  const asCutOff = (test: Spec): Spec => withLast(test, last => ({...last, deliberate: false}))
  return {...read, cases: declinedNow(read, request.known) ? named.map(asCutOff) : named}
}

export function withSelector(test: Spec, more: SpecSelector): Spec {
  const entries = Object.entries(more).filter(([, value]) => value !== undefined)
  if (entries.length === 0) return test
  const selector: SpecSelector = {...test.selector, ...Object.fromEntries(entries)}
  return {...test, selector, ...(selector.container !== undefined && {sequence: selector.container || 'Ordered'})}
}

function withLast(test: Spec, change: (last: Attempt) => Attempt): Spec {
  return {...test, attempts: [...test.attempts.slice(0, -1), ...test.attempts.slice(-1).map(change)]}
}

/** Under `-p --fail-fast`, one failure interrupts the specs of all other processes. They did not fail. */
function excuseInterrupted(test: Spec): Spec {
  if (!hasFailed(test)) return test
  return withLast(test, last =>
    !last.race && BY_OTHER_PROCESS.test(last.message)
      ? {status: 'skipped', seconds: last.seconds, message: 'It was interrupted by a failure in another process.'}
      : last
  )
}

/** Each parallel process reports a suite's hook. Those that only repeat another's failure are no failures of their own. */
function markHookEchoes(cases: readonly Spec[]): Spec[] {
  const messageOf = (test: Spec): string => test.attempts.at(-1)?.message ?? ''
  const isFailedHook = (test: Spec): boolean => !!test.hook && hasFailed(test)
  const hooks = groupBy(cases.filter(isFailedHook), caseKey)
  return cases.map(test => {
    const copies = isFailedHook(test) ? (hooks.get(caseKey(test)) ?? []) : []
    const relayed = BY_FIRST_PROCESS.test(messageOf(test))
    const original = copies.find(copy =>
      relayed ? !BY_FIRST_PROCESS.test(messageOf(copy)) : messageOf(copy) === messageOf(test)
    )
    return original && original !== test ? withLast(test, last => (last.race ? last : {...last, echo: true})) : test
  })
}

/** Where nothing else tells, a container's text is taken to be what a failure and its followers have in common. */
export function guessContainers(cases: readonly Spec[]): readonly Spec[] {
  const families = new Map<Spec, Spec[]>()
  let failure: Spec | undefined
  for (const test of cases) {
    if (hasFailed(test) && !test.hook) failure = test
    else if (failure && failure.selector?.container === undefined && isFollower(test)) {
      families.set(failure, [...(families.get(failure) ?? [failure]), test])
    }
  }
  if (families.size === 0) return cases
  const containers = [...families.values()].map(commonWords)
  return cases.map(test => {
    if (test.hook || test.selector?.container !== undefined) return test
    const [text = ''] = possibleTexts(test.name)
    return withSelector(test, {container: containers.find(prefix => text.startsWith(prefix && `${prefix} `))})
  })
}

function commonWords(tests: readonly Spec[]): string {
  const [first = [], ...others] = tests.map(test => (possibleTexts(test.name).at(-1) ?? '').split(' ').slice(0, -1))
  const end = first.findIndex((word, index) => others.some(words => words[index] !== word))
  return first.slice(0, end < 0 ? undefined : end).join(' ')
}

/** A suite's own reporter, such as Kubernetes', can leave labels out of the names that a rerun's report has. */
function underKnownNames(cases: readonly Spec[], known: readonly Spec[]): Spec[] {
  const ids = new Set(known.map(caseKey))
  const byText = new Map(known.map(test => [`${test.group}\0${possibleTexts(test.name)[0]}`, test]))
  return cases.map(test => {
    const text = test.selector?.text
    const same = text !== undefined && !ids.has(caseKey(test)) && byText.get(`${test.group}\0${normal(text)}`)
    return same ? {...test, id: same.id, name: same.name} : test
  })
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

import {hasFailed} from '../../../results/status.ts'
import {type Attempt, caseKey} from '../../../results/test.ts'
import {groupBy} from '../../../system/collections.ts'
import {isFollower, normal, possibleTexts, type Spec, type SpecSelector} from './specs.ts'

const BY_FIRST_PROCESS = /^SynchronizedBeforeSuite failed on Ginkgo parallel process #1/
const BY_OTHER_PROCESS = /^(\[INTERRUPTED\] )?Interrupted by Other Ginkgo Process/

export function withSelector(test: Spec, more: SpecSelector): Spec {
  const entries = Object.entries(more).filter(([, value]) => value !== undefined)
  if (entries.length === 0) return test
  const selector: SpecSelector = {...test.selector, ...Object.fromEntries(entries)}
  return {...test, selector, ...(selector.container !== undefined && {sequence: selector.container || 'Ordered'})}
}

function withLast(test: Spec, change: (last: Attempt) => Attempt): Spec {
  return {
    ...test,
    attempts: test.attempts.map((attempt, index, all) => (index === all.length - 1 ? change(attempt) : attempt))
  }
}

/** Under `-p --fail-fast`, one failure interrupts the specs of all other processes. They did not fail. */
export function excuseInterrupted(test: Spec): Spec {
  if (!hasFailed(test)) return test
  return withLast(test, last =>
    !last.race && BY_OTHER_PROCESS.test(last.message)
      ? {status: 'skipped', seconds: last.seconds, message: 'It was interrupted by a failure in another process.'}
      : last
  )
}

/** Each parallel process reports a suite's hook. Those that only repeat another's failure are no failures of their own. */
export function markHookEchoes(cases: readonly Spec[]): Spec[] {
  const messageOf = (test: Spec): string => test.attempts.at(-1)?.message ?? ''
  const hooks = groupBy(
    cases.filter(test => test.hook && hasFailed(test)),
    caseKey
  )
  return cases.map(test => {
    const copies = test.hook && hasFailed(test) ? (hooks.get(caseKey(test)) ?? []) : []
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
export function underKnownNames(cases: readonly Spec[], known: readonly Spec[]): Spec[] {
  const ids = new Set(known.map(caseKey))
  const byText = new Map(known.map(test => [`${test.group}\0${possibleTexts(test.name)[0]}`, test]))
  return cases.map(test => {
    const text = test.selector?.text
    const same = text !== undefined && !ids.has(caseKey(test)) && byText.get(`${test.group}\0${normal(text)}`)
    return same ? {...test, id: same.id, name: same.name} : test
  })
}

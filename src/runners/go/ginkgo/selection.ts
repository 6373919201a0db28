import {hadItsTurn, hasPassed, hasRun} from '../../../results/status.ts'
import {caseKey} from '../../../results/test.ts'
import {groupBy, unique} from '../../../system/collections.ts'
import type {Selection, Whole} from '../../runner.ts'
import {inBatches} from '../../selection.ts'
import {mayMatch} from '../patterns.ts'
import {isUnrun, looseKey, type Spec, type SpecGap, type SpecSelector, sharesContainer, textOf} from './specs.ts'

/** What one launch is to run. */
export interface SpecSelection {
  /** Without it: all that the user's own filters select. */
  readonly focus?: readonly Spec[]
  /** Those that matter most come first. */
  readonly skip: readonly Spec[]
  readonly covers: readonly string[] | 'all'
  /** The gaps that it is meant to close. */
  readonly gaps: readonly SpecGap[]
}

export type SpecRequest = Selection<SpecSelector>

/** Matches no spec, since a space always follows the description. */
const NOTHING = '^$'
const textKey = (test: Spec): string => `${test.classname}\0${textOf(test)}`

/** The suites that the request concerns; undefined if it may concern any. */
export function groupsOf(request: SpecRequest | Whole<SpecSelector>): string[] | undefined {
  const groups =
    request.kind === 'select'
      ? [...request.tests, ...request.gaps].map(item => item.group)
      : request.part && [...request.part.groups, ...request.part.tests.map(test => test.group)]
  const all = request.kind === 'select' && request.scope === 'all' && request.tests.length > 0
  return all || groups?.includes(undefined) ? undefined : groups && unique(groups.filter(group => group !== undefined))
}

/**
 * Known specs are selected by focus, each with its Ordered container. The rest of a suite is selected by skipping
 * what has run. `keepsFocus`: the user's focus cannot be taken off the command, and Ginkgo would add ours to it.
 */
export function selectSpecs(request: SpecRequest, keepsFocus: boolean): SpecSelection {
  const {gaps} = request
  if (gaps.some(isLaterRounds)) return {...everything(request), gaps}
  const specs = request.known.filter(test => !test.hook)
  const asked = [...request.tests, ...gaps.flatMap(gap => gap.tests ?? gap.waitsFor ?? [])]
  const widened = [...(request.scope === 'test' ? [] : request.tests), ...request.tests.filter(test => test.hook)]
  const covers =
    request.scope === 'all' && widened.length > 0 ? 'all' : unique(widened.flatMap(test => test.group ?? []))
  const rest = gaps.filter(gap => !gap.tests && (gap.waitsFor ?? []).every(test => test.hook))
  const focus = request.known.find(test => test.selector?.focus)?.selector?.focus
  const selectable = (test: Spec): boolean =>
    !isUnrun(test) || !focus || mayMatch(focus, `${test.classname} ${textOf(test)}`)
  const avoid = new Set(request.avoid.map(caseKey))
  const withContainers = (tests: readonly Spec[]): Spec[] => {
    const keys = new Set(tests.map(caseKey))
    const ordered = [...new Map(tests.map(test => [`${test.group}\0${test.selector?.container}`, test])).values()]
    return specs.filter(
      test => keys.has(caseKey(test)) || (ordered.some(other => sharesContainer(other, test)) && selectable(test))
    )
  }
  const retried = new Set(request.tests.map(caseKey))
  const named = new Set(gaps.flatMap(gap => gap.tests ?? []).map(caseKey))
  const allowed = (test: Spec): boolean =>
    !avoid.has(caseKey(test)) || retried.has(caseKey(test)) || named.has(caseKey(test))
  const wanted = withContainers(asked).filter(allowed)
  const allBut = (needed: readonly Spec[]): Spec[] =>
    sparing(specs.filter(selectable), needed).sort((a, b) => Number(allowed(a)) - Number(allowed(b)))

  if (widened.length === 0 && rest.length === 0) {
    return {focus: wanted, skip: keepsFocus && focus ? allBut(wanted) : [], covers, gaps}
  }
  // The followers of a failure have a gap of their own, and run with its retry.
  const held = new Set(withContainers(specs.filter(test => hasRun(test) && !hasPassed(test))))
  const due = specs.filter(
    test =>
      isUnrun(test) && selectable(test) && !held.has(test) && rest.some(({group}) => !group || group === test.group)
  )
  const whole = specs.filter(test => covers === 'all' || covers.includes(test.group ?? ''))
  const namesakes = specs.filter(test => isUnrun(test) && held.has(test) && test.selector?.container === undefined)
  return {skip: allBut([...wanted, ...[...whole, ...withContainers(due)].filter(allowed), ...namesakes]), covers, gaps}
}

/** The rounds of `--repeat` that a failure cut off. */
export function isLaterRounds({code, group}: SpecGap): boolean {
  return code === 'after-tests' && group === undefined
}

/** All that the user's own filters select, but for the specs to avoid. */
export function everything({known, avoid}: Pick<SpecRequest, 'known' | 'avoid'>): SpecSelection {
  const left = new Set(avoid.map(caseKey))
  const needed = known.filter(test => !left.has(caseKey(test)) && hadItsTurn(test))
  return {skip: sparing(avoid, needed), covers: 'all', gaps: []}
}

/** `narrows`: the command can be given only the suites that it is to run. */
export function selectInContext(request: Whole<SpecSelector>, keepsFocus: boolean, narrows: boolean): SpecSelection {
  const {part, known, avoid} = request
  if (!part) return everything(request)
  const isWhole = (test: Spec): boolean => part.groups.includes(test.group ?? '')
  if (part.tests.length === 0 && (narrows || known.every(isWhole))) return {...everything(request), covers: part.groups}
  const left = new Set(avoid.map(caseKey))
  const tests = [...known.filter(isWhole), ...part.tests].filter(
    test => !test.hook && hadItsTurn(test) && !left.has(caseKey(test))
  )
  return {
    ...selectSpecs({...request, kind: 'select', tests, scope: 'test', gaps: [], groups: []}, keepsFocus),
    covers: part.groups
  }
}

/** Those of `tests` that can be skipped without also skipping a needed spec of a like name. */
function sparing(tests: readonly Spec[], needed: readonly Spec[]): Spec[] {
  const loose = new Set(needed.map(looseKey))
  const unsure = new Set(needed.filter(test => test.selector?.text === undefined).map(looseKey))
  const exact = new Set(needed.map(textKey))
  return tests.filter(test =>
    test.selector?.text === undefined
      ? !loose.has(looseKey(test))
      : !exact.has(textKey(test)) && !unsure.has(looseKey(test))
  )
}

/** Whether the launch's own patterns let the spec run. The user's filters may not have. */
export function picker(selection: SpecSelection | undefined): (test: Spec) => boolean {
  const matcher = (tests: readonly Spec[]): ((test: Spec) => boolean) => {
    const keys = new Set(tests.map(test => (test.selector?.text === undefined ? looseKey(test) : textKey(test))))
    return test => keys.has(textKey(test)) || keys.has(looseKey(test))
  }
  const focused = selection?.focus && matcher(selection.focus)
  const skipped = matcher(selection?.skip ?? [])
  return test => (focused ? focused(test) : !skipped(test))
}

export interface SelectorFlags {
  readonly selection: SpecSelection
  /** As `name=value`. */
  readonly flags: readonly string[]
}

/**
 * The flags of one launch, or of several for a very long focus; skips that do not fit merely run again.
 * Repeated flags add up, so a launch can take `flagsEach` of each kind.
 */
export function toFlags(selection: SpecSelection, pattern: (test: Spec) => string, flagsEach: number): SelectorFlags[] {
  const flag = (name: string) => (tests: readonly Spec[]) => `${name}=${unique(tests.map(pattern)).join('|')}`
  const skips = inBatches(selection.skip, pattern).slice(0, flagsEach)
  const base = {...selection, skip: skips.flat()}
  const skipFlags = skips.map(flag('skip'))
  if (!selection.focus) return [{selection: base, flags: skipFlags}]
  // The suite's process then runs only its plain Go tests and TestMain.
  if (selection.focus.length === 0) return [{selection: base, flags: [`focus=${NOTHING}`, ...skipFlags]}]
  return inBatches(inBatches(selection.focus, pattern), () => '', flagsEach).map(batches => ({
    selection: {...base, focus: batches.flat()},
    flags: [...batches.map(flag('focus')), ...skipFlags]
  }))
}

/** What a rerun takes over from the first run. Kubernetes has a default skip, which any filter of ours would switch off. */
export function carriedFlags({seed, known}: Pick<SpecRequest, 'seed' | 'known'>): string[] {
  const skip =
    known.every(test => test.group === known[0]?.group) && known.find(test => test.selector?.skip)?.selector?.skip
  return [...(seed ? [`seed=${seed}`] : []), ...(skip ? [`skip=${skip}`] : [])]
}

/** A script's --fail-on-empty fails each suite with nothing to run, and its end is never reached. So each gets its quickest spec. */
export function withEverySuite(request: SpecRequest): SpecRequest {
  if (!request.known.some(test => test.selector?.nonEmpty)) return request
  const busy = new Set([...request.tests, ...request.gaps.flatMap(gap => gap.tests ?? [])].map(test => test.group))
  const seconds = (test: Spec): number => test.attempts.at(-1)?.seconds ?? 0
  const idle = request.known.filter(test => !test.hook && hasPassed(test) && !busy.has(test.group))
  const fillers = [
    ...groupBy(
      idle.sort((a, b) => seconds(a) - seconds(b)),
      test => test.group
    )
  ].map(
    ([group, tests]): SpecGap => ({
      group,
      code: 'stopped',
      cause: '--fail-on-empty needs one',
      tests: tests.slice(0, 1)
    })
  )
  return {...request, gaps: [...request.gaps, ...fillers]}
}

// Turns the specs to run into `--focus` and `--skip`.
import {hadItsTurn, hasPassed, hasRun} from '../../../results/status.ts'
import {caseKey} from '../../../results/test.ts'
import {unique} from '../../../system/collections.ts'
import type {Selection, Whole} from '../../runner.ts'
import {inBatches} from '../../selection.ts'
import {mayMatch} from '../patterns.ts'
import {isUnrun, looseKey, type Spec, type SpecSelector, sharesContainer, textOf} from './specs.ts'

/** What one launch is to run. */
export interface SpecSelection {
  /** Without it: all that the user's own filters select. */
  readonly focus?: readonly Spec[]
  /** Those that matter most come first. */
  readonly skip: readonly Spec[]
}

type Work = Pick<Selection<SpecSelector>, 'tests' | 'groups' | 'except' | 'known'>

/** Matches no spec, since a space always follows the description. */
const NOTHING = '^$'
const textKey = (test: Spec): string => `${test.classname}\0${textOf(test)}`

/** `script` is as in `GinkgoCommand`. */
export function selectFor(request: Selection<SpecSelector> | Whole<SpecSelector>, script?: string): SpecSelection {
  const {known, except} = request
  if (request.kind === 'whole') return allBut(except, known)
  // The rounds of --repeat that a failure cut off need every spec again.
  if (request.afterTests) return allBut(stillFailing(except), known)
  if (script === undefined) return selectSpecs(request, false)
  return selectSpecs(withEverySuite(request), usersFocus(known) !== undefined || /focus[= ]/.test(script))
}

/**
 * Known specs are selected by focus, each with its Ordered container. The rest of a suite is selected by skipping
 * what has run. `keepsFocus`: the user's focus cannot be taken off the command, and Ginkgo would add ours to it.
 */
export function selectSpecs({tests, groups, except, known}: Work, keepsFocus: boolean): SpecSelection {
  const focus = usersFocus(known)
  const isSelectable = (test: Spec): boolean =>
    !isUnrun(test) || !focus || mayMatch(focus, `${test.classname} ${textOf(test)}`)
  const specs = known.filter(test => !test.hook && isSelectable(test))
  const excepted = new Set(except)
  // A spec that has passed runs again even so, where the later ones of its container need it.
  const failing = new Set(stillFailing(except))
  const isLeftOut = (test: Spec): boolean => failing.has(test)
  const withContainers = (asked: readonly Spec[]): Spec[] => {
    const keys = new Set(asked.map(caseKey))
    const ordered = [...new Map(asked.map(test => [`${test.group}\0${test.selector?.container}`, test])).values()]
    return specs.filter(test => keys.has(caseKey(test)) || ordered.some(other => sharesContainer(other, test)))
  }
  // The followers of a failure have a gap of their own, and run when that is asked for.
  const held = new Set(withContainers(specs.filter(test => hasRun(test) && isLeftOut(test))))
  const isHeld = (test: Spec): boolean => held.has(test) && isUnrun(test) && test.selector?.container !== undefined
  const inGroups = specs.filter(test => groups === 'all' || groups.includes(test.group ?? ''))
  const due = inGroups.filter(test => !excepted.has(test) && !isHeld(test))
  const wanted = withContainers([...tests, ...due]).filter(test => !isLeftOut(test))
  const others = sparing(specs, wanted).sort((a, b) => Number(isLeftOut(b)) - Number(isLeftOut(a)))
  return groups.length > 0 ? {skip: others} : {focus: wanted, skip: keepsFocus ? others : []}
}

export function usersFocus(known: readonly Spec[]): string | undefined {
  return known.find(test => test.selector?.focus)?.selector?.focus
}

/** Of the specs that a selection leaves out, those that are not left out merely because they have finished. */
export function stillFailing(except: readonly Spec[]): Spec[] {
  return except.filter(test => !hasPassed(test))
}

/** All that the user's own filters select, but for these specs. */
export function allBut(except: readonly Spec[], known: readonly Spec[]): SpecSelection {
  const excepted = new Set(except)
  const needed = known.filter(test => !excepted.has(test) && hadItsTurn(test))
  return {skip: sparing(except, needed)}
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
export function toFlags(
  selection: SpecSelection,
  known: readonly Spec[],
  {pattern, flagsEach}: {pattern(test: Spec): string; readonly flagsEach: number}
): SelectorFlags[] {
  const flag = (name: string) => (tests: readonly Spec[]) => `${name}=${unique(tests.map(pattern)).join('|')}`
  const skips = inBatches(selection.skip, pattern).slice(0, flagsEach)
  const base = {...selection, skip: skips.flat()}
  // Kubernetes has a default skip, which any filter of ours would switch off.
  const isOneSuite = known.every(test => test.group === known[0]?.group)
  const firstSkip = isOneSuite && known.find(test => test.selector?.skip)?.selector?.skip
  const skipFlags = [...(firstSkip ? [`skip=${firstSkip}`] : []), ...skips.map(flag('skip'))]
  if (!selection.focus) return [{selection: base, flags: skipFlags}]
  // The suite's process then runs only its plain Go tests and TestMain.
  if (selection.focus.length === 0) return [{selection: base, flags: [`focus=${NOTHING}`, ...skipFlags]}]
  return inBatches(inBatches(selection.focus, pattern), () => '', flagsEach).map(batches => ({
    selection: {...base, focus: batches.flat()},
    flags: [...batches.map(flag('focus')), ...skipFlags]
  }))
}

/** A script's --fail-on-empty fails each suite with nothing to run, and its end is never reached. So each gets its quickest spec. */
function withEverySuite(work: Work): Work {
  if (!work.known.some(test => test.selector?.nonEmpty)) return work
  const busy = new Set(work.tests.map(test => test.group))
  const seconds = (test: Spec): number => test.attempts.at(-1)?.seconds ?? 0
  const idle = work.known.filter(test => !test.hook && hasPassed(test) && !busy.has(test.group))
  const quickest = new Map(idle.sort((a, b) => seconds(b) - seconds(a)).map(test => [test.group, test]))
  return {...work, tests: [...work.tests, ...quickest.values()]}
}

// Turns "retry these, finish those" into the tests to run. This is done once, here, for every runner.
import {hadItsTurn} from '../results/status.ts'
import {caseKey, type Gap, type TestCase} from '../results/test.ts'
import type {Selection} from '../runners/runner.ts'
import {unique} from '../system/collections.ts'
import {nameKey, parentKeys} from './ledger.ts'

/** What a round is meant to do. */
export interface Wish extends Pick<Selection, 'known' | 'seed'> {
  /** Tests to run again, failed or not. */
  readonly tests: readonly TestCase[]
  /** How far around `tests` to run. */
  readonly scope: 'test' | 'group' | 'all'
  /** Tests that have yet to run. */
  readonly gaps: readonly Gap[]
  /** Tests to leave out, such as failures that still stand. */
  readonly avoid: readonly TestCase[]
}

type Groups = Selection['groups']

export function resolveSelection(wish: Wish): Selection {
  const {known, seed, gaps, avoid} = wish
  const asked = [...wish.tests, ...gaps.flatMap(testsOf)].filter(test => !test.hook)
  const tests = unique([...asked, ...sequenceMates(asked, wish)])
  const whole = groupsRunWhole(wish)
  const unfinished = groupsOf(gaps.filter(needsItsGroup))
  const isNeeded = neededFor([...tests, ...known.filter(test => !hadItsTurn(test))], tests)
  const finished = known.filter(
    test => !test.hook && holds(unfinished, test) && !holds(whole, test) && hadItsTurn(test) && !isNeeded(test)
  )
  return {
    kind: 'select',
    known,
    seed,
    tests,
    groups: whole === 'all' || unfinished === 'all' ? 'all' : unique([...whole, ...unfinished]),
    except: unique([...avoid, ...finished]),
    afterTests: gaps.some(gap => gap.code === 'after-tests')
  }
}

/** The groups that run from their start, with all their tests and hooks. A hook can be retried in no other way. */
export function groupsRunWhole({tests, scope, gaps}: Pick<Wish, 'tests' | 'scope' | 'gaps'>): Groups {
  const all = [...tests, ...gaps.flatMap(testsOf)]
  if ((scope === 'all' && tests.length > 0) || all.some(test => test.retryScope === 'all')) return 'all'
  return groupsOf(
    all.filter((test, index) => test.retryScope || (index < tests.length && (test.hook || scope === 'group')))
  )
}

/** Whether only running the rest of its group closes the gap. Others name their tests, or run along with a failure. */
function needsItsGroup({tests, waitsFor = [], code}: Gap): boolean {
  return !tests && (code === 'after-tests' || waitsFor.every(test => test.hook))
}

export function holds(groups: Groups, {group}: Pick<TestCase, 'group'>): boolean {
  return groups === 'all' || (group !== undefined && groups.includes(group))
}

function testsOf(gap: Gap): readonly TestCase[] {
  return needsItsGroup(gap) ? [] : (gap.tests ?? gap.waitsFor ?? [])
}

function groupsOf(items: readonly {readonly group?: string}[]): Groups {
  const groups = unique(items.map(({group}) => group))
  return groups.every(group => group !== undefined) ? groups : 'all'
}

/** Each test of a sequence may depend on those before it, so they run together. */
function sequenceMates(tests: readonly TestCase[], {known, avoid}: Wish): TestCase[] {
  const keyOf = ({group, sequence}: TestCase): string => `${group}\0${sequence}`
  const sequences = new Set(tests.filter(test => test.sequence !== undefined).map(keyOf))
  const avoided = new Set(avoid)
  return known.filter(test => sequences.has(keyOf(test)) && !test.hook && hadItsTurn(test) && !avoided.has(test))
}

/** Leaving out a test would take along its namesakes, its subtests, and what its parent is to run. */
function neededFor(unfinished: readonly TestCase[], asked: readonly TestCase[]): (test: TestCase) => boolean {
  const namesakes = new Set(unfinished.map(caseKey))
  const parents = new Set(asked.flatMap(parentKeys))
  const names = new Set(asked.map(nameKey))
  return test =>
    namesakes.has(caseKey(test)) || parents.has(nameKey(test)) || parentKeys(test).some(key => names.has(key))
}

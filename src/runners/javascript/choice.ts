import {isAbsolute} from 'node:path'
import {hadItsTurn, hasFailed, hasRun} from '../../results/status.ts'
import {caseKey, type Gap, type TestCase} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {slashed} from '../../system/paths.ts'
import {escapeRegExp, unicodeEscape} from '../../system/text.ts'
import type {Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'

/** A test that only a JUnit report has shown has neither `path` nor `titles`. */
export interface Selector {
  /** Absolute; empty for a hook around all files. */
  readonly path?: string
  /** Its describe blocks, then its own title. */
  readonly titles?: readonly string[]
  /** Where one file runs in several projects, and ids tell them apart. */
  readonly project?: string
  /** A test with subtests that did not fail by itself. It is listed only once it has. */
  readonly parent?: boolean
}

export type Test<S extends Selector = Selector> = TestCase<S>

/** What one launch is to run, always within the user's own selection. */
export type Choice<S extends Selector = Selector> = {readonly request: Selection<S> | Whole<S>} & (
  | {readonly kind: 'all'}
  /** Whatever has no result yet. Another launch of the round runs the files in `besides`. */
  | {readonly kind: 'rest'; readonly besides: readonly string[]}
  /** `groups` are the ledger's names for `files`. */
  | {readonly kind: 'files'; readonly files: readonly string[]; readonly groups: readonly string[]}
  | {readonly kind: 'tests'; readonly tests: readonly Test<S>[]}
  | Context<S>
)

/** The first run again, or a part of it. */
export interface Context<S extends Selector = Selector> {
  readonly kind: 'context'
  /** In the first run's order. */
  readonly files: readonly string[]
  readonly tests: readonly Test<S>[]
  /** The tests of those files that ran at first, and are not to run now. */
  readonly leftOut: readonly Test<S>[]
  /** No file and no test is left out. */
  readonly whole: boolean
}

const SOURCE = /\.([cm]?[jt]sx?|coffee|vue|svelte)$/

/** The test's file: its whole path, or the end of it. */
export function fileOf({selector, group, file}: Pick<Test, 'selector' | 'group' | 'file'>): string | undefined {
  if (selector?.path) return selector.path
  const named = group !== undefined && SOURCE.test(group) ? group : undefined
  // An absolute path in a report may be another machine's.
  const path = named && !isAbsolute(named) ? named : (file ?? named)
  return path === undefined ? undefined : slashed(path).replace(/^(\.\.?\/)+/, '')
}

/** The files of all these tests; undefined if any is unknown. */
export function filesOf(tests: readonly Test[]): string[] | undefined {
  const files = unique(tests.map(fileOf))
  return files.every(file => file !== undefined) ? files : undefined
}

export function isSameFile(path: string, end: string): boolean {
  return path === end || path.endsWith(`/${end}`)
}

/** The launches that do what is asked. */
export function choose<S extends Selector>(request: Selection<S> | Whole<S>): Choice<S>[] {
  if (request.kind === 'whole') return chooseContext(request)
  const {tests: retry, scope, gaps, known} = request
  const whole = retry.filter(test => test.hook || scope === 'group')
  if ((scope === 'all' && retry.length > 0) || !filesOf(whole)) return [{kind: 'all', request}]

  const open = gaps.filter(gap => !gap.tests)
  const unreached = open.flatMap(({group}) => (group === undefined ? [] : [{group, file: group}]))
  const places = [...whole, ...unreached.map(place => known.find(({group}) => group === place.group) ?? place)]
  const files = unique(places.flatMap(place => fileOf(place) ?? []))
  const groups = unique(places.flatMap(({group}) => group ?? []))
  const tests = unique([...retry, ...gaps.flatMap(gap => gap.tests ?? [])]).filter(
    test => !files.includes(fileOf(test) ?? '')
  )
  const choices: Choice<S>[] = []
  if (files.length > 0) choices.push({kind: 'files', files, groups, request})
  // The rest includes the tests that gaps name.
  const rest = open.length > unreached.length
  const named = rest ? tests.filter(hasRun) : tests
  if (named.length > 0) choices.push({kind: 'tests', tests: named, request})
  if (rest) choices.push({kind: 'rest', besides: files, request})
  return choices
}

function chooseContext<S extends Selector>(request: Whole<S>): Choice<S>[] {
  const {part, known, avoid} = request
  const groups = new Set(part?.groups)
  const [named, avoided] = [part?.tests ?? [], avoid].map(tests => new Set(tests.map(caseKey)))
  const isWanted = (test: Test<S>): boolean =>
    !avoided?.has(caseKey(test)) && (!part || groups.has(test.group ?? '') || Boolean(named?.has(caseKey(test))))
  const own = known.filter(test => test.selector?.path && !test.hook)
  // A file whose tests are all skipped is still loaded, and may leave something behind.
  const wanted = own.filter(isWanted)
  const files = new Set(wanted.flatMap(test => fileOf(test) ?? []))
  const leftOut = own.filter(test => hasRun(test) && !isWanted(test) && files.has(fileOf(test) ?? ''))
  const whole = wanted.length === own.length
  const tests = wanted.filter(hadItsTurn)
  return tests.length > 0 ? [{kind: 'context', files: [...files], tests, leftOut, whole, request}] : []
}

/** For a runner that takes one pattern for all files: a name must not select its namesake in another. */
export function splitByNamesakes<S extends Selector>(
  choice: Choice<S>,
  pattern: (test: Test<S>) => string
): Choice<S>[] {
  if (choice.kind !== 'tests') return [choice]
  const key = (test: Test<S>): string => `${fileOf(test)}\0${pattern(test)}`
  const files = new Set(choice.tests.map(fileOf))
  const patterns = new Set(choice.tests.map(pattern))
  const wanted = new Set(choice.tests.map(key))
  const shared = new Set(
    choice.request.known
      .filter(test => files.has(fileOf(test)) && patterns.has(pattern(test)) && !wanted.has(key(test)))
      .map(fileOf)
  )
  return [...groupBy(choice.tests, test => (shared.has(fileOf(test)) ? fileOf(test) : '')).values()]
    .flatMap(tests => inBatches(tests, pattern))
    .map(tests => ({...choice, tests}))
}

/** What `rest` leaves out: files in which every test has run, and the other files' names that have. */
export function alreadyRun({known}: Pick<Selection<Selector>, 'known'>): {files: string[]; tests: Test[]} {
  const done = {files: [] as string[], tests: [] as Test[]}
  const open = new Set(known.filter(test => !hasRun(test)).map(test => test.name))
  for (const [file, tests] of groupBy(known, fileOf)) {
    if (file !== undefined && tests.every(hasRun)) done.files.push(file)
    else done.tests = done.tests.concat(tests.filter(test => !open.has(test.name) && !test.hook))
  }
  return done
}

/** For a runner that selects by files, and by one pattern for all names. `done` picks the names that `rest` leaves out. */
export function filesAndNames(
  choice: Choice,
  pattern: (test: Test) => string,
  done: (tests: readonly Test[]) => readonly Test[] = tests => tests
): {only?: readonly string[]; except?: readonly string[]; names?: string} {
  if (choice.kind === 'all') return {}
  if (choice.kind === 'files') return {only: choice.files}
  if (choice.kind === 'tests') return {only: filesOf(choice.tests), names: exactly(choice.tests.map(pattern))}
  if (choice.kind === 'context') return {only: choice.files, names: namesInContext(choice, pattern)}
  const {files, tests} = alreadyRun(choice.request)
  const left = done(tests)
  return {except: files, names: left.length > 0 ? noneOf(left.map(pattern)) : undefined}
}

/** It also leaves out what the user's own filter did, and so can take that filter's place. */
function namesInContext(
  {tests, leftOut, request}: Choice & Context,
  pattern: (test: Test) => string
): string | undefined {
  const wanted = new Set(tests.map(test => pattern(test).toLowerCase()))
  const unwanted = (others: readonly Test[]): string[] =>
    others.map(pattern).filter(name => !wanted.has(name.toLowerCase()))
  const names = unwanted(leftOut)
  if (names.length === 0) return undefined
  const filtered = unwanted(request.known.filter(test => !hadItsTurn(test)))
  return [noneOf([...names, ...filtered]), exactly(tests.map(pattern))].find(fitsCommandLine)
}

export function fitsCommandLine(word: string): boolean {
  return inBatches([word, ''], text => text).length === 1
}

/** Text as a regular expression that fits on one line of a command. */
export function literal(text: string): string {
  return escapeRegExp(text).replace(/[\p{Cc}\p{Cs}\u2028\u2029]/gu, unicodeEscape)
}

/**
 * Matches a test's titles as runners join them. From JUnit alone it is looser: XML turns line breaks into spaces,
 * and a `>` in a name may lie between two titles or in one.
 */
export function titlePattern(test: Test, between = ' '): string {
  const titles = test.selector?.titles
  if (titles) return titles.map(literal).join(between)
  const words = (part: string): string => part.trim().split(/\s+/).map(literal).join('\\s+')
  const parts = test.name.split(/ [>›] /).map(words)
  return `\\s*${parts.join(`(?:\\s+[>›]\\s+|\\s*${between}\\s*)`)}\\s*`
}

export function anyOf(patterns: readonly string[]): string {
  return `(?:${unique(patterns).join('|')})`
}

export function exactly(patterns: readonly string[]): string {
  return `^${anyOf(patterns)}$`
}

function noneOf(patterns: readonly string[]): string {
  return `^(?!${anyOf(patterns)}$)`
}

/** For JUnit in which a run that stopped early looks like one that ended. */
export function suspectBail(cases: readonly Test[], cause: string): Gap<Selector>[] {
  return cases.some(hasFailed) ? [{code: 'fail-fast', cause, suspected: true}] : []
}

// Puts what the gate asks for in the terms that these runners select by: files, and patterns for names.
import {isAbsolute} from 'node:path'
import {hasFailed} from '../../results/status.ts'
import type {TestCase} from '../../results/test.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {slashed} from '../../system/paths.ts'
import {escapeRegExp, unicodeEscape} from '../../system/text.ts'
import type {Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'
import type {FileChoice} from './file-choice.ts'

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
  /** Its run was stopped, so its file may hold tests that are not known yet. */
  readonly cutShort?: boolean
}

export type Test<S extends Selector = Selector> = TestCase<S>

/** What one launch is to run, always within the user's own selection. */
export interface Choice<S extends Selector = Selector> extends FileChoice {
  readonly request: Selection<S> | Whole<S>
  /** Only these, or else all the tests of its files but those in `except`. */
  readonly tests?: readonly Test<S>[]
  readonly except: readonly Test<S>[]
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
export function filesOf(tests: readonly Pick<Test, 'selector' | 'group' | 'file'>[]): string[] | undefined {
  const files = unique(tests.map(fileOf))
  return files.every(file => file !== undefined) ? files : undefined
}

/** The launches that do what is asked. */
export function choose<S extends Selector>(asked: Selection<S> | Whole<S>): Choice<S>[] {
  if (asked.kind === 'whole') return [everything(asked)]
  // A hook whose tests are all left out does not run, which would look like its pass.
  const hooked = new Set(asked.known.filter(test => test.hook && hasFailed(test)).map(({group}) => group))
  const request = {...asked, except: asked.except.filter(test => !(hasFailed(test) && hooked.has(test.group)))}
  if (request.groups === 'all') return [everything(request)]
  const members = new Map(request.known.map(test => [test.group, test]))
  const files = filesOf(request.groups.map(group => members.get(group) ?? {group, file: group}))
  if (!files) return [everything(request)]

  const [whole, except] = [new Set<string | undefined>(files), new Set(request.except)]
  const tests = request.tests.filter(test => !whole.has(fileOf(test)) && !except.has(test))
  return [
    ...(files.length > 0 ? [{request, files, except: request.except.filter(test => whole.has(fileOf(test)))}] : []),
    ...(tests.length > 0 ? [ofTests(request, tests)] : [])
  ]
}

export function ofTests<S extends Selector>(request: Choice<S>['request'], tests: readonly Test<S>[]): Choice<S> {
  return {request, files: filesOf(tests), tests, except: []}
}

/** A file whose tests are all left out is not loaded. A whole run has the first run's files, in their order. */
function everything<S extends Selector>(request: Choice<S>['request']): Choice<S> {
  const wanted = otherThan(request.except, request.known)
  const cutShort = request.kind === 'select' ? request.known.filter(test => test.selector?.cutShort) : []
  const loaded = new Set([undefined, ...[...wanted, ...cutShort].map(fileOf)])
  return {
    request,
    files: request.kind === 'whole' ? filesOf(wanted) : undefined,
    skippedFiles: filesOf(request.except.filter(test => !loaded.has(fileOf(test)))),
    except: request.except.filter(test => loaded.has(fileOf(test)))
  }
}

function otherThan<T extends Test>(except: readonly T[], known: readonly T[]): T[] {
  const left = new Set(except)
  return known.filter(test => !test.hook && !left.has(test))
}

/** The known tests that the launch is to run. */
export function wantedBy<S extends Selector>({tests, files, request}: Choice<S>): readonly Test<S>[] {
  const chosen = new Set<string | undefined>(files)
  return tests ?? otherThan(request.except, request.known).filter(test => !files || chosen.has(fileOf(test)))
}

/** For a runner that takes one pattern for all files: a name must not select its namesake in another. */
export function splitByNamesakes<S extends Selector>(
  choice: Choice<S>,
  pattern: (test: Test<S>) => string
): Choice<S>[] {
  if (!choice.tests) return [choice]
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
    .map(tests => ofTests(choice.request, tests))
}

/** A pattern for all names but those of `unwanted`. A name stays if a wanted test has it too, in any case. */
export function allNamesBut(
  unwanted: readonly Test[],
  wanted: readonly Test[],
  pattern: (test: Test) => string
): string | undefined {
  const kept = new Set(wanted.map(test => pattern(test).toLowerCase()))
  const names = unwanted.map(pattern).filter(name => !kept.has(name.toLowerCase()))
  return names.length > 0 ? `^(?!${anyOf(names)}$)` : undefined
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

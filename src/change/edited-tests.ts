// Which tests' own lines a change touches. Few runners tell where a test is declared, so it is found by its name.
import {posix} from 'node:path'
import type {ChangeFacts} from '../gate/policy.ts'
import {isSpec, readingsOf} from '../results/labels.ts'
import type {TestCase} from '../results/test.ts'
import {groupBy} from '../system/collections.ts'
import {matchesWildcard} from '../system/text.ts'
import type {ChangedFile, Side} from './diff.ts'
import {blocksAround, type Declaration, type Outline, outlineOf} from './outline.ts'

export type Named = Omit<TestCase, 'attempts'>

type Edit = NonNullable<ReturnType<ChangeFacts['editOf']>>

const SOURCE_FILE = /\.(go|py|rb|rs|[cm]?[jt]sx?|java|kt|groovy|scala)$/
const JVM_FILE = /\.(java|kt|groovy|scala)$/
const GO_FUNCTION = /^(Test|Example|Fuzz)\S*$/
/** As in `Describe("…"` or `context "…" do`. */
const CONTAINER = /\b(describe|context|when|suite|run)\w{0,20}(\.\w{1,20}){0,3} ?\(? ?""/i
const LABEL = /(?:\w{1,30}\.)?\bLabel\([^()]{0,500}\),?/g
const SPEC = /(It|Specify|Entry)\(/
/** Its function is the body of each of its entries. */
const TABLE = /DescribeTable\(/

/** `importPathOf` gives the Go package of a folder. */
export function editedTests<T extends Named>(
  files: readonly ChangedFile[],
  tests: readonly T[],
  importPathOf: (folder: string) => string
): Map<T, Edit> {
  const edits = new Map<T, Edit>()
  const homes = [...groupBy(tests, test => [test.classname, test.group, test.file, isGo(test)].join('\0')).values()]
  for (const {before, after} of files.filter(({after}) => SOURCE_FILE.test(after.path))) {
    const near = homes.filter(([test]) => test && mayBeIn(test, after.path, importPathOf)).flat()
    if (near.length === 0) continue
    for (const test of [besideLabels(before, after), besideLabels(after, before)].flatMap(side => editedIn(side, near)))
      edits.set(test, before.changed.length > 0 ? 'edited' : (edits.get(test) ?? 'added'))
  }
  return edits
}

/** Without the lines that differ from the other side's only in Ginkgo labels. */
function besideLabels(side: Side, other: Side): Side {
  const bare = (text = ''): string => text.replace(LABEL, '').replace(/\s/g, '')
  const theirs = groupBy(
    other.changed.map(line => other.lines[line] ?? ''),
    bare
  )
  const isRelabelled = (text = ''): boolean =>
    bare(text) === '' || (theirs.get(bare(text)) ?? []).some(their => their.trim() !== text.trim())
  return side.path.endsWith('.go')
    ? {...side, changed: side.changed.filter(line => !isRelabelled(side.lines[line]))}
    : side
}

const isGo = (test: Named): boolean => isSpec(test) || GO_FUNCTION.test(test.name)

/** A namesake in another file or package is another test. A failed test's `file` may be that of a helper. */
function mayBeIn(test: Named, path: string, importPathOf: (folder: string) => string): boolean {
  const {classname, suite, group = '', file} = test
  const {dir, name, ext} = posix.parse(path)
  const endsAlike = (a: string, b: string): boolean => `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`)
  if (JVM_FILE.test(path)) return classname.split(/[.$]/).includes(name) || group.split(/[ .$]/).includes(name)
  if (ext !== '.go') return !isGo(test) && (file === undefined || endsAlike(file, path))
  if (GO_FUNCTION.test(test.name))
    return classname === 'command-line-arguments' || [classname, suite].includes(importPathOf(dir))
  // A suite may import its specs from other packages, though not from their test files.
  if (!path.endsWith('_test.go') || dir === '' || !group.startsWith('/')) return isSpec(test) || file === undefined
  return endsAlike(group, dir)
}

/** A changed line belongs to the innermost tests around it, and with them to their subtests. */
function editedIn<T extends Named>({path, lines, changed}: Side, tests: readonly T[]): T[] {
  if (changed.length === 0) return []
  const outline = outlineOf(path, lines)
  const declaredAt = testsByLine(outline, tests, path)
  const blocks = new Set(
    changed
      .filter(line => outline.code[line]?.trim())
      .map(line => blocksAround(outline, line).find(block => declaredAt.has(block)))
  )
  const edited = new Set([...blocks].flatMap(block => declaredAt.get(block ?? -1) ?? []))
  const parents = new Set([...edited].map(({classname, name}) => `${classname}\0${name}`))
  const parentsOf = ({name, containers}: Named): readonly string[] =>
    containers ?? [...name.matchAll(/\//g)].map(({index}) => name.slice(0, index))
  return tests.filter(
    test => edited.has(test) || parentsOf(test).some(name => parents.has(`${test.classname}\0${name}`))
  )
}

/** Runners differ in how they join titles, and Go writes a space as `_`. */
const asWords = (text: string): string => text.replace(/[\s_/>›]+/g, ' ').trim()
const lastWordOf = (words: string): string => words.slice(words.lastIndexOf(' ') + 1)

/** The tests that each line declares. Of several declarations that fit a test, those that account for most of its name. */
function testsByLine<T extends Named>(outline: Outline, tests: readonly T[], path: string): Map<number, T[]> {
  const all = outline.declarations.map(one => ({...one, name: one.isTitle ? asWords(one.name) : one.name}))
  const byLine = groupBy(all, ({line}) => line)
  const byEnding = groupBy(
    all.filter(({name}) => /[\p{L}\p{N}]/u.test(name)),
    ({name, isTitle}) => (isTitle && lastWordOf(name).includes('*') ? '*' : lastWordOf(name))
  )
  /** How much of `whole` the blocks around a declaration account for; undefined if they are those of another test. */
  const fitAround = (inner: Declaration, whole: string): number | undefined => {
    let fit = 0
    for (const block of blocksAround(outline, inner.line)) {
      const outer = byLine.get(block)?.[0]
      if (!outer || outer === inner) continue
      if (matchesWildcard(`*${asWords(outer.name)}*`, whole)) fit += outer.name.length
      else if (outer.isTitle ? CONTAINER.test(outline.code[block] ?? '') : isOuterTest(outer, whole)) return undefined
    }
    return fit
  }
  /** Where a test's file is not known, any other code may hold its name by chance. */
  const mayDeclare = ({line, isTitle}: Declaration, test: Named): boolean => {
    const code = outline.code[line] ?? ''
    if (path.endsWith('.rs'))
      return !isTitle && outline.code.slice(Math.max(0, line - 3), line + 1).some(text => text.includes('#['))
    if (!path.endsWith('.go')) return true
    if (!GO_FUNCTION.test(test.name)) return SPEC.test(code)
    const isInTest = blocksAround(outline, line).some(block =>
      byLine.get(block)?.some(({name, isTitle}) => !isTitle && GO_FUNCTION.test(name))
    )
    return isInTest || code.includes('Run(')
  }
  const found = tests.flatMap(test => {
    const whole = asWords(`${test.classname} ${test.name} ${test.id} ${test.containers?.join(' ') ?? ''}`)
    const texts = (isSpec(test) ? readingsOf(test.name, test.labels).map(({text}) => text) : [test.name]).map(asWords)
    const named = functionOf(test)
    const fits = [named, '*', ...texts.map(lastWordOf)]
      .flatMap(ending => byEnding.get(ending) ?? [])
      .filter(({name, isTitle}) =>
        isTitle ? texts.some(text => matchesWildcard(`* ${name}`, ` ${text}`)) : name === named
      )
      .filter(one => mayDeclare(one, test))
      .flatMap(one => {
        const around = fitAround(one, whole)
        return around === undefined ? [] : {line: one.line, fit: around + one.name.length + Number(!one.isTitle)}
      })
    const best = Math.max(...fits.map(({fit}) => fit))
    const lines = fits.filter(({fit}) => fit === best).map(({line}) => line)
    const tables = lines.map(line => outline.parents[line] ?? -1).filter(line => TABLE.test(outline.code[line] ?? ''))
    return [...lines, ...tables].map(line => ({test, line}))
  })
  return new Map([...groupBy(found, ({line}) => line)].map(([line, some]) => [line, some.map(({test}) => test)]))
}

/** A Go test or a class of tests. A Ginkgo spec may stand in a Go test without bearing its name. */
const isOuterTest = ({name}: Declaration, whole: string): boolean => /^test/i.test(name) && /\bTest|\btest /.test(whole)

/** `test_a` of `test_a[1]`, `adds` of `cart::tests::adds`, `TestB` of `TestSuite/TestB`. */
function functionOf({name}: Named): string {
  const [bare = ''] = name.split(/[[(]/, 1)
  return bare.split(/\/|::|\./).at(-1) ?? ''
}

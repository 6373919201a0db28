import {stripVTControlCharacters} from 'node:util'
import type {TestCase, TestIdentity} from '../results/test.ts'
import {unique} from '../system/collections.ts'

// One test has several names: in its report, in our summary and on its runner's console.

/** Drops the differences that copying makes and the eye cannot see. */
export function normalise(text: string): string {
  if (!/[^ -~]|^ | $| {2}/.test(text)) return text
  return stripVTControlCharacters(text)
    .normalize('NFC')
    .replace(/[^\P{Cc}\s]|[\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
}

export interface TestName {
  readonly text: string
  /** False where something was left off that may tell the test from another. */
  readonly whole: boolean
}

const GO_TEST = /^(Test|Example|Fuzz|Benchmark)\S*$/
const LAST_BRACKETS = / \[([^[\]]*)\]$/
const VERSION_CONSTRAINT = /[<>=~^] ?v?\d|^v?\d+\.[\dx*]/

/** The names that the test goes by, without its class or package. */
export function namesOf(test: TestIdentity & Pick<TestCase, 'containers'>): TestName[] {
  const name = normalise(test.name)
  const names = [{text: name, whole: true}]
  if (name.startsWith('[It] ')) {
    names.push({text: name.slice('[It] '.length), whole: true})
    for (const text of withoutLabels(name)) names.push({text, whole: false}, {text: text.slice(5), whole: false})
  } else if (GO_TEST.test(name)) {
    // A report does not say which slashes are part of a subtest's own name, but the runner's events do.
    const cuts = [...name.matchAll(/\//g)].map(({index}) => name.slice(0, index))
    for (const text of cuts) if (test.containers?.includes(text) ?? true) names.push({text, whole: true})
  }
  // A dialect may add to the name in the id: Playwright's project, or node:test's suites.
  const inId = normalise(test.id.slice(test.classname.length + '::'.length))
  return names.some(({text}) => text === inId) || !test.id.startsWith(`${test.classname}::`)
    ? names
    : [...names, {text: inId, whole: true}]
}

/** Ginkgo appends a spec's labels in brackets, and then its version constraints. */
function withoutLabels(name: string): string[] {
  const last = LAST_BRACKETS.exec(name)
  if (!last) return []
  const rest = name.slice(0, last.index)
  return VERSION_CONSTRAINT.test(last[1] ?? '') ? [rest, ...withoutLabels(rest)] : [rest]
}

/** What may stand between a class, file or package and the test's name. */
export const SEPARATOR = /::| [>›] |[ .#]/g

/** What may stand before `::`. Go names no package for tests that are given by file, and lists have that stand-in. */
export function classnamesOf({classname, suite}: TestIdentity): string[] {
  return [normalise(classname || suite), ...(suite === 'command-line-arguments' ? [suite] : [])]
}

/** Whether `prefix`, written before `separator` and a name, is this test's class, file or package. */
export function isPrefixOf(test: TestIdentity, prefix: string, separator: string): boolean {
  const classname = normalise(test.classname || test.suite)
  if (classnamesOf(test).includes(prefix) || prefix === test.file || test.id.startsWith(`${prefix}::`)) return true
  if (separator === '::') return false
  // Playwright's console has the test folder in the path, and its report does not.
  if (separator === ' › ') return prefix.endsWith(`/${classname}`)
  // gotestsum prints a package from the module's root, and Java's tools print a class without its package.
  if (GO_TEST.test(test.name)) return classname.endsWith(`/${prefix}`)
  return separator !== ' ' && /^[A-Z][\w$]*$/.test(prefix) && classname.endsWith(`.${prefix}`)
}

const unlabelled = (name: string): string => {
  // Kubernetes repeats a spec's tags as labels on the console, but not in its report.
  const last = LAST_BRACKETS.exec(name)
  const rest = name.slice(0, last?.index)
  return last?.[1]?.split(', ').every(label => rest.includes(`[${label}]`)) ? rest : name
}

const GINKGO_NODE = /(^| )\[(It|(Just)?(Before|After)(Each|All)|DeferCleanup \((Each|All)\))\](?= )/

const asGoReports = (name: string): string =>
  name.replace(/^(Test\w*\/)(.+)$/, (_, parent, rest) => parent + rest.replaceAll(' ', '_'))

const asPytestReports = (name: string): string =>
  name.replace(/^(\S+)\.py((?:::\w+)*)(?=::)/, (_, path, classes) => `${path}${classes}`.replace(/[/\\]|::/g, '.'))

const asPlaywrightReports = (name: string): string =>
  name.replace(
    /^(?:\d+\) )?(?:(\[[^\]]+\]) › )?(\S+):\d+:\d+ › (.+?)(?: ─+)?$/,
    (_, project, file, title) => `${file} › ${title}${project ? ` ${project}` : ''}`
  )

/** Each undoes something that a console, or copying, adds to a name. */
const CLEANINGS: readonly ((name: string) => string)[] = [
  name => name.replace(/^(["'`])(.+)\1$|^[“‘](.+)[”’]$/, '$2$3'),
  name =>
    name.replace(/^(\[(FAIL|Fail|PANICKED!|Panic!|TIMEDOUT|Timeout\.\.\.)\]|(--- |=== )?FAIL(ED)?:?|[●✕×✗✖✘]) /, ''),
  name => name.replace(/ \((re-run \d+\) \()?\d+(\.\d+)? ?m?s\)$| FAILED$/, ''),
  name => name.replace(GINKGO_NODE, '').trim(),
  unlabelled,
  asGoReports,
  // pytest's summary ends in the message; nextest's line starts with a time, and RSpec's with a command.
  name => name.replace(/^(\S{1,500}\.py::[^\s[]{1,500}(\[.{0,2000}?\])?) - .*$/, '$1'),
  name => name.replace(/^\[ ?\d+\.\d+s\] (\( ?\d+\/\d+\) )?|^rspec \S+ # /, ''),
  asPytestReports,
  asPlaywrightReports,
  // Jest's console has arrows where its report has spaces.
  name => name.replaceAll(' › ', ' ')
]

/** The names that a written name may stand for; the first is the name itself. */
export function spellingsOf(written: string): string[] {
  const spellings = [normalise(written)]
  for (const clean of CLEANINGS) spellings.push(clean(spellings.at(-1) ?? ''))
  return unique(spellings).filter(Boolean)
}

/** Nothing is left off a pattern, since `FAIL *` would become `*`. */
export function patternSpellingsOf(written: string): string[] {
  const pattern = normalise(written)
  const asGinkgoReports = pattern.replace(/^(.+) \[It\] /, '[It] $1 ')
  return unique([pattern, asGinkgoReports, asGoReports(pattern), asPytestReports(pattern)])
}

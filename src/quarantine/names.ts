import {stripVTControlCharacters} from 'node:util'
import type {TestIdentity} from '../junit/model.ts'
import {unique} from '../system/collections.ts'

// One test has several names: in its report, in our summary and on its runner's console.

/** Drops the differences that copying makes and the eye cannot see. */
export function normalise(text: string): string {
  if (!/[^ -~]|^ | $| {2}/.test(text)) return text
  return stripVTControlCharacters(text)
    .normalize('NFC')
    .replace(/[\u200b\u2060\ufeff]/g, '')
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
export function namesOf(test: TestIdentity): TestName[] {
  const name = normalise(test.name)
  const names = [{text: name, whole: true}]
  if (name.startsWith('[It] ')) {
    names.push({text: name.slice('[It] '.length), whole: true})
    for (const text of withoutLabels(name)) names.push({text, whole: false}, {text: text.slice(5), whole: false})
  } else if (GO_TEST.test(name)) {
    for (const {index} of name.matchAll(/\//g)) names.push({text: name.slice(0, index), whole: true})
  }
  return names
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

/** Whether `prefix`, written before `separator` and a name, is this test's class, file or package. */
export function isPrefixOf(test: TestIdentity, prefix: string, separator: string): boolean {
  const classname = normalise(test.classname || test.suite)
  if (prefix === classname || prefix === test.file || test.id.startsWith(`${prefix}::`)) return true
  if (separator === '::') return false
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

/** Each undoes something that a console, or copying, adds to a name. */
const CLEANINGS: readonly ((name: string) => string)[] = [
  name => name.replace(/^(["'`])(.+)\1$|^[“‘](.+)[”’]$/, '$2$3'),
  name =>
    name.replace(/^(\[(FAIL|Fail|PANICKED!|Panic!|TIMEDOUT|Timeout\.\.\.)\]|(--- |=== )?FAIL(ED)?:?|[●✕×✗✖✘]) /, ''),
  name => name.replace(/ \((re-run \d+\) \()?\d+(\.\d+)? ?m?s\)$| FAILED$/, ''),
  name => name.replace(/(^| )\[(It|(Just)?(Before|After)(Each|All)|DeferCleanup \((Each|All)\))\](?= )/, '').trim(),
  unlabelled,
  name => name.replace(/^(Test\w*\/)(.+)$/, (_, parent, rest) => parent + rest.replaceAll(' ', '_')),
  name => name.replace(/^(\S+\.py::[^\s[]+(\[.*?\])?) - .*$/, '$1'),
  name =>
    name.replace(/^(\S+)\.py((?:::\w+)*)(?=::)/, (_, path, classes) => `${path}${classes}`.replace(/[/\\]|::/g, '.')),
  name => name.replace(/^\[ ?\d+\.\d+s\] (\( ?\d+\/\d+\) )?|^rspec \S+ # /, ''),
  name => name.replace(/^(\d+\) )?(\[[^\]]+\] › )?(\S+):\d+:\d+ › /, '$2$3 › ').replace(/ ─+$/, ''),
  name => name.replaceAll(' › ', ' ')
]

/** The names that a written name may stand for; the first is the name itself. */
export function spellingsOf(written: string): string[] {
  const spellings = [normalise(written)]
  for (const clean of CLEANINGS) spellings.push(clean(spellings.at(-1) ?? ''))
  return unique(spellings).filter(Boolean)
}

import {hadItsTurn} from '../../../results/status.ts'
import type {Gap, TestCase} from '../../../results/test.ts'
import {literal} from '../patterns.ts'

export interface SpecSelector {
  /** The spec's exact text, from the JSON report. */
  readonly text?: string
  /** The text of its Ordered container. Unlike `sequence`, a guess here gives way to what a rerun shows. */
  readonly container?: string
  /** The user's filters, as the first run's suite had them. */
  readonly focus?: string
  readonly skip?: string
  /** The first run had --fail-on-empty. */
  readonly nonEmpty?: boolean
  /** The first run measured coverage. */
  readonly coverage?: boolean
  /** It called AbortSuite. */
  readonly aborted?: boolean
  /** Among plain Go tests, each suite draws a seed of its own. */
  readonly suiteSeed?: string
}

export type Spec = TestCase<SpecSelector>
export type SpecGap = Gap<SpecSelector>

/** Labels and version constraints follow the text in brackets, but the text itself can end in some. */
const LAST_BRACKETS = / \[(?:[^[\]]|\[[^[\]]*\])*\]$/

/** Ids are those of Ginkgo's JUnit report, and XML cannot hold these characters. */
export function asInXml(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is replaced
  return text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, '\ufffd')
}

/** Versions differ in the spaces that an empty container leaves. */
export function normal(text: string): string {
  return asInXml(text).replace(/\s+/g, ' ').trim()
}

/** What the spec's text may be, by its name in JUnit; the longest first. */
export function possibleTexts(name: string): string[] {
  const texts = [normal(name.replace(/^\[It\]( |$)/, ''))]
  for (let text = texts[0] ?? ''; LAST_BRACKETS.test(text); texts.push(text)) text = text.replace(LAST_BRACKETS, '')
  return texts
}

export function textOf(test: Spec): string {
  return test.selector?.text ?? test.name.replace(/^\[It\] /, '')
}

/** Equal for specs that one pattern may match. */
export function looseKey(test: Spec): string {
  return `${test.classname}\0${possibleTexts(test.name).at(-1)}`
}

/** Ginkgo matches the suite's description and the spec's text, without labels. */
export function specPattern(test: Spec): string {
  const exact = test.selector?.text
  if (exact !== undefined) return `^${literal(`${test.classname} ${exact}`)}$`
  const [core = '', ...longer] = possibleTexts(test.name).reverse()
  const endings = longer.map(text => loosely(text.slice(core.length)))
  return `^\\s*${loosely(normal(`${test.classname} ${core}`))}${endings.length > 0 ? `(?:${endings.join('|')})?` : ''}\\s*$`
}

function loosely(text: string): string {
  return literal(text).replaceAll(' ', '[\\s\\pZ]+').replaceAll('\ufffd', '.')
}

/** Skipped, and not because it asked to be: cut off, or else filtered out. */
export function isUnrun(test: Spec): boolean {
  return !test.hook && !hadItsTurn(test)
}

/** Skipped after a failure in its Ordered container. */
export function isFollower(test: Spec): boolean {
  return isUnrun(test) && /because (an earlier spec|a BeforeAll node)/.test(test.attempts.at(-1)?.message ?? '')
}

/** Whether `other` is in the Ordered container of `test`. Where only JUnit told of it, its text must do. */
export function sharesContainer(test: Spec, other: Spec): boolean {
  const container = test.selector?.container
  if (container === undefined || other.hook || other.group !== test.group) return false
  if (other.selector?.container === container) return true
  const exact = other.selector?.text !== undefined && test.selector?.text !== undefined
  return !exact && normal(textOf(other)).startsWith(container && `${normal(container)} `)
}

/** A focus for a person to run: the spec, or its whole Ordered container. */
export function reproducing(test: Spec): string {
  const container = test.selector?.container
  return container ? `^${literal(`${test.classname} ${container} `)}` : specPattern(test)
}

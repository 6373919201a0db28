import {bothEnds, plain} from '../results/excerpt.ts'
import {reportsRace} from '../results/failure.ts'
import type {Flaw} from '../results/runner-reasons/junit.ts'
import type {CutReport} from './cut-output.ts'
import type {Attributes, CaseElement, ResultElement, ResultKind, SuiteElement} from './elements.ts'
import {type ReportFile, Unreadable} from './file.ts'
import {otherFormat, suggestsFailure} from './formats.ts'
import {isText, type ParsedReport, type XmlNode} from './parse.ts'

export const DETAIL_LIMIT = 32 * 1024
/** Once a file's failures have had this many characters, each further one gets few. */
const DETAIL_BUDGET = 16 * 1024 * 1024
const SHORT_DETAIL_LIMIT = 1024
const RACE = 'WARNING: DATA RACE'
/** What runners and the gate look for in a failure's text, and so must survive when its middle is left out. */
const TELLING_PHRASES = [RACE, 'race detected during execution', 'panic: ', 'fatal error: ']

const RESULT_KINDS = new Map<string, ResultKind>([
  ['failure', 'failure'],
  ['error', 'failure'],
  ['flakyfailure', 'flaky'],
  ['flakyerror', 'flaky'],
  ['rerunfailure', 'rerun'],
  ['rerunerror', 'rerun'],
  ['skipped', 'skipped']
])

/** What an element's children belong to. */
interface Parents {
  readonly suite?: SuiteElement
  readonly test?: CaseElement
  readonly result?: ResultElement
  readonly inOutput?: boolean
}

/** A file's suites, found in its elements. */
export class ReportDocument {
  /** Parents come before their children. */
  readonly suites: SuiteElement[] = []
  /** The name of the last root element. */
  root = ''
  /** Whether any document in the file is JUnit. */
  isReport = false
  /** Whether Go's race detector spoke in any failure or output, even that of a suite or of a test that passed. */
  mentionsRace = false
  readonly #results: ResultElement[] = []
  #line = 0

  constructor(
    private readonly file: ReportFile,
    private readonly report: CutReport,
    {roots, lines, hasDoctype}: ParsedReport
  ) {
    // No recursion, since suites may nest deeper than the call stack.
    const pending = roots.toReversed().map((node): [XmlNode, Parents?] => [node])
    let entered = 0
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, parents] = next
      if (isText(node)) this.#addText(node['#text'] ?? '', parents ?? {}, hasDoctype)
      else {
        this.#line = lines[entered++] ?? 0
        const own = this.#enter(node, parents)
        for (const child of node.$$?.toReversed() ?? []) pending.push([child, own])
      }
    }
    let spent = 0
    for (const result of this.#results) {
      result.race = reportsRace(result.attributes.message, result.text)
      this.mentionsRace ||= result.race
      spent += cutToSize(result, spent < DETAIL_BUDGET ? DETAIL_LIMIT : SHORT_DETAIL_LIMIT)
    }
  }

  #addText(text: string, {suite, result, inOutput}: Parents, hasDoctype: boolean): void {
    if (inOutput) return
    if (result) result.text += text
    else if (hasDoctype && suite && text.includes('&')) throw this.#refusal({code: 'entity'})
  }

  #enter(node: XmlNode, outer: Parents | undefined): Parents {
    const {'#name': qualified, $: attributes = {}} = node
    const name = qualified.slice(qualified.indexOf(':') + 1)
    const tag = name.toLowerCase()
    if (!outer) this.#enterRoot(name, attributes)
    const parents = outer ?? {}
    const {suite, test, result, inOutput} = parents
    if (inOutput) return parents
    if (tag === 'system-out' || tag === 'system-err') return this.#enterOutput(node, result ?? test)
    if (tag === 'testcase') return this.#enterCase(attributes, suite ?? this.#addSuite('testsuites', {}))
    if (tag === 'testsuite' || tag === 'testsuites') return {suite: this.#addSuite(tag, attributes, suite)}
    const kind = RESULT_KINDS.get(tag)
    if (tag === 'error' && suite) suite.errors++
    if (kind && suite) return this.#enterResult(kind, attributes, parents)
    if (result) return parents
    if (tag === 'property' && suite && attributes.name !== undefined) {
      if (test) test.properties ??= {}
      const properties = test?.properties ?? suite.properties
      properties[attributes.name] = attributes.value ?? ''
    } else if (suggestsFailure(this.root, name, attributes)) {
      if (test) return this.#enterResult('failure', attributes, parents)
      throw this.#refusal({code: 'unknown-format', element: name})
    }
    return parents
  }

  #enterRoot(name: string, attributes: Attributes): void {
    const format = otherFormat(name, attributes)
    if (format) throw new Unreadable({code: 'other-format', format})
    this.root = name
    this.isReport ||= /^testsuites?$/i.test(name)
  }

  #addSuite(tag: string, attributes: Attributes, parent?: SuiteElement): SuiteElement {
    // PHPUnit's configuration has suites too, but without counts.
    this.isReport ||= 'tests' in attributes || 'failures' in attributes
    const line = this.#line
    const suite = {
      tag,
      name: (tag === 'testsuite' && attributes.name) || (parent?.name ?? ''),
      attributes,
      properties: {},
      parent,
      previous: this.suites.at(-1),
      root: parent?.root ?? attributes,
      file: attributes.file || attributes.filepath || parent?.file,
      line: () => this.report.lineInFile(line),
      cases: [],
      results: [],
      errors: 0
    }
    this.suites.push(suite)
    return suite
  }

  #enterCase(attributes: Attributes, suite: SuiteElement): Parents {
    this.isReport = true
    const test = {attributes}
    suite.cases.push(test)
    return {suite, test}
  }

  #enterResult(kind: ResultKind, attributes: Attributes, {suite, test}: Parents): Parents {
    const result = {kind, attributes, text: '', race: false}
    if (test) test.results ??= []
    ;(test ?? suite)?.results?.push(result)
    this.#results.push(result)
    return {suite, test, result}
  }

  #enterOutput(node: XmlNode, owner: ResultElement | CaseElement | undefined): Parents {
    const {start = 0, end = 0} = this.report.outputAt(node['#text'] ?? '') ?? {}
    this.mentionsRace ||= this.file.find(RACE, start, end) !== undefined
    const blank = end - start < 1000 && /^(\s|<!\[CDATA\[|\]\]>)*$/.test(this.file.raw(start, end))
    if (owner && !blank) {
      owner.output ??= []
      owner.output.push({start, end})
    }
    return {inOutput: true}
  }

  #refusal(flaw: Flaw): Unreadable {
    return new Unreadable(flaw, this.report.lineInFile(this.#line))
  }
}

/** Cuts a result's message and text to `limit` characters each, and gives how many are left of both. */
function cutToSize(result: ResultElement, limit: number): number {
  // Some producers put all of a test's log in the message.
  const {message = ''} = result.attributes
  if (message.length > limit) result.attributes = {...result.attributes, message: bothEnds(message, limit)}
  const whole = plain(result.text)
  let text = bothEnds(whole, limit)
  for (const phrase of TELLING_PHRASES) {
    const at = text.includes(phrase) ? -1 : whole.lastIndexOf(phrase)
    if (at >= 0) text = text.replace('\n[…]\n', gap => `${gap}${whole.slice(at, at + 1000).split('\n')[0]}${gap}`)
  }
  result.text = text.replace(/^\s*\n/, '').trimEnd()
  return Math.min(message.length, limit) + text.length
}

import {bothEnds, plain} from '../results/excerpt.ts'
import {
  type CaseElement,
  GINKGO_RETRY,
  RACE,
  type ResultElement,
  type ResultKind,
  type SuiteElement
} from './elements.ts'
import {otherFormat, suggestsFailure} from './formats.ts'
import {Excerpt} from './xml/excerpt.ts'
import {Unreadable, type XmlFile} from './xml/file.ts'
import {type Landmark, Landmarks, seek} from './xml/landmarks.ts'
import type {Attributes, XmlHandler} from './xml/scanner.ts'

const MAX_ELEMENTS = 3_000_000
export const DETAIL_LIMIT = 32 * 1024
/** Once a file's failures have had this many characters, each further one gets few. */
const DETAIL_BUDGET = 16 * 1024 * 1024
const SHORT_DETAIL_LIMIT = 1024

const RACE_PHRASES = [RACE, 'race detected during execution']
const OUTPUT_PHRASES = seek([RACE, GINKGO_RETRY])
/** What runners and the gate look for in a failure's text, and so must survive when its middle is left out. */
const FAILURE_PHRASES = seek([...RACE_PHRASES, 'panic: ', 'fatal error: '])
const NO_LANDMARKS: readonly Landmark[] = []

const RESULT_KINDS = new Map<string, ResultKind>([
  ['failure', 'failure'],
  ['error', 'failure'],
  ['flakyfailure', 'flaky'],
  ['flakyerror', 'flaky'],
  ['rerunfailure', 'rerun'],
  ['rerunerror', 'rerun'],
  ['skipped', 'skipped']
])

/** An open element, and what its children belong to. */
interface Frame {
  readonly role: 'structure' | 'result' | 'output' | 'within-output' | 'within-result'
  readonly suite: SuiteElement | undefined
  readonly test: CaseElement | undefined
  readonly body: Body | undefined
}

/** The character data of a result or of an output. */
interface Body {
  readonly start: number
  readonly landmarks: Landmarks
  readonly excerpt?: Excerpt
  /** The result itself, or the one whose output this is. */
  readonly result: ResultElement | undefined
  blank: boolean
}

const OUTSIDE: Frame = {role: 'structure', suite: undefined, test: undefined, body: undefined}

/** Builds a file's suites from the scanner's events. Test output is not kept, only where it lies. */
export class DocumentBuilder implements XmlHandler {
  /** Parents come before their children. */
  readonly suites: SuiteElement[] = []
  /** The name of the last root element. */
  root = ''
  /** Whether any document in the file is JUnit. */
  isReport = false
  /** Whether Go's race detector spoke in any failure or output, even that of a suite or of a test that passed. */
  mentionsRace = false
  private frame = OUTSIDE
  private readonly frames: Frame[] = []
  private hasDoctype = false
  private elements = 0
  private detailSpent = 0

  constructor(private readonly file: XmlFile) {}

  doctype(): void {
    this.hasDoctype = true
  }

  open(qualified: string, attributes: Attributes, start: number, end: number): void {
    const isRoot = this.frames.push(this.frame) === 1
    // By far the most common element.
    if (qualified === 'testcase' && !this.frame.body) {
      this.frame = this.openCase(attributes, start)
      return
    }
    const name = qualified.slice(qualified.indexOf(':') + 1)
    if (isRoot) this.openRoot(name, attributes)
    this.frame = this.enter(name, attributes, start, end)
  }

  close(start: number): void {
    const {role, test, body} = this.frame
    this.frame = this.frames.pop() ?? OUTSIDE
    if (role === 'result' && body) this.closeResult(body, start)
    const owner = body?.result ?? test
    if (role !== 'output' || !body || body.blank) return
    const landmarks = body.landmarks.list()
    this.mentionsRace ||= landmarks.some(({phrase}) => phrase === RACE)
    if (!owner) return
    const output = {start: body.start, end: start, landmarks: landmarks.length > 0 ? landmarks : NO_LANDMARKS}
    if (owner.output) owner.output.push(output)
    else owner.output = [output]
  }

  text(raw: string, start: number, cdata: boolean): void {
    const {body, suite} = this.frame
    if (body) {
      body.blank &&= !/[^ \t\r\n]/.test(raw)
      body.landmarks.add(raw, start)
      body.excerpt?.add(raw, cdata)
    } else if (this.hasDoctype && suite && !cdata && raw.includes('&')) {
      throw new Unreadable(
        'uses an entity among its tests, and entities from a DOCTYPE are never expanded. Write the tests out in full.',
        start + raw.indexOf('&')
      )
    }
  }

  private openRoot(name: string, attributes: Attributes): void {
    const format = otherFormat(name, attributes)
    if (format) throw new Unreadable(format)
    this.root = name
    this.isReport ||= /^testsuites?$/i.test(name)
  }

  private enter(name: string, attributes: Attributes, start: number, end: number): Frame {
    const {role, suite, test, body} = this.frame
    if (role === 'output' || role === 'within-output') return {role: 'within-output', suite, test, body}
    const tag = name.toLowerCase()
    if (tag === 'system-out' || tag === 'system-err') {
      const output = {start: end, landmarks: new Landmarks(OUTPUT_PHRASES), result: body?.result, blank: true}
      return {role: 'output', suite, test, body: output}
    }
    if (tag === 'testcase') return this.openCase(attributes, start)
    if (tag === 'testsuite' || tag === 'testsuites') return {...OUTSIDE, suite: this.openSuite(tag, attributes, start)}
    const kind = RESULT_KINDS.get(tag)
    if (tag === 'error' && suite) suite.errors++
    if (kind && suite) return {role: 'result', suite, test, body: this.openResult(kind, attributes, start, end)}
    if (body) return {role: 'within-result', suite, test, body}
    if (tag === 'property' && suite && attributes.name !== undefined) {
      if (test) test.properties ??= {}
      const properties = test?.properties ?? suite.properties
      properties[attributes.name] = attributes.value ?? ''
    } else if (suggestsFailure(this.root, name, attributes)) {
      if (test) return {role: 'result', suite, test, body: this.openResult('failure', attributes, start, end)}
      throw new Unreadable(
        `is not JUnit, yet its <${name}> tells of a failure. Use the runner's JUnit reporter, or leave this file out of \`reports\` with a line that starts with \`!\`.`,
        start
      )
    }
    return this.frame
  }

  private openSuite(tag: string, attributes: Attributes, offset: number): SuiteElement {
    this.count(offset)
    // PHPUnit's configuration has suites too, but without counts.
    this.isReport ||= 'tests' in attributes || 'failures' in attributes
    const parent = this.frame.suite
    const suite = {
      tag,
      name: (tag === 'testsuite' && attributes.name) || (parent?.name ?? ''),
      attributes,
      properties: {},
      parent,
      root: parent?.root ?? attributes,
      file: attributes.file || attributes.filepath || parent?.file,
      offset,
      cases: [],
      results: [],
      errors: 0
    }
    this.suites.push(suite)
    return suite
  }

  private openCase(attributes: Attributes, offset: number): Frame {
    this.count(offset)
    this.isReport = true
    const suite = this.frame.suite ?? this.openSuite('testsuites', {}, offset)
    const test = {attributes, results: undefined, output: undefined, properties: undefined}
    suite.cases.push(test)
    return {role: 'structure', suite, test, body: undefined}
  }

  private openResult(kind: ResultKind, attributes: Attributes, offset: number, start: number): Body {
    this.count(offset)
    const {suite, test} = this.frame
    const race = RACE_PHRASES.some(phrase => attributes.message?.includes(phrase))
    const limit = this.detailSpent < DETAIL_BUDGET ? DETAIL_LIMIT : SHORT_DETAIL_LIMIT
    // Some producers put all of a test's log in the message.
    const {message = ''} = attributes
    const bounded = message.length > limit ? {...attributes, message: bothEnds(message, limit)} : attributes
    const result = {kind, attributes: bounded, text: '', race}
    this.detailSpent += Math.min(message.length, limit)
    this.mentionsRace ||= race
    if (!test) suite?.results.push(result)
    else if (test.results) test.results.push(result)
    else test.results = [result]
    return {start, landmarks: new Landmarks(FAILURE_PHRASES), excerpt: new Excerpt(limit), result, blank: true}
  }

  private closeResult({result, excerpt, landmarks, blank}: Body, end: number): void {
    if (!result || !excerpt || blank) return
    let text = excerpt.text(this.file.encoding)
    const found = landmarks.list()
    for (const {phrase} of found.length > 0 ? FAILURE_PHRASES : []) {
      const offset = found.findLast(landmark => landmark.phrase === phrase)?.offset
      if (offset === undefined || text.includes(phrase)) continue
      const [line] = plain(this.file.text(offset, Math.min(end, offset + 1000))).split('\n')
      text = text.replace('\n[…]\n', gap => `${gap}${line}${gap}`)
    }
    result.text = text.replace(/^\s*\n/, '').trimEnd()
    result.race ||= found.some(({phrase}) => RACE_PHRASES.includes(phrase))
    this.mentionsRace ||= result.race
    this.detailSpent += text.length
  }

  private count(offset: number): void {
    if (++this.elements <= MAX_ELEMENTS) return
    throw new Unreadable(
      `holds more than ${MAX_ELEMENTS} suites, tests and results. Split it into several files.`,
      offset
    )
  }
}

import {closeSync, mkdirSync, openSync, writeFileSync} from 'node:fs'
import {dirname} from 'node:path'
import type {Attempt, OutputSpan, Problem, Status, TestCase} from '../results/test.ts'
import {firstLine} from '../system/text.ts'
import {MERGED, outcomeOf} from './dialects/merged.ts'
import {readOutput} from './output.ts'

type Redact = (text: string) => string
type Tally = Record<Status | 'errors' | 'seconds', number>

/** Tests that follow one another in one suite and group. */
interface Section {
  readonly suite: string
  /** Only where it is not the classname. */
  readonly group: string | undefined
  readonly tests: TestCase[]
  readonly tally: Tally
}

const OUTPUT_LIMIT = 64 * 1024
/** Once this many characters of output are written, each further attempt gets few. */
const OUTPUT_BUDGET = 16 * 1024 * 1024
const SHORT_OUTPUT_LIMIT = 2048
const FLUSH_CHARACTERS = 32 * 1024

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML 1.0 has no way to write them
const UNWRITABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g
const NOT_PLAIN = /[^ !#-%'-;=?-~]/
const ENTITIES: Readonly<Record<string, string>> = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;'}
const escapeOne = (character: string): string => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`
const isFailure = ({status}: Attempt): boolean => status === 'failed'
const newTally = (): Tally => ({passed: 0, failed: 0, skipped: 0, errors: 0, seconds: 0})

/**
 * Writes all attempts as one report in Surefire's dialect: one testcase a test, which reads back to the same attempts.
 * Each problem becomes a testcase with an error, so that no tool takes a blocked run for a green one.
 */
export async function writeJunit(
  path: string,
  tests: readonly TestCase[],
  problems: readonly Problem[],
  redact: Redact
): Promise<void> {
  const total = {...newTally(), errors: problems.length}
  const sections = toSections(tests, total)
  mkdirSync(dirname(path), {recursive: true})
  const file = openSync(path, 'w')
  try {
    const writer = new CaseWriter(redact)
    let pending = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${MERGED.root}" ${header(total)}>\n`
    for (const {suite, group, tests, tally} of sections) {
      pending += `  <testsuite name="${attribute(redact(suite))}" ${header(tally)}>\n`
      if (group) pending += properties([[MERGED.group, redact(group)]], '    ')
      for (const test of tests) {
        pending += writer.withoutFailures(test) ?? (await writer.withFailures(test))
        if (pending.length < FLUSH_CHARACTERS) continue
        writeFileSync(file, pending)
        pending = ''
      }
      pending += '  </testsuite>\n'
    }
    writeFileSync(file, `${pending}${problems.length > 0 ? problemSuite(problems, redact) : ''}</testsuites>\n`)
  } finally {
    closeSync(file)
  }
}

function toSections(tests: readonly TestCase[], total: Tally): Section[] {
  const sections: Section[] = []
  let section: Section | undefined
  for (const test of tests) {
    const {suite, attempts} = test
    const group = test.group === (test.classname || suite) ? undefined : test.group
    if (section?.suite !== suite || section.group !== group) {
      section = {suite, group, tests: [], tally: newTally()}
      sections.push(section)
    }
    section.tests.push(test)
    const outcome = outcomeOf(attempts)
    const seconds = attempts[attempts.length - 1]?.seconds ?? 0
    section.tally[outcome]++
    section.tally.seconds += seconds
    total[outcome]++
    total.seconds += seconds
  }
  return sections
}

function text(value: string): string {
  return value.replace(UNWRITABLE, '\ufffd').replace(/[&<>\r]/g, escapeOne)
}

function attribute(value: string): string {
  return NOT_PLAIN.test(value) ? text(value).replace(/["\n\t]/g, escapeOne) : value
}

function header({passed, failed, skipped, errors, seconds}: Tally): string {
  const tests = passed + failed + skipped + errors
  return `tests="${tests}" failures="${failed}" errors="${errors}" skipped="${skipped}" time="${seconds.toFixed(3)}"`
}

function properties(pairs: readonly (readonly [string, string | false | undefined])[], indent: string): string {
  const lines = pairs.map(([name, value]) =>
    value ? `${indent}  <property name="${name}" value="${attribute(value)}"/>\n` : ''
  )
  return lines.some(Boolean) ? `${indent}<properties>\n${lines.join('')}${indent}</properties>\n` : ''
}

function problemSuite(problems: readonly Problem[], redact: Redact): string {
  const cases = problems.map(({kind, message}, index) => {
    const said = redact(message)
    return `    <testcase name="${index + 1}: ${kind}" classname="${MERGED.problems}" time="0">
      <error type="${kind}" message="${attribute(firstLine(said))}">${text(said)}</error>
    </testcase>\n`
  })
  const counts = header({...newTally(), errors: problems.length})
  return `  <testsuite name="${MERGED.problems}" ${counts}>\n${cases.join('')}  </testsuite>\n`
}

class CaseWriter {
  private outputSpent = 0
  private classname = ''
  private writtenClassname = ''

  constructor(private readonly redact: Redact) {}

  /** Nothing for a test with a failure, whose output must first be read. */
  withoutFailures(test: TestCase): string | undefined {
    if (test.attempts.length === 1 && test.attempts[0]?.status === 'passed') return this.element(test, '')
    if (test.attempts.some(isFailure)) return undefined
    if (outcomeOf(test.attempts) === 'passed') return this.element(test, '')
    const message = test.attempts.at(-1)?.message
    return this.element(test, `      <skipped${message ? ` message="${attribute(this.redact(message))}"` : ''}/>\n`)
  }

  async withFailures(test: TestCase): Promise<string> {
    const flaky = outcomeOf(test.attempts) === 'passed'
    let children = ''
    let firstOutput = ''
    for (const attempt of test.attempts.filter(isFailure)) {
      const message = attribute(this.redact(attempt.message))
      const detail = text(this.redact(attempt.detail ?? ''))
      const output = attempt.output ? await this.output(attempt.output) : ''
      if (!flaky && children === '') {
        children = `      <failure message="${message}">${detail}</failure>\n`
        firstOutput = output && `      ${output}\n`
      } else {
        const tag = flaky ? 'flakyFailure' : 'rerunFailure'
        children += `      <${tag} message="${message}" type=""><stackTrace>${detail}</stackTrace>${output}</${tag}>\n`
      }
    }
    return this.element(test, children + firstOutput)
  }

  private async output(spans: readonly OutputSpan[]): Promise<string> {
    const printed = await readOutput(spans, this.outputSpent < OUTPUT_BUDGET ? OUTPUT_LIMIT : SHORT_OUTPUT_LIMIT)
    this.outputSpent += printed.length
    return printed && `<system-out>${text(this.redact(printed))}</system-out>`
  }

  private element(test: TestCase, results: string): string {
    const {id, name, classname, file, line, attempts} = test
    if (classname !== this.classname) {
      this.classname = classname
      this.writtenClassname = attribute(this.redact(classname))
    }
    const place = (file ? ` file="${attribute(this.redact(file))}"` : '') + (line ? ` line="${line}"` : '')
    const last = attempts[attempts.length - 1]
    const tag = `    <testcase name="${attribute(this.redact(name))}" classname="${this.writtenClassname}" time="${last?.seconds ?? 0}"${place}`
    // Dialects only add to an id or drop from it. Comparing more than lengths would make V8 copy every id.
    const ownId = id.length !== (classname || test.suite).length + '::'.length + name.length
    const listed = attempts.length > 1 || last?.race || last?.echo || last?.deliberate || last?.startedAt !== undefined
    if (!ownId && !listed && !test.hook && !results) return `${tag}/>\n`
    const extras = [
      [MERGED.id, ownId && this.redact(id)],
      [MERGED.hook, test.hook && 'true'],
      [MERGED.attempts, listed && JSON.stringify(attempts.map(attempt => this.outline(attempt)))]
    ] as const
    return `${tag}>\n${properties(extras, '      ')}${results}    </testcase>\n`
  }

  private outline({status, seconds, message, startedAt, race, echo, deliberate}: Attempt): Partial<Attempt> {
    const said = status === 'skipped' && message ? this.redact(message) : undefined
    return {status, seconds, message: said, startedAt, race, echo, deliberate}
  }
}

import {mkdir, open} from 'node:fs/promises'
import {dirname} from 'node:path'
import {groupBy} from '../system/collections.ts'
import {firstLine} from '../system/text.ts'
import {MERGED} from './dialects/merged.ts'
import type {Attempt, Problem, Status, TestCase} from './model.ts'
import {readOutput} from './output.ts'

type Redact = (text: string) => string

const OUTPUT_LIMIT = 64 * 1024
/** Once this many characters of output are written, each further attempt gets few. */
const OUTPUT_BUDGET = 16 * 1024 * 1024
const SHORT_OUTPUT_LIMIT = 2048
const FLUSH_CHARACTERS = 64 * 1024

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML 1.0 has no way to write them
const UNWRITABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g
const ENTITIES: Readonly<Record<string, string>> = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;'}
const escapeOne = (character: string): string => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`

function text(value: string): string {
  return value.replace(UNWRITABLE, '\ufffd').replace(/[&<>\r]/g, escapeOne)
}

function attribute(value: string): string {
  return /[^ !#-%'-;=?-~]/.test(value) ? text(value).replace(/["\n\t]/g, escapeOne) : value
}

/** How other tools are to see the test: one that ever passed has passed, with its failures as `flakyFailure`. */
function outcomeOf({attempts}: TestCase): Status {
  let outcome: Status = 'skipped'
  for (const {status} of attempts) {
    if (status === 'passed') return status
    if (status === 'failed') outcome = status
  }
  return outcome
}

function counts(tests: readonly TestCase[], errors: number): string {
  const seen = {passed: 0, failed: 0, skipped: 0}
  let seconds = 0
  for (const test of tests) {
    seen[outcomeOf(test)]++
    for (const attempt of test.attempts) seconds += attempt.seconds
  }
  return `tests="${tests.length + errors}" failures="${seen.failed}" errors="${errors}" skipped="${seen.skipped}" time="${seconds.toFixed(3)}"`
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
  return `  <testsuite name="${MERGED.problems}" ${counts([], problems.length)}>\n${cases.join('')}  </testsuite>\n`
}

class CaseWriter {
  private outputSpent = 0
  private classname = ''
  private writtenClassname = ''

  constructor(private readonly redact: Redact) {}

  /** The whole case, unless it has failures, whose output must first be read. */
  plain(test: TestCase): string | undefined {
    if (test.attempts.some(({status}) => status === 'failed')) return undefined
    const skip = outcomeOf(test) === 'skipped' ? test.attempts.at(-1) : undefined
    const message = skip?.message ? ` message="${attribute(this.redact(skip.message))}"` : ''
    return this.element(test, skip ? `      <skipped${message}/>\n` : '')
  }

  async withFailures(test: TestCase): Promise<string> {
    const flaky = outcomeOf(test) === 'passed'
    let children = ''
    let firstOutput = ''
    for (const attempt of test.attempts.filter(({status}) => status === 'failed')) {
      const message = attribute(this.redact(attempt.message))
      const detail = text(this.redact(attempt.detail ?? ''))
      const output = await this.output(attempt)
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

  private async output({output}: Attempt): Promise<string> {
    const printed = await readOutput(output ?? [], this.outputSpent < OUTPUT_BUDGET ? OUTPUT_LIMIT : SHORT_OUTPUT_LIMIT)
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
    const last = attempts.at(-1)
    const tag = `    <testcase name="${attribute(this.redact(name))}" classname="${this.writtenClassname}" time="${last?.seconds ?? 0}"${place}`
    const owner = classname || test.suite
    const ownId = id.length !== owner.length + 2 + name.length || !id.startsWith(owner) || !id.endsWith(name)
    const listed = attempts.length > 1 || last?.race || last?.echo || last?.deliberate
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
  await mkdir(dirname(path), {recursive: true})
  const file = await open(path, 'w')
  try {
    const writer = new CaseWriter(redact)
    let pending = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${MERGED.root}" ${counts(tests, problems.length)}>\n`
    for (const [name, ofSuite] of groupBy(tests, test => test.suite)) {
      for (const [group, members] of groupBy(ofSuite, test =>
        test.group === (test.classname || name) ? undefined : test.group
      )) {
        pending += `  <testsuite name="${attribute(redact(name))}" ${counts(members, 0)}>\n`
        pending += properties([[MERGED.group, group && redact(group)]], '    ')
        for (const test of members) {
          pending += writer.plain(test) ?? (await writer.withFailures(test))
          if (pending.length < FLUSH_CHARACTERS) continue
          await file.writeFile(pending)
          pending = ''
        }
        pending += '  </testsuite>\n'
      }
    }
    await file.writeFile(`${pending}${problems.length > 0 ? problemSuite(problems, redact) : ''}</testsuites>\n`)
  } finally {
    await file.close()
  }
}

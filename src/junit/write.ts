import {writeFileSync} from 'node:fs'
import {mkdir} from 'node:fs/promises'
import {dirname} from 'node:path'
import type {ResultProblem} from '../results/result.ts'
import type {Attempt, Status, TestCase} from '../results/test.ts'
import {sum} from '../system/collections.ts'
import {withFile} from '../system/files.ts'
import {firstLine} from '../system/text.ts'
import {MERGED, outcomeOf} from './dialects/merged.ts'
import {readOutput} from './output.ts'

type Redact = (text: string) => string
type Attributes = Readonly<Record<string, string | number | false | undefined>>

/** A larger suite is written as several of one name. */
const SECTION_TESTS = 10_000
const OUTPUT_LIMIT = 64 * 1024
/** Once this many characters of output are written, each further attempt gets few. */
const OUTPUT_BUDGET = 16 * 1024 * 1024
const SHORT_OUTPUT_LIMIT = 2048
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML 1.0 has no way to write them
const UNWRITABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/gu
const ENTITIES: Readonly<Record<string, string>> = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;'}

/**
 * Writes all attempts as one report in Surefire's dialect: one testcase a test, which reads back to the same attempts.
 * Each problem becomes a testcase with an error, so that no tool takes a blocked run for a green one.
 */
export async function writeJunit(
  path: string,
  tests: readonly TestCase[],
  problems: readonly ResultProblem[],
  redact: Redact
): Promise<void> {
  let spent = 0
  const outputOf = ({output = []}: Attempt): string => {
    const printed = readOutput(output, spent < OUTPUT_BUDGET ? OUTPUT_LIMIT : SHORT_OUTPUT_LIMIT)
    spent += printed.length
    return printed && element('system-out', {}, text(redact(printed)))
  }
  const writeAll = (descriptor: number): void => {
    const write = (xml: string): void => writeFileSync(descriptor, xml)
    write('<?xml version="1.0" encoding="UTF-8"?>\n')
    write(`<testsuites${printAttributes({name: MERGED.root, ...counts(tests, problems)})}>\n`)
    for (const {suite, group, tests: own} of toSections(tests)) {
      const cases = own.map(test => testcase(test, redact, results(test.attempts, redact, outputOf)))
      const content = properties({[MERGED.group]: group && redact(group)}) + cases.join('')
      write(element('testsuite', {name: redact(suite), ...counts(own, [])}, content))
    }
    if (problems.length > 0) write(problemSuite(problems, redact))
    write('</testsuites>\n')
  }
  await mkdir(dirname(path), {recursive: true})
  withFile(path, writeAll, 'w')
}

function escaped(value: string, special: RegExp): string {
  return value.replace(UNWRITABLE, '\ufffd').replace(special, one => ENTITIES[one] ?? `&#${one.charCodeAt(0)};`)
}

const text = (value: string): string => escaped(value, /[&<>\r]/g)

function printAttributes(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escaped(String(value), /[&<>"\t\n\r]/g)}"`))
    .join('')
}

/** `content` is XML already. */
function element(name: string, attributes: Attributes, content = ''): string {
  return `<${name}${printAttributes(attributes)}${content ? `>${content}</${name}>` : '/>'}\n`
}

/** Tests that follow one another in one suite and group. The group is given only where it is not the classname. */
function toSections(tests: readonly TestCase[]): {suite: string; group?: string; tests: TestCase[]}[] {
  const sections: ReturnType<typeof toSections> = []
  for (const test of tests) {
    const {suite} = test
    const group = test.group === (test.classname || suite) ? undefined : test.group
    const last = sections.at(-1)
    if (last?.suite === suite && last.group === group && last.tests.length < SECTION_TESTS) last.tests.push(test)
    else sections.push({suite, group, tests: [test]})
  }
  return sections
}

function counts(tests: readonly TestCase[], problems: readonly ResultProblem[]): Attributes {
  const outcomes = tests.map(test => outcomeOf(test.attempts))
  const count = (status: Status): number => outcomes.filter(outcome => outcome === status).length
  const time = sum(tests.map(test => test.attempts.at(-1)?.seconds ?? 0)).toFixed(3)
  return {
    tests: tests.length + problems.length,
    failures: count('failed'),
    errors: problems.length,
    skipped: count('skipped'),
    time
  }
}

function properties(values: Attributes): string {
  const all = Object.entries(values)
    .map(([name, value]) => (value ? element('property', {name, value}) : ''))
    .join('')
  return all && element('properties', {}, all)
}

function problemSuite(problems: readonly ResultProblem[], redact: Redact): string {
  const cases = problems.map(({kind, message}, index) => {
    const error = element('error', {type: kind, message: firstLine(redact(message))}, text(redact(message)))
    return element('testcase', {name: `${index + 1}: ${kind}`, classname: MERGED.problems, time: 0}, error)
  })
  return element('testsuite', {name: MERGED.problems, ...counts([], problems)}, cases.join(''))
}

function testcase(
  {id, suite, name, classname, file, line, hook, attempts}: TestCase,
  redact: Redact,
  results: string
): string {
  const last = attempts.at(-1)
  const listed = attempts.length > 1 || last?.race || last?.echo || last?.deliberate || last?.startedAt !== undefined
  const outline = ({status, seconds, message, startedAt, race, echo, deliberate}: Attempt): Partial<Attempt> => {
    const said = status === 'skipped' && message ? redact(message) : undefined
    return {status, seconds, message: said, startedAt, race, echo, deliberate}
  }
  const own = properties({
    [MERGED.id]: id !== `${classname || suite}::${name}` && redact(id),
    [MERGED.hook]: hook && 'true',
    [MERGED.attempts]: listed && JSON.stringify(attempts.map(outline))
  })
  const time = last?.seconds ?? 0
  return element(
    'testcase',
    {name: redact(name), classname: redact(classname), time, file: file && redact(file), line},
    own + results
  )
}

function results(attempts: readonly Attempt[], redact: Redact, outputOf: (attempt: Attempt) => string): string {
  const failures = attempts.filter(({status}) => status === 'failed')
  const detailOf = ({detail = ''}: Attempt): string => text(redact(detail))
  // A line break inside would become a part of the failure's text.
  const retried = (tag: string, attempt: Attempt): string =>
    element(
      tag,
      {message: redact(attempt.message), type: ''},
      (element('stackTrace', {}, detailOf(attempt)).trimEnd() + outputOf(attempt)).trimEnd()
    )
  if (outcomeOf(attempts) === 'passed') return failures.map(one => retried('flakyFailure', one)).join('')
  const [first, ...later] = failures
  if (!first) return element('skipped', {message: redact(attempts.at(-1)?.message ?? '') || undefined})
  const failure = element('failure', {message: redact(first.message)}, detailOf(first))
  return failure + later.map(one => retried('rerunFailure', one)).join('') + outputOf(first)
}

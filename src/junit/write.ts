import {mkdir, writeFile} from 'node:fs/promises'
import {dirname} from 'node:path'
import type {ResultProblem} from '../results/result.ts'
import type {Attempt, Status, TestCase} from '../results/test.ts'
import {sum} from '../system/collections.ts'
import {firstLine} from '../system/text.ts'
import {MERGED, outcomeOf} from './dialects/merged.ts'
import {readOutput} from './output.ts'

type Redact = (text: string) => string

/** Tests that follow one another in one suite and group. */
interface Section {
  readonly suite: string
  /** Only where it is not the classname. */
  readonly group: string | undefined
  readonly tests: TestCase[]
}

/** A larger suite is written as several of one name. */
const SECTION_TESTS = 10_000
const OUTPUT_LIMIT = 64 * 1024
/** Once this many characters of output are written, each further attempt gets few. */
const OUTPUT_BUDGET = 16 * 1024 * 1024
const SHORT_OUTPUT_LIMIT = 2048
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML 1.0 has no way to write them
const UNWRITABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/gu
/** An element that has text gets no indentation inside, since that would become a part of the text. */
const LAYOUT = {pretty: true, dontPrettyTextNodes: true}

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
  const clean: Redact = text => redact(text).replace(UNWRITABLE, '\ufffd')
  let spent = 0
  const outputOf = ({output = []}: Attempt): string[] => {
    const printed = readOutput(output, spent < OUTPUT_BUDGET ? OUTPUT_LIMIT : SHORT_OUTPUT_LIMIT)
    spent += printed.length
    return printed ? [clean(printed)] : []
  }
  const {default: xml2js} = await import('xml2js')
  const builder = new xml2js.Builder({headless: true, renderOpts: LAYOUT})
  const build = (element: object): string => `${builder.buildObject(element)}\n`
  // A suite at a time, since the builder needs kilobytes for each test.
  function* pieces(): Generator<string> {
    const root = build({testsuites: {$: {name: MERGED.root, ...counts(tests, problems)}}})
    yield `<?xml version="1.0" encoding="UTF-8"?>\n${root.replace('/>', '>')}`
    for (const {suite, group, tests: own} of toSections(tests)) {
      const testcase = own.map(test => ({...describe(test, clean), ...results(test.attempts, clean, outputOf)}))
      const $ = {name: clean(suite), ...counts(own, [])}
      yield build({testsuite: {$, properties: properties({[MERGED.group]: group && clean(group)}), testcase}})
    }
    if (problems.length > 0) yield build({testsuite: problemSuite(problems, clean)})
    yield '</testsuites>\n'
  }
  await mkdir(dirname(path), {recursive: true})
  await writeFile(path, pieces())
}

function toSections(tests: readonly TestCase[]): Section[] {
  const sections: Section[] = []
  for (const test of tests) {
    const {suite} = test
    const group = test.group === (test.classname || suite) ? undefined : test.group
    const last = sections.at(-1)
    if (last?.suite === suite && last.group === group && last.tests.length < SECTION_TESTS) last.tests.push(test)
    else sections.push({suite, group, tests: [test]})
  }
  return sections
}

function counts(tests: readonly TestCase[], problems: readonly ResultProblem[]): object {
  const count = (status: Status): number => tests.filter(test => outcomeOf(test.attempts) === status).length
  return {
    tests: tests.length + problems.length,
    failures: count('failed'),
    errors: problems.length,
    skipped: count('skipped'),
    time: sum(tests.map(test => test.attempts.at(-1)?.seconds ?? 0)).toFixed(3)
  }
}

function properties(values: Readonly<Record<string, string | false | undefined>>): object[] {
  const property = Object.entries(values).flatMap(([name, value]) => (value ? {$: {name, value}} : []))
  return property.length > 0 ? [{property}] : []
}

function problemSuite(problems: readonly ResultProblem[], clean: Redact): object {
  const testcase = problems.map(({kind, message}, index) => ({
    $: {name: `${index + 1}: ${kind}`, classname: MERGED.problems, time: 0},
    error: {$: {type: kind, message: firstLine(clean(message))}, _: clean(message)}
  }))
  return {$: {name: MERGED.problems, ...counts([], problems)}, testcase}
}

function describe({id, suite, name, classname, file, line, hook, attempts}: TestCase, clean: Redact): object {
  const last = attempts.at(-1)
  const listed = attempts.length > 1 || last?.race || last?.echo || last?.deliberate || last?.startedAt !== undefined
  const outline = ({status, seconds, message, startedAt, race, echo, deliberate}: Attempt): Partial<Attempt> => {
    const said = status === 'skipped' && message ? clean(message) : undefined
    return {status, seconds, message: said, startedAt, race, echo, deliberate}
  }
  const $ = {name: clean(name), classname: clean(classname), time: last?.seconds ?? 0, file: file && clean(file), line}
  const ownId = id !== `${classname || suite}::${name}`
  if (!ownId && !hook && !listed) return {$}
  return {
    $,
    properties: properties({
      [MERGED.id]: ownId && clean(id),
      [MERGED.hook]: hook && 'true',
      [MERGED.attempts]: listed && JSON.stringify(attempts.map(outline))
    })
  }
}

function results(attempts: readonly Attempt[], clean: Redact, outputOf: (attempt: Attempt) => string[]): object {
  const failures = attempts.filter(({status}) => status === 'failed')
  const retried = (attempt: Attempt): object => ({
    $: {message: clean(attempt.message), type: ''},
    _: '',
    stackTrace: clean(attempt.detail ?? ''),
    'system-out': outputOf(attempt)
  })
  if (outcomeOf(attempts) === 'passed') return failures.length > 0 ? {flakyFailure: failures.map(retried)} : {}
  const [first, ...later] = failures
  if (!first) return {skipped: {$: {message: clean(attempts.at(-1)?.message ?? '') || undefined}}}
  return {
    failure: {$: {message: clean(first.message)}, _: clean(first.detail ?? '')},
    rerunFailure: later.map(retried),
    'system-out': outputOf(first)
  }
}

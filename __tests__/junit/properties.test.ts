import {readFileSync, truncateSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import fc from 'fast-check'
import {expect, test} from 'vitest'
import {parseStringPromise} from 'xml2js'
import {readOutput} from '../../src/junit/output.ts'
import {writeJunit} from '../../src/junit/write.ts'
import {readReport} from '../../src/runners/reports.ts'
import {folder} from '../support/folders.ts'

const SEED = 20_260_101
const dir = folder()
const path = join(dir, 'report.xml')
const read = () => readReport(path, {cwd: dir, root: dir})

const wordsOf = (...parts) => fc.array(fc.constantFrom(...parts), {maxLength: 6}).map(chosen => chosen.join(''))
const words = wordsOf(
  'a',
  'é',
  '😀',
  ' ',
  '\n',
  '\t',
  '<',
  '>',
  '&',
  '"',
  "'",
  ']]>',
  '&amp;',
  '-->',
  '</testcase>',
  '<failure/>'
)
const escaped = text => text.replace(/[&<>"\n\t]/g, character => `&#${character.charCodeAt(0)};`)

const characterData = fc
  .array(
    fc.oneof(
      words.map(escaped),
      words.map(text => `<![CDATA[${text.replaceAll(']]>', ']]')}]]>`),
      words.map(text => `<!--${text.replaceAll('--', '')}-->`),
      fc.constantFrom(
        '\r\n',
        ' & ',
        '\x1b[31m',
        '&#27;[0m',
        'WARNING: DATA RACE',
        '&#xA;Attempt #1 Failed.  Retrying',
        'panic: x'
      )
    ),
    {maxLength: 4}
  )
  .map(parts => parts.join(''))
const child = fc
  .tuple(
    fc.constantFrom('failure', 'error', 'skipped', 'flakyFailure', 'system-out', 'system-err'),
    words,
    characterData
  )
  .map(([tag, message, body]) => `<${tag} message="${escaped(message)}">${body}</${tag}>`)
const testcase = fc
  .tuple(words, fc.constantFrom('', " time='1'", ' status="passed"'), fc.array(child, {maxLength: 3}))
  .map(
    ([name, more, children]) =>
      `<testcase name="[It] ${escaped(name)}"${more}${children.length ? `>${children.join('')}</testcase>` : '/>'}`
  )
const {suite} = fc.letrec(tie => ({
  suite: fc
    .array(fc.oneof({maxDepth: 2}, testcase, tie('suite')), {minLength: 1, maxLength: 3})
    .map(members => `<testsuite name="S">\n${members.join('\n')}</testsuite>`)
}))
const document = suite.map(xml => `<?xml version="1.0"?>\n${xml}`)
const encoding = fc.constantFrom('utf8', 'utf16le')
const encode = (xml, name) => Buffer.from(`\ufeff${xml}`, name)

test('a report reads the same wherever the steps of a search fall in it', async () => {
  const outline = ({cases, problems}) => ({
    problems,
    cases: cases.map(test => ({
      ...test,
      attempts: test.attempts.map(attempt => ({...attempt, output: readOutput(attempt.output ?? [], 1000)}))
    }))
  })
  const documents = fc.array(document, {minLength: 1, maxLength: 2})
  const edge = fc.constantFrom(2 ** 14, 2 ** 16)
  const property = fc.asyncProperty(documents, encoding, edge, fc.nat(400), async (parts, name, at, back) => {
    writeFileSync(path, encode(parts.join('\n'), name))
    const whole = outline(await read())
    expect(whole.problems).toEqual([])
    writeFileSync(path, encode(' '.repeat(at - back) + parts.join('\n'), name))
    expect(outline(await read())).toEqual(whole)
  })
  await fc.assert(property, {seed: SEED, numRuns: 200})
})

test('no truncation of a report is read without a problem', async () => {
  const property = fc.asyncProperty(document, encoding, async (xml, name) => {
    const bytes = encode(xml, name)
    writeFileSync(path, bytes)
    for (let length = bytes.length - 1; length >= 0; length--) {
      truncateSync(path, length)
      expect((await read()).problems[0]?.kind, `cut at ${length}`).toBe('unreadable-report')
    }
  })
  await fc.assert(property, {seed: SEED, numRuns: 8})
})

const said = words.map(text => `x${text}x`)
const seconds = fc.nat(100_000).map(milliseconds => milliseconds / 1000)
const flag = fc.constant(true)
const required = {requiredKeys: ['status', 'seconds', 'message'], noNullPrototype: true}
const attempt = fc.oneof(
  fc.record({status: fc.constant('passed'), seconds, message: fc.constant(''), startedAt: fc.nat()}, required),
  fc.record({status: fc.constant('skipped'), seconds, message: said, deliberate: flag}, required),
  fc.record({status: fc.constant('failed'), seconds, message: said, detail: said, race: flag, echo: flag}, required)
)
const anyTest = fc
  .record({
    suite: words,
    classname: words,
    name: words,
    group: said,
    project: fc.constantFrom('', ' [firefox]'),
    attempts: fc.array(attempt, {minLength: 1, maxLength: 4})
  })
  .map(({project, ...test}) => ({...test, id: `${test.classname || test.suite}::${test.name}${project}`}))

test('the merged file reads back to the same attempts, and is XML that any parser takes', async () => {
  const problem = fc.record({kind: fc.constantFrom('build-error', 'no-report'), message: said})
  const property = fc.asyncProperty(
    fc.array(anyTest, {maxLength: 5}),
    fc.array(problem, {maxLength: 2}),
    async (tests, problems) => {
      await writeJunit(path, tests, problems, text => text)
      const report = await read()
      expect(report.cases).toEqual(tests)
      expect(report.problems.map(({kind, text}) => ({kind, message: text}))).toEqual(problems)
      const {testsuites} = await parseStringPromise(readFileSync(path, 'utf8'))
      expect(Number(testsuites.$.tests)).toBe(tests.length + problems.length)
    }
  )
  await fc.assert(property, {seed: SEED, numRuns: 300})
})

import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {parseStringPromise} from 'xml2js'
import {writeJunit} from '../../src/junit/write.ts'
import {folder} from '../support/folders.ts'
import {outline, problems, read, suite, testcase} from './reports.ts'

async function written(tests, problems = [], redact = text => text) {
  const path = join(folder(), 'new', 'junit.xml')
  await writeJunit(path, tests, problems, redact)
  return readFileSync(path, 'utf8')
}
const withAttempts = (...attempts) => ({
  id: 'C::a',
  suite: 'S',
  classname: 'C',
  name: 'a',
  attempts: attempts.map(attempt => ({seconds: 1, message: '', ...(attempt.status ? attempt : {status: attempt})}))
})

test.each([
  [['passed'], []],
  [['skipped'], ['skipped']],
  [
    ['failed', 'failed', 'passed'],
    ['flakyFailure', 'flakyFailure']
  ],
  [['passed', 'failed'], ['flakyFailure']],
  [
    ['failed', 'failed'],
    ['failure', 'rerunFailure']
  ],
  [['failed', 'skipped'], ['failure']],
  [[{status: 'failed', race: true}, 'passed'], ['failure']]
])('other tools see the attempts %j as %j', async (attempts, elements) => {
  const xml = await written([withAttempts(...attempts)])
  expect(xml.match(/(?<=<)(skipped|\w*[fF]ailure)/g) ?? []).toEqual(elements)
  expect(xml).toContain(`failures="${Number(elements.includes('failure'))}"`)
})

test('a problem is an error to any tool', async () => {
  const {testsuites} = await parseStringPromise(
    await written([withAttempts('passed')], [{kind: 'no-report', message: 'gone\x00'}])
  )
  expect(testsuites.$).toMatchObject({tests: '2', errors: '1'})
  expect(testsuites.testsuite[1].testcase[0].error).toEqual([
    {$: {type: 'no-report', message: 'gone\ufffd'}, _: 'gone\ufffd'}
  ])
})

test('its problems and hooks are read back', async () => {
  const hook = {...withAttempts('failed'), hook: true}
  const report = await read(await written([hook], [{kind: 'build-error', message: 'not built'}]))
  expect([report.cases, problems(report)]).toMatchObject([[{hook: true}], ['build-error: not built']])
})

test('only failed attempts keep their output, and every text is redacted', async () => {
  const secret = 'k&amp;y'
  const flaky = `<flakyFailure message="${secret}">${secret}<system-out>failing ${secret}</system-out></flakyFailure><system-out>passing</system-out>`
  const skipped = testcase('b', `<skipped message="${secret}"/>`, 'status="disabled"')
  const {cases} = await read(
    `<testsuite name="${secret}">${testcase(secret, flaky, `classname="${secret}" file="${secret}"`)}${skipped}</testsuite>`
  )
  const tests = cases.map(test => ({...test, id: `${test.id} [p]`, group: 'g k&y'}))
  const xml = await written(tests, [{kind: 'no-tests', message: 'k&y'}], text => text.replaceAll('k&y', '***'))
  expect(xml).toContain('<system-out>failing ***</system-out>')
  expect(xml).not.toMatch(/passing|k&/)
})

test('a list of attempts that contradicts the elements is ignored', async () => {
  const list = JSON.stringify([{status: 'failed'}, {status: 'passed'}]).replaceAll('"', '&quot;')
  const edited = testcase(
    'a',
    `<properties><property name="flakegate.attempts" value="${list}"/></properties><failure/>`
  )
  expect(outline(await read(`<testsuites name="flakegate">${suite(edited)}</testsuites>`))).toEqual(['C::a failed'])
})

import {readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'

test('a secret in `run` is published nowhere, though a test prints it', async () => {
  const test = "require('node:test')('a', () => { throw new Error(`no ${process.env.CLIENT_SECRET}`) })"
  const inputs = {run: 'CLIENT_SECRET=MadeUp9x8y TENANT=MadeUpToo node --test a.test.js', retries: 0}
  const {result, summary, outputs} = await runAction(folder({'a.test.js': test}), inputs)
  expect(result.tests[0].attempts[0].message).toContain('no [REDACTED]')
  expect(result.tests[0].reproduce).toContain('TENANT="$TENANT"')
  const files = readdirSync(outputs['evidence-dir'], {recursive: true, withFileTypes: true}).filter(file =>
    file.isFile()
  )
  const texts = files.map(file => [file.name, readFileSync(join(file.parentPath, file.name), 'utf8')])
  expect([...texts, ['summary', summary]].filter(([, text]) => text.includes('MadeUp')).map(([name]) => name)).toEqual(
    []
  )
})

const ENCODINGS = [
  ['UTF-8', text => Buffer.from(text)],
  ['UTF-16LE', text => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', text => Buffer.from(text, 'utf16le').swap16()]
]

test.each(ENCODINGS)('no secret leaks from a report or a log in %s with no byte order mark', async (_, encode) => {
  const said = 'used MadeUp9x8y and MadeUpMask'
  const report = `<testsuite name="s"><testcase name="a"><system-out>##[add-mask]MadeUpMask</system-out></testcase>
    <testcase name="b"><failure message="${said}"/><system-out>${said}</system-out></testcase></testsuite>`
  const workspace = folder({
    'r.xml': encode(report),
    'logs/whole.log': encode(`${said}\n`),
    'logs/japanese.log': encode(`開始 ${said}\n`),
    'logs/continued.log': Buffer.concat([encode('started\n'), Buffer.from(`${said}\n`)]),
    'logs/added-to.log': Buffer.concat([Buffer.from('started\n'), encode(`${said}\n`)])
  })
  const inputs = {reports: 'r.xml', logs: 'logs'}
  const {summary, outputs} = await runAction(workspace, inputs, {env: {CLIENT_SECRET: 'MadeUp9x8y'}})
  const files = readdirSync(outputs['evidence-dir'], {recursive: true, withFileTypes: true}).filter(file =>
    file.isFile()
  )
  const texts = Object.fromEntries(
    files.map(file => [file.name, readFileSync(join(file.parentPath, file.name), 'utf8').replaceAll('\0', '')])
  )
  for (const name of ['r.xml', 'whole.log', 'japanese.log', 'continued.log', 'added-to.log'])
    expect(texts[name]).toContain('used [REDACTED] and [REDACTED]')
  expect([summary, ...Object.values(texts)].join()).not.toContain('MadeUp')
})

test('a value that a script fetches is in no list of commands, and no rerun prints what the script filters out', async () => {
  const test = `require('node:test')('a', () => { throw new Error('no ' + process.env.API_TOKEN) })`
  const run = [
    'export API_TOKEN=$(cat token)',
    'node --title "$(cat word)" --test a.test.js 2>&1 | sed "s/$API_TOKEN/***/g"'
  ].join('\n')
  const {result, summary, log} = await runAction(folder({'a.test.js': test, token: 'MadeUp9x8y', word: 'swordfish'}), {
    run
  })
  expect(result.invocations, log).toMatchObject([{command: 'node --title … --test a.test.js'}])
  expect(log).toContain('no [REDACTED]')
  expect(log + summary).not.toContain('MadeUp9x8y')
})

test("a secret in a test's name does not come back escaped in a command", async () => {
  const test = `require('node:test')('logs in as ' + process.env.DB_PASSWORD, () => { throw new Error('no') })`
  const env = {DB_PASSWORD: "Made+Up's.one"}
  const {result, summary} = await runAction(folder({'a.test.js': test}), {run: 'node --test a.test.js'}, {env})
  expect(result.tests).toMatchObject([{name: 'logs in as [REDACTED]'}])
  expect(JSON.stringify(result) + summary).not.toContain('Made')
})
